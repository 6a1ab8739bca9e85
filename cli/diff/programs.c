/* Compares the captures of two programs. Each keeps its own inputs. */
#include "cli/diff/diff.h"
#include "conformance/align/alignment.h"

/* --input names the inputs as A does. B's is the one that held the same, or else the namesake. */
static bool give_inputs(Arena *arena, const Arrays *given, Operand *a, Operand *b, Error *error)
{
    a->side.inputs = operand_inputs(arena, a, a, given);
    b->side.inputs = (Arrays){0};
    if (!operand_takes_inputs(a, given, error))
        return false;
    for (size_t i = 0; i < given->count; i++) {
        const Port *own = pipeline_find_port(a->side.pipeline, given->items[i].name);
        const Port *twin = pipeline_find_port(b->side.pipeline, own->name);
        for (size_t k = 0;
             k < b->side.pipeline->ports.count && !(twin && ports_hold_the_same(own, twin)); k++) {
            if (ports_hold_the_same(own, b->side.pipeline->ports.items[k]))
                twin = b->side.pipeline->ports.items[k];
        }
        if (!twin || twin->kind != PORT_INPUT || arrays_find(&b->side.inputs, twin->name))
            return fail(error, ERROR_USAGE, "%s has no input like '%s'", b->text, own->name);
        vec_push(arena, &b->side.inputs, (NamedArray){twin->name, given->items[i].array});
    }
    return true;
}

static void list_read_backs(Arena *arena, const Alignment *alignment, const Operand *b,
                            Comparison *comparison)
{
    comparison->arrays.count = 0;
    for (size_t i = 0; i < alignment->reads.pairs.count; i++) {
        const ReadPair *pair = &alignment->reads.pairs.items[i];
        const Port *port = pair->original->read->transfer->port;
        ComparedArray compared = {port->name, .tolerance = pair->tolerance,
                                  .verdict = pair->verdict};
        if (!pair->port) {
            compared.problem = arena_format(arena, "%s reads back nothing like it", b->text);
        } else {
            const Port *other = pair->port->read->transfer->port;
            compared.other_name = string_equal(port->name, other->name) ? NULL : other->name;
        }
        if (pair->port && pair->placement.encoding == ENCODING_NONE &&
            shape_equal(port->shape, pair->port->raster.values.shape) &&
            shape_equal(port->shape, pair->original->raster.values.shape) &&
            port->type == pair->port->raster.values.type) {
            compared.port = port;
            compared.expected = &pair->original->raster.values;
            compared.actual = &pair->port->raster.values;
        }
        vec_push(arena, &comparison->arrays, compared);
    }
}

/* The verdict stands even if the passes cannot be replayed. */
static bool align(Arena *arena, const AlignOptions *options, const Operand operands[2],
                  Comparison *comparison, Error *error)
{
    Alignment alignment;
    Diagnosis *diagnosis = &comparison->diagnosis;
    const Hazards hazards = diagnosis->hazards;
    Error untraced;
    const bool ok =
        alignment_open(arena, &operands[0].side, &operands[1].side, options, &alignment, error);
    if (ok) {
        list_read_backs(arena, &alignment, &operands[1], comparison);
        comparison->agrees = !alignment.reads.first_wrong;
    }
    if (ok && !alignment_diagnose(&alignment, arena, diagnosis, &untraced)) {
        *diagnosis = (Diagnosis){.differs = true};
        vec_push(arena, &diagnosis->notes,
                 arena_format(arena, "it could not be traced: %s", untraced.message));
    }
    diagnosis->hazards = hazards;
    alignment_close(&alignment);
    return ok;
}

/* What the two programs really read back comes first. If that agrees, so must the replays, since a
 * pipeline may have been edited or be asked to run on another driver. */
bool compare_programs(Arena *arena, const DiffRequest *request, Operand operands[2],
                      Comparison *comparison, Error *error)
{
    AlignOptions options = request->options;
    if (!request->has_tolerance)
        options.tolerances = trial_tolerances(arena, &operands[0].trial);
    comparison->traced = 1;
    for (size_t i = 0; i < 2; i++) {
        if (!operand_name_driver(&operands[i], &comparison->sides[i], error))
            return false;
    }
    if (request->given.count > 0) {
        if (!give_inputs(arena, &request->given, &operands[0], &operands[1], error))
            return false;
    } else if (!align(arena, &options, operands, comparison, error)) {
        return false;
    } else if (!comparison->agrees) {
        comparison->sides[0].renderer = comparison->sides[1].renderer = NULL;
        return true;
    }
    options.replayed = true;
    if (!align(arena, &options, operands, comparison, error))
        return false;
    if (!comparison->agrees && request->given.count == 0)
        vec_push(arena, &comparison->diagnosis.notes,
                 "the two programs read back the same when they were captured. Only these runs of "
                 "their pipelines differ");
    return true;
}
