/* What the linters of the three languages share. */
#ifndef GLSTEP_MIGRATE_LINT_SOURCE_H
#define GLSTEP_MIGRATE_LINT_SOURCE_H

#include "migrate/lint/advice.h"
#include "shader/source/scanner.h"

/* A whole file, or a shader in a C string. */
typedef struct LintSource {
    Lint *lint;
    Arena *scratch;
    const char *file;
    Bytes text;               /* UTF-8, with a NUL after it */
    const LineColumn *places; /* of each byte of a string, in its file; NULL for a whole file */
    VEC(size_t) line_starts;  /* of a string, once they are needed */
} LintSource;

/* `where` counts within the source's own text. The strings are copied if they are new. */
void source_report(LintSource *source, Location where, const char *feature, Remedy remedy,
                   const char *replacement);
/* Reports a GLSL name if the level lacks it. `feature` is what to call it. */
void source_report_glsl_name(LintSource *source, Location where, const char *name,
                             const char *feature);
/* The place in a parser's error. `what` gets the rest of its first line. */
Location source_place_of_error(LintSource *source, const Error *error, const char **what);

/* A shader that does not parse is a finding. These fail only past a limit. */
bool lint_c(LintSource *source, Error *error);
bool lint_arb(LintSource *source, Error *error);
bool lint_glsl(LintSource *source, Error *error);

/* Whether a text is a shader, and not just one that speaks of shaders. */
bool looks_like_arb(const char *text);
bool looks_like_glsl(const char *text);

#endif
