/* Occlusion queries, which SC 2.0 lacks. Each draw is first made into a witness, with its tests and
 * no writes, and the witness is read back. There a blend takes one level of red from a pixel for
 * each fragment that passes, whatever that fragment's colour is. A window's depths serve only its
 * own colours, so a window is its own witness, and gets its picture back. */
#include "runtime/legacy/calls.h"
#include <string.h>

/* A blend by 254/255 takes just one level only while the value is high. */
#define MOST_LAYERS 63U

typedef struct SampleWitness {
    const LegacyPlane *plane;
    LegacyRect region;
    bool has_writes; /* of depths or stencils, which later fragments of the draw may meet */
} SampleWitness;

typedef struct SampleTally {
    uint32_t passed;
    bool is_exact;
} SampleTally;

static void begin_job(const LegacyDraw *draw, const SampleWitness *witness, LegacyJob *job)
{
    static const float factors[] = {GL_ZERO, GL_CONSTANT_COLOR, GL_ZERO, GL_ONE};
    static const float weights[] = {254.0F / 255.0F, 254.0F / 255.0F, 0.0F, 1.0F};
    const LegacyRect *region = &witness->region;
    const float box[] = {(float)region->x, (float)region->y, (float)region->width,
                         (float)region->height};
    LegacyOutput *output = &job->output;
    *output = draw->output;
    job->part = &draw->pass->parts[0];
    job->color = witness->plane;
    job->depth = output->depth_test != 0.0F || output->stencil_test != 0.0F
                     ? draw->targets.depth->planes[0]
                     : NULL;
    output->scissor_test = 1.0F;
    output->blend = 1.0F;
    output->depth_mask = 0.0F;
    (void)memcpy(output->scissor, box, sizeof box);
    (void)memcpy(output->blend_factors, factors, sizeof factors);
    (void)memcpy(output->blend_color, weights, sizeof weights);
    for (size_t i = 0; i < 2U; i++) {
        output->blend_equations[i] = (float)GL_FUNC_ADD;
        output->stencil[i][STENCIL_WRITE_MASK] = 0.0F;
    }
}

/* Red counts the fragments that pass, and blue marks their pixels. Green counts all fragments. */
static bool draw_witness(const LegacyDraw *draw, const LegacyMesh *mesh,
                         const SampleWitness *witness)
{
    static const float white[] = {1.0F, 1.0F, 1.0F, 1.0F};
    static const float masks[2][4] = {{1.0F, 0.0F, 1.0F, 0.0F}, {0.0F, 1.0F, 0.0F, 0.0F}};
    LegacyJob job;
    begin_job(draw, witness, &job);
    legacy_gpu_clear(witness->plane, false, witness->region, white, white);
    (void)memcpy(job.output.color_mask, masks[0], sizeof masks[0]);
    if (!legacy_run_job(draw, &job, mesh)) {
        return false;
    }
    (void)memcpy(job.output.color_mask, masks[1], sizeof masks[1]);
    job.output.depth_test = 0.0F;
    job.output.stencil_test = 0.0F;
    return !witness->has_writes || legacy_run_job(draw, &job, mesh);
}

/* False after a fault. */
static bool read_witness(const SampleWitness *witness, SampleTally *tally)
{
    LegacyRect tile = legacy_first_tile(witness->region);
    bool has_counted = true;
    tally->passed = 0;
    tally->is_exact = true;
    while (tile.height > 0) {
        legacy_gpu_read(witness->plane, tile, legacy_tile_bytes);
        for (int i = 0; i < tile.width * tile.height; i++) {
            const unsigned char *pixel = legacy_tile_bytes[i];
            const uint32_t layers = 0xFFU - (uint32_t)pixel[0];
            tally->passed += layers;
            tally->is_exact = tally->is_exact && layers <= MOST_LAYERS && pixel[1] >= 0xFEU;
            has_counted = has_counted && (layers > 0U) == (pixel[2] == 0U);
        }
        tile = legacy_tile_after(witness->region, tile);
    }
    if (!has_counted) {
        legacy_lacks("occlusion queries where the driver blends with less than 8 bits");
    }
    return legacy_gpu_works(false) && has_counted;
}

static bool tally_mesh(const LegacyDraw *draw, const LegacyMesh *mesh, SampleWitness *witness,
                       SampleTally *tally)
{
    const LegacyRect area = draw->targets.area;
    LegacyPlane *taken = draw->targets.is_window
                             ? legacy_save_window(witness->region)
                             : legacy_take_plane(PLANE_COLOR, area.width, area.height, 1);
    if (taken == NULL) {
        return false;
    }
    witness->plane = draw->targets.is_window ? legacy_window_image()->planes[0] : taken;
    const bool is_done = draw_witness(draw, mesh, witness) && read_witness(witness, tally);
    if (draw->targets.is_window) {
        legacy_restore_window(taken, witness->region);
    }
    taken->is_used = false;
    return is_done;
}

