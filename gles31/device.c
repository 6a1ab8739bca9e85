/* OpenGL ES 3.1, as far as a session needs it. The level runs no pipelines, so it has no calls for
 * textures or draws. */
#include "core/level/device.h"

#include <GLES3/gl31.h>
#include <limits.h>

struct Device {
    char unused; /* C has no empty struct */
};

static int integer(GLenum name)
{
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return value < INT_MAX ? (int)value : INT_MAX;
}

static ComputeLimits query_limits(void)
{
    GLint width = 0;
    glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_SIZE, 0, &width);
    const int threads = integer(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    return (ComputeLimits){.shared_bytes = integer(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
                           .threads = threads < width ? threads : width,
                           .buffer_bytes = integer(GL_MAX_SHADER_STORAGE_BLOCK_SIZE)};
}

/* An EGL without EGL_KHR_create_context may give an earlier version than it was asked for. */
static bool check_driver(Error *error)
{
    if (10 * integer(GL_MAJOR_VERSION) + integer(GL_MINOR_VERSION) < 31)
        return fail(error, ERROR_UNSUPPORTED, "gles31 needs OpenGL ES 3.1, and the driver has '%s'",
                    glGetString(GL_VERSION));
    return true;
}

static Device *open_device(Arena *arena, DriverInfo *driver, Error *error)
{
    if (!check_driver(error))
        return NULL;
    driver->vendor = arena_string(arena, (const char *)glGetString(GL_VENDOR));
    driver->renderer = arena_string(arena, (const char *)glGetString(GL_RENDERER));
    driver->version = arena_string(arena, (const char *)glGetString(GL_VERSION));
    driver->limits.compute = query_limits();
    return arena_new(arena, Device);
}

/* It has no object to delete, and no state to set. */
static void do_nothing(Device *device)
{
    (void)device;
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

const DeviceApi gles31_device = {
    .level = LEVEL_GLES31,
    .context_api = CONTEXT_COMPUTE,
    .open = open_device,
    .close = do_nothing,
    .begin = do_nothing,
    .take_error = take_error,
    .flush = flush,
    .finish = finish,
};
