/* A port that reads the right values and then goes on to spoil them is wrong. So a read-back that
 * is left over, and has the shape of an output, is the port's real result if nothing right is read
 * after it, or if it holds newer values than the right one and no later pass uses them. */
#include "conformance/verify/matcher.h"

typedef struct LaterSearch {
    Matcher *matcher;
    size_t last;   /* the number of the last read-back that is right */
    Map sizes;     /* the numbers of pixels that a sheet with an output in it can have */
    size_t cursor; /* the output that was last found again */
    size_t misses;
} LaterSearch;

static const PixelRead *last_read(const Sheet *sheet)
{
    return sheet->reads.items[sheet->reads.count - 1];
}

static const PixelRead *last_read_of(const Counterpart *counterpart)
{
    const SheetArrangement *arrangement = &counterpart->arrangement;
    return last_read(arrangement->sheets[arrangement->sheet_count - 1]);
}

static bool is_read_rightly(const Counterpart *counterpart)
{
    return counterpart->kind == MATCH_RIGHT && !counterpart->arrangement.sheets[0]->file;
}

static size_t last_written(const Counterpart *counterpart)
{
    size_t written = 0;
    for (size_t i = 0; i < counterpart->arrangement.sheet_count; i++) {
        const size_t each = last_read(counterpart->arrangement.sheets[i])->contents->written;
        written = each > written ? each : written;
    }
    return written;
}

/* A port may leave out planes that tell nothing. If it reads them, they must be right. */
static void take_omitted_planes(Matcher *matcher, Counterpart *counterpart)
{
    const Sheets *sheets = &matcher->divisions.items[DIVISION_JOINED].sheets;
    const SheetArrangement *arrangement = &counterpart->arrangement;
    size_t index = 0;
    while (index < sheets->count && sheets->items[index] != arrangement->sheets[0])
        index++;
    matcher_take(matcher, arrangement, false);
    matcher_list(matcher, &counterpart->image, sheets, index, FIT_TIGHT);
    for (size_t i = 0; i < matcher->list.count; i++) {
        const SheetArrangement *whole = &matcher->list.items[i];
        if (whole->encoding == arrangement->encoding &&
            whole->sheet_count > arrangement->sheet_count) {
            counterpart->arrangement = *whole;
            counterpart->kind = MATCH_WRONG;
            break;
        }
    }
    matcher_take(matcher, arrangement, true);
}

/* A program that runs twice reads its outputs twice. Returns whether this is such a repeat. */
static bool take_repeat(LaterSearch *search, const Sheets *sheets, size_t index)
{
    Matcher *matcher = search->matcher;
    const size_t count = matcher->matching->counterparts.count;
    for (size_t steps = 0; steps < count && steps < reach_after(search->misses); steps++) {
        const size_t at = (search->cursor + steps) % count;
        const Counterpart *counterpart = &matcher->matching->counterparts.items[at];
        for (Tightness fit = 0; fit < FIT_COUNT; fit++) {
            matcher_list(matcher, &counterpart->image, sheets, index, fit);
            const SheetArrangement *found = matcher_agreeing(matcher, &counterpart->image);
            /* A right corner says nothing of a sheet that is the size of another output. */
            if (found && found->is_cropped == counterpart->arrangement.is_cropped) {
                matcher_take(matcher, found, true);
                search->cursor = at;
                return true;
            }
        }
    }
    return false;
}

static bool have_one_size(const Sheet *a, const Sheet *b)
{
    return a->width == b->width && a->height == b->height;
}

/* Returns whether the sheet at `index` takes the place of the counterpart's. */
static bool supersede(Matcher *matcher, Counterpart *counterpart, const Sheets *sheets,
                      size_t index)
{
    const Sheet *sheet = sheets->items[index], *right = counterpart->arrangement.sheets[0];
    const bool is_alike = have_one_size(sheet, right) || (!sheet->data && sheet->width == 0);
    matcher_list(matcher, &counterpart->image, sheets, index, FIT_TIGHT);
    if (matcher->list.count == 0 && is_alike)
        matcher_list(matcher, &counterpart->image, sheets, index, FIT_LOOSE);
    const SheetArrangement *later = matcher_likest(matcher, &counterpart->image, &(double){0});
    if (later) {
        counterpart->kind = MATCH_WRONG;
        counterpart->superseded = right;
        counterpart->arrangement = *later;
        matcher_take(matcher, later, true);
    } else if (is_alike) {
        vec_push(matcher->arena, &matcher->matching->strays, sheet);
        matcher->is_taken[last_read(sheet)->number] = true;
    }
    return later || is_alike;
}

