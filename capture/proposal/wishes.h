/* parameters.yaml: what the user wants of the parameters that capture proposes. Capture writes it
 * once, and from then on only reads it. docs/parameters.md has the format. */
#ifndef GLSTEP_CAPTURE_PROPOSAL_WISHES_H
#define GLSTEP_CAPTURE_PROPOSAL_WISHES_H

#include "core/base/error.h"
#include "core/base/vec.h"

#define WISHES_FILE_NAME "parameters.yaml"

typedef struct ParameterWish {
    const char *key; /* the proposed name; for a length, its own */
    Location location;
    const char *name;
    bool has_range;
    double range[2];
    bool is_fixed;
    Strings arrays; /* of a length */
} ParameterWish;
typedef VEC(ParameterWish) ParameterWishList;

typedef struct ParameterWishes {
    ParameterWishList parameters;
    ParameterWishList lengths;
} ParameterWishes;

bool wishes_load(Arena *arena, const char *path, ParameterWishes *wishes, Error *error);
/* The file as it starts: each has a line of comment, at the same place in `meanings`. The lengths
 * are offered in comments only. */
Bytes wishes_text(Arena *arena, const ParameterWishes *wishes, const Strings *meanings);

#endif
