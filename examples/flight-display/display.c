#include "display.h"

#include "font.h"

#include <GL/gl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The layout is in the pixels of a window of this size, from its centre. */
enum { WIDTH = 480, HEIGHT = 360, BALL_RADIUS = 130, PER_DEGREE = 4 };

static const float radians_per_degree = 0.017453293F;

typedef struct Box {
    float left, bottom, right, top;
} Box;

typedef struct Tape {
    Box box;
    int step;    /* between ticks; every second one has a number */
    float scale; /* pixels for each unit */
    float side;  /* of the ticks: 1 is right, and -1 is left */
} Tape;

static GLuint ball_list, bank_list;

static void line(float x1, float y1, float x2, float y2)
{
    glBegin(GL_LINES);
    glVertex2f(x1, y1);
    glVertex2f(x2, y2);
    glEnd();
}

static void triangle(float tip_y, float base_y, float half_width)
{
    glBegin(GL_TRIANGLES);
    glVertex2f(0, tip_y);
    glVertex2f(-half_width, base_y);
    glVertex2f(half_width, base_y);
    glEnd();
}

static void print_number(Font font, float x, float y, int number)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    font_print(font, x, y, text);
}

static void on_circle(float degrees, float radius)
{
    glVertex2f(radius * sinf(degrees * radians_per_degree),
               radius * cosf(degrees * radians_per_degree));
}

void display_start(void)
{
    font_start();
    ball_list = glGenLists(2);
    bank_list = ball_list + 1;
    glNewList(ball_list, GL_COMPILE);
    glBegin(GL_POLYGON);
    for (int degrees = 0; degrees < 360; degrees += 5)
        on_circle((float)-degrees, BALL_RADIUS);
    glEnd();
    glEndList();

    static const float marks[] = {-60, -45, -30, -20, -10, 10, 20, 30, 45, 60};
    glNewList(bank_list, GL_COMPILE);
    glBegin(GL_LINES);
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        on_circle(marks[i], BALL_RADIUS + 2);
        on_circle(marks[i], BALL_RADIUS + ((int)marks[i] % 30 == 0 ? 14 : 9));
    }
    glEnd();
    glEndList();
}

static void begin_smooth_lines(float width)
{
    glPushAttrib(GL_LINE_BIT | GL_COLOR_BUFFER_BIT);
    glEnable(GL_LINE_SMOOTH);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glLineWidth(width);
}

static void draw_sky_and_ground(void)
{
    const float far = 4 * BALL_RADIUS;
    glBegin(GL_QUADS);
    glColor3f(0.25F, 0.55F, 0.95F);
    glVertex2f(-far, 0);
    glVertex2f(far, 0);
    glColor3f(0, 0.1F, 0.5F);
    glVertex2f(far, far);
    glVertex2f(-far, far);
    glEnd();
    glColor3f(0.45F, 0.27F, 0.1F);
    glRectf(-far, -far, far, 0);
}

static void draw_ladder(float pitch)
{
    const int nearest = 5 * (int)lroundf(pitch / 5);
    glColor3f(1, 1, 1);
    begin_smooth_lines(2);
    for (int degrees = nearest - 20; degrees <= nearest + 20; degrees += 5) {
        const float half = degrees == 0 ? 2 * BALL_RADIUS : degrees % 10 == 0 ? 36 : 16;
        line(-half, (float)(degrees * PER_DEGREE), half, (float)(degrees * PER_DEGREE));
    }
    glPopAttrib();
    for (int degrees = nearest - 20; degrees <= nearest + 20; degrees += 5) {
        for (int side = -1; degrees != 0 && degrees % 10 == 0 && side <= 1; side += 2)
            print_number(FONT_SMALL, (float)(48 * side), (float)(degrees * PER_DEGREE),
                         abs(degrees));
    }
}

/* The stencil keeps the sky, the ground and the ladder inside the ball. */
static void draw_attitude(const Flight *flight)
{
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_ALWAYS, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glCallList(ball_list);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_EQUAL, 1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);

    glPushMatrix();
    glRotatef(flight->roll, 0, 0, 1);
    glPushMatrix();
    glTranslatef(0, -flight->pitch * PER_DEGREE, 0);
    draw_sky_and_ground();
    draw_ladder(flight->pitch);
    glPopMatrix();
    glColor3f(1, 0.9F, 0);
    triangle(BALL_RADIUS - 2, BALL_RADIUS - 16, 8);
    glPopMatrix();
    glDisable(GL_STENCIL_TEST);

    glColor3f(1, 1, 1);
    triangle(BALL_RADIUS + 2, BALL_RADIUS + 13, 7);
    begin_smooth_lines(2);
    glCallList(bank_list);
    glPopAttrib();
}

