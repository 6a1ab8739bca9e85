/* OpenGL 2.0: GLSL and vertex buffers join all that GL 1.3 has. gl20/draw.c has the draws. */
#include "core/base/minmax.h"
#include "core/desktop/fixed.h"
#include "core/level/driver_log.h"
#include "core/level/gl_enums.h"
#include "gl20/draw.h"

#include <GL/glew.h>
#include <string.h>

struct Device {
    GLuint framebuffer;
    int attachments;
};

static int integer(GLenum name)
{
    GLint values[2] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

static Limits query_limits(void)
{
    const int largest = smaller(integer(GL_MAX_TEXTURE_SIZE), integer(GL_MAX_VIEWPORT_DIMS));
    return (Limits){
        .texture_size = smaller(largest, integer(GL_MAX_RECTANGLE_TEXTURE_SIZE_ARB)),
        .texture_units = integer(GL_MAX_TEXTURE_IMAGE_UNITS),
        .vertex_texture_units = integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS),
        .draw_buffers = integer(GL_MAX_DRAW_BUFFERS),
        .attributes = integer(GL_MAX_VERTEX_ATTRIBS),
        .varying_vectors = integer(GL_MAX_VARYING_FLOATS) / 4,
        .vertex_uniform_vectors = integer(GL_MAX_VERTEX_UNIFORM_COMPONENTS) / 4,
        .fragment_uniform_vectors = integer(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4,
        .fragment_precision_bits = 23, /* desktop GL cannot be asked */
    };
}

static bool check_driver(Error *error)
{
    /* Under EGL a GLEW that was built for GLX reports this, after it has loaded all of GL. */
    const GLenum status = glewInit();
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY)
        return fail(error, ERROR_UNSUPPORTED, "GLEW: %s", glewGetErrorString(status));
    static const char *const needs[] = {
        "GL_VERSION_2_0",       "GL_ARB_fragment_program",  "GL_ARB_vertex_program",
        "GL_ARB_texture_float", "GL_ARB_texture_rectangle", "GL_EXT_framebuffer_object",
        FIXED_EXTENSIONS};
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (!glewIsSupported(needs[i]))
            return fail(error, ERROR_UNSUPPORTED, "gl20 needs %s, which '%s' lacks", needs[i],
                        glGetString(GL_RENDERER));
    }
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
    Device *device = arena_new(arena, Device);
    device->attachments = smaller(integer(GL_MAX_COLOR_ATTACHMENTS_EXT), MAX_TARGETS);
    glGenFramebuffersEXT(1, &device->framebuffer);
    return device;
}

static void close_device(Device *device)
{
    glDeleteFramebuffersEXT(1, &device->framebuffer);
}

static void begin(Device *device)
{
    glBindFramebufferEXT(GL_FRAMEBUFFER_EXT, device->framebuffer);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPointParameterfARB(GL_POINT_SIZE_MAX_ARB,
                         state_get(&(State){0}, STATE_POINT_SIZE, 0).value[2]);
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
    glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, sampling->border);
    if (texture->target == TARGET_3D)
        glTexParameteri(target, GL_TEXTURE_WRAP_R, (GLint)gl_wraps[sampling->wrap[2]].value);
    if (texture->target != TARGET_RECTANGLE)
        glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, texture->levels - 1);
    if (sampling->compare != TEST_OFF) {
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
        glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, (GLint)gl_tests[sampling->compare].value);
    }
}

static void allocate_level(const Texture *texture, int level)
{
    const Rect size = texture_level_rect(texture, level);
    const GLenum format = gl_external_formats[texture->format].value;
    const GLint internal = (GLint)gl_internal_format(texture).value;
    const GLenum type = gl_texel_type(texture).value;
    const int layers = texture_level_layers(texture, level);
    if (texture->target == TARGET_1D) {
        glTexImage1D(GL_TEXTURE_1D, level, internal, size.width, 0, format, type, NULL);
    } else if (texture->target == TARGET_3D) {
        glTexImage3D(GL_TEXTURE_3D, level, internal, size.width, size.height, layers, 0, format,
                     type, NULL);
    } else {
        for (int layer = 0; layer < layers; layer++)
            glTexImage2D(image_target(texture, layer), level, internal, size.width, size.height, 0,
                         format, type, NULL);
    }
}

static DeviceTexture create_texture(const Texture *texture)
{
    const GLenum target = gl_targets[texture->target].value;
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    set_sampling(target, texture);
    for (int level = 0; level < texture->levels; level++)
        allocate_level(texture, level);
    glBindTexture(target, 0);
    return (DeviceTexture){texture, name, .stencil = texture->has_stencil ? name : 0};
}

static void generate_mipmaps(DeviceTexture texture)
{
    const GLenum target = gl_targets[texture.texture->target].value;
    glBindTexture(target, texture.name);
    glGenerateMipmapEXT(target);
    glBindTexture(target, 0);
}

static void destroy_texture(DeviceTexture texture)
{
    glDeleteTextures(1, &texture.name);
}

