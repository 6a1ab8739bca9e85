/* The raster position, bitmaps and the polygon stipple. A bitmap is drawn from an atlas, which
 * takes in each glyph as it first comes, and starts anew when it is full. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

enum { LARGEST_GLYPH = 64 }; /* a larger bitmap is drawn in pieces */

static size_t glyph_count;
static LegacyRect shelf; /* the free part of the atlas's last row, as high as its tallest glyph */

static float unit_range(float value)
{
    return fminf(fmaxf(value, 0.0F), 1.0F);
}

/* `at` has a depth from 0 to 1. `distance` is for fog, unless that follows the fog coordinate. */
static void arrive(const float at[4], float distance)
{
    LegacyState *state = &legacy_gl->state;
    LegacyRaster *raster = &state->raster;
    const float *range = legacy_value(state, STATE_DEPTH_RANGE, 0);
    (void)memcpy(raster->at, at, sizeof raster->at);
    (void)memcpy(raster->values, state->current, sizeof raster->values);
    raster->at[2] = unit_range(range[0] + unit_range(at[2]) * (range[1] - range[0]));
    raster->is_valid = 1.0F;
    raster->defect = NULL;
    raster->is_generated = false;
    if (legacy_gl->selection.take_batch != NULL) {
        legacy_note_hit(raster->at[2]);
    }
    for (size_t i = 0; i < 4U; i++) {
        raster->values[SLOT_COLOR][i] = unit_range(raster->values[SLOT_COLOR][i]);
        raster->values[SLOT_SECONDARY_COLOR][i] =
            unit_range(raster->values[SLOT_SECONDARY_COLOR][i]);
    }
    if (state->fog_source == (float)GL_FRAGMENT_DEPTH) {
        raster->values[SLOT_FOG_COORD][0] = distance;
    }
}

static bool is_clipped(LegacyState *state, const float eye[4], const float clip[4])
{
    bool found = !(clip[3] > 0.0F && fabsf(clip[0]) <= clip[3] && fabsf(clip[1]) <= clip[3] &&
                   fabsf(clip[2]) <= clip[3]);
    for (unsigned i = 0; i < LEGACY_CLIP_PLANES; i++) {
        const float *p = legacy_value(state, STATE_CLIP_PLANE, i);
        found = found || (state->clip_planes[i] != 0.0F &&
                          p[0] * eye[0] + p[1] * eye[1] + p[2] * eye[2] + p[3] * eye[3] < 0.0F);
    }
    return found;
}

static void light_position(LegacyState *state, const float eye[4])
{
    PointLighting lighting = {0, state->normalize != 0.0F || state->rescale_normal != 0.0F,
                              state->local_viewer != 0.0F};
    for (unsigned i = 0; i < LEGACY_LIGHTS; i++) {
        lighting.lights |= state->lights[i] != 0.0F ? 1U << i : 0U;
    }
    legacy_take_color(state->current[SLOT_COLOR]);
    light_point((StateSource){state, legacy_read_value}, lighting,
                legacy_value(state, STATE_MODELVIEW, 0), eye, state->current[SLOT_NORMAL],
                state->raster.values[SLOT_COLOR]);
}

/* It goes through the fixed vertex stage as a point does. */
static void set_position(const LegacyCall *call)
{
    LegacyState *state = &legacy_gl->state;
    const float *viewport = state->output.viewport;
    float eye[4];
    float clip[4];
    bool is_known = true;
    if (!legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION)) {
        return;
    }
    if (call->i[0] != 0) {
        arrive(call->f, 0.0F);
        return;
    }
    glrt_matrix_transform(legacy_value(state, STATE_MODELVIEW, 0), call->f, eye);
    glrt_matrix_transform(legacy_value(state, STATE_PROJECTION, 0), eye, clip);
    if (legacy_stage_source(LEGACY_VERTEX, &is_known) != 0U || !is_known) {
        state->raster.is_valid = 1.0F;
        state->raster.defect = "raster position through a vertex program";
        return;
    }
    if (is_clipped(state, eye, clip)) {
        state->raster.is_valid = 0.0F;
        return;
    }
    const float at[] = {(clip[0] / clip[3] + 1.0F) * viewport[2] / 2.0F + viewport[0],
                        (clip[1] / clip[3] + 1.0F) * viewport[3] / 2.0F + viewport[1],
                        (clip[2] / clip[3] + 1.0F) / 2.0F, clip[3]};
    arrive(at, fabsf(eye[2]));
    for (unsigned set = 0; set < TEXCOORD_SLOTS; set++) {
        const LegacyUnit *unit = &state->units[set];
        glrt_matrix_transform(legacy_value(state, STATE_TEXTURE_MATRIX, set),
                              state->current[(unsigned)SLOT_TEXCOORD + set],
                              state->raster.values[(unsigned)SLOT_TEXCOORD + set]);
        for (size_t lane = 0; lane < 4U; lane++) {
            state->raster.is_generated =
                state->raster.is_generated || unit->generates[lane] != 0.0F;
        }
    }
    if (state->lighting != 0.0F) {
        light_position(state, eye);
    }
}

