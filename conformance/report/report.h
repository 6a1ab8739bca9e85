/* A check's results, for people and for programs. docs/check.md has the formats. */
#ifndef GLSTEP_CONFORMANCE_REPORT_REPORT_H
#define GLSTEP_CONFORMANCE_REPORT_REPORT_H

#include "conformance/harness/result.h"

/* The drivers, the table, each cause of failures with the command that repeats it, and the sum. */
NEVER_NULL const char *report_text(Arena *arena, const Report *report);

/* What `glstep verify` prints of its one result. */
NEVER_NULL const char *report_program_text(Arena *arena, const Result *result);
NEVER_NULL const char *report_json(Arena *arena, const Report *report);
NEVER_NULL const char *report_junit(Arena *arena, const Report *report);

/* One page that loads nothing from anywhere else. */
NEVER_NULL const char *report_html(Arena *arena, const Report *report);

/* A cell of the table: the worst relative L2 error, or what went wrong. */
NEVER_NULL const char *report_cell_text(Arena *arena, const Tally *tally);

#endif
