#include "runtime/legacy/gpu.h"
#include "runtime/copy.h"
#include "runtime/legacy/gpu_tables.h"
#include "runtime/transfer.h"
#include <string.h>

static Glrt rt;
static GlrtTexture window_color;
static GlrtTexture window_depth;
static bool has_deep_depths;

static GlrtTexture *texture_of(const LegacyPlane *plane, bool is_depth)
{
    return plane == NULL                 ? NULL
           : plane->kind != PLANE_WINDOW ? &legacy_gpu_tables.textures[plane->index]
           : is_depth                    ? &window_depth
                                         : &window_color;
}

static GlrtRect rect_of(LegacyRect rect)
{
    return (GlrtRect){rect.x, rect.y, rect.width, rect.height};
}

const char *legacy_gpu_failure(bool asks)
{
    static char message[GLRT_MESSAGE_SIZE];
    if (asks && rt.is_open) {
        glrt_check(&rt, "a draw");
    }
    if (glrt_is_ok(&rt)) {
        return NULL;
    }
    (void)memcpy(message, rt.message, sizeof message);
    glrt_forget(&rt);
    return message;
}

void legacy_gpu_start(void)
{
    rt.units = legacy_gpu_tables.units;
    rt.copier = legacy_gpu_tables.copier;
    rt.is_showing = true;
    window_color = glrt_plane("the window", 1, 1);
    window_depth = glrt_depth_buffer("the window", 1, 1, true);
    window_color.is_screen = true;
    window_depth.is_screen = true;
    glrt_open(&rt);
    if (glrt_begin(&rt)) {
        glrt_require(&rt, "GL_OES_depth24");
        has_deep_depths = glrt_is_ok(&rt);
        glrt_forget(&rt);
        GlrtProgram *programs = legacy_gpu_tables.programs;
        glrt_load_programs(&rt, programs, legacy_gpu_tables.program_count);
        glrt_load_programs(&rt, rt.copier, 1);
    }
}

void legacy_gpu_set_window(unsigned framebuffer)
{
    rt.screen = framebuffer;
}

/* glrt_end() leaves the clear values, and those behind a switch. These are sent as it goes on. */
static void reset_values(GlrtRect window)
{
    GlrtSettings settings;
    settings = *glrt_plain_settings();
    settings.has_blend = true;
    settings.has_depth_test = true;
    settings.has_stencil_test = true;
    settings.has_cull = true;
    settings.has_polygon_offset = true;
    glrt_set_settings(&rt, &settings);
    glrt_set_scissor(&rt, &window);
    glClearColor(0.0F, 0.0F, 0.0F, 0.0F);
    glClearDepthf(1.0F);
    glClearStencil(0);
}

void legacy_gpu_hand_over(LegacyRect viewport)
{
    reset_values(rect_of(viewport));
    rt.host_framebuffer = rt.screen;
    rt.host_viewport = rect_of(viewport);
    (void)glrt_end(&rt, "the hand-over");
}

void legacy_gpu_take_over(void)
{
    /* A failure that still waits must not keep GL's state from being set. */
    const GlrtStatus waiting = rt.status;
    rt.status = GLRT_OK;
    if (glrt_begin(&rt)) {
        rt.status = waiting;
    }
}

void legacy_gpu_flush(bool waits)
{
    if (waits) {
        glFinish();
    } else {
        glFlush();
    }
}

int legacy_gpu_largest_texture(void)
{
    return rt.texture_size;
}

void legacy_gpu_make(const LegacyPlane *plane)
{
    const GLenum depth_component24 = 0x81A6; /* of GL_OES_depth24 */
    GlrtTexture *texture = texture_of(plane, false);
    if (plane->kind == PLANE_COLOR) {
        *texture = glrt_plane("a texture", plane->width, plane->height);
        texture->levels = plane->levels;
    } else {
        *texture = glrt_depth_buffer("a depth buffer", plane->width, plane->height,
                                     plane->kind == PLANE_STENCIL);
        if (plane->kind != PLANE_DEPTH && has_deep_depths &&
            texture->storage == (GLenum)GL_DEPTH_COMPONENT16) {
            texture->storage = depth_component24;
        }
    }
    glrt_make_textures(&rt, texture, 1);
}

static GlrtLayout layout_of(LegacyRect region)
{
    const GlrtLayout layout = {.array_type = GLRT_UINT8,
                               .slot_type = GLRT_UINT8,
                               .slots = 4,
                               .x_stride = 4,
                               .y_stride = 4 * (ptrdiff_t)region.width,
                               .lane = {0, 1, 2, 3},
                               .slot_unit = 1,
                               .array_unit = 1};
    return layout;
}

void legacy_gpu_upload(const LegacyPlane *plane, int level, LegacyRect region, const void *texels)
{
    const GlrtLayout layout = layout_of(region);
    const GlrtTransfer upload = {.texture = texture_of(plane, false),
                                 .region = rect_of(region),
                                 .level = level,
                                 .layout = &layout,
                                 .from = texels};
    glrt_upload(&rt, &upload, 1);
}

