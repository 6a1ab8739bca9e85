/* Writes the fixed vertex stage as GLSL 1.10: positions, normals and texture coordinates (OpenGL
 * 2.1, section 2.11). lights.c adds the colours. */
#include "migrate/steps/builtins/fixed_vertex.h"

#include "core/gl/mat4.h"
#include "core/pipeline/parameters.h"
#include "core/pipeline/raster.h"
#include "migrate/shared/raster/shaders.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/builtins/vertex_writer.h"

#include <string.h>

static bool reads_texcoord(const Tree *fragment, unsigned set)
{
    const Symbol *sets = used_builtin(fragment, "gl_TexCoord");
    return sets && set < sets->type.length &&
           (sets->uses.whole || ((sets->uses.elements >> set) & 1U));
}

static VertexForm vertex_form(const Draw *draw, const Tree *fragment)
{
    const FixedFunction *fixed = &draw->fixed;
    VertexForm form = {.clips = fixed->clip_planes != 0,
                       .attenuates_points = draw_attenuates_points(draw)};
    bool needs_eye_space = false;
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        if (!reads_texcoord(fragment, set))
            continue;
        form.texture_matrix[set] =
            draw_varies(draw, state_site(STATE_TEXTURE_MATRIX, set)) ||
            !mat4_is_identity(state_matrix(&draw->state, STATE_TEXTURE_MATRIX, set));
        for (size_t c = 0; c < 4; c++) {
            const TexGen mode = fixed->texgen[set][c];
            form.texgen[set][c] = (unsigned char)mode;
            form.needs_normal |= texgen_needs_normal(mode);
            needs_eye_space |= mode != TEXGEN_OFF && mode != TEXGEN_OBJECT_LINEAR;
        }
    }
    if (fixed->lighting &&
        (used_builtin(fragment, "gl_Color") || used_builtin(fragment, "gl_SecondaryColor")))
        form.lighting = lighting_form(draw, needs_eye_space);
    form.needs_normal |= form.lighting.enabled;
    form.normalize = form.needs_normal && fixed->normalize;
    form.rescale = form.needs_normal && fixed->rescale_normal && !fixed->normalize &&
                   !form.lighting.in_model_space;
    form.fog_from_attribute = fixed->fog_source == FOG_FROM_COORDINATE;
    return form;
}

static void write_normal(VertexShaderWriter *writer)
{
    Expr *normal = builtin(writer, "gl_Normal");
    if (!writer->form->lighting.in_model_space)
        normal =
            helper(writer, "to_eye_space", ARGUMENTS(builtin(writer, "gl_NormalMatrix"), normal));
    if (writer->form->rescale)
        normal = times(writer, normal, builtin(writer, "gl_NormalScale"));
    if (writer->form->normalize)
        normal = helper(writer, "unit", ARGUMENTS(normal));
    writer->normal = local(writer, "normal", normal);
}

static Expr *reflected(VertexShaderWriter *writer)
{
    if (!writer->reflected)
        writer->reflected =
            local(writer, "reflected",
                  helper(writer, "reflection",
                         ARGUMENTS(eye_xyz(writer), variable(writer, writer->normal))));
    return variable(writer, writer->reflected);
}

static Expr *distance_from_plane(const VertexShaderWriter *writer, Expr *point, const char *space,
                                 unsigned set, size_t lane)
{
    const char *planes = arena_format(writer->tree->arena, "gl_%sPlane%c", space, "STRQ"[lane]);
    return build_builtin(writer->tree, "dot",
                         ARGUMENTS(point, build_element(writer->tree, planes, set)));
}

static Expr *given_texcoord(const VertexShaderWriter *writer, unsigned set)
{
    return builtin(writer, arena_format(writer->tree->arena, "gl_MultiTexCoord%u", set));
}

/* One of s, t, r and q (section 2.11.4). */
static Expr *coordinate(VertexShaderWriter *writer, unsigned set, size_t lane)
{
    Tree *tree = writer->tree;
    const char letter[] = {"xyzw"[lane], '\0'};
    switch ((TexGen)writer->form->texgen[set][lane]) {
    case TEXGEN_OBJECT_LINEAR:
        return distance_from_plane(writer, builtin(writer, "gl_Vertex"), "Object", set, lane);
    case TEXGEN_EYE_LINEAR:
        return distance_from_plane(writer, eye_position(writer), "Eye", set, lane);
    case TEXGEN_SPHERE_MAP:
        return build_swizzle(tree, helper(writer, "sphere_map", ARGUMENTS(reflected(writer))),
                             letter);
    case TEXGEN_REFLECTION_MAP:
        return build_swizzle(tree, reflected(writer), letter);
    case TEXGEN_NORMAL_MAP:
        return build_swizzle(tree, variable(writer, writer->normal), letter);
    case TEXGEN_OFF:
    case TEXGEN_COUNT:
        break;
    }
    return build_swizzle(tree, given_texcoord(writer, set), letter);
}

