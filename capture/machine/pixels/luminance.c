/* glReadPixels gives the sum of red, green and blue as a colour buffer's luminance. A pipeline's
 * reads do no arithmetic, so a draw makes the sum. */
#include "capture/machine/calls.h"

#define SUM_PROGRAM(last_addition)                                                                 \
    "!!ARBfp1.0\n"                                                                                 \
    "# A GL_LUMINANCE read of colours gives R + G + B.\n"                                          \
    "TEMP color, sum;\n"                                                                           \
    "TEX color, fragment.texcoord[0], texture[0], RECT;\n"                                         \
    "ADD sum.x, color.x, color.y;\n" last_addition " result.color.xyz, sum.x, color.z;\n"          \
    "MOV result.color.w, color.w;\n"                                                               \
    "END\n"

static Program *sum_program(Machine *machine, bool clamps)
{
    const char *source = clamps ? SUM_PROGRAM("ADD_SAT") : SUM_PROGRAM("ADD");
    MapEntry *entry = map_enter(machine->arena, &machine->interned, bytes_of_string(source));
    if (!entry->value) {
        Program *program = arena_new(machine->arena, Program);
        program->shaders[STAGE_FRAGMENT] =
            &stage_from_arb(machine->arena, STAGE_FRAGMENT, source)->shader;
        entry->value = program;
    }
    return entry->value;
}

static Geometry *whole_quad(Machine *machine, Rect region)
{
    static const float corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    AttributeValue calls[2 * COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const float x = corners[i][0], y = corners[i][1];
        calls[2 * i] = (AttributeValue){{.kind = ATTRIBUTE_TEXCOORD},
                                        2,
                                        {x * (float)region.width, y * (float)region.height, 0, 1}};
        calls[2 * i + 1] =
            (AttributeValue){{.kind = ATTRIBUTE_POSITION}, 2, {2 * x - 1, 2 * y - 1, 0, 1}};
    }
    Block block = {PRIMITIVE_QUADS, {.items = calls, .count = COUNT_OF(calls)}};
    return geometry_intern(machine, &(Geometry){.blocks = {.items = &block, .count = 1}});
}

Image *luminance_of(Machine *machine, const Call *call, Image *image, Rect region)
{
    const bool is_float = format_info(image->texture.format)->is_float;
    const bool stays_bytes = !is_float && enum_at(call, 5) == GL_UNSIGNED_BYTE;
    Image *colors = image_new(machine, "colors", TARGET_RECTANGLE, image->texture.format,
                              region.width, region.height);
    Image *sums =
        image_new(machine, "luminance", TARGET_RECTANGLE,
                  stays_bytes ? FORMAT_RGBA8 : FORMAT_RGBA32F, region.width, region.height);
    copy_add(machine, call, image, region, colors, 0, 0);

    Operation *operation = operation_add(machine, call, COMMAND_DRAW);
    operation->samplings = arena_new(machine->arena, Sampling);
    Draw *draw = &operation->command.draw;
    *draw = (Draw){.program = sum_program(machine, !is_float),
                   .geometry = whole_quad(machine, region),
                   .targets = {&sums->texture},
                   .target_count = 1,
                   .viewport = texture_rect(&sums->texture)};
    draw_reset_settings(draw);
    vec_push(machine->arena, &draw->bindings, (Binding){.texture = &colors->texture});
    return sums;
}