static bool supersede_any(const LaterSearch *search, const Sheets *sheets, size_t index)
{
    Matcher *matcher = search->matcher;
    const PixelRead *read = last_read(sheets->items[index]);
    for (size_t i = matcher->matching->counterparts.count; i-- > 0;) {
        Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        if (is_read_rightly(counterpart) &&
            (read->number > search->last || read->contents->written > last_written(counterpart)) &&
            supersede(matcher, counterpart, sheets, index))
            return true;
    }
    return false;
}

/* The number of the last read-back that is right, or 0 if the port fails already. */
static size_t last_right_read(Matcher *matcher)
{
    size_t last = 0;
    for (size_t i = 0; i < matcher->matching->counterparts.count; i++) {
        Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        if (is_read_rightly(counterpart) &&
            counterpart->arrangement.lane_count < counterpart->image.lanes)
            take_omitted_planes(matcher, counterpart);
        if (counterpart->kind != MATCH_RIGHT)
            return 0;
        if (is_read_rightly(counterpart) && last_read_of(counterpart)->number > last)
            last = last_read_of(counterpart)->number;
    }
    return last;
}

static bool has_file(const Matching *matching)
{
    for (size_t i = 0; i < matching->counterparts.count; i++) {
        const Counterpart *counterpart = &matching->counterparts.items[i];
        if (counterpart->kind != MATCH_NONE && counterpart->arrangement.sheets[0]->file)
            return true;
    }
    return false;
}

static Bytes key_of(const size_t *pixels)
{
    return (Bytes){(const char *)pixels, sizeof *pixels};
}

static void list_sizes(LaterSearch *search)
{
    const Matcher *matcher = search->matcher;
    for (size_t i = 0; i < matcher->matching->counterparts.count; i++) {
        const Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        const DueImage *image = &counterpart->image;
        const Sheet *right = counterpart->arrangement.sheets[0];
        const size_t pixels = image->width * image->height;
        for (size_t n = 1; n <= 4; n++) {
            const size_t sizes[] = {right->width * right->height, pixels * n,
                                    pixels * image->lanes / n};
            for (size_t j = 0; j < COUNT_OF(sizes); j++)
                map_enter(matcher->arena, &search->sizes, key_of(&sizes[j]));
        }
    }
}

static bool is_suspect(const LaterSearch *search, const Sheet *sheet)
{
    const PixelRead *read = last_read(sheet);
    const size_t pixels = sheet->width * sheet->height;
    if (!matcher_is_free(search->matcher, sheet))
        return false;
    if (!sheet->data)
        return read->number > search->last;
    return map_find(&search->sizes, key_of(&pixels)) &&
           (read->number > search->last || !read->contents->is_used);
}

void find_later_result(Matcher *matcher)
{
    /* What goes into a file is read back in a form that only the program knows. */
    LaterSearch search = {matcher,
                          .last = has_file(matcher->matching) ? 0 : last_right_read(matcher)};
    if (search.last == 0)
        return;
    list_sizes(&search);
    /* Repeats are taken only for this search, and stay extra. */
    const size_t reads = matcher->divisions.items[DIVISION_SINGLE].sheets.count;
    bool *was_taken = matcher->is_taken;
    matcher->is_taken = arena_copy(matcher->arena, was_taken, (reads + 1) * sizeof(bool));
    for (size_t i = 0; i < matcher->divisions.count; i++) {
        const Sheets *sheets = &matcher->divisions.items[i].sheets;
        for (size_t index = 0; index < sheets->count; index++)
            search.misses +=
                is_suspect(&search, sheets->items[index]) && !take_repeat(&search, sheets, index);
    }
    for (size_t i = 0; i < matcher->divisions.count; i++) {
        const Sheets *sheets = &matcher->divisions.items[i].sheets;
        for (size_t index = 0; index < sheets->count; index++) {
            if (is_suspect(&search, sheets->items[index]) && supersede_any(&search, sheets, index))
                return;
        }
    }
    matcher->is_taken = was_taken;
}
