/* The accumulation buffer: an image of floats, as large as the window. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

/* The part of the window that glAccum works on. It is empty where nothing can be done. */
static LegacyRect prepare_sums(void)
{
    static const LegacyRect nothing = {0, 0, 0, 0};
    LegacyImage *sums = &legacy_gl->accumulation;
    const LegacyImage *window = legacy_window_image();
    LegacyTargets targets;
    const bool is_ready = legacy_list_targets(&targets) && targets.is_window &&
                          ((sums->width == window->width && sums->height == window->height) ||
                           legacy_define_image(sums, GL_RGBA32F, window->width, window->height));
    return is_ready ? legacy_intersect(legacy_writable(&targets), legacy_level_rect(window, 0))
                    : nothing;
}

void legacy_clear_accumulation(void)
{
    const LegacyRect region = prepare_sums();
    LegacyRect tile = legacy_first_tile(region);
    while (tile.height > 0) {
        for (size_t i = 0; i < 4U * legacy_area(tile); i++) {
            legacy_tile[i / 4U][i % 4U] =
                fminf(fmaxf(legacy_gl->state.clear_accum[i % 4U], -1.0F), 1.0F);
        }
        legacy_write_tile(&legacy_gl->accumulation, 0, tile);
        tile = legacy_tile_after(region, tile);
    }
}

static float from_srgb(float value)
{
    return value > 0.04045F ? powf((value + 0.055F) / 1.055F, 2.4F) : value / 12.92F;
}

static float to_srgb(float value)
{
    return value > 0.0031308F ? 1.055F * powf(value, 1.0F / 2.4F) - 0.055F : 12.92F * value;
}

static float operate(GLenum operation, float value, float sum, float color, size_t channel)
{
    const bool is_srgb = legacy_tables.accumulates_in_srgb && channel < 3U;
    if (operation == GL_RETURN) {
        const float result = fminf(fmaxf(sum * value, 0.0F), 1.0F);
        return legacy_gl->state.output.color_mask[channel] == 0.0F ? color
               : is_srgb                                           ? to_srgb(result)
                                                                   : result;
    }
    const float kept = operation == GL_LOAD ? 0.0F : sum;
    return operation == GL_ADD    ? sum + value
           : operation == GL_MULT ? sum * value
                                  : (is_srgb ? from_srgb(color) : color) * value + kept;
}

/* The colours that the operation reads or writes. NULL if it has nothing to do. */
static LegacyImage *colors_for(GLenum operation)
{
    LegacyTargets targets;
    if (operation == GL_RETURN) {
        return legacy_find_targets(&targets) ? targets.colors[0] : NULL;
    }
    return operation <= GL_LOAD ? legacy_read_source() : legacy_window_image();
}

void legacy_accumulate(const LegacyCall *call)
{
    static LegacyTexel colors[LEGACY_TILE];
    const GLenum operation = (GLenum)call->i[0];
    LegacyImage *sums = &legacy_gl->accumulation;
    if (!legacy_check(operation >= GL_ACCUM && operation <= GL_ADD, GL_INVALID_ENUM) ||
        !legacy_change() ||
        !legacy_check(legacy_gl->draw_framebuffer->id.name == 0U &&
                          legacy_gl->read_framebuffer->id.name == 0U,
                      GL_INVALID_OPERATION)) {
        return;
    }
    const LegacyRect region = prepare_sums();
    LegacyImage *window = region.width > 0 ? colors_for(operation) : NULL;
    LegacyRect tile = legacy_first_tile(region);
    while (window != NULL && tile.height > 0 && legacy_read_tile(window, tile)) {
        (void)memcpy(colors, legacy_tile, legacy_area(tile) * sizeof colors[0]);
        (void)legacy_read_tile(sums, tile);
        for (size_t i = 0; i < 4U * legacy_area(tile); i++) {
            float *sum = &legacy_tile[i / 4U][i % 4U];
            *sum = operate(operation, call->f[0], *sum, colors[i / 4U][i % 4U], i % 4U);
        }
        legacy_write_tile(operation == GL_RETURN ? window : sums, 0, tile);
        tile = legacy_tile_after(region, tile);
    }
}
