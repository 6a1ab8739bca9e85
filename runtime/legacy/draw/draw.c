/* Draws the batch: finds its pass, and runs each of its parts on the planes of the live images. */
#include "runtime/legacy/calls.h"
#include <math.h>
#include <string.h>

/* The window may have grown, and only the viewport tell of it. */
static LegacyRect reach_of(const LegacyDraw *draw)
{
    const float *view = draw->output.viewport;
    const float largest = (float)legacy_gpu_largest_texture();
    LegacyRect area = draw->targets.area;
    if (draw->targets.is_window) {
        area = legacy_level_rect(legacy_window_image(), 0);
        area.width = (int)fminf(fmaxf((float)area.width, view[0] + view[2]), largest);
        area.height = (int)fminf(fmaxf((float)area.height, view[1] + view[3]), largest);
    }
    return area;
}

bool legacy_run_job(const LegacyDraw *draw, LegacyJob *job, const LegacyMesh *mesh)
{
    if (!legacy_find_planes(draw, job)) {
        return false;
    }
    if (!job->part->is_watched) {
        return legacy_gpu_draw(job, mesh, NULL);
    }
    const LegacyRect area = reach_of(draw);
    if (area.width > LEGACY_WITNESS_SIDE) {
        legacy_lacks("way to watch a shader's loop on so wide a target");
        return false;
    }
    LegacyPlane *witness = legacy_take_plane(PLANE_COLOR, area.width, area.height, 1);
    if (witness == NULL) {
        return false;
    }
    const bool is_whole = legacy_gpu_draw(job, mesh, witness);
    witness->is_used = false;
    if (!is_whole) {
        legacy_fault(GL_INVALID_VALUE, "a shader's loop needs more trips than its limit: ",
                     "make the bridge with a higher --loop-limit");
    }
    return is_whole;
}

bool legacy_writes_depths(const LegacyOutput *output)
{
    bool writes = output->depth_test != 0.0F && output->depth_mask != 0.0F;
    for (size_t i = 0; output->stencil_test != 0.0F && i < 6U; i++) {
        writes = writes || output->stencil[i / 3U][STENCIL_OPERATIONS + i % 3U] != (float)GL_KEEP;
    }
    return writes;
}

/* No test on one depth buffer lets a later part pass just the fragments that the first one did. So
 * each part has a twin of its own, and the twins that are left over get the same depths. */
void legacy_run_parts(const LegacyDraw *draw, const LegacyMesh *mesh)
{
    const LegacyPass *pass = draw->pass;
    const bool tests = draw->output.depth_test != 0.0F || draw->output.stencil_test != 0.0F;
    const bool writes = legacy_writes_depths(&draw->output);
    LegacyPlane *const *twins = tests ? draw->targets.depth->planes : NULL;
    LegacyJob job;
    size_t twin = 0;
    job.output = draw->output;
    for (size_t i = 0; i < pass->part_count; i++) {
        job.part = &pass->parts[i];
        const LegacyImage *image = draw->targets.colors[job.part->target];
        if (image == NULL || !legacy_plane_mask(image, job.part->plane, draw->output.color_mask,
                                                job.output.color_mask)) {
            continue;
        }
        if (writes && twins != NULL && (twin == LEGACY_PLANES || twins[twin] == NULL)) {
            legacy_lacks(
                "depth buffers for so many planes, since no capture wrote depths with them");
            return;
        }
        job.color = image->planes[job.part->plane];
        job.depth = twins != NULL ? twins[twin] : NULL;
        twin += writes ? 1U : 0U;
        if (!legacy_run_job(draw, &job, mesh)) {
            return;
        }
    }
    job.part = &pass->parts[0];
    job.color = NULL;
    (void)memset(job.output.color_mask, 0, sizeof job.output.color_mask);
    for (; writes && twins != NULL && twin < LEGACY_PLANES && twins[twin] != NULL; twin++) {
        job.depth = twins[twin];
        if (!legacy_run_job(draw, &job, mesh)) {
            return;
        }
    }
}

