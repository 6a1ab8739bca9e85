/* What a program took of GL, beyond the commands of its pipeline: its calls, the most objects that
 * it had at once, and the draws that reached no output. A capture's folder keeps this in
 * usage.yaml, and `glstep bridge` sizes a bridge by it. */
#ifndef GLSTEP_CAPTURE_USAGE_H
#define GLSTEP_CAPTURE_USAGE_H

#include "capture/import.h"
#include "core/base/file.h"

typedef enum UsageItem {
    USED_TEXTURES,
    USED_RENDERBUFFERS,
    USED_FRAMEBUFFERS,
    USED_BUFFERS,
    USED_VERTEX_ARRAYS,
    USED_ASSEMBLIES,
    USED_GLSL_OBJECTS,
    USED_LISTS,
    USED_QUERIES,
    USED_CONTEXTS,
    USED_BUFFER_KIB,
    USED_LIST_KIB, /* about as a bridge keeps them */
    USED_PLANES,   /* RGBA8 textures that could hold all its images, if each keeps its size */
    USED_PLANE_KIB,
    USED_ITEM_COUNT,
} UsageItem;

extern const Names usage_item_names;

typedef struct Usage {
    Strings calls;
    Strings imports; /* the GL calls that its binary names */
    size_t peaks[USED_ITEM_COUNT];
    WindowFormat window; /* its first; all zeros if that is not known */
    GivenShaders shaders;
    bool follows_mesa;
    Pipeline *unused; /* one of each kind of draw that the pipeline lacks, or NULL */
} Usage;

bool usage_from_trace(Arena *arena, const Trace *trace, const RunFacts *facts,
                      const Imported *imported, Usage *usage, Error *error);
/* `command` is looked up in PATH. One that is no ELF binary of this machine's kind adds none. */
void usage_add_imports(Arena *arena, Usage *usage, const char *command);

bool usage_to_bundle(Arena *arena, const Usage *usage, Bundle *bundle, Error *error);
bool usage_load(Arena *arena, const char *folder, Usage *usage, Error *error);

#endif
