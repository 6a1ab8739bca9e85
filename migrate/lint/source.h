/* What the linters of the languages share. */
#ifndef GLSTEP_MIGRATE_LINT_SOURCE_H
#define GLSTEP_MIGRATE_LINT_SOURCE_H

#include "migrate/lint/advice.h"
#include "shader/source/scanner.h"
#include "shader/source/text.h"
#include "shader/tree/tree.h"

/* A whole file, or a shader in a C string. */
typedef struct LintSource {
    Lint *lint;
    Arena *scratch;
    ShaderText text; /* with a NUL after its bytes */
    bool is_string;
    size_t gl_names; /* how many a C source holds */
} LintSource;

/* `where` is in the user's files, or has no line for the source's start. The strings are copied if
 * they are new. */
void source_report(LintSource *source, Location where, const char *feature, Remedy remedy,
                   const char *replacement);
/* The same, unless one of these extensions is allowed. The advice names them. */
void source_report_unless(LintSource *source, EsExtensions offers, Location where,
                          const char *feature, Remedy remedy, const char *replacement);
/* The same place, with a file name that lasts as long as the findings. */
Location source_place(LintSource *source, Location where);
/* Reports a GLSL name if the level lacks it. `feature` is what to call it. */
void source_report_glsl_name(LintSource *source, Location where, const char *name,
                             const char *feature);
/* The place in a parser's error. `what` gets the rest of its first line. */
Location source_place_of_error(LintSource *source, const Error *error, const char **what);

/* A shader that does not parse is a finding. These fail only past a limit. */
bool lint_c(LintSource *source, Error *error);
bool lint_arb(LintSource *source, Error *error);
bool lint_glsl(LintSource *source, Error *error);
bool lint_brook(LintSource *source, Error *error);
void lint_cg(LintSource *source);
/* Searches GLSL that cannot be parsed for names that the level lacks. */
void lint_glsl_words(LintSource *source);

/* What a level lacks in a parsed shader. It is also the check of lint_accepts_shader(). */
void lint_tree(LintSource *source, Tree *tree);
/* What compiles, and then computes wrongly on a small GPU. */
void lint_precisions(LintSource *source, Tree *tree);

/* An argument of a C call. Its text is empty unless it is one name or number. */
typedef struct CallArgument {
    char text[48];
    Location place;
} CallArgument;
enum { MAX_CALL_ARGUMENTS = 9 };

/* Checks literal arguments against each other and against their positions. */
void lint_call(LintSource *source, const ApiName *call, const CallArgument *arguments,
               size_t count);

/* uniforms.c: the precisions of uniforms, which lint_finish() compares between stages. */
void uniforms_open_shader(LintSource *source, Stage stage);
void uniforms_add(LintSource *source, const char *name, Precision precision, Location where);
void uniforms_compare(Lint *lint);

/* Whether a text is a shader, and not just one that speaks of shaders. */
bool looks_like_arb(const char *text);
bool looks_like_glsl(const char *text);
bool looks_like_cg(const char *text);
/* Whether it has a statement and one of GLSL's own words, as even a piece of a shader does. */
bool has_glsl_code(const char *text);

#endif
