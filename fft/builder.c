/* Adds the schedule's textures, transfers and draws to a pipeline, in a level's dialect. */
#include "fft/builder.h"

static const char *const plane_suffixes[PLANE_COUNT] = {"_re", "_im"};

static size_t plane_count(const FftBuilder *builder)
{
    return builder->dialect->packed ? PLANE_COUNT : 1;
}

static const char *plane_name(const FftBuilder *builder, const char *name, size_t plane)
{
    return builder->dialect->packed
               ? arena_format(builder->arena, "%s%s", name, plane_suffixes[plane])
               : name;
}

ComplexTexture builder_add_surface(FftBuilder *builder, const char *name, Contents contents,
                                   Rect extent)
{
    ComplexTexture surface = {0};
    for (size_t plane = 0; plane < plane_count(builder); plane++) {
        surface.planes[plane] =
            builder->dialect->add_texture(builder->pipeline, plane_name(builder, name, plane),
                                          contents, extent.width, extent.height);
    }
    return surface;
}

FftBuffer builder_add_buffer(FftBuilder *builder, const char *name, const FftStorage *storage)
{
    FftBuffer buffer = {0};
    for (size_t part = 0; part < storage->parts; part++) {
        const char *part_name =
            storage->parts > 1 ? arena_format(builder->arena, "%s%zu", name, part) : name;
        buffer.parts[part] =
            builder_add_surface(builder, part_name, CONTENTS_POINTS, storage_extent(storage));
    }
    return buffer;
}

static Command *add_command(FftBuilder *builder, CommandKind kind)
{
    return pipeline_add_command(builder->pipeline, &builder->pipeline->commands, kind);
}

void builder_transfer(FftBuilder *builder, Port *port, ComplexTexture surface, Rect region,
                      Layout layout)
{
    bool comes_in = port->kind == PORT_INPUT || port->kind == PORT_CONSTANT;
    for (size_t plane = 0; plane < plane_count(builder); plane++) {
        Transfer *transfer =
            &add_command(builder, comes_in ? COMMAND_UPLOAD : COMMAND_READ)->transfer;
        transfer->port = port;
        transfer->texture = surface.planes[plane];
        transfer->region = region;
        transfer->layout = layout;
        if (builder->dialect->packed) {
            transfer->layout = (Layout){layout.offset + layout.lane[plane],
                                        layout.x_stride,
                                        layout.y_stride,
                                        {0, LANE_UNUSED, LANE_UNUSED, LANE_UNUSED}};
        }
    }
}

void builder_transfer_buffer(FftBuilder *builder, Port *port, const FftBuffer *buffer,
                             const FftStorage *storage, Arrangement arrangement)
{
    Patches patches = storage_patches(builder->arena, storage, arrangement);
    for (size_t i = 0; i < patches.count; i++) {
        const Patch *patch = &patches.items[i];
        builder_transfer(builder, port, buffer->parts[patch->part], patch->region, patch->layout);
    }
}

Vector2 builder_texel_size(const FftBuilder *builder, ComplexTexture surface)
{
    const Texture *texture = surface.planes[PLANE_REAL];
    return builder->dialect->normalized ? (Vector2){1.0 / texture->width, 1.0 / texture->height}
                                        : (Vector2){1, 1};
}

static Vector2 scaled(Vector2 pair, Vector2 scale)
{
    return (Vector2){pair.x * scale.x, pair.y * scale.y};
}

Ramp builder_coordinates(const FftBuilder *builder, ComplexTexture surface, Ramp ramp)
{
    Vector2 size = builder_texel_size(builder, surface);
    return (Ramp){scaled(ramp.start, size), scaled(ramp.per_x, size), scaled(ramp.per_y, size)};
}

/* The corner that lies x and y texels from the rectangle's origin. */
static Corner make_corner(Rect rect, int x, int y, const Ramp ramps[QUAD_RAMPS])
{
    Corner corner = {.position = {(float)(rect.x + x), (float)(rect.y + y)}};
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

void job_add_quad(Arena *arena, FftDraw *job, Rect rect, const Ramp ramps[QUAD_RAMPS])
{
    Quad quad = {{make_corner(rect, 0, 0, ramps), make_corner(rect, rect.width, 0, ramps),
                  make_corner(rect, rect.width, rect.height, ramps),
                  make_corner(rect, 0, rect.height, ramps)}};
    vec_push(arena, &job->quads, quad);
}

void job_add_constant(Arena *arena, FftDraw *job, const char *name, Vector2 xy, Vector2 zw)
{
    Constant constant = {name, {(float)xy.x, (float)xy.y, (float)zw.x, (float)zw.y}};
    vec_push(arena, &job->constants, constant);
}

/* Binds a draw's textures. A packed shader computes only the real part of its result. The same
 * shader gives the imaginary part if its real and imaginary textures are exchanged and its twiddles
 * are conjugated. */
static void bind_sources(FftBuilder *builder, const FftDraw *job, size_t target_plane, Draw *draw)
{
    for (size_t i = 0; i < job->sources.count; i++) {
        const FftSource *source = &job->sources.items[i];
        bool exchanged = target_plane == PLANE_IMAGINARY &&
                         source->surface.planes[PLANE_REAL]->encoding == ENCODING_FLOAT32;
        for (size_t plane = 0; plane < plane_count(builder); plane++) {
            Binding binding = {
                .unit = (unsigned)draw->bindings.count,
                .texture = source->surface.planes[exchanged ? PLANE_IMAGINARY - plane : plane],
                .sampler = plane_name(builder, source->sampler, plane)};
            vec_push(builder->arena, &draw->bindings, binding);
        }
    }
}

static void add_draw(FftBuilder *builder, const FftDraw *job, size_t plane, Program *program,
                     Geometry *geometry)
{
    Command *command = add_command(builder, COMMAND_DRAW);
    command->name = plane_name(builder, job->name, plane);
    Draw *draw = &command->draw;
    draw->program = program;
    draw->geometry = geometry;
    for (size_t i = 0; i < job->targets.count; i++)
        draw->targets[draw->target_count++] = job->targets.items[i].planes[plane];
    draw->viewport = texture_rect(job->targets.items[0].planes[plane]);
    draw->color_mask[2] = draw->color_mask[3] = !job->first_lane_only;
    bind_sources(builder, job, plane, draw);

    FftDraw whole = *job;
    if (builder->dialect->packed) {
        vec_unshare(builder->arena, &whole.constants);
        job_add_constant(builder->arena, &whole, "orientation",
                         (Vector2){1, plane == PLANE_REAL ? 1 : -1}, (Vector2){0, 0});
    }
    builder->dialect->finish_draw(builder->arena, draw, &whole.constants);
}

void builder_add_job(FftBuilder *builder, const FftDraw *job)
{
    Program *program = pipeline_find_program(builder->pipeline, job->kernel);
    if (!program)
        program = builder->dialect->add_program(builder->pipeline, job->kernel);
    Geometry *geometry = builder->dialect->add_geometry(builder->pipeline, job->name, &job->quads);
    for (size_t plane = 0; plane < plane_count(builder); plane++)
        add_draw(builder, job, plane, program, geometry);
}
