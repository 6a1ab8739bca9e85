/* glBitmap, glDrawPixels and glCopyPixels. Pixels that arrive unchanged are an upload or a copy.
 * All others are a draw, and so are bitmaps. A line of text becomes one draw. */
#include "capture/machine/calls.h"

#include <math.h>
#include <string.h>

static const RasterPosition *raster_of(const Machine *machine)
{
    return &machine->context->state.current.raster;
}

static bool is_drawable(const RasterPosition *raster, const float at[2])
{
    return !raster->is_clipped && fabsf(at[0]) < PIXELS_MAX_SIDE && fabsf(at[1]) < PIXELS_MAX_SIDE;
}

static Operation *begin_stamps(Machine *machine, const Call *call, uint32_t *slots)
{
    Operation *operation = draw_begin(machine, call, slots);
    Draw *draw = &operation->command.draw;
    operation_blame(operation, raster_of(machine)->problem);
    if (*slots >> SLOT_TEXCOORD != 0)
        operation_blame(operation, raster_of(machine)->texture_problem);
    if (draw->program->shaders[STAGE_VERTEX])
        operation_blame(
            operation,
            problem_new(machine, call, "a pipeline draws pixels with no vertex program in use"));
    draw_drop_vertex_state(draw);
    *slots &= ~(1U << SLOT_NORMAL);
    if (draw->fixed.fog != FOG_OFF || draw->program->shaders[STAGE_FRAGMENT]) {
        draw->fixed.fog_source = FOG_FROM_COORDINATE;
        *slots |= 1U << SLOT_FOG_COORD;
    }
    return operation;
}

void bitmaps_flush(Machine *machine)
{
    BitmapBatch *batch = &machine->bitmaps;
    if (!batch->operation)
        return;
    const Geometry geometry = {.form = GEOMETRY_BITMAPS, .stamps = batch->stamps};
    draw_finish(machine, batch->operation, &geometry, batch->slots, &batch->values);
    batch->operation = NULL;
    batch->stamps.count = 0;
}

/* In the form of a Stamp, with one copy of each glyph. NULL if the trace lacks some of them. */
static const uint8_t *unpack_bits(Machine *machine, const Call *call, const Stamp *stamp)
{
    const PixelState *pixels = &machine->context->client.pixels;
    const Bytes memory = pixels->unpack_buffer
                             ? buffer_bytes(pixels->unpack_buffer, size_at(call, 6))
                             : trace_bytes(argument(call, 6));
    Text *key = &machine->key;
    key->size = 0;
    text_add(key, "bits");
    if (!machine_afford(machine, call, sizeof *stamp) ||
        !bitmap_unpack(key, &pixels->unpack, memory, stamp->width, stamp->height))
        return NULL;
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(key));
    if (!entry->value)
        entry->value =
            arena_copy(machine->arena, text_bytes(key).data + strlen("bits"), stamp_size(stamp));
    return entry->value;
}

static void add_bitmap(Machine *machine, const Call *call, Stamp stamp)
{
    BitmapBatch *batch = &machine->bitmaps;
    const Currents *values = &raster_of(machine)->values;
    if (!batch->operation || raster_of(machine)->problem ||
        !floats_equal(values->values[0], batch->values.values[0], sizeof *values / sizeof(float))) {
        immediate_flush(machine);
        batch->operation = begin_stamps(machine, call, &batch->slots);
        batch->values = *values;
    }
    batch->operation->last_call = machine->traced_call;
    stamp.bits = unpack_bits(machine, call, &stamp);
    if (stamp.bits)
        vec_push(machine->arena, &batch->stamps, stamp);
    else
        operation_blame(batch->operation,
                        problem_new(machine, call, "the trace lacks some of the bitmap"));
}

