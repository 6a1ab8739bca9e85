/* GL's rules for pixels in a program's memory, which the importer and the preloaded library share.
 */
#ifndef GLSTEP_CAPTURE_TRACE_PIXELS_H
#define GLSTEP_CAPTURE_TRACE_PIXELS_H

#include "core/array/array.h"
#include "runtime/gl/pixel_store.h"
#include "runtime/gl/stand_ins.h"

#include <GL/gl.h>

/* The type of an array that holds the span's components. */
static inline ElementType span_element(const PixelSpan *span)
{
    static const ElementType types[] = {ELEMENT_INT8,   ELEMENT_UINT8, ELEMENT_INT16,
                                        ELEMENT_UINT16, ELEMENT_INT32, ELEMENT_UINT32,
                                        ELEMENT_FLOAT32};
    return span->element - GL_BYTE < COUNT_OF(types) ? types[span->element - GL_BYTE]
                                                     : ELEMENT_FLOAT32;
}

#endif
