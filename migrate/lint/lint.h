/* Finds what a level lacks in C and C++ sources and in shaders. docs/lint.md has the rules. */
#ifndef GLSTEP_MIGRATE_LINT_LINT_H
#define GLSTEP_MIGRATE_LINT_LINT_H

#include "migrate/lint/registry.h"
#include "migrate/profile/profile.h"
#include "migrate/steps/step.h"

#include <stdio.h>

enum {
    LINT_MAX_FILE_BYTES = 32 << 20,
    LINT_MAX_FINDINGS = 1000000,
    LINT_MAX_FOLDER_DEPTH = 64,
};

/* What deals with a finding: a Step, or one of these. */
typedef unsigned Remedy;
enum { REMEDY_RENAME = STEP_COUNT, REMEDY_MANUAL, REMEDY_COUNT };

NEVER_NULL const char *remedy_name(Remedy remedy);
NEVER_NULL const char *remedy_summary(Remedy remedy);

typedef struct LintFinding {
    Location location; /* the column counts characters */
    const char *feature;
    const char *replacement;
    Remedy remedy;
} LintFinding;

typedef struct LintedShader LintedShader;

/* Start one as `Lint lint = {.arena = arena, .level = level, .registry = registry};`. */
typedef struct Lint {
    Arena *arena;
    Level level;
    const Registry *registry;
    const Profile *profile;    /* for GLSL at gles2 and glsc2; may be NULL */
    EsExtensions extensions;   /* that the target has; give the registry the same */
    VEC(LintFinding) findings; /* after lint_finish(): file by file, and in each by place */
    Strings defines;           /* of -D */
    Strings include_folders;   /* of -I */
    Strings notes;             /* the conditional branches that were left out */
    size_t files;
    VEC(LintedShader *) shaders; /* those in GLSL ES */
    Map advice;                  /* what has been worked out for each name */
    Map strings;                 /* the texts of the findings, each once */
} Lint;

/* A file, or the sources and shaders under a folder. */
bool lint_path(Lint *lint, const char *path, Error *error);
/* The name decides the language, or else the contents do. */
bool lint_contents(Lint *lint, const char *file, Bytes contents, Error *error);
/* After the last file: compares the shaders with each other, and puts the findings in order. */
void lint_finish(Lint *lint);

/* A line a finding, and then the count by step. */
void lint_print(const Lint *lint, FILE *stream);
/* SARIF 2.1.0. */
bool lint_write_sarif(const Lint *lint, const char *path, Error *error);

#endif