bool legacy_textures_pixels(void)
{
    bool is_known = true;
    bool found = legacy_stage_source(LEGACY_FRAGMENT, &is_known) != 0U || !is_known;
    for (size_t unit = 0; !found && unit < (size_t)TEXCOORD_SLOTS; unit++) {
        found = legacy_fixed_texture(unit) != NULL;
    }
    return found;
}

bool legacy_knows_raster(void)
{
    const LegacyRaster *raster = &legacy_gl->state.raster;
    const char *defect = raster->is_generated && legacy_textures_pixels()
                             ? "raster position with generated texture coordinates"
                             : raster->defect;
    if (defect != NULL) {
        legacy_lacks(defect);
    }
    return defect == NULL;
}

void legacy_give_raster(bool is_in_window, unsigned size, GLenum type, const void *values)
{
    LegacyCall call = {.run = set_position, .f = {[3] = 1.0F}};
    call.i[0] = is_in_window ? (GLint)1 : (GLint)0;
    for (size_t i = 0; i < size; i++) {
        call.f[i] = (float)number_in_memory(&((const char *)values)[i * number_size(type)], type);
    }
    legacy_submit(&call);
}

/* The bits of a call whose first whole numbers are their width and height. */
typedef struct GivenBits {
    PixelSpan span;
    const unsigned char *memory;
    uint64_t hash; /* of all that they are read from */
} GivenBits;

static uint64_t hash_numbers(uint64_t start, const uint32_t numbers[4])
{
    uint64_t hash = start;
    for (size_t i = 0; i < 12U; i++) {
        hash = legacy_hash_byte(hash, (unsigned char)(numbers[i / 3U] >> (i % 3U * 8U)));
    }
    return hash;
}

/* False if the call has none. */
static bool find_bits(const LegacyCall *call, GivenBits *bits)
{
    const PixelSpan *span = &bits->span;
    if (call->size == 0U || !bitmap_span(&call->store, call->i[0], call->i[1], &bits->span)) {
        return false;
    }
    const uint32_t layout[] = {(uint32_t)span->row_stride, (uint32_t)span->first_bit,
                               span->swapped ? 1U : 0U, 0U};
    bits->memory = call->data;
    bits->hash = hash_numbers(LEGACY_HASH_START, layout);
    for (size_t i = span->start; i < span->end; i++) {
        bits->hash = legacy_hash_byte(bits->hash, bits->memory[i]);
    }
    return true;
}

static bool bit_at(const GivenBits *bits, int x, int y)
{
    return bitmap_bit(&bits->span, bits->memory, (size_t)x, (size_t)y);
}

/* Where it is in the table, or would go. */
static LegacyGlyph *glyph_slot(uint64_t hash)
{
    LegacyGlyph *glyphs = legacy_memory.glyphs.items;
    size_t at = (size_t)(hash >> 32U) % legacy_memory.glyphs.count;
    while (glyphs[at].hash != 0U && glyphs[at].hash != hash) {
        at = (at + 1U) % legacy_memory.glyphs.count;
    }
    return &glyphs[at];
}

static const LegacyGlyph *add_glyph(const GivenBits *bits, LegacyRect piece, uint64_t hash)
{
    static unsigned char texels[LARGEST_GLYPH * LARGEST_GLYPH][4];
    const int side = legacy_memory.atlas_side;
    if (piece.width > side - shelf.x) {
        shelf = (LegacyRect){0, shelf.y + shelf.height, 0, 0};
    }
    if (piece.height > side - shelf.y || 2U * (glyph_count + 1U) > legacy_memory.glyphs.count) {
        legacy_flush();
        (void)memset(legacy_memory.glyphs.items, 0,
                     legacy_memory.glyphs.count * sizeof(LegacyGlyph));
        glyph_count = 0;
        shelf = (LegacyRect){0, 0, 0, 0};
    }
    for (int i = 0; i < piece.width * piece.height; i++) {
        const bool is_set = bit_at(bits, piece.x + i % piece.width, piece.y + i / piece.width);
        (void)memset(texels[i], is_set ? 0xFF : 0, 4);
    }
    legacy_gpu_upload(legacy_batch.glyphs, 0,
                      (LegacyRect){shelf.x, shelf.y, piece.width, piece.height}, texels);
    LegacyGlyph *glyph = glyph_slot(hash);
    *glyph = (LegacyGlyph){hash, (uint16_t)shelf.x, (uint16_t)shelf.y};
    glyph_count++;
    shelf.x += piece.width;
    shelf.height = piece.height > shelf.height ? piece.height : shelf.height;
    return glyph;
}

