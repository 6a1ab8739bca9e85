/* Draws with layers, borders, short chains and logic operations, each in a cell of the window. The
 * argument is the side of the textures, or asks for what a bridge lacks. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glut.h>
#include <GL/glx.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { CELL = 48, COLUMNS = 4, MOST_SIDE = 40, FIRST_SIDE = 16 };

static const char *wish = "";
static int side = FIRST_SIDE;

static bool wants(const char *name)
{
    return strcmp(wish, name) == 0;
}

static int halved(int size, int level)
{
    return size >> level > 0 ? size >> level : 1;
}

/* Smooth within a slice. Each seed, slice and level has a tint of its own, and a border is red. */
static const GLubyte *texels(int width, int height, int depth, int border, int seed)
{
    static GLubyte bytes[MOST_SIDE * MOST_SIDE * MOST_SIDE][4];
    GLubyte(*texel)[4] = bytes;
    for (int i = 0; i < width * height * depth; i++, texel++) {
        const int x = i % width, y = i / width % height, z = i / width / height;
        const bool is_rim = border && (x == 0 || x == width - 1 || y == 0 || y == height - 1);
        const double waves[] = {sin(6.28 * (x + 0.5) / width), cos(6.28 * (y + 0.5) / height),
                                sin(seed + z), 1};
        for (int c = 0; c < 4; c++)
            (*texel)[c] = (GLubyte)(is_rim ? 255 * (c == 0) : 128 + 60 * waves[c]);
    }
    return bytes[0];
}

static void give_level(GLenum target, int level, int width, int height, int border, int seed)
{
    width = halved(width, level) + 2 * border;
    height = halved(height, level) + 2 * border;
    glTexImage2D(target, level, GL_RGBA8, width, height, border, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels(width, height, 1, border, seed));
}

static int chain_length(int size)
{
    return size > 1 ? 1 + chain_length(size / 2) : 1;
}

static void start_cell(GLenum target, GLint min_filter)
{
    static int cell;
    GLuint name;
    glPopAttrib();
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glViewport(cell % COLUMNS * CELL, cell / COLUMNS * CELL, CELL, CELL);
    cell = (cell + 1) % (COLUMNS * COLUMNS);
    if (target == GL_NONE)
        return;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, min_filter);
    glEnable(target);
}

static void draw_square(const float corners[4][3])
{
    glBegin(GL_TRIANGLE_STRIP);
    for (int i = 0; i < 4; i++) {
        glTexCoord3fv(corners[i]);
        glVertex2f(i % 2 ? 1 : -1, i / 2 ? 1 : -1);
    }
    glEnd();
}

static void draw_flat(float reach)
{
    draw_square((const float[4][3]){
        {-0.11F, -0.13F}, {reach, 0}, {0, reach}, {reach + 0.11F, reach + 0.13F}});
}

static void draw_cube(void)
{
    start_cell(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
    for (int face = 0; face < 6; face++)
        give_level((GLenum)(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face), 0, side, side, side % 2, face);
    glTexSubImage2D(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 0, 1, 2, 7, 5, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels(7, 5, 1, 0, 0));
    draw_square((const float[4][3]){{-3, -3.1F, 1}, {3.2F, -3, 1}, {-3, 3.3F, 1}, {3.2F, 3.4F, 1}});
    start_cell(GL_NONE, 0);
    glEnable(GL_TEXTURE_CUBE_MAP); /* which is incomplete */
    glColor3f(0.2F, 0.4F, 0.6F);
    draw_flat(1);
}

static void draw_volume(void)
{
    const int height = side / 2, depth = side - 3, border = side % 2;
    start_cell(GL_TEXTURE_3D, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_3D, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_3D, GL_TEXTURE_BORDER_COLOR,
                     (const float[]){0.5F, 0.03F * (float)side, 0.5F, 1});
    for (int level = 0; level < chain_length(side); level++) {
        const int sides[] = {halved(side, level) + 2 * border, halved(height, level) + 2 * border,
                             halved(depth, level) + 2 * border};
        glTexImage3D(GL_TEXTURE_3D, level, GL_RGBA8, sides[0], sides[1], sides[2], border, GL_RGBA,
                     GL_UNSIGNED_BYTE, texels(sides[0], sides[1], sides[2], border, level));
    }
    glNewList(1, GL_COMPILE);
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, 1);
    glTexSubImage3D(GL_TEXTURE_3D, 0, 1, 1, 2, 5, 3, 4, GL_RGBA, GL_UNSIGNED_BYTE,
                    texels(5, 3, 5, 0, 2));
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, 0);
    glEndList();
    glCallList(1);
    if (wants("generated"))
        glGenerateMipmap(GL_TEXTURE_3D);
    const float reach = side == FIRST_SIDE ? 1 : 4;
    draw_square(
        (const float[4][3]){{0, 0, -0.1F}, {reach, 0, 0.5F}, {0, 1, 0.5F}, {reach, 1, 1.1F}});
}

