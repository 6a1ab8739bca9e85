/* Shows a wrong frame to a person. */
#include "conformance/compare.h"
#include "conformance/diagnose/frame.h"
#include "core/array/array_file.h"

#include <math.h>

/* The expected picture in dark grey, with blue where a pixel differs and red where it is wrong. */
static Array *paint_wrong_pixels(Arena *arena, const WrongFrame *frame, Error *error)
{
    static const double wrong[] = {255, 40, 40}, different[] = {60, 120, 255};
    const Array *expected = frame->expected;
    const double *errors = tolerance_errors(arena, frame->tolerance, expected, frame->actual);
    Array *picture = array_new(arena, ELEMENT_UINT8, expected->shape, error);
    for (size_t at = 0, count = array_scalars(expected); picture && at < count; at += 3) {
        double sum = 0, gap = 0, excess = 0;
        for (size_t i = at; i < at + 3; i++) {
            sum += array_get(expected, i);
            gap += fabs(array_get(expected, i) - array_get(frame->actual, i));
            excess += errors[i];
        }
        for (size_t c = 0; c < 3; c++)
            array_set(picture, at + c, excess > 0 ? wrong[c] : gap > 0 ? different[c] : sum / 9);
    }
    return picture;
}

static bool add_picture(Arena *arena, const Array *values, const char *name, Bundle *files,
                        Error *error)
{
    const Array *bytes = values ? array_convert(arena, values, ELEMENT_UINT8, error) : NULL;
    Bytes contents;
    if (!bytes || !array_serialize(arena, bytes, name, &contents, error))
        return false;
    vec_push(arena, files, (BundleFile){name, contents});
    return true;
}

const char *frame_write_pictures(Arena *arena, const WrongFrame *frame, const char *folder)
{
    SCRATCH_ARENA(scratch);
    Bundle files = {0};
    Error error;
    if (!add_picture(&scratch, frame->expected, "expected.png", &files, &error) ||
        !add_picture(&scratch, frame->actual, "actual.png", &files, &error) ||
        !add_picture(&scratch, paint_wrong_pixels(&scratch, frame, &error), "difference.png",
                     &files, &error) ||
        !bundle_write(&files, folder, &error))
        return arena_format(arena, "The pictures of %s could not be written: %s\n", frame->name,
                            error.message);
    return arena_format(arena,
                        "To see %s, open expected.png, actual.png and difference.png in %s. Wrong "
                        "pixels are red.\n",
                        frame->name, folder);
}
