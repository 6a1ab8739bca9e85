/* The table of instructions, and which components each of them reads. */
#include "shader/arb/arb.h"

#include <string.h>

static const ArbOpcodeInfo opcodes[ARB_OPCODE_COUNT] = {
    [ARB_ABS] = {"ABS", ARB_IN_BOTH, ARB_TAKES_VECTORS, 1, 0},
    [ARB_ADD] = {"ADD", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_ARL] = {"ARL", ARB_IN_VERTEX, ARB_TAKES_SCALARS, 1, 0},
    [ARB_CMP] = {"CMP", ARB_IN_FRAGMENT, ARB_TAKES_VECTORS, 3, 0},
    [ARB_COS] = {"COS", ARB_IN_FRAGMENT, ARB_TAKES_SCALARS, 1, 0},
    [ARB_DP3] = {"DP3", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_DP4] = {"DP4", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_DPH] = {"DPH", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_DST] = {"DST", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_EX2] = {"EX2", ARB_IN_BOTH, ARB_TAKES_SCALARS, 1, 0},
    [ARB_EXP] = {"EXP", ARB_IN_VERTEX, ARB_TAKES_SCALARS, 1, 0},
    [ARB_FLR] = {"FLR", ARB_IN_BOTH, ARB_TAKES_VECTORS, 1, 0},
    [ARB_FRC] = {"FRC", ARB_IN_BOTH, ARB_TAKES_VECTORS, 1, 0},
    [ARB_KIL] = {"KIL", ARB_IN_FRAGMENT, ARB_TAKES_VECTORS, 1, 0},
    [ARB_LG2] = {"LG2", ARB_IN_BOTH, ARB_TAKES_SCALARS, 1, 0},
    [ARB_LIT] = {"LIT", ARB_IN_BOTH, ARB_TAKES_VECTORS, 1, 0},
    [ARB_LOG] = {"LOG", ARB_IN_VERTEX, ARB_TAKES_SCALARS, 1, 0},
    [ARB_LRP] = {"LRP", ARB_IN_FRAGMENT, ARB_TAKES_VECTORS, 3, 0},
    [ARB_MAD] = {"MAD", ARB_IN_BOTH, ARB_TAKES_VECTORS, 3, 0},
    [ARB_MAX] = {"MAX", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_MIN] = {"MIN", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_MOV] = {"MOV", ARB_IN_BOTH, ARB_TAKES_VECTORS, 1, 0},
    [ARB_MUL] = {"MUL", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_POW] = {"POW", ARB_IN_BOTH, ARB_TAKES_SCALARS, 2, 0},
    [ARB_RCP] = {"RCP", ARB_IN_BOTH, ARB_TAKES_SCALARS, 1, 0},
    [ARB_RSQ] = {"RSQ", ARB_IN_BOTH, ARB_TAKES_SCALARS, 1, 0},
    [ARB_SCS] = {"SCS", ARB_IN_FRAGMENT, ARB_TAKES_SCALARS, 1, ARB_Z | ARB_W},
    [ARB_SGE] = {"SGE", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_SIN] = {"SIN", ARB_IN_FRAGMENT, ARB_TAKES_SCALARS, 1, 0},
    [ARB_SLT] = {"SLT", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_SUB] = {"SUB", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, 0},
    [ARB_SWZ] = {"SWZ", ARB_IN_BOTH, ARB_TAKES_EXTENDED_SWIZZLE, 1, 0},
    [ARB_TEX] = {"TEX", ARB_IN_FRAGMENT, ARB_TAKES_TEXTURE, 1, 0},
    [ARB_TXB] = {"TXB", ARB_IN_FRAGMENT, ARB_TAKES_TEXTURE, 1, 0},
    [ARB_TXP] = {"TXP", ARB_IN_FRAGMENT, ARB_TAKES_TEXTURE, 1, 0},
    [ARB_XPD] = {"XPD", ARB_IN_BOTH, ARB_TAKES_VECTORS, 2, ARB_W},
};

const ArbOpcodeInfo *arb_opcode_info(ArbOpcode opcode)
{
    return &opcodes[opcode];
}

bool arb_opcode_find(Bytes word, ArbOpcode *opcode, bool *saturate)
{
    *saturate = word.size == 7 && memcmp(word.data + 3, "_SAT", 4) == 0;
    if (word.size != 3 && !*saturate)
        return false;
    for (size_t i = 0; i < ARB_OPCODE_COUNT; i++) {
        if (memcmp(word.data, opcodes[i].name, 3) == 0) {
            *opcode = (ArbOpcode)i;
            return !(*saturate && *opcode == ARB_KIL);
        }
    }
    return false;
}

static unsigned coordinates_read(const ArbUnit *unit, ArbOpcode opcode)
{
    static const unsigned by_target[TARGET_COUNT] = {
        [TARGET_1D] = ARB_X,   [TARGET_2D] = ARB_X | ARB_Y, [TARGET_RECTANGLE] = ARB_X | ARB_Y,
        [TARGET_3D] = ARB_XYZ, [TARGET_CUBE] = ARB_XYZ,
    };
    /* A rectangle texture has no mipmaps for a bias to choose from. */
    const bool reads_w =
        opcode == ARB_TXP || (opcode == ARB_TXB && unit->target != TARGET_RECTANGLE);
    return by_target[unit->target] | (unit->is_shadow ? ARB_Z : 0U) | (reads_w ? ARB_W : 0U);
}

static unsigned when(unsigned condition, unsigned components)
{
    return condition ? components : 0;
}

unsigned arb_components_read(const ArbProgram *program, const ArbInstruction *instruction,
                             size_t source, unsigned mask)
{
    const ArbOpcodeInfo *info = &opcodes[instruction->opcode];
    mask &= ~info->undefined;
    switch (instruction->opcode) {
    case ARB_DP3:
        return when(mask, ARB_XYZ);
    case ARB_DP4:
        return when(mask, ARB_XYZW);
    case ARB_DPH:
        return when(mask, source == 0 ? ARB_XYZ : ARB_XYZW);
    case ARB_DST:
        return mask & (ARB_Y | (source == 0 ? ARB_Z : ARB_W));
    case ARB_EXP:
    case ARB_LOG:
        return when(mask & ARB_XYZ, ARB_X);
    case ARB_LIT:
        return when(mask & ARB_Y, ARB_X) | when(mask & ARB_Z, ARB_X | ARB_Y | ARB_W);
    case ARB_XPD:
        return when(mask & ARB_X, ARB_Y | ARB_Z) | when(mask & ARB_Y, ARB_X | ARB_Z) |
               when(mask & ARB_Z, ARB_X | ARB_Y);
    default:
        break;
    }
    if (info->syntax == ARB_TAKES_TEXTURE)
        return when(mask,
                    coordinates_read(&program->units[instruction->unit], instruction->opcode));
    return info->syntax == ARB_TAKES_SCALARS ? when(mask, ARB_X) : mask;
}
