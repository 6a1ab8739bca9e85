/* Writes texture environments (OpenGL 1.3, section 3.8.12) and the alpha test (4.1.4) as GLSL. */
#include "migrate/shared/fixed_fragment.h"

#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/shared/rewrite.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/builtin.h"

#include <math.h>
#include <string.h>

/* The texture that a unit uses. Of several, GL takes cube, then 3D, rectangle, 2D and 1D. */
static const Binding *enabled_binding(const Draw *draw, unsigned unit)
{
    static const int rank[TARGET_COUNT] = {
        [TARGET_1D] = 0, [TARGET_2D] = 1,   [TARGET_RECTANGLE] = 2,
        [TARGET_3D] = 3, [TARGET_CUBE] = 4,
    };
    const Binding *best = NULL;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        if (binding->unit == unit &&
            (!best || rank[binding->texture->target] >= rank[best->texture->target]))
            best = binding;
    }
    return best;
}

/* Which channels a texture's format supplies to the texture environment. */
typedef enum Content { COLOR_ONLY, ALPHA_ONLY, COLOR_AND_ALPHA, INTENSITY, CONTENT_COUNT } Content;

/* The function of environments.glsl; NULL if the texture changes nothing. */
static const char *environment_name(const Binding *binding)
{
    static const char *const names[ENV_COUNT][CONTENT_COUNT] = {
        [ENV_MODULATE] = {"modulate", "modulate_alpha", "modulate", "modulate"},
        [ENV_REPLACE] = {"replace_color", "replace_alpha", "replace", "replace"},
        [ENV_DECAL] = {"replace_color", NULL, "decal", NULL},
        [ENV_ADD] = {"add_color", "modulate_alpha", "add_color", "add_intensity"},
    };
    const FormatInfo *format = format_info(binding->texture->format);
    if (binding->env == ENV_DECAL && !format->stored[1])
        return NULL;
    Content content = format->stored[0] ? COLOR_AND_ALPHA : ALPHA_ONLY;
    if (!format->stored[3])
        content = format->sampled[3] == CHANNEL_ONE ? COLOR_ONLY : INTENSITY;
    return names[binding->env][content];
}

static Type sampler_type(const Texture *texture)
{
    return type_sampler(texture->target,
                        texture->format == FORMAT_DEPTH && texture->sampling.compare != TEST_OFF);
}

static Expr *look_up(Tree *tree, const Binding *binding)
{
    const Type type = sampler_type(binding->texture);
    Symbol *sampler = declare_global(tree, binding->sampler, type, STORAGE_UNIFORM);
    const bool is_cube = type.target == TARGET_CUBE;
    Expr *position = build_element(tree, "gl_TexCoord", binding->unit);
    const Builtin *lookup = builtin_find_lookup(type, LOOKUP_PLAIN, !is_cube);
    if (!lookup)
        return build_fault(tree, "GLSL has no look-up for '%s'", binding->texture->name);
    return build_builtin(tree, lookup->name,
                         ARGUMENTS(build_variable(tree, sampler),
                                   is_cube ? build_swizzle(tree, position, "xyz") : position));
}

static Tree *environments_tree(Arena *arena, const Draw *draw)
{
    Tree *tree = tree_new(arena, "fixed.frag", STAGE_FRAGMENT, DIALECT_110);
    tree->comment = "The fixed fragment stage.";
    Function *main = tree_add_main(tree);
    Stmt *color = stmt_local(tree, "color", build_builtin_variable(tree, "gl_Color"));
    stmts_push(tree, &main->body, color);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        Expr *combined = glsl_call_helper(
            tree, library_text("environments.glsl"), environment_name(binding),
            ARGUMENTS(build_variable(tree, color->symbol), look_up(tree, binding)));
        stmts_push(tree, &main->body, stmt_set(tree, color->symbol, combined));
    }
    stmts_push(tree, &main->body,
               stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"),
                           build_variable(tree, color->symbol)));
    return tree;
}

