/* Copying helpers from a library's tree into a shader's. */
#ifndef GLSTEP_SHADER_TREE_IMPORT_H
#define GLSTEP_SHADER_TREE_IMPORT_H

#include "shader/tree/tree.h"

/* What one tree has taken from one library. Tree.imports holds them. */
typedef struct Import {
    const Tree *library;
    size_t *copies; /* by the library's ids: the id of the copy plus one, or 0 */
} Import;

NEVER_NULL Import *import_new(Arena *arena, const Tree *library);
/* Both copy it once, with all that it uses. */
NEVER_NULL Function *import_function(Tree *tree, Import *import, const Function *function);
Symbol *import_symbol(Tree *tree, Import *import, const Symbol *symbol);

#endif
