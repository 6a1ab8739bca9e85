#include "conformance/verify/matcher.h"

enum { MAX_DIVISIONS = 10 };

/* A sheet out of its turn must be so much more alike to be taken for the wrong counterpart. */
static const double clear_lead = 0.25;

bool matcher_is_free(const Matcher *matcher, const Sheet *sheet)
{
    for (size_t i = 0; i < sheet->reads.count; i++) {
        if (matcher->is_taken[sheet->reads.items[i]->number])
            return false;
    }
    return true;
}

void matcher_take(Matcher *matcher, const SheetArrangement *arrangement, bool is_taken)
{
    for (size_t i = 0; i < arrangement->sheet_count; i++) {
        const PixelReads *reads = &arrangement->sheets[i]->reads;
        for (size_t j = 0; j < reads->count; j++)
            matcher->is_taken[reads->items[j]->number] = is_taken;
    }
}

void matcher_list(Matcher *matcher, const DueImage *image, const Sheets *sheets, size_t index,
                  Tightness fit)
{
    size_t count = 0;
    while (count < 4 && index + count < sheets->count &&
           matcher_is_free(matcher, sheets->items[index + count]))
        count++;
    matcher->list.count = 0;
    if (count > 0)
        arrangements_list(image, sheets->items + index, count, fit, &matcher->list);
}

const SheetArrangement *matcher_agreeing(const Matcher *matcher, const DueImage *image)
{
    for (size_t i = 0; i < matcher->list.count; i++) {
        if (arrangement_agrees(image, &matcher->list.items[i]))
            return &matcher->list.items[i];
    }
    return NULL;
}

const SheetArrangement *matcher_likest(const Matcher *matcher, const DueImage *image,
                                       double *likeness)
{
    const SheetArrangement *best = NULL;
    for (size_t i = 0; i < matcher->list.count; i++) {
        const double each = arrangement_likeness(image, &matcher->list.items[i]);
        if (!best || each > *likeness + clear_lead / 2) {
            best = &matcher->list.items[i];
            *likeness = each;
        }
    }
    return best;
}

static void pair(Matcher *matcher, Counterpart *counterpart, MatchKind kind,
                 const SheetArrangement *arrangement)
{
    counterpart->kind = kind;
    counterpart->arrangement = *arrangement;
    matcher_take(matcher, arrangement, true);
}

static size_t steps_back(const ReadDivision *division, size_t steps)
{
    return (division->cursor + division->sheets.count - 1 - steps) % division->sheets.count;
}

static bool find_right(Matcher *matcher, Counterpart *counterpart, Tightness fit, size_t reach)
{
    for (size_t i = 0; i < matcher->divisions.count; i++) {
        ReadDivision *division = &matcher->divisions.items[i];
        for (size_t steps = 0; steps < division->sheets.count && steps < reach; steps++) {
            const size_t index = steps_back(division, steps);
            matcher_list(matcher, &counterpart->image, &division->sheets, index, fit);
            const SheetArrangement *found = matcher_agreeing(matcher, &counterpart->image);
            if (found) {
                pair(matcher, counterpart, MATCH_RIGHT, found);
                division->cursor = index;
                return true;
            }
        }
    }
    return false;
}

static void find_wrong(Matcher *matcher, Counterpart *counterpart, size_t reach)
{
    const size_t tries = reach > NEAR_SHEETS ? NEAR_SHEETS : 1;
    double best = -1;
    size_t best_index = 0;
    ReadDivision *best_division = NULL;
    for (Tightness fit = 0; fit < FIT_COUNT; fit++) {
        for (size_t i = 0; i < matcher->divisions.count; i++) {
            ReadDivision *division = &matcher->divisions.items[i];
            for (size_t steps = 0, tried = 0;
                 steps < division->sheets.count && steps < reach && tried < tries; steps++) {
                const size_t index = steps_back(division, steps);
                double likeness = 0;
                matcher_list(matcher, &counterpart->image, &division->sheets, index, fit);
                const SheetArrangement *found =
                    matcher_likest(matcher, &counterpart->image, &likeness);
                tried += found != NULL;
                if (!found || likeness <= best + clear_lead)
                    continue;
                best = likeness;
                best_index = index;
                best_division = division;
                counterpart->arrangement = *found;
            }
        }
    }
    if (!best_division)
        return;
    best_division->cursor = best_index;
    /* One that lay beyond the reach of the search for right ones may agree. */
    const bool agrees = arrangement_agrees(&counterpart->image, &counterpart->arrangement);
    pair(matcher, counterpart, agrees ? MATCH_RIGHT : MATCH_WRONG, &counterpart->arrangement);
}

static void rewind_cursors(Matcher *matcher)
{
    for (size_t i = 0; i < matcher->divisions.count; i++)
        matcher->divisions.items[i].cursor = 0;
}

