/* Lets captured arrays be shorter than they were. The textures and the draws stay as they are: what
 * an input lacks is uploaded as zeros, and what an output lacks is not read. */
#ifndef GLSTEP_CAPTURE_PROPOSAL_LENGTHS_H
#define GLSTEP_CAPTURE_PROPOSAL_LENGTHS_H

#include "capture/proposal/wishes.h"
#include "core/pipeline/parameters.h"

/* Adds one for all the arrays, if they have the same number of elements. */
void lengths_offer(const Pipeline *pipeline, ParameterWishList *lengths);
/* Makes the wish's arrays vectors, whose length is a new parameter up to what it is now. */
bool length_apply(Pipeline *pipeline, const ParameterWish *wish, Error *error);

#endif
