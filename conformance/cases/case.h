/* Cases: what to run, on which inputs, and what must come out. docs/corpus.md has the format. */
#ifndef GLSTEP_CONFORMANCE_CASES_CASE_H
#define GLSTEP_CONFORMANCE_CASES_CASE_H

#include "conformance/cases/capture_settings.h"
#include "conformance/cases/signal.h"
#include "conformance/reference/reference.h"
#include "conformance/tolerance.h"
#include "core/level/level.h"
#include "fft/problem.h"
#include "migrate/steps/step.h"

enum {
    CASE_FORMAT_VERSION = 1,
    CASE_MAX_COUNT = 10000,
    CASE_MAX_FILE_BYTES = 1 << 24,
    CASE_MAX_DEFAULT_ITEMS = 32,
    CASE_MAX_FOLDER_DEPTH = 8,
};

/* A law that the results must obey, besides matching the golden. */
typedef enum Property {
    PROPERTY_NONE,
    PROPERTY_ROUND_TRIP, /* the opposite transform brings the input back */
    PROPERTY_LINEARITY,  /* three rows, the third a weighted sum of the others */
    PROPERTY_SHIFT,      /* two rows, the second a rotation of the first */
    PROPERTY_COUNT,
} Property;

/* An array that a case names: a file in the case's folder, or else a generated signal. */
typedef struct CaseArray {
    const char *name;
    const char *file;
    Signal signal;
    Location location;
} CaseArray;
typedef VEC(CaseArray) CaseArrays;

/* A user's own program, which is held to a capture of its original. */
typedef struct ProgramCase {
    Strings command;      /* runs in the case's folder */
    const char *original; /* this path and the results' start from the current folder */
    Strings results;
    StepOptions decoding;
    bool is_flipped;
    Strings record; /* the command that the original is captured from */
    CaptureSettings capture;
    bool is_named; /* the user named the case's file, or the folder that the file is in */
} ProgramCase;

typedef struct Case {
    const char *name;  /* "fft/noise/1024" */
    const char *group; /* its row in the table: "fft/noise" */
    Location location;
    const char *folder;
    const char *operand; /* the user's path that it was found under; NULL in the corpus */

    ProgramCase *program; /* NULL for a pipeline or an FFT */
    const char *pipeline; /* a path inside `folder`; NULL for an FFT or a program */
    bool is_example;      /* the path is inside glstep's examples instead */
    double turn;          /* degrees, for pipeline_turn() */
    FftProblem problem;
    Property property;

    CaseArrays inputs;
    /* What must come out: these files, else the CPU reference, else the pipeline's goldens. */
    CaseArrays goldens;
    const Reference *reference;
    bool has_tolerance;
    bool bounds_each_value; /* the tolerance is written as a map, and not as an L2 error */
    Tolerance tolerance;

    StepOptions step_options;
    bool on_request;        /* left out of a default run */
    bool steps[STEP_COUNT]; /* that a default run takes it through, each alone */
    bool sequence;          /* and whether through all of them in turn */
    Level first_level;      /* that its pipeline is written for; no earlier one is tried */
    bool must_migrate;      /* a step that refuses it is a failure */
    bool same_bits;         /* on llvmpipe, a step that changes a bit is a failure */

    /* For a port made by hand: it runs as written, at this level alone, and these steps must find
     * nothing left to do. */
    bool demands_level;
    Level demanded_level;
    bool demanded_steps[STEP_COUNT];

    /* Set if a file in a user's folder could not be read. It costs only this case. */
    const char *problem_loading;
} Case;
typedef VEC(Case *) Cases;

/* Each appends. A user's path is a case file, a pipeline, or a folder that holds them. */
bool cases_load_corpus(Arena *arena, Cases *cases, Error *error);
bool cases_load_path(Arena *arena, const char *path, Cases *cases, Error *error);
/* Reads no other file. */
bool cases_parse(Arena *arena, const char *file, Bytes contents, Cases *cases, Error *error);

/* A pipeline file or folder, to be held to its own goldens. */
NEVER_NULL Case *case_of_pipeline(Arena *arena, const char *path);

/* Fails for a case that did not load, and for a command that the user has not asked for. */
bool case_may_run(const Case *subject, Error *error);

/* The size of one transform; 0 if the case is no FFT. */
size_t case_points(const Case *subject);
/* True for an FFT of generated noise around zero. */
bool case_is_noise(const Case *subject);

const Case *cases_find(const Cases *cases, const char *name);
/* True if the shell pattern matches one or more whole parts of the name, in a row. */
bool case_matches(const Case *subject, const char *pattern);

#endif
