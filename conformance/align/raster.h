/* The contents of a texture or a read-back, and the ways in which a port may lay out the same
 * numbers. */
#ifndef GLSTEP_CONFORMANCE_ALIGN_RASTER_H
#define GLSTEP_CONFORMANCE_ALIGN_RASTER_H

#include "conformance/diagnose/evidence.h"
#include "core/pipeline/command.h"

/* One bit for each channel of a raster. */
typedef unsigned ChannelSet;

typedef struct Raster {
    Grid grid;
    Array values;
    double unit;  /* what a value of 1 stands for: 1/255 for a colour's bytes */
    int names[4]; /* which of R, G, B and A each channel is */
    Rect written; /* around the texels that are new */
    /* The channels that are constant or repeat an earlier one. Shaders fill spare channels so.
     * Those that nothing reads count too. */
    ChannelSet plain;
    bool is_constant;
} Raster;

/* From the floats of a snapshot, of `height` rows. `earlier` is what the texture held before, or
 * NULL for zeros, and only texels within `reach` count as new. */
Raster *raster_of_snapshot(Arena *arena, const Texture *texture, const Array *snapshot,
                           const Raster *earlier, Rect reach, Error *error);
/* Shares the array's memory. */
Raster raster_of_read(const Transfer *read, const Array *array);

ChannelSet raster_channels(const Raster *raster);

/* Where a port's raster holds some channels of an original's raster. */
typedef struct Placement {
    Encoding encoding;
    double scale;
    bool is_reversed; /* of float32: the highest byte comes first */
    Layout layout;    /* in the port's decoded scalars; it has a lane for each original channel */
    int width;        /* of the original's texels that have a place */
    int height;
    bool is_snug; /* the sizes fit, with nothing cut off and no padding */
} Placement;

enum { MAX_PLACEMENTS = 48 };

typedef struct Placements {
    Placement items[MAX_PLACEMENTS];
    size_t count;
} Placements;

/* All that the two sizes allow, the likeliest first. */
void placements_list(const Raster *original, const Raster *port, Encoding encoding, double scale,
                     Placements *placements);
/* Puts before them the same with the rows in the other order. */
void placements_add_flipped(Placements *placements);
/* Adds those of float32 again, with the bytes in the other order. */
void placements_add_reversed(Placements *placements);
ChannelSet placement_channels(const Placement *placement);
/* The port's texel and lane that hold a channel of the original's texel. */
TexelChannel placement_texel(const Placement *placement, const Raster *port, TexelChannel original);
/* The number at such a place. */
double placement_number(const Placement *placement, const Raster *port, TexelChannel original);

/* A quick guess from a few texels: 0 where they are the same, and 1 where they are unrelated. */
double placement_distance(const Placement *placement, const Raster *original, const Raster *port);

typedef enum OverlayScope {
    OVERLAY_ALL,
    OVERLAY_NEW,     /* texels that neither side has just written count as the same */
    OVERLAY_TELLING, /* so do plain channels, unless there are no others */
} OverlayScope;

/* Both sides' numbers in the original's layout and units, as (height, width, channels). */
typedef struct Overlay {
    Array *expected;
    Array *actual;
    int channels[4]; /* the original's channel for each of the arrays' */
    double step;     /* between two numbers that the coarser side can store; 0 for floats */
} Overlay;

bool overlay_make(Arena *arena, const Placement *placement, const Raster *original,
                  const Raster *port, OverlayScope scope, Overlay *overlay, Error *error);
/* The original's texel and channel for a scalar of the arrays. */
TexelChannel overlay_place(const Overlay *overlay, size_t scalar);

#endif
