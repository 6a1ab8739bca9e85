/* Writes the man pages and the completion's word lists from the subcommands' tables, at build time.
 * Usage: glstep-manual FOLDER */
#include "cli/help.h"
#include "core/base/file.h"
#include "migrate/steps/step.h"

#include <ctype.h>
#include <stdlib.h>

static void add_roff(Text *page, const char *text)
{
    for (; *text; text++) {
        bool starts_line = page->size > 0 && page->data[page->size - 1] == '\n';
        if (*text == '-')
            text_add(page, "\\-");
        else if (*text == '\\')
            text_add(page, "\\e");
        else if (*text == '\'')
            text_add(page, "\\(aq");
        else if (*text == '`')
            text_add(page, "\\(ga");
        else if (*text == '.' && starts_line)
            text_add(page, "\\&.");
        else if (*text == '\n' && starts_line)
            text_add(page, ".PP\n");
        else
            text_add_char(page, *text);
    }
}

static void add_section(Text *page, const char *heading, const char *text)
{
    text_format(page, ".SH %s\n", heading);
    add_roff(page, text);
    text_add_char(page, '\n');
}

static Text start_page(Arena *arena, const char *name, const char *summary)
{
    Text page = {.arena = arena};
    text_add(&page, ".TH ");
    for (const char *letter = name; *letter; letter++)
        text_add_char(&page, (char)toupper(*letter));
    text_add(&page, " 1 \"\" \"glstep " PACKAGE_VERSION "\"\n.nh\n.ad l\n");
    add_section(&page, "NAME", arena_format(arena, "%s - %s", name, summary));
    return page;
}

static void add_item(Text *page, const char *term, const char *meaning)
{
    text_add(page, ".TP\n\\fB");
    add_roff(page, term);
    text_add(page, "\\fR\n");
    add_roff(page, meaning);
    text_add_char(page, '\n');
}

static Bytes command_page(Arena *arena, const Subcommand *command)
{
    Text page =
        start_page(arena, arena_format(arena, "glstep-%s", command->name), command->summary);
    add_section(&page, "SYNOPSIS",
                arena_format(arena, "glstep %s %s", command->name, command->usage));
    add_section(&page, "DESCRIPTION", command->description);
    if (command->options && command->options->name)
        text_add(&page, ".SH OPTIONS\n");
    for (const Option *option = command->options; option && option->name; option++) {
        const char *letter = option->letter ? arena_format(arena, "-%c, ", option->letter) : "";
        add_item(&page,
                 arena_format(arena, "%s--%s%s%s", letter, option->name, option->value ? " " : "",
                              option->value ? option->value : ""),
                 option->help);
    }
    text_add(&page, ".SH EXAMPLE\n.nf\n");
    add_roff(&page, command->example);
    text_add(&page, "\n.fi\n");
    add_section(&page, "EXIT STATUS", help_exit_status);
    text_add(&page, ".SH SEE ALSO\n.BR glstep (1)\n");
    return text_bytes(&page);
}

static Bytes overview_page(Arena *arena)
{
    Text page = start_page(arena, "glstep", "migrate OpenGL programs in verified steps");
    add_section(&page, "SYNOPSIS", "glstep COMMAND [ARGUMENTS]");
    add_section(&page, "DESCRIPTION", help_purpose);
    text_add(&page, ".SH COMMANDS\n");
    for (const Subcommand *const *command = subcommands; *command; command++)
        add_item(&page, arena_format(arena, "glstep-%s(1)", (*command)->name), (*command)->summary);
    text_add(&page, ".SH STEPS\n");
    for (Step step = 0; step < STEP_COUNT; step++)
        add_item(&page, step_info(step)->name, step_info(step)->summary);
    text_add(&page, ".SH ENVIRONMENT\n");
    add_item(&page, "GLSTEP_DEVICE", "the number of the EGL device to use, counted from 0");
    add_item(&page, "GLSTEP_BINARIES", "a folder of program binaries, as compile --fft writes it");
    add_item(&page, "GLSTEP_SC_EXPLAIN",
             "if 1, the SC 2.0 layer explains each error that it raises");
    add_item(&page, "XDG_CACHE_HOME", "holds the cache of binaries and shaders, under glstep/");
    add_section(&page, "EXIT STATUS", help_exit_status);
    add_section(&page, "SEE ALSO",
                "The manual is installed in PREFIX/share/glstep/docs. Start with porting.md.");
    return text_bytes(&page);
}

static Bytes word_lists(Arena *arena)
{
    Text text = {.arena = arena};
    text_add(&text, "_glstep_words() {\n    case $1 in\n    commands) echo");
    for (const Subcommand *const *command = subcommands; *command; command++)
        text_format(&text, " %s", (*command)->name);
    text_add(&text, " ;;\n    levels) echo");
    for (Level level = 0; level < LEVEL_COUNT; level++)
        text_format(&text, " %s", level_name(level));
    text_add(&text, " ;;\n    steps) echo");
    for (Step step = 0; step < STEP_COUNT; step++)
        text_format(&text, " %s", step_info(step)->name);
    for (const Subcommand *const *command = subcommands; *command; command++) {
        text_format(&text, " ;;\n    %s) echo --help", (*command)->name);
        for (const Option *option = (*command)->options; option && option->name; option++)
            text_format(&text, " --%s", option->name);
    }
    text_add(&text, " ;;\n    esac\n}\n\n");
    return text_bytes(&text);
}

int main(int argc, char **argv)
{
    SCRATCH_ARENA(arena);
    Error error = {.message = "Usage: glstep-manual FOLDER"};
    Bundle files = {0};
    vec_push(&arena, &files, (BundleFile){"words.bash", word_lists(&arena)});
    vec_push(&arena, &files, (BundleFile){"glstep.1", overview_page(&arena)});
    for (const Subcommand *const *command = subcommands; *command; command++)
        vec_push(&arena, &files,
                 (BundleFile){arena_format(&arena, "glstep-%s.1", (*command)->name),
                              command_page(&arena, *command)});
    bool written = argc == 2 && bundle_write(&files, argv[1], &error);
    if (!written)
        fprintf(stderr, "%s\n", error.message);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
