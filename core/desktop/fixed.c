#include "core/desktop/fixed.h"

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

static void set_wanted(GLenum capability, bool wanted, bool on)
{
    if (wanted)
        (on ? glEnable : glDisable)(capability);
}

void set_fixed_state(const Draw *draw, bool on)
{
    const FixedFunction *fixed = &draw->fixed;
    set_values(&draw->state, on);
    set_wanted(GL_LIGHTING, fixed->lighting, on);
    for (GLenum light = 0; light < MAX_LIGHTS; light++)
        set_wanted(GL_LIGHT0 + light, fixed->lights >> light & 1U, on);
    set_wanted(GL_NORMALIZE, fixed->normalize, on);
    set_wanted(GL_COLOR_MATERIAL, fixed->color_material, on);
    /* GL_COLOR_MATERIAL has overwritten these with the vertices' colours. */
    for (unsigned face = 0; fixed->color_material && !on && face < 2; face++) {
        send_initial(STATE_MATERIAL_AMBIENT, face);
        send_initial(STATE_MATERIAL_DIFFUSE, face);
    }
    if (fixed->flat_shading)
        glShadeModel(on ? GL_FLAT : GL_SMOOTH);
    if (fixed->alpha_test != TEST_OFF) {
        set_wanted(GL_ALPHA_TEST, true, on);
        glAlphaFunc(gl_tests[fixed->alpha_test].value, fixed->alpha_reference);
    }
}
