/* A GL 1.4 program that uses fog, combiners, generated coordinates, the modes of lighting and clip
 * planes. Each group of scenes fills a row of tiles, and is read back as one output. Its arguments
 * name the groups to draw. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>

#include <math.h>
#include <string.h>

enum { TILE = 32, TILES = 16, WIDTH = TILE * TILES, TEXELS = 8 };

#define VECTOR(...) ((const GLfloat[]){__VA_ARGS__})
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static int tile;

static void next_tile(void)
{
    glViewport(tile++ * TILE, 0, TILE, TILE);
}

static void wave_vertex(int i, int j)
{
    const float x = (float)i / 3 - 1, y = (float)j / 3 - 1;
    glNormal3f(-0.9F * cosf(2 * x), 0.4F * y, 0.8F);
    glColor4f(0.5F + x / 2, 0.5F - y / 2, 0.7F, 0.6F + x / 4);
    glSecondaryColor3f(0.1F, 0.4F + x / 3, 0.2F);
    glFogCoordf(1.5F + 2 * y);
    glMultiTexCoord2f(GL_TEXTURE0, x, y);
    glMultiTexCoord2f(GL_TEXTURE1, 0.7F * y, 0.4F * x);
    glVertex3f(x, y, 0.5F * sinf(2 * x));
}

/* A sheet whose lower half runs clockwise, and so shows its back. */
static void draw_wave(void)
{
    next_tile();
    glBegin(GL_QUADS);
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            const int first = j < 3 ? i + 1 : i, second = j < 3 ? i : i + 1;
            wave_vertex(first, j);
            wave_vertex(second, j);
            wave_vertex(second, j + 1);
            wave_vertex(first, j + 1);
        }
    }
    glEnd();
}

/* Each mipmap level has other colours. */
static void use_texture(GLenum unit, GLint format, GLint min_filter)
{
    GLubyte texels[TEXELS * TEXELS * 4];
    GLuint name = 0;
    glActiveTexture(GL_TEXTURE0 + unit);
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    for (int level = 0; TEXELS >> level; level++) {
        for (size_t i = 0; i < sizeof texels; i++)
            texels[i] = (GLubyte)(i * i * 7 + 37 * i + 90 * (size_t)level + 60 * (size_t)unit);
        glTexImage2D(GL_TEXTURE_2D, level, format, TEXELS >> level, TEXELS >> level, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, texels);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, min_filter);
    glEnable(GL_TEXTURE_2D);
}

static void light_up(void)
{
    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glEnable(GL_NORMALIZE);
    glLightfv(GL_LIGHT0, GL_POSITION, VECTOR(-0.4F, 0.3F, 1, 0));
    glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, VECTOR(0.6F, 0.6F, 0.5F, 1));
    glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, 6);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, VECTOR(0.7F, 0.4F, 0.2F, 0.8F));
    glMaterialfv(GL_BACK, GL_DIFFUSE, VECTOR(0.1F, 0.5F, 0.9F, 0.5F));
    glMaterialfv(GL_BACK, GL_EMISSION, VECTOR(0, 0.2F, 0.1F, 1));
}

static void draw_fog(void)
{
    static const GLint modes[] = {GL_LINEAR, GL_EXP, GL_EXP2};
    glEnable(GL_FOG);
    glFogfv(GL_FOG_COLOR, VECTOR(0.9F, 1.5F, 0.1F, 0.3F));
    glFogf(GL_FOG_DENSITY, 0.25F);
    glFogf(GL_FOG_START, 3);
    glFogf(GL_FOG_END, 4.5F);
    for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
        glFogi(GL_FOG_MODE, modes[i / 2]);
        glFogi(GL_FOG_COORD_SRC, i % 2 ? GL_FOG_COORD : GL_FRAGMENT_DEPTH);
        draw_wave();
    }
    glFogi(GL_FOG_COORD_SRC, GL_FRAGMENT_DEPTH);
    light_up();
    use_texture(0, GL_RGBA8, GL_LINEAR);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.2F);
    draw_wave();
}

static void set_env(GLenum name, GLint value)
{
    glTexEnvi(GL_TEXTURE_ENV, name, value);
}

