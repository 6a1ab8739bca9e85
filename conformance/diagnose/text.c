/* Puts a diagnosis into words. */
#include "conformance/diagnose/inquiry.h"
#include "core/pipeline/names.h"

const char *command_title(Arena *arena, const Command *command, size_t pass)
{
    if (command->kind == COMMAND_UPLOAD)
        return arena_format(arena, "the upload of '%s'", command->transfer.port->name);
    if (command->kind == COMMAND_CLEAR)
        return arena_format(arena, "the clear of '%s'", command->clear.texture->name);
    if (command->kind == COMMAND_READ)
        return arena_format(arena, "the read-back of '%s'", command->transfer.port->name);
    const char *name = command->name;
    if (!name)
        name = command->kind == COMMAND_DRAW ? command->draw.program->name : "copy";
    return arena_format(arena, "pass %zu '%s'", pass, name);
}

const char *command_place(Arena *arena, const Command *command)
{
    const Location place = command->location;
    if (command->source)
        return command->source;
    return place.file && place.line > 0 ? arena_format(arena, "%s:%u", place.file, place.line)
                                        : NULL;
}

const char *difference_text(Arena *arena, Difference difference)
{
    if (difference.differing == 0)
        return arena_format(arena, "all %zu values are the same", difference.count);
    return arena_format(
        arena, "%zu of %zu values differ, by at most %.3g and %.3g ULP; relative L2 error %.3g",
        difference.differing, difference.count, difference.max_absolute, difference.max_ulp,
        difference.relative_l2);
}

static void add_label(Text *text, const char *indent, const char *label)
{
    text_format(text, "%s%-13s ", indent, label);
}

static const char *shaders_text(Arena *arena, const Command *command)
{
    Text text = {.arena = arena};
    const Program *program = command->draw.program;
    for (int stage = STAGE_COUNT; stage-- > 0;) {
        const Shader *shader = program->shaders[stage];
        if (shader)
            text_add(&text, shader->file);
        else
            text_format(&text, "the fixed %s stage", stage_names.items[stage]);
        text_add(&text, stage > 0 ? " with " : "");
    }
    return text_string(&text);
}

static void add_pass(Text *text, const Diagnosis *diagnosis, const char *indent)
{
    const Command *command = diagnosis->command;
    add_label(text, indent, "first wrong:");
    text_add(text, command_title(text->arena, command, diagnosis->pass));
    if (diagnosis->pass > 0)
        text_format(text, " of %zu", diagnosis->pass_count);
    const char *place = command_place(text->arena, command);
    if (place)
        text_format(text, ", at %s", place);
    text_add_char(text, '\n');
    if (diagnosis->first_pass < diagnosis->pass) {
        add_label(text, indent, "");
        text_format(text,
                    "or one that feeds it, from pass %zu on: no checkpoint lies between them\n",
                    diagnosis->first_pass);
    }
    if (diagnosis->fused_part) {
        add_label(text, indent, "its part:");
        text_format(text, "%s\n", diagnosis->fused_part);
    }
    if (diagnosis->counterpart_title) {
        add_label(text, indent, "original's:");
        text_format(text, "%s\n", diagnosis->counterpart_title);
    }
    if (command->kind != COMMAND_DRAW)
        return;
    if (diagnosis->frame) {
        add_label(text, indent, "geometry:");
        text_format(text, "%s\n", command->draw.geometry->name);
    }
    const char *shaders = shaders_text(text->arena, command);
    add_label(text, indent, "program:");
    text_format(text, "%s\n", shaders);
    if (!diagnosis->counterpart || diagnosis->counterpart->kind != COMMAND_DRAW)
        return;
    const char *originals = shaders_text(text->arena, diagnosis->counterpart);
    if (!string_equal(originals, shaders)) {
        add_label(text, indent, "in place of:");
        text_format(text, "%s\n", originals);
    }
}

static void add_hazard(Text *text, const Hazard *hazard, const char *indent)
{
    add_label(text, indent, "hazard:");
    for (const char *next = hazard->message; *next; next++) {
        text_add_char(text, *next);
        if (*next == '\n')
            add_label(text, indent, "");
    }
    text_add_char(text, '\n');
}

const char *diagnosis_text(Arena *arena, const Diagnosis *diagnosis, const char *indent)
{
    Text text = {.arena = arena};
    if (diagnosis->is_inherited)
        text_format(&text, "%sThe pipeline is wrong before the step already:\n", indent);
    if (diagnosis->command)
        add_pass(&text, diagnosis, indent);
    else if (diagnosis->frame && diagnosis->counterpart_title) {
        add_label(&text, indent, "first wrong:");
        text_format(&text, "the original's %s, is missing or misses the pixel\n",
                    diagnosis->counterpart_title);
    }
    if (diagnosis->observed) {
        add_label(&text, indent, "seen in:");
        text_format(&text, "%s: %s\n", diagnosis->observed,
                    difference_text(arena, diagnosis->difference));
        add_label(&text, indent, "first texel:");
        if (diagnosis->texture)
            text_format(&text, "(%d, %d).%c of '%s' ", diagnosis->x, diagnosis->y,
                        "rgba"[diagnosis->channel], diagnosis -> texture);
        text_format(&text, "is %.9g, not %.9g\n", diagnosis->actual, diagnosis->expected);
    }
    if (diagnosis->cause.text) {
        add_label(&text, indent,
                  diagnosis->frame ? arena_format(arena, "in %s:", diagnosis->frame)
                                   : "likely cause:");
        text_format(&text, "%s\n", diagnosis->cause.text);
    }
    for (size_t i = 0; i < diagnosis->notes.count; i++) {
        add_label(&text, indent, "note:");
        text_format(&text, "%s\n", diagnosis->notes.items[i]);
    }
    for (size_t i = 0; i < diagnosis->hazards.count; i++)
        add_hazard(&text, &diagnosis->hazards.items[i], indent);
    return text_string(&text);
}
