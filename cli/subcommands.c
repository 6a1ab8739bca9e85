/* The list of subcommands, in the order of --help. */
#include "cli/cli.h"

extern const Subcommand capture_command;
extern const Subcommand import_command;
extern const Subcommand bridge_command;
extern const Subcommand migrate_command;
extern const Subcommand emit_command;
extern const Subcommand verify_command;
extern const Subcommand translate_command;
extern const Subcommand equiv_command;
extern const Subcommand brook_command;
extern const Subcommand lint_command;
extern const Subcommand check_command;
extern const Subcommand diff_command;
extern const Subcommand view_command;
extern const Subcommand run_command;
extern const Subcommand compile_command;
extern const Subcommand fft_command;
extern const Subcommand bench_command;
extern const Subcommand info_command;

// clang-format off
const Subcommand *const subcommands[] = {
    &capture_command,
    &import_command,
    &bridge_command,
    &migrate_command,
    &emit_command,
    &verify_command,
    &translate_command,
    &equiv_command,
    &brook_command,
    &lint_command,
    &check_command,
    &diff_command,
    &view_command,
    &run_command,
    &compile_command,
    &fft_command,
    &bench_command,
    &info_command,
    NULL,
};
// clang-format on
