#include "migrate/steps/lines/counts.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/gl_state.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/slice.h"
#include "migrate/shared/supply.h"
#include "migrate/shared/vertices.h"
#include "shader/tree/query.h"

enum { MAX_OPERATIONS_A_VERTEX = 1 << 16 };

/* The part of a vertex shader that computes gl_Position, to be run on the CPU. */
typedef struct PositionShader {
    Evaluator *evaluator;
    Symbols attributes;
    Symbols uniforms;
    const Interval *position;
} PositionShader;

bool has_joined_segments(const Geometry *geometry)
{
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range range = geometry->ranges.items[i];
        if (range.primitive == PRIMITIVE_LINE_LOOP ||
            (range.primitive == PRIMITIVE_LINE_STRIP && range.count > 2))
            return true;
    }
    return false;
}

static const PositionShader *position_shader(Variants *variants, Map *evaluators,
                                             const Program *program, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    PositionShader *shader = map_get(evaluators, program->name);
    const Parsed *parsed = shader ? NULL : variants_read(variants, program, error);
    if (!parsed)
        return shader;
    Tree *tree = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
    expand_ftransform(tree);
    Wanted position = {tree_builtin(tree, "gl_Position"), ALL_LANES};
    const Slice *slice = slice_find(tree, (WantedList){&position, 1, 1}, error);
    if (!slice)
        return NULL;
    slice_cut(slice);
    shader = arena_new(arena, PositionShader);
    shader->attributes = tree_list(tree, STORAGE_ATTRIBUTE);
    shader->uniforms = tree_list(tree, STORAGE_UNIFORM);
    shader->evaluator = eval_of_tree(arena, tree, error);
    if (!shader->evaluator)
        return NULL;
    shader->position = eval_variable(shader->evaluator, position.symbol);
    map_put(arena, evaluators, program->name, shader);
    return shader;
}

typedef struct ClipPosition {
    float at[4];
} ClipPosition;

/* A length that is a whole number but for rounding counts one more if it rounds up, so the last bit
 * matters. The evaluator gives only bounds. If GL's own transform lies within them, that is it. */
static void prefer_fixed_transform(const PositionShader *shader, const Draw *draw, uint32_t vertex,
                                   ClipPosition *position)
{
    const AttributeValue given =
        vertex_value(draw, (Attribute){.kind = ATTRIBUTE_POSITION}, vertex);
    Mat4 transform;
    gl_state_value(&draw->state, (StateItem){"gl_ModelViewProjectionMatrix", STATE_NO_INDEX, NULL},
                   transform.m);
    ClipPosition fixed;
    mat4_transform(transform, given.value, fixed.at);
    bool is_within = true;
    for (size_t i = 0; i < 4; i++)
        is_within =
            is_within && interval_gap(shader->position[i], interval_point(fixed.at[i])) == 0;
    if (is_within)
        *position = fixed;
}

static bool find_position(const PositionShader *shader, const Draw *draw, uint32_t vertex,
                          ClipPosition *position)
{
    supply_vertex(shader->evaluator, shader->attributes, draw, vertex);
    const EvalRequest request = {EVAL_IDEAL, .step_limit = MAX_OPERATIONS_A_VERTEX};
    bool is_known =
        shader->position && eval_run(shader->evaluator, &request).ending == EVAL_FINISHED;
    for (size_t i = 0; is_known && i < 4; i++) {
        position->at[i] = (float)interval_middle(shader->position[i]);
        is_known = !shader->position[i].undefined;
    }
    if (is_known)
        prefer_fixed_transform(shader, draw, vertex, position);
    return is_known;
}

static bool count_range(Arena *arena, const PositionShader *shader, const Draw *draw, Range range,
                        StippleCounts *counts)
{
    SCRATCH_ARENA(scratch);
    VertexNumbers ends = {0};
    range_separate(&scratch, draw->geometry, range, DIAGONAL_FROM_LAST, &ends);
    const bool is_joined = range.primitive != PRIMITIVE_LINES && ends.count > 0;
    ClipPosition start = {{0}}, end = {{0}};
    if (is_joined && !find_position(shader, draw, ends.items[0], &end))
        return false;
    const Rect box = draw->viewport;
    const float viewport[] = {(float)box.x, (float)box.y, (float)box.width, (float)box.height};
    float count = 0;
    for (size_t i = 0; i < ends.count; i += 2) {
        vec_push(arena, counts, count);
        start = end;
        if (is_joined && !find_position(shader, draw, ends.items[i + 1], &end))
            return false;
        count +=
            is_joined ? segment_pixels(start.at, end.at, viewport, draw->fixed.line_smooth) : 0;
    }
    return true;
}

bool count_stipple(Variants *variants, Map *evaluators, const Command *command,
                   StippleCounts *counts, Error *error)
{
    const Draw *draw = &command->draw;
    const PositionShader *shader = position_shader(variants, evaluators, draw->program, error);
    if (!shader)
        return false;
    supply_uniforms(shader->evaluator, shader->uniforms, draw);
    for (size_t i = 0; i < draw->geometry->ranges.count; i++) {
        if (!count_range(variants->pipeline->arena, shader, draw, draw->geometry->ranges.items[i],
                         counts))
            return refuse(error, command->location,
                          "Draw GL_LINES, or compute the position from attributes and plain "
                          "uniforms alone.",
                          "a stipple runs on along this strip, and the step cannot work out where "
                          "its vertices are");
    }
    return true;
}