/* It is defined again: at the same size, and then at another with a border or without. */
static void draw_bordered(void)
{
    start_cell(GL_TEXTURE_2D, GL_LINEAR);
    give_level(GL_TEXTURE_2D, 0, 8, 8, 1, 0);
    give_level(GL_TEXTURE_2D, 0, 8, 8, 1, 1);
    give_level(GL_TEXTURE_2D, 0, side, 8, side % 2 == 0, 2);
    give_level(GL_TEXTURE_2D, 0, side, 8, 1, 3);
    draw_flat(1.2F);
}

/* Its border has no blue either. */
static void draw_two_channels(void)
{
    start_cell(GL_TEXTURE_2D, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RG8, side, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels(side, 8, 1, 0, 0));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, (const float[]){0.25F, 0.5F, 1, 0.5F});
    draw_flat(1.5F);
}

/* Only the last level that is allowed shows. */
static void draw_short_chain(void)
{
    const int last = side == FIRST_SIDE ? 1 : 2;
    start_cell(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_NEAREST);
    for (int level = last; wants("backwards") && level >= 0; level--)
        give_level(GL_TEXTURE_2D, level, side, 2 * side / 3, 0, level);
    for (int level = 0; !wants("backwards") && level <= last; level++)
        give_level(GL_TEXTURE_2D, level, side, side == FIRST_SIDE ? side : 9, 0, 2 * level);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, wants("base"));
    draw_flat(21);
}

/* The first side has no mipmaps, and the GPU's own need no other pass. */
static void draw_whole_chain(void)
{
    start_cell(GL_TEXTURE_2D, side == FIRST_SIDE ? GL_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    for (int level = 0; level < chain_length(FIRST_SIDE); level++)
        give_level(GL_TEXTURE_2D, level, FIRST_SIDE, FIRST_SIDE, 0, 2 * level);
    draw_flat(7);
}

/* A texture that another context deletes lives on while it is bound here. Its name is free. */
static void draw_with_deleted_texture(void)
{
    Display *display = glXGetCurrentDisplay();
    const GLXDrawable window = glXGetCurrentDrawable();
    GLXContext own = glXGetCurrentContext();
    XVisualInfo *visual = glXChooseVisual(display, 0, (int[]){GLX_RGBA, GLX_DOUBLEBUFFER, None});
    GLXContext other = glXCreateContext(display, visual, own, True);
    GLint name;
    start_cell(GL_TEXTURE_2D, GL_LINEAR);
    give_level(GL_TEXTURE_2D, 0, 8, 8, 0, side);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &name);
    glXMakeCurrent(display, window, other);
    glDeleteTextures(1, (const GLuint[]){(GLuint)name});
    glBindTexture(GL_TEXTURE_2D, (GLuint)name);
    give_level(GL_TEXTURE_2D, 0, 8, 8, 0, side + 3);
    glXMakeCurrent(display, window, own);
    glXDestroyContext(display, other);
    draw_flat(1);
}

/* Pixels that a bridge cannot take must be a fault at the draw too, since that may come in a later
 * frame. */
static void draw_with_lost_texture(void)
{
    start_cell(GL_TEXTURE_2D, GL_LINEAR);
    if (wants("max")) {
        glEnable(GL_BLEND);
        glBlendEquation(GL_MAX);
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA,
                 wants("halves") ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, texels(4, 2, 1, 0, 0));
    draw_flat(1);
}

