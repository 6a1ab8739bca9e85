#include "capture/recording/orientation.h"

#include "core/pipeline/effects.h"
#include "core/pipeline/parameters.h"
#include "core/pipeline/raster.h"
#include "shader/uses.h"

#include <string.h>

/* By texture index: those that frames are read from, and their depth buffers. */
static bool *find_windows(const Pipeline *pipeline, const Commands *commands)
{
    bool *is_window = arena_alloc(pipeline->arena, pipeline->textures.count, sizeof *is_window);
    for (size_t i = commands->count; i-- > 0;) {
        const Command *command = commands->items[i];
        const Draw *draw = &command->draw;
        if (command->kind == COMMAND_READ && command->transfer.port->is_image)
            is_window[command->transfer.texture->index] = true;
        if (command->kind == COMMAND_DRAW && draw->depth_target && draw->target_count > 0)
            is_window[draw->depth_target->index] |= is_window[draw->targets[0]->index];
    }
    return is_window;
}

/* A vertex shader need not heed the projection. */
static bool knows_its_way_up(const Program *program)
{
    const Shader *fragment = program->shaders[STAGE_FRAGMENT];
    return program->shaders[STAGE_VERTEX] || shader_uses(fragment, "gl_FragCoord") ||
           shader_uses(fragment, "dFdy");
}

/* The window that the command works on, or NULL. `can_turn` is cleared if that is not all. */
static const Texture *window_of(const Command *command, const bool *is_window, bool *can_turn)
{
    const Effects effects = command_effects(command);
    const Texture *window = NULL;
    bool is_mixed = command->kind == COMMAND_COPY;
    for (size_t i = 0; i < effects.count; i++) {
        const TextureAccess *access = &effects.items[i];
        window = is_window[access->texture->index] ? access->texture : window;
        is_mixed |= command->kind == COMMAND_DRAW &&
                    access->is_attached != is_window[access->texture->index];
    }
    *can_turn &=
        !window ||
        !(is_mixed || (command->kind == COMMAND_DRAW && knows_its_way_up(command->draw.program)));
    return window;
}

static void turn_rect(Rect *rect, int height)
{
    rect->y = height - rect->y - rect->height;
}

static void turn_transfer(Transfer *transfer, int height)
{
    turn_rect(&transfer->region, height);
    transfer->layout.offset += (transfer->region.height - 1) * transfer->layout.y_stride;
    transfer->layout.y_stride = -transfer->layout.y_stride;
}

static void turn_stamps(Arena *arena, Geometry *geometry, int height)
{
    vec_unshare(arena, &geometry->stamps);
    for (size_t i = 0; i < geometry->stamps.count; i++) {
        Stamp *stamp = &geometry->stamps.items[i];
        stamp->y = height - stamp->y;
        if (!stamp->bits) {
            stamp->zoom[1] = -stamp->zoom[1];
            continue;
        }
        const size_t row = stamp_row_size(stamp), size = stamp_size(stamp);
        uint8_t *bits = arena_alloc(arena, size, 1);
        for (size_t at = 0; at < size; at += row)
            memcpy(bits + at, stamp->bits + size - row - at, row);
        stamp->bits = bits;
        stamp->y -= stamp->height;
    }
}

static void turn_stipple(Arena *arena, State *state, int height)
{
    enum { ROW = STIPPLE_SIZE / 8 };
    const PolygonStipple upright = state_polygon_stipple(state);
    PolygonStipple turned;
    for (size_t y = 0; y < STIPPLE_SIZE; y++)
        memcpy(&turned.bytes[y * ROW],
               &upright.bytes[((size_t)height + STIPPLE_SIZE - 1 - y) % STIPPLE_SIZE * ROW], ROW);
    for (unsigned i = 0; i < state_info(STATE_POLYGON_STIPPLE)->count; i++)
        state_set(arena, state, STATE_POLYGON_STIPPLE, i, polygon_stipple_part(&turned, i).value);
}

/* Draws share their geometry, so `turned` holds those that have been changed. */
static void turn_draw(Arena *arena, Draw *draw, int height, Map *turned)
{
    turn_rect(&draw->viewport, height);
    if (draw->has_scissor)
        turn_rect(&draw->scissor, height);
    if (geometry_has_stamps(draw->geometry)) {
        MapEntry *entry = map_enter(arena, turned, bytes_of_string(draw->geometry->name));
        if (!entry->value)
            turn_stamps(arena, draw->geometry, height);
        entry->value = draw->geometry;
        return;
    }
    Mat4 projection = state_matrix(&draw->state, STATE_PROJECTION, 0);
    for (size_t column = 0; column < 4; column++)
        projection.m[4 * column + 1] = 0 - projection.m[4 * column + 1];
    vec_unshare(arena, &draw->state);
    state_set(arena, &draw->state, STATE_PROJECTION, 0, projection.m);
    const Formula *calls = formulas_find_written(&draw->formulas, state_site(STATE_PROJECTION, 0));
    if (calls) {
        const Formula *mirror =
            FORMULA(arena, SCALE, formula_constant(arena, (const double[]){1, -1, 1}, 3));
        formulas_put(arena, &draw->formulas, state_site(STATE_PROJECTION, 0),
                     FORMULA(arena, PRODUCT, mirror, calls));
    }
    draw->front_face = draw->front_face == WINDING_CCW ? WINDING_CW : WINDING_CCW;
    FixedFunction *fixed = &draw->fixed;
    if (fixed->point_sprite)
        fixed->sprite_origin =
            fixed->sprite_origin == ORIGIN_UPPER_LEFT ? ORIGIN_LOWER_LEFT : ORIGIN_UPPER_LEFT;
    if (fixed->polygon_stipple)
        turn_stipple(arena, &draw->state, height);
}

bool turn_windows_over(Pipeline *pipeline)
{
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    const bool *is_window = find_windows(pipeline, &commands);
    bool can_turn = true, has_window = false;
    for (size_t i = 0; i < commands.count; i++)
        has_window |= window_of(commands.items[i], is_window, &can_turn) != NULL;
    Map turned = {0};
    for (size_t i = 0; can_turn && i < commands.count; i++) {
        Command *command = commands.items[i];
        const Texture *window = window_of(command, is_window, &can_turn);
        if (window && command->kind == COMMAND_DRAW)
            turn_draw(pipeline->arena, &command->draw, window->height, &turned);
        else if (window && command->kind == COMMAND_CLEAR)
            turn_rect(&command->clear.region, window->height);
        else if (window)
            turn_transfer(&command->transfer, window->height);
    }
    return can_turn && has_window;
}