static void run_counted(const LegacyDraw *draw, const LegacyMesh *mesh)
{
    if (legacy_gl->query != NULL) {
        legacy_gl->query->count_and_draw(draw, mesh);
    } else {
        legacy_run_parts(draw, mesh);
    }
}

static void run_apart(const LegacyDraw *draw, const LegacyMesh *mesh)
{
    legacy_run_apart(draw, mesh, run_counted);
}

static bool has_colors_out_of_range(void)
{
    bool found = false;
    for (size_t i = 0; i < 4U * legacy_batch.vertex_count; i++) {
        const float value = legacy_vertex(i / 4U, SLOT_COLOR)[i % 4U];
        found = found || value < 0.0F || value > 1.0F;
    }
    return found;
}

/* What the state asks for and no port can do, or NULL. */
static const char *find_obstacle(const LegacyDraw *draw)
{
    const LegacyState *state = &legacy_gl->state;
    const LegacyKey *key = &draw->key;
    const uint16_t source = key->sources[LEGACY_FRAGMENT];
    const uint32_t colors = 1U << (unsigned)SLOT_COLOR | 1U << (unsigned)SLOT_SECONDARY_COLOR;
    const bool reads_colors =
        source == 0U || (legacy_tables.sources[source - 1U].inputs.slots & colors) != 0U;
    bool has_floats = false;
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        has_floats = has_floats || legacy_is_float(key->targets[i]);
    }
    const bool clamps_otherwise =
        (state->clamps[0] != (float)GL_TRUE && reads_colors &&
         (key->is_lit != 0U || key->sources[LEGACY_VERTEX] != 0U || has_colors_out_of_range())) ||
        (state->clamps[1] == (float)GL_TRUE && has_floats) ||
        (state->clamps[1] == (float)GL_FALSE && !has_floats && (key->alpha_test | key->fog) != 0U);
    return has_floats && draw->output.blend != 0.0F ? "blending into floats"
           : clamps_otherwise                       ? "such setting of glClampColor"
                                                    : NULL;
}

/* Lines, points and stamps have no faces. No viewport clips a stamp, whose place is in pixels. */
static void adapt_output(LegacyDraw *draw)
{
    LegacyOutput *output = &draw->output;
    if (legacy_gl->state.logic_op != 0.0F) {
        legacy_blend_for_logic(draw);
    }
    if (draw->key.shape != (uint16_t)SHAPE_POLYGONS) {
        const bool are_backs = draw->key.culled_face == GL_FRONT;
        output->culls = 0.0F;
        output->offsets_fill = 0.0F;
        (void)memcpy(output->stencil[are_backs ? 0 : 1], output->stencil[are_backs ? 1 : 0],
                     sizeof output->stencil[0]);
    }
    if (draw->key.shape >= (uint16_t)SHAPE_BITMAPS) {
        const LegacyRect reach = reach_of(draw);
        int side = 1;
        while ((side < reach.width || side < reach.height) && side < legacy_gpu_largest_texture()) {
            side *= 2;
        }
        const float viewport[] = {0, 0, (float)side, (float)side};
        (void)memcpy(output->viewport, viewport, sizeof viewport);
        output->depth_range[0] = 0.0F;
        output->depth_range[1] = 1.0F;
    }
}

static void draw_as(LegacyDraw *draw, GLenum mode)
{
    if (!legacy_find_pass(draw, mode)) {
        return;
    }
    adapt_output(draw);
    if (!legacy_take_old_colors(draw, reach_of(draw))) {
        return;
    }
    legacy_open_inputs(draw);
    const char *obstacle = find_obstacle(draw);
    const char *broken =
        draw->pass->broken_condition != NULL ? draw->pass->broken_condition() : NULL;
    if (obstacle != NULL) {
        legacy_lacks(obstacle);
    } else if (broken != NULL) {
        legacy_fault(GL_INVALID_VALUE, "this draw breaks a condition of its pass: ", broken);
    } else {
        if (legacy_open_samplers(draw)) {
            legacy_feed(draw, draw->old_colors != NULL ? run_apart : run_counted);
        }
        legacy_close_samplers(draw);
    }
    if (draw->old_colors != NULL) {
        draw->old_colors->is_used = false;
    }
}