static void find_all_right(Matcher *matcher, Tightness fit)
{
    rewind_cursors(matcher);
    for (size_t i = matcher->matching->counterparts.count, misses = 0; i-- > 0;) {
        Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        if (counterpart->kind == MATCH_NONE)
            misses += !find_right(matcher, counterpart, fit, reach_after(misses));
    }
}

static void find_all_wrong(Matcher *matcher)
{
    rewind_cursors(matcher);
    for (size_t i = matcher->matching->counterparts.count, misses = 0; i-- > 0;) {
        Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        if (counterpart->kind != MATCH_NONE)
            continue;
        find_wrong(matcher, counterpart, reach_after(misses));
        misses++;
    }
}

/* Where two outputs are alike, this keeps each with the read-back in its own place. */
static void pair_in_order(Matcher *matcher)
{
    const Sheets *sheets = &matcher->divisions.items[DIVISION_JOINED].sheets;
    for (size_t i = 0; sheets->count == matcher->matching->counterparts.count && i < sheets->count;
         i++) {
        Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        if (counterpart->kind != MATCH_NONE)
            continue;
        arrangements_list(&counterpart->image, sheets->items + i, 1, FIT_TIGHT, &matcher->list);
        const SheetArrangement *found = matcher_agreeing(matcher, &counterpart->image);
        if (found)
            pair(matcher, counterpart, MATCH_RIGHT, found);
    }
}

/* Each piece of the image against a read-back of its own, in the original's order. Any other order
 * would pass a port whose picture is upside down. */
static bool pair_pieces(Matcher *matcher, const DueImage *image, Counterpart *pieces)
{
    const Sheets *sheets = &matcher->divisions.items[DIVISION_SINGLE].sheets;
    size_t left = image->outputs.count, index = sheets->count;
    for (; left > 0; left--) {
        Counterpart *piece = &pieces[left - 1];
        *piece = (Counterpart){.image = due_piece(matcher->arena, image, left - 1)};
        const SheetArrangement *found = NULL;
        while (!found && index > 0) {
            matcher_list(matcher, &piece->image, sheets, --index, FIT_TIGHT);
            found = matcher_agreeing(matcher, &piece->image);
        }
        if (!found)
            break;
        pair(matcher, piece, MATCH_RIGHT, found);
    }
    for (size_t i = left; left > 0 && i < image->outputs.count; i++)
        matcher_take(matcher, &pieces[i].arrangement, false);
    return left == 0;
}

static void pair_all_pieces(Matcher *matcher)
{
    Matching *matching = matcher->matching;
    Matching divided = {0};
    for (size_t i = 0, misses = 0; i < matching->counterparts.count; i++) {
        const Counterpart *whole = &matching->counterparts.items[i];
        const size_t count = whole->image.outputs.count;
        Counterpart *pieces = whole->kind == MATCH_NONE && count > 1 && misses < MAX_FULL_MISSES
                                  ? arena_alloc(matcher->arena, count, sizeof *pieces)
                                  : NULL;
        const bool is_paired = pieces && pair_pieces(matcher, &whole->image, pieces);
        misses += pieces && !is_paired;
        for (size_t j = 0; j < (is_paired ? count : 1); j++)
            vec_push(matcher->arena, &divided.counterparts, is_paired ? pieces[j] : *whole);
    }
    matching->counterparts = divided.counterparts;
}

/* A picture file starts with its top row, and a read-back with its bottom row. The program may have
 * turned its picture over, if what it read back is right. */
static bool pair_turned_picture(Matcher *matcher, Counterpart *counterpart, const Sheet *file)
{
    Counterpart turned = *counterpart, read = *counterpart;
    turned.image.is_flipped = !turned.image.is_flipped;
    for (Tightness fit = 0; fit < FIT_COUNT && turned.kind == MATCH_NONE; fit++) {
        arrangements_list(&turned.image, &file, 1, fit, &matcher->list);
        const SheetArrangement *found = matcher_agreeing(matcher, &turned.image);
        if (found)
            pair(matcher, &turned, MATCH_RIGHT, found);
    }
    if (turned.kind == MATCH_NONE || !find_right(matcher, &read, FIT_TIGHT, SIZE_MAX))
        return false;
    *counterpart = turned;
    return true;
}

static bool pair_file(Matcher *matcher, const Sheet *file, MatchKind kind)
{
    for (size_t i = matcher->matching->counterparts.count; i-- > 0;) {
        Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        const DueImage *image = &counterpart->image;
        if (counterpart->kind != MATCH_NONE ||
            (file->output && file->output != image->outputs.items[0].port))
            continue;
        for (Tightness fit = 0; fit < FIT_COUNT; fit++) {
            arrangements_list(image, &file, 1, fit, &matcher->list);
            const SheetArrangement *found = kind == MATCH_RIGHT
                                                ? matcher_agreeing(matcher, image)
                                                : matcher_likest(matcher, image, &(double){0});
            if (found) {
                pair(matcher, counterpart, kind, found);
                return true;
            }
        }
        if (kind == MATCH_RIGHT && file->kind == SHEET_PIXELS &&
            pair_turned_picture(matcher, counterpart, file))
            return true;
    }
    return false;
}

