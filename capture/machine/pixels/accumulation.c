/* The accumulation buffer. A float texture stands for it, and each
 * glAccum is a draw. */
#include "capture/machine/calls.h"

#include <math.h>
#include <string.h>

#define ACCUM_PROGRAM(operation, body)                                                             \
    "!!ARBfp1.0\n"                                                                                 \
    "# glAccum(" operation ", value)\n"                                                            \
    "PARAM value = program.local[0];\n"                                                            \
    "TEMP color, other;\n"                                                                         \
    "TEX color, fragment.texcoord[0], texture[0], RECT;\n" body "MOV result.color, color;\nEND\n"

#define SCALE "MUL color, color, value;\n"
#define SCALE_AND_ADD                                                                              \
    "TEX other, fragment.texcoord[0], texture[1], RECT;\nMAD color, color, value, other;\n"
#define SCALE_AND_CLAMP "MUL_SAT color, color, value;\n"
#define RAISE(power)                                                                               \
    "POW curve.x, curve.x, " power ".x;\n"                                                         \
    "POW curve.y, curve.y, " power ".x;\n"                                                         \
    "POW curve.z, curve.z, " power ".x;\n"
/* The curve of sRGB, in either direction, is straight near black, and a power above. */
#define FROM_SRGB                                                                                  \
    "# The captured driver took the window's colours for sRGB.\n"                                  \
    "TEMP curve, straight;\n"                                                                      \
    "MAD curve, color, 0.9478673, 0.0521327;\n" RAISE(                                             \
        "{2.4}") "MUL straight, color, 0.07739938;\n"                                              \
                 "SUB other, 0.04045, color;\n"                                                    \
                 "CMP color.xyz, other, curve, straight;\n"
#define TO_SRGB                                                                                    \
    "# The captured driver took the window's colours for sRGB.\n"                                  \
    "TEMP curve, straight;\n"                                                                      \
    "MAX curve, color, 0.0031308;\n" RAISE(                                                        \
        "{0.41666667}") "MAD curve, curve, 1.055, -0.055;\n"                                       \
                        "MUL straight, color, 12.92;\n"                                            \
                        "SUB other, 0.0031308, color;\n"                                           \
                        "CMP color.xyz, other, curve, straight;\n"

typedef struct AccumOperation {
    GLenum name;
    bool reads_colors; /* on the first unit */
    bool reads_sums;   /* on the next */
    const char *source;
    const char *mesa_source; /* Mesa converts a window's colours, which GL does not ask for */
} AccumOperation;

static const AccumOperation accum_operations[] = {
    {GL_ACCUM, true, true, ACCUM_PROGRAM("GL_ACCUM", SCALE_AND_ADD),
     ACCUM_PROGRAM("GL_ACCUM", FROM_SRGB SCALE_AND_ADD)},
    {GL_LOAD, true, false, ACCUM_PROGRAM("GL_LOAD", SCALE),
     ACCUM_PROGRAM("GL_LOAD", FROM_SRGB SCALE)},
    {GL_ADD, false, true, ACCUM_PROGRAM("GL_ADD", "ADD color, color, value;\n"), NULL},
    {GL_MULT, false, true, ACCUM_PROGRAM("GL_MULT", SCALE), NULL},
    {GL_RETURN, false, true, ACCUM_PROGRAM("GL_RETURN", SCALE_AND_CLAMP),
     ACCUM_PROGRAM("GL_RETURN", SCALE_AND_CLAMP TO_SRGB)},
};

/* One for each name and window. It grows as the window does. */
static Image *companion(Machine *machine, const char *name, Format format)
{
    const Image *window = machine->context->draw_surface->color.image;
    machine->key.size = 0;
    text_format(&machine->key, "%s %zu", name, window->index);
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(&machine->key));
    if (!entry->value) {
        Image *image = image_new(machine, name, TARGET_RECTANGLE, format, 1, 1);
        image->is_window = true;
        entry->value = image;
    }
    image_reaches(entry->value, texture_rect(&window->texture));
    return entry->value;
}

/* Empty if no window is drawn to. The viewport tells of a window that has grown. */
static Rect affected_region(Machine *machine)
{
    const Context *context = machine->context;
    if (!context->draw_surface || context->draw_framebuffer != &context->window ||
        context->only_selects)
        return (Rect){0};
    Image *window = context->draw_surface->color.image;
    image_reaches(window, context->state.viewport.rect);
    return rect_intersect(texture_rect(&window->texture), framebuffer_clip(machine));
}

static Image *copy_of(Machine *machine, const Call *call, Image *image, const char *name,
                      Rect region)
{
    Image *copy = companion(machine, name, image->texture.format);
    copy_add(machine, call, image, region, copy, region.x, region.y);
    return copy;
}

static void accumulate(Machine *machine, const Call *call)
{
    const AccumOperation *kind = accum_operations;
    while (kind < accum_operations + COUNT_OF(accum_operations) && kind->name != enum_at(call, 0))
        kind++;
    const Rect region = affected_region(machine);
    if (rect_is_empty(region) || kind == accum_operations + COUNT_OF(accum_operations))
        return;
    Image *window = machine->context->draw_surface->color.image;
    Image *sums = companion(machine, "accumulation", FORMAT_RGBA32F);
    const bool returns = kind->name == GL_RETURN;
    Image *inputs[2];
    size_t count = 0;
    if (kind->reads_colors)
        inputs[count++] = copy_of(machine, call, window, "window_colors", region);
    if (kind->reads_sums)
        inputs[count++] = returns ? sums : copy_of(machine, call, sums, "accumulated", region);
    Operation *operation =
        filter_add(machine, call, kind->source, inputs, count, returns ? window : sums, region);
    operation->mesa_program = kind->mesa_source ? filter_program(machine, kind->mesa_source) : NULL;
    Draw *draw = &operation->command.draw;
    const float value = float_at(call, 1);
    const Parameter factor = {STAGE_FRAGMENT, PARAMETER_LOCAL, 0, {value, value, value, value}};
    vec_push(machine->arena, &draw->parameters, factor);
    if (returns)
        memcpy(draw->color_mask, machine->context->state.settings.color_mask,
               sizeof draw->color_mask);
    machine_note(machine, "A float texture stands for the accumulation buffer, and a draw for each "
                          "glAccum.");
}

void accumulation_clear(Machine *machine, const Call *call)
{
    Clear clear = {.region = affected_region(machine), .mask = {true, true, true, true}};
    if (rect_is_empty(clear.region))
        return;
    clear.texture = &companion(machine, "accumulation", FORMAT_RGBA32F)->texture;
    for (size_t i = 0; i < 4; i++)
        clear.value[i] = fminf(fmaxf(machine->context->state.accumulation.clear[i], -1), 1);
    operation_add(machine, call, COMMAND_CLEAR)->command.clear = clear;
}

static void set_clear_value(Machine *machine, const Call *call)
{
    floats_at(call, 0, machine->context->state.accumulation.clear, 4);
}

const CallRule accumulation_rules[] = {
    {"glAccum", accumulate, 0, 0},
    {"glClearAccum", set_clear_value, 0, 0},
    {0},
};
