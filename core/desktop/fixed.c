#include "core/desktop/fixed.h"

#include "core/desktop/raster.h"
#include "core/level/gl_enums.h"

#include <GL/glew.h>

/* GL's names for the keys that share their call with others. */
static const GLenum names[STATE_KEY_COUNT] = {
    [STATE_MODELVIEW] = GL_MODELVIEW,
    [STATE_PROJECTION] = GL_PROJECTION,
    [STATE_TEXTURE_MATRIX] = GL_TEXTURE,
    [STATE_PROGRAM_MATRIX] = GL_MATRIX0_ARB,
    [STATE_MATERIAL_AMBIENT] = GL_AMBIENT,
    [STATE_MATERIAL_DIFFUSE] = GL_DIFFUSE,
    [STATE_MATERIAL_SPECULAR] = GL_SPECULAR,
    [STATE_MATERIAL_EMISSION] = GL_EMISSION,
    [STATE_MATERIAL_SHININESS] = GL_SHININESS,
    [STATE_LIGHT_AMBIENT] = GL_AMBIENT,
    [STATE_LIGHT_DIFFUSE] = GL_DIFFUSE,
    [STATE_LIGHT_SPECULAR] = GL_SPECULAR,
    [STATE_LIGHT_POSITION] = GL_POSITION,
    [STATE_LIGHT_SPOT_DIRECTION] = GL_SPOT_DIRECTION,
    [STATE_LIGHT_SPOT_EXPONENT] = GL_SPOT_EXPONENT,
    [STATE_LIGHT_SPOT_CUTOFF] = GL_SPOT_CUTOFF,
    [STATE_TEXGEN_EYE_PLANES] = GL_EYE_PLANE,
    [STATE_TEXGEN_OBJECT_PLANES] = GL_OBJECT_PLANE,
};

unsigned assembly_target(Stage stage)
{
    return stage == STAGE_VERTEX ? GL_VERTEX_PROGRAM_ARB : GL_FRAGMENT_PROGRAM_ARB;
}

