/* A pipeline that calls one kernel as runtime/brook/ will, several times, on seeded data. The steps
 * port it like any other. Its programs are then both the ones that are checked and the ones that
 * ship. */
#ifndef GLSTEP_MIGRATE_BROOK_PROBE_H
#define GLSTEP_MIGRATE_BROOK_PROBE_H

#include "migrate/steps/step.h"
#include "runtime/brook/shapes.h"
#include "shader/brook/evaluate.h"
#include "shader/brook/lower.h"

enum { PROBE_ROUNDS = 12, PROBE_EDGE = 16 };

/* One texture of the probe: a part of a parameter. */
typedef struct ProbeTexture {
    size_t parameter;
    size_t index; /* among the parameter's parts */
    KernelPart part;
    Texture *texture;
    KernelShader shader; /* of an output */
    Program *program;
    const char *ports[PROBE_ROUNDS];
} ProbeTexture;

typedef struct ProbeRound {
    KernelData *arguments; /* by parameter */
    Rect output;           /* the domain of the outputs. Its x may go on in the next rows. */
    BrookGrouping grouping;
} ProbeRound;

typedef struct KernelProbe {
    const KernelFile *file;
    const Kernel *kernel;
    Pipeline *pipeline;
    StepOptions options; /* they pack the streams of whole numbers */
    VEC(ProbeTexture) textures;
    ProbeRound rounds[PROBE_ROUNDS];
    unsigned last_origin; /* of the first round */
} KernelProbe;

/* The kernel must be an entry. Tame data are small numbers, of which more results are certain. */
bool kernel_probe(const KernelFile *file, const Kernel *kernel, unsigned loop_limit, bool is_tame,
                  KernelProbe *probe, Error *error);

/* The steps after which runtime/brook/ can run it at this level. */
StepList probe_steps(Level level);

/* Where an element of a domain lies, counted in texels row by row. */
static inline size_t probe_texel(Rect domain, size_t x, size_t y)
{
    return ((size_t)domain.y + y) * PROBE_EDGE + (size_t)domain.x + x;
}

#endif
