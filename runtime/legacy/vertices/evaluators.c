/* glMap, glEvalCoord and the grids. Each vertex is worked out here, and joins the open block. */
#include "runtime/legacy/calls.h"
#include <string.h>

/* From GL_MAP1_COLOR_4 on. Of two maps for one attribute, the later one counts. */
static const unsigned map_sizes[LEGACY_MAPS] = {4, 1, 3, 1, 2, 3, 4, 3, 4};
static const AttributeSlot map_slots[LEGACY_MAPS] = {SLOT_COLOR,    SLOT_COUNT,    SLOT_NORMAL,
                                                     SLOT_TEXCOORD, SLOT_TEXCOORD, SLOT_TEXCOORD,
                                                     SLOT_TEXCOORD, SLOT_POSITION, SLOT_POSITION};
enum { MAP_OF_VERTEX_3 = 7, MAP_OF_VERTEX_4 };

/* Its whole numbers are the rank, the map and the orders, and its others the domain. */
static void set_map(const LegacyCall *call)
{
    const size_t rank = (size_t)call->i[0] - 1U;
    const size_t map = (size_t)call->i[1];
    if (legacy_change() && legacy_check(legacy_active_unit() == 0U, GL_INVALID_OPERATION)) {
        size_t context = 0;
        while (legacy_item(&legacy_memory.contexts, context) != legacy_gl) {
            context++;
        }
        float *points =
            legacy_item(&legacy_memory.map_points, (context * 2U + rank) * LEGACY_MAPS + map);
        (void)memcpy(points, call->data, call->size);
        legacy_gl->maps[rank][map] = (BezierMap){
            {call->i[2], call->i[3]}, {{call->f[0], call->f[1]}, {call->f[2], call->f[3]}}, points};
    }
}

void legacy_give_map(GLenum target, unsigned rank, const double *axes, GLenum type,
                     const void *points)
{
    static float tight[MAP_MAX_ORDER * MAP_MAX_ORDER * 4];
    const GLenum map = target - (rank == 1U ? GL_MAP1_COLOR_4 : GL_MAP2_COLOR_4);
    LegacyCall call = {.run = set_map,
                       .i = {[0] = (GLint)rank, [1] = (GLint)map, [2] = 1, [3] = 1},
                       .f = {0, 1, 0, 1, 0, 0},
                       .data = tight};
    size_t strides[2] = {0, 0};
    bool is_valid = legacy_check(map < LEGACY_MAPS, GL_INVALID_ENUM) &&
                    legacy_check(points != NULL, GL_INVALID_VALUE);
    for (size_t i = 0; is_valid && i < rank; i++) {
        const double *axis = &axes[4U * i];
        is_valid =
            legacy_check((float)axis[0] != (float)axis[1] && axis[2] >= (double)map_sizes[map] &&
                             axis[3] >= 1.0 && axis[3] <= (double)MAP_MAX_ORDER,
                         GL_INVALID_VALUE);
        call.f[2U * i] = (float)axis[0];
        call.f[2U * i + 1U] = (float)axis[1];
        strides[i] = is_valid ? (size_t)axis[2] : 0U;
        call.i[2U + i] = (GLint)axis[3];
    }
    if (is_valid) {
        const size_t size = map_sizes[map];
        const size_t along = (size_t)call.i[3];
        const size_t count = (size_t)call.i[2] * along * size;
        for (size_t i = 0; i < count; i++) {
            const size_t at =
                i / size / along * strides[0] + i / size % along * strides[1] + i % size;
            tight[i] =
                (float)number_in_memory(&((const char *)points)[at * number_size(type)], type);
        }
        call.size = count * sizeof(float);
        legacy_submit(&call);
    }
}

void legacy_get_map(GLenum target, GLenum name, GLenum type, void *values)
{
    const size_t rank = target >= GL_MAP2_COLOR_4 ? (size_t)2U : (size_t)1U;
    const GLenum place = target - (rank == 1U ? GL_MAP1_COLOR_4 : GL_MAP2_COLOR_4);
    if (!legacy_check(place < (GLenum)LEGACY_MAPS && name - GL_COEFF < 3U, GL_INVALID_ENUM)) {
        return;
    }
    const BezierMap *map = &legacy_gl->maps[rank - 1U][place];
    const float orders[] = {(float)map->order[0], (float)map->order[1]};
    const float domain[] = {map->domain[0][0], map->domain[0][1], map->domain[1][0],
                            map->domain[1][1]};
    if (map->points == NULL) {
        legacy_lacks("initial map, and glMap has not given the one that is asked for");
    } else if (name == GL_COEFF) {
        legacy_answer(map->points, (size_t)map->order[0] * (size_t)map->order[1] * map_sizes[place],
                      false, type, values);
    } else {
        legacy_answer(name == GL_ORDER ? orders : domain, name == GL_ORDER ? rank : 2U * rank,
                      false, type, values);
    }
}

