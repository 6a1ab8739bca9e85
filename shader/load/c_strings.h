/* Finds the shaders that C and C++ keep in strings. */
#ifndef GLSTEP_SHADER_LOAD_C_STRINGS_H
#define GLSTEP_SHADER_LOAD_C_STRINGS_H

#include "shader/glsl/glsl.h"

typedef enum StringKind { STRING_OTHER, STRING_ASSEMBLY, STRING_GLSL } StringKind;

typedef struct CString {
    ShaderText text;
    StringKind kind;   /* GLSL counts only with its main() */
    const char *name;  /* of its variable, or NULL */
    const char *macro; /* that stands for it, or NULL */
    Location place;    /* of that name, or else of its start */
    bool is_piece;     /* another string is made from it */
    Location gap;      /* where something goes in that the file does not show; else has no line */
    const char *gap_name;
    bool gap_is_choice; /* that is a variable whose text depends on a branch or a loop */
} CString;

typedef struct CStrings {
    VEC(CString *) list;
    SkippedBranches skipped; /* those that hold what may be shader code */
} CStrings;

/* Lists the strings of a file as its compiler would see them: with macros expanded, conditionals
 * decided, and literals joined. Headers that can be found give their macros. */
bool c_strings_find(Arena *arena, const ShaderText *file, CStrings *strings, Error *error);

/* Whether a text is a program, and does not just speak of one. */
StringKind string_kind(const char *text);
/* Whether it has `void main(`. */
bool string_has_main(const char *text);

#endif
