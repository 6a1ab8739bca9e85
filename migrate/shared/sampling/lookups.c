#include "migrate/shared/sampling/lookups.h"

#include "migrate/shared/library.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/sampling/ruler.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/builtin.h"

static const char *settings_text(Arena *arena, const Texture *texture)
{
    static const char *const wraps[WRAP_COUNT] = {"EDGE", "CLAMP", "BORDER", "REPEAT", "MIRROR"};
    static const char *const tests[TEST_COUNT] = {
        [TEST_NEVER] = "false",   [TEST_LESS] = "a < b",    [TEST_EQUAL] = "a == b",
        [TEST_LEQUAL] = "a <= b", [TEST_GREATER] = "a > b", [TEST_NOTEQUAL] = "a != b",
        [TEST_GEQUAL] = "a >= b", [TEST_ALWAYS] = "true"};
    const Sampling *sampling = &texture->sampling;
    const char *layers = texture->target == TARGET_3D
                             ? arena_format(arena, "#define LAYERS SLICES\n#define WRAP_R %s\n",
                                            wraps[sampling->wrap[2]])
                         : texture->target == TARGET_CUBE ? "#define LAYERS FACES\n"
                                                          : "";
    return arena_format(
        arena,
        "%s%s#define RECTANGLE %d\n#define WRAP_S %s\n#define WRAP_T %s\n#define HAS_BORDER %d\n"
        "#define MIN_LINEAR %d\n#define MAG_LINEAR %d\n#define MIPMAPS %d\n"
        "#define BLEND_LEVELS %d\n",
        layers,
        sampling_compares(texture)
            ? arena_format(arena, "#define PASSES(a, b) (%s)\n", tests[sampling->compare])
            : "",
        texture->target == TARGET_RECTANGLE, wraps[sampling->wrap[0]],
        wraps[texture->target == TARGET_1D ? WRAP_CLAMP_TO_EDGE : sampling->wrap[1]],
        sampling_meets_border(texture), filter_is_linear(sampling->min_filter),
        filter_is_linear(sampling->mag_filter), sampling_has_mipmaps(texture),
        ruler_is_blended(texture));
}

static const char *library_for(SamplingLibraries *libraries, const Texture *texture)
{
    Arena *arena = libraries->arena;
    const char *settings = settings_text(arena, texture);
    char *text = map_get(&libraries->texts, settings);
    if (!text) {
        text = arena_format(arena, "%s%s%s", settings, library_text("sampling.glsl"),
                            sampling_has_layers(texture) ? library_text("layers.glsl") : "");
        map_put(arena, &libraries->texts, settings, text);
    }
    return text;
}

static void add_part(SamplerPlan *plan, const char *suffix, Type type)
{
    plan->parts[plan->part_count++] = (SamplerPart){suffix, type};
}

SamplerPlan lookups_plan(Arena *arena, SamplingMethod method, const Texture *texture, bool shadow)
{
    Treatment *treatment = arena_new(arena, Treatment);
    *treatment = (Treatment){method, texture};
    SamplerPlan plan = {.data = treatment};
    plan.key = arena_format(arena, "%d %d %s", method, texture->target,
                            method == SAMPLING_IN_SHADER ? settings_text(arena, texture) : "");
    add_part(&plan, "", type_sampler(TARGET_2D, shadow && method != SAMPLING_IN_SHADER));
    add_part(&plan, "_size", type_float(2));
    if (sampling_has_layers(texture))
        add_part(&plan, "_layers", type_float(4));
    if (method == SAMPLING_IN_SHADER && sampling_meets_border(texture))
        add_part(&plan, "_border", type_float(4));
    if (method == SAMPLING_IN_SHADER && sampling_needs_ruler(texture)) {
        add_part(&plan, "_ruler", type_sampler(TARGET_2D, false));
        add_part(&plan, "_levels", type_float(3));
    }
    return plan;
}

/* The look-up's coordinates after any division: a vec2, or a vec3 for a shadow or for layers. */
static Expr *position_of(const Lookup *lookup)
{
    Tree *tree = lookup->tree;
    const Type sampler = lookup->call->operands[0]->type;
    Expr *position = lookup->call->operands[1];
    if (lookup->call->builtin->projective) {
        const char *name = sampler.shadow || sampler.target == TARGET_3D ? "project_3"
                           : sampler.target == TARGET_1D                 ? "project_1"
                                                                         : "project_2";
        position =
            glsl_call_helper(tree, library_text("coordinates.glsl"), name, ARGUMENTS(position));
    }
    if (sampler.target == TARGET_1D && sampler.shadow)
        return glsl_call_helper(tree, library_text("coordinates.glsl"), "in_row",
                                ARGUMENTS(position));
    if (sampler.target == TARGET_1D)
        position =
            build_construct(tree, type_float(2), ARGUMENTS(position, build_float(tree, 0.5F)));
    return position;
}

static Expr *look_up_in_2d(const Lookup *lookup, SamplingMethod method)
{
    Tree *tree = lookup->tree;
    Expr *position =
        glsl_call_helper(tree, library_text("coordinates.glsl"),
                         method == SAMPLING_CENTERED ? "texel_center" : "normalized",
                         ARGUMENTS(position_of(lookup), build_variable(tree, lookup->parts[1])));
    return build_builtin(tree, lookup->parts[0]->type.shadow ? "shadow2D" : "texture2D",
                         ARGUMENTS(build_variable(tree, lookup->parts[0]), position));
}

Expr *lookups_rewrite(const Lookup *lookup, void *context, Error *error)
{
    Tree *tree = lookup->tree;
    const Treatment *treatment = lookup->plan->data;
    const Expr *call = lookup->call;
    if (treatment->method != SAMPLING_IN_SHADER)
        return look_up_in_2d(lookup, treatment->method);

    if (sampling_has_layers(treatment->texture) && sampling_compares(treatment->texture)) {
        (void)refuse(error, call->location, "Compare the depths in the shader.",
                     "the step makes no shadow look-up in the layers of '%s'",
                     treatment->texture->name);
        return NULL;
    }
    if (call->builtin->shadow != sampling_compares(treatment->texture)) {
        (void)refuse(error, call->location,
                     "Give a shadow sampler a texture with `compare`, and no other.",
                     "GL leaves this look-up of '%s' undefined", treatment->texture->name);
        return NULL;
    }
    Expr *arguments[MAX_SAMPLER_PARTS + 2];
    size_t count = 0;
    for (; count < lookup->plan->part_count; count++)
        arguments[count] = build_variable(tree, lookup->parts[count]);
    arguments[count++] = position_of(lookup);
    const char *name = "sample_texture";
    if (sampling_needs_ruler(treatment->texture)) {
        if (call->builtin->lookup == LOOKUP_GRADIENTS) {
            (void)refuse(error, call->location, "Give the level itself, or use a plain look-up.",
                         "the shader must choose the level of '%s', and cannot from gradients",
                         treatment->texture->name);
            return NULL;
        }
        arguments[count++] = call->count > 2 ? call->operands[2] : build_float(tree, 0);
        if (call->builtin->lookup == LOOKUP_LOD || tree->stage == STAGE_VERTEX)
            name = "sample_at_level";
    }
    return glsl_call_helper(tree, library_for(context, treatment->texture), name,
                            (Operands){arguments, count});
}
