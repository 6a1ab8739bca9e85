/* Selection (OpenGL 2.1, section 5.2). Nothing is drawn meanwhile, so it needs no pass: each
 * primitive is clipped here, and what is left of it is a hit. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

#define ALL_PLANES (6U + (unsigned)LEGACY_CLIP_PLANES)
#define MOST_CORNERS (3U + ALL_PLANES)

typedef struct ClipCorner {
    float eye[4];
    float clip[4];
} ClipCorner;

/* A point, a segment, or a convex polygon. */
typedef struct ClipShape {
    ClipCorner corners[MOST_CORNERS];
    size_t count;
} ClipShape;

/* The view volume's six come first. It is below 0 outside. */
static float plane_distance(const ClipCorner *corner, unsigned plane)
{
    if (plane < 6U) {
        const float along = corner->clip[plane / 2U];
        return corner->clip[3] + (plane % 2U == 0U ? along : -along);
    }
    const float *p = legacy_value(&legacy_gl->state, STATE_CLIP_PLANE, plane - 6U);
    const float *eye = corner->eye;
    return p[0] * eye[0] + p[1] * eye[1] + p[2] * eye[2] + p[3] * eye[3];
}

static void add_between(ClipShape *shape, const ClipCorner *from, const ClipCorner *to, float share)
{
    if (shape->count < MOST_CORNERS) {
        ClipCorner *added = &shape->corners[shape->count];
        shape->count++;
        for (size_t i = 0; i < 4U; i++) {
            added->eye[i] = from->eye[i] + share * (to->eye[i] - from->eye[i]);
            added->clip[i] = from->clip[i] + share * (to->clip[i] - from->clip[i]);
        }
    }
}

static void clip_shape(ClipShape *shape, unsigned plane)
{
    ClipShape whole;
    (void)memcpy(&whole, shape, sizeof whole);
    shape->count = 0;
    for (size_t i = 0; i < whole.count; i++) {
        const ClipCorner *from = &whole.corners[i];
        const ClipCorner *to = &whole.corners[(i + 1U) % whole.count];
        const float distances[] = {plane_distance(from, plane), plane_distance(to, plane)};
        if (distances[0] >= 0.0F) {
            add_between(shape, from, from, 0.0F);
        }
        if (distances[0] * distances[1] < 0.0F) {
            add_between(shape, from, to, distances[0] / (distances[0] - distances[1]));
        }
    }
}

/* The sign of the determinant of x, y and w is that of the area in the window. */
static bool is_culled(const ClipShape *triangle)
{
    const LegacyOutput *output = &legacy_gl->state.output;
    float area = 0.0F;
    for (size_t i = 0; i < 3U; i++) {
        const float *a = triangle->corners[(i + 1U) % 3U].clip;
        const float *b = triangle->corners[(i + 2U) % 3U].clip;
        area += triangle->corners[i].clip[3] * (a[0] * b[1] - b[0] * a[1]);
    }
    const bool is_front = (area > 0.0F) == (output->front_face == (float)GL_CCW);
    return output->culls != 0.0F &&
           (area == 0.0F || output->cull_face != (is_front ? (float)GL_BACK : (float)GL_FRONT));
}

static void select_shape(ClipShape *shape)
{
    LegacyState *state = &legacy_gl->state;
    const float *range = legacy_value(state, STATE_DEPTH_RANGE, 0);
    for (unsigned plane = 0; plane < ALL_PLANES; plane++) {
        if (plane < 6U || state->clip_planes[plane - 6U] != 0.0F) {
            clip_shape(shape, plane);
        }
    }
    for (size_t i = 0; i < shape->count; i++) {
        const float *clip = shape->corners[i].clip;
        legacy_note_hit(range[0] + (clip[2] / clip[3] + 1.0F) / 2.0F * (range[1] - range[0]));
    }
}

