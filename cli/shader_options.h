/* The options that `translate` and `equiv` share, and some that `lint` has too. */
#ifndef GLSTEP_CLI_SHADER_OPTIONS_H
#define GLSTEP_CLI_SHADER_OPTIONS_H

#include "cli/common.h"
#include "conformance/equivalence/equiv.h"

/* Rows for a table of options. */
// clang-format off
#define OPTIONS_PREPROCESSOR \
    {"define", 'D', "NAME[=VALUE]", "define a macro, as your program does before it compiles a shader"}, \
    {"include-dir", 'I', "DIR", "look for the files of #include here too"}
#define OPTIONS_COMPARISON \
    OPTIONS_PREPROCESSOR, \
    {"stage", 0, "STAGE", "vertex or fragment: what a GLSL file is, or which of its programs to take"}, \
    {"set", 0, "NAME=VALUE,..", "hold a parameter, uniform or attribute to one value"}, \
    {"tolerance", 0, "X", "the relative difference that counts as rounding (default 1e-5; 0: none)"}, \
    {"seed", 0, "N", "try other inputs"}, \
    {"runner", 0, "gl20=COMMAND", "run both shaders, GLSL ES too, with this shell command"}, \
    OPTION_TIMEOUT
// clang-format on

/* Reads -D and -I. */
ShaderFiles *option_shader_files(const Arguments *arguments, Error *error);

/* Reads --stage into `choice->only`. */
bool option_stage(const Arguments *arguments, StageChoice *choice, Error *error);

/* Prints, on standard error, what the reader had to say of each. */
void print_subject_notes(const Subjects *subjects);

bool option_comparison(const Arguments *arguments, EquivOptions *options, Error *error);

#endif
