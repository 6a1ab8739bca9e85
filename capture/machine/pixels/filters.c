/* Draws that stand for GL's own arithmetic on pixels. */
#include "capture/machine/calls.h"

Program *filter_program(Machine *machine, const char *source)
{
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
                                        {(float)region.x + x * (float)region.width,
                                         (float)region.y + y * (float)region.height, 0, 1}};
        calls[2 * i + 1] =
            (AttributeValue){{.kind = ATTRIBUTE_POSITION}, 2, {2 * x - 1, 2 * y - 1, 0, 1}};
    }
    Block block = {PRIMITIVE_QUADS, {.items = calls, .count = COUNT_OF(calls)}};
    return geometry_intern(machine, &(Geometry){.blocks = {.items = &block, .count = 1}});
}

Operation *filter_add(Machine *machine, const Call *call, const char *source, Image *const *inputs,
                      size_t count, Image *target, Rect region)
{
    Operation *operation = operation_add(machine, call, COMMAND_DRAW);
    operation->is_listed = false;
    operation->samplings = arena_alloc(machine->arena, count, sizeof(Sampling));
    Draw *draw = &operation->command.draw;
    *draw = (Draw){.program = filter_program(machine, source),
                   .geometry = whole_quad(machine, region),
                   .targets = {&target->texture},
                   .target_count = 1,
                   .viewport = region};
    draw_reset_settings(draw);
    for (unsigned i = 0; i < count; i++)
        vec_push(machine->arena, &draw->bindings,
                 (Binding){.unit = i, .texture = &inputs[i]->texture});
    return operation;
}
