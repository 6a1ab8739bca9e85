#include "fft/planner.h"

#include <string.h>

size_t planner_plane_count(const Planner *planner)
{
    return planner->plan->style.packed ? PLANE_COUNT : 1;
}

static const char *plane_name(const Planner *planner, const char *name, size_t plane)
{
    return planner->plan->style.packed
               ? arena_format(planner->arena, "%s_%s", name, plane == PLANE_REAL ? "re" : "im")
               : name;
}

ComplexTexture planner_add_texture(Planner *planner, const char *name, Rect extent)
{
    ComplexTexture texture = {.extent = extent};
    for (size_t plane = 0; plane < planner_plane_count(planner); plane++) {
        texture.planes[plane] = planner->plan->textures.count;
        vec_push(planner->arena, &planner->plan->textures,
                 (FftTexture){plane_name(planner, name, plane), extent.width, extent.height, NULL});
    }
    return texture;
}

FftBuffer planner_add_buffer(Planner *planner, const char *name, const FftStorage *storage)
{
    FftBuffer buffer = {0};
    for (size_t part = 0; part < storage->parts; part++) {
        const char *part_name =
            storage->parts > 1 ? arena_format(planner->arena, "%s%zu", name, part) : name;
        buffer.parts[part] = planner_add_texture(planner, part_name, storage_extent(storage));
    }
    return buffer;
}

/* Passes and read-backs with the same textures share a framebuffer. */
static size_t framebuffer_index(Planner *planner, FftFramebuffer wanted)
{
    FftPlan *plan = planner->plan;
    for (size_t i = 0; i < plan->framebuffers.count; i++) {
        if (memcmp(&plan->framebuffers.items[i], &wanted, sizeof wanted) == 0)
            return i;
    }
    vec_push(planner->arena, &plan->framebuffers, wanted);
    return plan->framebuffers.count - 1;
}

void planner_add_transfers(Planner *planner, FftArray *array, const FftBuffer *buffer,
                           const FftStorage *storage, Arrangement arrangement)
{
    const size_t planes = planner_plane_count(planner);
    const Patches patches = storage_patches(planner->arena, storage, arrangement);
    array->passes_before = planner->plan->passes.count;
    for (size_t i = 0; i < patches.count; i++) {
        const Patch *patch = &patches.items[i];
        for (size_t plane = 0; plane < planes; plane++) {
            FftTransfer transfer = {.texture = buffer->parts[patch->part].planes[plane],
                                    .region = patch->region,
                                    .first = 2 * patch->first + plane,
                                    .x_step = 2 * patch->x_step,
                                    .y_step = 2 * patch->y_step,
                                    .count = 2 * storage->lanes / planes};
            if (array != &planner->plan->in)
                transfer.framebuffer =
                    framebuffer_index(planner, (FftFramebuffer){1, {transfer.texture}});
            vec_push(planner->arena, &array->transfers, transfer);
        }
    }
}

Vector2 planner_texel_size(const Planner *planner, ComplexTexture texture)
{
    return planner->plan->style.normalized
               ? (Vector2){1.0 / texture.extent.width, 1.0 / texture.extent.height}
               : (Vector2){1, 1};
}

static Vector2 scaled(Vector2 pair, Vector2 scale)
{
    return (Vector2){pair.x * scale.x, pair.y * scale.y};
}

Ramp planner_coordinates(const Planner *planner, ComplexTexture texture, Ramp ramp)
{
    Vector2 size = planner_texel_size(planner, texture);
    return (Ramp){scaled(ramp.start, size), scaled(ramp.per_x, size), scaled(ramp.per_y, size)};
}

/* The corner that lies x and y texels from the rectangle's origin. */
static FftCorner make_corner(Rect rect, int x, int y, const Ramp ramps[QUAD_RAMPS])
{
    FftCorner corner = {.position = {(float)(rect.x + x), (float)(rect.y + y)}};
    double across = x - 0.5;
    double up = y - 0.5;
    for (size_t i = 0; i < QUAD_RAMPS; i++) {
        const Ramp *ramp = &ramps[i];
        float *value = &corner.sets[i / 2][i % 2 * 2];
        value[0] = (float)(ramp->start.x + across * ramp->per_x.x + up * ramp->per_y.x);
        value[1] = (float)(ramp->start.y + across * ramp->per_x.y + up * ramp->per_y.y);
    }
    return corner;
}