/* A window with no alpha bits has the alpha 1, whatever its framebuffer holds. */
static void assume_opaque_target(float weights[4])
{
    for (size_t i = 0; i < 2U; i++) {
        const GLenum weight = (GLenum)weights[i];
        if (weight == GL_DST_ALPHA) {
            weights[i] = (float)GL_ONE;
        }
        if (weight == GL_ONE_MINUS_DST_ALPHA || weight == GL_SRC_ALPHA_SATURATE) {
            weights[i] = (float)GL_ZERO;
        }
    }
}

static void describe_output(LegacyDraw *draw)
{
    static const float no_weights[] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    LegacyOutput *output = &draw->output;
    *output = legacy_gl->state.output;
    (void)memcpy(output->depth_range, legacy_value(&legacy_gl->state, STATE_DEPTH_RANGE, 0),
                 sizeof output->depth_range);
    output->depth_test = draw->targets.has_depth ? output->depth_test : 0.0F;
    output->stencil_test = draw->targets.has_stencil ? output->stencil_test : 0.0F;
    if (draw->targets.is_window && legacy_gl->window.alpha_bits == 0) {
        assume_opaque_target(output->blend_factors);
    }
    if (legacy_floats_match(output->blend_factors, no_weights, 4) &&
        output->blend_equations[0] == (float)GL_FUNC_ADD &&
        output->blend_equations[1] == (float)GL_FUNC_ADD) {
        output->blend = 0.0F;
    }
    if (!draw->targets.is_window) {
        const LegacyRect box = legacy_writable(&draw->targets);
        const float scissor[] = {(float)box.x, (float)box.y, (float)box.width, (float)box.height};
        output->scissor_test = 1.0F;
        (void)memcpy(output->scissor, scissor, sizeof scissor);
    }
}

/* The sign of a polygon's area in the window, or 0 if the GPU may see it otherwise. */
static int facing_of(const LegacyBlock *block, size_t polygon, const float transform[16])
{
    float clips[3][4];
    float area = 0.0F;
    float doubt = 0.0F;
    (void)memset(clips, 0, sizeof clips);
    for (size_t i = 0; i < polygon_size(block->primitive, block->count); i++) {
        const size_t vertex = polygon_corner(block->primitive, block->count, polygon, i);
        (void)memcpy(clips[1], clips[2], sizeof clips[1]);
        glrt_matrix_transform(transform, legacy_vertex(block->first + vertex, SLOT_POSITION),
                              clips[i == 0U ? 0 : 2]);
        for (size_t j = 0; i >= 2U && j < 3U; j++) {
            const float *a = clips[(j + 1U) % 3U];
            const float *b = clips[(j + 2U) % 3U];
            const float terms[] = {clips[j][3] * a[0] * b[1], clips[j][3] * b[0] * a[1]};
            area += terms[0] - terms[1];
            doubt += 1e-6F * (fabsf(terms[0]) + fabsf(terms[1]));
        }
    }
    return area > doubt ? 1 : area < -doubt ? -1 : 0;
}

/* A polygon of the batch. */
typedef struct PolygonPlace {
    size_t block;
    size_t polygon;
} PolygonPlace;

static size_t polygons_in(const LegacyBlock *block)
{
    return polygon_count(block->primitive, block->count);
}

