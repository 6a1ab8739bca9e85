/* The folder that `glstep brook` writes: the host as C, the kernels as tables and shaders, the run
 * time and a Makefile. */
#ifndef GLSTEP_MIGRATE_BROOK_PROJECT_H
#define GLSTEP_MIGRATE_BROOK_PROJECT_H

#include "migrate/brook/host.h"
#include "migrate/brook/probe.h"
#include "migrate/emit/loops.h"
#include "migrate/emit/ship/shipment.h"

/* For a program whose loops may be cut short. */
typedef struct KernelWatch {
    LoopSurvey loops;
    Program *checker; /* with its binary */
} KernelWatch;

typedef struct PortedKernel {
    KernelProbe probe;
    Pipeline *pipeline; /* the probe's after the steps, with its binaries */
    Strings conditions; /* under which its loops are long enough */
    Strings cautions;   /* on where it may not do as in C */
    bool is_checked;    /* some values of each output were compared with the source's */
    Map watches;        /* KernelWatch, by its program's name */
} PortedKernel;

typedef struct BrookProject {
    const BrookHost *host;
    Level level;
    VEC(PortedKernel) kernels;
    const Program *copier; /* with its binary; NULL where the level needs none */
} BrookProject;

/* The name of the program or library that the Makefile builds. */
NEVER_NULL const char *project_product(Arena *arena, const BrookHost *host);

/* A paragraph for each kernel that is not checked. */
NEVER_NULL const char *project_cautions(Arena *arena, const BrookProject *project);

bool project_write(const BrookProject *project, Bundle *bundle, Error *error);

/* tables.c: brook_kernels.h, brook_tables.h and brook_kernels.c. */
bool project_add_tables(const BrookProject *project, Shipment *shipment, Error *error);

#endif
