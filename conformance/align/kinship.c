/* Tells two programs from two forms of one pipeline. */
#include "conformance/align/align.h"

#include "core/pipeline/effects.h"

#include <string.h>

/* A stored pipeline has no other mark of a capture than this note on its goldens. */
static bool is_captured(const Pipeline *pipeline)
{
    for (size_t i = 0; i < pipeline->notes.count; i++) {
        if (string_starts_with(pipeline->notes.items[i], "The reference values "))
            return true;
    }
    return false;
}

bool ports_hold_the_same(const Port *a, const Port *b)
{
    if (a->kind != b->kind || !a->data || !b->data)
        return a->kind == b->kind && a->data == b->data;
    return a->data->type == b->data->type && shape_equal(a->data->shape, b->data->shape) &&
           memcmp(a->data->data, b->data->data, array_bytes(a->data)) == 0;
}

/* Steps add constants, and keep the inputs and outputs as they are. */
static bool have_the_same_ports(Arena *scratch, const Pipeline *a, const Pipeline *b)
{
    Map ports = {0};
    size_t unpaired = 0;
    for (size_t i = 0; i < a->ports.count; i++) {
        map_put(scratch, &ports, a->ports.items[i]->name, a->ports.items[i]);
        unpaired += a->ports.items[i]->kind != PORT_CONSTANT;
    }
    for (size_t i = 0; i < b->ports.count; i++) {
        const Port *port = b->ports.items[i];
        const Port *twin = map_get(&ports, port->name);
        if (port->kind != PORT_CONSTANT && (!twin || !ports_hold_the_same(twin, port)))
            return false;
        unpaired -= port->kind != PORT_CONSTANT;
    }
    return unpaired == 0;
}

static bool have_the_same_commands(Arena *scratch, const Pipeline *a, const Pipeline *b)
{
    const Commands left = pipeline_list_commands(scratch, a);
    const Commands right = pipeline_list_commands(scratch, b);
    bool same = left.count == right.count;
    for (size_t i = 0; same && i < left.count; i++) {
        const Written ours = command_written(left.items[i]);
        const Written theirs = command_written(right.items[i]);
        same =
            string_equal(left.items[i]->name, right.items[i]->name) && ours.count == theirs.count;
        for (size_t k = 0; same && k < ours.count; k++)
            same = string_equal(ours.items[k]->name, theirs.items[k]->name);
    }
    return same;
}

bool are_two_programs(const Pipeline *a, const Pipeline *b)
{
    if (!is_captured(a) || !is_captured(b))
        return false;
    Arena scratch = {0};
    const bool are_one =
        have_the_same_ports(&scratch, a, b) &&
        (a->steps.count > 0 || b->steps.count > 0 || have_the_same_commands(&scratch, a, b));
    arena_free(&scratch);
    return !are_one;
}