/* An empty bitmap is the usual way to move the raster position. */
static void draw_bitmap(Machine *machine, const Call *call)
{
    /* A position that was meant to be whole can fall just short of it. Mesa allows this much. */
    const float shortfall = 1e-4F;
    RasterPosition *raster = &machine->context->state.current.raster;
    float origin_and_move[4] = {0};
    floats_at(call, 2, origin_and_move, 4);
    const float at[2] = {floorf(raster->at[0] + shortfall - origin_and_move[0]),
                         floorf(raster->at[1] + shortfall - origin_and_move[1])};
    const int width = int_at(call, 0), height = int_at(call, 1);
    const bool has_bits =
        argument(call, 6)->kind != TRACE_NULL || machine->context->client.pixels.unpack_buffer;
    if (machine->batch.is_open)
        return;
    if (width > 0 && height > 0 && has_bits && (is_drawable(raster, at) || raster->problem))
        add_bitmap(machine, call,
                   is_drawable(raster, at) ? (Stamp){(int)at[0], (int)at[1], raster->depth, width,
                                                     height, .zoom = {1, 1}}
                                           : (Stamp){.width = width, .height = height});
    raster->at[0] += origin_and_move[2];
    raster->at[1] += origin_and_move[3];
}

static bool is_fixed_texturing(const ServerState *state)
{
    bool found = false;
    for (unsigned unit = 0; unit < MAX_UNITS; unit++)
        found |= fixed_texture(state, unit) != NULL;
    return found;
}

/* Whether the fragment stage does more than pass a pixel's colour on. */
static bool shades_pixels(const Machine *machine)
{
    const Linked *glsl = glsl_in_use(machine);
    return is_enabled(machine, GL_FRAGMENT_PROGRAM_ARB) || (glsl && glsl->stages[STAGE_FRAGMENT]) ||
           is_fixed_texturing(&machine->context->state) || is_enabled(machine, GL_FOG) ||
           is_enabled(machine, GL_COLOR_SUM);
}

static bool arrives_unchanged(Machine *machine)
{
    const ServerState *state = &machine->context->state;
    const bool *mask = state->settings.color_mask;
    const Targets targets = framebuffer_targets(machine);
    return !shades_pixels(machine) &&
           !settings_touch_pixels(machine, targets.depth || targets.stencil) && mask[0] &&
           mask[1] && mask[2] && mask[3] && state->pixel.zoom[0] == 1 && state->pixel.zoom[1] == 1;
}

/* A pixel rectangle covers the pixels whose centres lie in it. Empty if it is not drawn. */
static Rect raster_rect(const Machine *machine, int width, int height)
{
    const float *at = raster_of(machine)->at;
    if (!is_drawable(raster_of(machine), at) || width > PIXELS_MAX_SIDE || height > PIXELS_MAX_SIDE)
        return (Rect){0};
    return (Rect){(int)ceilf(at[0] - 0.5F), (int)ceilf(at[1] - 0.5F), width, height};
}

Image *holding_image(Machine *machine, TextureTarget target, Format format, Rect size)
{
    machine->key.size = 0;
    text_format(&machine->key, "pixels %d %d %d %d", target, format, size.width, size.height);
    MapEntry *entry = map_enter(machine->arena, &machine->interned, text_bytes(&machine->key));
    if (!entry->value)
        entry->value = image_new(machine, "pixels", target, format, size.width, size.height);
    return entry->value;
}

/* Under a zoom that is no whole number, Mesa puts a rectangle at another place in a framebuffer
 * object than in a window. A textured quad lies where GL says in both. */
static void draw_as_quad(Machine *machine, Operation *operation, Image *image, const Stamp *stamp)
{
    static const float corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Draw *draw = &operation->command.draw;
    draw->viewport = texture_rect(draw->targets[0]);
    AttributeValue calls[2 * COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const float s = corners[i][0], t = corners[i][1];
        const float x = (float)stamp->x + s * (float)stamp->width * stamp->zoom[0];
        const float y = (float)stamp->y + t * (float)stamp->height * stamp->zoom[1];
        calls[2 * i] = (AttributeValue){{.kind = ATTRIBUTE_TEXCOORD}, 2, {s, t, 0, 1}};
        calls[2 * i + 1] =
            (AttributeValue){{.kind = ATTRIBUTE_POSITION},
                             3,
                             {x / (float)draw->viewport.width * 2 - 1,
                              y / (float)draw->viewport.height * 2 - 1, 2 * stamp->depth - 1, 1}};
    }
    vec_push(machine->arena, &draw->bindings,
             (Binding){.texture = &image->texture, .env = ENV_REPLACE});
    operation->samplings = arena_new(machine->arena, Sampling);
    Block block = {PRIMITIVE_TRIANGLE_FAN, {.items = calls, .count = COUNT_OF(calls)}};
    draw_finish(machine, operation, &(Geometry){.blocks = {.items = &block, .count = 1}}, 0,
                &raster_of(machine)->values);
}

