/* Tells whether reads are the pieces of one rectangle: its rows, its columns or its tiles. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_TILING_H
#define GLSTEP_CONFORMANCE_VERIFY_TILING_H

#include "core/pipeline/texture.h"

/* A zeroed one has no piece yet. */
typedef struct Tiling {
    Rect whole;  /* the smallest that holds the pieces */
    Rect filled; /* the part of it before `line` */
    Rect line;   /* the row or column of tiles that is being filled */
    size_t area;
} Tiling;

/* Adds the piece if it lies edge to edge with the last one, or starts the next line of tiles. */
bool tiling_add(Tiling *tiling, Rect piece);

/* Whether the pieces leave no gap. */
bool tiling_is_whole(const Tiling *tiling);

#endif
