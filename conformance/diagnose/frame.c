#include "conformance/diagnose/frame.h"

#include "conformance/compare.h"
#include "conformance/diagnose/inquiry.h"
#include "core/base/ascii.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CHANNELS = 3, CELLS_ACROSS = 8 };

bool read_is_frame(const Transfer *read)
{
    const Port *port = read->port;
    return port->is_image && port->type == ELEMENT_UINT8 && port->shape.rank == 3 &&
           shape_equal(
               port->shape,
               (Shape){3, {(size_t)read->region.height, (size_t)read->region.width, CHANNELS}}) &&
           string_starts_with(port->name, "frame") && is_digit(port->name[strlen("frame")]);
}

const Transfer *pipeline_find_frame(const Pipeline *pipeline, const char *name)
{
    for (size_t i = 0; i < pipeline->commands.count; i++) {
        const Command *command = pipeline->commands.items[i];
        if (command->kind == COMMAND_READ && string_equal(command->transfer.port->name, name))
            return read_is_frame(&command->transfer) ? &command->transfer : NULL;
    }
    return NULL;
}

static double largest_of(const double *errors, size_t pixel)
{
    const double *own = errors + pixel * CHANNELS;
    return fmax(own[0], fmax(own[1], own[2]));
}

/* A square of the frame. */
typedef struct FrameCell {
    double total; /* of its pixels' errors */
    double worst;
    FramePixel pixel; /* that has the worst */
} FrameCell;

static int compare_cells(const void *first, const void *second)
{
    const double a = ((const FrameCell *)first)->total, b = ((const FrameCell *)second)->total;
    return (a < b) - (a > b);
}

FollowedPixels frame_choose_pixels(const WrongFrame *frame)
{
    SCRATCH_ARENA(scratch);
    const size_t height = frame->expected->shape.size[0], width = frame->expected->shape.size[1];
    const double *errors =
        tolerance_errors(&scratch, frame->tolerance, frame->expected, frame->actual);
    FrameCell cells[CELLS_ACROSS * CELLS_ACROSS] = {0};
    for (size_t i = 0; i < width * height; i++) {
        const size_t x = i % width, y = i / width;
        FrameCell *cell =
            &cells[y * CELLS_ACROSS / height * CELLS_ACROSS + x * CELLS_ACROSS / width];
        const double error = largest_of(errors, i);
        cell->total += error;
        if (error > cell->worst)
            *cell = (FrameCell){cell->total, error, {(int)x, (int)y}};
    }
    qsort(cells, COUNT_OF(cells), sizeof *cells, compare_cells);
    /* A cell with few wrong pixels beside the others may only have a moved edge. */
    FollowedPixels pixels = {0};
    while (pixels.count < MAX_FOLLOWED && cells[pixels.count].total > cells[0].total / 4) {
        pixels.items[pixels.count] = cells[pixels.count].pixel;
        pixels.count++;
    }
    return pixels;
}

static bool writes_to(const Command *command, const Texture *texture)
{
    const Written written = command_written(command);
    for (size_t i = 0; i < written.count; i++) {
        if (written.items[i] == texture)
            return true;
    }
    return false;
}

/* The positions from the read of the frame before, or from the start, up to the frame's own. */
typedef struct FrameSpan {
    size_t first;
    size_t read;
} FrameSpan;

/* A program that shows its frames may also read its window back in the middle of one. */
static bool ends_frame_before(const Command *command, const Transfer *read)
{
    const Transfer *other = &command->transfer;
    return command->kind == COMMAND_READ && other->texture == read->texture &&
           rects_equal(other->region, read->region) &&
           (read_is_frame(other) || !read_is_frame(read));
}

static bool find_span(const Timeline *timeline, const char *output, FrameSpan *span)
{
    const Command *const *commands = timeline->commands.items;
    size_t at = 0;
    while (at < timeline->commands.count &&
           (commands[at]->kind != COMMAND_READ ||
            !string_equal(commands[at]->transfer.port->name, output)))
        at++;
    if (at == timeline->commands.count)
        return false;
    const Transfer *read = &commands[at]->transfer;
    *span = (FrameSpan){at, at};
    while (at-- > 0 && !ends_frame_before(commands[at], read))
        span->first = at;
    return true;
}

typedef struct PixelProbe {
    Pipeline *pipeline;
    const Transfer *read; /* of the frame */
    const FollowedPixels *pixels;
    bool is_upright;
    Port *port;
    size_t count; /* of the pixels that it has read */
} PixelProbe;

static void read_pixels(PixelProbe *probe)
{
    const Rect frame = probe->read->region;
    for (size_t i = 0; i < probe->pixels->count; i++) {
        const FramePixel pixel = probe->pixels->items[i];
        const int y = probe->is_upright ? frame.height - 1 - pixel.y : pixel.y;
        Transfer *read =
            &pipeline_add_command(probe->pipeline, &probe->pipeline->commands, COMMAND_READ)
                 ->transfer;
        *read = (Transfer){.port = probe->port,
                           .texture = probe->read->texture,
                           .region = {frame.x + pixel.x, frame.y + y, 1, 1},
                           .layout = layout_packed(1, CHANNELS),
                           .normalized = true};
        read->layout.offset = (ptrdiff_t)(probe->count++ * CHANNELS);
    }
}

