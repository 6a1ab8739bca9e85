/* Arrays of numbers, as NumPy has them: in C order and in this machine's byte order. */
#ifndef GLSTEP_CORE_ARRAY_ARRAY_H
#define GLSTEP_CORE_ARRAY_ARRAY_H

#include "core/array/rule.h"
#include "core/base/error.h"
#include "core/base/vec.h"

typedef enum ElementType {
    ELEMENT_FLOAT32,
    ELEMENT_FLOAT64,
    ELEMENT_COMPLEX64,
    ELEMENT_COMPLEX128,
    ELEMENT_UINT8,
    ELEMENT_INT8,
    ELEMENT_UINT16,
    ELEMENT_INT16,
    ELEMENT_UINT32,
    ELEMENT_INT32,
    ELEMENT_TYPE_COUNT,
} ElementType;

typedef struct ElementInfo {
    const char *name;   /* NumPy's: "float32" */
    size_t scalar_size; /* bytes */
    size_t scalars;     /* 2 for a complex type, real part first; else 1 */
    bool is_integer;
    double min; /* of an integer type */
    double max;
} ElementInfo;

NEVER_NULL const ElementInfo *element_info(ElementType type);

enum { ARRAY_MAX_RANK = 4, ARRAY_MAX_SCALARS = 1 << 27 };

typedef struct Shape {
    size_t rank;
    size_t size[ARRAY_MAX_RANK];
} Shape;

typedef struct Array {
    ElementType type;
    Shape shape;
    void *data;
} Array;

/* Saturates at SIZE_MAX. */
size_t shape_elements(Shape shape);
bool shape_equal(Shape a, Shape b);
/* "(4, 256)" */
NEVER_NULL const char *shape_text(Arena *arena, Shape shape);

/* Returns a zeroed array. Fails past ARRAY_MAX_SCALARS, or when memory is short. */
Array *array_new(Arena *arena, ElementType type, Shape shape, Error *error);
/* Returns a copy of another type. A real number gets a zero imaginary part; a complex one cannot
 * become real. */
Array *array_convert(Arena *arena, const Array *array, ElementType type, Error *error);

/* A scalar is a real element, or either part of a complex one. */
size_t array_scalars(const Array *array);
size_t array_bytes(const Array *array);
double array_get(const Array *array, size_t scalar);
/* An integer type takes the nearest value in its range, and 0 for NaN. */
void array_set(Array *array, size_t scalar, double value);

typedef struct PixelRows {
    size_t width;
    size_t channels;
} PixelRows;

/* A picture is (height, width, ...). Any other array is one row, whose channels are its last axis
 * if that is short, and else the lanes of a texel, which is how arrays mostly travel. */
PixelRows array_pixel_rows(const Array *array, bool is_picture);

typedef struct NamedArray {
    const char *name;
    Array *array;
} NamedArray;
typedef VEC(NamedArray) Arrays;

Array *arrays_find(const Arrays *arrays, const char *name);

#endif