static void send_state(const StateValue *state)
{
    const GLenum name = names[state->key];
    const float *value = state->value;
    switch (state->key) {
    case STATE_MODELVIEW:
    case STATE_PROJECTION:
    case STATE_TEXTURE_MATRIX:
    case STATE_PROGRAM_MATRIX:
        glActiveTexture(GL_TEXTURE0 + (name == GL_TEXTURE ? state->index : 0));
        glMatrixMode(name == GL_MATRIX0_ARB ? name + state->index : name);
        glLoadMatrixf(value);
        glMatrixMode(GL_MODELVIEW);
        break;
    case STATE_MATERIAL_AMBIENT:
    case STATE_MATERIAL_DIFFUSE:
    case STATE_MATERIAL_SPECULAR:
    case STATE_MATERIAL_EMISSION:
    case STATE_MATERIAL_SHININESS:
        glMaterialfv(state->index == 0 ? GL_FRONT : GL_BACK, name, value);
        break;
    case STATE_LIGHT_AMBIENT:
    case STATE_LIGHT_DIFFUSE:
    case STATE_LIGHT_SPECULAR:
    case STATE_LIGHT_POSITION:
    case STATE_LIGHT_SPOT_DIRECTION:
    case STATE_LIGHT_SPOT_EXPONENT:
    case STATE_LIGHT_SPOT_CUTOFF:
        glLightfv(GL_LIGHT0 + state->index, name, value);
        break;
    case STATE_TEXGEN_EYE_PLANES:
    case STATE_TEXGEN_OBJECT_PLANES:
        glActiveTexture(GL_TEXTURE0 + state->index);
        for (GLenum coordinate = 0; coordinate < 4; coordinate++)
            glTexGenfv(GL_S + coordinate, name, &value[4 * coordinate]);
        break;
    case STATE_LIGHT_ATTENUATION:
        glLightf(GL_LIGHT0 + state->index, GL_CONSTANT_ATTENUATION, value[0]);
        glLightf(GL_LIGHT0 + state->index, GL_LINEAR_ATTENUATION, value[1]);
        glLightf(GL_LIGHT0 + state->index, GL_QUADRATIC_ATTENUATION, value[2]);
        break;
    case STATE_LIGHT_MODEL_AMBIENT:
        glLightModelfv(GL_LIGHT_MODEL_AMBIENT, value);
        break;
    case STATE_TEXENV_COLOR:
        glActiveTexture(GL_TEXTURE0 + state->index);
        glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, value);
        break;
    case STATE_FOG_COLOR:
        glFogfv(GL_FOG_COLOR, value);
        break;
    case STATE_FOG_PARAMETERS:
        glFogf(GL_FOG_DENSITY, value[0]);
        glFogf(GL_FOG_START, value[1]);
        glFogf(GL_FOG_END, value[2]);
        break;
    case STATE_CLIP_PLANE:
        glClipPlane(GL_CLIP_PLANE0 + state->index,
                    (const GLdouble[]){value[0], value[1], value[2], value[3]});
        break;
    case STATE_POINT_SIZE:
        glPointSize(value[0]);
        glPointParameterfARB(GL_POINT_SIZE_MIN_ARB, value[1]);
        glPointParameterfARB(GL_POINT_SIZE_MAX_ARB, value[2]);
        glPointParameterfARB(GL_POINT_FADE_THRESHOLD_SIZE_ARB, value[3]);
        break;
    case STATE_POINT_ATTENUATION:
        glPointParameterfvARB(GL_POINT_DISTANCE_ATTENUATION_ARB, value);
        break;
    case STATE_DEPTH_RANGE:
        glDepthRange(value[0], value[1]);
        break;
    case STATE_COORD_REPLACE:
        glActiveTexture(GL_TEXTURE0 + state->index);
        glTexEnvf(GL_POINT_SPRITE_ARB, GL_COORD_REPLACE_ARB, value[0]);
        break;
    case STATE_POLYGON_STIPPLE: /* set_raster_state() sends all its parts at once */
    case STATE_KEY_COUNT:
        break;
    }
}

static void send_initial(StateKey key, unsigned index)
{
    const StateValue initial = state_get(&(State){0}, key, index);
    send_state(&initial);
}

/* GL takes positions and planes through the modelview matrix, and ours are in eye coordinates. So
 * that matrix is set last and put back first. */
static void set_values(const State *state, bool on)
{
    if (state->count == 0)
        return;
    if (!on)
        send_initial(STATE_MODELVIEW, 0);
    for (size_t i = 0; i < state->count; i++) {
        const StateValue *value = &state->items[i];
        if (!on)
            send_initial(value->key, value->index);
        else if (value->key != STATE_MODELVIEW)
            send_state(value);
    }
    if (on) {
        const StateValue modelview = state_get(state, STATE_MODELVIEW, 0);
        send_state(&modelview);
    }
}

static void set_color_material(const FixedFunction *fixed, bool on)
{
    if (!fixed->color_material)
        return;
    if (on)
        glColorMaterial(gl_material_faces[fixed->color_material_face].value,
                        gl_material_modes[fixed->color_material_mode].value);
    set_wanted(GL_COLOR_MATERIAL, true, on);
    /* GL_COLOR_MATERIAL has overwritten some of these with the vertices' colours. */
    for (unsigned face = 0; !on && face < FACE_COUNT; face++) {
        for (StateKey key = STATE_MATERIAL_AMBIENT; key < STATE_MATERIAL_SHININESS; key++)
            send_initial(key, face);
    }
}

