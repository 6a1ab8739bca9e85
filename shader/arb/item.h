/* The things that ARB assembly can bind: attributes, results, parameters and GL state. */
#ifndef GLSTEP_SHADER_ARB_ITEM_H
#define GLSTEP_SHADER_ARB_ITEM_H

#include "shader/arb/opcode.h"

/* The specifications leave these to the driver. Each is as large as in the drivers of today. */
enum {
    ARB_MAX_PARAMETERS = 4096, /* of program.local, of program.env, and of one array */
    ARB_MAX_ATTRIBUTES = 16,
    ARB_MAX_VERTEX_UNITS = 32,
    ARB_MAX_PALETTE_MATRICES = 32,
    ARB_MAX_PROGRAM_MATRICES = 8,
    ARB_MAX_CLIP_PLANES = 8,
};

/* Attributes, results, parameters and matrices, in that order. */
typedef enum ArbItemKind {
    ARB_ITEM_POSITION,
    ARB_ITEM_NORMAL,
    ARB_ITEM_COLOR,
    ARB_ITEM_SECONDARY_COLOR,
    ARB_ITEM_FOG_COORD,
    ARB_ITEM_TEXCOORD,
    ARB_ITEM_GENERIC,
    ARB_ITEM_WEIGHT,
    ARB_ITEM_MATRIX_INDEX,

    ARB_RESULT_POSITION,
    ARB_RESULT_VERTEX_COLOR,
    ARB_RESULT_SCALAR, /* the fog coordinate or the point size, in x */
    ARB_RESULT_TEXCOORD,
    ARB_RESULT_COLOR,
    ARB_RESULT_DEPTH, /* in z */

    ARB_ITEM_LOCAL,
    ARB_ITEM_ENV,
    ARB_ITEM_STATE,

    ARB_ITEM_MATRIX,
    ARB_ITEM_MODELVIEW,
    ARB_ITEM_PALETTE_MATRIX,
    ARB_ITEM_PROGRAM_MATRIX,
} ArbItemKind;

typedef struct ArbItem {
    /* Words between dots. `?word` may be left out, `[#]` is an index, and `[?]` one that may be. */
    const char *pattern;
    ArbStages stages;
    ArbItemKind kind;
    unsigned count; /* of indices */
    /* The GLSL variable. It ends in `[]` if the index subscripts it, and in `#` if the index is
     * part of its name. */
    const char *variable;
    /* What makes up the vector, unless the variable is one: fields, `.` for itself, 0 and 1. */
    const char *parts[4];
} ArbItem;

/* Ends with a NULL pattern. */
extern const ArbItem arb_items[];

/* The stage's first item of a kind, or NULL. */
const ArbItem *arb_item_find(Stage stage, ArbItemKind kind);

static inline bool arb_item_is_attribute(const ArbItem *item)
{
    return item && item->kind < ARB_RESULT_POSITION;
}

static inline bool arb_item_is_result(const ArbItem *item)
{
    return item && item->kind >= ARB_RESULT_POSITION && item->kind < ARB_ITEM_LOCAL;
}

static inline bool arb_item_is_bank(const ArbItem *item)
{
    return item && (item->kind == ARB_ITEM_LOCAL || item->kind == ARB_ITEM_ENV);
}

static inline bool arb_item_is_matrix(const ArbItem *item)
{
    return item && item->kind >= ARB_ITEM_MATRIX;
}

/* The generic attribute with which a vertex attribute may share storage, or -1. */
int arb_item_slot(const ArbItem *item, unsigned index);
/* The components of a result that GL uses. */
unsigned arb_result_components(const ArbItem *item);
/* Takes an ArbModifier. */
NEVER_NULL const char *arb_modifier_name(unsigned modifier);

#endif
