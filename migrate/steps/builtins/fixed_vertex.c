/* Writes the fixed vertex stage as GLSL 1.10: transformation, and lighting (OpenGL 1.3, section
 * 2.13.1) with one side and a viewer at infinity. */
#include "migrate/steps/builtins/fixed_vertex.h"

#include "core/gl/mat4.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/gl_state.h"
#include "migrate/shared/library.h"
#include "migrate/shared/rewrite.h"
#include "shader/glsl/glsl.h"

#include <string.h>

enum { NO_SPOT_CUTOFF = 180 };

typedef struct LightForm {
    bool enabled;
    bool positional;
    bool spot;
    bool attenuated;
    bool shines;
} LightForm;

/* All that the shader's code depends on. It is made of bools, so its bytes serve as a key. */
typedef struct VertexForm {
    bool lighting;
    bool color_material;
    bool normalize;
    /* Light in model space. If the modelview only rotates and translates and all lights are
     * directional, the lights are transformed once, instead of every normal. */
    bool in_model_space;
    LightForm lights[MAX_LIGHTS];
    bool texture_matrix[MAX_TEXCOORDS];
} VertexForm;

static LightForm light_form(const State *state, unsigned light)
{
    const StateValue fading = state_get(state, STATE_LIGHT_ATTENUATION, light);
    float specular[16];
    gl_state_value(state, (StateItem){"gl_FrontLightProduct", (int)light, "specular"}, specular);
    LightForm form = {.enabled = true};
    form.positional = state_get(state, STATE_LIGHT_POSITION, light).value[3] != 0;
    form.spot = state_get(state, STATE_LIGHT_SPOT_CUTOFF, light).value[0] != NO_SPOT_CUTOFF;
    form.attenuated =
        form.positional && (fading.value[0] != 1 || fading.value[1] != 0 || fading.value[2] != 0);
    form.shines = specular[0] != 0 || specular[1] != 0 || specular[2] != 0;
    return form;
}