static void upload(DeviceTexture texture, Rect region, int layer, int level, const void *texels)
{
    const GLenum target = gl_targets[texture.texture->target].value;
    const GLenum format = gl_external_formats[texture.texture->format].value;
    const GLenum type = gl_texel_type(texture.texture).value;
    glBindTexture(target, texture.name);
    if (target == GL_TEXTURE_1D)
        glTexSubImage1D(target, level, region.x, region.width, format, type, texels);
    else if (target == GL_TEXTURE_3D)
        glTexSubImage3D(target, level, region.x, region.y, layer, region.width, region.height, 1,
                        format, type, texels);
    else
        glTexSubImage2D(image_target(texture.texture, layer), level, region.x, region.y,
                        region.width, region.height, format, type, texels);
    glBindTexture(target, 0);
}

static bool assemble(const Shader *shader, Name *name, Error *error)
{
    const GLenum target = assembly_target(shader->stage);
    glGenProgramsARB(1, name);
    glBindProgramARB(target, *name);
    glProgramStringARB(target, GL_PROGRAM_FORMAT_ASCII_ARB, (GLsizei)strlen(shader->source),
                       shader->source);
    return glGetError() == GL_NO_ERROR ||
           fail_to_assemble(shader, integer(GL_PROGRAM_ERROR_POSITION_ARB),
                            (const char *)glGetString(GL_PROGRAM_ERROR_STRING_ARB), error);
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
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        const Shader *shader = program->shaders[stage];
        const bool is_glsl = shader && shader->language == LANGUAGE_GLSL;
        if (shader && !is_glsl && !assemble(shader, &compiled->assembly[stage], error))
            return false;
        if (is_glsl && !compiled->linked)
            compiled->linked = glCreateProgram();
        if (is_glsl && !compile_shader(shader, compiled->linked, error))
            return false;
    }
    return !compiled->linked || link_program(program, compiled->linked, error);
}

static void destroy_program(DeviceProgram program)
{
    glDeleteProgramsARB(STAGE_COUNT, program.assembly);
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

static void get_uniform(DeviceProgram program, int location, float values[16])
{
    glGetUniformfv(program.linked, location, values);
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

static void attach_one(GLenum point, DeviceTexture texture)
{
    const GLenum target = texture.name ? gl_targets[texture.texture->target].value : GL_TEXTURE_2D;
    if (target == GL_TEXTURE_1D)
        glFramebufferTexture1DEXT(GL_FRAMEBUFFER_EXT, point, target, texture.name, 0);
    else
        glFramebufferTexture2DEXT(GL_FRAMEBUFFER_EXT, point, target, texture.name, 0);
}

static void attach(Device *device, const Framebuffer *framebuffer)
{
    GLenum buffers[MAX_TARGETS] = {GL_NONE};
    for (int i = 0; i < device->attachments; i++) {
        attach_one(GL_COLOR_ATTACHMENT0_EXT + (GLenum)i, framebuffer->colors[i]);
        if (framebuffer->colors[i].name)
            buffers[i] = GL_COLOR_ATTACHMENT0_EXT + (GLenum)i;
    }
    attach_one(GL_DEPTH_ATTACHMENT_EXT, framebuffer->depth);
    attach_one(GL_STENCIL_ATTACHMENT_EXT,
               framebuffer->depth.stencil ? framebuffer->depth : (DeviceTexture){0});
    glDrawBuffers(framebuffer->color_count > 0 ? (GLsizei)framebuffer->color_count : 1, buffers);
    glReadBuffer(buffers[0]);
}

static unsigned framebuffer_status(void)
{
    return glCheckFramebufferStatusEXT(GL_FRAMEBUFFER_EXT);
}

static void clear(const Clear *command)
{
    const Rect region = command->region;
    glEnable(GL_SCISSOR_TEST);
    glScissor(region.x, region.y, region.width, region.height);
    if (command->texture->format == FORMAT_DEPTH) {
        glClearDepth(command->value[0]);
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
    if (target == GL_TEXTURE_1D)
        glCopyTexSubImage1D(target, 0, command->x, region.x, region.y, region.width);
    else
        glCopyTexSubImage2D(target, 0, command->x, command->y, region.x, region.y, region.width,
                            region.height);
    glBindTexture(target, 0);
}

static void read_texels(const Texture *texture, Rect region, void *texels)
{
    const GLenum format = texture->format == FORMAT_DEPTH ? GL_DEPTH_COMPONENT : GL_RGBA;
    glReadPixels(region.x, region.y, region.width, region.height, format,
                 gl_texel_type(texture).value, texels);
}

const DeviceApi gl20_device = {
    .level = LEVEL_GL20,
    .context_api = CONTEXT_DESKTOP,
    .index_size = sizeof(GLuint),
    .open = open_device,
    .close = close_device,
    .begin = begin,
    .take_error = take_error,
    .flush = flush,
    .finish = finish,
    .create_texture = create_texture,
    .destroy_texture = destroy_texture,
    .generate_mipmaps = generate_mipmaps,
    .upload = upload,
    .compile_program = compile_program,
    .destroy_program = destroy_program,
    .find_uniform = find_uniform,
    .find_attribute = find_attribute,
    .get_uniform = get_uniform,
    .create_geometry = create_geometry,
    .destroy_geometry = destroy_geometry,
    .attach = attach,
    .framebuffer_status = framebuffer_status,
    .clear = clear,
    .draw = gl20_draw,
    .copy = copy,
    .read = read_texels,
};
