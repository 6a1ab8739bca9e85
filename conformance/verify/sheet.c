#include "conformance/verify/sheet.h"

#include "conformance/verify/tiling.h"
#include "core/base/map.h"

#include <stdlib.h>
#include <string.h>

/* A read, and the row and column of the sheet at which it starts. */
typedef struct PlacedRead {
    const PixelRead *read;
    size_t x;
    size_t y;
} PlacedRead;

/* Reads that may be joined. */
typedef struct ReadGroup {
    Tiling tiling;
    Sheets members;
} ReadGroup;

static size_t pixel_size(const PixelRead *read)
{
    return read->span.components * read->span.element_size;
}

static void copy_read(PlacedRead placed, size_t sheet_width, char *data)
{
    const PixelSpan *span = &placed.read->span;
    const size_t pixel = pixel_size(placed.read), size = (size_t)placed.read->region.width * pixel;
    const size_t last = span->element_size - 1;
    for (size_t row = 0; row < (size_t)placed.read->region.height; row++) {
        const char *from = placed.read->bytes + span->start + row * span->row_stride;
        char *to = data + ((placed.y + row) * sheet_width + placed.x) * pixel;
        memcpy(to, from, size);
        for (size_t i = 0; span->swapped && i < size; i++)
            to[i] = from[i ^ last];
    }
}

static Sheet *sheet_like(Arena *arena, const PixelRead *read, Rect region)
{
    Sheet *sheet = arena_new(arena, Sheet);
    *sheet = (Sheet){.type = span_element(&read->span),
                     .width = rect_is_empty(region) ? 0 : (size_t)region.width,
                     .height = rect_is_empty(region) ? 0 : (size_t)region.height,
                     .components = read->span.components};
    memcpy(sheet->component, read->span.component, sizeof sheet->component);
    return sheet;
}

static bool fill(Arena *arena, Sheet *sheet, const PlacedRead *pieces, size_t count, Error *error)
{
    char *data = arena_try_alloc(arena, sheet->width * sheet->height, pixel_size(pieces->read));
    if (!data)
        return fail(error, ERROR_LIMIT, "there is no memory for what the program read back");
    for (size_t i = 0; i < count; i++)
        copy_read(pieces[i], sheet->width, data);
    sheet->data = data;
    return true;
}

bool sheets_of_reads(Arena *arena, const ProgramReads *reads, Sheets *singles, Error *error)
{
    for (size_t i = 0; i < reads->all.count; i++) {
        const PixelRead *read = &reads->all.items[i];
        Sheet *sheet = sheet_like(arena, read, read->region);
        vec_push(arena, &sheet->reads, read);
        if (read->bytes && !fill(arena, sheet, &(PlacedRead){.read = read}, 1, error))
            return false;
        vec_push(arena, singles, sheet);
    }
    return true;
}

static uint64_t first_byte(const PixelRead *read)
{
    return read->address + read->span.start;
}

static int compare_addresses(const void *first, const void *second)
{
    const uint64_t a = first_byte(((const PlacedRead *)first)->read);
    const uint64_t b = first_byte(((const PlacedRead *)second)->read);
    return (a > b) - (a < b);
}

/* Where strips fill one array of the program's, that array is the result, and it orders them. */
static void order_by_memory(PlacedRead *pieces, size_t count)
{
    enum { MOST_PADDING = 7 };
    SCRATCH_ARENA(scratch);
    PlacedRead *sorted = arena_copy(&scratch, pieces, count * sizeof *pieces);
    qsort(sorted, count, sizeof *sorted, compare_addresses);
    sorted[0].y = 0;
    for (size_t i = 1; i < count; i++) {
        const PixelRead *before = sorted[i - 1].read;
        const uint64_t end = before->address + before->span.end, start = first_byte(sorted[i].read);
        if (sorted[i].x != sorted[0].x || start < end || start - end > MOST_PADDING)
            return;
        sorted[i].y = sorted[i - 1].y + (size_t)before->region.height;
    }
    memcpy(pieces, sorted, count * sizeof *pieces);
}

