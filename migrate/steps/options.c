/* Reads the choice of an encoding, as --pack and case files give it. */
#include "migrate/steps/step.h"

#include "core/pipeline/names.h"

#include <stdlib.h>
#include <string.h>

/* Within these, the scale, its inverse and 32768 times either are normal floats. */
static const double min_scale = 0x1p-100;
static const double max_scale = 0x1p100;

static bool parse_encoding(const char *name, Encoding *encoding, Error *error)
{
    for (*encoding = ENCODING_FLOAT32; *encoding < ENCODING_COUNT; (*encoding)++) {
        if (strcmp(encoding_names.items[*encoding], name) == 0)
            return true;
    }
    error_set(error, ERROR_USAGE, "there is no encoding '%s'", name);
    error_hint(error, "The encodings are float32, fixed16:SCALE, uint8, int8, uint32 and int32.");
    return false;
}

/* A number, or a fraction such as 1/256. */
static bool parse_scale(const char *text, double *scale, Error *error)
{
    char *end = NULL;
    *scale = strtod(text, &end);
    if (*end == '/')
        *scale /= strtod(end + 1, &end);
    if (*end == '\0' && *scale >= min_scale && *scale <= max_scale)
        return true;
    error_set(error, ERROR_USAGE, "'%s' is no scale", text);
    error_hint(error,
               "The scale is the value of one unit, a positive number such as 0.25 or 1/256.");
    return false;
}

bool step_options_add_packing(Arena *arena, StepOptions *options, const char *choice, Error *error)
{
    PackChoice packing = {.scale = 1};
    char *name = arena_copy(arena, choice, strlen(choice));
    char *equals = strrchr(name, '=');
    if (equals) {
        *equals = '\0';
        packing.texture = name;
        name = equals + 1;
    }
    char *colon = strchr(name, ':');
    if (colon)
        *colon = '\0';
    if (!parse_encoding(name, &packing.encoding, error))
        return false;
    if (colon && packing.encoding != ENCODING_FIXED16)
        return fail(error, ERROR_USAGE, "the encoding %s takes no scale; only fixed16 does", name);
    if (colon && !parse_scale(colon + 1, &packing.scale, error))
        return false;
    vec_push(arena, &options->packing, packing);
    return true;
}
