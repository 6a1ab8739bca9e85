/* glBegin, glEnd and the current values. Blocks of one kind with no change of state between them
 * wait here, and become one draw. */
#include "runtime/legacy/calls.h"
#include <string.h>

enum { MATERIAL_FLOATS = 34 };

LegacyBatch legacy_batch;
bool legacy_cuts_from_last;

/* For each four floats of a vertex: their slot in the passes. */
static uint8_t stored_slots[SLOT_COUNT];
static size_t stored_count;

static bool closes_loop; /* a loop has been cut, and its first vertex is in the last place */

/* While glMaterial is called inside a block: the material that the batch is drawn with. */
static float first_material[MATERIAL_FLOATS];
static bool material_varies;
static bool has_new_material;
static float carried_color[4];

void legacy_start_batch(void)
{
    for (unsigned slot = 0; slot < (unsigned)SLOT_COUNT; slot++) {
        if ((legacy_tables.slots >> slot & 1U) != 0U) {
            legacy_batch.places[slot] = (uint8_t)(4U * stored_count);
            stored_slots[stored_count] = (uint8_t)slot;
            stored_count++;
        }
    }
}

static float *vertex_at(size_t vertex)
{
    float *floats = legacy_memory.vertices.items;
    return &floats[4U * stored_count * vertex];
}

static inline LegacyAttribute attribute_at(const unsigned char *bytes)
{
    const void *stored = bytes;
    LegacyAttribute given;
    (void)memcpy(&given, stored, sizeof given);
    return given;
}

/* `current` has four floats for each slot. */
static inline void put_vertex(float *vertex, const float *current)
{
    const size_t count = stored_count;
    for (size_t i = 0; i < count; i++) {
        (void)memcpy(&vertex[4U * i], &current[4U * (size_t)legacy_batch.sources[i]],
                     4U * sizeof(float));
    }
}

static void fill_block(LegacyListed listed, size_t first)
{
    float current[4 * (int)SLOT_COUNT];
    size_t vertex = first;
    for (size_t i = 0; i < stored_count; i++) {
        (void)memcpy(&current[4U * (size_t)legacy_batch.sources[i]], &vertex_at(first)[4U * i],
                     4U * sizeof(float));
    }
    for (size_t at = 0; at < listed.size; at += sizeof(LegacyAttribute)) {
        const LegacyAttribute given = attribute_at(&listed.attributes[at]);
        (void)memcpy(&current[4U * given.slot], given.value, sizeof given.value);
        if (given.slot == (uint32_t)SLOT_POSITION) {
            put_vertex(vertex_at(vertex), current);
            vertex++;
        }
    }
}

void legacy_fill_batch(void)
{
    for (size_t i = 0; legacy_batch.listed_count > 0U && i < legacy_batch.block_count; i++) {
        if (legacy_batch.listed[i].size > 0U) {
            fill_block(legacy_batch.listed[i], legacy_batch.blocks[i].first);
            legacy_batch.listed[i].size = 0;
        }
    }
    legacy_batch.listed_count = 0;
}

const float *legacy_unfilled_vertex(size_t vertex)
{
    return vertex_at(vertex);
}

float *legacy_vertex(size_t vertex, AttributeSlot slot)
{
    if (legacy_batch.listed_count > 0U) {
        legacy_fill_batch();
    }
    return &vertex_at(vertex)[legacy_batch.places[slot]];
}

/* The last place is kept for the first vertex of a loop. */
static size_t spare_place(void)
{
    return legacy_memory.vertices.count - 1U;
}

static void move_vertices(size_t to, size_t from, size_t count)
{
    (void)memmove(vertex_at(to), vertex_at(from), count * stored_count * 4U * sizeof(float));
}

static float *material(void)
{
    return legacy_value(&legacy_gl->state, STATE_MATERIAL_AMBIENT, 0);
}

static void draw_blocks(void)
{
    float latest[MATERIAL_FLOATS];
    if (material_varies) {
        (void)memcpy(latest, material(), sizeof latest);
        (void)memcpy(material(), first_material, sizeof latest);
    }
    if (legacy_batch.vertex_count > 0U) {
        const unsigned long faults = legacy_fault_count();
        legacy_draw_batch();
        legacy_end_drawing(faults);
    }
    if (material_varies) {
        (void)memcpy(material(), latest, sizeof latest);
    }
    legacy_batch.block_count = 0;
    legacy_batch.listed_count = 0;
    legacy_batch.vertex_count = 0;
}