static void write_texcoord(VertexShaderWriter *writer, unsigned set)
{
    static const unsigned char none[4] = {TEXGEN_OFF};
    Tree *tree = writer->tree;
    Expr *value = NULL;
    if (memcmp(writer->form->texgen[set], none, sizeof none) == 0) {
        value = given_texcoord(writer, set);
    } else {
        Expr *lanes[4];
        for (size_t lane = 0; lane < 4; lane++)
            lanes[lane] = coordinate(writer, set, lane);
        value = build_construct(tree, type_float(4), (Operands){lanes, 4});
    }
    if (writer->form->texture_matrix[set])
        value = times(writer, build_element(tree, "gl_TextureMatrix", set), value);
    assign(writer, build_element(tree, "gl_TexCoord", set), value);
}

/* Section 3.10 lets |z| stand for the distance from the eye. Mesa drops a fog coordinate's sign
 * too. */
static Expr *fog_coordinate(const VertexShaderWriter *writer)
{
    Expr *depth = writer->form->fog_from_attribute
                      ? builtin(writer, "gl_FogCoord")
                      : build_swizzle(writer->tree, eye_position(writer), "z");
    return build_builtin(writer->tree, "abs", ARGUMENTS(depth));
}

static void write_unlit_colors(const VertexShaderWriter *writer)
{
    if (fragment_reads(writer, "gl_SecondaryColor"))
        assign(writer, builtin(writer, "gl_FrontSecondaryColor"),
               builtin(writer, "gl_SecondaryColor"));
    if (fragment_reads(writer, "gl_Color"))
        assign(writer, builtin(writer, "gl_FrontColor"), builtin(writer, "gl_Color"));
}

static Tree *vertex_tree(Arena *arena, const Parsed *parsed, const VertexForm *form)
{
    Tree *tree = tree_new(arena, "fixed.vert", STAGE_VERTEX, DIALECT_110);
    tree->comment = "The fixed vertex stage.";
    tree_add_main(tree);
    VertexShaderWriter writer = {.tree = tree, .parsed = parsed, .form = form};
    assign(&writer, builtin(&writer, "gl_Position"),
           build_builtin(tree, "ftransform", (Operands){0}));
    if (form->clips)
        assign(&writer, builtin(&writer, "gl_ClipVertex"), eye_position(&writer));
    if (form->attenuates_points)
        assign(&writer, builtin(&writer, "gl_PointSize"),
               fixed_point_size(tree, eye_position(&writer)));
    if (form->needs_normal)
        write_normal(&writer);
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        if (reads_texcoord(parsed->trees.stage[STAGE_FRAGMENT], set))
            write_texcoord(&writer, set);
    }
    if (fragment_reads(&writer, "gl_FogFragCoord"))
        assign(&writer, builtin(&writer, "gl_FogFragCoord"), fog_coordinate(&writer));
    if (form->lighting.enabled)
        lights_write(&writer);
    else
        write_unlit_colors(&writer);
    return tree;
}

static const char *form_key(Arena *arena, const VertexForm *form)
{
    Text key = {.arena = arena};
    text_add(&key, "fixed vertex ");
    for (size_t i = 0; i < sizeof *form; i++)
        text_add_char(&key, (char)('0' + ((const char *)form)[i]));
    return text_string(&key);
}

/* The shader reads the coordinates that are not generated, such as q, also where the draw gives
 * none. Their values then stand in the draw, so that no check takes them for forgotten. */
static void supply_texcoords(Arena *arena, Draw *draw)
{
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        const Attribute attribute = {ATTRIBUTE_TEXCOORD, set, NULL};
        if (texgen_used_lanes(draw->fixed.texgen[set]) == 0 || draw_supplies(draw, attribute))
            continue;
        vec_unshare(arena, &draw->constants);
        vec_push(arena, &draw->constants, (AttributeValue){attribute, 4, {0, 0, 0, 1}});
    }
}

/* Turns off what only the fixed vertex stage heeds. Colour material stays, since it changes the
 * material that any shader reads. */
static void retire_switches(FixedFunction *fixed, const VertexForm *form)
{
    fixed->back_colors = form->lighting.two_sided;
    fixed->lighting = fixed->lighting && fixed->color_material;
    fixed->lights = 0;
    fixed->two_sided = fixed->local_viewer = fixed->separate_specular = false;
    fixed->normalize = fixed->rescale_normal = false;
    fixed->fog_source = FOG_FROM_DEPTH;
    memset(fixed->texgen, 0, sizeof fixed->texgen);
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
    lights_supply(variants->pipeline, parsed, command, &form.lighting);
    supply_texcoords(arena, draw);
    retire_switches(&draw->fixed, &form);
    const char *key = form_key(arena, &form);
    Program *variant = variants_find(variants, draw->program, key);
    if (!variant)
        variant =
            variants_make(variants, draw->program, key, "",
                          (Trees){{[STAGE_VERTEX] = vertex_tree(arena, parsed, &form)}}, error);
    return variant && variants_assign(variants, draw, variant, error);
}
