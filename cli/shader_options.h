/* The options that `translate` and `equiv` share. */
#ifndef GLSTEP_CLI_SHADER_OPTIONS_H
#define GLSTEP_CLI_SHADER_OPTIONS_H

#include "cli/common.h"
#include "conformance/equivalence/equiv.h"

/* Rows for a table of options. */
// clang-format off
#define OPTIONS_COMPARISON \
    {"stage", 0, "STAGE", "vertex or fragment: what a GLSL file is, or which ARB program to take"}, \
    {"set", 0, "NAME=VALUE,..", "hold a parameter, uniform or attribute to one value"}, \
    {"tolerance", 0, "X", "the relative difference that counts as rounding (default 1e-5; 0: none)"}, \
    {"seed", 0, "N", "try other inputs"}, \
    {"runner", 0, "gl20=COMMAND", "run both shaders, GLSL ES too, with this shell command"}, \
    OPTION_TIMEOUT
// clang-format on

/* Loads a file's shaders, with regard to --stage. `fallback` is the stage of a GLSL file that does
 * not show its own, and may be NULL. */
bool option_subjects(const Arguments *arguments, const char *path, const Stage *fallback,
                     Subjects *subjects, Error *error);

bool option_comparison(const Arguments *arguments, EquivOptions *options, Error *error);

#endif