/* Every file must be an output, so the files choose first. */
static void pair_files(Matcher *matcher, const Sheets *files)
{
    Sheets wrong = {0};
    for (size_t i = files->count; i-- > 0;) {
        if (!pair_file(matcher, files->items[i], MATCH_RIGHT))
            vec_push(matcher->arena, &wrong, files->items[i]);
    }
    for (size_t i = 0; i < wrong.count; i++) {
        if (!pair_file(matcher, wrong.items[i], MATCH_WRONG))
            vec_push(matcher->arena, &matcher->matching->strays, wrong.items[i]);
    }
}

static bool divide(Matcher *matcher, const DueImages *images, const ProgramReads *reads,
                   Error *error)
{
    Arena *arena = matcher->arena;
    ReadDivision singles = {0}, joined = {0};
    if (!sheets_of_reads(arena, reads, &singles.sheets, error) ||
        !sheets_join_by_place(arena, &singles.sheets, &joined.sheets, error))
        return false;
    vec_push(arena, &matcher->divisions, joined);
    vec_push(arena, &matcher->divisions, singles);
    Map sizes = {0};
    for (size_t i = 0; i < images->count && sizes.count < MAX_DIVISIONS; i++) {
        const size_t pixels = images->items[i].width * images->items[i].height;
        MapEntry *entry = map_enter(arena, &sizes, (Bytes){(const char *)&pixels, sizeof pixels});
        ReadDivision stacked = {0};
        if (!entry->value && !sheets_stack(arena, &singles.sheets, pixels, &stacked.sheets, error))
            return false;
        entry->value = matcher;
        if (stacked.sheets.count > 0)
            vec_push(arena, &matcher->divisions, stacked);
    }
    return true;
}

static void list_extra(Matcher *matcher)
{
    const Sheets *joined = &matcher->divisions.items[DIVISION_JOINED].sheets;
    const Sheets *singles = &matcher->divisions.items[DIVISION_SINGLE].sheets;
    for (size_t i = 0; i < joined->count; i++) {
        const Sheet *sheet = joined->items[i];
        const bool is_free = matcher_is_free(matcher, sheet);
        if (is_free)
            vec_push(matcher->arena, &matcher->matching->extra, sheet);
        for (size_t j = 0; !is_free && j < sheet->reads.count; j++) {
            const size_t number = sheet->reads.items[j]->number;
            if (!matcher->is_taken[number])
                vec_push(matcher->arena, &matcher->matching->extra, singles->items[number - 1]);
        }
    }
}

static bool is_reordered(const Matching *matching)
{
    size_t last = 0;
    for (size_t i = 0; i < matching->counterparts.count; i++) {
        const Counterpart *counterpart = &matching->counterparts.items[i];
        if (counterpart->kind != MATCH_RIGHT || counterpart->arrangement.sheets[0]->file)
            continue;
        const size_t number = counterpart->arrangement.sheets[0]->reads.items[0]->number;
        if (number < last)
            return true;
        last = number;
    }
    return false;
}

/* Leaves the other counterparts in the matching. */
static Counterparts take_frames(Matcher *matcher)
{
    Counterparts frames = {0}, others = {0};
    for (size_t i = 0; i < matcher->matching->counterparts.count; i++) {
        const Counterpart *counterpart = &matcher->matching->counterparts.items[i];
        Counterparts *list = counterpart->image.is_frame ? &frames : &others;
        vec_push(matcher->arena, list, *counterpart);
    }
    matcher->matching->counterparts = others;
    return frames;
}

bool match_outputs(Arena *arena, const DueImages *images, const ProgramReads *reads,
                   const Sheets *files, Matching *matching, Error *error)
{
    *matching = (Matching){0};
    Matcher *matcher = arena_new(arena, Matcher);
    matcher->arena = arena;
    matcher->matching = matching;
    matcher->is_taken = arena_alloc(arena, reads->all.count + 1, sizeof(bool));
    if (!divide(matcher, images, reads, error))
        return false;
    for (size_t i = 0; i < images->count; i++)
        vec_push(arena, &matching->counterparts, (Counterpart){.image = images->items[i]});
    pair_files(matcher, files);
    Counterparts all = take_frames(matcher);
    pair_frames(matcher, reads, &all);
    if (files->count == 0)
        pair_in_order(matcher);
    find_all_right(matcher, FIT_TIGHT);
    pair_all_pieces(matcher);
    find_all_right(matcher, FIT_LOOSE);
    find_all_wrong(matcher);
    matching->is_reordered = is_reordered(matching);
    if (!reads->is_cut_short && matching->counterparts.count > 0)
        find_later_result(matcher);
    list_extra(matcher);
    for (size_t i = 0; i < matching->counterparts.count; i++)
        vec_push(arena, &all, matching->counterparts.items[i]);
    matching->counterparts = all;
    return true;
}
