/* glstep: picks the subcommand, runs it and reports its error. */
#include "cli/help.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static bool is_help(const char *word)
{
    return string_equal(word, "--help") || string_equal(word, "-h");
}

static bool asks_for_help(int count, char *const *words)
{
    for (int i = 0; i < count && !string_equal(words[i], "--"); i++) {
        if (is_help(words[i]))
            return true;
    }
    return false;
}

static const Subcommand *find_subcommand(const char *name)
{
    for (const Subcommand *const *command = subcommands; *command; command++) {
        if (string_equal((*command)->name, name))
            return *command;
    }
    return NULL;
}

static ExitStatus run_subcommand(const Subcommand *command, int count, char *const *words)
{
    SCRATCH_ARENA(arena);
    Arguments arguments = {.arena = &arena};
    Error error = {0};
    const ExitStatus status = arguments_parse(command, count, words, &arguments, &error)
                                  ? command->run(&arguments, &error)
                                  : EXIT_BAD_INPUT;
    fflush(stdout);
    if (error.kind == ERROR_USAGE)
        fprintf(stderr, "glstep %s: %s\nSee 'glstep %s --help'.\n", command->name, error.message,
                command->name);
    else if (error.kind != ERROR_NONE)
        fprintf(stderr, "%s\n", error.message);
    return status;
}

static ExitStatus dispatch(int count, char *const *words)
{
    if (count == 0) {
        help_print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (string_equal(words[0], "--version")) {
        puts("glstep " PACKAGE_VERSION);
        return EXIT_AGREES;
    }
    const bool help_first = is_help(words[0]) || string_equal(words[0], "help");
    if (help_first && count == 1) {
        help_print_overview(stdout);
        return EXIT_AGREES;
    }
    const char *name = words[help_first ? 1 : 0];
    const Subcommand *command = find_subcommand(name);
    if (!command) {
        fprintf(stderr, "glstep: unknown command '%s'\nSee 'glstep --help'.\n", name);
        return EXIT_BAD_INPUT;
    }
    if (help_first || asks_for_help(count, words)) {
        help_print_command(stdout, command);
        return EXIT_AGREES;
    }
    return run_subcommand(command, count, words);
}

int main(int argc, char **argv)
{
    /* A file size limit then shows as a failed write, which is cleaned up like any other. */
    signal(SIGXFSZ, SIG_IGN);
    const ExitStatus status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "glstep: cannot write to standard output: %s\n", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return (int)status;
}
