/* The options that several subcommands share. */
#ifndef GLSTEP_CLI_COMMON_H
#define GLSTEP_CLI_COMMON_H

#include "cli/cli.h"
#include "conformance/align/align.h"
#include "conformance/runner.h"
#include "migrate/profile/profile.h"
#include "migrate/steps/step.h"

/* Rows for a table of options. */
// clang-format off
#define OPTION_RUNNER \
    {"runner", 0, "LEVEL=COMMAND", "run a level with this shell command, here or on another machine"}
#define OPTION_DRIVER \
    {"driver", 0, "NAME", "run on one of Mesa's software drivers: llvmpipe, softpipe or zink"}
#define OPTION_DRIVERS \
    {"driver", 0, "[A,]B", "run the sides on llvmpipe, softpipe or zink; one name alone is for B"}
#define OPTION_TIMEOUT \
    {"timeout", 0, "SECONDS", "how long a runner may take over one request (default 120)"}
#define OPTIONS_WRITING_C(levels) \
    {"output", 'o', "DIR", "the folder to write"}, {"level", 0, "LEVEL", levels}, \
    OPTION_RUNNER, OPTION_TIMEOUT
#define OPTION_INPUT \
    {"input", 0, "NAME=FILE", "take the input NAME from an array or picture file"}
#define OPTION_SET \
    {"set", 0, "NAME=VALUE", "give the parameter NAME this value, in place of its default"}
#define OPTION_PROFILE \
    {"profile", 0, "P", "hold to a GPU: es2-minimum, mali-400, videocore-iv, sgx530, or a file from info"}
#define OPTION_PACK \
    {"pack", 0, "[TEXTURE=]ENCODING", "float32 (the default), fixed16:SCALE, uint8, int8, uint32 or int32"}
#define OPTION_DECODE \
    {"decode", 0, "ENCODING", "of two captures, how B's RGBA8 texels hold numbers, as --pack names it"}
#define OPTION_LOOP_LIMIT \
    {"loop-limit", 0, "N", "the most trips of a shader loop that has no constant bound"}
#define OPTION_EXTENSIONS \
    {"extensions", 0, "NAME,..|all", "use these extensions of OpenGL ES, such as GL_OES_texture_float"}
// clang-format on

/* One level. Leaves `level` alone if the option was not given. */
bool option_level(const Arguments *arguments, const char *name, Level *level, Error *error);

/* The levels that --level lists, or all of them if it was not given. */
bool option_levels(const Arguments *arguments, bool levels[LEVEL_COUNT], Error *error);

/* Reads --runner, --driver and --timeout. */
bool option_runners(const Arguments *arguments, RunnerOptions *options, Error *error);
/* The same, and creates the runners, which the caller destroys. */
Runners *runners_from_arguments(const Arguments *arguments, Error *error);
/* For a command that compares two sides. Of two drivers the first is A's, and one alone is B's.
 * `shared` is the level at which both run, or LEVEL_COUNT; --runner for it goes the same way. */
bool option_side_runners(const Arguments *arguments, Level shared, RunnerOptions sides[2],
                         Error *error);

/* Sets `profile` to NULL if --profile was not given. */
bool option_profile(const Arguments *arguments, const Profile **profile, Error *error);

/* Reads --extensions for a port to `level`. 'all' stands for those that the level can have, and
 * that are among `offered`: a profile's, or ES_EXTENSIONS_ALL. To name any other is an error. */
bool option_extensions(const Arguments *arguments, Level level, EsExtensions offered,
                       EsExtensions *extensions, Error *error);

/* The same for steps that `runners` will verify: 'all' leaves out what their driver lacks. */
bool option_verified_extensions(const Arguments *arguments, Level level, const Profile *profile,
                                Runners *runners, EsExtensions *extensions, Error *error);

/* Adds --pack and --loop-limit to `options`. */
bool option_steps(const Arguments *arguments, StepOptions *options, Error *error);
/* --step, where it adds steps that are on request to those of a level. */
bool option_added_steps(const Arguments *arguments, StepList *steps, Error *error);

/* Sets the encoding and the scale, if --decode was given. */
bool option_decode(const Arguments *arguments, AlignOptions *options, Error *error);

/* Loads every --input. */
bool option_inputs(const Arguments *arguments, Arrays *inputs, Error *error);

/* The pipeline at `path`, with every --input and --set. */
Pipeline *load_given_pipeline(const Arguments *arguments, const char *path, Error *error);

/* Prints each as "note: ..." on standard error. */
void print_notes(const Strings *notes);

#endif
