/* The internal formats that a port lacks, and those that it takes in their place. */
#ifndef GLSTEP_RUNTIME_GL_STAND_INS_H
#define GLSTEP_RUNTIME_GL_STAND_INS_H

#include <stdbool.h>

typedef struct StandIn {
    unsigned vendor;
    unsigned standard;
    const char *report;
} StandIn;

/* For NV_float_buffer's formats. NULL for any other. */
const StandIn *stand_in_for(unsigned internal_format);
/* For the standard 16-bit float formats, whose stand-ins change a working program's results. */
const StandIn *wider_stand_in_for(unsigned internal_format);
/* For the formats whose sizes or compression are only a wish, which GL lets a driver meet with 8
 * bits a channel. */
const StandIn *plain_stand_in_for(unsigned internal_format);
/* Whether pixels of this type may need more bits than that. */
bool type_has_more_bits(unsigned type);

#endif
