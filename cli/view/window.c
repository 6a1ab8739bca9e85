/* glstep-view: the freeglut window. */
#include "cli/view/panel.h"
#include "conformance/diagnose/diagnose.h"
#include "core/base/process.h"

#include <GL/freeglut.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WINDOW_WIDTH = 1200,
    WINDOW_HEIGHT = 760,
    MARGIN = 16,
    LINE = 18,
    HEADER = 4 * LINE,
    FOOTER = 5 * LINE + MARGIN,
    PAGE = 10, /* stops */
    FRAME_MS = 30,
    DEGREES_A_SECOND = 20,
    ESCAPE = 27,
    WHEEL_UP = 3,
    WHEEL_DOWN = 4,
};

extern const Subcommand view_command;

/* GLUT's callbacks take no argument of ours. */
static struct {
    const char *subject;
    Scene scene;
    const char *legend; /* of the difference's colours */
    Lens lens;
    Arena arena; /* for the panels' pixels */
    Rect panels[PANEL_COUNT];
    const uint8_t *pixels[PANEL_COUNT]; /* NULL until they are painted */
    int pointer_x;
    int pointer_y;
    bool playing;
    bool ticking; /* a timer is due */
    double degrees;
    double last_tick;
    Error error;
} viewer;

static const GLfloat bright[3] = {0.93F, 0.94F, 0.96F};
static const GLfloat dim[3] = {0.6F, 0.64F, 0.7F};

static void repaint(void)
{
    viewer.pixels[0] = NULL;
    if (viewer.lens.channel >= viewer.scene.frame.grid.channels)
        viewer.lens.channel = ALL_CHANNELS;
    glutPostRedisplay();
}

static void move_to(int x, int y)
{
    glRasterPos2i(0, 0);
    glBitmap(0, 0, 0, 0, (GLfloat)x, (GLfloat)(glutGet(GLUT_WINDOW_HEIGHT) - y), NULL);
}

static void write_at(int x, int y, const GLfloat colour[3], const char *text)
{
    glColor3fv(colour);
    move_to(x, y);
    glutBitmapString(GLUT_BITMAP_8_BY_13, (const unsigned char *)text);
}

static const char *panel_title(int which)
{
    return which == PANEL_DIFFERENCE ? "difference" : viewer.scene.labels[which];
}