void legacy_gpu_read(const LegacyPlane *plane, LegacyRect region, void *texels)
{
    const GlrtLayout layout = layout_of(region);
    const GlrtTransfer read = {.texture = texture_of(plane, false),
                               .region = rect_of(region),
                               .layout = &layout,
                               .to = texels};
    glrt_read(&rt, &read, 1);
}

void legacy_gpu_make_mipmaps(const LegacyPlane *plane)
{
    GlrtTexture *texture = texture_of(plane, false);
    texture->generates_mipmaps = true;
    texture->has_mipmaps = false;
    glrt_sample(&rt, 0, texture);
    texture->generates_mipmaps = false;
}

void legacy_gpu_clear(const LegacyPlane *plane, bool is_depth, LegacyRect region,
                      const float values[4], const float mask[4])
{
    const GlrtClear clear = {texture_of(plane, is_depth),
                             rect_of(region),
                             {values[0], values[1], values[2], values[3]},
                             {mask[0] != 0.0F, mask[1] != 0.0F, mask[2] != 0.0F, mask[3] != 0.0F},
                             is_depth ? 0xFFU - (GLuint)mask[1] : 0U};
    glrt_clear(&rt, &clear, 1);
}

void legacy_gpu_copy(const LegacyPlane *source, LegacyRect region, const LegacyPlane *target, int x,
                     int y)
{
    const GlrtCopy copy = {texture_of(source, false), rect_of(region), texture_of(target, false), x,
                           y};
    glrt_copy(&rt, &copy, 1);
}

/* The copier's vertex shader places the corners, and its colours go nowhere. */
void legacy_gpu_set_stencils(const LegacyPlane *plane, LegacyRect region, const float *corners,
                             size_t count, unsigned value, unsigned mask)
{
    static const GlrtArray corner = {0U, 2, 0U, 0};
    GlrtSettings settings;
    settings = *glrt_plain_settings();
    GlrtTargets targets = {.depth = texture_of(plane, true)};
    const GlrtRange range = {GL_TRIANGLES, 0, (GLsizei)count};
    const GlrtMesh mesh = {
        .vertices = corners, .vertex_count = (GLuint)count, .ranges = &range, .range_count = 1U};
    const GlrtPass pass = {.label = "a rectangle of stencil values",
                           .program = rt.copier,
                           .targets = &targets,
                           .viewport = rect_of(region),
                           .settings = &settings,
                           .mesh = &mesh,
                           .arrays = &corner,
                           .array_count = 1U};
    (void)memset(settings.mask, 0, sizeof settings.mask);
    settings.has_stencil_test = true;
    for (size_t face = 0; face < 2U; face++) {
        settings.stencil_test[face] = GL_ALWAYS;
        settings.stencil_reference[face] = value;
        settings.stencil_write_mask[face] = mask;
        settings.stencil_ops[3U * face + 2U] = GL_REPLACE;
    }
    glrt_draw(&rt, &pass, 1U);
}

static GlrtSettings settings_of(const LegacyOutput *output)
{
    GlrtSettings settings = {.has_blend = output->blend != 0.0F,
                             .has_depth_test = output->depth_test != 0.0F,
                             .depth_test = (GLenum)output->depth_function,
                             .depth_write = output->depth_mask != 0.0F,
                             .has_stencil_test = output->stencil_test != 0.0F,
                             .front_face = (GLenum)output->front_face,
                             .has_cull = output->culls != 0.0F,
                             .cull = (GLenum)output->cull_face,
                             .has_polygon_offset = output->offsets_fill != 0.0F,
                             .line_width = 1.0F};
    for (size_t i = 0; i < 4U; i++) {
        settings.mask[i] = output->color_mask[i] != 0.0F;
        settings.blend[i] = (GLenum)output->blend_factors[i];
        settings.blend_color[i] = output->blend_color[i];
    }
    for (size_t i = 0; i < 2U; i++) {
        const float *stencil = output->stencil[i];
        settings.blend_equation[i] = (GLenum)output->blend_equations[i];
        settings.stencil_test[i] = (GLenum)stencil[0];
        settings.stencil_reference[i] = (GLuint)stencil[1];
        settings.stencil_read_mask[i] = (GLuint)stencil[2];
        for (size_t j = 0; j < 3U; j++) {
            settings.stencil_ops[3U * i + j] = (GLenum)stencil[STENCIL_OPERATIONS + j];
        }
        settings.stencil_write_mask[i] = (GLuint)stencil[STENCIL_WRITE_MASK];
        settings.polygon_offset[i] = output->offset[i];
        settings.depth_range[i] = output->depth_range[i];
    }
    return settings;
}

static GlrtRect box_of(const float box[4])
{
    return (GlrtRect){(GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]};
}

