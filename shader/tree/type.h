/* The types of GLSL. A Type is a small value: GLSL 1.10 and 1.20 have no arrays of arrays. */
#ifndef GLSTEP_SHADER_TREE_TYPE_H
#define GLSTEP_SHADER_TREE_TYPE_H

#include "core/base/vec.h"
#include "core/gl/shader.h"

typedef enum BaseType {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_SAMPLER,
    TYPE_STRUCT,
} BaseType;

/* Printed in GLSL ES only. */
typedef enum Precision {
    PRECISION_DEFAULT,
    PRECISION_LOW,
    PRECISION_MEDIUM,
    PRECISION_HIGH,
} Precision;

typedef struct Struct Struct;
typedef struct Expr Expr;

typedef struct Type {
    BaseType base;
    unsigned char rows;    /* a vec3 has 3 rows and 1 column */
    unsigned char columns; /* more than 1 in a matrix only */
    bool shadow;           /* samplers */
    TextureTarget target;  /* samplers */
    unsigned length;       /* of an array; 0 for all else */
    Struct *structure;
} Type;

typedef struct Field {
    const char *name;
    Type type;
    Precision precision;
    const char *remark; /* a comment after it */
} Field;

struct Struct {
    const char *name;
    size_t id; /* see Tree.id_count */
    bool builtin;
    VEC(Field) fields;
    /* These follow from the fields, and struct_add_field() keeps them. */
    size_t components;
    unsigned depth;
    bool has_sampler;
    bool has_array;
};

void struct_add_field(Arena *arena, Struct *structure, Field field);
/* -1 if there is none. */
int struct_find_field(const Struct *structure, const char *name);

Type type_void(void);
/* One row gives a scalar: type_vector(TYPE_BOOL, 1) is bool. */
Type type_vector(BaseType base, unsigned rows);
/* float, vec2, vec3 or vec4. */
Type type_float(unsigned rows);
Type type_matrix(unsigned columns, unsigned rows);
Type type_sampler(TextureTarget target, bool shadow);
Type type_struct(Struct *structure);
Type type_array(Type element, unsigned length);
/* What indexing gives: an array's element, a matrix's column or a vector's component. */
Type type_element(Type type);
/* How many of those there are, or 0. */
unsigned type_index_count(Type type);

bool type_equal(Type a, Type b);
/* All four are false for arrays. */
bool type_is_scalar(Type type);
bool type_is_vector(Type type);
bool type_is_matrix(Type type);
bool type_is_numeric(Type type); /* made of bool, int or float, and no struct */
bool type_has_sampler(Type type);
bool type_has_array(Type type);
/* Scalars in all, through arrays and structs. A sampler counts as one. */
size_t type_components(Type type);

/* "vec4", or a struct's name. It leaves out an array's length. */
NEVER_NULL const char *type_name(Type type);
/* For messages: "vec4[3]". */
NEVER_NULL const char *type_describe(Arena *arena, Type type);
/* Reads the name of a built-in type. */
bool type_parse(const char *name, Type *type);

#endif
