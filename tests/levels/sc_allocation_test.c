/* Between set-up and exit the glsc2 level asks for no memory and makes no GL object. The linker
 * sends those calls of the project's own code here. */
#include "core/base/install.h"
#include "core/pipeline/pipeline_file.h"
#include "core/session/binaries.h"
#include "core/session/executor.h"
#include "migrate/steps/step.h"
#include "tests/support/test.h"

#include <GLSC2/glsc2.h>
#include <stdlib.h>

static size_t requests;

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define COUNTED(Type, name, parameters, call)                                                      \
    __typeof__(name) __real_##name, __wrap_##name;                                                 \
    Type __wrap_##name parameters                                                                  \
    {                                                                                              \
        requests++;                                                                                \
        return __real_##name call;                                                                 \
    }
#define COUNTED_NAMES(name)                                                                        \
    __typeof__(name) __real_##name, __wrap_##name;                                                 \
    void __wrap_##name(GLsizei count, GLuint *names)                                               \
    {                                                                                              \
        requests++;                                                                                \
        __real_##name(count, names);                                                               \
    }
COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(void *, arena_alloc, (Arena * arena, size_t count, size_t size), (arena, count, size))
COUNTED(GLuint, glCreateProgram, (void), ())
COUNTED_NAMES(glGenBuffers)
COUNTED_NAMES(glGenFramebuffers)
COUNTED_NAMES(glGenRenderbuffers)
COUNTED_NAMES(glGenTextures)
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

TEST(nothing_is_allocated_between_set_up_and_exit)
{
    const char *path = install_data(test_arena, "tests/levels/pipelines/embedded");
    Pipeline *pipeline = pipeline_load(test_arena, path, NULL, test_error);
    assert_ok(pipeline);
    pipeline = step_apply(test_arena, STEP_OFFLINE, pipeline, &(StepOptions){0}, &(StepReport){0},
                          test_error);
    Session *session = session_open(&glsc2_device, SESSION_OWN_CONTEXT, test_error);
    assert_ok(pipeline && session && binaries_provide(session, pipeline, NULL, test_error));
    Executor *executor = executor_create(session, pipeline, test_error);
    assert_ok(executor);
    uint8_t result[9] = {0};
    executor_set_output(executor, pipeline_find_port(pipeline, "out-put"), result);

    const size_t at_set_up = requests;
    bool ran = true;
    for (int i = 0; i < 10; i++)
        ran = ran && executor_run(executor, test_error);
    executor_destroy(executor);
    session_close(session);
    const size_t at_exit = requests;

    assert_ok(ran);
    ck_assert_uint_eq(result[0], 31);
    ck_assert_uint_gt(at_set_up, 0);
    ck_assert_uint_eq(at_exit, at_set_up);
}
