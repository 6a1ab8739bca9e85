/* Scenes of pixels, counts and queries: pixels SCENE SEED REPORT. The seed chooses sizes and data.
 * What a scene learns from GL beside its read-backs goes into the report. */
#define GL_GLEXT_PROTOTYPES
#include "tests/bridge/pixels.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

FILE *report;

static const char *scene;
static unsigned seed, state;
static int side;
static GLubyte noise[1 << 16], back[1 << 18];

unsigned next_number(unsigned limit)
{
    state = state * 1664525U + 1013904223U;
    return (state >> 8U) % limit;
}

static int next_place(void)
{
    return (int)next_number((unsigned)side);
}

static void read_window(void)
{
    glReadPixels(0, 0, side, side, GL_RGB, GL_UNSIGNED_BYTE, back);
}

/* A pipeline has no transfers for reads, so they hold for the uploads alone. Mesa 22.3 follows GL's
 * maps, shifts and offsets only on the way to a texture. */
static void convert(GLenum format, GLenum type, GLenum transfer)
{
    const int width = format == GL_COLOR_INDEX ? 8 * (int)seed : 5 + (int)seed;
    const bool is_drawn = transfer == GL_NONE || transfer == GL_GREEN_SCALE;
    for (int target = is_drawn ? 0 : 1; target < (format == GL_COLOR_INDEX ? 2 : 3); target++) {
        glPushAttrib(GL_PIXEL_MODE_BIT);
        if (transfer != GL_NONE)
            glPixelTransferf(transfer, 0.375F * (float)seed);
        glWindowPos2i(next_place() / 2, next_place() / 2);
        if (target == 0)
            glDrawPixels(width, 7, format, type, noise);
        else
            glTexImage2D(GL_TEXTURE_2D, 0, target == 1 ? GL_RGBA8 : GL_RGBA32F, width, 9, 0, format,
                         type, noise);
        glPopAttrib();
        if (target > 0)
            glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, target == 1 ? GL_UNSIGNED_BYTE : GL_FLOAT,
                          back);
    }
}

static void draw_images(void)
{
    static const GLenum types[] = {GL_UNSIGNED_BYTE_3_3_2,     GL_UNSIGNED_BYTE_2_3_3_REV,
                                   GL_UNSIGNED_SHORT_5_6_5,    GL_UNSIGNED_SHORT_5_6_5_REV,
                                   GL_UNSIGNED_SHORT_4_4_4_4,  GL_UNSIGNED_SHORT_4_4_4_4_REV,
                                   GL_UNSIGNED_SHORT_5_5_5_1,  GL_UNSIGNED_SHORT_1_5_5_5_REV,
                                   GL_UNSIGNED_INT_10_10_10_2, GL_UNSIGNED_INT_2_10_10_10_REV,
                                   GL_UNSIGNED_INT_8_8_8_8,    GL_UNSIGNED_INT_8_8_8_8_REV};
    glPixelStorei(GL_UNPACK_SKIP_ROWS, (int)seed - 1);
    for (unsigned i = 0; i < sizeof types / sizeof *types; i++)
        convert(i < 4 ? GL_RGB : (i + seed) % 2 ? GL_BGRA : GL_RGBA, types[i], GL_NONE);
    for (unsigned i = 0; i < 10; i++)
        glPixelMapusv(GL_PIXEL_MAP_I_TO_I + i, i < 6 ? 2 << (seed + i) % 4 : 3 + (int)(seed + i),
                      (const void *)&noise[(size_t)64 * i]);
    /* Mesa 22.3 pads no row of indices, and skips the wrong rows under a transfer. */
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    convert(GL_COLOR_INDEX, GL_UNSIGNED_BYTE, GL_NONE);
    convert(GL_COLOR_INDEX, GL_BITMAP, GL_NONE);
    glPixelTransferi(GL_INDEX_SHIFT, 3 - 2 * (int)seed);
    glPixelTransferi(GL_INDEX_OFFSET, 3 * (int)seed);
    convert(GL_COLOR_INDEX, GL_UNSIGNED_SHORT, GL_MAP_COLOR);
    convert(GL_RGBA, GL_UNSIGNED_BYTE, GL_MAP_COLOR);
    convert(GL_LUMINANCE, GL_SHORT, GL_GREEN_SCALE);
    read_window();
}

