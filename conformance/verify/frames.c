/* Pairs the original's frames with the port's. Unlike read-backs, frames have an order: a display
 * that is one frame late is wrong. */
#include "conformance/verify/matcher.h"

#include "core/base/minmax.h"

static const Sheet *sheet_of_frame(Arena *arena, const ShownFrames *frames, size_t index)
{
    const ShownFrame *frame = &frames->items[index];
    const Sheet sheet = {.type = ELEMENT_UINT8,
                         .data = frame->pixels,
                         .width = (size_t)frame->width,
                         .height = (size_t)frame->height,
                         .components = 3,
                         .component = {0, 1, 2, -1},
                         .frame = index + 1};
    return arena_copy(arena, &sheet, sizeof sheet);
}

/* False, and nothing is changed, unless the sheet has the frame's size and colours. */
static bool pair_frame(Matcher *matcher, Counterpart *counterpart, const Sheet *sheet)
{
    DueImage image = counterpart->image;
    /* A read-back starts with its bottom row. */
    image.is_flipped ^= sheet->frame == 0;
    if (sheet->width != image.width || sheet->height != image.height || sheet->components < 3)
        return false;
    arrangements_list(&image, &sheet, 1, FIT_TIGHT, &matcher->list);
    if (matcher->list.count == 0)
        return false;
    const SheetArrangement *arrangement = &matcher->list.items[0];
    *counterpart =
        (Counterpart){.image = image,
                      .kind = arrangement_agrees(&image, arrangement) ? MATCH_RIGHT : MATCH_WRONG,
                      .arrangement = *arrangement};
    matcher_take(matcher, arrangement, true);
    return true;
}

/* A window keeps its last frame. So where one program shows fewer than the other, its last stands
 * for the rest. */
static void pair_shown(Matcher *matcher, const ProgramReads *reads, Counterparts *frames)
{
    const ShownFrames *shown = &reads->frames;
    const Counterpart last = frames->items[frames->count - 1];
    for (size_t i = 0; i < frames->count; i++) {
        Counterpart *frame = &frames->items[i];
        const Sheet *sheet = sheet_of_frame(matcher->arena, shown, smaller(i, shown->count - 1));
        if (frame->kind == MATCH_NONE && !pair_frame(matcher, frame, sheet))
            frame->misfit = sheet;
    }
    for (size_t i = frames->count; i < shown->count && !reads->is_cut_short; i++) {
        Counterpart again = last;
        const Sheet *sheet = sheet_of_frame(matcher->arena, shown, i);
        if (!pair_frame(matcher, &again, sheet) || again.kind != MATCH_RIGHT) {
            vec_push(matcher->arena, &matcher->matching->strays, sheet);
            break;
        }
    }
}

/* A port with no window reads each frame back. */
static void pair_read(Matcher *matcher, Counterparts *frames)
{
    const Sheets *sheets = &matcher->divisions.items[DIVISION_JOINED].sheets;
    for (size_t i = 0, next = 0; i < frames->count; i++) {
        while (frames->items[i].kind == MATCH_NONE && next < sheets->count)
            pair_frame(matcher, &frames->items[i], sheets->items[next++]);
    }
}

void pair_frames(Matcher *matcher, const ProgramReads *reads, Counterparts *frames)
{
    if (frames->count > 0 && reads->frames.count > 0)
        pair_shown(matcher, reads, frames);
    else
        pair_read(matcher, frames);
}
