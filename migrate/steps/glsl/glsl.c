/* Turns ARB assembly into GLSL. What assembly reaches by number, GLSL reaches by name: parameters
 * become uniforms, texture units get samplers, and generic attributes get names. */
#include "migrate/steps/glsl/glsl.h"

#include "core/base/file.h"

#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/steps/apply.h"
#include "shader/arb/lower.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/build.h"
#include "shader/tree/print.h"

#include <string.h>

/* What has become of one program. A stage that was no assembly has no `parsed`. */
typedef struct Translated {
    const ArbProgram *parsed[STAGE_COUNT];
    ArbLowered lowered[STAGE_COUNT];
    bool had_glsl;
    bool is_clipped; /* by a plane, in some draw */
} Translated;

typedef struct GlslStep {
    Arena *arena;
    Map shaders; /* by file name and text, so that programs go on sharing them */
    size_t parameter_draws;
} GlslStep;

static const char *glsl_file_name(Arena *arena, const char *file, Stage stage)
{
    const size_t stem = strlen(file) - strlen(path_extension(file));
    return arena_format(arena, "%.*s%s", (int)stem, file, glsl_extension(stage));
}

static const Formula *program_matrix(Arena *arena, ArbBinding binding, const Draw *draw)
{
    const Formula *matrix = draw_get(arena, draw, state_site(STATE_PROGRAM_MATRIX, binding.index));
    if (binding.modifier == ARB_INVERSE || binding.modifier == ARB_INVTRANS)
        matrix = FORMULA(arena, INVERSE, matrix);
    const bool transposes = binding.modifier == ARB_PLAIN || binding.modifier == ARB_INVERSE;
    return transposes ? FORMULA(arena, TRANSPOSE, matrix) : matrix;
}

void glsl_program_matrix(ArbBinding binding, const State *state, float columns[16])
{
    SCRATCH_ARENA(scratch);
    formula_to_floats(program_matrix(&scratch, binding, &(Draw){.state = *state}), columns);
}

static bool refuse_blending(Arena *arena, const ArbProgram *program, ArbBinding binding,
                            Error *error)
{
    return refuse(error, program->location,
                  "Pass the values as program parameters or generic attributes.",
                  "the program reads %s, but a pipeline has no vertex blending",
                  arb_binding_text(arena, binding));
}

static bool check_bindings(Arena *arena, const ArbProgram *program, const ArbLowered *lowered,
                           Error *error)
{
    for (size_t i = 0; i < program->attributes.count; i++) {
        Attribute attribute;
        if (!arb_binding_attribute(program->attributes.items[i], &attribute))
            return refuse_blending(arena, program, program->attributes.items[i], error);
    }
    for (size_t i = 0; i < lowered->matrices.count; i++) {
        const ArbBinding binding = lowered->matrices.items[i].binding;
        if (binding.item->kind != ARB_ITEM_PROGRAM_MATRIX)
            return refuse_blending(arena, program, binding, error);
    }
    return true;
}

static const Shader *print_shader(GlslStep *translator, Tree *tree, Error *error)
{
    Arena *arena = translator->arena;
    const char *file = glsl_file_name(arena, tree->file, tree->stage);
    const Shader *shader = tree_to_shader(arena, tree, file, error);
    if (!shader)
        return NULL;
    const char *key = arena_format(arena, "%s\n%s", file, shader->source);
    if (!map_get(&translator->shaders, key))
        map_put(arena, &translator->shaders, key, (void *)shader);
    return map_get(&translator->shaders, key);
}

/* Clip planes act on assembly's position, taken back to eye coordinates. GLSL must name that. */
static void write_clip_vertex(Tree *tree, const ArbProgram *program)
{
    const bool is_fixed = program->options.position_invariant;
    Expr *eye = build_binary(tree, OP_MULTIPLY,
                             build_builtin_variable(tree, is_fixed ? "gl_ModelViewMatrix"
                                                                   : "gl_ProjectionMatrixInverse"),
                             build_builtin_variable(tree, is_fixed ? "gl_Vertex" : "gl_Position"));
    Stmt *stmt = stmt_assign(tree, build_builtin_variable(tree, "gl_ClipVertex"), eye);
    tree_append_to_main(tree, (Stmts){&stmt, 1, 1});
}