static void draw_aircraft(void)
{
    glColor3f(1, 0.9F, 0);
    glRectf(-3, -3, 3, 3);
    glLineWidth(3);
    line(-100, 0, -62, 0);
    line(62, 0, 100, 0);
    glLineWidth(1);
}

static void scissor_to(Box box, int width, int height)
{
    const float x_scale = (float)width / WIDTH, y_scale = (float)height / HEIGHT;
    glScissor((int)((box.left + WIDTH / 2.0F) * x_scale),
              (int)((box.bottom + HEIGHT / 2.0F) * y_scale),
              (int)((box.right - box.left) * x_scale), (int)((box.top - box.bottom) * y_scale));
    glEnable(GL_SCISSOR_TEST);
    glColor3f(0.22F, 0.22F, 0.26F);
    glRectf(box.left - 1, box.bottom - 1, box.right + 1, box.top + 1);
    glColor3f(1, 1, 1);
}

static void draw_readout(Box box, int number)
{
    glColor3f(0, 0, 0);
    glRectf(box.left, box.bottom, box.right, box.top);
    glColor3f(1, 1, 1);
    glBegin(GL_LINE_LOOP);
    glVertex2f(box.left, box.bottom);
    glVertex2f(box.right, box.bottom);
    glVertex2f(box.right, box.top);
    glVertex2f(box.left, box.top);
    glEnd();
    print_number(FONT_LARGE, floorf((box.left + box.right) / 2), floorf((box.bottom + box.top) / 2),
                 number);
}

static float tape_place(const Tape *tape, float value, float mark)
{
    return roundf((mark - value) * tape->scale);
}

/* The scissor box cuts the ticks and numbers off as they slide past the tape's ends. */
static void draw_tape(const Tape *tape, float value, float target, int width, int height)
{
    const Box box = tape->box;
    const float edge = tape->side > 0 ? box.right : box.left;
    const int nearest = (int)lroundf(value / (float)tape->step);
    scissor_to(box, width, height);
    for (int tick = nearest - 7; tick <= nearest + 7; tick++) {
        const float y = tape_place(tape, value, (float)(tick * tape->step));
        line(edge, y, edge - 10 * tape->side, y);
    }
    for (int tick = nearest / 2 * 2 - 6; tick <= nearest + 7; tick += 2)
        print_number(FONT_SMALL, edge - 32 * tape->side,
                     tape_place(tape, value, (float)(tick * tape->step)), tick * tape->step);
    const float target_y = tape_place(tape, value, target);
    glColor3f(1, 0.3F, 1);
    glEnable(GL_LINE_STIPPLE);
    glLineStipple(2, 0x7777);
    line(box.left, target_y, box.right, target_y);
    glDisable(GL_LINE_STIPPLE);
    glDisable(GL_SCISSOR_TEST);
    draw_readout((Box){box.left - 2, -12, box.right + 1, 12}, (int)lroundf(value));
}

static void draw_heading(float heading, int width, int height)
{
    const Box box = {-120, -176, 120, -148};
    const int nearest = (int)lroundf(heading / 5);
    scissor_to(box, width, height);
    for (int tick = nearest - 7; tick <= nearest + 7; tick++) {
        const float x = roundf(((float)(tick * 5) - heading) * PER_DEGREE);
        line(x, box.top, x, box.top - (tick % 2 == 0 ? 10 : 5));
    }
    for (int mark = (nearest / 2 - 3) * 10; mark <= (nearest + 7) * 5; mark += 10)
        print_number(FONT_SMALL, roundf(((float)mark - heading) * PER_DEGREE), box.bottom + 8,
                     (mark + 719) % 360 + 1);
    glDisable(GL_SCISSOR_TEST);
    glColor3f(1, 0.9F, 0);
    triangle(box.top, box.top + 10, 6);
}

void display_draw(const Flight *flight, int width, int height)
{
    static const Tape speed = {{-228, -120, -164, 120}, 10, 2, 1};
    static const Tape altitude = {{164, -120, 228, 120}, 100, 0.2F, -1};
    glViewport(0, 0, width, height);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glOrtho(-WIDTH / 2.0, WIDTH / 2.0, -HEIGHT / 2.0, HEIGHT / 2.0, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    glLoadIdentity();
    /* Whole coordinates lie between two pixels, where drivers choose differently. */
    glTranslatef(0.375F, 0.375F, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);

    draw_attitude(flight);
    draw_aircraft();
    draw_tape(&speed, flight->speed, 165, width, height);
    draw_tape(&altitude, flight->altitude, 4750, width, height);
    draw_heading(flight->heading, width, height);
    glColor3f(0.2F, 1, 0.3F);
    font_print(FONT_LARGE, 0, 164, flight->mode);
    if (fabsf(flight->roll) > 30) {
        glColor3f(1, 0.6F, 0);
        font_print(FONT_LARGE, 0, -100, "BANK ANGLE");
    }
}
