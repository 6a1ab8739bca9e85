/* Tries each known fault on the evidence, the most specific first. */
#include "conformance/diagnose/evidence.h"

static const struct {
    const char *name;
    Detector *detect; /* NULL where the values of one array cannot show it */
} causes[CAUSE_KIND_COUNT] = {
    [CAUSE_UNKNOWN] = {"unknown", NULL},
    [CAUSE_NAN] = {"nan", detect_nan},
    [CAUSE_ROUNDING] = {"rounding", detect_rounding},
    [CAUSE_CLAMPED] = {"clamped", detect_clamping},
    [CAUSE_UNWRITTEN] = {"unwritten", detect_unwritten},
    [CAUSE_CONJUGATE] = {"conjugate", detect_conjugate},
    [CAUSE_CHANNELS] = {"channels", detect_channels},
    [CAUSE_TARGETS] = {"targets", NULL},
    [CAUSE_SCALE] = {"scale", detect_scale},
    [CAUSE_OFFSET] = {"offset", detect_offset},
    [CAUSE_FLIP] = {"flip", detect_flip},
    [CAUSE_MEDIUMP_INDEX] = {"mediump-index", detect_mediump_index},
    [CAUSE_SHIFT] = {"shift", detect_shift},
    [CAUSE_HALF_SHIFT] = {"half-shift", detect_half_shift},
    [CAUSE_ONE_TEXEL] = {"one-texel", detect_one_texel},
    [CAUSE_WRAP] = {"wrap", NULL},
    [CAUSE_FILTER] = {"filter", NULL},
    [CAUSE_VIEWPORT] = {"viewport", NULL},
    [CAUSE_DRAW_STATE] = {"draw-state", NULL},
    [CAUSE_TEXTURES] = {"textures", NULL},
    [CAUSE_UNIFORM] = {"uniform", NULL},
    [CAUSE_PACKING] = {"packing", NULL},
    [CAUSE_MISSING_PASS] = {"missing-pass", NULL},
    [CAUSE_EXTRA_PASS] = {"extra-pass", NULL},
    [CAUSE_MISSING_READ] = {"missing-read", NULL},
    [CAUSE_EIGHT_BITS] = {"eight-bits", detect_eight_bits},
    [CAUSE_MEDIUMP] = {"mediump", detect_mediump},
};

const Cause cause_unknown = {CAUSE_UNKNOWN, "none that the values show"};

const char *cause_name(CauseKind kind)
{
    return causes[kind].name;
}

Cause cause_find(Arena *arena, const Array *expected, const Array *actual, const Array *earlier)
{
    Evidence evidence = evidence_gather(arena, expected, actual, earlier);
    for (CauseKind kind = 0; kind < CAUSE_KIND_COUNT; kind++) {
        const char *text = causes[kind].detect ? causes[kind].detect(&evidence) : NULL;
        if (text)
            return (Cause){kind, text};
    }
    return cause_unknown;
}