static void set_lighting(const FixedFunction *fixed, bool on)
{
    set_wanted(GL_LIGHTING, fixed->lighting, on);
    for (GLenum light = 0; light < MAX_LIGHTS; light++)
        set_wanted(GL_LIGHT0 + light, fixed->lights >> light & 1U, on);
    if (fixed->two_sided)
        glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, on);
    if (fixed->local_viewer)
        glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, on);
    if (fixed->separate_specular)
        glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, (GLint)gl_color_controls[on].value);
    set_color_material(fixed, on);
    set_wanted(GL_NORMALIZE, fixed->normalize, on);
    set_wanted(GL_RESCALE_NORMAL, fixed->rescale_normal, on);
    set_wanted(GL_VERTEX_PROGRAM_TWO_SIDE_ARB, fixed->back_colors, on);
}

static void set_texgen(const FixedFunction *fixed, bool on)
{
    for (GLenum set = 0; set < MAX_TEXCOORDS; set++) {
        for (GLenum lane = 0; lane < 4; lane++) {
            if (fixed->texgen[set][lane] == TEXGEN_OFF)
                continue;
            glActiveTexture(GL_TEXTURE0 + set);
            glTexGeni(GL_S + lane, GL_TEXTURE_GEN_MODE,
                      (GLint)gl_texgens[fixed->texgen[set][lane]].value);
            set_wanted(GL_TEXTURE_GEN_S + lane, true, on);
        }
    }
}

static void set_fog(const FixedFunction *fixed, bool on)
{
    if (fixed->fog != FOG_OFF) {
        set_wanted(GL_FOG, true, on);
        glFogi(GL_FOG_MODE, (GLint)gl_fogs[fixed->fog].value);
    }
    if (fixed->fog_source == FOG_FROM_COORDINATE)
        glFogi(GL_FOG_COORDINATE_SOURCE_EXT, on ? GL_FOG_COORDINATE_EXT : GL_FRAGMENT_DEPTH_EXT);
}

static void send_combiner(const Combiner *combiner, const CombinerNames *part)
{
    glTexEnvi(GL_TEXTURE_ENV, part->function.value,
              (GLint)gl_combine_functions[combiner->function].value);
    glTexEnvi(GL_TEXTURE_ENV, part->scale.value, combiner->scale);
    for (size_t i = 0; i < combiner_argument_count(combiner); i++) {
        glTexEnvi(GL_TEXTURE_ENV, part->sources[i].value,
                  (GLint)gl_combine_sources[combiner->sources[i]].value);
        glTexEnvi(GL_TEXTURE_ENV, part->operands[i].value,
                  (GLint)gl_combine_operands[combiner->operands[i]].value);
    }
}

void set_texture_environment(const Draw *draw, const Binding *binding, bool on)
{
    if (binding->lod_bias != 0)
        glTexEnvf(GL_TEXTURE_FILTER_CONTROL_EXT, GL_TEXTURE_LOD_BIAS_EXT,
                  on ? binding->lod_bias : 0);
    if (draw->program->shaders[STAGE_FRAGMENT])
        return;
    set_wanted(gl_targets[binding->texture->target].value, true, on);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, (GLint)gl_texture_envs[binding->env].value);
    for (CombinePart part = 0; on && binding->env == ENV_COMBINE && part < PART_COUNT; part++)
        send_combiner(&binding->combiners[part], &combiner_names[part]);
}

void set_fixed_state(const Draw *draw, bool on)
{
    const FixedFunction *fixed = &draw->fixed;
    set_values(&draw->state, on);
    set_lighting(fixed, on);
    set_texgen(fixed, on);
    for (GLenum plane = 0; plane < MAX_CLIP_PLANES; plane++)
        set_wanted(GL_CLIP_PLANE0 + plane, fixed->clip_planes >> plane & 1U, on);
    set_wanted(GL_COLOR_SUM_EXT, fixed->color_sum, on);
    set_fog(fixed, on);
    set_raster_state(draw, on);
    if (fixed->flat_shading)
        glShadeModel(on ? GL_FLAT : GL_SMOOTH);
    if (fixed->alpha_test != TEST_OFF) {
        set_wanted(GL_ALPHA_TEST, true, on);
        glAlphaFunc(gl_tests[fixed->alpha_test].value, fixed->alpha_reference);
    }
}
