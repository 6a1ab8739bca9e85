#include "capture/recording/recording.h"

#include "core/base/minmax.h"

Rect rect_intersect(Rect a, Rect b)
{
    const int x = larger(a.x, b.x), y = larger(a.y, b.y);
    const Rect both = {x, y, smaller(a.x + a.width, b.x + b.width) - x,
                       smaller(a.y + a.height, b.y + b.height) - y};
    return rect_is_empty(both) ? (Rect){0} : both;
}

Rect rect_unite(Rect a, Rect b)
{
    if (rect_is_empty(a) || rect_is_empty(b))
        return rect_is_empty(a) ? b : a;
    const int x = smaller(a.x, b.x), y = smaller(a.y, b.y);
    return (Rect){x, y, larger(a.x + a.width, b.x + b.width) - x,
                  larger(a.y + a.height, b.y + b.height) - y};
}

bool rect_contains(Rect outer, Rect inner)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

bool draw_writes(const Draw *draw, const Texture *texture)
{
    bool found = texture == draw->depth_target;
    for (size_t i = 0; i < draw->target_count; i++)
        found = found || texture == draw->targets[i];
    return found;
}