static Moment moment_after(Arena *arena, const Command *command, size_t pass)
{
    const char *place = command_place(arena, command);
    return (Moment){command,
                    pass,
                    arena_format(arena, "%s%s%s", command_title(arena, command, pass),
                                 place ? ", at " : "", place ? place : ""),
                    {{0}}};
}

bool frame_follow(Arena *arena, const Side *side, const char *output, bool is_upright,
                  const FollowedPixels *pixels, Moments *moments, Error *error)
{
    SCRATCH_ARENA(scratch);
    Pipeline *pipeline = pipeline_clone(&scratch, side->pipeline);
    const Timeline own = timeline_of(&scratch, side->pipeline);
    const Timeline timeline = timeline_of(&scratch, pipeline);
    FrameSpan span;
    if (pixels->count == 0 || !find_span(&timeline, output, &span))
        return fail(error, ERROR_REFUSED, "no pixel of '%s' can be followed", output);
    const Transfer *read = &timeline.commands.items[span.read]->transfer;
    /* Capture may have drawn the window upside down. */
    const bool is_turned = read_is_frame(read) && read->layout.y_stride > 0;
    PixelProbe probe = {
        pipeline,
        read,
        pixels,
        is_upright && !is_turned,
        pipeline_add_port(pipeline, "followed", PORT_OUTPUT, ELEMENT_UINT8, (Shape){0}),
        0};
    *moments = (Moments){0};
    pipeline->commands = (Commands){0};
    for (size_t i = 0, pass = 0; i < timeline.commands.count; i++) {
        const Command *command = timeline.commands.items[i];
        if (i == span.first) {
            vec_push(arena, moments, (Moment){0});
            read_pixels(&probe);
        }
        vec_push(&scratch, &pipeline->commands, pipeline_derive_command(pipeline, command));
        const bool is_pass = command->kind == COMMAND_DRAW || command->kind == COMMAND_COPY;
        pass += is_pass;
        if (i >= span.first && i < span.read && writes_to(command, probe.read->texture)) {
            vec_push(arena, moments,
                     moment_after(arena, own.commands.items[i], is_pass ? pass : 0));
            read_pixels(&probe);
        }
    }
    probe.port->shape = (Shape){2, {probe.count, CHANNELS}};
    RunResult result;
    if (!pipeline_validate(pipeline, error) ||
        !runners_run(side->runners, side->level, pipeline, &(RunRequest){.inputs = side->inputs},
                     &scratch, &result, error))
        return false;
    const Array *colors = arrays_find(&result.outputs, probe.port->name);
    if (!colors || array_bytes(colors) != probe.count * CHANNELS)
        return fail(error, ERROR_PROTOCOL, "the runner did not give the pixels of '%s'", output);
    const size_t size = pixels->count * CHANNELS;
    for (size_t i = 0; i < moments->count; i++)
        memcpy(moments->items[i].colors, (const char *)colors->data + i * size, size);
    return true;
}

/* The start of a frame, its first command, and the moments at which one pixel takes a new colour.
 */
typedef VEC(const Moment *) PixelHistory;

static PixelHistory history_of(Arena *arena, const Moments *moments, size_t pixel)
{
    PixelHistory history = {0};
    for (size_t i = 0; i < moments->count; i++) {
        const Moment *moment = &moments->items[i];
        if (i == 0 || !moment[-1].title ||
            memcmp(moment->colors[pixel], moment[-1].colors[pixel], CHANNELS) != 0)
            vec_push(arena, &history, moment);
    }
    return history;
}

static bool colors_agree(const Moment *a, const Moment *b, size_t pixel, double levels)
{
    bool agree = true;
    for (size_t c = 0; c < CHANNELS; c++)
        agree = agree && abs(a->colors[pixel][c] - b->colors[pixel][c]) <= levels;
    return agree;
}

/* What each side did to one pixel after the last colour that they share. Either may be NULL. */
typedef struct Parting {
    size_t pixel;
    const Moment *expected;
    const Moment *actual;
    const Moment *shared; /* on the actual side; NULL if there is none */
} Parting;

/* With only the final colour to go by, the fault follows the last command that gave that colour.
 * If none did, the last one that changed the pixel is the likeliest. */
static Parting part_from_result(const Moment *due, const PixelHistory *got, size_t pixel,
                                double levels)
{
    for (size_t i = got->count; i-- > 2;) {
        if (colors_agree(due, got->items[i - 1], pixel, levels))
            return (Parting){pixel, NULL, got->items[i], got->items[i - 1]};
    }
    return (Parting){pixel, NULL, got->count > 1 ? got->items[got->count - 1] : NULL, NULL};
}

