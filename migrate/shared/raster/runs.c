#include "migrate/shared/raster/runs.h"

#include "core/pipeline/raster.h"
#include "migrate/shared/vertices.h"

typedef VEC(Geometry *) GeometryRuns;

typedef struct RunCutting {
    Pipeline *pipeline;
    RunRewriter rewriter;
    Map runs; /* by geometry */
} RunCutting;

static bool is_changed(const RunCutting *cutting, Range range)
{
    return primitive_mode(range.primitive) == cutting->rewriter.kind;
}

/* The ranges from `first` up to `end`, with only the vertices that they use. */
static Geometry *cut_run(Pipeline *pipeline, const Geometry *whole, size_t first, size_t end)
{
    Geometry bare = *whole;
    bare.indices.count = bare.ranges.count = 0;
    Geometry *run = geometry_add_like(pipeline, whole->name, &bare);
    VertexNumbers vertices = {0};
    for (size_t r = first; r < end; r++) {
        const Range range = whole->ranges.items[r];
        vec_push(pipeline->arena, &run->ranges,
                 (Range){range.primitive, vertices.count, range.count});
        for (size_t i = 0; i < range.count; i++)
            vec_push(pipeline->arena, &vertices, range_vertex(whole, range, i));
    }
    geometry_gather(pipeline->arena, run, vertices);
    return run;
}

static const GeometryRuns *runs_of(RunCutting *cutting, Geometry *whole)
{
    Arena *arena = cutting->pipeline->arena;
    MapEntry *entry = map_enter(arena, &cutting->runs, ADDRESS_KEY(whole));
    if (entry->value)
        return entry->value;
    GeometryRuns *runs = entry->value = arena_new(arena, GeometryRuns);
    const Range *ranges = whole->ranges.items;
    for (size_t first = 0, end = 0; first < whole->ranges.count; first = end) {
        while (end < whole->ranges.count &&
               is_changed(cutting, ranges[end]) == is_changed(cutting, ranges[first]))
            end++;
        const bool is_all = end - first == whole->ranges.count;
        vec_push(arena, runs, is_all ? whole : cut_run(cutting->pipeline, whole, first, end));
    }
    return runs;
}

static bool rewrite_draw(Command *command, Commands *out, void *context, Error *error)
{
    RunCutting *cutting = context;
    const RunRewriter *rewriter = &cutting->rewriter;
    Arena *arena = cutting->pipeline->arena;
    if (command->kind != COMMAND_DRAW || !rewriter->is_due(&command->draw)) {
        vec_push(arena, out, command);
        return true;
    }
    if (!geometry_require_buffers(command->draw.geometry, error))
        return false;
    const GeometryRuns *runs = runs_of(cutting, command->draw.geometry);
    for (size_t i = 0; i < runs->count; i++) {
        Command *part = pipeline_derive_command(cutting->pipeline, command);
        part->draw.geometry = runs->items[i];
        draw_drop_idle_settings(&part->draw);
        if (!is_changed(cutting, runs->items[i]->ranges.items[0]))
            vec_push(arena, out, part);
        else if (!rewriter->rewrite(part, out, rewriter->context, error))
            return false;
    }
    return true;
}

bool rewrite_runs(Pipeline *pipeline, RunRewriter rewriter, Error *error)
{
    RunCutting cutting = {.pipeline = pipeline, .rewriter = rewriter};
    return rewrite_commands(pipeline, rewrite_draw, &cutting, error);
}