static void use_framebuffer(GLenum format)
{
    GLuint framebuffer = 0, buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH24_STENCIL8 : format, side, side);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER,
                                  i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void show_stencils(void)
{
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glStencilMask(0xFFU >> (seed - 1));
    glWindowPos2i(-3, 2);
    glDrawPixels(side, side - 9, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, noise);
    glPixelZoom((float)seed, -2);
    glWindowPos2i(4, side / 2);
    glDrawPixels(9, 6, GL_STENCIL_INDEX, GL_UNSIGNED_SHORT, noise);
    glEnable(GL_STENCIL_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    for (unsigned bit = 1; bit < 256; bit *= 2) {
        glStencilFunc(GL_EQUAL, (int)bit, bit);
        glColor3ub((GLubyte)bit, 0, 0);
        glRecti(-1, -1, 1, 1);
    }
    glPopAttrib();
    read_window();
}

static void draw_stencils(void)
{
    show_stencils();
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_LESS, 0.75F);
    glWindowPos2i(1, 2);
    glPixelZoom(1.75F, 0.25F + (float)seed);
    glDrawPixels(16, 8, GL_RGBA, GL_UNSIGNED_BYTE, noise);
    glDisable(GL_ALPHA_TEST);
    glPixelZoom(1, 1);
    read_window();
    use_framebuffer(GL_RGBA8);
    show_stencils();
}

/* Its edges keep away from the pixels' centres. */
static void draw_boxes(int count)
{
    glBegin(GL_QUADS);
    for (int i = 0; i < count; i++) {
        const int x = next_place() - 9, y = next_place() - 9, z = (int)next_number(19) - 9;
        glColor4ubv(&noise[next_number(999)]);
        glVertex3i(x, y, z);
        glVertex3i(x + side / 2, y, z);
        glVertex3i(x + side / 2, y + side / 2, z);
        glVertex3i(x, y + side / 2, z);
    }
    glEnd();
}

static void count_boxes(GLenum target, int count)
{
    GLuint query = 0, passed = 0;
    glGenQueries(1, &query);
    glBeginQuery(target, query);
    draw_boxes(count);
    glEndQuery(target);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &passed);
    glDeleteQueries(1, &query);
    fprintf(report, "%d boxes: %u\n", count, passed);
}

static void count_in_target(void)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    count_boxes(GL_SAMPLES_PASSED, 400);
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glEnable(GL_DEPTH_TEST);
    count_boxes(GL_SAMPLES_PASSED, 12);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_EQUAL, 1, 1);
    glStencilOp(GL_INCR, GL_KEEP, GL_INCR);
    count_boxes(GL_SAMPLES_PASSED, 12);
    glDisable(GL_STENCIL_TEST);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_GREATER, 0.5F);
    count_boxes(GL_SAMPLES_PASSED, 9);
    count_boxes(GL_ANY_SAMPLES_PASSED, 9);
    glDepthFunc(GL_NEVER);
    count_boxes(GL_ANY_SAMPLES_PASSED, 9);
    glPopAttrib();
    read_window();
}

static void draw_counts(void)
{
    glOrtho(0, side, 0, side, -10, 10);
    count_in_target();
    use_framebuffer(GL_RGBA32F);
    count_in_target();
}

static void select_shapes(GLsizei room)
{
    static const GLenum primitives[] = {GL_POINTS, GL_LINE_LOOP, GL_TRIANGLES, GL_TRIANGLE_STRIP};
    GLuint hits[512];
    glSelectBuffer(room, hits);
    glRenderMode(GL_SELECT);
    glClear(GL_COLOR_BUFFER_BIT);
    glInitNames();
    glPushName(77);
    glPushName(0);
    for (unsigned i = 0; i < 60; i++) {
        glNewList(1, i % 3 ? GL_COMPILE_AND_EXECUTE : GL_COMPILE);
        glLoadName(i);
        glBegin(primitives[i % 4]);
        for (int corner = 0; corner < 4; corner++)
            glVertex3f((float)next_number(997) / 99 - 5, (float)next_number(997) / 99 - 5,
                       (float)next_number(997) / -99);
        glEnd();
        glEndList();
        if (i % 3 == 0)
            glCallList(1);
    }
    const GLint count = glRenderMode(GL_RENDER);
    fprintf(report, "%d hits\n", count);
    for (const GLuint *hit = hits; count > 0 && hit < hits + (ptrdiff_t)5 * count; hit += 5)
        fprintf(report, "%u names, %u and %u, from %.3f to %.3f\n", hit[0], hit[3], hit[4],
                hit[1] / 4294967295.0, hit[2] / 4294967295.0);
}