static void draw_combiners(void)
{
    static const GLint formats[] = {GL_ALPHA8, GL_LUMINANCE8, GL_INTENSITY8, GL_RGBA8};
    static const GLint functions[] = {GL_REPLACE,     GL_MODULATE, GL_ADD,      GL_ADD_SIGNED,
                                      GL_INTERPOLATE, GL_SUBTRACT, GL_DOT3_RGB, GL_DOT3_RGBA};
    static const GLint sources[] = {GL_TEXTURE, GL_PREVIOUS, GL_TEXTURE0, GL_CONSTANT,
                                    GL_PRIMARY_COLOR};
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, VECTOR(0.2F, 1.4F, 0.6F, 0.3F));
    set_env(GL_TEXTURE_ENV_MODE, GL_BLEND);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        use_texture(0, formats[i], GL_LINEAR);
        draw_wave();
    }
    use_texture(1, GL_RGBA8, GL_LINEAR);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, VECTOR(0.8F, 0.3F, 0.1F, 0.7F));
    set_env(GL_TEXTURE_ENV_MODE, GL_COMBINE);
    for (GLenum i = 0; i < COUNT_OF(functions); i++) {
        set_env(GL_COMBINE_RGB, functions[i]);
        set_env(GL_COMBINE_ALPHA, functions[(i + 3) % 6]);
        glTexEnvf(GL_TEXTURE_ENV, GL_RGB_SCALE, i == 1 ? 2 : 1);
        glTexEnvf(GL_TEXTURE_ENV, GL_ALPHA_SCALE, i % 3 == 1 ? 4 : 1);
        for (GLenum a = 0; a < 3; a++) {
            set_env(GL_SOURCE0_RGB + a, sources[(i + a) % COUNT_OF(sources)]);
            set_env(GL_SOURCE0_ALPHA + a, sources[(i + 2 * a + 1) % COUNT_OF(sources)]);
            set_env(GL_OPERAND0_RGB + a, (GLint)(GL_SRC_COLOR + (i * a) % 4));
            set_env(GL_OPERAND0_ALPHA + a, (GLint)(GL_SRC_ALPHA + (i + a) % 2));
        }
        draw_wave();
    }
    glDisable(GL_TEXTURE_2D);
    use_texture(0, GL_RGBA8, GL_LINEAR_MIPMAP_LINEAR);
    set_env(GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glTexEnvf(GL_TEXTURE_FILTER_CONTROL, GL_TEXTURE_LOD_BIAS, 1.5F);
    draw_wave();
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -2.25F);
    draw_wave();
}

static void generate(GLint mode, GLenum coordinates)
{
    for (GLenum i = 0; i < 4; i++) {
        if (i < coordinates)
            glTexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, mode);
        (i < coordinates ? glEnable : glDisable)(GL_TEXTURE_GEN_S + i);
    }
}

static void draw_texgen(void)
{
    use_texture(0, GL_RGBA8, GL_LINEAR);
    set_env(GL_TEXTURE_ENV_MODE, GL_REPLACE);
    glTexGenfv(GL_S, GL_OBJECT_PLANE, VECTOR(0.3F, 0.2F, 0.5F, 0.1F));
    glTexGenfv(GL_T, GL_EYE_PLANE, VECTOR(0.1F, -0.4F, 0.3F, 0.2F));
    glTexGenfv(GL_Q, GL_EYE_PLANE, VECTOR(0.2F, 0, 0, 2));
    generate(GL_OBJECT_LINEAR, 1);
    draw_wave();
    generate(GL_EYE_LINEAR, 4);
    draw_wave();
    generate(GL_SPHERE_MAP, 2);
    draw_wave();
    glEnable(GL_NORMALIZE);
    draw_wave();
    /* This matrix lets r show in a 2D texture. */
    glMatrixMode(GL_TEXTURE);
    glLoadMatrixf(VECTOR(1, 0, 0, 0, 0, 1, 0, 0, 0.5F, -0.25F, 1, 0, 0, 0, 0, 1));
    generate(GL_REFLECTION_MAP, 3);
    draw_wave();
    generate(GL_NORMAL_MAP, 3);
    draw_wave();
    glLoadIdentity();
    glMatrixMode(GL_MODELVIEW);
    use_texture(1, GL_RGB8, GL_LINEAR);
    generate(GL_SPHERE_MAP, 2);
    light_up();
    draw_wave();
}

static void draw_lighting(void)
{
    static const GLenum parts[] = {GL_EMISSION, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR,
                                   GL_AMBIENT_AND_DIFFUSE};
    /* Mesa lights the back wrongly under GL_BACK with any part but the emission. */
    static const GLenum faces[] = {GL_BACK, GL_FRONT_AND_BACK, GL_FRONT_AND_BACK, GL_FRONT,
                                   GL_FRONT};
    glEnable(GL_COLOR_SUM);
    draw_wave();
    glDisable(GL_COLOR_SUM);
    light_up();
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_TRUE);
    draw_wave();
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, GL_FALSE);
    glLightModelf(GL_LIGHT_MODEL_TWO_SIDE, 1);
    glEnable(GL_LIGHT1);
    glLightfv(GL_LIGHT1, GL_POSITION, VECTOR(2, 0, -2, 1));
    glLightfv(GL_LIGHT1, GL_DIFFUSE, VECTOR(0.8F, 0.8F, 0.6F, 1));
    glLightfv(GL_LIGHT1, GL_SPECULAR, VECTOR(0.5F, 0.5F, 1, 1));
    draw_wave();
    glFrontFace(GL_CW);
    draw_wave();
    glFrontFace(GL_CCW);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        glPushAttrib(GL_LIGHTING_BIT);
        glColorMaterial(faces[i], parts[i]);
        glEnable(GL_COLOR_MATERIAL);
        draw_wave();
        glPopAttrib();
    }
    use_texture(0, GL_RGB8, GL_LINEAR);
    glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_SEPARATE_SPECULAR_COLOR);
    draw_wave();
    glShadeModel(GL_FLAT);
    draw_wave();
}

