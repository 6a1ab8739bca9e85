/* A GL context that needs no display and no surface. */
#ifndef GLSTEP_CORE_EGL_CONTEXT_H
#define GLSTEP_CORE_EGL_CONTEXT_H

#include "core/base/error.h"

typedef enum ContextApi {
    CONTEXT_DESKTOP,
    CONTEXT_ES,
    CONTEXT_COMPUTE, /* ES 3.1, for dispatches and no draws */
} ContextApi;

typedef struct Context Context;

/* Takes the first EGL device that gives a context, GPUs before software; then Mesa's surfaceless
 * platform; then the default display. GLSTEP_DEVICE=N takes device N alone. */
Context *context_create(Arena *arena, ContextApi api, Error *error);
void context_destroy(Context *context);

/* Makes it current on this thread, until context_leave() puts back what was current before. */
bool context_enter(Context *context, Error *error);
void context_leave(Context *context);

#endif
