/* The parts that the JSON reports share. */
#ifndef GLSTEP_CONFORMANCE_REPORT_JSON_H
#define GLSTEP_CONFORMANCE_REPORT_JSON_H

#include "conformance/diagnose/diagnose.h"
#include "core/json/writer.h"

/* Valid UTF-8, whatever the text holds. */
json_t *text_json(Arena *arena, const char *text);
json_t *strings_json(Arena *arena, const Strings *strings);
json_t *difference_json(const Difference *difference);
/* `is_absolute` shows a bound of 0 as one on each value. */
json_t *tolerance_json(Tolerance tolerance, bool is_absolute);
/* The first wrong pass, the texel and the cause, of one that differs. */
json_t *diagnosis_json(Arena *arena, const Diagnosis *diagnosis);

#endif
