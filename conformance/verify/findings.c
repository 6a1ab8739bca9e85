/* Puts into words what the matching found. */
#include "conformance/verify/verify.h"
#include "core/pipeline/names.h"

enum { MAX_LISTED = 4 };

static const char *image_form(Arena *arena, const DueImage *image)
{
    return arena_format(arena, "%zux%zu pixels of %zu %s", image->width, image->height,
                        image->lanes, element_info(image->outputs.items[0].port->data->type)->name);
}

static void add_sheets(Text *text, const Sheets *sheets)
{
    for (size_t i = 0; i < sheets->count && i < MAX_LISTED; i++)
        text_format(text, "%s%s, with %s", i > 0 ? "; " : "",
                    sheet_name(text->arena, sheets->items[i]),
                    sheet_form(text->arena, sheets->items[i]));
    if (sheets->count > MAX_LISTED)
        text_format(text, "; and %zu more", sheets->count - MAX_LISTED);
}

static const char *missing_text(Arena *arena, const Verification *verification,
                                const DueImage *image)
{
    const Sheets *extra = &verification->matching.extra;
    Text text = {.arena = arena};
    text_format(&text, "nothing stands for %s, which has %s: ", due_name(arena, image),
                image_form(arena, image));
    if (verification->reads.all.count == 0) {
        text_add(&text, image->is_frame ? "the port showed no frame and read nothing back"
                                        : "the port read nothing back");
    } else if (extra->count == 0) {
        text_add(&text, "each of the port's read-backs stands for another output");
    } else {
        text_add(&text, "no read-back that is left has its shape");
    }
    return text_string(&text);
}

const char *counterpart_complaint(Arena *arena, const Verification *verification,
                                  const Counterpart *counterpart)
{
    if (counterpart->misfit)
        return arena_format(arena, "%s has %s, and %s has %s", due_name(arena, &counterpart->image),
                            image_form(arena, &counterpart->image),
                            sheet_name(arena, counterpart->misfit),
                            sheet_form(arena, counterpart->misfit));
    if (counterpart->kind == MATCH_NONE)
        return missing_text(arena, verification, &counterpart->image);
    if (!counterpart->superseded)
        return NULL;
    return arena_format(arena,
                        "%s has the right values, but the later one counts as the result. If that "
                        "is only for debugging, take it out, or name a result file.",
                        sheet_name(arena, counterpart->superseded));
}

const char *stray_complaint(Arena *arena, const Verification *verification, const Sheet *stray)
{
    const DueImage *last = &verification->images.items[verification->images.count - 1];
    const char *name = sheet_name(arena, stray), *form = sheet_form(arena, stray);
    if (stray->frame > 0)
        return arena_format(arena, "%s comes after the original's last, and shows something else",
                            name);
    if (stray->file)
        return arena_format(arena, "%s has %s, and fits no output; %s has %s", name, form,
                            due_name(arena, last), image_form(arena, last));
    return arena_format(arena, "%s may be the port's result, and cannot be judged: it has %s", name,
                        form);
}

static bool agrees_as(const Verification *verification, const PortForm *form)
{
    SCRATCH_ARENA(scratch);
    DueImages images = {0};
    Matching matching;
    Error error;
    if (!due_images(&scratch, verification->original, form, &images, &error) ||
        !match_outputs(&scratch, &images, &verification->reads, &verification->files, &matching,
                       &error))
        return false;
    for (size_t i = 0; i < matching.counterparts.count; i++) {
        if (matching.counterparts.items[i].kind != MATCH_RIGHT)
            return false;
    }
    return matching.strays.count == 0;
}

const char *verification_hint(Arena *arena, const Verification *verification)
{
    const bool is_case = verification->subject->operand != NULL;
    PortForm form = verification->form;
    form.is_flipped = !form.is_flipped;
    if (agrees_as(verification, &form))
        return arena_format(arena,
                            "The values are right with the rows in the other order. If that is "
                            "meant, %s %s.",
                            form.is_flipped ? "give" : "take out",
                            is_case ? "'flip: true'" : "--flip");
    form = verification->form;
    if (verification->images.items[0].is_frame)
        return verification->settings.is_repeatable
                   ? NULL
                   : "If the program goes by the time or by chance, capture it with --repeatable.";
    for (Encoding encoding = ENCODING_FLOAT32;
         encoding < ENCODING_COUNT && verification->images.items[0].outputs.items[0].step == 0;
         encoding++) {
        form.decoding.packing.items = &(PackChoice){.encoding = encoding, .scale = 1};
        form.decoding.packing.count = 1;
        if (agrees_as(verification, &form))
            return arena_format(arena, "The values are right with '%s %s'.",
                                is_case ? "decode:" : "--decode", encoding_names.items[encoding]);
    }
    form = verification->form;
    form.has_tolerance = true;
    form.tolerance = (Tolerance){.l2 = 1e-6};
    if (!verification->form.has_tolerance && agrees_as(verification, &form))
        return arena_format(arena,
                            "The errors are tiny beside the output as a whole. If they are "
                            "rounding where terms cancel, give '%s %g'.",
                            is_case ? "tolerance:" : "--tolerance", form.tolerance.l2);
    return NULL;
}

static void add_note(Arena *arena, Verification *verification, const char *note)
{
    strings_add_once(arena, &verification->notes, note);
}

static void note_matching(Arena *arena, Verification *verification)
{
    const Matching *matching = &verification->matching;
    if (matching->extra.count > 0 && verification->files.count == 0) {
        Text text = {.arena = arena};
        text_add(&text, "Extra, and not judged: ");
        add_sheets(&text, &matching->extra);
        add_note(arena, verification, arena_format(arena, "%s.", text_string(&text)));
    }
    if (matching->is_reordered)
        add_note(arena, verification, "The port reads its outputs in another order.");
    for (size_t i = 0; i < matching->counterparts.count; i++) {
        const Counterpart *counterpart = &matching->counterparts.items[i];
        const size_t lanes = counterpart->arrangement.lane_count;
        if (counterpart->kind == MATCH_RIGHT && lanes < counterpart->image.lanes) {
            add_note(arena, verification,
                     arena_format(arena,
                                  "The port gives only %zu of the %zu channels of %s. In the "
                                  "original, the others are constant or copies of the first.",
                                  lanes, counterpart->image.lanes,
                                  due_name(arena, &counterpart->image)));
            break;
        }
    }
}

void verification_add_notes(Arena *arena, Verification *verification)
{
    const RunFacts *facts = &verification->facts;
    if (verification->reads.uses_es_floats)
        add_note(arena, verification,
                 "The port uses float textures, which are an extension of OpenGL ES 2.0. SC 2.0 "
                 "and many ES 2.0 GPUs have none.");
    for (size_t i = 0; i < facts->stand_ins.count; i++) {
        const char *note = arena_format(arena, "Substitution: %s.", facts->stand_ins.items[i]);
        if (!strings_contain(&verification->original->notes, note))
            add_note(arena, verification, note);
    }
    if (facts->failures.count > 0)
        add_note(arena, verification,
                 arena_format(arena, "The port raised %zu GL error%s, first at call %zu: %s",
                              facts->failures.count, plural(facts->failures.count),
                              facts->failures.items[0].call, facts->failures.items[0].message));
    if (!verification->is_matched)
        return;
    for (size_t i = 0; i < facts->notes.count; i++)
        add_note(arena, verification, facts->notes.items[i]);
    note_matching(arena, verification);
}