/* Moves both places on to the nearest pair that agrees. False if there is none. */
static bool find_agreement(const PixelHistory *due, const PixelHistory *got, size_t pixel,
                           double levels, size_t places[2])
{
    enum { LONGEST_GAP = 64 };
    for (size_t gap = 0; gap < LONGEST_GAP; gap++) {
        for (size_t i = places[0], j = places[1] + gap; i <= places[0] + gap; i++, j--) {
            if (i < due->count && j < got->count &&
                colors_agree(due->items[i], got->items[j], pixel, levels)) {
                places[0] = i;
                places[1] = j;
                return true;
            }
        }
    }
    return false;
}

static Parting find_parting(const Moments *expected, const Moments *actual, size_t pixel,
                            double levels)
{
    SCRATCH_ARENA(scratch);
    const PixelHistory due = history_of(&scratch, expected, pixel);
    const PixelHistory got = history_of(&scratch, actual, pixel);
    if (expected->count == 1 && !expected->items[0].title)
        return part_from_result(expected->items, &got, pixel, levels);
    /* What a window held before the frame is no draw's fault. */
    size_t next[] = {due.items[0]->title ? 0 : 1, 1};
    const Moment *shared = NULL;
    for (; find_agreement(&due, &got, pixel, levels, next); next[0]++, next[1]++)
        shared = got.items[next[1]];
    return (Parting){pixel, next[0] < due.count ? due.items[next[0]] : NULL,
                     next[1] < got.count ? got.items[next[1]] : NULL, shared};
}

/* A command that put a wrong colour says more than one that is missing. */
static bool tells_more(const Parting *a, const Parting *b)
{
    if (a->actual && b->actual)
        return a->actual < b->actual;
    return a->actual || (!b->actual && a->expected && (!b->expected || a->expected < b->expected));
}

static const char *color_text(Arena *arena, const Moment *moment, size_t pixel)
{
    const unsigned char *color = moment->colors[pixel];
    return arena_format(arena, "(%d, %d, %d)", color[0], color[1], color[2]);
}

static Moment last_moment(const Array *picture, const FollowedPixels *pixels)
{
    Moment moment = {0};
    for (size_t i = 0; i < pixels->count * CHANNELS; i++) {
        const FramePixel at = pixels->items[i / CHANNELS];
        const size_t pixel = (size_t)at.y * picture->shape.size[1] + (size_t)at.x;
        moment.colors[i / CHANNELS][i % CHANNELS] =
            (unsigned char)array_get(picture, pixel * CHANNELS + i % CHANNELS);
    }
    return moment;
}

static const char *parting_text(Arena *arena, const Parting *parting, FramePixel at,
                                const Moment *due)
{
    const size_t pixel = parting->pixel;
    Text text = {.arena = arena};
    text_format(&text, "pixel (%d, %d) from the top left ", at.x, at.y);
    if (parting->actual)
        text_format(&text, "becomes %s here, where ", color_text(arena, parting->actual, pixel));
    else if (parting->shared)
        text_format(&text, "stays %s, where ", color_text(arena, parting->shared, pixel));
    else
        text_add(&text, "keeps its colour, where ");
    if (parting->expected)
        text_format(&text, "it should become %s", color_text(arena, parting->expected, pixel));
    else
        text_format(&text, "it should %s %s", parting->shared ? "stay" : "end as",
                    color_text(arena, due, pixel));
    return text_string(&text);
}

void frame_blame(Arena *arena, const WrongFrame *frame, const FollowedPixels *pixels,
                 const Moments *expected, const Moments *actual, Diagnosis *diagnosis)
{
    Moment due = last_moment(frame->expected, pixels);
    Parting best = {0};
    for (size_t i = 0; i < pixels->count; i++) {
        const double levels = frame->tolerance.absolute;
        /* A replay that ends with another colour than the real frame is no guide. */
        const bool is_true = expected->count > 0 &&
                             colors_agree(&expected->items[expected->count - 1], &due, i, levels);
        const Parting parting =
            find_parting(is_true ? expected : &(Moments){&due, 1, 1}, actual, i, levels);
        if (i == 0 || tells_more(&parting, &best))
            best = parting;
    }
    diagnosis->differs = true;
    diagnosis->frame = frame->name;
    diagnosis->difference = compare_arrays(frame->expected, frame->actual);
    if (best.actual) {
        diagnosis->command = best.actual->command;
        diagnosis->pass = diagnosis->first_pass = best.actual->pass;
    }
    if (best.expected) {
        diagnosis->counterpart = best.expected->command;
        diagnosis->counterpart_title = best.expected->title;
    }
    diagnosis->cause =
        (Cause){CAUSE_UNKNOWN, best.actual || best.expected || expected->count == 0
                                   ? parting_text(arena, &best, pixels->items[best.pixel], &due)
                                   : "in a replay, the wrong pixels are alike on both sides"};
}

bool diagnose_frame(Arena *arena, const WrongFrame *frame, const Side *expected, const Side *actual,
                    Diagnosis *diagnosis, Error *error)
{
    const FollowedPixels pixels = frame_choose_pixels(frame);
    Moments due = {0}, got;
    if ((expected && !frame_follow(arena, expected, frame->name, true, &pixels, &due, error)) ||
        !frame_follow(arena, actual, frame->name, true, &pixels, &got, error))
        return false;
    frame_blame(arena, frame, &pixels, &due, &got, diagnosis);
    return true;
}
