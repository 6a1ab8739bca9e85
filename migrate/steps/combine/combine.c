/* Puts the rest of glTexEnv into shaders, because OpenGL ES 2.0 lacks that call: GL_COMBINE and
 * GL_BLEND become arithmetic, and a bias of the level of detail becomes an argument of each
 * look-up. */
#include "migrate/shared/bindings.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/samplers.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"
#include "shader/tree/builtin.h"

/* The unit's bias adds to the shader's own bias or level (OpenGL 2.1, equation 3.19). A vertex
 * shader's plain look-up is one at level 0. */
static Expr *bias_lookup(const Lookup *lookup, void *context, Error *error)
{
    (void)context;
    Tree *tree = lookup->tree;
    const Expr *call = lookup->call;
    const Builtin *function = call->builtin;
    if (function->lookup == LOOKUP_GRADIENTS || function->target == TARGET_RECTANGLE) {
        (void)refuse(error, call->location, "Set the bias to 0 for this texture.",
                     "GLSL has no way to bias the level of detail of %s", function->name);
        return NULL;
    }
    if (tree->stage == STAGE_VERTEX)
        function = builtin_find_lookup(lookup->parts[0]->type, LOOKUP_LOD, function->projective);
    Expr *bias = build_variable(tree, lookup->parts[1]);
    if (call->count > 2)
        bias = build_binary(tree, OP_ADD, call->operands[2], bias);
    return build_builtin(
        tree, function->name,
        ARGUMENTS(build_variable(tree, lookup->parts[0]), call->operands[1], bias));
}

/* A sampler `s` gets the uniform `s_bias`. */
static bool move_biases(Variants *variants, Command *command, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    const Parsed *parsed = bindings_settle(variants, command, error)
                               ? variants_read(variants, draw->program, error)
                               : NULL;
    if (!parsed)
        return false;
    SamplerChanges changes = {0};
    VEC(const Formula *) biases = {0};
    for (size_t i = 0; i < draw->bindings.count; i++) {
        Binding *binding = &draw->bindings.items[i];
        const Site bias = SITE(LOD_BIAS, .index = binding->unit);
        if (binding->lod_bias == 0 && !draw_varies(draw, bias))
            continue;
        const Type sampler = (*parsed_uniform(parsed, binding->sampler))->type;
        const SamplerPlan plan = {
            "biased", {{"", sampler}, {"_bias", type_float(1)}}, .part_count = 2};
        vec_push(arena, &changes, (SamplerChange){binding->sampler, .plan = plan});
        vec_push(arena, &biases, draw_get(arena, draw, bias));
        draw_put(arena, draw, bias, formula_number(arena, 0));
    }
    if (!samplers_replace_in_draw(variants, draw, changes, bias_lookup, NULL, error))
        return false;
    for (size_t i = 0; i < changes.count; i++)
        draw_set_uniform(arena, draw, changes.items[i].names[1], 1, 1, biases.items[i]);
    return variants_assign(variants, draw, draw->program, error);
}

bool step_combine(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    static const FixedPart combiners = {FEATURE_COMBINERS, STAGE_FRAGMENT,
                                        "combiners and LOD bias moved into the fragment shader",
                                        .flips = 0};
    Variants variants = {.pipeline = pipeline};
    if (!fixed_part_to_shaders(&variants, combiners, report, error))
        return false;
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++) {
        /* Of the feature, only the biases are left. */
        if (feature_info(FEATURE_COMBINERS)->command(draws.items[i]) &&
            !move_biases(&variants, draws.items[i], error))
            return false;
    }
    variants_finish(&variants);
    return true;
}
