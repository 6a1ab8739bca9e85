/* What the parts of kernel_lower() share. Every number becomes a float: GLSL ES promises its ints
 * only 16 bits. A truth is 0 or 1, but where it is tested at once. */
#ifndef GLSTEP_SHADER_BROOK_LOWERING_H
#define GLSTEP_SHADER_BROOK_LOWERING_H

#include "shader/brook/lower.h"
#include "shader/tree/build.h"

/* A helper is written once for each set of the entry's streams that it is called with. */
enum { KERNEL_MAX_INSTANCES = 2048 };

/* One of the entry's parameters. */
typedef struct StreamAccess {
    const KernelVariable *parameter;
    Function *reader; /* a gather's look-up, once it has been made */
    Symbol **uniforms[FEED_VIEWPORT_SIZE + 1];
} StreamAccess;

/* The kernel whose body is being lowered. */
typedef struct KernelFrame {
    Symbol **symbols;       /* by variable */
    StreamAccess **streams; /* by parameter: what a gather or an `indexof` stands for; else NULL */
} KernelFrame;

typedef struct KernelLowering {
    Arena *arena;
    Tree *tree;
    KernelForm form;
    KernelShader *shader;
    StreamAccess *streams;
    KernelFrame frame;
    Map names;
    Map structs;
    Map functions; /* instances of kernels, and helpers for vectors */
    size_t instances;
} KernelLowering;

/* lower.c */
NEVER_NULL Expr *lower_gather(KernelLowering *lowering, StreamAccess *stream, Expr *index);
/* A vec2. */
NEVER_NULL Expr *lower_position(KernelLowering *lowering, StreamAccess *stream);

/* lower_function.c */
NEVER_NULL const char *lower_name(KernelLowering *lowering, const char *name);
Type lower_type(KernelLowering *lowering, KernelType type);
NEVER_NULL Expr *lower_zero(KernelLowering *lowering, KernelType type);
NEVER_NULL Symbol *lower_add_parameter(Tree *tree, Function *function, const char *name, Type type);
/* A gather array is no parameter of the function. */
NEVER_NULL Function *lower_instance(KernelLowering *lowering, const Kernel *kernel,
                                    StreamAccess **streams);

/* lower_expr.c */
NEVER_NULL Expr *lower_value(KernelLowering *lowering, const KernelExpr *expr);
/* A bool. */
NEVER_NULL Expr *lower_test(KernelLowering *lowering, const KernelExpr *expr);
/* Calls a function of brook.glsl. */
NEVER_NULL Expr *lower_helper(KernelLowering *lowering, const char *name, Operands arguments);
/* The same for one that takes and gives floats, on each lane. */
NEVER_NULL Expr *lower_by_lane(KernelLowering *lowering, const char *name, Operands arguments);

#endif
