/* A site is a place in a command whose numbers a formula can give, such as one uniform or the
 * viewport. The command's own fields always hold the numbers at the parameters' present values, so
 * code that only runs or inspects a pipeline needs to know nothing of this. */
#ifndef GLSTEP_CORE_PIPELINE_SITE_H
#define GLSTEP_CORE_PIPELINE_SITE_H

#include "core/formula/formula.h"
#include "core/gl/attribute.h"

/* A comment gives the fields of Site that tell two of a kind apart, then the numbers. */
typedef enum SiteKind {
    SITE_UNIFORM,   /* name; all its values */
    SITE_LOCAL,     /* key: Stage, index; ARB assembly's program.local */
    SITE_ENV,       /* likewise */
    SITE_STATE,     /* key: StateKey, index */
    SITE_ATTRIBUTE, /* key: AttributeKind, index, name; the 4 of one of Draw.constants */
    SITE_SETTING,   /* key: a row of draw_settings that holds numbers, integers or bits */
    SITE_LOD_BIAS,  /* index: the unit */
    SITE_VIEWPORT,  /* x, y, width, height */
    SITE_SCISSOR,   /* likewise. It is the last of a draw's. */
    SITE_REGION,    /* likewise, of a transfer, a clear or a copy */
    SITE_LAYOUT,    /* a transfer's offset, x_stride and y_stride */
    SITE_COLOR,     /* Clear.value */
    SITE_LANDING,   /* a copy's x and y */
    SITE_TIMES,     /* of a loop */
} SiteKind;

typedef struct Site {
    SiteKind kind;
    unsigned key;
    unsigned index;
    const char *name;
} Site;

/* SITE(VIEWPORT), or SITE(STATE, .key = STATE_MODELVIEW). */
#define SITE(...) ((Site){.kind = SITE_##__VA_ARGS__})

static inline Site attribute_site(Attribute attribute)
{
    return (Site){SITE_ATTRIBUTE, attribute.kind, attribute.index, attribute.name};
}

/* It lists each site once at most: those whose formulas vary, and matrices that are unfolded. */
typedef struct SiteFormula {
    Site site;
    const Formula *formula;
} SiteFormula;
typedef VEC(SiteFormula) SiteFormulas;

#endif
