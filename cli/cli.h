/* A subcommand is one constant table. Parsing, --help, the man pages and completion all read it. */
#ifndef GLSTEP_CLI_CLI_H
#define GLSTEP_CLI_CLI_H

#include "core/base/error.h"
#include "core/base/vec.h"

#include <stdint.h>

typedef enum ExitStatus {
    EXIT_AGREES = 0,
    EXIT_DIFFERS = 1, /* a difference or a finding */
    EXIT_BAD_INPUT = 2,
    EXIT_CANNOT_RUN = 3,
} ExitStatus;

typedef struct Option {
    const char *name;  /* without its dashes */
    char letter;       /* a short form, or 0 */
    const char *value; /* what it takes, such as "FILE"; NULL for a switch */
    const char *help;
} Option;

typedef struct GivenOption {
    const Option *option;
    const char *value;
} GivenOption;

typedef struct Arguments {
    Arena *arena; /* lives until the command returns */
    Strings operands;
    VEC(GivenOption) options;
} Arguments;

typedef struct Subcommand {
    const char *name;
    const char *usage;       /* what follows the name */
    const char *summary;     /* one line, in lower case */
    const char *description; /* paragraphs, with a blank line between them */
    const char *example;     /* command lines */
    const Option *options;   /* ends with a NULL name */
    size_t min_operands;
    size_t max_operands; /* SIZE_MAX for any number */
    /* An error that is set on return is printed. */
    ExitStatus (*run)(const Arguments *arguments, Error *error);
} Subcommand;

/* Ends with NULL. */
extern const Subcommand *const subcommands[];

/* Options may stand anywhere before `--`. The first word is the command's name. A process calls it
 * once, since getopt_long() keeps its place in globals. */
bool arguments_parse(const Subcommand *command, int count, char *const *words, Arguments *arguments,
                     Error *error);

bool option_given(const Arguments *arguments, const char *name);
/* The last value given, or NULL. */
const char *option_value(const Arguments *arguments, const char *name);
/* The same for an option that must be given. */
const char *option_required(const Arguments *arguments, const char *name, Error *error);
/* Every value given, in order. */
Strings option_values(const Arguments *arguments, const char *name);
/* The same, split at commas. */
Strings option_list(const Arguments *arguments, const char *name);
/* Both leave `value` alone if the option was not given. */
bool option_count(const Arguments *arguments, const char *name, size_t min, size_t max,
                  size_t *value, Error *error);
bool option_number(const Arguments *arguments, const char *name, double *value, Error *error);

/* The exit status that goes with an error. */
ExitStatus exit_status_of(const Error *error);

#endif
