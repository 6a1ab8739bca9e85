/* The report files that `check` and `verify` write. */
#ifndef GLSTEP_CLI_REPORTS_H
#define GLSTEP_CLI_REPORTS_H

#include "cli/cli.h"
#include "conformance/harness/result.h"

// clang-format off
#define OPTIONS_REPORTS \
    {"json", 0, "FILE", "write the results as JSON"}, \
    {"junit", 0, "FILE", "write the results as JUnit XML"}, \
    {"html", 0, "DIR", "write a report that opens from DIR/index.html"}
// clang-format on

/* For use before long work. */
bool reports_have_room(const Arguments *arguments, Error *error);
/* A file that cannot be written does not cost the others. */
bool write_reports(const Arguments *arguments, const Report *report, Error *error);

/* The words that give these options again. `names` ends with NULL. */
Strings repeat_options(const Arguments *arguments, const char *const *names);

#endif
