/* The pictures of the HTML report. */
#ifndef GLSTEP_CONFORMANCE_REPORT_HTML_H
#define GLSTEP_CONFORMANCE_REPORT_HTML_H

#include "conformance/harness/result.h"
#include "core/base/embedded.h"

extern const EmbeddedFile report_files[];

/* All up to the opening of the body. The title is markup. */
void html_add_head(Text *page, const char *title, int format_version);

/* Error against size for the FFTs of noise, with the bound. Adds nothing if none ran. */
void html_add_chart(Text *page, const Report *report);

/* The wrong pictures, a heat map of each pass, and the wrong pass's shaders. */
void html_add_evidence(Text *page, const Evidence *evidence);

#endif
