/* OpenGL ES 2.0: 8-bit 2D and cube textures, one colour target, shaders for both stages.
 * Extensions add the rest, for a pipeline that names them. gles2/draw.c has the draws. */
#include "core/base/minmax.h"
#include "core/level/driver_log.h"
#include "core/level/gl_enums.h"
#include "gles2/draw.h"

#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#include <string.h>

struct Device {
    GLuint framebuffer;
    size_t attachments; /* of colours, that are in use */
    PFNGLDRAWBUFFERSEXTPROC draw_buffers;
};

static int integer(GLenum name)
{
    GLint values[2] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

static bool has_extension(const char *name)
{
    return list_has_word((const char *)glGetString(GL_EXTENSIONS), name);
}

static bool has_binaries(void)
{
    return has_extension("GL_OES_get_program_binary");
}

/* NV_draw_buffers differs from EXT_draw_buffers only in its names. NULL if there is neither. */
static PFNGLDRAWBUFFERSEXTPROC find_draw_buffers(void)
{
    if (has_extension(es_extension_name(ES_EXTENSION_DRAW_BUFFERS)))
        return (PFNGLDRAWBUFFERSEXTPROC)eglGetProcAddress("glDrawBuffersEXT");
    if (has_extension(es_extension_name(ES_EXTENSION_NV_DRAW_BUFFERS)) &&
        has_extension(es_extension_name(ES_EXTENSION_NV_ATTACHMENTS)))
        return (PFNGLDRAWBUFFERSEXTPROC)eglGetProcAddress("glDrawBuffersNV");
    return NULL;
}

static int extended_draw_buffers(void)
{
    if (!find_draw_buffers())
        return 0;
    return smaller(integer(GL_MAX_DRAW_BUFFERS_EXT), integer(GL_MAX_COLOR_ATTACHMENTS_EXT));
}

static int fragment_precision(void)
{
    GLint range[2], bits = 0;
    glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_HIGH_FLOAT, range, &bits);
    if (bits == 0)
        glGetShaderPrecisionFormat(GL_FRAGMENT_SHADER, GL_MEDIUM_FLOAT, range, &bits);
    return bits;
}

static Limits query_limits(void)
{
    const int largest = smaller(integer(GL_MAX_TEXTURE_SIZE), integer(GL_MAX_VIEWPORT_DIMS));
    return (Limits){
        .texture_size = largest,
        .texture_units = integer(GL_MAX_TEXTURE_IMAGE_UNITS),
        .vertex_texture_units = integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS),
        .draw_buffers = 1,
        .attributes = integer(GL_MAX_VERTEX_ATTRIBS),
        .varying_vectors = integer(GL_MAX_VARYING_VECTORS),
        .vertex_uniform_vectors = integer(GL_MAX_VERTEX_UNIFORM_VECTORS),
        .fragment_uniform_vectors = integer(GL_MAX_FRAGMENT_UNIFORM_VECTORS),
        .fragment_precision_bits = fragment_precision(),
        .binary_formats = has_binaries() ? integer(GL_NUM_PROGRAM_BINARY_FORMATS_OES) : 0,
        .extended_draw_buffers = extended_draw_buffers(),
    };
}

static bool check_driver(Error *error)
{
    if (!integer(GL_SHADER_COMPILER))
        return fail(error, ERROR_UNSUPPORTED, "gles2 needs a shader compiler, which '%s' lacks",
                    glGetString(GL_RENDERER));
    return true;
}

static Device *open_device(Arena *arena, DriverInfo *driver, Error *error)
{
    if (!check_driver(error))
        return NULL;
    driver->vendor = arena_string(arena, (const char *)glGetString(GL_VENDOR));
    driver->renderer = arena_string(arena, (const char *)glGetString(GL_RENDERER));
    driver->version = arena_string(arena, (const char *)glGetString(GL_VERSION));
    driver->limits = query_limits();
    driver->extensions = es_extensions_in((const char *)glGetString(GL_EXTENSIONS));
    Device *device = arena_new(arena, Device);
    device->draw_buffers = find_draw_buffers();
    glGenFramebuffers(1, &device->framebuffer);
    return device;
}

static void close_device(Device *device)
{
    glDeleteFramebuffers(1, &device->framebuffer);
}

