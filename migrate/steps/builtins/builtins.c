/* Turns the fixed stages into shaders, and gl_* attributes, varyings and state into declared
 * variables, because OpenGL ES 2.0 has no fixed function at all. */
#include "migrate/shared/edit.h"
#include "migrate/shared/fixed_fragment.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_vertex.h"
#include "migrate/steps/builtins/flat_shading.h"
#include "migrate/steps/builtins/state_uniforms.h"
#include "migrate/steps/builtins/varyings.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

/* A program with no gl_* variable that OpenGL ES 2.0 lacks. */
typedef struct Lowered {
    Program *program;
    StateUniforms state;
    bool has_back_colors;
    Strings colors;
    bool reads[BUILTIN_ATTRIBUTE_COUNT];
} Lowered;

typedef struct Building {
    Variants variants;
    const char *attribute_names[BUILTIN_ATTRIBUTE_COUNT];
    Map lowered;
    Map flat_geometries;
    size_t fixed_stages[STAGE_COUNT];
    size_t programs;
    size_t geometries;
    size_t alpha_tests;
    size_t flat_draws;
    size_t idle_state;
    bool rounds;
} Building;

static bool attribute_name_is_taken(const Pipeline *pipeline, const Parsed *const *programs,
                                    const char *name)
{
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        const Tree *vertex = programs[i]->trees.stage[STAGE_VERTEX];
        if (vertex && tree_has_name(vertex, name))
            return true;
    }
    const Attribute attribute = {.kind = ATTRIBUTE_NAMED, .name = name};
    for (size_t i = 0; i < pipeline->geometries.count; i++) {
        if (geometry_find_array(pipeline->geometries.items[i], attribute))
            return true;
    }
    return false;
}

/* Programs share geometry, so an attribute has one name in the whole pipeline. */
static bool choose_attribute_names(Building *building, Error *error)
{
    Pipeline *pipeline = building->variants.pipeline;
    const Parsed **programs =
        arena_alloc(pipeline->arena, pipeline->programs.count, sizeof *programs);
    for (size_t i = 0; i < pipeline->programs.count; i++) {
        programs[i] = variants_read(&building->variants, pipeline->programs.items[i], error);
        if (!programs[i])
            return false;
    }
    for (size_t i = 0; i < BUILTIN_ATTRIBUTE_COUNT; i++) {
        const char *name = builtin_attributes[i].name;
        for (unsigned n = 2; attribute_name_is_taken(pipeline, programs, name); n++)
            name = arena_format(pipeline->arena, "%s_%u", builtin_attributes[i].name, n);
        building->attribute_names[i] = name;
    }
    return true;
}

static Attribute named_attribute(const Building *building, size_t builtin)
{
    return (Attribute){.kind = ATTRIBUTE_NAMED, .name = building->attribute_names[builtin]};
}

/* Names the built-in attributes' arrays. Other unnamed arrays go: no GLSL shader reads them. */
static void name_arrays(Building *building, Geometry *geometry)
{
    size_t kept = 0;
    bool changed = false;
    for (size_t i = 0; i < geometry->arrays.count; i++) {
        VertexArray array = geometry->arrays.items[i];
        changed = changed || array.attribute.kind != ATTRIBUTE_NAMED;
        for (size_t b = 0; b < BUILTIN_ATTRIBUTE_COUNT; b++) {
            if (attribute_equal(array.attribute, builtin_attributes[b].attribute))
                array.attribute = named_attribute(building, b);
        }
        if (array.attribute.kind == ATTRIBUTE_NAMED)
            geometry->arrays.items[kept++] = array;
    }
    geometry->arrays.count = kept;
    building->geometries += changed;
}

static void name_constants(const Building *building, const Lowered *lowered, Draw *draw)
{
    Arena *arena = building->variants.pipeline->arena;
    AttributeValues named = {0};
    for (size_t i = 0; i < draw->constants.count; i++) {
        if (draw->constants.items[i].attribute.kind == ATTRIBUTE_NAMED)
            vec_push(arena, &named, draw->constants.items[i]);
    }
    for (size_t b = 0; b < BUILTIN_ATTRIBUTE_COUNT; b++) {
        AttributeValue value = draw_constant(draw, builtin_attributes[b].attribute);
        value.attribute = named_attribute(building, b);
        if (!lowered->reads[b] || geometry_find_array(draw->geometry, value.attribute))
            continue;
        vec_push(arena, &named, value);
        formulas_put(
            arena, &draw->formulas, attribute_site(value.attribute),
            formulas_find(&draw->formulas, attribute_site(builtin_attributes[b].attribute)));
    }
    draw->constants = named;
}

