/* Writes the lighting equation (OpenGL 2.1, section 2.14.1) into a vertex shader. */
#include "core/gl/mat4.h"
#include "migrate/shared/rewrite.h"
#include "migrate/steps/builtins/vertex_writer.h"
#include "shader/tree/query.h"

#include <float.h>
#include <math.h>

enum { NO_SPOT_CUTOFF = 180, WIDEST_SPOT_CUTOFF = 90 };

static bool follows_color(const LightingForm *form, Face side, StateKey key)
{
    return form->follows_color[side][key - STATE_MATERIAL_AMBIENT];
}

static Face side_count(const LightingForm *form)
{
    return form->two_sided ? FACE_COUNT : FACE_BACK;
}

/* A term is left out only if it does nothing at all values. */
static LightForm light_form(const Draw *draw, const LightingForm *lighting, unsigned light)
{
    const State *state = &draw->state;
    const StateValue fading = state_get(state, STATE_LIGHT_ATTENUATION, light);
    const StateValue specular = state_get(state, STATE_LIGHT_SPECULAR, light);
    LightForm form = {.enabled = true};
    form.positional = state_get(state, STATE_LIGHT_POSITION, light).value[3] != 0;
    form.spot = state_get(state, STATE_LIGHT_SPOT_CUTOFF, light).value[0] != NO_SPOT_CUTOFF;
    form.attenuated =
        form.positional && (fading.value[0] != 1 || fading.value[1] != 0 || fading.value[2] != 0 ||
                            draw_varies(draw, state_site(STATE_LIGHT_ATTENUATION, light)));
    for (Face side = 0; side < side_count(lighting); side++) {
        const StateValue material = state_get(state, STATE_MATERIAL_SPECULAR, side);
        const bool varies = follows_color(lighting, side, STATE_MATERIAL_SPECULAR) ||
                            draw_varies(draw, state_site(STATE_MATERIAL_SPECULAR, side));
        for (size_t c = 0; c < 3; c++)
            form.shines[side] |= (specular.value[c] != 0 ||
                                  draw_varies(draw, state_site(STATE_LIGHT_SPECULAR, light))) &&
                                 (varies || material.value[c] != 0);
    }
    return form;
}

LightingForm lighting_form(const Draw *draw, bool needs_eye_space)
{
    const FixedFunction *fixed = &draw->fixed;
    LightingForm form = {.enabled = true,
                         .two_sided = fixed->two_sided,
                         .local_viewer = fixed->local_viewer,
                         .separate_specular = fixed->separate_specular};
    for (Face side = 0; side < side_count(&form); side++) {
        for (unsigned i = 0; i < MATERIAL_COLOR_COUNT; i++)
            form.follows_color[side][i] =
                material_follows_color(fixed, side, STATE_MATERIAL_AMBIENT + i);
    }
    form.in_model_space = !needs_eye_space && !form.local_viewer && !form.separate_specular &&
                          !draw_varies(draw, state_site(STATE_MODELVIEW, 0)) &&
                          mat4_is_rigid(state_matrix(&draw->state, STATE_MODELVIEW, 0));
    for (unsigned light = 0; light < MAX_LIGHTS; light++) {
        if ((fixed->lights >> light) & 1U)
            form.lights[light] = light_form(draw, &form, light);
        form.in_model_space = form.in_model_space && !form.lights[light].positional;
    }
    return form;
}

/* The vectors of a light that GLSL's state lacks. */
typedef enum LightVector { LIGHT_PLACE, LIGHT_HALFWAY, LIGHT_AXIS, LIGHT_VECTOR_COUNT } LightVector;

static const char *vector_name(Arena *arena, const Parsed *parsed, unsigned light,
                               LightVector vector)
{
    static const char *const names[LIGHT_VECTOR_COUNT] = {"place", "halfway", "axis"};
    return program_fresh_name(arena, parsed, &(Strings){0},
                              arena_format(arena, "u_Light%u_%s", light, names[vector]));
}

