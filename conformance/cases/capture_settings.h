/* How a program was captured, so that its port can be run in the same way. A capture's folder keeps
 * this in capture.yaml. */
#ifndef GLSTEP_CONFORMANCE_CASES_CAPTURE_SETTINGS_H
#define GLSTEP_CONFORMANCE_CASES_CAPTURE_SETTINGS_H

#include "core/base/file.h"
#include "core/pipeline/pipeline.h"
#include "core/yaml/document.h"

enum { CAPTURE_DEFAULT_SECONDS = 60 };

typedef struct CaptureSettings {
    double seconds;
    size_t frames; /* 0 is no limit */
    bool widens_halves;
    bool is_repeatable;
    bool with_frames; /* its frames are outputs */
    bool ignores_errors;
    int exit_status;
    bool was_stopped; /* at its time limit */
} CaptureSettings;

/* Reads the options of `glstep capture` from a map, which may be NULL. */
bool capture_settings_parse(const YamlNode *map, CaptureSettings *settings, Error *error);

/* What the folder's file lacks is taken from the notes of its pipeline, as far as they tell. */
bool capture_settings_load(const char *folder, const Pipeline *pipeline, CaptureSettings *settings,
                           Error *error);

void capture_settings_add(Arena *arena, const CaptureSettings *settings, Bundle *bundle);

#endif
