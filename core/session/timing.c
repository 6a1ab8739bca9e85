#include "core/session/timing.h"

#include "core/base/process.h"

static double finished_at(const Session *session)
{
    session_api(session)->finish();
    return clock_seconds();
}

void stopwatch_pause(Stopwatch *watch)
{
    watch->excluded -= finished_at(watch->session);
}

void stopwatch_resume(Stopwatch *watch)
{
    watch->excluded += finished_at(watch->session);
}

bool time_runs(const Session *session, size_t count, TimedRun *run, void *context, Arena *arena,
               RunResult *result, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        Stopwatch watch = {session, 0};
        double start = finished_at(session);
        if (!run(context, &watch, error))
            return false;
        const double seconds = finished_at(session) - start - watch.excluded;
        vec_push(arena, &result->seconds, seconds);

        /* A GPU that mostly waits for uploads lowers its clocks, which resident data would not make
         * it do. So untimed runs keep it busy for three quarters of the time. */
        for (double busy = seconds; busy < 3 * watch.excluded;) {
            start = clock_seconds();
            if (!run(context, NULL, error))
                return false;
            busy += finished_at(session) - start;
        }
    }
    return true;
}
