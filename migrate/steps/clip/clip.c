/* Turns clip planes into a discard, because OpenGL ES 2.0 clips to the view volume only. The vertex
 * shader passes on each vertex's distance from each plane (OpenGL 2.1, section 2.12), four to a
 * varying, and a fragment goes if one of its distances is negative. */
#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"
#include "shader/tree/query.h"

enum { PLANES_A_VARYING = 4 };

/* The vertex in the planes' coordinates. GL leaves it undefined if the shader does not write it,
 * and Mesa then takes gl_Position. */
static Symbol *take_clip_vertex(Tree *tree)
{
    tree_count_uses(tree);
    const Symbol *written = used_builtin(tree, "gl_ClipVertex");
    if (!written)
        return tree_builtin(tree, "gl_Position");
    Symbol *eye = tree_add_global(tree, "clip_vertex", type_float(4), STORAGE_VARIABLE, NULL);
    replace_symbol(tree, written, eye);
    return eye;
}

static Stmt *discard_outside(Tree *tree, Symbol *distances)
{
    static const float zeros[PLANES_A_VARYING];
    const unsigned count = distances->type.rows;
    Expr *distance = build_variable(tree, distances), *zero = build_vector(tree, zeros, count);
    Expr *is_outside =
        count == 1
            ? build_binary(tree, OP_LESS, distance, zero)
            : build_builtin(tree, "any",
                            ARGUMENTS(build_builtin(tree, "lessThan", ARGUMENTS(distance, zero))));
    Stmt *test = stmt_if(tree, is_outside, stmt_new(tree, STMT_DISCARD));
    test->comment = "The clip planes.";
    test->spaced = true;
    return test;
}

/* The discard comes last, so that the look-ups before it still have their neighbours. */
static Trees clipping_trees(Arena *arena, const Parsed *parsed, unsigned planes)
{
    Tree *vertex = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
    Tree *fragment = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
    Strings chosen = {0};
    Stmts measures = {0}, tests = {0};
    Symbol *eye = take_clip_vertex(vertex);
    Expr *distances[PLANES_A_VARYING];
    unsigned count = 0;
    for (unsigned plane = 0; planes >> plane; plane++) {
        if (planes >> plane & 1U)
            distances[count++] =
                build_builtin(vertex, "dot",
                              ARGUMENTS(build_element(vertex, "gl_ClipPlane", plane),
                                        build_variable(vertex, eye)));
        if (count < PLANES_A_VARYING && planes >> (plane + 1))
            continue;
        const char *name = program_fresh_name(arena, parsed, &chosen, "v_clip_distance");
        const Type type = type_float(count);
        stmts_push(vertex, &measures,
                   stmt_set(vertex, declare_global(vertex, name, type, STORAGE_VARYING),
                            count == 1
                                ? distances[0]
                                : build_construct(vertex, type, (Operands){distances, count})));
        stmts_push(
            fragment, &tests,
            discard_outside(fragment, declare_global(fragment, name, type, STORAGE_VARYING)));
        count = 0;
    }
    tree_append_to_main(vertex, measures);
    tree_append_to_main(fragment, tests);
    return (Trees){{[STAGE_VERTEX] = vertex, [STAGE_FRAGMENT] = fragment}};
}

static bool clip_in_shaders(Variants *variants, Draw *draw, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    const unsigned planes = draw->fixed.clip_planes;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed)
        return false;
    const char *key = arena_format(arena, "clip %u", planes);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant)
        variant = variants_make(variants, draw->program, key, "_clipped",
                                clipping_trees(arena, parsed, planes), error);
    draw->fixed.clip_planes = 0;
    return variant && variants_assign(variants, draw, variant, error);
}

bool step_clip(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    static const FixedPart planes = {FEATURE_CLIP_PLANES, STAGE_VERTEX,
                                     "clip planes became a discard", .flips = 2};
    Variants variants = {.pipeline = pipeline};
    if (!fixed_part_to_shaders(&variants, planes, report, error))
        return false;
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++) {
        Draw *draw = &draws.items[i]->draw;
        if (draw->fixed.clip_planes && !clip_in_shaders(&variants, draw, error))
            return false;
    }
    variants_finish(&variants);
    return true;
}