static void declare_attributes(const Building *building, Tree *tree, Lowered *lowered)
{
    expand_ftransform(tree);
    tree_count_uses(tree);
    for (size_t b = 0; b < BUILTIN_ATTRIBUTE_COUNT; b++) {
        const Symbol *builtin = used_builtin(tree, builtin_attributes[b].builtin);
        lowered->reads[b] = builtin != NULL;
        if (!builtin)
            continue;
        const char *name = building->attribute_names[b];
        replace_symbol(tree, builtin, declare_global(tree, name, builtin->type, STORAGE_ATTRIBUTE));
        tree_note_origin(tree, name, builtin_attributes[b].name);
    }
}

/* OpenGL ES 2.0 has no glPointSize. */
static void write_point_size(Tree *tree)
{
    Stmt *stmt = stmt_assign(tree, build_builtin_variable(tree, "gl_PointSize"),
                             build_field(tree, build_builtin_variable(tree, "gl_Point"), "size"));
    tree_prepend_to_main(tree, (Stmts){&stmt, 1, 1});
}

static bool stop_at_legacy(Walk *walk, Expr *expr)
{
    const Symbol *symbol = expr->kind == EXPR_VARIABLE ? expr->symbol : NULL;
    if (expr_is_builtin_call(expr, "ftransform"))
        walk->stop = true;
    else if (symbol && symbol->builtin && symbol->storage == STORAGE_UNIFORM)
        walk->stop = strcmp(symbol->name, "gl_DepthRange") != 0;
    else if (symbol && symbol->builtin)
        walk->stop = symbol->storage == STORAGE_ATTRIBUTE || symbol->storage == STORAGE_VARYING ||
                     strcmp(symbol->name, "gl_ClipVertex") == 0;
    return !walk->stop;
}

static bool has_legacy_variables(Tree *tree)
{
    Walk walk = {.tree = tree, .enter_expr = stop_at_legacy};
    return !walk_tree(&walk);
}

static bool lower_program(Building *building, Lowered *lowered, bool sizes_points, Error *error)
{
    const Parsed *parsed = lowered->state.parsed;
    const bool changes[STAGE_COUNT] = {
        sizes_points || has_legacy_variables(parsed->trees.stage[STAGE_VERTEX]),
        has_legacy_variables(parsed->trees.stage[STAGE_FRAGMENT]),
    };
    if (!changes[STAGE_VERTEX] && !changes[STAGE_FRAGMENT])
        return true;
    Trees trees;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        trees.stage[stage] = tree_clone(parsed->trees.stage[stage]);
        tree_remove_unused(trees.stage[stage]);
    }
    if (sizes_points)
        write_point_size(trees.stage[STAGE_VERTEX]);
    declare_attributes(building, trees.stage[STAGE_VERTEX], lowered);
    if (!varyings_declare(trees, parsed, lowered->has_back_colors, &lowered->colors, error) ||
        !state_to_uniforms(trees.stage[STAGE_VERTEX], &lowered->state, error) ||
        !state_to_uniforms(trees.stage[STAGE_FRAGMENT], &lowered->state, error))
        return false;
    if (!changes[STAGE_FRAGMENT])
        trees.stage[STAGE_FRAGMENT] = NULL;
    building->programs++;
    lowered->program = variants_make(&building->variants, lowered->program,
                                     sizes_points ? "lowered points" : "lowered", "", trees, error);
    return lowered->program != NULL;
}

