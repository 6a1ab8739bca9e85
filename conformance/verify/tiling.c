#include "conformance/verify/tiling.h"

static size_t area_of(Rect rect)
{
    return (size_t)rect.width * (size_t)rect.height;
}

static bool are_apart(Rect a, Rect b)
{
    return rect_is_empty(rect_intersect(a, b));
}

static bool make_rectangle(Rect a, Rect b)
{
    return are_apart(a, b) && area_of(rect_unite(a, b)) == area_of(a) + area_of(b);
}

bool tiling_is_whole(const Tiling *tiling)
{
    return tiling->area == area_of(tiling->whole);
}

bool tiling_add(Tiling *tiling, Rect piece)
{
    if (tiling->area == 0) {
        *tiling = (Tiling){.whole = piece, .area = area_of(piece)};
        return true;
    }
    const Rect before = tiling->whole, whole = rect_unite(before, piece);
    if (tiling_is_whole(tiling)) {
        const bool adds_rows =
            whole.width == before.width && whole.height == before.height + piece.height;
        const bool adds_columns =
            whole.height == before.height && whole.width == before.width + piece.width;
        if (!adds_rows && !adds_columns)
            return false;
        tiling->filled = before;
        tiling->line = piece;
    } else if (rect_contains(before, piece) && are_apart(tiling->filled, piece) &&
               make_rectangle(tiling->line, piece)) {
        tiling->line = rect_unite(tiling->line, piece);
    } else {
        return false;
    }
    tiling->whole = whole;
    tiling->area += area_of(piece);
    return true;
}