static void draw_glyph(const GivenBits *bits, LegacyRect piece, const float at[2])
{
    const uint32_t place[] = {(uint32_t)piece.x, (uint32_t)piece.y, (uint32_t)piece.width,
                              (uint32_t)piece.height};
    const uint64_t hash = hash_numbers(bits->hash, place) | 1U;
    const LegacyGlyph *known = glyph_slot(hash);
    const LegacyGlyph *glyph = known->hash != 0U ? known : add_glyph(bits, piece, hash);
    const float side = (float)legacy_memory.atlas_side;
    const float left = at[0] + (float)piece.x;
    const float bottom = at[1] + (float)piece.y;
    const float width = (float)piece.width;
    const float height = (float)piece.height;
    const float corners[] = {left, bottom, left + width, bottom + height};
    const float texels[] = {(float)glyph->x / side, (float)glyph->y / side,
                            ((float)glyph->x + width) / side, ((float)glyph->y + height) / side};
    legacy_add_stamp(SHAPE_BITMAPS, corners, texels);
}

/* An empty bitmap is the usual way to move the raster position. */
static void draw_bitmap(const LegacyCall *call)
{
    /* A position that was meant to be whole can fall just short of it. Mesa allows this much. */
    const float shortfall = 1e-4F;
    const int side = legacy_memory.atlas_side;
    LegacyRaster *raster = &legacy_gl->state.raster;
    const float at[] = {floorf(raster->at[0] + shortfall - call->f[0]),
                        floorf(raster->at[1] + shortfall - call->f[1])};
    GivenBits bits;
    const bool has_bits = find_bits(call, &bits);
    const LegacyRect whole = {0, 0, has_bits ? call->i[0] : 0, has_bits ? call->i[1] : 0};
    if (!legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION) || raster->is_valid == 0.0F ||
        !legacy_is_ready()) {
        return;
    }
    if (whole.width > 0 && !legacy_knows_raster()) {
        return;
    }
    if (whole.width > 0 && legacy_batch.glyphs == NULL) {
        legacy_batch.glyphs = legacy_take_plane(PLANE_COLOR, side, side, 1);
    }
    for (int y = 0; legacy_batch.glyphs != NULL && y < whole.height; y += LARGEST_GLYPH) {
        for (int x = 0; x < whole.width; x += LARGEST_GLYPH) {
            draw_glyph(&bits,
                       legacy_intersect(whole, (LegacyRect){x, y, LARGEST_GLYPH, LARGEST_GLYPH}),
                       at);
        }
    }
    raster->at[0] += call->f[2];
    raster->at[1] += call->f[3];
}

static void give_bits(LegacyCall call, const GLubyte *bits)
{
    const LegacyClient *client = &legacy_gl->client;
    unsigned char *memory = NULL;
    const bool has_bits =
        call.i[0] > 0 && call.i[1] > 0 && (bits != NULL || client->unpack_buffer != 0U);
    PixelSpan span;
    call.store = client->unpack;
    if (has_bits && !bitmap_span(&call.store, call.i[0], call.i[1], &span)) {
        legacy_lacks("bitmaps with a side past 65536");
        return;
    }
    call.size = has_bits ? span.end : 0U;
    if (legacy_check(call.i[0] >= 0 && call.i[1] >= 0, GL_INVALID_VALUE) &&
        (!has_bits || legacy_resolve(client->unpack_buffer, bits, call.size, &memory))) {
        call.data = memory;
        legacy_submit(&call);
    }
}

void legacy_give_bitmap(GLsizei width, GLsizei height, const float *origin_and_move,
                        const GLubyte *bits)
{
    LegacyCall call = {.run = draw_bitmap, .i = {[0] = width, [1] = height}};
    (void)memcpy(call.f, origin_and_move, 4U * sizeof(float));
    give_bits(call, bits);
}

/* Each number of the state holds 16 pixels, the first in its highest bit. */
static void set_stipple(const LegacyCall *call)
{
    float numbers[64];
    GivenBits given;
    if (find_bits(call, &given)) {
        for (int i = 0; i < 64; i++) {
            unsigned bits = 0;
            for (int x = 0; x < 16; x++) {
                bits = bits << 1U | (bit_at(&given, i % 2 * 16 + x, i / 2) ? 1U : 0U);
            }
            numbers[i] = (float)bits;
        }
        legacy_store(legacy_value(&legacy_gl->state, STATE_POLYGON_STIPPLE, 0), numbers, 64);
    }
}

void legacy_get_stipple(GLubyte *bits)
{
    const float *numbers = legacy_value(&legacy_gl->state, STATE_POLYGON_STIPPLE, 0);
    PixelSpan span;
    unsigned char *memory = NULL;
    const bool fits = bitmap_span(&legacy_gl->client.pack, 32, 32, &span) &&
                      legacy_resolve(legacy_gl->client.pack_buffer, bits, span.end, &memory);
    for (size_t i = 0; fits && i < 1024U; i++) {
        const bool is_set = ((unsigned)numbers[i / 16U] << (i % 16U) & 0x8000U) != 0U;
        bitmap_set_bit(&span, memory, i % 32U, i / 32U, is_set);
    }
}

void legacy_give_stipple(const GLubyte *bits)
{
    const LegacyCall call = {.run = set_stipple, .i = {[0] = 32, [1] = 32}};
    give_bits(call, bits);
}