static void begin(Device *device)
{
    glBindFramebuffer(GL_FRAMEBUFFER, device->framebuffer);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

static unsigned take_error(void)
{
    return glGetError();
}

static void flush(void)
{
    glFlush();
}

static void finish(void)
{
    glFinish();
}

static GLenum image_target(const Texture *texture, int layer)
{
    if (texture->target == TARGET_CUBE)
        return GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer;
    return gl_targets[texture->target].value;
}

static void set_sampling(GLenum target, const Texture *texture)
{
    const Sampling *sampling = &texture->sampling;
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, (GLint)gl_filters[sampling->min_filter].value);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, (GLint)gl_filters[sampling->mag_filter].value);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, (GLint)gl_wraps[sampling->wrap[0]].value);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, (GLint)gl_wraps[sampling->wrap[1]].value);
    if (texture->target == TARGET_3D)
        glTexParameteri(target, GL_TEXTURE_WRAP_R_OES, (GLint)gl_wraps[sampling->wrap[2]].value);
    if (texture->format == FORMAT_DEPTH && sampling->compare != TEST_OFF) {
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE_EXT, GL_COMPARE_REF_TO_TEXTURE_EXT);
        glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC_EXT,
                        (GLint)gl_tests[sampling->compare].value);
    }
}

static void allocate_level(const Texture *texture, int level)
{
    const Rect size = texture_level_rect(texture, level);
    const EsTexelFormat format =
        es_texel_format(texture, texture->format == FORMAT_RGBA32F &&
                                     has_extension(es_extension_name(ES_EXTENSION_FLOAT_TARGETS)));
    const int layers = texture_level_layers(texture, level);
    if (texture->target == TARGET_3D) {
        ((PFNGLTEXIMAGE3DOESPROC)eglGetProcAddress("glTexImage3DOES"))(
            GL_TEXTURE_3D_OES, level, format.internal.value, size.width, size.height, layers, 0,
            format.external.value, format.type.value, NULL);
        return;
    }
    for (int layer = 0; layer < layers; layer++)
        glTexImage2D(image_target(texture, layer), level, (GLint)format.internal.value, size.width,
                     size.height, 0, format.external.value, format.type.value, NULL);
}

static Name create_renderbuffer(GLenum format, const Texture *texture)
{
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, format, texture->width, texture->height);
    return name;
}

/* Few drivers take a stencil buffer that is apart from the depths. */
static DeviceTexture create_depth_buffer(const Texture *texture)
{
    const Name name = create_renderbuffer(gl_internal_format(texture).value, texture);
    return (DeviceTexture){texture, name, .stencil = texture->has_stencil ? name : 0};
}

static Name create_image(const Texture *texture)
{
    const GLenum target = gl_targets[texture->target].value;
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    set_sampling(target, texture);
    for (int level = 0; level < texture->levels; level++)
        allocate_level(texture, level);
    glBindTexture(target, 0);
    return name;
}

static DeviceTexture create_texture(const Texture *texture)
{
    if (texture->format == FORMAT_DEPTH)
        return create_depth_buffer(texture);
    return (DeviceTexture){texture, .name = create_image(texture)};
}

/* OES_depth_texture */
static DeviceTexture create_depth_texture(const Texture *texture)
{
    const Name name = create_image(texture);
    return (DeviceTexture){texture, name, texture->has_stencil ? name : 0,
                           .is_depth_texture = true};
}

static void generate_mipmaps(DeviceTexture texture)
{
    const GLenum target = gl_targets[texture.texture->target].value;
    glBindTexture(target, texture.name);
    glGenerateMipmap(target);
    glBindTexture(target, 0);
}

static void destroy_texture(DeviceTexture texture)
{
    if (texture.texture->format == FORMAT_DEPTH && !texture.is_depth_texture)
        glDeleteRenderbuffers(1, &texture.name);
    else
        glDeleteTextures(1, &texture.name);
}

/* OES_depth_texture takes no floats. They become whole numbers a piece of a row at a time, since a
 * run allocates nothing. */