static void draw_image(Machine *machine, const Call *call, Image *image, Rect at)
{
    const float *zoom = machine->context->state.pixel.zoom;
    Stamp stamp = {at.x,     at.y,      raster_of(machine)->depth,
                   at.width, at.height, .zoom = {zoom[0], zoom[1]}};
    uint32_t slots = 0;
    Operation *operation = begin_stamps(machine, call, &slots);
    if ((zoom[0] != rintf(zoom[0]) || zoom[1] != rintf(zoom[1])) && !shades_pixels(machine) &&
        operation->command.draw.target_count > 0) {
        draw_as_quad(machine, operation, image, &stamp);
        return;
    }
    operation->command.draw.pixels = &image->texture;
    const Geometry geometry = {.form = GEOMETRY_PIXELS, .stamps = {&stamp, 1, 1}};
    draw_finish(machine, operation, &geometry, slots & ~(1U << SLOT_COLOR),
                &raster_of(machine)->values);
}

/* False if the rectangle has no place in a pipeline, which its targets then know. */
static bool can_follow(Machine *machine, const Call *call, GLenum contents)
{
    const Problem *problem = framebuffer_targets(machine).problem;
    static const GLenum others[] = {GL_DEPTH, GL_STENCIL, GL_DEPTH_COMPONENT, GL_DEPTH_STENCIL};
    if (enum_index(contents, others, COUNT_OF(others)) >= 0) {
        problem = problem_new(
            machine, call,
            "a pipeline draws no rectangles of depths, and copies none of stencil values");
        image_spoil(machine, call, framebuffer_targets(machine).stencil, problem);
    }
    if (!problem)
        problem =
            raster_of(machine)->problem ? raster_of(machine)->problem : switches_problem(machine);
    if (problem)
        framebuffer_spoil(machine, call, problem);
    return !problem;
}

static void draw_pixels(Machine *machine, const Call *call)
{
    const Rect at = raster_rect(machine, int_at(call, 0), int_at(call, 1));
    const Targets targets = framebuffer_targets(machine);
    if (!can_follow(machine, call, enum_at(call, 2)) || rect_is_empty(at))
        return;
    if (enum_at(call, 2) == GL_STENCIL_INDEX) {
        stencil_draw_pixels(machine, call, at);
        return;
    }
    if (!arrives_unchanged(machine)) {
        const bool is_bytes =
            enum_at(call, 3) == GL_UNSIGNED_BYTE || targets.count == 0 ||
            !format_info(targets.colors[targets.count - 1]->texture.format)->is_float;
        Image *image =
            holding_image(machine, TARGET_2D, is_bytes ? FORMAT_RGBA8 : FORMAT_RGBA32F, at);
        upload_rectangle(machine, call, image, texture_rect(&image->texture), everywhere);
        draw_image(machine, call, image, at);
        return;
    }
    for (size_t i = 0; i < targets.count; i++) {
        if (targets.colors[i])
            upload_rectangle(machine, call, targets.colors[i], at, framebuffer_clip(machine));
    }
}

static void copy_pixels(Machine *machine, const Call *call)
{
    const Rect from = rect_at(call, 0), at = raster_rect(machine, from.width, from.height);
    if (!can_follow(machine, call, enum_at(call, 4)) || rect_is_empty(at))
        return;
    const Problem *problem = NULL;
    Image *source =
        arrives_unchanged(machine) ? NULL : framebuffer_source(machine, call, false, &problem);
    if (!source) {
        copy_to_targets(machine, call, from, at, problem);
        return;
    }
    Image *image = holding_image(machine, TARGET_2D, source->texture.format, at);
    copy_add(machine, call, source, from, image, 0, 0);
    draw_image(machine, call, image, at);
}

static void set_zoom(Machine *machine, const Call *call)
{
    floats_at(call, 0, machine->context->state.pixel.zoom, 2);
}

const CallRule rectangle_rules[] = {
    {"glBitmap", draw_bitmap, CALL_READS_CLIENT | CALL_IN_BATCH, 0},
    {"glDrawPixels", draw_pixels, CALL_READS_CLIENT, 0},
    {"glCopyPixels", copy_pixels, 0, 0},
    {"glPixelZoom", set_zoom, 0, 0},
    {0},
};