/* Takes a direction from the eye's space to the one that lighting works in. */
static const Formula *to_lighting_space(Arena *arena, const Draw *draw, const LightingForm *form,
                                        const Formula *direction)
{
    if (!form->in_model_space)
        return direction;
    const Formula *back =
        FORMULA(arena, INVERSE, draw_get(arena, draw, state_site(STATE_MODELVIEW, 0)));
    const Formula *eye = FORMULA(arena, LIST, direction, formula_number(arena, 0));
    return formula_slice(arena, FORMULA(arena, PRODUCT, back, eye), 0, 3);
}

static void supply_light(Arena *arena, const Parsed *parsed, Draw *draw, const LightingForm *form,
                         unsigned light)
{
    const Formula *position = draw_get(arena, draw, state_site(STATE_LIGHT_POSITION, light));
    const Formula *axis = draw_get(arena, draw, state_site(STATE_LIGHT_SPOT_DIRECTION, light));
    const Formula *place = formula_slice(arena, position, 0, 3);
    if (form->lights[light].positional) {
        const Formula *scale =
            FORMULA(arena, DIVIDE, formula_number(arena, 1), formula_item(arena, position, 3));
        place =
            FORMULA(arena, SINGLE, FORMULA(arena, MULTIPLY, place, FORMULA(arena, SINGLE, scale)));
    } else {
        place = FORMULA(arena, NORMALIZE, to_lighting_space(arena, draw, form, place));
    }
    const Formula *eye =
        to_lighting_space(arena, draw, form, formula_constant(arena, (const double[]){0, 0, 1}, 3));
    const Formula *values[LIGHT_VECTOR_COUNT] = {
        place, FORMULA(arena, NORMALIZE, FORMULA(arena, ADD, eye, place)),
        to_lighting_space(arena, draw, form, FORMULA(arena, NORMALIZE, axis))};
    for (LightVector vector = 0; vector < LIGHT_VECTOR_COUNT; vector++)
        draw_set_uniform(arena, draw, vector_name(arena, parsed, light, vector), 3, 1,
                         values[vector]);
}

/* The shader is written for a near light or a far one, and for one with a cone or without. */
static void assume_form(Pipeline *pipeline, const Command *command, LightForm form, unsigned light)
{
    Arena *arena = pipeline->arena;
    const SiteFormulas *formulas = &command->draw.formulas;
    const Formula *position = formulas_find(formulas, state_site(STATE_LIGHT_POSITION, light));
    const Formula *cutoff = formulas_find(formulas, state_site(STATE_LIGHT_SPOT_CUTOFF, light));
    if (position && form.positional)
        pipeline_assume(pipeline, FORMULA(arena, ABS, formula_item(arena, position, 3)), FLT_MIN,
                        INFINITY, command->origin,
                        arena_format(arena, "light %u has a place", light));
    else if (position)
        pipeline_assume(pipeline, formula_item(arena, position, 3), 0, 0, command->origin,
                        arena_format(arena, "light %u is a direction", light));
    if (cutoff)
        pipeline_assume(pipeline, cutoff, form.spot ? 0 : NO_SPOT_CUTOFF,
                        form.spot ? WIDEST_SPOT_CUTOFF : NO_SPOT_CUTOFF, command->origin,
                        arena_format(arena, "light %u has %s cone", light, form.spot ? "a" : "no"));
}

void lights_supply(Pipeline *pipeline, const Parsed *parsed, Command *command,
                   const LightingForm *form)
{
    for (unsigned light = 0; light < MAX_LIGHTS; light++) {
        if (!form->lights[light].enabled)
            continue;
        assume_form(pipeline, command, form->lights[light], light);
        supply_light(pipeline->arena, parsed, &command->draw, form, light);
    }
}

/* The sums of one side of a face. */
typedef struct LitSide {
    Face side;
    Symbol *normal;
    Symbol *color;
    Symbol *highlight; /* the same as `color`, unless the specular colour is separate */
} LitSide;

/* gl_FrontMaterial or gl_BackMaterial, say, for "Material". */
static const char *name_on(const VertexShaderWriter *writer, Face side, const char *stem)
{
    return arena_format(writer->tree->arena, "gl_%s%s", side == FACE_FRONT ? "Front" : "Back",
                        stem);
}

static Expr *rgb(const VertexShaderWriter *writer, Expr *color)
{
    return build_swizzle(writer->tree, color, "rgb");
}

