/* Writes the fixed fragment stage as GLSL: texture environments (OpenGL 2.1, section 3.8.13), the
 * colour sum (3.9), fog (3.10) and the alpha test (4.1.4). */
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

/* The function of environments.glsl; NULL for GL_COMBINE, and if the texture changes nothing. */
static const char *environment_name(const Binding *binding)
{
    static const char *const names[ENV_COUNT][CONTENT_COUNT] = {
        [ENV_MODULATE] = {"modulate", "modulate_alpha", "modulate", "modulate"},
        [ENV_REPLACE] = {"replace_color", "replace_alpha", "replace", "replace"},
        [ENV_DECAL] = {"replace_color", NULL, "decal", NULL},
        [ENV_ADD] = {"add_color", "modulate_alpha", "add_color", "add_intensity"},
        [ENV_BLEND] = {"blend_color", "modulate_alpha", "blend_color", "blend_intensity"},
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

typedef struct FragmentShaderWriter {
    Tree *tree;
    const Draw *draw;              /* with one binding for each unit in use */
    bool combines;                 /* some unit has GL_COMBINE */
    Symbol *color;                 /* as the units so far have left it */
    Symbol *texels[MAX_TEXCOORDS]; /* kept for the combiners */
} FragmentShaderWriter;

static Expr *helper(Tree *tree, const char *name, Operands arguments)
{
    return glsl_call_helper(tree, library_text("environments.glsl"), name, arguments);
}

static Expr *color_so_far(const FragmentShaderWriter *writer)
{
    return build_variable(writer->tree, writer->color);
}

static void set_color(const FragmentShaderWriter *writer, Expr *value)
{
    stmts_push(writer->tree, &writer->tree->main->body,
               stmt_set(writer->tree, writer->color, value));
}

/* Any combiner may read any unit's texel, so it is looked up once and kept. GL leaves that of a
 * unit with no texture undefined, and Mesa gives zeros. */
static Expr *kept_texel(FragmentShaderWriter *writer, unsigned unit)
{
    Tree *tree = writer->tree;
    const Binding *binding = enabled_binding(writer->draw, unit);
    if (!binding)
        return build_vector(tree, (const float[4]){0}, 4);
    if (!writer->texels[unit]) {
        Stmt *texel =
            stmt_local(tree, arena_format(tree->arena, "texel%u", unit), look_up(tree, binding));
        stmts_push(tree, &tree->main->body, texel);
        writer->texels[unit] = texel->symbol;
    }
    return build_variable(tree, writer->texels[unit]);
}

static Expr *combiner_source(FragmentShaderWriter *writer, unsigned unit, CombineSource source)
{
    if (source == COMBINE_PREVIOUS)
        return color_so_far(writer);
    if (source == COMBINE_CONSTANT)
        return build_element(writer->tree, "gl_TextureEnvColor", unit);
    if (source == COMBINE_PRIMARY_COLOR)
        return build_builtin_variable(writer->tree, "gl_Color");
    return kept_texel(writer, source == COMBINE_TEXTURE ? unit : source - COMBINE_TEXTURE0);
}

/* Tables 3.24 and 3.25. */
static Expr *combiner_operand(Tree *tree, Expr *source, CombineOperand operand, CombinePart part)
{
    const bool is_color = operand == OPERAND_COLOR || operand == OPERAND_ONE_MINUS_COLOR;
    Expr *value = build_swizzle(tree, source, is_color ? "rgb" : part == PART_RGB ? "aaa" : "a");
    if (operand == OPERAND_COLOR || operand == OPERAND_ALPHA)
        return value;
    return build_binary(tree, OP_SUBTRACT, build_float(tree, 1), value);
}

/* Table 3.23. A dot product is one number, for all channels. */
static Expr *combiner_function(Tree *tree, CombineFunction function, Expr *const *arguments)
{
    switch (function) {
    case COMBINE_MODULATE:
        return build_binary(tree, OP_MULTIPLY, arguments[0], arguments[1]);
    case COMBINE_ADD:
        return build_binary(tree, OP_ADD, arguments[0], arguments[1]);
    case COMBINE_ADD_SIGNED:
        return build_binary(tree, OP_SUBTRACT, combiner_function(tree, COMBINE_ADD, arguments),
                            build_float(tree, 0.5F));
    case COMBINE_INTERPOLATE:
        return build_builtin(tree, "mix", ARGUMENTS(arguments[1], arguments[0], arguments[2]));
    case COMBINE_SUBTRACT:
        return build_binary(tree, OP_SUBTRACT, arguments[0], arguments[1]);
    case COMBINE_DOT3_RGB:
    case COMBINE_DOT3_RGBA:
        return helper(tree, "dot3", ARGUMENTS(arguments[0], arguments[1]));
    case COMBINE_REPLACE:
    case COMBINE_FUNCTION_COUNT:
        break;
    }
    return arguments[0];
}

static Expr *combine_part(FragmentShaderWriter *writer, const Binding *binding, CombinePart part)
{
    Tree *tree = writer->tree;
    /* GL_DOT3_RGBA gives the alpha too, though with the alpha's own scale. */
    const CombinePart from =
        binding->combiners[PART_RGB].function == COMBINE_DOT3_RGBA ? PART_RGB : part;
    const Combiner *combiner = &binding->combiners[from];
    const CombineFunction function = combiner->function;
    Expr *arguments[COMBINE_ARGUMENTS] = {0};
    for (size_t i = 0; i < combiner_argument_count(combiner); i++)
        arguments[i] =
            combiner_operand(tree, combiner_source(writer, binding->unit, combiner->sources[i]),
                             combiner->operands[i], from);
    Expr *value = combiner_function(tree, function, arguments);
    const int scale = binding->combiners[part].scale;
    if (scale != 1)
        value = build_binary(tree, OP_MULTIPLY, value, build_float(tree, (float)scale));
    const bool stays_in_range =
        scale == 1 && (function == COMBINE_REPLACE || function == COMBINE_MODULATE ||
                       function == COMBINE_INTERPOLATE);
    if (!stays_in_range)
        value = build_builtin(tree, "clamp",
                              ARGUMENTS(value, build_float(tree, 0), build_float(tree, 1)));
    return part == PART_RGB && function >= COMBINE_DOT3_RGB
               ? build_construct(tree, type_float(3), ARGUMENTS(value))
               : value;
}

static void write_environment(FragmentShaderWriter *writer, const Binding *binding)
{
    Tree *tree = writer->tree;
    const char *name = environment_name(binding);
    if (binding->env == ENV_COMBINE) {
        Expr *rgb = combine_part(writer, binding, PART_RGB);
        Expr *alpha = combine_part(writer, binding, PART_ALPHA);
        set_color(writer, build_construct(tree, type_float(4), ARGUMENTS(rgb, alpha)));
    } else if (name) {
        Expr *texel = writer->combines ? kept_texel(writer, binding->unit) : look_up(tree, binding);
        Expr *arguments[] = {color_so_far(writer), texel, NULL};
        const bool takes_constant =
            binding->env == ENV_BLEND && format_info(binding->texture->format)->stored[0];
        if (takes_constant)
            arguments[2] = combiner_source(writer, binding->unit, COMBINE_CONSTANT);
        set_color(writer, helper(tree, name, (Operands){arguments, takes_constant ? 3 : 2}));
    }
}

static Expr *fog_field(Tree *tree, const char *field)
{
    return build_field(tree, build_builtin_variable(tree, "gl_Fog"), field);
}

static void write_fog(const FragmentShaderWriter *writer, Fog fog)
{
    Tree *tree = writer->tree;
    Expr *range = build_builtin_variable(tree, "gl_FogFragCoord");
    Expr *visible = fog == FOG_LINEAR
                        ? helper(tree, "linear_fog",
                                 ARGUMENTS(range, fog_field(tree, "end"), fog_field(tree, "scale")))
                        : helper(tree, fog == FOG_EXP ? "exp_fog" : "exp2_fog",
                                 ARGUMENTS(range, fog_field(tree, "density")));
    set_color(writer, helper(tree, "add_fog",
                             ARGUMENTS(color_so_far(writer), fog_field(tree, "color"), visible)));
}

static Tree *fragment_tree(Arena *arena, const Draw *draw)
{
    Tree *tree = tree_new(arena, "fixed.frag", STAGE_FRAGMENT, DIALECT_110);
    tree->comment = "The fixed fragment stage.";
    Function *main = tree_add_main(tree);
    Stmt *color = stmt_local(tree, "color", build_builtin_variable(tree, "gl_Color"));
    stmts_push(tree, &main->body, color);
    FragmentShaderWriter writer = {.tree = tree, .draw = draw, .color = color->symbol};
    for (size_t i = 0; i < draw->bindings.count; i++)
        writer.combines |= draw->bindings.items[i].env == ENV_COMBINE;
    for (size_t i = 0; i < draw->bindings.count; i++)
        write_environment(&writer, &draw->bindings.items[i]);
    if (draw_sums_colors(draw))
        set_color(&writer, helper(tree, "add_secondary",
                                  ARGUMENTS(color_so_far(&writer),
                                            build_builtin_variable(tree, "gl_SecondaryColor"))));
    if (draw->fixed.fog != FOG_OFF)
        write_fog(&writer, draw->fixed.fog);
    stmts_push(
        tree, &main->body,
        stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"), color_so_far(&writer)));
    return tree;
}

/* All that the shader's code depends on. */
static const char *fragment_key(Arena *arena, const Draw *draw)
{
    Text key = {.arena = arena};
    text_format(&key, "fixed fragment %d %d", draw->fixed.fog, draw_sums_colors(draw));
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Binding *binding = &draw->bindings.items[i];
        const char *name = environment_name(binding);
        text_format(&key, "; %u %s %s", binding->unit, name ? name : "-",
                    type_name(sampler_type(binding->texture)));
        for (CombinePart part = 0; binding->env == ENV_COMBINE && part < PART_COUNT; part++) {
            const Combiner *combiner = &binding->combiners[part];
            text_format(&key, " %d*%d", combiner->function, combiner->scale);
            for (size_t a = 0; a < combiner_argument_count(combiner); a++)
                text_format(&key, ",%d.%d", combiner->sources[a], combiner->operands[a]);
        }
    }
    return text_string(&key);
}

/* GL clamps the colours of fog and of the environments, unless it draws floats. */
static void clamp_colors(Arena *arena, Draw *draw)
{
    if (draw->target_count > 0 && format_info(draw->targets[0]->format)->is_float)
        return;
    static const StateKey keys[] = {STATE_FOG_COLOR, STATE_TEXENV_COLOR};
    vec_unshare(arena, &draw->state);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        for (unsigned index = 0; index < state_info(keys[i])->count; index++) {
            const Site site = state_site(keys[i], index);
            if (draw_sets_state(draw, site))
                draw_put(arena, draw, site,
                         formula_clamped(arena, draw_get(arena, draw, site), 0, 1));
        }
    }
}

bool fixed_fragment_to_shader(Variants *variants, Command *command, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    if (draw->program->shaders[STAGE_FRAGMENT])
        return true;
    const Draw before = *draw;
    memset(&draw->bindings, 0, sizeof draw->bindings);
    for (unsigned unit = 0; unit < MAX_TEXCOORDS; unit++) {
        const Binding *enabled = enabled_binding(&before, unit);
        if (!enabled)
            continue;
        Binding binding = *enabled;
        binding.sampler = arena_format(arena, "texture%u", unit);
        vec_push(arena, &draw->bindings, binding);
    }
    const char *key = fragment_key(arena, draw);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant)
        variant = variants_make(variants, draw->program, key, "",
                                (Trees){{[STAGE_FRAGMENT] = fragment_tree(arena, draw)}}, error);
    for (size_t i = 0; i < draw->bindings.count; i++) {
        Binding *binding = &draw->bindings.items[i];
        binding->env = ENV_MODULATE;
        memset(binding->combiners, 0, sizeof binding->combiners);
    }
    /* Bindings that name a sampler belong to the vertex shader, so they are kept. */
    for (size_t i = 0; i < before.bindings.count; i++) {
        if (before.bindings.items[i].sampler && before.program->shaders[STAGE_VERTEX])
            vec_push(arena, &draw->bindings, before.bindings.items[i]);
    }
    clamp_colors(arena, draw);
    draw->fixed.fog = FOG_OFF;
    draw->fixed.color_sum = false;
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
            alpha = helper(tree, "to_byte", ARGUMENTS(alpha));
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
    const DrawSetting *setting = &draw_settings[SETTING_alpha_reference];
    const Formula *reference =
        formula_clamped(arena, draw_get(arena, draw, setting_site(setting)), 0, 1);
    draw->fixed.alpha_test = TEST_OFF;
    draw_drop_setting(draw, setting);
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
        reference = FORMULA(arena, ROUND,
                            FORMULA(arena, SINGLE,
                                    FORMULA(arena, MULTIPLY, FORMULA(arena, SINGLE, reference),
                                            formula_number(arena, UINT8_MAX))));
    const char *name = program_fresh_name(arena, parsed, &(Strings){0}, "u_AlphaReference");
    const char *key = arena_format(arena, "alpha test %d %d", test, in_bytes);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant) {
        Tree *tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
        append_alpha_test(tree, test, name, in_bytes);
        variant = variants_make(variants, draw->program, key, "",
                                (Trees){{[STAGE_FRAGMENT] = tree}}, error);
    }
    draw_set_uniform(arena, draw, name, 1, 1, reference);
    return variant && variants_assign(variants, draw, variant, error);
}