static void select_block(const LegacyBlock *block)
{
    LegacyState *state = &legacy_gl->state;
    const size_t size = primitive_size(primitive_separated(block->primitive));
    const size_t count = primitive_corner_count(block->primitive, block->count);
    for (size_t first = 0; first < count; first += size) {
        ClipShape shape;
        shape.count = size;
        for (size_t i = 0; i < size; i++) {
            ClipCorner *corner = &shape.corners[i];
            const size_t vertex =
                primitive_corner(block->primitive, block->count, DIAGONAL_FROM_LAST, first + i);
            glrt_matrix_transform(legacy_value(state, STATE_MODELVIEW, 0),
                                  legacy_vertex(block->first + vertex, SLOT_POSITION), corner->eye);
            glrt_matrix_transform(legacy_value(state, STATE_PROJECTION, 0), corner->eye,
                                  corner->clip);
        }
        if (size < 3U || !is_culled(&shape)) {
            select_shape(&shape);
        }
    }
}

static void select_batch(void)
{
    bool is_known = true;
    if (legacy_batch.shape >= SHAPE_BITMAPS) {
        return;
    }
    if (legacy_stage_source(LEGACY_VERTEX, &is_known) != 0U || !is_known) {
        legacy_lacks("selection under a vertex shader");
        return;
    }
    for (size_t i = 0; i < legacy_batch.block_count; i++) {
        select_block(&legacy_batch.blocks[i]);
    }
}

/* Past the buffer's end it only counts, so that glRenderMode can tell of the overflow. */
static void write_number(LegacySelection *selection, GLuint number)
{
    if (selection->used < selection->size) {
        selection->buffer[selection->used] = number;
    }
    selection->used += selection->used <= selection->size ? 1U : 0U;
}

static void write_hit(LegacySelection *selection)
{
    if (selection->is_hit) {
        write_number(selection, (GLuint)selection->name_count);
        for (size_t i = 0; i < 2U; i++) {
            GLuint depth = 0;
            legacy_put_number(&depth, GL_UNSIGNED_INT, (double)selection->depths[i] * 4294967295.0);
            write_number(selection, depth);
        }
        for (size_t i = 0; i < selection->name_count; i++) {
            write_number(selection, selection->names[i]);
        }
        selection->hits++;
        selection->is_hit = false;
    }
}

void legacy_select_buffer(GLsizei size, GLuint *buffer)
{
    LegacySelection *selection = &legacy_gl->selection;
    if (legacy_check(size >= 0, GL_INVALID_VALUE) &&
        legacy_check(selection->take_batch == NULL, GL_INVALID_OPERATION)) {
        selection->buffer = buffer;
        selection->size = (size_t)size;
    }
}

GLint legacy_render_mode(GLenum mode)
{
    LegacySelection *selection = &legacy_gl->selection;
    const bool selects = mode == GL_SELECT;
    if (mode == GL_FEEDBACK) {
        legacy_lacks("feedback");
        legacy_spoil();
        return 0;
    }
    if (!legacy_check(selects || mode == GL_RENDER, GL_INVALID_ENUM) || !legacy_change() ||
        !legacy_check(!selects || selection->size > 0U, GL_INVALID_OPERATION)) {
        return 0;
    }
    write_hit(selection);
    const GLint hits = selection->used > selection->size ? -1 : selection->hits;
    selection->used = 0;
    selection->hits = 0;
    selection->name_count = 0;
    selection->take_batch = selects ? select_batch : NULL;
    return hits;
}

/* Its whole numbers are how many names it pops, or -1 for all; how many it pushes; and the name. */
void legacy_change_names(const LegacyCall *call)
{
    LegacySelection *selection = &legacy_gl->selection;
    const size_t popped = call->i[0] < 0 ? selection->name_count : (size_t)call->i[0];
    const bool pushes = call->i[1] > 0;
    if (selection->take_batch == NULL || !legacy_change() ||
        !legacy_check(popped <= selection->name_count,
                      pushes ? GL_INVALID_OPERATION : GL_STACK_UNDERFLOW) ||
        !legacy_check(!pushes || selection->name_count - popped < LEGACY_COUNT(selection->names),
                      GL_STACK_OVERFLOW)) {
        return;
    }
    write_hit(selection);
    selection->name_count -= popped;
    if (pushes) {
        selection->names[selection->name_count] = (GLuint)call->i[2];
        selection->name_count++;
    }
}
