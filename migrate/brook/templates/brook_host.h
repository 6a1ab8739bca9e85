/* What a Brook host may use without declaring it: vectors, streams and the usual C library. */
#ifndef BROOK_HOST_H
#define BROOK_HOST_H

#include "runtime/brook/kernel.h"

#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Vectors. */

#define BROOK_VECTORS(stem, scalar)                                                                \
    typedef struct stem##2                                                                         \
    {                                                                                              \
        scalar x, y;                                                                               \
    }                                                                                              \
    stem##2;                                                                                       \
    typedef struct stem##3                                                                         \
    {                                                                                              \
        scalar x, y, z;                                                                            \
    }                                                                                              \
    stem##3;                                                                                       \
    typedef struct stem##4                                                                         \
    {                                                                                              \
        scalar x, y, z, w;                                                                         \
    }                                                                                              \
    stem##4

BROOK_VECTORS(float, float);
BROOK_VECTORS(int, int);
BROOK_VECTORS(uint, unsigned int);
BROOK_VECTORS(char, signed char);
BROOK_VECTORS(uchar, unsigned char);
BROOK_VECTORS(fixed, unsigned char); /* 255 stands for 1 */
typedef struct fixed {
    unsigned char x;
} fixed;
typedef unsigned char uchar;

#define float2(x, y) ((float2){(x), (y)})
#define float3(x, y, z) ((float3){(x), (y), (z)})
#define float4(x, y, z, w) ((float4){(x), (y), (z), (w)})
#define int2(x, y) ((int2){(x), (y)})
#define int3(x, y, z) ((int3){(x), (y), (z)})
#define int4(x, y, z, w) ((int4){(x), (y), (z), (w)})
#define uint2(x, y) ((uint2){(x), (y)})
#define uint3(x, y, z) ((uint3){(x), (y), (z)})
#define uint4(x, y, z, w) ((uint4){(x), (y), (z), (w)})
#define char2(x, y) ((char2){(x), (y)})
#define char3(x, y, z) ((char3){(x), (y), (z)})
#define char4(x, y, z, w) ((char4){(x), (y), (z), (w)})
#define uchar2(x, y) ((uchar2){(x), (y)})
#define uchar3(x, y, z) ((uchar3){(x), (y), (z)})
#define uchar4(x, y, z, w) ((uchar4){(x), (y), (z), (w)})
/* A fixed is made of a number from 0 to 1, or of an unsigned char, which is then its byte. */
#define fixed(a) _Generic((a), unsigned char : brook_fixed_byte, default : brook_fixed)(a)
#define fixed2(a, b) ((fixed2){fixed(a).x, fixed(b).x})
#define fixed3(a, b, c) ((fixed3){fixed(a).x, fixed(b).x, fixed(c).x})
#define fixed4(a, b, c, d) ((fixed4){fixed(a).x, fixed(b).x, fixed(c).x, fixed(d).x})

/* Declarations. The sizes are a length, or rows and columns. An iterator's stand in brackets.
 * The first word says how long the stream lasts:
 *   LOCAL            until its block ends, however that is left. GCC and Clang see to that.
 *   KEPT             for good, since its function hands it on. Each call makes a new one.
 *   STATIC           for good, in a function
 *   GLOBAL, PRIVATE  for good, at file scope. Other files do not see a private one. */

#define BROOK_STREAM(life, name, type, ...)                                                        \
    BROOK_##life(name, , , BROOK_SHAPE(#name, brook_element_##type, __VA_ARGS__))
#define BROOK_STREAM_ARRAY(life, name, brackets, type, ...)                                        \
    BROOK_##life(name, brackets, , BROOK_SHAPE(#name, brook_element_##type, __VA_ARGS__))