/* `period` vertices share a material. */
static void draw_with_materials(GLenum primitive, int period, GLenum second_part)
{
    static const int corners[][2] = {{0, 0}, {0, 6}, {3, 0}, {3, 6}, {6, 0}, {6, 6}};
    next_tile();
    glBegin(primitive);
    for (int i = 0; i < 6; i++) {
        const float shade = (float)i / 6;
        if (i % period == 0) {
            glMaterialfv(GL_FRONT, GL_DIFFUSE, VECTOR(shade, 0.9F, 1 - shade, 1));
            glMaterialfv(GL_FRONT, second_part, VECTOR(shade, 0.9F, 1 - shade, 1));
        }
        wave_vertex(corners[i][0], corners[i][1]);
    }
    glEnd();
}

/* None of this needs a step of its own. */
static void draw_materials(void)
{
    light_up();
    /* GL gives this the current colour, and Mesa the material that was just set. */
    glEnable(GL_COLOR_MATERIAL);
    next_tile();
    glRectf(-1, -1, 1, 1);
    /* The material keeps the last colour, also one that was set outside any draw. */
    draw_wave();
    glColor3f(0.1F, 0.9F, 0.3F);
    glMaterialfv(GL_FRONT, GL_AMBIENT, VECTOR(1, 0, 0, 1));
    glDisable(GL_COLOR_MATERIAL);
    draw_wave();
    glColor3f(0.3F, 0, 0.2F);
    glColorMaterial(GL_FRONT, GL_EMISSION);
    glEnable(GL_COLOR_MATERIAL);
    glColorMaterial(GL_FRONT, GL_AMBIENT_AND_DIFFUSE);
    glPushAttrib(GL_LIGHTING_BIT);
    draw_wave();
    glPopAttrib();
    glDisable(GL_COLOR_MATERIAL);
    draw_wave();
    draw_with_materials(GL_TRIANGLES, 3, GL_SPECULAR);
    draw_with_materials(GL_TRIANGLE_STRIP, 1, GL_AMBIENT);
    glDisable(GL_NORMALIZE);
    glEnable(GL_RESCALE_NORMAL);
    glScalef(0.8F, 1.1F, 0.6F);
    draw_wave();
}

static void draw_mixed_materials(void)
{
    light_up();
    draw_with_materials(GL_TRIANGLE_STRIP, 1, GL_SPECULAR);
}

static void draw_clipped(void)
{
    glClipPlane(GL_CLIP_PLANE2, (const GLdouble[]){1, 0.7, 0, 0.4});
    glEnable(GL_CLIP_PLANE2);
    draw_wave();
    for (GLenum i = 0; i < 6; i++) {
        glClipPlane(GL_CLIP_PLANE0 + i, (const GLdouble[]){cos(i), sin(i), 0.1, 0.8});
        glEnable(GL_CLIP_PLANE0 + i);
    }
    draw_wave();
    light_up();
    glShadeModel(GL_FLAT);
    draw_wave();
}

static const struct {
    const char *name;
    void (*draw)(void);
} groups[] = {
    {"fog", draw_fog},
    {"combine", draw_combiners},
    {"texgen", draw_texgen},
    {"lighting", draw_lighting},
    {"clip", draw_clipped},
    {"materials", draw_materials},
    {"mixed", draw_mixed_materials},
};

static void show(void (*draw)(void))
{
    static GLubyte pixels[WIDTH * TILE * 4];
    tile = 0;
    glClear(GL_COLOR_BUFFER_BIT);
    glLoadMatrixf(VECTOR(0.96F, 0, -0.28F, 0, 0, 1, 0, 0, 0.28F, 0, 0.96F, 0, 0.1F, 0, -4, 1));
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    draw();
    glPopAttrib();
    glReadPixels(0, 0, tile * TILE, TILE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

/* A pipeline gives the bits of a texture, but not those of a window. */
static void draw_to_texture(void)
{
    GLuint texture = 0, framebuffer = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDTH, TILE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    glutCreateWindow("shading");
    draw_to_texture();
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.3125, 0.3125, -0.3125, 0.3125, 1, 9);
    glMatrixMode(GL_MODELVIEW);
    for (int i = 1; i < argc; i++) {
        for (size_t g = 0; g < COUNT_OF(groups); g++) {
            if (strcmp(argv[i], groups[g].name) == 0)
                show(groups[g].draw);
        }
    }
    return 0;
}
