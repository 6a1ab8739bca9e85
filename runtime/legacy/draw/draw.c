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

/* Polygons whose two faces differ are drawn twice: the backs, and then the fronts. */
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
        for (size_t turn = 0; turn < 2U; turn++) {
            describe_output(&draw);
            draw.output.culls = 1.0F;
            draw.output.cull_face = turn == 0U ? (float)GL_FRONT : (float)GL_BACK;
            draw_as(&draw, modes[1U - turn]);
        }
    } else if (!is_polygons || culled != GL_FRONT_AND_BACK) {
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
