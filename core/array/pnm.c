/* Netpbm's PGM and PPM, as text (P2, P3) or as bytes (P5, P6). */
#include "core/array/formats.h"

#include "core/array/picture.h"
#include "core/base/file.h"

#include <ctype.h>
#include <stdint.h>
#include <strings.h>

typedef struct PnmCursor {
    const unsigned char *at;
    const unsigned char *end;
} PnmCursor;

static void skip_comment(PnmCursor *cursor)
{
    if (cursor->at == cursor->end || *cursor->at != '#')
        return;
    while (cursor->at < cursor->end && *cursor->at != '\n' && *cursor->at != '\r')
        cursor->at++;
}

/* Reads a decimal number. It stops growing past ARRAY_MAX_SCALARS, so it cannot overflow. */
static bool read_decimal(PnmCursor *cursor, size_t *value)
{
    for (skip_comment(cursor); cursor->at < cursor->end && isspace(*cursor->at);
         skip_comment(cursor))
        cursor->at++;
    const unsigned char *start = cursor->at;
    for (*value = 0; cursor->at < cursor->end && isdigit(*cursor->at); cursor->at++)
        *value = *value > ARRAY_MAX_SCALARS ? *value : *value * 10 + (size_t)(*cursor->at - '0');
    return cursor->at > start;
}

typedef struct PnmHeader {
    bool is_text;
    Shape shape;
    size_t white;
} PnmHeader;

static bool parse_header(const char *file, PnmCursor *cursor, PnmHeader *header, Error *error)
{
    const unsigned char kind = cursor->at[1];
    cursor->at += 2;
    if (kind == '1' || kind == '4')
        return fail_in(file, error, "the file is a PBM bitmap: convert it to PGM or PNG");
    *header = (PnmHeader){kind < '4', {3, {0, 0, kind == '3' || kind == '6' ? 3 : 1}}, 0};
    if (!read_decimal(cursor, &header->shape.size[1]) ||
        !read_decimal(cursor, &header->shape.size[0]) || !read_decimal(cursor, &header->white) ||
        shape_elements(header->shape) == 0 || header->white == 0 || header->white > UINT16_MAX)
        return fail_in(file, error, "the header needs a width, a height and a maximum up to 65535");
    const size_t samples = shape_elements(header->shape);
    const size_t size = !header->is_text && header->white > UINT8_MAX ? 2 : 1;
    skip_comment(cursor);
    const size_t left = (size_t)(cursor->end - cursor->at);
    if (samples > ARRAY_MAX_SCALARS)
        return fail_at(error, ERROR_LIMIT, (Location){.file = file},
                       "the picture is past the limit of %d numbers", ARRAY_MAX_SCALARS);
    if (left <= samples * size)
        return fail_in(file, error, "the picture is cut short");
    /* One blank ends the header, but Windows programs write CR LF. The LF could also be the first
     * sample, so the file's length decides. */
    const bool has_crlf =
        left == samples * size + 2 && cursor->at[0] == '\r' && cursor->at[1] == '\n';
    cursor->at += has_crlf ? 2 : 1;
    return true;
}

static bool read_samples(const char *file, PnmCursor *cursor, const PnmHeader *header, Array *array,
                         Error *error)
{
    const double scale = element_info(array->type)->max / (double)header->white;
    const size_t count = array_scalars(array);
    for (size_t i = 0; i < count; i++) {
        size_t value = 0;
        if (header->is_text && !read_decimal(cursor, &value))
            return fail_in(file, error, "sample %zu of %zu is missing or no number", i + 1, count);
        for (size_t j = 0; !header->is_text && j < element_info(array->type)->scalar_size; j++)
            value = value << 8U | *cursor->at++;
        if (value > header->white)
            return fail_in(file, error, "sample %zu is above the maximum of %zu", i + 1,
                           header->white);
        array_set(array, i, (double)value * scale);
    }
    return true;
}

Array *pnm_parse(Arena *arena, const char *file, Bytes contents, Error *error)
{
    const unsigned char *bytes = (const unsigned char *)contents.data;
    PnmCursor cursor = {bytes, bytes + contents.size};
    PnmHeader header;
    if (!parse_header(file, &cursor, &header, error))
        return NULL;
    const ElementType type = header.white > UINT8_MAX ? ELEMENT_UINT16 : ELEMENT_UINT8;
    Array *array = array_new_for(arena, file, type, header.shape, error);
    return array && read_samples(file, &cursor, &header, array, error) ? array : NULL;
}

bool pnm_serialize(Arena *arena, const Array *array, const char *file, Bytes *contents,
                   Error *error)
{
    const bool is_grey = strcasecmp(path_extension(file), ".pgm") == 0;
    const bool is_wide = array->type == ELEMENT_UINT16;
    const Array *picture = picture_convert(arena, array, is_wide ? ELEMENT_UINT16 : ELEMENT_UINT8,
                                           is_grey ? 1 : 3, error);
    if (!picture) {
        error_prefix(error, "%s", file);
        return false;
    }
    Text text = {.arena = arena};
    text_format(&text, "P%d\n%zu %zu\n%d\n", is_grey ? 5 : 6, picture->shape.size[1],
                picture->shape.size[0], is_wide ? UINT16_MAX : UINT8_MAX);
    if (!is_wide)
        text_append(&text, picture->data, array_bytes(picture));
    for (size_t i = 0, count = is_wide ? array_scalars(picture) : 0; i < count; i++) {
        const uint16_t sample = ((const uint16_t *)picture->data)[i];
        text_append(&text, (const uint8_t[]){(uint8_t)(sample >> 8U), (uint8_t)sample}, 2);
    }
    *contents = text_bytes(&text);
    return true;
}
