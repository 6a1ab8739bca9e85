#include "conformance/mediump.h"

#include "core/base/embedded.h"
#include "core/pipeline/pipeline_file.h"
#include "migrate/steps/step.h"

extern const EmbeddedFile mediump_probe[];

/* Runs one of the pipelines in mediump/, each of which draws one byte. */
static bool probe(Runners *runners, Level level, const char *name, int *byte, Error *error)
{
    SCRATCH_ARENA(scratch);
    Arena *arena = &scratch;
    Bundle files = {0};
    vec_push(arena, &files,
             ((BundleFile){"pipeline.yaml", bytes_of_string(embedded_text(mediump_probe, name))}));
    for (const EmbeddedFile *file = mediump_probe; file->name; file++) {
        if (!string_ends_with(file->name, ".yaml"))
            vec_push(arena, &files, ((BundleFile){file->name, bytes_of_string(file->text)}));
    }
    Pipeline *pipeline = pipeline_from_bundle(arena, &files, error);
    if (pipeline && !level_has(level, FEATURE(COMPILER)))
        pipeline = steps_apply_offline(arena, pipeline, error);
    RunResult result = {0};
    if (!pipeline ||
        !runners_run(runners, level, pipeline, &(RunRequest){0}, arena, &result, error))
        return false;
    const Array *answer = arrays_find(&result.outputs, "answer");
    *byte = answer && array_scalars(answer) > 0 ? (int)array_get(answer, 0) : 0;
    return true;
}

bool runners_measure_mantissa(Runners *runners, Level level, int *bits, Error *error)
{
    return probe(runners, level, "mantissa.yaml", bits, error) &&
           (*bits > 0 || fail(error, ERROR_DRIVER, "the draw that measures it gave 0"));
}

bool runners_can_imitate(Runners *runners, Level level, const Profile *profile, Error *error)
{
    if (!level_has(level, FEATURE(ESSL)) || !profile_lacks_highp(profile))
        return true;
    int rounds = 0;
    const bool ran = probe(runners, level, "pipeline.yaml", &rounds, error);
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
