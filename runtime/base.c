#include "base.h"

#include <string.h>

#define RT_OUT_OF_MEMORY 0x0505U
#define RT_CONTEXT_LOST 0x0507U
/* A lost context never runs out of errors. */
#define RT_MOST_ERRORS 16U

GLRT_API bool glrt_is_ok(const Glrt *rt)
{
    return rt->status == GLRT_OK;
}

static void rt_say(Glrt *rt, const char *text)
{
    size_t length = strlen(rt->message);
    size_t next = 0U;
    while ((text[next] != '\0') && (length < (GLRT_MESSAGE_SIZE - 1U))) {
        rt->message[length] = text[next];
        length++;
        next++;
    }
    rt->message[length] = '\0';
}

GLRT_API void glrt_fail(Glrt *rt, GlrtStatus status, const char *subject, const char *problem)
{
    if (glrt_is_ok(rt)) {
        rt->status = status;
        rt->message[0] = '\0';
        rt_say(rt, (subject != NULL) ? subject : "?");
        rt_say(rt, ": ");
        rt_say(rt, (problem != NULL) ? problem : "?");
    }
}

GLRT_API void glrt_fail_with(Glrt *rt, GlrtStatus status, const char *subject, const char *problem,
                             GLenum code)
{
    static const char digits[] = "0123456789abcdef";
    if (glrt_is_ok(rt)) {
        char text[8] = {' ', '0', 'x', '0', '0', '0', '0', '\0'};
        uint32_t rest = code;
        for (size_t i = 6U; i >= 3U; i--) {
            text[i] = digits[rest % 16U];
            rest /= 16U;
        }
        glrt_fail(rt, status, subject, problem);
        rt_say(rt, text);
    }
}

GLRT_API void glrt_forget(Glrt *rt)
{
    rt->status = GLRT_OK;
    rt->message[0] = '\0';
}

GLRT_API GLenum glrt_take_errors(void)
{
    const GLenum first = glGetError();
    GLenum code = first;
    for (uint32_t i = 0U; (code != 0U) && (i < RT_MOST_ERRORS); i++) {
        code = glGetError();
    }
    return first;
}

GLRT_API void glrt_check(Glrt *rt, const char *subject)
{
    const GLenum code = glrt_take_errors();
#if GLRT_SC
    const GLenum reset = glGetGraphicsResetStatus();
    if (reset != 0U) {
        /* It explains whatever else has failed. */
        glrt_forget(rt);
        glrt_fail_with(rt, GLRT_CONTEXT_LOST, subject, "the GPU was reset, with status", reset);
    }
#endif
    if (code == RT_CONTEXT_LOST) {
        glrt_fail(rt, GLRT_CONTEXT_LOST, subject, "the context is lost");
    } else if (code == RT_OUT_OF_MEMORY) {
        glrt_fail(rt, GLRT_NO_MEMORY, subject, "the driver is out of memory");
    } else if (code != 0U) {
        glrt_fail_with(rt, GLRT_GL_ERROR, subject, "GL error", code);
    } else {
        /* All is well. */
    }
}

GLRT_API void glrt_require(Glrt *rt, const char *extension)
{
    const char *list = (const char *)glGetString(GL_EXTENSIONS);
    const size_t length = strlen(extension);
    bool is_listed = false;
    size_t start = 0U;
    while ((list != NULL) && (list[start] != '\0') && !is_listed) {
        const size_t word = strcspn(&list[start], " ");
        is_listed = (word == length) && (strncmp(&list[start], extension, length) == 0);
        start += word;
        start += strspn(&list[start], " ");
    }
    if (!is_listed) {
        glrt_fail(rt, GLRT_UNSUPPORTED, extension, "the driver lacks this extension");
    }
}

GLRT_API GLint glrt_integer(GLenum name)
{
    GLint values[4] = {0, 0, 0, 0};
    glGetIntegerv(name, values);
    return values[0];
}
