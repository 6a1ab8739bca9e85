/* The host's part of a Brook file, which is C with streams. It becomes plain C by a list of edits,
 * so all else keeps its text: comments, layout, macros and conditionals. */
#ifndef GLSTEP_MIGRATE_BROOK_HOST_H
#define GLSTEP_MIGRATE_BROOK_HOST_H

#include "shader/brook/kernel.h"

typedef struct HostEdit {
    const char *file;
    size_t start;
    size_t end;
    const char *text;
    size_t order;
    const KernelFile *unit; /* that asked for it; several may include one header */
} HostEdit;

/* A file that the C compiler is given, with what it includes. */
typedef struct HostUnit {
    KernelFile *file;
    const char *closing_tests; /* directives that follow it */
} HostUnit;

typedef VEC(KernelFile *) KernelFiles;

typedef struct BrookHost {
    KernelFile *file; /* the first, which names the program */
    VEC(HostUnit) units;
    bool has_main;
    VEC(const Kernel *) entries; /* the kernels that become functions */
    VEC(KernelType) structs;     /* that are elements of streams, or constants of entries */
    Strings renamed;             /* its own functions and kernels that the C library has too */
    VEC(HostEdit) edits;
    Strings notes; /* for the user */
    /* What is outside the certifiable subset. */
    VEC(Location) allocations;
    VEC(Location) varying_sizes;
} BrookHost;

/* Adds what it refuses to the files' refusals. With a main(), the entries are the kernels that the
 * host names. Without, they are also all that no other kernel calls. The files share one
 * ShaderFiles. */
bool host_read_all(KernelFiles files, BrookHost *host, Error *error);

static inline bool host_read(KernelFile *file, BrookHost *host, Error *error)
{
    return host_read_all((KernelFiles){&file, 1, 1}, host, error);
}

/* host_text.c: the C for one of the files that were read. */
NEVER_NULL const char *host_text(const BrookHost *host, const char *path, Bytes source);

/* The function that stands for a kernel: "void sum(BrookStream a, float k, BrookStream c)". */
NEVER_NULL const char *host_signature(Arena *arena, const Kernel *kernel);
/* One word for a type, which follows `brook_element_`: "uchar", "float4", "Pair". */
NEVER_NULL const char *host_element_word(Arena *arena, KernelType type);

#endif