static void draw_selection(void)
{
    glMatrixMode(GL_PROJECTION);
    glFrustum(-0.3, 0.3, -0.3, 0.3, 1, 9);
    glDepthRange(0.125, 0.875); /* Mesa 22.3 gives 0 for a depth of 1 */
    select_shapes(512);
    select_shapes(12);
    glEnable(GL_CULL_FACE);
    glEnable(GL_CLIP_PLANE2);
    glClipPlane(GL_CLIP_PLANE2, (const double[]){1, 1, 0, 0.3});
    select_shapes(512);
}

static void paint(GLenum buffer, float right)
{
    glDrawBuffer(buffer);
    glColor3ubv(&noise[next_number(999)]);
    glRectf(-1, -1, right, 1);
}

static void report_side(GLenum buffer)
{
    glReadBuffer(buffer);
    read_window();
    for (int x = 0; x < side; x += side / 8)
        fprintf(report, "%d ", back[(ptrdiff_t)3 * x]);
    fprintf(report, "in %X\n", buffer);
}

static void draw_sides(void)
{
    glDrawBuffer(GL_FRONT_AND_BACK);
    glClear(GL_COLOR_BUFFER_BIT);
    paint(GL_FRONT_AND_BACK, 0.75F);
    paint(GL_FRONT, 0.5F);
    paint(GL_BACK, 0);
    paint(GL_FRONT, -0.5F);
    glFlush();
    report_side(GL_BACK);
    report_side(GL_FRONT);
    glDrawBuffer(GL_BACK);
    glWindowPos2i(side / 2, 0);
    glCopyPixels(0, 0, side / 3, side, GL_COLOR);
    report_side(GL_BACK);
    glReadBuffer(GL_FRONT);
    glAccum(GL_LOAD, 1);
    glAccum(GL_RETURN, 1);
    report_side(GL_BACK);
}

/* Each of these works on desktop GL, and must be a fault on a bridge. */
static void do_what_is_lacking(void)
{
    glReadBuffer(GL_FRONT);
    read_window();
    glReadBuffer(GL_BACK);
    paint(GL_FRONT_AND_BACK, 0);
    glFinish();
    use_framebuffer(GL_RGBA8);
    glReadPixels(0, 0, 1, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, back);
    glReadBuffer(GL_NONE);
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, back);
    glRenderMode(GL_FEEDBACK);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 2, GL_RGBA8, 2 * side, 2 * side);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, texture, 1);
    glClear(GL_DEPTH_BUFFER_BIT);
    glBindTexture(GL_TEXTURE_2D, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16, 2, 2, 0, GL_RGBA, GL_UNSIGNED_SHORT, noise);
    use_framebuffer(GL_RGBA16);
}

static void display(void)
{
    static const struct {
        const char *name;
        void (*draw)(void);
    } scenes[] = {{"images", draw_images}, {"stencils", draw_stencils},
                  {"counts", draw_counts}, {"selection", draw_selection},
                  {"sides", draw_sides},   {"lacking", do_what_is_lacking},
                  {"state", report_state}};
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        if (!strstr(scene, scenes[i].name))
            continue;
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glPushAttrib(GL_ALL_ATTRIB_BITS);
        glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS);
        glClear(GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
        scenes[i].draw();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glLoadIdentity();
        glPopClientAttrib();
        glPopAttrib();
    }
    exit(fclose(report) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    glutInit(&argc, argv);
    if (argc != 4 || !(report = fopen(argv[3], "w")))
        return EXIT_FAILURE;
    scene = argv[1];
    state = seed = (unsigned)strtoul(argv[2], NULL, 10);
    side = seed == 1 ? 32 : 144;
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (GLubyte)next_number(256);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE | GLUT_DEPTH | GLUT_STENCIL | GLUT_ACCUM);
    glutInitWindowSize(side, side);
    glutCreateWindow("pixels");
    glutDisplayFunc(display);
    glutMainLoop();
    return EXIT_FAILURE;
}
