/* The list of subcommands, in the order of --help. */
#include "cli/cli.h"

extern const Subcommand check_command;
extern const Subcommand fft_command;
extern const Subcommand run_command;
extern const Subcommand diff_command;
extern const Subcommand migrate_command;
extern const Subcommand translate_command;
extern const Subcommand equiv_command;
extern const Subcommand capture_command;
extern const Subcommand import_command;
extern const Subcommand verify_command;
extern const Subcommand lint_command;
extern const Subcommand compile_command;
extern const Subcommand emit_command;
extern const Subcommand brook_command;
extern const Subcommand bridge_command;
extern const Subcommand bench_command;
extern const Subcommand info_command;
extern const Subcommand view_command;

// clang-format off
const Subcommand *const subcommands[] = {
    &check_command,
    &fft_command,
    &run_command,
    &diff_command,
    &migrate_command,
    &translate_command,
    &equiv_command,
    &capture_command,
    &import_command,
    &verify_command,
    &lint_command,
    &compile_command,
    &emit_command,
    &brook_command,
    &bridge_command,
    &bench_command,
    &info_command,
    &view_command,
    NULL,
};
// clang-format on
