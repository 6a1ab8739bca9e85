/* The instruction set of the two ARB languages. */
#ifndef GLSTEP_SHADER_ARB_OPCODE_H
#define GLSTEP_SHADER_ARB_OPCODE_H

#include "core/gl/shader.h"

typedef enum ArbOpcode {
    ARB_ABS,
    ARB_ADD,
    ARB_ARL,
    ARB_CMP,
    ARB_COS,
    ARB_DP3,
    ARB_DP4,
    ARB_DPH,
    ARB_DST,
    ARB_EX2,
    ARB_EXP,
    ARB_FLR,
    ARB_FRC,
    ARB_KIL,
    ARB_LG2,
    ARB_LIT,
    ARB_LOG,
    ARB_LRP,
    ARB_MAD,
    ARB_MAX,
    ARB_MIN,
    ARB_MOV,
    ARB_MUL,
    ARB_POW,
    ARB_RCP,
    ARB_RSQ,
    ARB_SCS,
    ARB_SGE,
    ARB_SIN,
    ARB_SLT,
    ARB_SUB,
    ARB_SWZ,
    ARB_TEX,
    ARB_TXB,
    ARB_TXP,
    ARB_XPD,
    ARB_OPCODE_COUNT,
} ArbOpcode;

typedef enum ArbStages {
    ARB_IN_VERTEX = 1U << STAGE_VERTEX,
    ARB_IN_FRAGMENT = 1U << STAGE_FRAGMENT,
    ARB_IN_BOTH = ARB_IN_VERTEX | ARB_IN_FRAGMENT,
} ArbStages;

static inline bool arb_stages_have(ArbStages stages, Stage stage)
{
    return ((unsigned)stages >> (unsigned)stage & 1U) != 0;
}

/* What follows the opcode. */
typedef enum ArbSyntax {
    ARB_TAKES_VECTORS,
    ARB_TAKES_SCALARS,
    ARB_TAKES_EXTENDED_SWIZZLE,
    ARB_TAKES_TEXTURE,
} ArbSyntax;

typedef struct ArbOpcodeInfo {
    const char *name;
    ArbStages stages;
    ArbSyntax syntax;
    unsigned sources;
    unsigned undefined; /* components of its result */
} ArbOpcodeInfo;

NEVER_NULL const ArbOpcodeInfo *arb_opcode_info(ArbOpcode opcode);

/* Finds an opcode of either stage, with or without `_SAT`. */
bool arb_opcode_find(Bytes word, ArbOpcode *opcode, bool *saturate);

#endif
