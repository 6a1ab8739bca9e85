/* Lists the ways in which sheets can hold an image. */
#include "conformance/verify/arrangement.h"

#include "core/pipeline/names.h"

typedef struct ArrangementSearch {
    const DueImage *image;
    const Sheet *const *sheets;
    size_t count;
    Tightness fit;
    Encoding encoding;
    size_t per_texel; /* numbers in a texel of the first sheet */
    size_t lanes;     /* of the image, that are looked for */
    SheetArrangements *list;
} ArrangementSearch;

static SheetArrangement begin(const ArrangementSearch *search)
{
    return (SheetArrangement){.sheets = {search->sheets[0]},
                              .sheet_count = 1,
                              .lane_count = search->lanes,
                              .encoding = search->encoding};
}

static void add(const ArrangementSearch *search, const SheetArrangement *arrangement)
{
    const bool is_tight = !arrangement->is_cropped && search->lanes == search->image->lanes;
    if (is_tight == (search->fit == FIT_TIGHT) && search->list->count < MAX_ARRANGEMENTS)
        search->list->items[search->list->count++] = *arrangement;
}

/* The texels from one row of the image to the next, or 0 if the sheet cannot hold it. A sheet of as
 * many texels gives the program the same array, whatever its shape. */
static size_t row_length(const DueImage *image, const Sheet *sheet, bool *is_cropped)
{
    *is_cropped = sheet->width * sheet->height != image->width * image->height;
    if (!*is_cropped)
        return image->width;
    return !sheet->file && sheet->width >= image->width && sheet->height >= image->height
               ? sheet->width
               : 0;
}

static bool is_in_rgba_order(const Sheet *sheet)
{
    for (size_t color = 1; color < 4; color++) {
        if (sheet->component[color] >= 0 && sheet->component[color] < sheet->component[color - 1])
            return false;
    }
    return true;
}

/* Red for red. A port may go from BGRA to RGBA, which is all that OpenGL ES reads, but a port that
 * goes the other way has swapped its colours. */
static void add_by_color(const ArrangementSearch *search)
{
    const DueImage *image = search->image;
    const Sheet *sheet = search->sheets[0];
    SheetArrangement arrangement = begin(search);
    const size_t row = row_length(image, sheet, &arrangement.is_cropped) * sheet->components;
    if (row == 0 || !is_in_rgba_order(sheet))
        return;
    for (size_t lane = 0; lane < image->lanes; lane++) {
        const int component = sheet->component[image->color[lane]];
        if ((component >= 0) != (lane < search->lanes))
            return;
        if (component >= 0)
            arrangement.lanes[lane] = (LanePlace){sheet, (size_t)component, sheet->components, row};
    }
    add(search, &arrangement);
    arrangement.sums_colors = true;
    if (image->is_sum && sheet->components >= 3)
        add(search, &arrangement);
}

/* The same numbers in the same order, however they are spread over texels. */
static void add_flat(const ArrangementSearch *search)
{
    const DueImage *image = search->image;
    const Sheet *sheet = search->sheets[0];
    const size_t size = element_info(image->outputs.items[0].port->data->type)->scalar_size;
    const size_t due = image->width * image->height * search->lanes;
    if (sheet->width * sheet->height * search->per_texel !=
        due * (sheet->kind == SHEET_RAW ? size : 1))
        return;
    SheetArrangement arrangement = begin(search);
    for (size_t lane = 0; lane < search->lanes; lane++)
        arrangement.lanes[lane] =
            (LanePlace){sheet, lane, search->lanes, image->width * search->lanes};
    add(search, &arrangement);
}

/* Planes of `per_plane` lanes, side by side or one above the other in one sheet. */
static void add_planes_in_one(const ArrangementSearch *search, size_t per_plane, size_t planes)
{
    const DueImage *image = search->image;
    const Sheet *sheet = search->sheets[0];
    if (sheet->width % image->width != 0 || sheet->height % image->height != 0 ||
        sheet->width * sheet->height != planes * image->width * image->height)
        return;
    SheetArrangement arrangement = begin(search);
    const size_t across = sheet->width / image->width, texel = search->per_texel;
    for (size_t lane = 0; lane < search->lanes; lane++) {
        const size_t plane = lane / per_plane;
        const size_t corner =
            plane / across * image->height * sheet->width + plane % across * image->width;
        arrangement.lanes[lane] =
            (LanePlace){sheet, corner * texel + lane % per_plane, texel, sheet->width * texel};
    }
    add(search, &arrangement);
}

