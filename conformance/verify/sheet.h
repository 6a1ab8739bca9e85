/* A sheet is a rectangle of values that a port gave: one read-back, several that were joined, a
 * frame or a file. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_SHEET_H
#define GLSTEP_CONFORMANCE_VERIFY_SHEET_H

#include "conformance/verify/reads.h"
#include "core/pipeline/command.h"

typedef enum SheetKind {
    SHEET_PIXELS,  /* an integer type's range stands for 0 to 1, as in GL */
    SHEET_NUMBERS, /* they stand for themselves */
    SHEET_RAW,     /* bytes, to be taken in the type of the output that they are held to */
} SheetKind;

typedef VEC(const PixelRead *) PixelReads;

typedef struct Sheet {
    SheetKind kind;
    ElementType type;
    const void *data; /* rows with no padding; NULL if the values are not known */
    size_t width;
    size_t height;
    size_t components;
    int component[4];   /* the one that holds R, G, B and A, or -1 */
    PixelReads reads;   /* in the order of the run */
    size_t frame;       /* its number among the port's frames, from 1; 0 unless it is one */
    const char *file;   /* NULL unless it is one */
    const Port *output; /* the first that a part of a file is for; NULL if it may be for any */
} Sheet;

/* One way to divide a run's read-backs into sheets, in the order of the run. */
typedef VEC(const Sheet *) Sheets;

/* A sheet for each read. */
bool sheets_of_reads(Arena *arena, const ProgramReads *reads, Sheets *singles, Error *error);
/* Joins the reads that are the pieces of one rectangle of one texture. */
bool sheets_join_by_place(Arena *arena, const Sheets *singles, Sheets *joined, Error *error);
/* Stacks reads that follow each other until they have `pixels` pixels, wherever they came from. */
bool sheets_stack(Arena *arena, const Sheets *singles, size_t pixels, Sheets *stacked,
                  Error *error);

/* "read-back 2 (call 88)", "read-backs 1 to 32", "the file out.npy" */
NEVER_NULL const char *sheet_name(Arena *arena, const Sheet *sheet);
/* "48x32 pixels of 4 uint8" */
NEVER_NULL const char *sheet_form(Arena *arena, const Sheet *sheet);

#endif