/* The members keep their places in `whole`, or else stand one above the other. */
static bool add_joined(Arena *arena, const Sheets *members, Rect whole, bool keeps_places,
                       Sheets *sheets, Error *error)
{
    Sheet *sheet = sheet_like(arena, members->items[0]->reads.items[0], whole);
    PlacedRead *pieces = arena_alloc(arena, members->count, sizeof *pieces);
    for (size_t i = 0, top = 0; i < members->count; top += members->items[i++]->height) {
        const PixelRead *read = members->items[i]->reads.items[0];
        pieces[i] = keeps_places ? (PlacedRead){read, (size_t)(read->region.x - whole.x),
                                                (size_t)(read->region.y - whole.y)}
                                 : (PlacedRead){read, 0, top};
        vec_push(arena, &sheet->reads, read);
    }
    order_by_memory(pieces, members->count);
    vec_push(arena, sheets, sheet);
    return fill(arena, sheet, pieces, members->count, error);
}

bool sheets_join_by_place(Arena *arena, const Sheets *singles, Sheets *joined, Error *error)
{
    VEC(ReadGroup *) groups = {0};
    Map open = {0};
    for (size_t i = 0; i < singles->count; i++) {
        const PixelRead *read = singles->items[i]->reads.items[0];
        const uint64_t key[] = {read->source, read->block.format, read->block.type};
        MapEntry *entry = map_enter(arena, &open, (Bytes){(const char *)key, sizeof key});
        ReadGroup *group = entry->value;
        if (!group || !read->bytes || !tiling_add(&group->tiling, read->region)) {
            group = arena_new(arena, ReadGroup);
            entry->value = read->bytes && tiling_add(&group->tiling, read->region) ? group : NULL;
            vec_push(arena, &groups, group);
        }
        vec_push(arena, &group->members, singles->items[i]);
    }
    for (size_t i = 0; i < groups.count; i++) {
        const ReadGroup *group = groups.items[i];
        const bool joins = group->members.count > 1 && tiling_is_whole(&group->tiling);
        if (joins && !add_joined(arena, &group->members, group->tiling.whole, true, joined, error))
            return false;
        for (size_t j = 0; !joins && j < group->members.count; j++)
            vec_push(arena, joined, group->members.items[j]);
    }
    return true;
}

static bool can_stack(const Sheet *a, const Sheet *b)
{
    const PixelRead *first = a->reads.items[0], *second = b->reads.items[0];
    return a->width == b->width && first->block.format == second->block.format &&
           first->block.type == second->block.type;
}

bool sheets_stack(Arena *arena, const Sheets *singles, size_t pixels, Sheets *stacked, Error *error)
{
    Sheets members = {0};
    size_t rows = 0;
    for (size_t i = 0; i < singles->count; i++) {
        const Sheet *sheet = singles->items[i];
        if (!sheet->data || (members.count > 0 && !can_stack(members.items[0], sheet)))
            members.count = rows = 0;
        if (!sheet->data)
            continue;
        vec_push(arena, &members, sheet);
        rows += sheet->height;
        if (members.count > 1 && rows * sheet->width == pixels &&
            !add_joined(arena, &members, (Rect){0, 0, (int)sheet->width, (int)rows}, false, stacked,
                        error))
            return false;
        if (rows * sheet->width >= pixels)
            members.count = rows = 0;
    }
    return true;
}

const char *sheet_name(Arena *arena, const Sheet *sheet)
{
    if (sheet->file)
        return arena_format(arena, "the file %s", sheet->file);
    if (sheet->frame > 0)
        return arena_format(arena, "the port's frame %zu", sheet->frame);
    const PixelRead *first = sheet->reads.items[0];
    const PixelRead *last = sheet->reads.items[sheet->reads.count - 1];
    if (first == last)
        return arena_format(arena, "read-back %zu (call %zu)", first->number, first->call);
    if (last->number - first->number + 1 == sheet->reads.count)
        return arena_format(arena, "read-backs %zu to %zu", first->number, last->number);
    return arena_format(arena, "%zu of read-backs %zu to %zu", sheet->reads.count, first->number,
                        last->number);
}

const char *sheet_form(Arena *arena, const Sheet *sheet)
{
    const size_t count = sheet->width * sheet->height * sheet->components;
    if (!sheet->data)
        return "no values: the call failed, or glstep cannot save its format";
    switch (sheet->kind) {
    case SHEET_RAW:
        return arena_format(arena, "%zu byte%s", count, plural(count));
    case SHEET_NUMBERS:
        return arena_format(arena, "%zu number%s", count, plural(count));
    case SHEET_PIXELS:
        break;
    }
    return arena_format(arena, "%zux%zu pixels of %zu %s", sheet->width, sheet->height,
                        sheet->components, element_info(sheet->type)->name);
}
