#include "desktop.h"

#if GLRT_DESKTOP
#define RT_LIGHTS 8U
#define RT_CLIP_PLANES 6U
#define RT_COORDINATE_SETS 8U
#define RT_PROGRAM_MATRICES 8U
#define RT_MAPS 9U

static const GLfloat rt_zeros[4] = {0.0f, 0.0f, 0.0f, 0.0f};
static const GLfloat rt_black[4] = {0.0f, 0.0f, 0.0f, 1.0f};
static const GLfloat rt_white[4] = {1.0f, 1.0f, 1.0f, 1.0f};
static const GLfloat rt_dim[4] = {0.2f, 0.2f, 0.2f, 1.0f};
static const GLfloat rt_along_x[4] = {1.0f, 0.0f, 0.0f, 0.0f};

static void rt_reset_switches(void)
{
    static const GLenum switches[] = {
        GL_ALPHA_TEST,
        GL_AUTO_NORMAL,
        GL_COLOR_LOGIC_OP,
        GL_COLOR_MATERIAL,
        GL_COLOR_SUM_ARB,
        GL_FOG,
        GL_FRAGMENT_PROGRAM_ARB,
        GL_LIGHTING,
        GL_LINE_SMOOTH,
        GL_LINE_STIPPLE,
        GL_NORMALIZE,
#if !GLRT_GL13
        GL_POINT_SPRITE,
#endif
        GL_POINT_SMOOTH,
        GL_POLYGON_OFFSET_LINE,
        GL_POLYGON_OFFSET_POINT,
        GL_POLYGON_SMOOTH,
        GL_POLYGON_STIPPLE,
        GL_RESCALE_NORMAL,
        GL_SAMPLE_ALPHA_TO_ONE,
        GL_VERTEX_PROGRAM_ARB,
        GL_VERTEX_PROGRAM_POINT_SIZE_ARB,
        GL_VERTEX_PROGRAM_TWO_SIDE_ARB,
    };
    for (size_t i = 0U; i < (sizeof(switches) / sizeof(switches[0])); i++) {
        glDisable(switches[i]);
    }
    for (GLenum i = 0U; i < RT_MAPS; i++) {
        glDisable((GLenum)GL_MAP1_COLOR_4 + i);
        glDisable((GLenum)GL_MAP2_COLOR_4 + i);
    }
}

static void rt_reset_matrix(GLenum mode)
{
    glMatrixMode(mode);
    glLoadIdentity();
}

/* GL takes places and planes through the modelview matrix, so this comes before them. */
static void rt_reset_transforms(void)
{
    static const GLdouble no_plane[4] = {0.0, 0.0, 0.0, 0.0};
    for (GLenum i = 0U; i < RT_PROGRAM_MATRICES; i++) {
        rt_reset_matrix((GLenum)GL_MATRIX0_ARB + i);
    }
    rt_reset_matrix(GL_PROJECTION);
    rt_reset_matrix(GL_MODELVIEW);
    for (GLenum i = 0U; i < RT_CLIP_PLANES; i++) {
        glDisable((GLenum)GL_CLIP_PLANE0 + i);
        glClipPlane((GLenum)GL_CLIP_PLANE0 + i, no_plane);
    }
}

static void rt_reset_lighting(void)
{
    static const GLfloat bright[4] = {0.8f, 0.8f, 0.8f, 1.0f};
    static const GLfloat behind[4] = {0.0f, 0.0f, 1.0f, 0.0f};
    static const GLfloat ahead[3] = {0.0f, 0.0f, -1.0f};
    for (GLenum i = 0U; i < RT_LIGHTS; i++) {
        const GLenum light = (GLenum)GL_LIGHT0 + i;
        glDisable(light);
        glLightfv(light, GL_AMBIENT, rt_black);
        glLightfv(light, GL_DIFFUSE, (i == 0U) ? rt_white : rt_black);
        glLightfv(light, GL_SPECULAR, (i == 0U) ? rt_white : rt_black);
        glLightfv(light, GL_POSITION, behind);
        glLightfv(light, GL_SPOT_DIRECTION, ahead);
        glLightf(light, GL_SPOT_EXPONENT, 0.0f);
        glLightf(light, GL_SPOT_CUTOFF, 180.0f);
        glLightf(light, GL_CONSTANT_ATTENUATION, 1.0f);
        glLightf(light, GL_LINEAR_ATTENUATION, 0.0f);
        glLightf(light, GL_QUADRATIC_ATTENUATION, 0.0f);
    }
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, rt_dim);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_FALSE);
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_FALSE);
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SINGLE_COLOR);
    glColorMaterial(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE);
    glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT, rt_dim);
    glMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, bright);
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, rt_black);
    glMaterialfv(GL_FRONT_AND_BACK, GL_EMISSION, rt_black);
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 0.0f);
    glShadeModel(GL_SMOOTH);
}

