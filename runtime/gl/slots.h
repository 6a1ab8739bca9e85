/* The attributes of a vertex, as GL's state numbers them. */
#ifndef GLSTEP_RUNTIME_GL_SLOTS_H
#define GLSTEP_RUNTIME_GL_SLOTS_H

#include <stddef.h>

enum { TEXCOORD_SLOTS = 8, GENERIC_SLOTS = 16 };

typedef enum AttributeSlot {
    SLOT_POSITION,
    SLOT_NORMAL,
    SLOT_COLOR,
    SLOT_SECONDARY_COLOR,
    SLOT_FOG_COORD,
    SLOT_EDGE_FLAG,
    SLOT_TEXCOORD,
    SLOT_GENERIC = (int)SLOT_TEXCOORD + TEXCOORD_SLOTS,
    SLOT_COUNT = (int)SLOT_GENERIC + GENERIC_SLOTS
} AttributeSlot;

static inline void slot_initial_value(AttributeSlot slot, float value[4])
{
    const float rest = slot == SLOT_COLOR ? 1.0F : 0.0F;
    value[0] = slot == SLOT_EDGE_FLAG ? 1.0F : rest;
    value[1] = rest;
    value[2] = slot == SLOT_NORMAL ? 1.0F : rest;
    value[3] = 1.0F;
}

#endif
