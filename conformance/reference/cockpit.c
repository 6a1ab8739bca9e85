/* The cockpit display, drawn by a small rasteriser. It takes only the mesh and the camera's frame
 * from the pipeline. The view, the light and the layout are stated again here. */
#include "conformance/reference/workloads.h"

#include <math.h>

enum { HALF = 960, HEIGHT = 540, WIDTH = 2 * HALF };

static const double heading = 215; /* degrees, as are the next three */
static const double bank = 8;
static const double pitch = 24;
static const double field_of_view = 26;
static const double distance = 17;
static const double light[3] = {-0.36, 0.8, 0.48};
static const double ambient = 0.25;
static const double diffuse = 0.75;
static const double background[3] = {0.04, 0.09, 0.18};
static const double luma[3] = {0.299, 0.587, 0.114};
static const double tint[3] = {0.4, 1, 0.6};

/* A vertex in pixels, with y up. */
typedef struct ScreenVertex {
    double x;
    double y;
    double nearness; /* 1 over its distance, which is linear across the screen */
    double colour[3];
} ScreenVertex;

typedef struct Canvas {
    double *pixels;
    double *nearness;
    double turn;
} Canvas;

static void rotate(double *from, double *to, double degrees)
{
    const double angle = degrees * M_PI / 180;
    const double turned = *from * cos(angle) - *to * sin(angle);
    *to = *from * sin(angle) + *to * cos(angle);
    *from = turned;
}

static void to_eye(const Canvas *canvas, const float *given, double eye[3])
{
    for (size_t i = 0; i < 3; i++)
        eye[i] = given[i];
    rotate(&eye[2], &eye[0], heading + canvas->turn);
    rotate(&eye[0], &eye[1], bank);
    rotate(&eye[1], &eye[2], pitch);
}

static ScreenVertex project(const Canvas *canvas, const float *position, const float *normal,
                            const float *colour)
{
    double eye[3];
    double facing[3];
    to_eye(canvas, position, eye);
    to_eye(canvas, normal, facing);
    const double nearness = 1 / (distance - eye[2]);
    const double scale = nearness * HEIGHT / 2 / tan(field_of_view * M_PI / 360);
    const double lit = fmax(facing[0] * light[0] + facing[1] * light[1] + facing[2] * light[2], 0);
    ScreenVertex corner = {
        HALF / 2.0 + eye[0] * scale, HEIGHT / 2.0 + eye[1] * scale, nearness, {0}};
    for (size_t c = 0; c < 3; c++)
        corner.colour[c] = 255 * fmin(colour[c] * (ambient + diffuse * lit), 1);
    return corner;
}

/* Twice the area of the triangle a, b, (x, y); positive if it runs counter-clockwise. */
static double area(const ScreenVertex *a, const ScreenVertex *b, double x, double y)
{
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static void shade(const Canvas *canvas, const ScreenVertex corners[3], size_t x, size_t y)
{
    double weights[3];
    double total = 0;
    double nearness = 0;
    for (size_t i = 0; i < 3; i++) {
        const double part =
            area(&corners[(i + 1) % 3], &corners[(i + 2) % 3], (double)x + 0.5, (double)y + 0.5);
        if (!(part >= 0))
            return;
        weights[i] = part * corners[i].nearness;
        nearness += weights[i];
        total += part;
    }
    if (!(nearness / total > canvas->nearness[y * HALF + x]))
        return;
    canvas->nearness[y * HALF + x] = nearness / total;
    for (size_t c = 0; c < 3; c++)
        canvas->pixels[((HEIGHT - 1 - y) * WIDTH + x) * 3 + c] =
            (weights[0] * corners[0].colour[c] + weights[1] * corners[1].colour[c] +
             weights[2] * corners[2].colour[c]) /
            nearness;
}

static size_t pixel_within(double at, size_t size)
{
    return (size_t)fmin(fmax(at, 0), (double)size - 1);
}

/* A triangle that faces away has no pixel with three positive areas, and so is culled. */
static void fill(const Canvas *canvas, ScreenVertex a, ScreenVertex b, ScreenVertex c)
{
    const ScreenVertex corners[3] = {a, b, c};
    const size_t left = pixel_within(fmin(a.x, fmin(b.x, c.x)), HALF);
    const size_t right = pixel_within(fmax(a.x, fmax(b.x, c.x)), HALF);
    const size_t top = pixel_within(fmax(a.y, fmax(b.y, c.y)), HEIGHT);
    for (size_t y = pixel_within(fmin(a.y, fmin(b.y, c.y)), HEIGHT); y <= top; y++) {
        for (size_t x = left; x <= right; x++)
            shade(canvas, corners, x, y);
    }
}

static void draw_block(const Canvas *canvas, const Block *block)
{
    static const float unset[4] = {0};
    const float *normal = unset;
    const float *colour = unset;
    const size_t sides = block->primitive == PRIMITIVE_QUADS ? 4 : 3;
    ScreenVertex corners[4] = {0};
    size_t count = 0;
    for (size_t i = 0; i < block->calls.count; i++) {
        const AttributeValue *call = &block->calls.items[i];
        normal = call->attribute.kind == ATTRIBUTE_NORMAL ? call->value : normal;
        colour = call->attribute.kind == ATTRIBUTE_COLOR ? call->value : colour;
        if (call->attribute.kind != ATTRIBUTE_POSITION)
            continue;
        const size_t at = count++ % sides;
        corners[at] = project(canvas, call->value, normal, colour);
        if (at >= 2)
            fill(canvas, corners[0], corners[at - 1], corners[at]);
    }
}

static double edge_strength(const Array *frame, size_t x, size_t y)
{
    Gradient brightness = {0};
    for (size_t c = 0; c < 3; c++) {
        const Gradient gradient = window_gradient((Window){frame, x, y, c});
        brightness.across += luma[c] * gradient.across;
        brightness.down += luma[c] * gradient.down;
    }
    return gradient_strength(brightness);
}

static void draw_backdrop(const Canvas *canvas, const Array *frame)
{
    for (size_t y = 0; y < HEIGHT; y++) {
        for (size_t x = 0; x < HALF; x++) {
            double sum = 0;
            for (size_t i = 0; i < 4; i++)
                sum += edge_strength(frame, 2 * x + i % 2, 2 * y + i / 2);
            for (size_t c = 0; c < 3; c++) {
                canvas->pixels[(y * WIDTH + x) * 3 + c] = 255 * background[c];
                canvas->pixels[(y * WIDTH + HALF + x) * 3 + c] = tint[c] * sum / 4;
            }
        }
    }
}

bool reference_cockpit(Computation *computation, Error *error)
{
    const Array *frame = reference_picture(computation, "camera", error);
    const Geometry *mesh = pipeline_find_geometry(computation->pipeline, "aircraft");
    if (!frame)
        return false;
    if (!mesh || frame->shape.size[0] != 2 * HEIGHT || frame->shape.size[1] != WIDTH)
        return fail(error, ERROR_INPUT,
                    "the reference needs the geometry 'aircraft' and a frame of 1920x1080");
    Array *display =
        reference_output(computation, "display", (Shape){3, {HEIGHT, WIDTH, 3}}, error);
    if (!display)
        return false;
    const Canvas canvas = {display->data,
                           arena_alloc(computation->arena, HALF * HEIGHT, sizeof(double)),
                           computation->turn};
    draw_backdrop(&canvas, frame);
    for (size_t i = 0; i < mesh->blocks.count; i++)
        draw_block(&canvas, &mesh->blocks.items[i]);
    return true;
}