static Expr *material_field(const VertexShaderWriter *writer, Face side, const char *field)
{
    return build_field(writer->tree, builtin(writer, name_on(writer, side, "Material")), field);
}

static Expr *material_color(const VertexShaderWriter *writer, Face side, StateKey key,
                            const char *field)
{
    return follows_color(&writer->form->lighting, side, key) ? builtin(writer, "gl_Color")
                                                             : material_field(writer, side, field);
}

static Expr *light_field(const VertexShaderWriter *writer, unsigned light, const char *field)
{
    return build_field(writer->tree, build_element(writer->tree, "gl_LightSource", light), field);
}

static Expr *light_vector(const VertexShaderWriter *writer, unsigned light, LightVector vector)
{
    const char *name = vector_name(writer->tree->arena, writer->parsed, light, vector);
    Symbol *known = tree_find_global(writer->tree, name);
    return variable(
        writer, known ? known : declare_global(writer->tree, name, type_float(3), STORAGE_UNIFORM));
}

static Expr *light_product(const VertexShaderWriter *writer, unsigned light, Face side,
                           StateKey key, const char *field)
{
    Tree *tree = writer->tree;
    if (follows_color(&writer->form->lighting, side, key))
        return times(writer, rgb(writer, light_field(writer, light, field)),
                     rgb(writer, builtin(writer, "gl_Color")));
    return rgb(writer,
               build_field(tree, build_element(tree, name_on(writer, side, "LightProduct"), light),
                           field));
}

/* How much of the light arrives. `offset` runs from the vertex to it. */
static Expr *light_strength(const VertexShaderWriter *writer, unsigned light, Symbol *offset,
                            Symbol *direction)
{
    const LightForm *form = &writer->form->lighting.lights[light];
    Expr *strength = build_float(writer->tree, 1);
    if (form->spot)
        strength =
            helper(writer, "spotlight",
                   ARGUMENTS(variable(writer, direction), light_vector(writer, light, LIGHT_AXIS),
                             light_field(writer, light, "spotCosCutoff"),
                             light_field(writer, light, "spotExponent")));
    if (!form->attenuated)
        return strength;
    Expr *fading = helper(writer, "attenuation",
                          ARGUMENTS(variable(writer, offset),
                                    light_field(writer, light, "constantAttenuation"),
                                    light_field(writer, light, "linearAttenuation"),
                                    light_field(writer, light, "quadraticAttenuation")));
    return form->spot ? times(writer, fading, strength) : fading;
}

static Expr *halfway_vector(const VertexShaderWriter *writer, unsigned light, Symbol *direction)
{
    if (writer->form->lighting.local_viewer)
        return helper(writer, "halfway_to_origin",
                      ARGUMENTS(variable(writer, direction), eye_xyz(writer)));
    if (writer->form->lighting.lights[light].positional)
        return helper(writer, "halfway_to_eye", ARGUMENTS(variable(writer, direction)));
    return light_vector(writer, light, LIGHT_HALFWAY);
}

static void light_side(const VertexShaderWriter *writer, unsigned light, const LitSide *lit,
                       Symbol *direction, Symbol *strength)
{
    assign(writer, variable(writer, lit->color),
           helper(writer, "add_light",
                  ARGUMENTS(
                      variable(writer, lit->color), variable(writer, lit->normal),
                      variable(writer, direction), variable(writer, strength),
                      light_product(writer, light, lit->side, STATE_MATERIAL_AMBIENT, "ambient"),
                      light_product(writer, light, lit->side, STATE_MATERIAL_DIFFUSE, "diffuse"))));
    if (!writer->form->lighting.lights[light].shines[lit->side])
        return;
    Expr *halfway = halfway_vector(writer, light, direction);
    assign(writer, variable(writer, lit->highlight),
           helper(writer, "add_highlight",
                  ARGUMENTS(
                      variable(writer, lit->highlight), variable(writer, lit->normal),
                      variable(writer, direction), halfway, variable(writer, strength),
                      light_product(writer, light, lit->side, STATE_MATERIAL_SPECULAR, "specular"),
                      material_field(writer, lit->side, "shininess"))));
}

