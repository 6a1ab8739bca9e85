/* The parts of `glstep diff`: its operands, and its two ways to compare them. */
#ifndef GLSTEP_CLI_DIFF_DIFF_H
#define GLSTEP_CLI_DIFF_DIFF_H

#include "conformance/align/align.h"
#include "conformance/report/comparison.h"

typedef enum OperandKind { OPERAND_ARRAY, OPERAND_FOLDER, OPERAND_RUN, OPERAND_CPU } OperandKind;

typedef struct Operand {
    const char *text;
    OperandKind kind;
    Arrays arrays;
    Trial trial; /* of a run or the CPU reference */
    Side side;   /* of a run */
} Operand;

/* What the command line asks for, beside the operands. */
typedef struct DiffRequest {
    Arrays given;
    bool has_tolerance;
    AlignOptions options; /* its tolerances are those of --tolerance */
} DiffRequest;

OperandKind operand_kind(Arena *arena, const char *text);
/* Takes an operand with its text, its kind and its runners. */
bool operand_load(Arena *arena, Operand *operand, Error *error);
/* Both runs get the same data: what --input gives, or else the first one's. */
Arrays operand_inputs(Arena *arena, const Operand *operand, const Operand *first,
                      const Arrays *given);
/* Fails for one of `given` that the operand's run does not get. */
bool operand_takes_inputs(const Operand *operand, const Arrays *given, Error *error);
bool operand_name_driver(const Operand *operand, ComparedSide *named, Error *error);

/* For stored arrays, and for forms of one pipeline. */
bool compare_by_name(Arena *arena, const DiffRequest *request, Operand operands[2],
                     Comparison *comparison, Error *error);
/* For the captures of two programs. */
bool compare_programs(Arena *arena, const DiffRequest *request, Operand operands[2],
                      Comparison *comparison, Error *error);

#endif
