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
} HostEdit;

typedef struct BrookHost {
    KernelFile *file;
    bool has_main;
    VEC(const Kernel *) entries; /* the kernels that become functions */
    VEC(KernelType) structs;     /* that are elements of streams, or constants of entries */
    Strings renamed;             /* its own functions and kernels that the C library has too */
    VEC(HostEdit) edits;
    const char *closing_tests; /* directives that follow the main file */
    Strings notes;             /* for the user */
    /* What is outside the certifiable subset. */
    VEC(Location) allocations;
    VEC(Location) varying_sizes;
} BrookHost;

/* Adds what it refuses to the file's refusals. With a main(), the entries are the kernels that the
 * host names. Without, they are also all that no other kernel calls. */
bool host_read(KernelFile *file, BrookHost *host, Error *error);

/* The C for one of the files that were read. */
NEVER_NULL const char *host_text(const BrookHost *host, const char *path, Bytes source);

/* The function that stands for a kernel: "void sum(BrookStream a, float k, BrookStream c)". */
NEVER_NULL const char *host_signature(Arena *arena, const Kernel *kernel);
/* One word for a type, which follows `brook_element_`: "uchar", "float4", "Pair". */
NEVER_NULL const char *host_element_word(Arena *arena, KernelType type);

#endif
