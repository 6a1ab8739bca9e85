/* glDrawPixels of stencil values. A fragment cannot choose its own stencil value, so the rectangle
 * is cleared, and one draw for each bit sets that bit where the pixel has it. */
#include "capture/machine/calls.h"
#include "core/base/minmax.h"

#include <math.h>
#include <stdlib.h>

static const char keep_if_set[] =
    "!!ARBfp1.0\n"
    "# glDrawPixels(GL_STENCIL_INDEX): keeps the fragments whose value has one bit.\n"
    "PARAM place = program.local[0]; # the rectangle's corner, and one over its zoom\n"
    "PARAM bit = program.local[1];   # moves a value's bit to the place of 0.5\n"
    "TEMP at, value;\n"
    "SUB at, fragment.texcoord[0], place;\n"
    "MUL at.xy, at, place.zwzw;\n"
    "TEX value, at, texture[0], RECT;\n"
    "MAD value.x, value.x, bit.x, bit.y;\n"
    "FRC value.x, value.x;\n"
    "SUB value.x, value.x, 0.5;\n"
    "KIL value.x;\n"
    "MOV result.color, 0.0;\n"
    "END\n";

/* The pixels whose centres lie in the zoomed rectangle. */
static Rect zoomed(Rect at, const float zoom[2])
{
    const float limit = PIXELS_MAX_SIDE;
    const float sides[] = {(float)at.width * zoom[0], (float)at.height * zoom[1]};
    int reach[2];
    for (size_t i = 0; i < 2; i++)
        reach[i] = (int)ceilf(fminf(fmaxf(sides[i], -limit), limit) - 0.5F);
    return (Rect){at.x + smaller(reach[0], 0), at.y + smaller(reach[1], 0), abs(reach[0]),
                  abs(reach[1])};
}

static void set_bit(Machine *machine, const Call *call, Targets targets, Image *values, Rect at,
                    Rect region, unsigned bit)
{
    const float *zoom = machine->context->state.pixel.zoom;
    Image *color = targets.count > 0 ? targets.colors[targets.count - 1] : NULL;
    Operation *operation =
        filter_add(machine, call, keep_if_set, &values, 1, color ? color : targets.stencil, region);
    operation->may_discard = true;
    Draw *draw = &operation->command.draw;
    draw->target_count = color != NULL;
    draw->depth_target = &targets.stencil->texture;
    for (size_t i = 0; i < 4; i++)
        draw->color_mask[i] = false;
    for (Face face = 0; face < FACE_COUNT; face++) {
        draw->stencil_test[face] = TEST_ALWAYS;
        draw->stencil_reference[face] = draw->stencil_write_mask[face] = bit;
        draw->stencil_ops[face][2] = STENCIL_REPLACE;
    }
    const float half = 0.5F / (float)bit;
    vec_push(machine->arena, &draw->parameters,
             (Parameter){STAGE_FRAGMENT,
                         PARAMETER_LOCAL,
                         0,
                         {(float)at.x, (float)at.y, 1 / zoom[0], 1 / zoom[1]}});
    vec_push(machine->arena, &draw->parameters,
             (Parameter){STAGE_FRAGMENT, PARAMETER_LOCAL, 1, {STENCIL_MAX * half, 0.5F * half}});
}

void stencil_draw_pixels(Machine *machine, const Call *call, Rect at)
{
    const ServerState *state = &machine->context->state;
    const Targets targets = framebuffer_targets(machine);
    const unsigned bits = state->settings.stencil_write_mask[0];
    const Rect region = rect_intersect(zoomed(at, state->pixel.zoom), framebuffer_clip(machine));
    if (!targets.stencil || bits == 0 || rect_is_empty(region))
        return;
    Image *values = holding_image(machine, TARGET_RECTANGLE, FORMAT_RGBA8, at);
    upload_rectangle(machine, call, values, texture_rect(&values->texture), everywhere);
    targets.stencil->texture.has_stencil = targets.stencil->channels[1] = true;
    operation_add(machine, call, COMMAND_CLEAR)->command.clear =
        (Clear){&targets.stencil->texture, region, .mask = {false, true, true, true},
                (int)(STENCIL_MAX - bits)};
    for (unsigned bit = 1; bit <= bits; bit *= 2) {
        if (bits & bit)
            set_bit(machine, call, targets, values, at, region, bit);
    }
    machine_note(machine, "A rectangle of stencil values is one draw for each of their bits.");
}
