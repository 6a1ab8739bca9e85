/* glPixelMap and its queries. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

/* Its whole number is the map's place. */
static void set_pixel_map(const LegacyCall *call)
{
    float *values = legacy_gl->pixel_map_values[call->i[0]];
    if (legacy_change()) {
        (void)memcpy((void *)values, call->data, call->size);
        legacy_gl->pixel_maps[call->i[0]] = (PixelMap){values, call->size / sizeof(float)};
    }
}

void legacy_give_pixel_map(GLenum name, GLsizei size, GLenum type, const void *values)
{
    static float numbers[LEGACY_MAP_SIZE];
    const GLenum place = name - GL_PIXEL_MAP_I_TO_I;
    const size_t count = (size_t)size;
    const bool takes_indices = name <= GL_PIXEL_MAP_I_TO_A;
    unsigned char *memory = NULL;
    if (!legacy_check(place < (GLenum)PIXEL_MAPS, GL_INVALID_ENUM) ||
        !legacy_check(size > 0 && (!takes_indices || (count & (count - 1U)) == 0U),
                      GL_INVALID_VALUE)) {
        return;
    }
    if (count > LEGACY_COUNT(numbers)) {
        legacy_lacks("pixel maps of more than 256 values");
        legacy_spoil();
    } else if (legacy_resolve(legacy_gl->client.unpack_buffer, values, count * number_size(type),
                              &memory)) {
        const LegacyCall call = {.run = set_pixel_map,
                                 .i = {[0] = (GLint)place},
                                 .data = numbers,
                                 .size = count * sizeof(float)};
        for (size_t i = 0; i < count; i++) {
            const double given = number_in_memory(&memory[i * number_size(type)], type);
            numbers[i] = pixel_map_value(name, (float)given, type);
        }
        legacy_submit(&call);
    } else {
        /* It lies past the buffer's end. */
    }
}

void legacy_get_pixel_map(GLenum name, GLenum type, void *values)
{
    const GLenum place = name - GL_PIXEL_MAP_I_TO_I;
    if (!legacy_check(place < (GLenum)PIXEL_MAPS, GL_INVALID_ENUM)) {
        return;
    }
    const PixelMap *map = &legacy_gl->pixel_maps[place];
    const size_t size = number_size(type);
    const size_t count = map->count > 0U ? map->count : 1U;
    const double largest = number_largest(type);
    const double unit = name >= GL_PIXEL_MAP_I_TO_R ? largest : 1.0;
    unsigned char *memory = NULL;
    const bool fits = legacy_resolve(legacy_gl->client.pack_buffer, values, count * size, &memory);
    for (size_t i = 0; fits && i < count; i++) {
        const float value = map->count > 0U ? map->values[i] : 0.0F;
        legacy_put_number(&memory[i * size], type,
                          type == GL_FLOAT ? (double)value : (double)value * unit);
    }
}
