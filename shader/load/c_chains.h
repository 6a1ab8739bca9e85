/* A `chain` is literals and string variables that stand side by side, or have + or << between
 * them. Where its text cannot be told from the file, it has a `gap`. */
#ifndef GLSTEP_SHADER_LOAD_C_CHAINS_H
#define GLSTEP_SHADER_LOAD_C_CHAINS_H

#include "shader/glsl/preprocessor.h"
#include "shader/load/c_strings.h"

typedef struct StringGap {
    const Token *token; /* the first thing that is not known, or NULL */
    bool is_choice;     /* it is a variable whose text depends on a branch or a loop */
} StringGap;

typedef struct StringChain {
    Excerpt value;
    const Token *first;
    StringGap gap;
    VEC(CString *) variables;
    size_t pieces;
    size_t open; /* parentheses that only group, or make a std::string */
} StringChain;

typedef struct StringVariable {
    CString *string; /* NULL while it is empty */
    Excerpt value;
    StringGap gap;
    const Token *block; /* the `{` in which it was last set, or NULL for the file */
    size_t depth;       /* of brackets there */
    const Token *lent;  /* where a function got it, which may have added to it */
    bool is_declared;   /* where it was set, so it had no other value before */
    bool is_in_branch;  /* it was set in one arm of a choice that has no braces */
    bool has_start;     /* of a program */
} StringVariable;

typedef struct StringFinder {
    Preprocessor pp;
    const Token *at;
    VEC(const Token *) brackets; /* the open `(` and `{` */
    const Token *target;         /* the name that the statement sets, or NULL */
    const Token *setter;         /* that name, or the strcpy before it */
    size_t settings;             /* how many strings the statement has given it */
    bool declares_text;          /* the statement names a type of strings */
    const Token *unknown;        /* an element of its list that is no string, or NULL */
    Map variables;               /* StringVariable, by name */
    CStrings *out;
} StringFinder;

/* Whether a literal or a variable with a known text starts there. */
bool chain_has_piece_at(const StringFinder *finder, const Token *token);
/* Reads the chain whose first piece is at `finder->at`. */
StringChain chain_read(StringFinder *finder);
/* Reads the operand that starts there, whatever it starts with. It may have no piece. */
StringChain chain_read_operand(StringFinder *finder);
/* Keeps the first gap. */
void gap_note(StringGap *gap, StringGap another);

#endif