/* Draws the polygons from `first` to `last` twice: the backs, and then the fronts. */
static void draw_both_faces(LegacyDraw *draw, PolygonPlace first, PolygonPlace last)
{
    LegacyBlock *blocks = legacy_batch.blocks;
    draw->first_block = first.block;
    draw->end_block = last.block + 1U;
    blocks[first.block].skipped[0] = first.polygon;
    blocks[last.block].skipped[1] = polygons_in(&blocks[last.block]) - 1U - last.polygon;
    for (size_t turn = 0; turn < 2U; turn++) {
        describe_output(draw);
        draw->output.culls = 1.0F;
        draw->output.cull_face = turn == 0U ? (float)GL_FRONT : (float)GL_BACK;
        draw_as(draw, (GLenum)legacy_gl->state.polygon_modes[1U - turn]);
    }
    blocks[first.block].skipped[0] = 0;
    blocks[last.block].skipped[1] = 0;
}

/* Where the two faces differ, only polygons that follow each other and face one way may share a
 * draw, or their order would change. Under a vertex shader, none is known to. */
static void draw_by_faces(LegacyDraw *draw)
{
    LegacyState *state = &legacy_gl->state;
    const unsigned long faults = legacy_fault_count();
    bool is_known = true;
    const bool is_fixed = legacy_stage_source(LEGACY_VERTEX, &is_known) == 0U;
    float transform[16];
    PolygonPlace first = {0, 0};
    PolygonPlace last = {0, 0};
    bool is_waiting = false;
    int way = 0;
    glrt_matrix_product(legacy_value(state, STATE_PROJECTION, 0),
                        legacy_value(state, STATE_MODELVIEW, 0), transform);
    legacy_fill_batch();
    for (size_t i = 0; i < legacy_batch.block_count; i++) {
        const LegacyBlock *block = &legacy_batch.blocks[i];
        for (size_t j = 0; j < polygons_in(block) && legacy_fault_count() == faults; j++) {
            const int facing = is_fixed ? facing_of(block, j, transform) : 0;
            const bool joins = facing != 0 && facing == way;
            if (is_waiting && !joins) {
                draw_both_faces(draw, first, last);
            }
            last = (PolygonPlace){i, j};
            first = joins ? first : last;
            way = facing;
            is_waiting = true;
        }
    }
    if (is_waiting && legacy_fault_count() == faults) {
        draw_both_faces(draw, first, last);
    }
}

void legacy_draw_batch(void)
{
    static LegacyDraw draw;
    const LegacyState *state = &legacy_gl->state;
    const LegacyOutput *output = &state->output;
    if (legacy_gl->selection.take_batch != NULL) {
        legacy_gl->selection.take_batch();
    }
    if (!legacy_find_targets(&draw.targets)) {
        return;
    }
    legacy_take_color(state->current[SLOT_COLOR]);
    const GLenum modes[] = {(GLenum)state->polygon_modes[0], (GLenum)state->polygon_modes[1]};
    const GLenum culled = output->culls != 0.0F ? (GLenum)output->cull_face : GL_NONE;
    const bool faces_differ =
        modes[0] != modes[1] || (modes[0] != GL_FILL && output->stencil_test != 0.0F &&
                                 !legacy_floats_match(output->stencil[0], output->stencil[1],
                                                      LEGACY_COUNT(output->stencil[0])));
    const bool is_polygons = legacy_batch.shape == SHAPE_POLYGONS;
    if (is_polygons && culled == GL_NONE && faces_differ) {
        draw_by_faces(&draw);
    } else if (!is_polygons || culled != GL_FRONT_AND_BACK) {
        draw.first_block = 0;
        draw.end_block = legacy_batch.block_count;
        describe_output(&draw);
        draw_as(&draw, modes[culled == GL_FRONT ? 1 : 0]);
    } else {
        /* Every face is culled. */
    }
    for (size_t i = 0; i < LEGACY_TARGETS; i++) {
        if (draw.targets.colors[i] != NULL) {
            draw.targets.colors[i]->has_stale_stack = true;
        }
    }
    (void)legacy_gpu_works(false);
}
