/* Reads a command line by a subcommand's table of options. */
#include "cli/cli.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long() returns for an operand. */
enum { OPERAND = 1 };

/* The option that `word` spells in full. getopt_long() would also take `--lev` for `--level`, but a
 * script that relied on that would break as soon as another option began the same way. */
static const Option *find_option(const Option *options, const char *word)
{
    const size_t length = strcspn(word, "=");
    for (const Option *option = options; option && option->name; option++) {
        if (word[1] == '-'
                ? strlen(option->name) + 2 == length && string_starts_with(word + 2, option->name)
                : option->letter == word[1])
            return option;
    }
    return NULL;
}

static bool check_operands(const Subcommand *command, const Strings *operands, Error *error)
{
    if (operands->count < command->min_operands)
        return fail(error, ERROR_USAGE, "too few arguments; the form is: glstep %s %s",
                    command->name, command->usage);
    if (operands->count > command->max_operands)
        return fail(error, ERROR_USAGE, "unexpected argument '%s'; the form is: glstep %s %s",
                    operands->items[command->max_operands], command->name, command->usage);
    return true;
}

bool arguments_parse(const Subcommand *command, int count, char *const *words, Arguments *arguments,
                     Error *error)
{
    /* `-` keeps the operands in their order, and `:` leaves the messages to us. */
    Text letters = {.arena = arguments->arena};
    text_add(&letters, "-:");
    VEC(struct option) names = {0};
    for (const Option *option = command->options; option && option->name; option++) {
        const int has_arg = option->value ? required_argument : no_argument;
        vec_push(arguments->arena, &names, (struct option){option->name, has_arg, NULL, 0});
        if (option->letter)
            text_format(&letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    vec_push(arguments->arena, &names, (struct option){0});

    for (int at = optind, found;
         (found = getopt_long(count, words, letters.data, names.items, NULL)) != -1; at = optind) {
        if (found == OPERAND) {
            vec_push(arguments->arena, &arguments->operands, optarg);
            continue;
        }
        const Option *option = find_option(command->options, words[at]);
        if (!option)
            return fail(error, ERROR_USAGE, "unknown option '%s'", words[at]);
        /* In `-qx`, x is not a second option, and optind stays on the word. */
        if (found == '?' || optind == at)
            return fail(error, ERROR_USAGE, "--%s takes no value", option->name);
        if (option->value && (found == ':' || optarg[0] == '\0'))
            return fail(error, ERROR_USAGE, "--%s needs a value: %s", option->name, option->value);
        vec_push(arguments->arena, &arguments->options,
                 (GivenOption){option, option->value ? optarg : ""});
    }
    for (int i = optind; i < count; i++)
        vec_push(arguments->arena, &arguments->operands, words[i]);
    return check_operands(command, &arguments->operands, error);
}

Strings option_values(const Arguments *arguments, const char *name)
{
    Strings values = {0};
    for (size_t i = 0; i < arguments->options.count; i++) {
        const GivenOption *given = &arguments->options.items[i];
        if (strcmp(given->option->name, name) == 0)
            vec_push(arguments->arena, &values, given->value);
    }
    return values;
}

const char *option_value(const Arguments *arguments, const char *name)
{
    const Strings values = option_values(arguments, name);
    return values.count > 0 ? values.items[values.count - 1] : NULL;
}

bool option_given(const Arguments *arguments, const char *name)
{
    return option_value(arguments, name) != NULL;
}

const char *option_required(const Arguments *arguments, const char *name, Error *error)
{
    const char *value = option_value(arguments, name);
    if (!value)
        error_set(error, ERROR_USAGE, "--%s is required", name);
    return value;
}

Strings option_list(const Arguments *arguments, const char *name)
{
    const Strings values = option_values(arguments, name);
    Strings list = {0};
    for (size_t i = 0; i < values.count; i++) {
        for (const char *item = values.items[i]; item;) {
            const size_t length = strcspn(item, ",");
            vec_push(arguments->arena, &list, arena_copy(arguments->arena, item, length));
            item = item[length] == ',' ? item + length + 1 : NULL;
        }
    }
    return list;
}

bool option_count(const Arguments *arguments, const char *name, size_t min, size_t max,
                  size_t *value, Error *error)
{
    const char *text = option_value(arguments, name);
    if (!text)
        return true;
    char *end = NULL;
    errno = 0;
    const unsigned long long number = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)text[0]) || *end != '\0' || errno != 0 || number < min ||
        number > max)
        return fail(error, ERROR_USAGE, "--%s takes a whole number from %zu to %zu, not '%s'", name,
                    min, max, text);
    *value = (size_t)number;
    return true;
}

bool option_number(const Arguments *arguments, const char *name, double *value, Error *error)
{
    const char *text = option_value(arguments, name);
    if (!text)
        return true;
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(number) || number < 0)
        return fail(error, ERROR_USAGE, "--%s takes a number that is not negative, not '%s'", name,
                    text);
    *value = number;
    return true;
}

ExitStatus exit_status_of(const Error *error)
{
    switch (error->kind) {
    case ERROR_NONE:
        return EXIT_AGREES;
    case ERROR_UNSUPPORTED:
    case ERROR_CRASH:
    case ERROR_TIMEOUT:
    case ERROR_PROTOCOL:
        return EXIT_CANNOT_RUN;
    case ERROR_USAGE:
    case ERROR_INPUT:
    case ERROR_LIMIT:
    case ERROR_IO:
    case ERROR_REFUSED:
    case ERROR_DRIVER:
    case ERROR_BINARY:
        break;
    }
    return EXIT_BAD_INPUT;
}