static void rt_reset_unit(GLenum unit)
{
    static const GLenum targets[5] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D,
                                      GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE_ARB};
    static const GLfloat along_y[4] = {0.0f, 1.0f, 0.0f, 0.0f};
    const GLfloat *const planes[4] = {rt_along_x, along_y, rt_zeros, rt_zeros};
    glActiveTexture(unit);
    for (size_t i = 0U; i < 5U; i++) {
        glDisable(targets[i]);
    }
    for (GLenum i = 0U; i < 4U; i++) {
        glDisable((GLenum)GL_TEXTURE_GEN_S + i);
        glTexGenfv((GLenum)GL_S + i, GL_EYE_PLANE, planes[i]);
        glTexGenfv((GLenum)GL_S + i, GL_OBJECT_PLANE, planes[i]);
    }
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, rt_zeros);
#if !GLRT_GL13
    glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_FALSE);
#endif
    rt_reset_matrix(GL_TEXTURE);
    glMatrixMode(GL_MODELVIEW);
    glMultiTexCoord4f(unit, 0.0f, 0.0f, 0.0f, 1.0f);
    glClientActiveTexture(unit);
    glDisableClientState(GL_TEXTURE_COORD_ARRAY);
}

/* Generic attributes come first, since a driver may keep them in the built-in ones' places. */
static void rt_reset_vertices(const Glrt *rt)
{
    static const GLenum arrays[6] = {GL_VERTEX_ARRAY,    GL_NORMAL_ARRAY,
                                     GL_COLOR_ARRAY,     GL_SECONDARY_COLOR_ARRAY_EXT,
                                     GL_EDGE_FLAG_ARRAY, GL_FOG_COORDINATE_ARRAY_EXT};
    for (GLuint i = 0U; i < rt->attributes; i++) {
        glDisableVertexAttribArrayARB(i);
        if (i > 0U) {
            glVertexAttrib4fvARB(i, rt_black);
        }
    }
    for (size_t i = 0U; i < 6U; i++) {
        glDisableClientState(arrays[i]);
    }
    glNormal3f(0.0f, 0.0f, 1.0f);
    glColor4fv(rt_white);
    glSecondaryColor3fvEXT(rt_zeros);
    glFogCoordfEXT(0.0f);
    glEdgeFlag(GL_TRUE);
}

/* GL leaves the greatest point size to the driver. 64 is what a pipeline assumes. */
static void rt_reset_raster(void)
{
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glPointSize(1.0f);
    glPointParameterfARB(GL_POINT_SIZE_MIN_ARB, 0.0f);
    glPointParameterfARB(GL_POINT_SIZE_MAX_ARB, 64.0f);
    glPointParameterfARB(GL_POINT_FADE_THRESHOLD_SIZE_ARB, 1.0f);
    glPointParameterfvARB(GL_POINT_DISTANCE_ATTENUATION_ARB, rt_along_x);
#if !GLRT_GL13
    glPointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT);
#endif
    glFogfv(GL_FOG_COLOR, rt_zeros);
    glFogf(GL_FOG_DENSITY, 1.0f);
    glFogf(GL_FOG_START, 0.0f);
    glFogf(GL_FOG_END, 1.0f);
    glFogi(GL_FOG_COORDINATE_SOURCE_EXT, GL_FRAGMENT_DEPTH_EXT);
}

static void rt_reset_pixels(void)
{
    static const GLenum stores[14] = {
        GL_UNPACK_SWAP_BYTES,  GL_UNPACK_LSB_FIRST,    GL_UNPACK_ROW_LENGTH,  GL_UNPACK_SKIP_ROWS,
        GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES,
        GL_PACK_LSB_FIRST,     GL_PACK_ROW_LENGTH,     GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS,
        GL_PACK_IMAGE_HEIGHT,  GL_PACK_SKIP_IMAGES};
    static const GLenum scales[5] = {GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE, GL_ALPHA_SCALE,
                                     GL_DEPTH_SCALE};
    static const GLenum biases[5] = {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS,
                                     GL_DEPTH_BIAS};
    for (size_t i = 0U; i < 14U; i++) {
        glPixelStorei(stores[i], 0);
    }
    for (size_t i = 0U; i < 5U; i++) {
        glPixelTransferf(scales[i], 1.0f);
        glPixelTransferf(biases[i], 0.0f);
    }
    glPixelTransferi(GL_MAP_COLOR, GL_FALSE);
}

GLRT_API void glrt_reset_desktop(const Glrt *rt)
{
    rt_reset_switches();
    rt_reset_transforms();
    rt_reset_vertices(rt);
    rt_reset_lighting();
    for (GLenum unit = 0U; unit < rt->units; unit++) {
        glActiveTexture((GLenum)GL_TEXTURE0 + unit);
        glTexEnvf(GL_TEXTURE_FILTER_CONTROL_EXT, GL_TEXTURE_LOD_BIAS_EXT, 0.0f);
    }
    for (GLenum set = RT_COORDINATE_SETS; set > 0U; set--) {
        rt_reset_unit((GLenum)GL_TEXTURE0 + set - 1U);
    }
    for (GLuint i = 0U; i < rt->environment; i++) {
        glProgramEnvParameter4fvARB(GL_VERTEX_PROGRAM_ARB, i, rt_zeros);
        glProgramEnvParameter4fvARB(GL_FRAGMENT_PROGRAM_ARB, i, rt_zeros);
    }
    rt_reset_raster();
    rt_reset_pixels();
    /* What a driver lacks raises an error, and no host can have set it. */
    (void)glrt_take_errors();
}
#endif