/* A vertex that is evaluated leaves the current values as they were. */
static void evaluate(size_t rank, const float at[2])
{
    LegacyState *state = &legacy_gl->state;
    const float *is_on = state->maps[rank - 1U];
    const size_t position = is_on[MAP_OF_VERTEX_4] != 0.0F ? MAP_OF_VERTEX_4 : MAP_OF_VERTEX_3;
    float before[(int)SLOT_TEXCOORD + 1][4];
    (void)memcpy(before, state->current, sizeof before);
    for (size_t i = 0; i <= position; i++) {
        const BezierMap *map = &legacy_gl->maps[rank - 1U][i];
        const bool counts = is_on[i] != 0.0F && map_slots[i] != SLOT_COUNT &&
                            (map_slots[i] != SLOT_POSITION || i == position);
        if (counts && map->points == NULL) {
            legacy_lacks("initial map, and glMap has not given one that is enabled");
            break;
        }
        if (counts) {
            MapSample sample;
            sample = bezier_sample(map, map_sizes[i], at);
            LegacyAttribute given = {(uint32_t)map_slots[i], {0, 0, 0, 1}};
            const LegacyCall call = {.data = &given, .size = sizeof given};
            for (size_t c = 0; c < map_sizes[i]; c++) {
                given.value[c] = (float)sample.value[c];
            }
            if (i == position && rank == 2U && state->auto_normal != 0.0F) {
                bezier_normal(sample, i == MAP_OF_VERTEX_4, state->current[SLOT_NORMAL]);
            }
            legacy_set_attributes(&call);
        }
    }
    (void)memcpy(state->current, before, sizeof before);
}

static void evaluate_coordinates(const LegacyCall *call)
{
    evaluate((size_t)call->i[0], call->f);
}

void legacy_give_coordinates(unsigned rank, GLenum type, const void *values)
{
    LegacyCall call = {.run = evaluate_coordinates, .i = {[0] = (GLint)rank}};
    for (size_t i = 0; i < rank; i++) {
        call.f[i] = (float)number_in_memory(&((const char *)values)[i * number_size(type)], type);
    }
    legacy_submit(&call);
}

/* In these three, the first whole number is the rank. */
void legacy_map_grid(const LegacyCall *call)
{
    const size_t rank = (size_t)call->i[0];
    LegacyState *state = &legacy_gl->state;
    if (legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION) &&
        legacy_check(call->i[1] > 0 && call->i[rank] > 0, GL_INVALID_VALUE)) {
        (void)memcpy(state->grid_domains[rank - 1U], call->f, 2U * rank * sizeof(float));
        state->grid_steps[rank - 1U][0] = (float)call->i[1];
        state->grid_steps[rank - 1U][1] = (float)call->i[2];
    }
}

static GridAxis grid_axis(size_t rank, size_t axis)
{
    const float *ends = &legacy_gl->state.grid_domains[rank - 1U][2U * axis];
    const float steps = legacy_gl->state.grid_steps[rank - 1U][axis];
    const GridAxis grid = {steps < 2147483648.0F ? (int)steps : INT32_MAX, {ends[0], ends[1]}};
    return grid;
}

static void add_grid_point(size_t rank, int64_t i, int64_t j)
{
    const float at[] = {grid_coordinate(grid_axis(rank, 0), (long)i),
                        grid_coordinate(grid_axis(rank, 1), (long)j)};
    evaluate(rank, at);
}

void legacy_evaluate_point(const LegacyCall *call)
{
    add_grid_point((size_t)call->i[0], call->i[1], call->i[2]);
}

/* One block, which goes along u and takes all the span's v at each step. */
static void add_grid_block(size_t rank, GLenum primitive, int64_t u0, int64_t u1, int64_t v0,
                           int64_t v1)
{
    const LegacyCall call = {.i = {[0] = (GLint)primitive}};
    legacy_begin(&call);
    for (int64_t i = u0; i <= u1; i++) {
        for (int64_t j = v0; j <= v1; j++) {
            add_grid_point(rank, i, j);
        }
    }
    legacy_end(&call);
}

/* The specification fills a mesh with quad strips. Mesa draws triangle strips, which are one of the
 * ways to cut those quads. */
void legacy_evaluate_mesh(const LegacyCall *call)
{
    const size_t rank = (size_t)call->i[0];
    const GLenum mode = (GLenum)call->i[1];
    const GLint *span = &call->i[2];
    const bool fills = mode == GL_FILL && rank == 2U;
    const int64_t depth = fills ? INT64_C(1) : INT64_C(0);
    const GLenum thin = mode == GL_LINE ? (GLenum)GL_LINE_STRIP : (GLenum)GL_POINTS;
    if (!legacy_check(fills || mode == GL_LINE || mode == GL_POINT, GL_INVALID_ENUM) ||
        !legacy_check(!legacy_batch.is_open, GL_INVALID_OPERATION)) {
        return;
    }
    for (int64_t j = span[2]; j + depth <= span[3]; j++) {
        add_grid_block(rank, fills ? GL_TRIANGLE_STRIP : thin, span[0], span[1], j, j + depth);
    }
    for (int64_t i = span[0]; mode == GL_LINE && rank == 2U && i <= span[1]; i++) {
        add_grid_block(rank, GL_LINE_STRIP, i, i, span[2], span[3]);
    }
}
