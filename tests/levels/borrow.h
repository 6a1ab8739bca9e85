/* What the tests of a borrowed context share. */
#ifndef GLSTEP_TESTS_LEVELS_BORROW_H
#define GLSTEP_TESTS_LEVELS_BORROW_H

#include "conformance/compare.h"
#include "core/base/install.h"
#include "core/pipeline/pipeline_file.h"
#include "core/session/executor.h"
#include "tests/support/test.h"

static inline void enter_fresh_context(ContextApi api)
{
    Context *context = context_create(test_arena, api, test_error);
    assert_ok(context && context_enter(context, test_error));
}

/* Runs one of tests/levels/pipelines in the current context, and holds it to its goldens. */
static inline void assert_runs_here(const DeviceApi *api, const char *name)
{
    const char *path =
        path_join(test_arena, install_data(test_arena, "tests/levels/pipelines"), name);
    const Pipeline *pipeline = pipeline_load(test_arena, path, NULL, test_error);
    Session *session = session_open(api, SESSION_CURRENT_CONTEXT, test_error);
    RunResult result;
    assert_ok(
        pipeline && session &&
        execute_request(session, pipeline, &(RunRequest){0}, test_arena, &result, test_error));
    session_close(session);
    ck_assert_uint_gt(result.outputs.count, 0);
    for (size_t i = 0; i < result.outputs.count; i++) {
        const Port *port = pipeline_find_port(pipeline, result.outputs.items[i].name);
        ck_assert_msg(
            tolerance_judge(port->tolerance, port->data, result.outputs.items[i].array).within,
            "'%s' differs", port->name);
    }
}

#endif
