/* The words that GLSL keeps for itself, apart from the names of its types. */
#ifndef GLSTEP_SHADER_TREE_KEYWORD_H
#define GLSTEP_SHADER_TREE_KEYWORD_H

#include "shader/tree/tree.h"

/* Whether a dialect uses the word, or reserves it. Types count too. */
bool word_is_keyword(const char *word, Dialect dialect);
/* Reserved for the future in all dialects, such as `input`. */
bool word_is_unused_keyword(const char *word);

#endif
