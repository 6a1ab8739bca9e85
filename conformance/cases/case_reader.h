/* What the parts of the case file's reader share. */
#ifndef GLSTEP_CONFORMANCE_CASES_CASE_READER_H
#define GLSTEP_CONFORMANCE_CASES_CASE_READER_H

#include "conformance/cases/case.h"

typedef struct CaseReader {
    Arena *arena;
    const YamlNode *node;
    const YamlNode *defaults;
    Case *subject;
    Error *error;
} CaseReader;

#define CASE_PROGRAM_KEYS "command", "original", "record", "capture", "decode", "result", "flip"

/* The case's own value for a key, or else the default, or else NULL. */
const YamlNode *case_field(const CaseReader *reader, const char *key);

/* Reads a list of choices, as --pack takes them. */
bool case_read_packing(const CaseReader *reader, const char *key, StepOptions *options);

/* Reads the keys of a case that has a command. */
bool case_read_program(const CaseReader *reader);

#endif