/* A deleted renderbuffer lives on in a framebuffer that is not bound. */
static void draw_with_deleted_depths(void)
{
    GLuint framebuffer, depths;
    GLint texture;
    start_cell(GL_TEXTURE_2D, GL_LINEAR);
    give_level(GL_TEXTURE_2D, 0, CELL, CELL, 0, side);
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &depths);
    glBindRenderbuffer(GL_RENDERBUFFER, depths);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, CELL, CELL);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, (GLuint)texture, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depths);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteRenderbuffers(1, &depths);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glDisable(GL_TEXTURE_2D);
    glEnable(GL_DEPTH_TEST);
    glViewport(0, 0, CELL, CELL);
    glClear(GL_DEPTH_BUFFER_BIT);
    glRectf(-0.5F, -0.5F, 0.5F, 0.5F);
    glColor3f(0, 0, 1);
    glRectf(0, 0, 1, 1);
    glPopAttrib();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glDeleteFramebuffers(1, &framebuffer);
    draw_flat(1);
}

/* The rectangles overlap. */
static void draw_logic(GLenum operation, bool is_pure)
{
    start_cell(GL_NONE, 0);
    glEnable(GL_BLEND); /* which a logic operation overrides */
    glBlendFunc(GL_ONE, GL_ONE);
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(operation);
    glNewList(2, GL_COMPILE);
    for (int i = 0; i < side / 4; i++) {
        const GLubyte full = is_pure ? 255 : (GLubyte)(side + 37 * i);
        const float shift = (float)i / 8;
        glColor3ub(i % 2 ? full : 0, full, i % 3 ? full : 0);
        glRectf(shift - 1, shift - 1, shift, 0.25F);
    }
    glEndList();
    for (int i = 0; i < 3; i++) {
        glTranslatef(0.125F, 0.125F, 0);
        glCallList(2);
    }
    glLoadIdentity();
}

/* The shader moves the vertices along the strip. With the one before it, which is out of view, it
 * has more vertices than the bridge locates at a time. */
static void draw_stippled_strip(void)
{
    static const char *const sources[] = {
        "uniform float shift;\n"
        "void main() {\n"
        "    gl_Position = gl_Vertex + vec4(shift * cos(1.5 * gl_Vertex.x), 0, 0, 0);\n"
        "}\n",
        "uniform vec4 color;\nvoid main() { gl_FragColor = color; }\n"};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "shift"), (float)side / 53);
    glUniform4f(glGetUniformLocation(program, "color"), 1, 1, 1, 1);
    start_cell(GL_NONE, 0);
    glViewport(0, 3 * CELL, COLUMNS * CELL, CELL);
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(2, 0x0FFF);
    glBegin(GL_LINE_STRIP);
    for (int i = 0; i < 253; i++)
        glVertex2f(-2 - (float)i, -0.83F);
    glEnd();
    glBegin(GL_LINE_STRIP);
    for (int i = 0; i < 8; i++)
        glVertex2f(-0.93F + 0.261F * (float)i, -0.83F);
    glEnd();
    glUseProgram(0);
    glDeleteProgram(program);
}

/* The stipple runs on after the hidden edge. */
static void draw_stippled_outline(void)
{
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glBegin(GL_QUADS);
    for (int i = 0; i < 4; i++) {
        glEdgeFlag(i != side % 3);
        glVertex2f(i % 3 ? 0.903F : -0.903F, i / 2 ? 0.77F : -0.44F);
    }
    glEnd();
}

static void display(void)
{
    glClearColor(0.3F, 0.6F, 0.02F * (float)side, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    draw_cube();
    draw_volume();
    draw_bordered();
    draw_two_channels();
    draw_short_chain();
    draw_whole_chain();
    draw_with_deleted_depths();
    draw_with_deleted_texture();
    draw_logic(GL_XOR, side == FIRST_SIDE);
    draw_logic(GL_XOR, side != FIRST_SIDE);
    draw_with_lost_texture();
    draw_stippled_strip();
    draw_stippled_outline();
    glPopAttrib();
    glutSwapBuffers();
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    wish = argc > 1 ? argv[1] : wish;
    const long given = strtol(wish, NULL, 10);
    side = given >= FIRST_SIDE && given <= MOST_SIDE - 2 ? (int)given : side;
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowSize(COLUMNS * CELL, COLUMNS * CELL);
    glutCreateWindow("textures");
    glutDisplayFunc(display);
    glutMainLoop();
    return 0;
}