void legacy_flush(void)
{
    if (legacy_batch.block_count > 0U && !legacy_batch.is_open) {
        draw_blocks();
        material_varies = false;
        has_new_material = false;
        legacy_batch.carried_material[0] = 0.0F;
        legacy_batch.carried_material[1] = 0.0F;
    }
}

static LegacyBlock *last_block(void)
{
    return &legacy_batch.blocks[legacy_batch.block_count - 1U];
}

static void reopen(LegacyBlock block, size_t count)
{
    block.first = 0;
    block.count = count;
    legacy_batch.blocks[0] = block;
    legacy_batch.listed[0].size = 0;
    legacy_batch.block_count = 1;
    legacy_batch.vertex_count = count;
}

/* Draws the blocks before the open one. */
static void isolate_block(void)
{
    const LegacyBlock block = *last_block();
    legacy_batch.block_count--;
    legacy_batch.vertex_count = block.first;
    draw_blocks();
    move_vertices(0, block.first, block.count);
    reopen(block, block.count);
}

/* Draws what the only block has so far, and keeps the vertices that the rest of it needs. */
static void cut_block(void)
{
    LegacyBlock *block = last_block();
    const size_t count = block->count;
    const size_t size = primitive_size(block->primitive);
    const bool has_hub =
        block->primitive == PRIMITIVE_TRIANGLE_FAN || block->primitive == PRIMITIVE_POLYGON;
    const bool is_strip = size == 0U && !has_hub && legacy_batch.shape == SHAPE_POLYGONS;
    const bool has_flags = block->primitive == PRIMITIVE_POLYGON;
    const float last_flag = has_flags ? *legacy_vertex(count - 1U, SLOT_EDGE_FLAG) : 0.0F;
    block->count -= size > 0U ? count % size : is_strip ? count % 2U : 0U;
    const size_t resumed = block->count - (size > 0U ? 0U : is_strip ? 2U : 1U);
    if (block->primitive == PRIMITIVE_LINE_LOOP) {
        block->primitive = PRIMITIVE_LINE_STRIP;
        closes_loop = true;
        move_vertices(spare_place(), 0, 1);
    }
    if (has_flags) {
        *legacy_vertex(count - 1U, SLOT_EDGE_FLAG) = 0.0F;
    }
    LegacyBlock rest = *block;
    draw_blocks();
    rest.stipple = legacy_batch.stipple;
    move_vertices(has_hub ? 1U : 0U, resumed, count - resumed);
    reopen(rest, count - resumed + (has_hub ? 1U : 0U));
    if (has_flags) {
        *legacy_vertex(0, SLOT_EDGE_FLAG) = 0.0F;
        *legacy_vertex(1, SLOT_EDGE_FLAG) = last_flag;
    }
}

static void make_vertex_room(void)
{
    if (last_block()->first > 0U) {
        isolate_block();
    }
    if (legacy_batch.vertex_count == spare_place()) {
        cut_block();
    }
}

/* Room for one more vertex of the open block. */
static inline float *add_vertex(void)
{
    if (legacy_batch.vertex_count == spare_place()) {
        make_vertex_room();
    }
    last_block()->count++;
    legacy_batch.vertex_count++;
    return vertex_at(legacy_batch.vertex_count - 1U);
}

/* Whether colour material for this face and mode can stand for all that has changed. If so,
 * `colors` gets the value that it had at first, and has now. */
static bool color_serves(const float parts[2], const float *colors[2])
{
    const bool is_two_sided = legacy_gl->state.two_sided != 0.0F;
    bool serves = legacy_floats_match(&first_material[32], &material()[32], is_two_sided ? 2U : 1U);
    colors[0] = NULL;
    for (size_t i = 0; i < 8U; i++) {
        const float *both[2] = {&first_material[4U * i], &material()[4U * i]};
        const unsigned face = (unsigned)i % 2U;
        if (!legacy_material_follows(parts, face, legacy_material_key(i / 2U))) {
            serves = serves &&
                     ((face == 1U && !is_two_sided) || legacy_floats_match(both[0], both[1], 4));
        } else if (colors[0] == NULL) {
            colors[0] = both[0];
            colors[1] = both[1];
        } else {
            serves = serves && legacy_floats_match(colors[0], both[0], 4) &&
                     legacy_floats_match(colors[1], both[1], 4);
        }
    }
    return serves;
}