/* Lists those whose values the program does not hold yet. A checker is given them all. */
static size_t list_uniforms(const LegacyPart *part, GlrtUniform *list)
{
    static float values[LEGACY_UNIFORM_FLOATS];
    static GLint wholes[LEGACY_UNIFORM_FLOATS];
    size_t count = 0;
    size_t at = 0;
    part->compute(values);
    for (size_t i = 0; i < part->uniform_count; i++) {
        const LegacyUniform *uniform = &part->uniforms[i];
        const size_t size = uniform->count * uniform->rows * uniform->columns;
        const void *now = &values[at];
        if (part->is_watched || !legacy_floats_match(uniform->sent, &values[at], size)) {
            const GlrtUniformType scalar = uniform->is_whole ? GLRT_INT : GLRT_FLOAT;
            const unsigned type = uniform->columns > 1U ? (unsigned)GLRT_MAT2 + uniform->rows - 2U
                                                        : (unsigned)scalar + uniform->rows - 1U;
            (void)memcpy(uniform->sent, now, size * sizeof(float));
            for (size_t j = at; uniform->is_whole && j < at + size; j++) {
                wholes[j] = values[j] < 2147483648.0F ? (GLint)values[j] : INT32_MAX;
            }
            list[count] =
                (GlrtUniform){uniform->slot, (GlrtUniformType)type, (GLsizei)uniform->count,
                              uniform->is_whole ? (const void *)&wholes[at] : now, NULL};
            count++;
        }
        at += size;
    }
    return count;
}

static void set_sampling(GlrtTexture *texture, const uint16_t wanted[4])
{
    GlrtSampling *sampling = &texture->sampling;
    if (sampling->min_filter != wanted[0] || sampling->mag_filter != wanted[1] ||
        sampling->wrap[0] != wanted[2] || sampling->wrap[1] != wanted[3]) {
        sampling->min_filter = wanted[0];
        sampling->mag_filter = wanted[1];
        sampling->wrap[0] = wanted[2];
        sampling->wrap[1] = wanted[3];
        glrt_send_sampling(&rt, texture);
    }
}

static bool cuts_loop(const GlrtPass *pass, GlrtTexture *witness)
{
    const GlrtTargets targets = {{witness}, NULL};
    GlrtPass sized = *pass;
    sized.targets = &targets;
    legacy_gpu_tables.check_loops(&rt, &sized, &pass->program[1], witness, legacy_gpu_tables.row);
    const bool cuts = rt.status == GLRT_LOOP_LIMIT;
    if (cuts) {
        glrt_forget(&rt);
    }
    return cuts;
}

static bool blends_by_extremes(const LegacyOutput *output)
{
    const float least = 32775.0F; /* GL_MIN, which GL_MAX follows */
    bool found = false;
    for (size_t i = 0; output->blend != 0.0F && i < 2U; i++) {
        const float equation = output->blend_equations[i];
        found = found || equation == least || equation == least + 1.0F;
    }
    return found;
}

bool legacy_gpu_draw(const LegacyJob *job, const LegacyMesh *mesh, const LegacyPlane *witness)
{
    static GlrtUniform uniforms[LEGACY_UNIFORMS];
    const LegacyPart *part = job->part;
    GlrtBinding bindings[LEGACY_LOOKUPS];
    GlrtArray arrays[LEGACY_ARRAYS];
    if (blends_by_extremes(&job->output)) {
        glrt_require(&rt, "GL_EXT_blend_minmax");
    }
    if (!glrt_is_ok(&rt)) {
        return true;
    }
    for (size_t i = 0; i < part->lookup_count; i++) {
        bindings[i] = (GlrtBinding){(uint32_t)i, &legacy_gpu_tables.textures[job->planes[i]->index],
                                    part->lookups[i].slot};
        set_sampling(bindings[i].texture, job->samplings[i]);
    }
    for (size_t i = 0; i < mesh->array_count; i++) {
        arrays[i] = (GlrtArray){part->attributes[i], 4, mesh->firsts[i], (GLsizei)mesh->stride};
    }
    const GlrtTargets targets = {{texture_of(job->color, false)}, texture_of(job->depth, true)};
    GlrtSettings settings;
    settings = settings_of(&job->output);
    const GlrtRange range = {(GLenum)mesh->primitive, 0, (GLsizei)mesh->count};
    const GlrtMesh vertices = {.vertices = mesh->vertices,
                               .vertex_count = (GLuint)mesh->vertex_count,
                               .indices = mesh->indices,
                               .ranges = &range,
                               .range_count = 1};
    const GlrtPass pass = {.label = "a draw",
                           .program = &legacy_gpu_tables.programs[part->program],
                           .targets = &targets,
                           .viewport = box_of(job->output.viewport),
                           .has_scissor = job->output.scissor_test != 0.0F,
                           .scissor = box_of(job->output.scissor),
                           .settings = &settings,
                           .bindings = bindings,
                           .binding_count = part->lookup_count,
                           .uniforms = uniforms,
                           .uniform_count = list_uniforms(part, uniforms),
                           .mesh = &vertices,
                           .arrays = arrays,
                           .array_count = mesh->array_count};
    if (witness != NULL && cuts_loop(&pass, texture_of(witness, false))) {
        return false;
    }
    glrt_draw(&rt, &pass, 1);
    return true;
}