static void add_planes_in_order(const ArrangementSearch *search, const Sheet *const *sheets,
                                size_t per_plane, size_t planes)
{
    SheetArrangement arrangement = begin(search);
    const size_t row = row_length(search->image, sheets[0], &arrangement.is_cropped);
    arrangement.sheet_count = planes;
    for (size_t plane = 0; plane < planes; plane++)
        arrangement.sheets[plane] = search->sheets[plane];
    for (size_t lane = 0; lane < search->lanes; lane++)
        arrangement.lanes[lane] = (LanePlace){sheets[lane / per_plane], lane % per_plane,
                                              search->per_texel, row * search->per_texel};
    if (row > 0)
        add(search, &arrangement);
}

static bool are_alike(const Sheet *a, const Sheet *b)
{
    return b->data && a->width == b->width && a->height == b->height && a->type == b->type &&
           a->components == b->components;
}

/* A sheet for each plane, in the order in which they were read, or in which they lie in memory. No
 * other order is tried, since it would pass a port that has swapped two channels. */
static void add_planes_apart(const ArrangementSearch *search, size_t per_plane, size_t planes)
{
    const Sheet *sorted[4] = {search->sheets[0]};
    bool is_reordered = false;
    for (size_t plane = 1; plane < planes; plane++) {
        if (plane >= search->count || !are_alike(search->sheets[0], search->sheets[plane]))
            return;
        const Sheet *sheet = search->sheets[plane];
        size_t at = plane;
        for (; at > 0 && sorted[at - 1]->reads.items[0]->address > sheet->reads.items[0]->address;
             at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = sheet;
        is_reordered |= at != plane;
    }
    add_planes_in_order(search, search->sheets, per_plane, planes);
    if (is_reordered)
        add_planes_in_order(search, sorted, per_plane, planes);
}

static void add_planes(const ArrangementSearch *search, size_t per_plane)
{
    const size_t planes = (search->lanes + per_plane - 1) / per_plane;
    add_planes_apart(search, per_plane, planes);
    if (planes > 1)
        add_planes_in_one(search, per_plane, planes);
}

static void add_all(ArrangementSearch *search)
{
    const DueImage *image = search->image;
    const Sheet *sheet = search->sheets[0];
    for (search->lanes = image->lanes; search->lanes >= image->needed_lanes; search->lanes--) {
        const bool has_all = search->lanes == image->lanes;
        if (search->encoding == ENCODING_NONE && sheet->kind == SHEET_PIXELS)
            add_by_color(search);
        add_flat(search);
        if (sheet->file)
            continue;
        /* A lane that the port did read is never left out. */
        if (has_all || search->lanes % search->per_texel == 0)
            add_planes(search, search->per_texel);
        if (search->per_texel > 1 &&
            (search->encoding == ENCODING_NONE ? has_all && search->lanes > 1
                                               : has_all || search->per_texel < image->lanes))
            add_planes(search, 1);
    }
}

void arrangements_list(const DueImage *image, const Sheet *const *sheets, size_t count,
                       Tightness fit, SheetArrangements *list)
{
    const Sheet *sheet = sheets[0];
    ArrangementSearch search = {image, sheets, count, fit, image->decoding.encoding, .list = list};
    list->count = 0;
    if (!sheet->data)
        return;
    if (search.encoding != ENCODING_NONE && sheet->kind == SHEET_PIXELS &&
        sheet->type == ELEMENT_UINT8 && sheet->components == 4) {
        search.per_texel = (size_t)encoding_lanes(search.encoding);
        add_all(&search);
    }
    search.encoding = ENCODING_NONE;
    search.per_texel = sheet->components;
    add_all(&search);
}

const char *arrangement_text(Arena *arena, const DueImage *image,
                             const SheetArrangement *arrangement)
{
    Text text = {.arena = arena};
    const char *first = sheet_name(arena, arrangement->sheets[0]);
    text_add(&text, arrangement->is_cropped ? "the corner of " : "");
    if (arrangement->sheet_count > 1)
        text_format(&text, "%zu planes from %s on", arrangement->sheet_count, first);
    else
        text_add(&text, first);
    if (arrangement->encoding != ENCODING_NONE)
        text_format(&text, ", decoded as %s", encoding_names.items[arrangement->encoding]);
    text_add(&text, arrangement->sums_colors ? ", as R + G + B" : "");
    const bool reads_frame = image->is_frame && arrangement->sheets[0]->reads.count > 0;
    text_add(&text, image->is_flipped != reads_frame ? ", upside down" : "");
    return text_string(&text);
}
