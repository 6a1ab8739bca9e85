/* OpenGL SC 2.0: storage is fixed when it is made, programs are binaries, and nothing is deleted.
 * glsc2/draw.c has the draws. */
#include "core/base/minmax.h"
#include "core/level/gl_enums.h"
#include "glsc2/draw.h"

#include <GLSC2/glsc2.h>
#include <GLSC2/glsc2ext.h>

struct Device {
    GLuint framebuffer;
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
        .texture_size = largest,
        .texture_units = integer(GL_MAX_TEXTURE_IMAGE_UNITS),
        .vertex_texture_units = integer(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS),
        .draw_buffers = 1,
        .attributes = integer(GL_MAX_VERTEX_ATTRIBS),
        .varying_vectors = integer(GL_MAX_VARYING_VECTORS),
        .vertex_uniform_vectors = integer(GL_MAX_VERTEX_UNIFORM_VECTORS),
        .fragment_uniform_vectors = integer(GL_MAX_FRAGMENT_UNIFORM_VECTORS),
        .fragment_precision_bits = 23, /* SC cannot be asked */
        .binary_formats = integer(GL_NUM_PROGRAM_BINARY_FORMATS),
    };
}

static bool check_driver(Error *error)
{
    if (integer(GL_NUM_PROGRAM_BINARY_FORMATS) == 0) {
        error_set(error, ERROR_UNSUPPORTED,
                  "glsc2 loads program binaries, and '%s' offers no binary format",
                  glGetString(GL_RENDERER));
        error_hint(error, "Mesa has none on softpipe, or while its shader cache is disabled.");
        return false;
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
    driver->extensions = es_extensions_in((const char *)glGetString(GL_EXTENSIONS));
    Device *device = arena_new(arena, Device);
    glGenFramebuffers(1, &device->framebuffer);
    return device;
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

static void set_sampling(GLenum target, const Texture *texture)
{
    const Sampling *sampling = &texture->sampling;
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, (GLint)gl_filters[sampling->min_filter].value);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, (GLint)gl_filters[sampling->mag_filter].value);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, (GLint)gl_wraps[sampling->wrap[0]].value);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, (GLint)gl_wraps[sampling->wrap[1]].value);
}

static Name create_renderbuffer(GLenum format, const Texture *texture)
{
    GLuint name = 0;
    glGenRenderbuffers(1, &name);
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorage(GL_RENDERBUFFER, format, texture->width, texture->height);
    return name;
}

/* There are no depth textures, and no format holds both depth and stencil. */
static DeviceTexture create_depth_buffer(const Texture *texture)
{
    const GLenum format = texture->is_deep ? GL_DEPTH_COMPONENT24_OES : GL_DEPTH_COMPONENT16;
    return (DeviceTexture){
        texture, create_renderbuffer(format, texture),
        .stencil = texture->has_stencil ? create_renderbuffer(GL_STENCIL_INDEX8, texture) : 0};
}

static DeviceTexture create_texture(const Texture *texture)
{
    if (texture->format == FORMAT_DEPTH)
        return create_depth_buffer(texture);
    const GLenum target = gl_targets[texture->target].value;
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    set_sampling(target, texture);
    glTexStorage2D(target, texture->levels, gl_internal_format(texture).value, texture->width,
                   texture->height);
    glBindTexture(target, 0);
    return (DeviceTexture){texture, name, .stencil = 0};
}

static void generate_mipmaps(DeviceTexture texture)
{
    const GLenum target = gl_targets[texture.texture->target].value;
    glBindTexture(target, texture.name);
    glGenerateMipmap(target);
    glBindTexture(target, 0);
}

static void upload(DeviceTexture texture, Rect region, int layer, int level, const void *texels)
{
    (void)layer; /* there are no cube maps */
    const GLenum target = gl_targets[texture.texture->target].value;
    const GLenum format = gl_external_formats[texture.texture->format].value;
    glBindTexture(target, texture.name);
    glTexSubImage2D(target, level, region.x, region.y, region.width, region.height, format,
                    GL_UNSIGNED_BYTE, texels);
    glBindTexture(target, 0);
}

/* A binary of another driver version raises no error, and shows only in the link status. */
static bool load_program(ProgramBinary binary, DeviceProgram *loaded)
{
    loaded->linked = glCreateProgram();
    glProgramBinary(loaded->linked, binary.format, binary.data.data, (GLsizei)binary.data.size);
    GLint linked = GL_FALSE;
    glGetProgramiv(loaded->linked, GL_LINK_STATUS, &linked);
    return linked;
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

static void attach(Device *device, const Framebuffer *framebuffer)
{
    (void)device;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           framebuffer->colors[0].name, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              framebuffer->depth.name);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                              framebuffer->depth.stencil);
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

static void read_texels(const Texture *texture, Rect region, void *texels)
{
    (void)texture;
    glReadnPixels(region.x, region.y, region.width, region.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  region.width * region.height * 4, texels);
}

const DeviceApi glsc2_device = {
    .level = LEVEL_GLSC2,
    .context_api = CONTEXT_ES,
    .index_size = sizeof(GLushort),
    .open = open_device,
    .begin = begin,
    .take_error = take_error,
    .flush = flush,
    .finish = finish,
    .create_texture = create_texture,
    .generate_mipmaps = generate_mipmaps,
    .upload = upload,
    .load_program = load_program,
    .find_uniform = find_uniform,
    .find_attribute = find_attribute,
    .create_geometry = create_geometry,
    .attach = attach,
    .framebuffer_status = framebuffer_status,
    .clear = clear,
    .draw = glsc2_draw,
    .read = read_texels,
};