static void upload_depths(const Texture *texture, Rect region, int level, const float *depths)
{
    enum { PIECE = 1024 };
    GLushort narrow[PIECE];
    GLuint wide[PIECE];
    for (int y = 0; y < region.height; y++) {
        for (int x = 0; x < region.width; x += PIECE) {
            const int count = smaller(PIECE, region.width - x);
            for (int i = 0; i < count; i++, depths++) {
                const double unit = *depths > 1 ? 1 : *depths > 0 ? *depths : 0;
                narrow[i] = (GLushort)(unit * UINT16_MAX + 0.5);
                wide[i] = (GLuint)(unit * UINT32_MAX + 0.5);
            }
            glTexSubImage2D(GL_TEXTURE_2D, level, region.x + x, region.y + y, count, 1,
                            GL_DEPTH_COMPONENT, es_texel_format(texture, false).type.value,
                            texture->is_deep ? (const void *)wide : narrow);
        }
    }
}

static void upload(DeviceTexture texture, Rect region, int layer, int level, const void *texels)
{
    const GLenum target = gl_targets[texture.texture->target].value;
    const GLenum format = gl_external_formats[texture.texture->format].value;
    const GLenum type = gl_texel_type(texture.texture).value;
    glBindTexture(target, texture.name);
    if (texture.is_depth_texture)
        upload_depths(texture.texture, region, level, texels);
    else if (target == GL_TEXTURE_3D_OES)
        ((PFNGLTEXSUBIMAGE3DOESPROC)eglGetProcAddress("glTexSubImage3DOES"))(
            target, level, region.x, region.y, layer, region.width, region.height, 1, format, type,
            texels);
    else
        glTexSubImage2D(image_target(texture.texture, layer), level, region.x, region.y,
                        region.width, region.height, format, type, texels);
    glBindTexture(target, 0);
}

static bool compile_shader(const Shader *shader, GLuint program, Error *error)
{
    const GLuint name =
        glCreateShader(shader->stage == STAGE_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    glShaderSource(name, 1, &shader->source, NULL);
    glCompileShader(name);
    GLint compiled = GL_FALSE;
    glGetShaderiv(name, GL_COMPILE_STATUS, &compiled);
    char log[DRIVER_LOG_SIZE] = "";
    glGetShaderInfoLog(name, sizeof log, NULL, log);
    glAttachShader(program, name);
    glDeleteShader(name);
    return compiled || fail_to_compile(shader, log, error);
}

static bool link_program(const Program *program, GLuint name, Error *error)
{
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    char log[DRIVER_LOG_SIZE] = "";
    glGetProgramInfoLog(name, sizeof log, NULL, log);
    return linked || fail_to_link(program, log, error);
}

static bool compile_program(const Program *program, DeviceProgram *compiled, Error *error)
{
    compiled->linked = glCreateProgram();
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        if (!compile_shader(shader, compiled->linked, error))
            return false;
    }
    return link_program(program, compiled->linked, error);
}

/* OES_get_program_binary is for glstep compile alone. */
static bool save_program(Arena *arena, DeviceProgram program, ProgramBinary *binary, Error *error)
{
    GLint size = 0;
    if (has_binaries())
        glGetProgramiv(program.linked, GL_PROGRAM_BINARY_LENGTH_OES, &size);
    const PFNGLGETPROGRAMBINARYOESPROC get_binary =
        (PFNGLGETPROGRAMBINARYOESPROC)eglGetProcAddress("glGetProgramBinaryOES");
    if (size <= 0 || !get_binary)
        return fail(error, ERROR_UNSUPPORTED, "'%s' offers no binary format",
                    glGetString(GL_RENDERER));
    char *data = arena_alloc(arena, (size_t)size, 1);
    get_binary(program.linked, size, &size, &binary->format, data);
    binary->data = (Bytes){data, (size_t)size};
    return true;
}

static void destroy_program(DeviceProgram program)
{
    glDeleteProgram(program.linked);
}

static int find_uniform(DeviceProgram program, const char *name)
{
    return glGetUniformLocation(program.linked, name);
}

static int find_attribute(DeviceProgram program, const char *name)
{
    return glGetAttribLocation(program.linked, name);
}

static Name create_buffer(GLenum target, Bytes contents)
{
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(target, name);
    glBufferData(target, (GLsizeiptr)contents.size, contents.data, GL_STATIC_DRAW);
    return name;
}