/* Lighting leaves a vertex's colour unused, so that can carry the part of the material that changes
 * within a primitive. The choices stand in the order in which capture tries them. */
static bool carry_in_color(void)
{
    static const float modes[] = {GL_AMBIENT_AND_DIFFUSE, GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR,
                                  GL_EMISSION};
    static const float faces[] = {GL_FRONT_AND_BACK, GL_FRONT, GL_BACK};
    for (size_t i = 0; legacy_gl->state.color_material == 0.0F && i < 15U; i++) {
        const float parts[] = {faces[i % 3U], modes[i / 3U]};
        const float *colors[2] = {NULL, NULL};
        if (color_serves(parts, colors) && colors[0] != NULL) {
            for (size_t vertex = 0; vertex < legacy_batch.vertex_count; vertex++) {
                (void)memcpy(legacy_vertex(vertex, SLOT_COLOR), colors[0], sizeof carried_color);
            }
            (void)memcpy(legacy_vertex(spare_place(), SLOT_COLOR), colors[0], sizeof carried_color);
            (void)memcpy(carried_color, colors[1], sizeof carried_color);
            (void)memcpy(legacy_batch.carried_material, parts, sizeof parts);
            return true;
        }
    }
    return false;
}

static void follow_material(void)
{
    const bool is_carried = legacy_batch.carried_material[0] != 0.0F;
    const size_t size = primitive_size(last_block()->primitive);
    const float *colors[2] = {NULL, NULL};
    has_new_material = false;
    if (color_serves(legacy_batch.carried_material, colors)) {
        if (colors[0] != NULL) {
            (void)memcpy(carried_color, colors[1], sizeof carried_color);
        }
    } else if (last_block()->count == 0U || (size > 0U && last_block()->count % size == 0U)) {
        const LegacyBlock block = *last_block();
        draw_blocks();
        reopen(block, 0);
        (void)memcpy(first_material, material(), sizeof first_material);
        (void)memset(legacy_batch.carried_material, 0, sizeof legacy_batch.carried_material);
    } else {
        if (is_carried || !carry_in_color()) {
            legacy_lacks(
                "vertices of one primitive that differ in more than one colour of their material");
        }
    }
}

void legacy_before_material(void)
{
    legacy_flush();
    if (legacy_batch.is_open && !material_varies) {
        (void)memcpy(first_material, material(), sizeof first_material);
        material_varies = true;
    }
    has_new_material = legacy_batch.is_open && legacy_gl->state.lighting != 0.0F;
}

/* Generic attribute 0 is the position under another name. */
static unsigned unaliased(unsigned slot)
{
    return slot == (unsigned)SLOT_GENERIC ? (unsigned)SLOT_POSITION : slot;
}

static void find_source_slots(void)
{
    const unsigned generic = SLOT_GENERIC;
    const LegacyGlsl *glsl = legacy_gl->glsl;
    const bool has_names = glsl != NULL && glsl->hashes[LEGACY_VERTEX] != 0U;
    for (size_t i = 0; i < stored_count; i++) {
        unsigned slot = stored_slots[i];
        if (has_names && slot >= generic) {
            slot = generic + (unsigned)glsl->locations[slot - generic];
        }
        legacy_batch.sources[i] = (uint8_t)unaliased(slot);
    }
}

static void start_block(LegacyShape shape, Primitive primitive)
{
    if (shape != legacy_batch.shape || legacy_batch.block_count == LEGACY_BLOCKS) {
        legacy_flush();
    }
    if (legacy_batch.block_count == 0U) {
        find_source_slots();
        legacy_batch.has_colors = false;
    }
    legacy_batch.blocks[legacy_batch.block_count] =
        (LegacyBlock){primitive,
                      legacy_cuts_from_last ? DIAGONAL_FROM_LAST : DIAGONAL_FROM_FIRST,
                      legacy_batch.vertex_count,
                      0,
                      0.0F,
                      {0, 0}};
    legacy_batch.listed[legacy_batch.block_count].size = 0;
    legacy_batch.block_count++;
    legacy_batch.shape = shape;
    legacy_batch.is_open = true;
    closes_loop = false;
}