/* Where the witness cannot tell, it takes fewer primitives at a time. One alone covers no pixel
 * twice. */
static void count_and_draw(const LegacyDraw *draw, const LegacyMesh *mesh)
{
    const size_t corners = primitive_size(mesh->primitive);
    const LegacyRect writable = legacy_writable(&draw->targets);
    const bool has_writes = legacy_writes_depths(&draw->output);
    SampleWitness witness = {.region = writable, .has_writes = has_writes};
    LegacyMesh piece = *mesh;
    size_t step = mesh->count / corners;
    size_t done = 0;
    bool goes_on = true;
    if (draw->targets.is_window) {
        witness.region = legacy_intersect(writable, legacy_level_rect(legacy_window_image(), 0));
    }
    while (goes_on && done < mesh->count && witness.region.width > 0) {
        SampleTally tally = {0, false};
        piece.indices = &mesh->indices[done];
        piece.count = step * corners < mesh->count - done ? step * corners : mesh->count - done;
        goes_on = tally_mesh(draw, &piece, &witness, &tally);
        if (goes_on && (tally.is_exact || piece.count == corners)) {
            LegacyQuery *query = legacy_gl->query;
            query->count +=
                tally.passed < UINT32_MAX - query->count ? tally.passed : UINT32_MAX - query->count;
            legacy_run_parts(draw, &piece);
            done += piece.count;
            step = 2U * (piece.count / corners);
        } else {
            step = piece.count / corners / 2U;
        }
    }
}

static bool is_query_target(GLenum target)
{
    return target == GL_SAMPLES_PASSED || target == GL_ANY_SAMPLES_PASSED;
}

static bool takes_target(GLenum target)
{
    if (!is_query_target(target)) {
        legacy_lacks_enum("queries of", target);
    }
    return is_query_target(target);
}

void legacy_begin_query(const LegacyCall *call)
{
    const GLenum target = (GLenum)call->i[0];
    const GLuint name = (GLuint)call->i[1];
    if (!takes_target(target) || !legacy_change() ||
        !legacy_check(name != 0U && legacy_gl->query == NULL, GL_INVALID_OPERATION)) {
        return;
    }
    LegacyQuery *query = legacy_claim(&legacy_memory.queries, name);
    if (query != NULL &&
        legacy_check(query->target == 0U || query->target == target, GL_INVALID_OPERATION)) {
        query->target = target;
        query->count = 0;
        query->count_and_draw = count_and_draw;
        legacy_gl->query = query;
    }
}

void legacy_end_query(const LegacyCall *call)
{
    const LegacyQuery *query = legacy_gl->query;
    if (takes_target((GLenum)call->i[0]) && legacy_change() &&
        legacy_check(query != NULL && query->target == (GLenum)call->i[0], GL_INVALID_OPERATION)) {
        legacy_gl->query = NULL;
    }
}

void legacy_delete_queries(GLsizei count, const GLuint *names)
{
    const bool is_valid = legacy_check(count >= 0, GL_INVALID_VALUE) && legacy_change();
    for (GLsizei i = 0; is_valid && i < count; i++) {
        LegacyQuery *query = legacy_find(&legacy_memory.queries, names[i]);
        if (query != NULL) {
            legacy_gl->query = legacy_gl->query != query ? legacy_gl->query : NULL;
            query->id.name = 0;
        }
    }
}

void legacy_get_query(GLenum target, GLenum name, GLint *value)
{
    const LegacyQuery *query = legacy_gl->query;
    if (!legacy_check(is_query_target(target), GL_INVALID_ENUM)) {
        return;
    }
    if (name == GL_QUERY_COUNTER_BITS) {
        *value = target == GL_SAMPLES_PASSED ? (GLint)32 : (GLint)1;
    } else if (legacy_check(name == GL_CURRENT_QUERY, GL_INVALID_ENUM)) {
        *value = query != NULL && query->target == target ? (GLint)query->id.name : 0;
    } else {
        /* It has no other state. */
    }
}

void legacy_get_query_result(GLuint name, GLenum what, GLenum type, void *value)
{
    const LegacyQuery *query = legacy_find(&legacy_memory.queries, name);
    const bool is_result = what == GL_QUERY_RESULT;
    if (legacy_check(query != NULL && query->target != 0U && query != legacy_gl->query,
                     GL_INVALID_OPERATION) &&
        legacy_check(is_result || what == GL_QUERY_RESULT_AVAILABLE, GL_INVALID_ENUM)) {
        const bool is_count = is_result && query->target == GL_SAMPLES_PASSED;
        const double flag = !is_result || query->count > 0U ? 1.0 : 0.0;
        legacy_put_number(value, type, is_count ? (double)query->count : flag);
    }
}