static DeviceGeometry create_geometry(Bytes vertices, Bytes indices)
{
    return (DeviceGeometry){
        create_buffer(GL_ARRAY_BUFFER, vertices),
        .indices = indices.size > 0 ? create_buffer(GL_ELEMENT_ARRAY_BUFFER, indices) : 0};
}

static void destroy_geometry(DeviceGeometry geometry)
{
    glDeleteBuffers(1, &geometry.vertices);
    glDeleteBuffers(1, &geometry.indices);
}

static void attach_depth(GLenum point, Name name, bool is_texture)
{
    if (is_texture)
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, name, 0);
    else
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
}

/* The extension is called only while a second target is in use, and to end that. */
static void attach(Device *device, const Framebuffer *framebuffer)
{
    const size_t count = larger(framebuffer->color_count, (size_t)1);
    const size_t touched = larger(count, device->attachments);
    GLenum buffers[MAX_TARGETS];
    for (size_t i = 0; i < touched; i++) {
        buffers[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        glFramebufferTexture2D(GL_FRAMEBUFFER, buffers[i], GL_TEXTURE_2D,
                               framebuffer->colors[i].name, 0);
    }
    if (touched > 1 && count != device->attachments)
        device->draw_buffers((GLsizei)count, buffers);
    device->attachments = count;
    const DeviceTexture *depth = &framebuffer->depth;
    attach_depth(GL_DEPTH_ATTACHMENT, depth->name, depth->is_depth_texture);
    attach_depth(GL_STENCIL_ATTACHMENT, depth->stencil, depth->is_depth_texture);
}

static unsigned framebuffer_status(void)
{
    return glCheckFramebufferStatus(GL_FRAMEBUFFER);
}

static void clear(const Clear *command)
{
    const Rect region = command->region;
    glEnable(GL_SCISSOR_TEST);
    glScissor(region.x, region.y, region.width, region.height);
    if (command->texture->format == FORMAT_DEPTH) {
        glClearDepthf(command->value[0]);
        glClearStencil((GLint)command->value[1]);
        glStencilMask(~(GLuint)command->stencil_kept);
        glClear((clears_depth(command) ? GL_DEPTH_BUFFER_BIT : 0) |
                (clears_stencil(command) ? GL_STENCIL_BUFFER_BIT : 0));
        glStencilMask(~0U);
    } else {
        glColorMask(command->mask[0], command->mask[1], command->mask[2], command->mask[3]);
        glClearColor(command->value[0], command->value[1], command->value[2], command->value[3]);
        glClear(GL_COLOR_BUFFER_BIT);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    glDisable(GL_SCISSOR_TEST);
}

static void copy(const Copy *command, DeviceTexture destination)
{
    const GLenum target = gl_targets[destination.texture->target].value;
    const Rect region = command->region;
    glBindTexture(target, destination.name);
    glCopyTexSubImage2D(target, 0, command->x, command->y, region.x, region.y, region.width,
                        region.height);
    glBindTexture(target, 0);
}

static void read_texels(const Texture *texture, Rect region, void *texels)
{
    glReadPixels(region.x, region.y, region.width, region.height, GL_RGBA,
                 gl_texel_type(texture).value, texels);
}

const DeviceApi gles2_device = {
    .level = LEVEL_GLES2,
    .context_api = CONTEXT_ES,
    .index_size = sizeof(GLushort),
    .open = open_device,
    .close = close_device,
    .begin = begin,
    .take_error = take_error,
    .flush = flush,
    .finish = finish,
    .create_texture = create_texture,
    .create_depth_texture = create_depth_texture,
    .destroy_texture = destroy_texture,
    .generate_mipmaps = generate_mipmaps,
    .upload = upload,
    .compile_program = compile_program,
    .save_program = save_program,
    .destroy_program = destroy_program,
    .find_uniform = find_uniform,
    .find_attribute = find_attribute,
    .create_geometry = create_geometry,
    .destroy_geometry = destroy_geometry,
    .attach = attach,
    .framebuffer_status = framebuffer_status,
    .clear = clear,
    .draw = gles2_draw,
    .copy = copy,
    .read = read_texels,
};
