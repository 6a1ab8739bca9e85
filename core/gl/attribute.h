/* The attributes of a vertex. */
#ifndef GLSTEP_CORE_GL_ATTRIBUTE_H
#define GLSTEP_CORE_GL_ATTRIBUTE_H

#include "core/base/text.h"
#include "core/base/vec.h"

typedef enum AttributeKind {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_SECONDARY_COLOR,
    ATTRIBUTE_FOG_COORD,
    ATTRIBUTE_EDGE_FLAG, /* 0 if the polygon's edge that starts here is no part of its outline */
    ATTRIBUTE_TEXCOORD,  /* set `index` */
    ATTRIBUTE_GENERIC,   /* ARB assembly's vertex.attrib[index] */
    ATTRIBUTE_NAMED,     /* the GLSL attribute `name` */
} AttributeKind;

/* It stands apart, so that a switch that names every kind needs no other case. */
enum { ATTRIBUTE_KIND_COUNT = ATTRIBUTE_NAMED + 1 };

typedef struct Attribute {
    AttributeKind kind;
    unsigned index;
    const char *name;
} Attribute;

bool attribute_equal(Attribute a, Attribute b);

/* One call such as glTexCoord2f. `value` is always whole: (0, 0, 0, 1) fills what `size` leaves. */
typedef struct AttributeValue {
    Attribute attribute;
    unsigned size;
    float value[4];
} AttributeValue;
typedef VEC(AttributeValue) AttributeValues;

/* What it is in a fresh context. */
AttributeValue attribute_initial(Attribute attribute);

#endif
