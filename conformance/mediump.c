#include "conformance/mediump.h"

#include "core/base/embedded.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/steps/step.h"

extern const EmbeddedFile mediump_probe[];

static bool probe(Arena *arena, Runners *runners, Level level, bool *rounds, Error *error)
{
    Bundle files = {0};
    for (const EmbeddedFile *file = mediump_probe; file->name; file++)
        vec_push(arena, &files, ((BundleFile){file->name, bytes_of_string(file->text)}));
    Pipeline *pipeline = pipeline_from_bundle(arena, &files, error);
    if (pipeline && !level_has(level, FEATURE(COMPILER)))
        pipeline = steps_apply_offline(arena, pipeline, error);
    RunResult result = {0};
    if (!pipeline ||
        !runners_run(runners, level, pipeline, &(RunRequest){0}, arena, &result, error))
        return false;
    const Array *answer = arrays_find(&result.outputs, "answer");
    *rounds = answer && array_scalars(answer) > 0 && array_get(answer, 0) > 0;
    return true;
}

bool runners_can_imitate(Runners *runners, Level level, const Profile *profile, Error *error)
{
    if (!level_has(level, FEATURE(ESSL)) || !profile_lacks_highp(profile))
        return true;
    Arena arena = {0};
    bool rounds = false;
    const bool ran = probe(&arena, runners, level, &rounds, error);
    arena_free(&arena);
    if (ran && !rounds) {
        error_set(error, ERROR_UNSUPPORTED,
                  "the driver at %s computes mediump in full precision, so it cannot show what %s "
                  "would give",
                  level_name(level), profile->name);
        error_hint(
            error,
            "Use Mesa's llvmpipe (LIBGL_ALWAYS_SOFTWARE=1), or the board itself with --runner.");
    }
    return ran && rounds;
}