static bool translate_stage(GlslStep *translator, Program *program, Stage stage, Translated *out,
                            Error *error)
{
    const Stage other = stage == STAGE_VERTEX ? STAGE_FRAGMENT : STAGE_VERTEX;
    ArbPartner partner = {.program = out->parsed[other]};
    if (out->had_glsl) {
        partner.tree = glsl_parse_shader(translator->arena, program->shaders[other], error);
        if (!partner.tree)
            return false;
    }
    out->lowered[stage] = arb_lower(translator->arena, out->parsed[stage], partner);
    if (!check_bindings(translator->arena, out->parsed[stage], &out->lowered[stage], error))
        return false;
    if (stage == STAGE_VERTEX && out->is_clipped)
        write_clip_vertex(out->lowered[stage].tree, out->parsed[stage]);
    program->shaders[stage] = print_shader(translator, out->lowered[stage].tree, error);
    return program->shaders[stage] != NULL;
}

static bool translate_program(GlslStep *translator, Program *program, Translated *out, Error *error)
{
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        out->had_glsl |= shader && shader->language != LANGUAGE_ARB;
        if (!shader || shader->language != LANGUAGE_ARB)
            continue;
        out->parsed[stage] = arb_parse_shader(translator->arena, shader, error);
        if (!out->parsed[stage])
            return false;
    }
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (out->parsed[stage] && !translate_stage(translator, program, stage, out, error))
            return false;
    }
    return true;
}

static void set_uniforms(Arena *arena, Draw *draw, Stage stage, const ArbLowered *lowered)
{
    for (size_t i = 0; i < draw->parameters.count; i++) {
        const Parameter *parameter = &draw->parameters.items[i];
        const Symbol *bank = lowered->banks[parameter->bank];
        if (parameter->stage == stage && bank && parameter->index < bank->type.length)
            draw_set_uniform(arena, draw,
                             arena_format(arena, "%s[%u]", bank->name, parameter->index), 4, 1,
                             draw_get(arena, draw, program_parameter_site(parameter)));
    }
    for (size_t i = 0; i < lowered->matrices.count; i++)
        draw_set_uniform(arena, draw, lowered->matrices.items[i].uniform->name, 4, 4,
                         program_matrix(arena, lowered->matrices.items[i].binding, draw));
}

static Binding *binding_on(const Draw *draw, unsigned unit)
{
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (draw->bindings.items[i].unit == unit)
            return &draw->bindings.items[i];
    }
    return NULL;
}

/* A binding names one sampler. Where the vertex shader has taken it, the texture is bound twice. */
static void set_sampler(Arena *arena, Draw *draw, Binding *binding, const Translated *translated)
{
    const char *name = translated->lowered[STAGE_FRAGMENT].samplers[binding->unit]->name;
    if (!binding->sampler || !translated->had_glsl) {
        binding->sampler = name;
        return;
    }
    const Formula *bias = draw_get(arena, draw, SITE(LOD_BIAS, .index = binding->unit));
    Binding second = {.texture = binding->texture, .sampler = name};
    while (binding_on(draw, second.unit))
        second.unit++;
    vec_push(arena, &draw->bindings, second);
    draw_put(arena, draw, SITE(LOD_BIAS, .index = second.unit), bias);
}

static bool set_samplers(Arena *arena, Command *command, const Translated *translated, Error *error)
{
    const ArbProgram *program = translated->parsed[STAGE_FRAGMENT];
    for (unsigned unit = 0; program && unit < MAX_UNITS; unit++) {
        if (program->units[unit].is_used && !binding_on(&command->draw, unit))
            return refuse(error, command->location, "Bind a texture to that unit.",
                          "%s samples texture[%u], and this draw binds nothing there",
                          program->location.file, unit);
    }
    for (unsigned unit = 0; program && unit < MAX_UNITS; unit++) {
        if (program->units[unit].is_used)
            set_sampler(arena, &command->draw, binding_on(&command->draw, unit), translated);
    }
    return true;
}

