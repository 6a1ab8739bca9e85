/* Which read-backs and revisions of a port stand for which of its original. */
#ifndef GLSTEP_CONFORMANCE_ALIGN_ALIGNMENT_H
#define GLSTEP_CONFORMANCE_ALIGN_ALIGNMENT_H

#include "conformance/align/align.h"
#include "conformance/align/history.h"

/* A read-back, and what it gave. */
typedef struct Reading {
    const OutputRead *read;
    Raster raster;
    Rect region; /* larger than the read's, if it stands for several strips */
} Reading;

/* One read-back of the original may have several, if the port reads a plane at a time. */
typedef struct ReadPair {
    const Reading *original;
    const Reading *port; /* NULL if the port has none for these channels */
    Placement placement;
    Tolerance tolerance;
    Verdict verdict;
    double peak; /* the largest error, over the typical size of the values */
} ReadPair;

typedef struct ReadPairing {
    VEC(ReadPair) pairs; /* in the original's order */
    VEC(const Reading *) extra;
    bool is_reordered;
    const ReadPair *first_wrong; /* NULL if all agree */
} ReadPairing;

/* A revision of the original that one of the port may stand for. */
typedef struct RevisionPair {
    Revision *revision;
    Placement placement;
    /* 0 if the port's input stands for it already, 1 if it is made from that, and else 2. */
    int steps;
    double distance; /* as placement_distance() gives it */
    double doubt;    /* the distance, and more for each way in which the data flow does not fit */
} RevisionPair;

enum { MAX_COUNTERPARTS = 4 };

typedef struct RevisionMatch {
    RevisionPair likeliest[MAX_COUNTERPARTS]; /* the first is its pair */
    size_t count;
    bool is_right;
    bool is_seen;     /* its contents could be had */
    bool is_constant; /* so that it can be right by chance */
    bool is_all_new;  /* its writes have changed the texture from corner to corner */
    double peak;      /* as in ReadPair, against its pair */
} RevisionMatch;

/* What the port has made of one of the original's revisions. */
typedef struct PortCoverage {
    ChannelSet paired;
    ChannelSet proven; /* by a revision that is right */
    ChannelSet proven_twice;
} PortCoverage;

typedef struct Alignment {
    Arena *arena;
    AlignOptions options;
    History original;
    History port;
    ReadPairing reads;
    RevisionMatch *matches; /* by the port's Revision.index; NULL before alignment_match() */
    PortCoverage *coverage; /* by the original's */
    size_t matched;         /* how many of the port's revisions have been looked at */
} Alignment;

/* Pairs the read-backs. Call alignment_close() also after a failure, and before the arena goes. */
bool alignment_open(Arena *arena, const Side *original, const Side *port,
                    const AlignOptions *options, Alignment *alignment, Error *error);
void alignment_close(Alignment *alignment);

/* Pairs the read-backs of two runs. `port_outputs` stands in for the port's own, unless NULL. */
bool pair_read_backs(Arena *arena, const Alignment *alignment, const Arrays *port_outputs,
                     ReadPairing *pairing, Error *error);

typedef enum MatchLength {
    ALIGN_ALL,
    ALIGN_TO_FIRST_FAULT, /* and far enough past it to see that it is one */
} MatchLength;

/* Runs both sides, and pairs their revisions. A very long run is cut short in any case. */
bool alignment_match(Alignment *alignment, MatchLength length, Error *error);
/* The original's revision that the port's stands for, or NULL. */
Revision *alignment_pair(const Alignment *alignment, const Revision *revision);

/* Whether an overlay of two revisions is right, but for what the tolerance or rounding explains.
 * `inherited` is the largest peak among the inputs. */
bool alignment_accepts(const Alignment *alignment, const Overlay *overlay, double unit,
                       double inherited, double *peak);
double alignment_inherited(const Alignment *alignment, const Revision *revision);

/* The port's revision against a counterpart. Both must have contents. */
bool alignment_overlay(Alignment *alignment, Arena *arena, Revision *revision,
                       const RevisionPair *counterpart, OverlayScope scope, Overlay *overlay,
                       Error *error);

/* The same as diagnose_programs(), for one that is open. */
bool alignment_diagnose(Alignment *alignment, Arena *arena, Diagnosis *diagnosis, Error *error);

#endif
