/* The parts of a plan for compute shaders.
 *
 * An axis of N points takes a few dispatches. One of them finds sub-transforms that have reached
 * the length `done`, and joins each `length` of them into one, which leaves rest = N / (done *
 * length) of the longer ones. That is done * rest small DFTs, its *columns*. The column (m, k)
 * reads the points (r * rest + m) * done + k, and writes the points (m * length + q) * done + k. So
 * the last dispatch, whose rest is 1, can work in place. */
#ifndef GLSTEP_FFT_DISPATCH_H
#define GLSTEP_FFT_DISPATCH_H

#include "core/level/level.h"

#include <stdint.h>

/* What ES 3.1 guarantees. The count of groups is along each dimension of a dispatch. */
enum { LEAST_SHARED_BYTES = 16 << 10, LEAST_THREADS = 128, LEAST_GROUPS = 65535 };

enum { FFT_MAX_RADIX = 16, FFT_MAX_ROUNDS = 8, POINT_BYTES = 2 * sizeof(float) };

/* Where a point lies in shared memory, as steps. A round that has reached the length n leaves each
 * column as runs of n points. */
typedef struct FftExchange {
    size_t column;
    size_t run;
    size_t point;
} FftExchange;

/* Butterflies that threads compute in their registers. */
typedef struct FftRound {
    size_t radix;
    bool across; /* neighbouring threads take neighbouring columns, and not parts of one column */
    FftExchange exchange; /* that takes its results to the next round */
} FftRound;

/* How a work group transforms some columns. */
typedef struct FftGroup {
    size_t length; /* the product of the radices */
    size_t columns;
    size_t threads;
    size_t round_count;
    FftRound rounds[FFT_MAX_ROUNDS];
    bool by_parts; /* exchanges the real parts and then the imaginary ones, in half the memory */
    size_t shared_count; /* of complex numbers, or by parts of floats */
} FftGroup;

/* What a buffer holds of an axis of n points. */
typedef enum FftForm {
    FORM_COMPLEX,
    FORM_REAL,
    FORM_HALF, /* the bins from 0 to n / 2 of a real signal's spectrum */
} FftForm;

/* A kernel's uniforms. gles31/shaders/common.glsl has the same, in the same order. */
typedef struct FftSizes {
    struct {
        uint32_t done, rest;
        uint32_t inner;   /* the distance between neighbours on the axis */
        uint32_t columns; /* of the whole dispatch */
    } axis;
    struct {
        uint32_t source_length, sink_length;   /* less than N where Bluestein's method pads */
        uint32_t source_factors, sink_factors; /* where their tables start */
    } ends;
    struct {
        float source[2], sink[2]; /* for the real and the imaginary parts */
    } scales;
} FftSizes;

/* What a kernel does with the points that it reads, or with those that it writes. */
typedef struct FftEnd {
    FftForm form;
    bool is_short; /* the buffer has less than N points; the rest read as 0 and are not written */
    bool has_factors; /* multiplies each point by its entry of a table */
} FftEnd;

/* All that a kernel's text depends on. */
typedef struct FftRecipe {
    bool is_mirror; /* the mirror pass of a real transform, which has threads and no rounds */
    FftGroup group;
    bool is_twiddled; /* done is more than 1 */
    FftEnd source;
    FftEnd sink;
    bool is_even; /* the groups stand in one row and share the columns out, so none is checked */
    const FftSizes *fixed; /* to compile in, in place of uniforms; may be NULL */
} FftRecipe;

/* A storage buffer. */
typedef struct FftStore {
    size_t bytes;
    const float *table; /* NULL in a buffer for points */
} FftStore;

enum { STORE_IN, STORE_OUT };
enum { BINDING_SOURCE, BINDING_SINK, BINDING_TWIDDLES, BINDING_FACTORS, BINDING_COUNT };

typedef struct FftDispatch {
    size_t kernel;
    size_t stores[BINDING_COUNT];
    size_t store_count; /* of the bindings that it uses, from the first on */
    FftSizes sizes;
    uint32_t groups[2];
} FftDispatch;

#endif