static void write_light(const VertexShaderWriter *writer, unsigned light, const LitSide *sides)
{
    Tree *tree = writer->tree;
    const LightingForm *form = &writer->form->lighting;
    const size_t first = tree->main->body.count;
    Expr *toward = light_vector(writer, light, LIGHT_PLACE);
    Symbol *offset = NULL;
    if (form->lights[light].positional) {
        offset = local(writer, "offset", build_binary(tree, OP_SUBTRACT, toward, eye_xyz(writer)));
        toward = helper(writer, "unit", ARGUMENTS(variable(writer, offset)));
    }
    Symbol *direction = local(writer, "direction", toward);
    Symbol *strength = local(writer, "strength", light_strength(writer, light, offset, direction));
    for (Face side = 0; side < side_count(form); side++)
        light_side(writer, light, &sides[side], direction, strength);
    tree->main->body.items[first]->comment = arena_format(tree->arena, "Light %u.", light);
    tree->main->body.items[first]->spaced = true;
}

/* Its alpha is the diffuse material's. */
static Expr *stored_scene_color(const VertexShaderWriter *writer, Face side)
{
    return build_field(writer->tree, builtin(writer, name_on(writer, side, "LightModelProduct")),
                       "sceneColor");
}

/* What a side shows with no light on. */
static Expr *scene_color(const VertexShaderWriter *writer, Face side)
{
    const LightingForm *form = &writer->form->lighting;
    if (!follows_color(form, side, STATE_MATERIAL_AMBIENT) &&
        !follows_color(form, side, STATE_MATERIAL_EMISSION))
        return stored_scene_color(writer, side);
    Expr *scene = build_field(writer->tree, builtin(writer, "gl_LightModel"), "ambient");
    Expr *ambient =
        times(writer, scene, material_color(writer, side, STATE_MATERIAL_AMBIENT, "ambient"));
    return build_binary(writer->tree, OP_ADD, ambient,
                        material_color(writer, side, STATE_MATERIAL_EMISSION, "emission"));
}

/* The back is lit with the normal turned around. */
static LitSide begin_side(const VertexShaderWriter *writer, Face side)
{
    Tree *tree = writer->tree;
    const bool is_front = side == FACE_FRONT;
    LitSide lit = {.side = side, .normal = writer->normal};
    if (!is_front)
        lit.normal = local(writer, "back_normal",
                           build_unary(tree, OP_NEGATE, variable(writer, writer->normal)));
    lit.color = lit.highlight =
        local(writer, is_front ? "color" : "back_color", rgb(writer, scene_color(writer, side)));
    if (writer->form->lighting.separate_specular)
        lit.highlight = local(writer, is_front ? "highlight" : "back_highlight",
                              build_vector(tree, (const float[3]){0}, 3));
    return lit;
}

static void end_side(const VertexShaderWriter *writer, const LitSide *lit)
{
    Tree *tree = writer->tree;
    const LightingForm *form = &writer->form->lighting;
    if (fragment_reads(writer, "gl_Color")) {
        Expr *diffuse = follows_color(form, lit->side, STATE_MATERIAL_DIFFUSE)
                            ? builtin(writer, "gl_Color")
                            : stored_scene_color(writer, lit->side);
        assign(writer, builtin(writer, name_on(writer, lit->side, "Color")),
               build_construct(
                   tree, type_float(4),
                   ARGUMENTS(variable(writer, lit->color), build_swizzle(tree, diffuse, "a"))));
    }
    if (fragment_reads(writer, "gl_SecondaryColor")) {
        Expr *highlight = form->separate_specular ? variable(writer, lit->highlight)
                                                  : build_vector(tree, (const float[3]){0}, 3);
        assign(writer, builtin(writer, name_on(writer, lit->side, "SecondaryColor")),
               build_construct(tree, type_float(4), ARGUMENTS(highlight, build_float(tree, 1))));
    }
}

void lights_write(const VertexShaderWriter *writer)
{
    const LightingForm *form = &writer->form->lighting;
    LitSide sides[FACE_COUNT] = {0};
    for (Face side = 0; side < side_count(form); side++)
        sides[side] = begin_side(writer, side);
    for (unsigned light = 0; light < MAX_LIGHTS; light++) {
        if (form->lights[light].enabled)
            write_light(writer, light, sides);
    }
    for (Face side = 0; side < side_count(form); side++)
        end_side(writer, &sides[side]);
}