static void draw_panels(int width, int height)
{
    if (!viewer.pixels[0]) {
        arena_free(&viewer.arena);
        viewer.legend = panel_legend(&viewer.arena, &viewer.scene.frame);
        panels_place(viewer.scene.frame.grid,
                     (Rect){MARGIN, HEADER, width - 2 * MARGIN, height - HEADER - FOOTER},
                     viewer.panels);
        for (int i = 0; i < PANEL_COUNT; i++)
            viewer.pixels[i] =
                panel_paint(&viewer.arena, &viewer.scene.frame, viewer.lens, i, viewer.panels[i]);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelZoom(1, -1);
    for (int i = 0; i < PANEL_COUNT; i++) {
        const Rect panel = viewer.panels[i];
        write_at(panel.x, panel.y - PANEL_TITLE_HEIGHT / 4, bright, panel_title(i));
        move_to(panel.x, panel.y);
        glDrawPixels(panel.width, panel.height, GL_RGB, GL_UNSIGNED_BYTE, viewer.pixels[i]);
    }
}

/* NULL if the pointer is on no panel. */
static const Rect *pointed_panel(void)
{
    for (int i = 0; viewer.scene.frame.values[0] && i < PANEL_COUNT; i++) {
        const Rect *panel = &viewer.panels[i];
        if (viewer.pointer_x >= panel->x && viewer.pointer_x < panel->x + panel->width &&
            viewer.pointer_y >= panel->y && viewer.pointer_y < panel->y + panel->height)
            return panel;
    }
    return NULL;
}

/* The place under the pointer, then one line a panel. */
static const char *pointed_values(Arena *arena)
{
    const Frame *frame = &viewer.scene.frame;
    const Rect *panel = pointed_panel();
    if (!panel)
        return "";
    const TexelChannel place = panel_place(frame, viewer.lens, *panel, viewer.pointer_x - panel->x,
                                           viewer.pointer_y - panel->y);
    Text text = {.arena = arena};
    if (frame->top_first && !frame->is_picture)
        text_format(&text, "element %zu\n",
                    (size_t)place.y * (size_t)frame->grid.width + (size_t)place.x);
    else
        text_format(&text, "%s (%d, %d)\n", frame->top_first ? "pixel" : "texel", place.x, place.y);
    for (int i = 0; i < PANEL_COUNT; i++)
        text_format(&text, "  %-10s  %s\n", panel_title(i), panel_values(arena, frame, i, place));
    return text_string(&text);
}

static const char *heading(Arena *arena)
{
    const Scene *scene = &viewer.scene;
    Text text = {.arena = arena};
    text_format(&text, "%s: %zu of %zu, %s", viewer.subject, scene->stop + 1, scene->stops.count,
                scene->frame.title);
    if (viewer.lens.channel != ALL_CHANNELS)
        text_format(&text, ", channel %d", viewer.lens.channel);
    if (scene->can_turn)
        text_format(&text, ", turned by %.0f degrees", viewer.degrees);
    return text_string(&text);
}

static void display(void)
{
    const int width = glutGet(GLUT_WINDOW_WIDTH);
    const int height = glutGet(GLUT_WINDOW_HEIGHT);
    SCRATCH_ARENA(arena);
    glClearColor(0.11F, 0.12F, 0.15F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    write_at(MARGIN, MARGIN + LINE / 2, bright, heading(&arena));
    if (viewer.scene.frame.values[0]) {
        write_at(MARGIN, MARGIN + LINE / 2 + LINE, dim,
                 difference_text(&arena, viewer.scene.frame.difference));
        draw_panels(width, height);
        write_at(MARGIN, MARGIN + LINE / 2 + 2 * LINE, dim, viewer.legend);
        write_at(MARGIN, height - FOOTER + LINE, bright, pointed_values(&arena));
    } else {
        write_at(MARGIN, HEADER + LINE, bright, viewer.error.message);
    }
    write_at(
        MARGIN, height - MARGIN, dim,
        arena_format(&arena,
                     "arrows: pass   Home, End   d: first difference   c: channel   wheel: zoom   "
                     "click: print values   %sq: quit",
                     viewer.scene.can_turn ? "space: play   " : ""));
    glutSwapBuffers();
    glutSetWindowTitle(arena_format(&arena, "glstep view %s", heading(&arena)));
}

static void reshape(int width, int height)
{
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(0, width, 0, height, -1, 1);
    repaint();
}

static void show(bool loaded)
{
    if (!loaded)
        fprintf(stderr, "%s\n", viewer.error.message);
    repaint();
}

static void tick(int unused)
{
    (void)unused;
    viewer.ticking = viewer.playing;
    if (!viewer.playing)
        return;
    const double now = clock_seconds();
    viewer.degrees = fmod(viewer.degrees + (now - viewer.last_tick) * DEGREES_A_SECOND, 360);
    viewer.last_tick = now;
    if (!scene_turn(&viewer.scene, viewer.degrees, &viewer.error)) {
        viewer.playing = false;
        viewer.scene.frame = (Frame){.title = "no result"};
    }
    show(viewer.playing);
    glutTimerFunc(FRAME_MS, tick, 0);
}

static void play(bool on)
{
    viewer.playing = on && viewer.scene.can_turn;
    viewer.last_tick = clock_seconds();
    if (viewer.playing && !viewer.ticking) {
        viewer.ticking = true;
        glutTimerFunc(FRAME_MS, tick, 0);
    }
}

static void step(double stops)
{
    const double last = (double)viewer.scene.stops.count - 1;
    play(false);
    if (last >= 0)
        show(scene_go_to(&viewer.scene,
                         (size_t)fmin(fmax((double)viewer.scene.stop + stops, 0), last),
                         &viewer.error));
}

static void zoom(double factor)
{
    const Rect *panel = pointed_panel();
    if (panel)
        lens_zoom(&viewer.lens, *panel, viewer.pointer_x - panel->x, viewer.pointer_y - panel->y,
                  factor);
    else
        lens_zoom(&viewer.lens, (Rect){0, 0, 2, 2}, 1, 1, factor);
    repaint();
}

static void point(int x, int y)
{
    viewer.pointer_x = x;
    viewer.pointer_y = y;
    glutPostRedisplay();
}

static void press(unsigned char key, int x, int y)
{
    point(x, y);
    if (key == 'q' || key == ESCAPE) {
        glutLeaveMainLoop();
    } else if (key == ' ') {
        play(!viewer.playing);
    } else if (key == 'c') {
        viewer.lens.channel++;
        repaint();
    } else if (key == 'd') {
        play(false);
        show(scene_go_to_difference(&viewer.scene, &viewer.error));
    } else if (key == '+' || key == '=' || key == '-') {
        zoom(key == '-' ? 0.5 : 2);
    }
}

static void press_special(int key, int x, int y)
{
    static const struct {
        int key;
        double stops;
    } moves[] = {{GLUT_KEY_LEFT, -1},        {GLUT_KEY_RIGHT, 1},        {GLUT_KEY_PAGE_UP, -PAGE},
                 {GLUT_KEY_PAGE_DOWN, PAGE}, {GLUT_KEY_HOME, -INFINITY}, {GLUT_KEY_END, INFINITY}};
    point(x, y);
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        if (moves[i].key == key)
            step(moves[i].stops);
    }
}

static void click(int button, int state, int x, int y)
{
    point(x, y);
    if (state == GLUT_DOWN && (button == WHEEL_UP || button == WHEEL_DOWN))
        zoom(button == WHEEL_UP ? 2 : 0.5);
    if (state == GLUT_DOWN && button == GLUT_LEFT_BUTTON && pointed_panel()) {
        SCRATCH_ARENA(arena);
        printf("%s, %s", viewer.scene.frame.title, pointed_values(&arena));
        fflush(stdout);
    }
}

/* freeglut allows no return from this. */
PRINTF_LIKE(1, 0) static void give_up(const char *format, va_list args)
{
    fputs("glstep view: cannot open a window: ", stderr);
    vfprintf(stderr, format, args);
    fputs("\n  It needs an X display. 'glstep diff' compares the same runs without one.\n", stderr);
    scene_close(&viewer.scene);
    exit(EXIT_CANNOT_RUN);
}

static void open_window(char *program)
{
    glutInitErrorFunc(give_up);
    glutInit(&(int){1}, &program);
    glutInitDisplayMode(GLUT_RGB | GLUT_DOUBLE);
    glutInitWindowSize(WINDOW_WIDTH, WINDOW_HEIGHT);
    glutSetOption(GLUT_ACTION_ON_WINDOW_CLOSE, GLUT_ACTION_GLUTMAINLOOP_RETURNS);
    glutCreateWindow("glstep view");
    glutDisplayFunc(display);
    glutReshapeFunc(reshape);
    glutKeyboardFunc(press);
    glutSpecialFunc(press_special);
    glutMouseFunc(click);
    glutPassiveMotionFunc(point);
    glutMotionFunc(point);
}

int main(int argc, char **argv)
{
    SCRATCH_ARENA(arena);
    Arguments arguments = {.arena = &arena};
    const bool opened = arguments_parse(&view_command, argc, argv, &arguments, &viewer.error) &&
                        scene_open(&viewer.scene, &arguments, &viewer.error);
    if (opened) {
        viewer.subject = arguments.operands.items[0];
        viewer.lens = (Lens){1, 0.5, 0.5, ALL_CHANNELS};
        open_window(argv[0]);
        play(true);
        glutMainLoop();
    } else {
        fprintf(stderr, "%s\n", viewer.error.message);
    }
    scene_close(&viewer.scene);
    arena_free(&viewer.arena);
    return (int)(opened ? EXIT_AGREES : exit_status_of(&viewer.error));
}