#define BROOK_ITERATOR(life, name, type, sizes, from, to)                                          \
    BROOK_ENDS_##life type brook_ends_##name[2];                                                   \
    BROOK_##life(name, , (brook_ends_##name[0] = (from), brook_ends_##name[1] = (to)),             \
                 BROOK_SHAPE(#name, brook_element_##type, BROOK_LIST sizes),                       \
                 .ends = brook_ends_##name)

/* Brook's calls. */

#define streamRead(stream, ...) BROOK_COPY(brook_upload, stream, (__VA_ARGS__))
#define streamWrite(stream, ...) BROOK_COPY(brook_download, stream, (__VA_ARGS__))
#define streamSwap brook_swap
#define streamPrint(...) BROOK_PRINT(__VA_ARGS__, 0)
#define brmalloc malloc
#define brcalloc calloc
#define brrealloc realloc
#define brfree free
typedef int64_t brint64;
brint64 brmicroseconds(void); /* since some moment */
float4 streamSize(BrookStream stream);

/* `s.domain(from, to)`, with whole numbers or int2. */
#define brook_domain(stream, from, to) brook_window((stream), BROOK_CORNER(from), BROOK_CORNER(to))
/* Where a reduction ends: a stream, or a variable of the type. */
#define BROOK_INTO(type, result)                                                                   \
    _Generic((result), BrookStream : brook_same_stream, type : brook_variable)(&(result))

/* As in C++, it keeps a float's fraction. */
#undef abs
#define abs(x) _Generic((x), float : fabsf, double : fabs, long : labs, default : abs)(x)

/* The handler is told of the first failure. Without one, the program prints it and exits with 1. */
void brook_on_failure(void (*handler)(GlrtStatus status, const char *message));

/* What those are made of. */

#define BROOK_LIST(...) __VA_ARGS__
/* Bytes are copied as they are, so numbers of a type that no stream has would become garbage. */
#define BROOK_COPY(function, stream, data)                                                         \
    __extension__({                                                                                \
        _Static_assert(!BROOK_IS_FOREIGN(data), "a stream has no double, long or short");          \
        function(stream, data, __builtin_object_size(data, 0));                                    \
    })
#define BROOK_IS_FOREIGN(data)                                                                     \
    (BROOK_HOLDS(data, double) || BROOK_HOLDS(data, long double) ||                                \
     BROOK_HOLDS_WHOLES(data, short) || BROOK_HOLDS_WHOLES(data, long) ||                          \
     BROOK_HOLDS_WHOLES(data, long long))
#define BROOK_HOLDS_WHOLES(data, type) (BROOK_HOLDS(data, type) || BROOK_HOLDS(data, unsigned type))
#define BROOK_HOLDS(data, type)                                                                    \
    _Generic(data, type * : 1, const type * : 1, type(*)[] : 1, const type(*)[] : 1, default : 0)
#define BROOK_SHAPE(label, element, ...)                                                           \
    (label), &(element), sizeof((long[]){__VA_ARGS__}) / sizeof(long), {__VA_ARGS__},              \
        .has_planes = 0
#define BROOK_COUNT(name) (sizeof(name) / sizeof(BrookStream))
#define BROOK_MAKE(function, name, storages, ...)                                                  \
    function((BrookStream *)&(name), (storages), BROOK_COUNT(name), &(BrookStorage){__VA_ARGS__})
#define BROOK_LOCAL(name, brackets, first, ...)                                                    \
    BrookStream name brackets;                                                                     \
    BrookStorage brook_storage_##name[BROOK_COUNT(name)];                                          \
    first;                                                                                         \
    const BrookScope brook_scope_##name __attribute__((cleanup(brook_leave), unused)) =            \
        BROOK_MAKE(brook_enter, name, brook_storage_##name, __VA_ARGS__)
#define BROOK_KEPT(name, brackets, first, ...)                                                     \
    BrookStream name brackets;                                                                     \
    BROOK_MAKE(brook_declare, name, brook_allocate(BROOK_COUNT(name)), __VA_ARGS__)
#define BROOK_STATIC(name, brackets, first, ...)                                                   \
    static BrookStream name brackets;                                                              \
    static BrookStorage brook_storage_##name[BROOK_COUNT(name)];                                   \
    if (brook_storage_##name[0].element == NULL) {                                                 \
        first;                                                                                     \
        BROOK_MAKE(brook_declare, name, brook_storage_##name, __VA_ARGS__);                        \
    }                                                                                              \
    (void)0
#define BROOK_GLOBAL(name, brackets, first, ...)                                                   \
    BrookStream name brackets;                                                                     \
    static BrookStorage brook_storage_##name[BROOK_COUNT(name)];                                   \
    __attribute__((constructor)) static void brook_make_##name(void)                               \
    {                                                                                              \
        first;                                                                                     \
        BROOK_MAKE(brook_declare, name, brook_storage_##name, __VA_ARGS__);                        \
    }                                                                                              \
    struct BrookStream
#define BROOK_PRIVATE(...) static BROOK_GLOBAL(__VA_ARGS__)
#define BROOK_ENDS_LOCAL
#define BROOK_ENDS_STATIC static
#define BROOK_ENDS_GLOBAL static
#define BROOK_ENDS_PRIVATE static
BrookStorage *brook_allocate(size_t count);
#define BROOK_PRINT(stream, ...) brook_print(stream)
#define BROOK_CORNER(at) _Generic((at), int2 : brook_corner_2d, default : brook_corner_1d)(at)
fixed brook_fixed(double value);
fixed brook_fixed_byte(unsigned char byte);
void brook_print(BrookStream stream);
BrookCorner brook_corner_1d(long element);
BrookCorner brook_corner_2d(int2 element);
BrookStream brook_same_stream(const BrookStream *stream);
BrookStream brook_variable(void *variable);

#endif
