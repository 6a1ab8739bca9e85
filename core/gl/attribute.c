#include "core/gl/attribute.h"

bool attribute_equal(Attribute a, Attribute b)
{
    if (a.kind != b.kind)
        return false;
    if (a.kind == ATTRIBUTE_NAMED)
        return string_equal(a.name, b.name);
    return (a.kind != ATTRIBUTE_TEXCOORD && a.kind != ATTRIBUTE_GENERIC) || a.index == b.index;
}

AttributeValue attribute_initial(Attribute attribute)
{
    if (attribute.kind == ATTRIBUTE_EDGE_FLAG)
        return (AttributeValue){attribute, 1, {1, 0, 0, 1}};
    const float white = attribute.kind == ATTRIBUTE_COLOR ? 1 : 0;
    const float z = attribute.kind == ATTRIBUTE_NORMAL ? 1 : white;
    return (AttributeValue){attribute, 4, {white, white, z, 1}};
}
