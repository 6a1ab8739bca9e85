/* Finds the ES driver's entry points, and asks it what it has. */
#include "glsc2/layer/layer.h"

#include "core/base/text.h"

#include <EGL/egl.h>
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static const struct {
    const char *name;
    size_t offset;
} entry_points[] = {
// clang-format off
#define CALL(name) {"gl" #name, offsetof(EsDriver, name)},
#include "glsc2/layer/shared_calls.h"
    CALL(IsBuffer) CALL(IsFramebuffer) CALL(IsProgram) CALL(IsRenderbuffer) CALL(IsTexture)
    CALL(DeleteFramebuffers) CALL(DeleteTextures) CALL(GetActiveUniform) CALL(BlitFramebuffer)
    CALL(DrawElements) CALL(GetUniformfv) CALL(GetUniformiv) CALL(ReadPixels) CALL(TexImage2D)
    CALL(GetGraphicsResetStatusEXT) CALL(ProgramBinary) CALL(ProgramBinaryOES)
    CALL(TexStorage2D) CALL(TexStorage2DEXT)
#undef CALL
    // clang-format on
};

/* GL's calls take no handle, so the layer's state is global. */
static EsDriver driver;

/* Before EGL 1.5, eglGetProcAddress need not know core calls. So the library is asked first. */
static void load_driver(void)
{
    void *library = dlopen("libGLESv2.so.2", RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        library = dlopen("libGLESv2.so", RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; i < COUNT_OF(entry_points); i++) {
        void *address = library ? dlsym(library, entry_points[i].name) : NULL;
        if (!address)
            address = (void *)eglGetProcAddress(entry_points[i].name);
        memcpy((char *)&driver + entry_points[i].offset, &address, sizeof address);
    }
}

const EsDriver *sc_es(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_driver);
    return &driver;
}

bool sc_driver_is_es3(void)
{
    const char *version = (const char *)sc_es()->GetString(GL_VERSION);
    return version && !string_starts_with(version, "OpenGL ES 2.");
}

bool sc_driver_has(const char *extension)
{
    return list_has_word((const char *)sc_es()->GetString(GL_EXTENSIONS), extension);
}

bool sc_offers(const char *extension)
{
    return sc_driver_is_es3() || sc_driver_has(extension);
}

GLint sc_integer(GLenum name)
{
    GLint value = 0;
    sc_es()->GetIntegerv(name, &value);
    return value;
}
