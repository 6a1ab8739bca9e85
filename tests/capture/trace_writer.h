/* Writes small traces for tests, from text: one call a line, as `glViewport 0 0 4 4`. An argument
 * is an integer, a real number with a point, `null`, `blob:SIZE`, `[ LIST ]` or `'text'`. `= VALUE`
 * is the result. */
#ifndef GLSTEP_TESTS_CAPTURE_TRACE_WRITER_H
#define GLSTEP_TESTS_CAPTURE_TRACE_WRITER_H

#include "capture/trace/trace.h"

/* The events, with the header, before they are packed. */
Bytes trace_events(const char *calls);
/* The file, in chunks of at most `chunk_size` bytes. */
Bytes trace_pack(Bytes events, size_t chunk_size);
/* The caller closes its file. */
Trace trace_in_memory(Bytes file);

#endif