static const Lowered *lowered_for(Building *building, const Draw *draw, Error *error)
{
    Arena *arena = building->variants.pipeline->arena;
    const Parsed *parsed = variants_read(&building->variants, draw->program, error);
    if (!parsed)
        return NULL;
    const bool sizes_points = geometry_draws(draw->geometry, PRIMITIVE_POINTS, PRIMITIVE_POINTS) &&
                              !used_builtin(parsed->trees.stage[STAGE_VERTEX], "gl_PointSize");
    const bool has_back_colors = draw->fixed.back_colors;
    const char *key =
        arena_format(arena, "%d %d %s", sizes_points, has_back_colors, draw->program->name);
    Lowered *lowered = map_get(&building->lowered, key);
    if (lowered)
        return lowered;
    lowered = arena_new(arena, Lowered);
    *lowered = (Lowered){
        .program = draw->program, .state.parsed = parsed, .has_back_colors = has_back_colors};
    map_put(arena, &building->lowered, key, lowered);
    return lower_program(building, lowered, sizes_points, error) ? lowered : NULL;
}

static void forget_fixed_state(Building *building, Draw *draw)
{
    const size_t before = draw->state.count;
    for (StateKey key = 0; key < STATE_KEY_COUNT; key++) {
        if (key != STATE_DEPTH_RANGE)
            draw_drop_state(draw, key);
    }
    building->idle_state += draw->state.count < before || draw->fixed.flat_shading;
    FOR_EACH_SETTING (setting) {
        if (setting->is_fixed)
            draw_forget(draw, setting_site(setting));
    }
    Draw plain = {0};
    draw_reset_settings(&plain);
    draw->fixed = plain.fixed;
}

static bool build_draw(Building *building, Command *command, Error *error)
{
    Variants *variants = &building->variants;
    Draw *draw = &command->draw;
    for (Stage stage = 0; stage < STAGE_COUNT; stage++)
        building->fixed_stages[stage] += !draw->program->shaders[stage];
    building->alpha_tests += draw->fixed.alpha_test != TEST_OFF;
    command->may_round |= draw->fixed.lighting && !draw->program->shaders[STAGE_VERTEX];
    if (!fixed_fragment_to_shader(variants, command, error) ||
        !alpha_test_to_shader(variants, command, error) ||
        !fixed_vertex_to_shader(variants, command, error))
        return false;

    const Lowered *lowered = lowered_for(building, draw, error);
    if (!lowered)
        return false;
    command->may_round |= state_uniforms_supply(variants->pipeline->arena, &lowered->state, draw);
    name_constants(building, lowered, draw);
    draw->program = lowered->program;
    const bool is_flat = draw->fixed.flat_shading && lowered->colors.count > 0;
    building->flat_draws += is_flat;
    command->may_round |= is_flat;
    building->rounds |= command->may_round;
    forget_fixed_state(building, draw);
    return !is_flat ||
           flatten_colors(variants, draw, lowered->colors, &building->flat_geometries, error);
}

static void report_building(const Building *building, StepReport *report)
{
    Pipeline *pipeline = building->variants.pipeline;
    note_change(pipeline, report, building->fixed_stages[STAGE_VERTEX], "draw",
                "the fixed vertex stage became a shader");
    note_change(pipeline, report, building->fixed_stages[STAGE_FRAGMENT], "draw",
                "the fixed fragment stage became a shader");
    note_change(pipeline, report, building->alpha_tests, "draw", "the alpha test became a discard");
    note_change(pipeline, report, building->flat_draws, "draw",
                "flat shading now comes from the vertices");
    note_change(pipeline, report, building->programs, "program",
                "gl_* variables became attributes, varyings and uniforms");
    note_change(pipeline, report, building->geometries, "geometry", "attributes got names");
    if (building->programs == 0)
        note_change(pipeline, report, building->idle_state, "draw", "lost state that nothing read");
    if (building->rounds)
        note_rounding(pipeline, report, (Rounding){.levels = 1, .relative = 0x1p-10},
                      "GL leaves the last bits of lighting, flat colours and inverse matrices to "
                      "the driver");
}

bool step_builtins(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    Building building = {.variants.pipeline = pipeline};
    if (!choose_attribute_names(&building, error))
        return false;
    for (size_t i = 0; i < pipeline->geometries.count; i++) {
        if (!geometry_require_buffers(pipeline->geometries.items[i], error))
            return false;
        name_arrays(&building, pipeline->geometries.items[i]);
    }
    const Commands draws = list_draws(pipeline);
    for (size_t i = 0; i < draws.count; i++) {
        if (!build_draw(&building, draws.items[i], error))
            return false;
    }
    variants_finish(&building.variants);
    report_building(&building, report);
    return true;
}