bool fixed_fragment_to_shader(Variants *variants, Command *command, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    if (draw->program->shaders[STAGE_FRAGMENT])
        return true;
    const Draw before = *draw;
    memset(&draw->bindings, 0, sizeof draw->bindings);
    Text key = {.arena = arena};
    text_add(&key, "fixed fragment");
    for (unsigned unit = 0; unit < MAX_TEXCOORDS; unit++) {
        const Binding *enabled = enabled_binding(&before, unit);
        if (!enabled || !environment_name(enabled))
            continue;
        Binding binding = *enabled;
        binding.sampler = arena_format(arena, "texture%u", unit);
        vec_push(arena, &draw->bindings, binding);
        text_format(&key, " %u %s %s", unit, environment_name(enabled),
                    type_name(sampler_type(enabled->texture)));
    }
    Program *variant = variants_find(variants, draw->program, text_string(&key));
    if (!variant)
        variant =
            variants_make(variants, draw->program, text_string(&key), "",
                          (Trees){{[STAGE_FRAGMENT] = environments_tree(arena, draw)}}, error);
    for (size_t i = 0; i < draw->bindings.count; i++)
        draw->bindings.items[i].env = ENV_MODULATE;
    /* Bindings that name a sampler belong to the vertex shader, so they are kept. */
    for (size_t i = 0; i < before.bindings.count; i++) {
        if (before.bindings.items[i].sampler && before.program->shaders[STAGE_VERTEX])
            vec_push(arena, &draw->bindings, before.bindings.items[i]);
    }
    return variant && variants_assign(variants, draw, variant, error);
}

static void append_alpha_test(Tree *tree, Test test, const char *reference, bool in_bytes)
{
    static const Operator operators[TEST_COUNT] = {
        [TEST_LESS] = OP_LESS,          [TEST_EQUAL] = OP_EQUAL,
        [TEST_LEQUAL] = OP_LESS_EQUAL,  [TEST_GREATER] = OP_GREATER,
        [TEST_NOTEQUAL] = OP_NOT_EQUAL, [TEST_GEQUAL] = OP_GREATER_EQUAL,
    };
    Expr *passes = build_bool(tree, false);
    if (test != TEST_NEVER) {
        Expr *color = used_builtin(tree, "gl_FragData")
                          ? build_element(tree, "gl_FragData", 0)
                          : build_builtin_variable(tree, "gl_FragColor");
        Expr *alpha = build_swizzle(tree, color, "a");
        if (in_bytes)
            alpha = glsl_call_helper(tree, library_text("environments.glsl"), "to_byte",
                                     ARGUMENTS(alpha));
        Symbol *limit = declare_global(tree, reference, type_float(1), STORAGE_UNIFORM);
        passes = build_binary(tree, operators[test], alpha, build_variable(tree, limit));
    }
    Stmt *check = stmt_if(tree, build_unary(tree, OP_NOT, passes), stmt_new(tree, STMT_DISCARD));
    check->comment = "The alpha test.";
    check->spaced = true;
    tree_append_to_main(tree, (Stmts){&check, 1, 1});
}

bool alpha_test_to_shader(Variants *variants, Command *command, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    const Test test = draw->fixed.alpha_test;
    float reference = fminf(fmaxf(draw->fixed.alpha_reference, 0), 1);
    draw->fixed.alpha_test = TEST_OFF;
    draw->fixed.alpha_reference = 0;
    if (test == TEST_OFF || test == TEST_ALWAYS)
        return true;
    const Parsed *parsed = fixed_fragment_to_shader(variants, command, error)
                               ? variants_read(variants, draw->program, error)
                               : NULL;
    if (!parsed)
        return false;

    /* GL compares the alpha and the reference in the target's format: as bytes, or floats. */
    const bool in_bytes =
        draw->target_count > 0 && !format_info(draw->targets[0]->format)->is_float;
    if (in_bytes)
        reference = rintf(reference * UINT8_MAX);
    const char *name = program_fresh_name(arena, parsed, &(Strings){0}, "u_AlphaReference");
    const char *key = arena_format(arena, "alpha test %d %d", test, in_bytes);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant) {
        Tree *tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
        append_alpha_test(tree, test, name, in_bytes);
        variant = variants_make(variants, draw->program, key, "",
                                (Trees){{[STAGE_FRAGMENT] = tree}}, error);
    }
    draw_set_floats(arena, draw, name, 1, 1, &reference);
    return variant && variants_assign(variants, draw, variant, error);
}
