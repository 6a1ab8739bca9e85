/* Brook's streams. Their textures come from a static pool at their first use, and go back to it
 * when they are released. Each function leaves GL's state as glrt_end() does. */
#ifndef BROOK_STREAM_H
#define BROOK_STREAM_H

#include "../copy.h"
#include "../surface.h"
#include "shapes.h"

/* The textures in the pool. A float takes one, and so do four bytes. */
#ifndef BROOK_POOL_PLANES
#define BROOK_POOL_PLANES 1024U
#endif
/* A power of two. A longer 1D stream is folded into rows, as is one that the driver cannot hold. */
#ifndef BROOK_MAX_EDGE
#define BROOK_MAX_EDGE 16384
#endif

typedef enum BrookScalar {
    BROOK_CHAR,
    BROOK_UCHAR,
    BROOK_FIXED,
    BROOK_INT,
    BROOK_UINT,
    BROOK_FLOAT
} BrookScalar;

/* A scalar or a vector in an element. */
typedef struct BrookPart {
    BrookScalar scalar;
    uint32_t lanes;
    size_t offset; /* in bytes */
} BrookPart;

typedef struct BrookElement {
    size_t size;
    const BrookPart *parts;
    size_t part_count;
} BrookElement;

extern const BrookElement brook_element_float;
extern const BrookElement brook_element_float2;
extern const BrookElement brook_element_float3;
extern const BrookElement brook_element_float4;
extern const BrookElement brook_element_int;
extern const BrookElement brook_element_int2;
extern const BrookElement brook_element_int3;
extern const BrookElement brook_element_int4;
extern const BrookElement brook_element_uint;
extern const BrookElement brook_element_uint2;
extern const BrookElement brook_element_uint3;
extern const BrookElement brook_element_uint4;
extern const BrookElement brook_element_char;
extern const BrookElement brook_element_char2;
extern const BrookElement brook_element_char3;
extern const BrookElement brook_element_char4;
extern const BrookElement brook_element_uchar;
extern const BrookElement brook_element_uchar2;
extern const BrookElement brook_element_uchar3;
extern const BrookElement brook_element_uchar4;
extern const BrookElement brook_element_fixed;
extern const BrookElement brook_element_fixed2;
extern const BrookElement brook_element_fixed3;
extern const BrookElement brook_element_fixed4;

/* What a stream's declaration makes. */
typedef struct BrookStorage {
    const char *name;
    const BrookElement *element;
    size_t dimensions;
    long sizes[2];    /* as they are declared: the length, or the rows and the columns */
    const void *ends; /* an iterator's two elements; else NULL */

    /* The run time's own. */
    bool has_planes;
    bool is_shown; /* the host has its texture, and may have changed how that is sampled */
    GlrtSurface surfaces[BROOK_MAX_PARTS];
} BrookStorage;

/* A position in a stream. One of a 1D domain has no row. */
typedef struct BrookCorner {
    long column;
    long row;
    bool has_row;
} BrookCorner;

/* A stream or a domain of one, by reference. A copy stands for the same elements. */
typedef struct BrookStream {
    BrookStorage *storage;
    GlrtRect domain; /* zeros for all of it */
    void *variable;  /* with no storage: the host's variable that a reduction ends in */
    /* These tell whether the block that declared it has ended. */
    uint32_t depth;
    uint32_t serial; /* 0 if it lasts for good */
} BrookStream;

/* The streams of one declaration in a block. */
typedef struct BrookScope {
    BrookStream first;
    size_t count;
} BrookScope;

/* The programs of all kernels. The generated code defines it. */
typedef struct BrookLibrary {
    GlrtProgram *programs;
    size_t program_count;
    GlrtProgram *copier; /* NULL where the level copies without one */
    uint32_t units;
} BrookLibrary;
extern const BrookLibrary brook_library;

/* The application defines these two. The first must leave a GL context current. The second is told
 * of the first failure. If it returns, nothing is done until brook_forget(). */
void brook_need_context(void);
void brook_failed(GlrtStatus status, const char *message);
void brook_forget(void);

/* Makes `count` streams like this one, which last for good. */
void brook_declare(BrookStream *streams, BrookStorage *storages, size_t count,
                   const BrookStorage *like);
/* The same for streams that last until brook_leave(). Scopes end in the opposite order. */
BrookScope brook_enter(BrookStream *streams, BrookStorage *storages, size_t count,
                       const BrookStorage *like);
void brook_leave(const BrookScope *scope);

/* Loads the programs. Otherwise the first use of a stream does that. */
void brook_open(void);
/* Gives the pool storage for `count` streams like this one, which holds none yet. */
void brook_reserve(BrookStream stream, size_t count);
/* From here on the pool makes no more storage, and a stream that finds none free fails. */
void brook_seal(void);

/* From and to the host's memory, row by row with no padding. `room` is its size in bytes, or
 * SIZE_MAX if that is not known. */
void brook_upload(BrookStream stream, const void *elements, size_t room);
void brook_download(BrookStream stream, void *elements, size_t room);
/* It leaves out `to`. */
BrookStream brook_window(BrookStream stream, BrookCorner from, BrookCorner to);
BrookSize brook_size(BrookStream stream);
/* Two whole streams trade all but their names. */
void brook_swap(BrookStream first, BrookStream second);
/* The RGBA8 texture of a whole `fixed` to `fixed4` stream, of the same size and with row 0 first.
 * It is good until a kernel next writes the stream. */
GLuint brook_texture(BrookStream stream);
/* Returns its textures to the pool. */
void brook_release(const BrookStream *stream);

/* The rest is for kernel.c and brook_host.c. */

/* The stream itself. If it has ended or was never given one, this fails and gives a stand-in. */
BrookStream brook_checked(BrookStream stream, const char *subject);
/* Fails if one of the elements has an int that a shader's float cannot be trusted with. */
void brook_check_wholes(const char *subject, const BrookElement *element, const void *elements,
                        size_t count);

/* A domain of a stream that has its planes. */
typedef struct BrookWindow {
    BrookStorage *storage;
    GlrtRect domain;
} BrookWindow;

/* The texels of a domain, which are up to three rectangles where the stream is folded. */
typedef struct BrookPieces {
    size_t count;
    GlrtRect texels[3];
    long first[3]; /* the element at each one's corner, counted in the domain */
    bool is_folded;
} BrookPieces;

/* NULL after a failure. Otherwise brook_end() must follow. */
Glrt *brook_begin(void);
void brook_end(const char *subject);
/* Takes the planes of a stream that has none. */
BrookWindow brook_prepare(BrookStream stream);
/* A plane of the same size, or NULL. */
GlrtTexture *brook_take_like(const GlrtTexture *plane);
BrookPieces brook_pieces(const BrookWindow *window);
void brook_read_window(const BrookWindow *window, void *elements);

#endif
