/* Takes samplers out of structs, once no expression reads them there. */
#ifndef GLSTEP_MIGRATE_SHARED_SAMPLER_FIELDS_H
#define GLSTEP_MIGRATE_SHARED_SAMPLER_FIELDS_H

#include "shader/tree/tree.h"

/* A struct of nothing but samplers stays as it is, for tree_remove_unused() to take. */
void drop_sampler_fields(Tree *tree);

#endif