static bool rewrite_draw(GlslStep *translator, Command *command, const Translated *translated,
                         Error *error)
{
    Draw *draw = &command->draw;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        set_uniforms(translator->arena, draw, stage, &translated->lowered[stage]);
    translator->parameter_draws += draw->parameters.count > 0;
    draw->parameters.count = 0;
    return set_samplers(translator->arena, command, translated, error);
}

static bool name_attribute(Arena *arena, Attribute *attribute)
{
    if (attribute->kind != ATTRIBUTE_GENERIC)
        return false;
    const ArbBinding binding = {.item = arb_item_find(STAGE_VERTEX, ARB_ITEM_GENERIC),
                                .index = attribute->index};
    if (attribute->index == 0)
        *attribute = (Attribute){.kind = ATTRIBUTE_POSITION};
    else
        *attribute = (Attribute){.kind = ATTRIBUTE_NAMED, .name = arb_glsl_name(arena, binding)};
    return true;
}

static bool name_values(Arena *arena, AttributeValues *values)
{
    bool changed = false;
    for (size_t i = 0; i < values->count; i++) {
        if (values->items[i].attribute.kind == ATTRIBUTE_GENERIC && !changed)
            vec_unshare(arena, values);
        changed |= name_attribute(arena, &values->items[i].attribute);
    }
    return changed;
}

static bool name_constants(Arena *arena, Draw *draw)
{
    for (size_t i = 0; i < draw->formulas.count; i++) {
        Site *site = &draw->formulas.items[i].site;
        Attribute attribute = {(AttributeKind)site->key, site->index, site->name};
        if (site->kind == SITE_ATTRIBUTE && name_attribute(arena, &attribute))
            *site = attribute_site(attribute);
    }
    return name_values(arena, &draw->constants);
}

static bool name_geometry(Arena *arena, Geometry *geometry)
{
    bool changed = false;
    for (size_t i = 0; i < geometry->blocks.count; i++)
        changed |= name_values(arena, &geometry->blocks.items[i].calls);
    for (size_t i = 0; i < geometry->arrays.count; i++)
        changed |= name_attribute(arena, &geometry->arrays.items[i].attribute);
    return changed;
}

bool step_glsl(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    Arena *arena = pipeline->arena;
    GlslStep translator = {.arena = arena};
    Translated *translated = arena_alloc(arena, pipeline->programs.count + 1, sizeof *translated);
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++)
        translated[draws.items[i]->draw.program->index].is_clipped |=
            draws.items[i]->draw.fixed.clip_planes != 0;
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        if (!translate_program(&translator, pipeline->programs.items[i], &translated[i], error))
            return false;
    }
    size_t constants = 0;
    bool clips = false;
    for (size_t i = 0; i < draws.count; i++) {
        Draw *draw = &draws.items[i]->draw;
        if (!rewrite_draw(&translator, draws.items[i], &translated[draw->program->index], error))
            return false;
        constants += name_constants(arena, draw);
        draws.items[i]->may_round =
            draw->fixed.clip_planes && translated[draw->program->index].parsed[STAGE_VERTEX];
        clips |= draws.items[i]->may_round;
    }
    if (clips)
        note_rounding(pipeline, report, (Rounding){.levels = 1, .relative = 0x1p-10, .flips = 2},
                      "clip planes now cut in eye coordinates");
    size_t geometries = 0;
    for (size_t i = 0; i < pipeline->geometries.count; i++)
        geometries += name_geometry(arena, pipeline->geometries.items[i]);
    note_change(pipeline, report, translator.shaders.count, "shader", "ARB assembly became GLSL");
    note_change(pipeline, report, translator.parameter_draws, "draw",
                "program parameters became uniforms");
    note_change(pipeline, report, geometries, "geometry", "generic attributes got names");
    note_change(pipeline, report, constants, "draw", "constant generic attributes got names");
    return true;
}