static VertexForm vertex_form(const Draw *draw, const Tree *fragment)
{
    VertexForm form = {0};
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++)
        form.texture_matrix[set] =
            !mat4_is_identity(state_matrix(&draw->state, STATE_TEXTURE_MATRIX, set));
    form.lighting = draw->fixed.lighting && used_builtin(fragment, "gl_Color");
    if (!form.lighting)
        return form;
    form.color_material = draw->fixed.color_material;
    form.normalize = draw->fixed.normalize;
    form.in_model_space = mat4_is_rigid(state_matrix(&draw->state, STATE_MODELVIEW, 0));
    for (unsigned light = 0; light < MAX_LIGHTS; light++) {
        if ((draw->fixed.lights >> light) & 1U)
            form.lights[light] = light_form(&draw->state, light);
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
static void to_lighting_space(const Draw *draw, const VertexForm *form, float direction[4])
{
    const float eye[] = {direction[0], direction[1], direction[2], 0};
    if (form->in_model_space)
        mat4_transform(mat4_inverse(state_matrix(&draw->state, STATE_MODELVIEW, 0)), eye,
                       direction);
}

static void supply_light(Arena *arena, const Parsed *parsed, Draw *draw, const VertexForm *form,
                         unsigned light)
{
    StateValue place = state_get(&draw->state, STATE_LIGHT_POSITION, light);
    StateValue axis = state_get(&draw->state, STATE_LIGHT_SPOT_DIRECTION, light);
    float halfway[] = {0, 0, 1, 0};
    to_lighting_space(draw, form, halfway);
    vector3_normalize(axis.value);
    to_lighting_space(draw, form, axis.value);
    if (form->lights[light].positional) {
        for (int i = 0; i < 3; i++)
            place.value[i] *= 1 / place.value[3];
    } else {
        to_lighting_space(draw, form, place.value);
        vector3_normalize(place.value);
    }
    for (int i = 0; i < 3; i++)
        halfway[i] += place.value[i];
    vector3_normalize(halfway);
    const float *values[LIGHT_VECTOR_COUNT] = {place.value, halfway, axis.value};
    for (LightVector vector = 0; vector < LIGHT_VECTOR_COUNT; vector++)
        draw_set_floats(arena, draw, vector_name(arena, parsed, light, vector), 3, 1,
                        values[vector]);
}

typedef struct VertexShaderWriter {
    Tree *tree;
    const Parsed *parsed;
    const VertexForm *form;
    Symbol *normal;
    Symbol *color;
} VertexShaderWriter;

static Expr *builtin(const VertexShaderWriter *writer, const char *name)
{
    return build_builtin_variable(writer->tree, name);
}

static Expr *variable(const VertexShaderWriter *writer, Symbol *symbol)
{
    return build_variable(writer->tree, symbol);
}

static Expr *rgb(const VertexShaderWriter *writer, Expr *color)
{
    return build_swizzle(writer->tree, color, "rgb");
}

static Expr *times(const VertexShaderWriter *writer, Expr *left, Expr *right)
{
    return build_binary(writer->tree, OP_MULTIPLY, left, right);
}

static Expr *helper(const VertexShaderWriter *writer, const char *name, Operands arguments)
{
    return glsl_call_helper(writer->tree, library_text("lighting.glsl"), name, arguments);
}

static void assign(const VertexShaderWriter *writer, Expr *target, Expr *value)
{
    stmts_push(writer->tree, &writer->tree->main->body, stmt_assign(writer->tree, target, value));
}

static Symbol *local(const VertexShaderWriter *writer, const char *name, Expr *value)
{
    Stmt *declaration = stmt_local(writer->tree, name, value);
    stmts_push(writer->tree, &writer->tree->main->body, declaration);
    return declaration->symbol;
}

static Expr *eye_position(const VertexShaderWriter *writer)
{
    return times(writer, builtin(writer, "gl_ModelViewMatrix"), builtin(writer, "gl_Vertex"));
}

static Expr *light_field(const VertexShaderWriter *writer, unsigned light, const char *field)
{
    return build_field(writer->tree, build_element(writer->tree, "gl_LightSource", light), field);
}

static Expr *light_vector(const VertexShaderWriter *writer, unsigned light, LightVector vector)
{
    const char *name = vector_name(writer->tree->arena, writer->parsed, light, vector);
    return variable(writer, declare_global(writer->tree, name, type_float(3), STORAGE_UNIFORM));
}

static Expr *light_product(const VertexShaderWriter *writer, unsigned light, const char *field)
{
    Tree *tree = writer->tree;
    if (writer->form->color_material && strcmp(field, "specular") != 0)
        return times(writer, rgb(writer, light_field(writer, light, field)),
                     rgb(writer, builtin(writer, "gl_Color")));
    return rgb(writer,
               build_field(tree, build_element(tree, "gl_FrontLightProduct", light), field));
}

/* How much of the light arrives. `offset` runs from the vertex to it. */
static Expr *light_strength(const VertexShaderWriter *writer, unsigned light, Symbol *offset,
                            Symbol *direction)
{
    const LightForm *form = &writer->form->lights[light];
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

static void write_light(const VertexShaderWriter *writer, unsigned light)
{
    Tree *tree = writer->tree;
    const LightForm *form = &writer->form->lights[light];
    const size_t first = tree->main->body.count;
    Expr *toward = light_vector(writer, light, LIGHT_PLACE);
    Symbol *offset = NULL;
    if (form->positional) {
        offset = local(writer, "offset",
                       build_binary(tree, OP_SUBTRACT, toward,
                                    build_swizzle(tree, eye_position(writer), "xyz")));
        toward = helper(writer, "unit", ARGUMENTS(variable(writer, offset)));
    }
    Symbol *direction = local(writer, "direction", toward);
    Symbol *strength = local(writer, "strength", light_strength(writer, light, offset, direction));
    assign(writer, variable(writer, writer->color),
           helper(writer, "add_light",
                  ARGUMENTS(variable(writer, writer->color), variable(writer, writer->normal),
                            variable(writer, direction), variable(writer, strength),
                            light_product(writer, light, "ambient"),
                            light_product(writer, light, "diffuse"))));
    tree->main->body.items[first]->comment = arena_format(tree->arena, "Light %u.", light);
    tree->main->body.items[first]->spaced = true;
    if (!form->shines)
        return;
    Expr *halfway = form->positional
                        ? helper(writer, "halfway_to_eye", ARGUMENTS(variable(writer, direction)))
                        : light_vector(writer, light, LIGHT_HALFWAY);
    assign(writer, variable(writer, writer->color),
           helper(writer, "add_highlight",
                  ARGUMENTS(variable(writer, writer->color), variable(writer, writer->normal),
                            variable(writer, direction), halfway, variable(writer, strength),
                            light_product(writer, light, "specular"),
                            build_field(tree, builtin(writer, "gl_FrontMaterial"), "shininess"))));
}

static Expr *scene_color(const VertexShaderWriter *writer)
{
    Tree *tree = writer->tree;
    if (!writer->form->color_material)
        return build_field(tree, builtin(writer, "gl_FrontLightModelProduct"), "sceneColor");
    Expr *scene = build_field(tree, builtin(writer, "gl_LightModel"), "ambient");
    return build_binary(tree, OP_ADD, times(writer, scene, builtin(writer, "gl_Color")),
                        build_field(tree, builtin(writer, "gl_FrontMaterial"), "emission"));
}

static Expr *lit_color(VertexShaderWriter *writer)
{
    Tree *tree = writer->tree;
    Expr *normal = builtin(writer, "gl_Normal");
    if (!writer->form->in_model_space)
        normal =
            helper(writer, "to_eye_space", ARGUMENTS(builtin(writer, "gl_NormalMatrix"), normal));
    if (writer->form->normalize)
        normal = helper(writer, "unit", ARGUMENTS(normal));
    writer->normal = local(writer, "normal", normal);
    writer->color = local(writer, "color", rgb(writer, scene_color(writer)));
    for (unsigned light = 0; light < MAX_LIGHTS; light++) {
        if (writer->form->lights[light].enabled)
            write_light(writer, light);
    }
    Expr *diffuse =
        writer->form->color_material ? builtin(writer, "gl_Color") : scene_color(writer);
    return build_construct(
        tree, type_float(4),
        ARGUMENTS(variable(writer, writer->color), build_swizzle(tree, diffuse, "a")));
}

static void write_texcoords(const VertexShaderWriter *writer, const Symbol *wanted)
{
    Tree *tree = writer->tree;
    for (unsigned set = 0; wanted && set < wanted->type.length; set++) {
        if (!wanted->uses.whole && !((wanted->uses.elements >> set) & 1U))
            continue;
        Expr *value = builtin(writer, arena_format(tree->arena, "gl_MultiTexCoord%u", set));
        if (writer->form->texture_matrix[set])
            value = times(writer, build_element(tree, "gl_TextureMatrix", set), value);
        assign(writer, build_element(tree, "gl_TexCoord", set), value);
    }
}

static Tree *vertex_tree(Arena *arena, const Parsed *parsed, const VertexForm *form)
{
    const Tree *fragment = parsed->trees.stage[STAGE_FRAGMENT];
    Tree *tree = tree_new(arena, "fixed.vert", STAGE_VERTEX, DIALECT_110);
    tree->comment = "The fixed vertex stage.";
    tree_add_main(tree);
    VertexShaderWriter writer = {.tree = tree, .parsed = parsed, .form = form};
    assign(&writer, builtin(&writer, "gl_Position"),
           build_builtin(tree, "ftransform", (Operands){0}));
    write_texcoords(&writer, used_builtin(fragment, "gl_TexCoord"));
    if (used_builtin(fragment, "gl_FogFragCoord"))
        assign(
            &writer, builtin(&writer, "gl_FogFragCoord"),
            build_builtin(tree, "abs", ARGUMENTS(build_swizzle(tree, eye_position(&writer), "z"))));
    if (used_builtin(fragment, "gl_SecondaryColor") && !form->lighting)
        assign(&writer, builtin(&writer, "gl_FrontSecondaryColor"),
               builtin(&writer, "gl_SecondaryColor"));
    if (used_builtin(fragment, "gl_Color"))
        assign(&writer, builtin(&writer, "gl_FrontColor"),
               form->lighting ? lit_color(&writer) : builtin(&writer, "gl_Color"));
    return tree;
}

static const char *form_key(Arena *arena, const VertexForm *form)
{
    Text key = {.arena = arena};
    text_add(&key, "fixed vertex ");
    for (size_t i = 0; i < sizeof *form; i++)
        text_add_char(&key, ((const char *)form)[i] ? '1' : '0');
    return text_string(&key);
}

bool fixed_vertex_to_shader(Variants *variants, Command *command, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    if (draw->program->shaders[STAGE_VERTEX])
        return true;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed)
        return false;
    const VertexForm form = vertex_form(draw, parsed->trees.stage[STAGE_FRAGMENT]);
    for (unsigned light = 0; light < MAX_LIGHTS; light++) {
        if (form.lights[light].enabled)
            supply_light(arena, parsed, draw, &form, light);
    }
    const char *key = form_key(arena, &form);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant)
        variant =
            variants_make(variants, draw->program, key, "",
                          (Trees){{[STAGE_VERTEX] = vertex_tree(arena, parsed, &form)}}, error);
    return variant && variants_assign(variants, draw, variant, error);
}