void job_add_quad(Arena *arena, ComplexPass *job, Rect rect, const Ramp ramps[QUAD_RAMPS])
{
    FftQuad quad = {{make_corner(rect, 0, 0, ramps), make_corner(rect, rect.width, 0, ramps),
                     make_corner(rect, rect.width, rect.height, ramps),
                     make_corner(rect, 0, rect.height, ramps)}};
    vec_push(arena, &job->quads, quad);
}

void job_add_constant(Arena *arena, ComplexPass *job, const char *name, Vector2 xy, Vector2 zw)
{
    NamedConstant constant = {name, {(float)xy.x, (float)xy.y, (float)zw.x, (float)zw.y}};
    vec_push(arena, &job->constants, constant);
}

/* All the passes of one kernel have the same samplers and constants, so the first names them. */
static size_t kernel_index(Planner *planner, const ComplexPass *job)
{
    FftPlan *plan = planner->plan;
    for (size_t i = 0; i < plan->kernels.count; i++) {
        if (string_equal(plan->kernels.items[i].name, job->kernel))
            return i;
    }
    FftKernel kernel = {.name = job->kernel};
    for (size_t i = 0; i < job->sources.count; i++) {
        for (size_t plane = 0; plane < planner_plane_count(planner); plane++)
            vec_push(planner->arena, &kernel.samplers,
                     plane_name(planner, job->sources.items[i].sampler, plane));
    }
    for (size_t i = 0; i < job->constants.count; i++)
        vec_push(planner->arena, &kernel.constants, job->constants.items[i].name);
    vec_push(planner->arena, &plan->kernels, kernel);
    return plan->kernels.count - 1;
}

/* A packed shader computes only the real part of its result. The same shader gives the imaginary
 * part if its real and imaginary textures are exchanged and its twiddles are conjugated. */
static void set_sources(const Planner *planner, const ComplexPass *job, size_t target_plane,
                        FftPass *pass)
{
    size_t unit = 0;
    for (size_t i = 0; i < job->sources.count; i++) {
        const size_t *planes = job->sources.items[i].texture.planes;
        bool is_table = planner->plan->textures.items[planes[PLANE_REAL]].twiddles;
        bool exchanged = target_plane == PLANE_IMAGINARY && !is_table;
        for (size_t plane = 0; plane < planner_plane_count(planner); plane++)
            pass->sources[unit++] = planes[exchanged ? PLANE_IMAGINARY - plane : plane];
    }
}

/* The job's quads are the last in the plan. */
static void add_pass(Planner *planner, ComplexPass job, size_t plane)
{
    FftPlan *plan = planner->plan;
    if (plan->style.packed) {
        vec_unshare(planner->arena, &job.constants);
        job_add_constant(planner->arena, &job, "orientation",
                         (Vector2){1, plane == PLANE_REAL ? 1 : -1}, (Vector2){0, 0});
    }
    FftFramebuffer targets = {.count = job.targets.count};
    for (size_t i = 0; i < targets.count; i++)
        targets.textures[i] = job.targets.items[i].planes[plane];
    FftPass pass = {.name = plane_name(planner, job.name, plane),
                    .kernel = kernel_index(planner, &job),
                    .framebuffer = framebuffer_index(planner, targets),
                    .width = job.targets.items[0].extent.width,
                    .height = job.targets.items[0].extent.height,
                    .writes_second_point = !job.first_lane_only,
                    .first_quad = plan->quads.count - job.quads.count,
                    .quad_count = job.quads.count};
    set_sources(planner, &job, plane, &pass);
    for (size_t i = 0; i < job.constants.count; i++)
        memcpy(pass.constants[i], job.constants.items[i].value, sizeof pass.constants[i]);
    vec_push(planner->arena, &plan->passes, pass);
}

void planner_add_job(Planner *planner, const ComplexPass *job)
{
    for (size_t i = 0; i < job->quads.count; i++)
        vec_push(planner->arena, &planner->plan->quads, job->quads.items[i]);
    for (size_t plane = 0; plane < planner_plane_count(planner); plane++)
        add_pass(planner, *job, plane);
}