void legacy_begin(const LegacyCall *call)
{
    const GLenum primitive = (GLenum)call->i[0];
    if (legacy_check(primitive <= GL_POLYGON, GL_INVALID_ENUM) &&
        legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION) && legacy_is_ready()) {
        const LegacyShape thin = primitive == GL_POINTS ? SHAPE_POINTS : SHAPE_LINES;
        start_block(primitive < GL_TRIANGLES ? thin : SHAPE_POLYGONS, (Primitive)primitive);
    }
}

/* Each block of such a draw must see what the one before it wrote. */
static bool may_sample_target(void)
{
    const LegacyFramebuffer *framebuffer = legacy_gl->draw_framebuffer;
    bool found = false;
    for (size_t i = 0; framebuffer->id.name != 0U && i < LEGACY_TARGETS; i++) {
        const LegacyTexture *texture = framebuffer->attached[i];
        for (size_t unit = 0; texture != NULL && unit < LEGACY_UNITS; unit++) {
            const GLuint *bound = legacy_gl->state.units[unit].bound;
            found = found || bound[ON_2D] == texture->id.name ||
                    bound[ON_RECTANGLE] == texture->id.name;
        }
    }
    return found;
}

void legacy_end(const LegacyCall *call)
{
    (void)call;
    if (!legacy_check(legacy_batch.is_open, GL_INVALID_OPERATION)) {
        return;
    }
    if (closes_loop) {
        (void)add_vertex();
        move_vertices(legacy_batch.vertex_count - 1U, spare_place(), 1);
    }
    legacy_batch.is_open = false;
    if (material_varies || may_sample_target()) {
        legacy_flush();
    }
}

static void take_vertex(void)
{
    if (has_new_material) {
        follow_material();
    }
    float *vertex = add_vertex();
    put_vertex(vertex, (const float *)legacy_gl->state.current);
    if (legacy_batch.carried_material[0] != 0.0F) {
        (void)memcpy(&vertex[legacy_batch.places[SLOT_COLOR]], carried_color, sizeof carried_color);
    }
}

static inline void set_attribute(const LegacyAttribute *given)
{
    (void)memcpy(legacy_gl->state.current[given->slot], given->value, sizeof given->value);
    if (given->slot == (uint32_t)SLOT_POSITION && legacy_batch.is_open) {
        take_vertex();
    }
    if (given->slot == (uint32_t)SLOT_COLOR || given->slot == (uint32_t)SLOT_SECONDARY_COLOR) {
        legacy_batch.has_colors = true;
    }
}

/* Takes a whole block of a list without reading its vertices, since its mesh may be kept. */
static void take_listed(LegacyListed listed, size_t vertices, uint32_t slots)
{
    float(*current)[4] = legacy_gl->state.current;
    if (vertices > spare_place() - legacy_batch.vertex_count) {
        isolate_block();
    }
    /* A pass may know the position as a generic attribute, so no old one may stay in a key. */
    (void)memset(current[SLOT_POSITION], 0, sizeof current[0]);
    put_vertex(vertex_at(legacy_batch.vertex_count), (const float *)current);
    legacy_batch.listed[legacy_batch.block_count - 1U] = listed;
    legacy_batch.listed_count++;
    legacy_batch.vertex_count += vertices;
    last_block()->count = vertices;
    uint32_t unseen = slots;
    size_t at = listed.size;
    while (unseen != 0U) {
        at -= sizeof(LegacyAttribute);
        const LegacyAttribute given = attribute_at(&listed.attributes[at]);
        const uint32_t bit = (uint32_t)1U << given.slot;
        if ((unseen & bit) != 0U) {
            (void)memcpy(current[given.slot], given.value, sizeof given.value);
            unseen &= ~bit;
        }
    }
}

void legacy_set_attributes(const LegacyCall *call)
{
    const LegacyListed listed = {call->data, call->size};
    const size_t vertices = (size_t)call->i[RUN_VERTICES];
    if (call->i[RUN_ENDS_BLOCK] != 0 && vertices > 0U && vertices <= spare_place() &&
        legacy_batch.is_open && last_block()->count == 0U && !material_varies &&
        last_block()->diagonal == DIAGONAL_FROM_LAST) {
        take_listed(listed, vertices, (uint32_t)call->i[RUN_SLOTS]);
        return;
    }
    for (size_t at = 0; at < listed.size; at += sizeof(LegacyAttribute)) {
        const LegacyAttribute given = attribute_at(&listed.attributes[at]);
        set_attribute(&given);
    }
}

void legacy_attribute(unsigned slot, unsigned size, GLenum type, bool is_normalized,
                      const void *values)
{
    const unsigned char *bytes = values;
    LegacyAttribute given = {unaliased(slot), {0, 0, 0, 1}};
    for (size_t i = 0; i < size; i++) {
        if (type == GL_FLOAT) {
            const void *number = &bytes[i * sizeof(float)];
            (void)memcpy(&given.value[i], number, sizeof(float));
        } else {
            const float number = (float)number_in_memory(&bytes[i * number_size(type)], type);
            given.value[i] = is_normalized ? normalize_number(number, type) : number;
        }
    }
    if (legacy_recorder == NULL) {
        set_attribute(&given);
    } else {
        const LegacyCall call = {
            .run = legacy_set_attributes, .data = &given, .size = sizeof given};
        legacy_submit(&call);
    }
}

void legacy_texcoord(GLenum set, unsigned size, GLenum type, const void *values)
{
    if (legacy_check(set - GL_TEXTURE0 < TEXCOORD_SLOTS, GL_INVALID_ENUM)) {
        legacy_attribute((unsigned)SLOT_TEXCOORD + set - GL_TEXTURE0, size, type, false, values);
    }
}

void legacy_generic(GLuint index, unsigned size, GLenum type, bool is_normalized,
                    const void *values)
{
    if (legacy_check(index < GENERIC_SLOTS, GL_INVALID_VALUE)) {
        legacy_attribute((unsigned)SLOT_GENERIC + index, size, type, is_normalized, values);
    }
}

void legacy_submit_begin(GLenum primitive)
{
    const LegacyCall call = {.run = legacy_begin, .i = {[0] = (GLint)primitive}};
    legacy_submit(&call);
}

void legacy_submit_end(void)
{
    const LegacyCall call = {.run = legacy_end};
    legacy_submit(&call);
}

void legacy_rectangle(GLenum type, const void *first, const void *second)
{
    const char *corners[] = {first, second};
    legacy_submit_begin(GL_QUADS);
    for (size_t i = 0; i < 4U; i++) {
        const float at[] = {(float)number_in_memory(corners[i == 1U || i == 2U ? 1 : 0], type),
                            (float)number_in_memory(&corners[i / 2U][number_size(type)], type)};
        legacy_attribute(SLOT_POSITION, 2, GL_FLOAT, false, at);
    }
    legacy_submit_end();
}

void legacy_add_stamp(LegacyShape shape, const float corners[4], const float texels[4])
{
    static const size_t sides[6][2] = {{0, 1}, {2, 1}, {2, 3}, {0, 1}, {2, 3}, {0, 3}};
    const unsigned generic = SLOT_GENERIC;
    const LegacyRaster *raster = &legacy_gl->state.raster;
    if (legacy_batch.shape == shape && legacy_batch.block_count > 0U) {
        legacy_batch.is_open = true;
    } else {
        start_block(shape, PRIMITIVE_TRIANGLES);
    }
    for (size_t i = 0; i < 6U; i++) {
        const float position[] = {corners[sides[i][0]], corners[sides[i][1]], raster->at[2], 1};
        const float place[] = {texels[sides[i][0]], texels[sides[i][1]], 0, 1};
        float *vertex = add_vertex();
        for (size_t j = 0; j < stored_count && stored_slots[j] < generic; j++) {
            const unsigned slot = stored_slots[j];
            const float *value = slot == (unsigned)SLOT_POSITION ? position
                                 : slot + 1U == generic          ? place
                                                                 : raster->values[slot];
            (void)memcpy(&vertex[4U * j], value, sizeof position);
        }
    }
    legacy_batch.is_open = false;
}
