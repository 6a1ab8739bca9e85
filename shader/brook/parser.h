/* What the parts of the Brook parser share. After a failure every token is TOKEN_END and every
 * builder gives a stand-in, so that a rule need not check each thing that it calls. */
#ifndef GLSTEP_SHADER_BROOK_PARSER_H
#define GLSTEP_SHADER_BROOK_PARSER_H

#include "shader/brook/kernel.h"

/* What a name means in a kernel. */
typedef struct KernelName {
    KernelVariable *variable;
    struct KernelName *hidden;
    unsigned scope;
} KernelName;

typedef struct KernelParser {
    Arena *arena;
    KernelFile *file;
    Error *error;
    Tokens tokens;
    size_t position;
    bool failed;
    const KernelRefusal *refusal; /* the failure is this, and no error */
    unsigned nesting;
    Map kernels;
    Map functions;   /* the first Token of each function of the host */
    Map constants;   /* the first Token of each `const` declaration at file scope, by its names */
    Map enumerators; /* a double each */
    Map unreadable;  /* the first Token of each typedef that is no type for kernels */

    /* For the kernel at hand. */
    Kernel *kernel;
    Map names;
    VEC(KernelName *) declared;
    unsigned scope;
    unsigned loops;
    bool is_host_code;   /* the host has this text too, so 7 / 2 is 3 */
    Map borrowed;        /* its copies of the constants at file scope */
    KernelStmts hoisted; /* their declarations, and those of temporaries */
} KernelParser;

typedef struct KernelOperands {
    const KernelExpr **items;
    size_t count;
    size_t capacity;
} KernelOperands;
#define NODES(...)                                                                                 \
    ((KernelOperands){(const KernelExpr *[]){__VA_ARGS__},                                         \
                      sizeof((const KernelExpr *[]){__VA_ARGS__}) / sizeof(KernelExpr *), 0})

/* parser.c */
NEVER_NULL const Token *kernel_peek(const KernelParser *parser, size_t ahead);
NEVER_NULL const Token *kernel_take(KernelParser *parser);
bool kernel_at(const KernelParser *parser, const char *text);
bool kernel_accept(KernelParser *parser, const char *text);
void kernel_expect(KernelParser *parser, const char *text);
NEVER_NULL const Token *kernel_expect_name(KernelParser *parser, const char *what);
/* All three keep the first failure only, and return a stand-in. */
NEVER_NULL const KernelExpr *kernel_fail(KernelParser *parser, Location place, const char *format,
                                         ...) PRINTF_LIKE(3, 4);
NEVER_NULL const KernelExpr *kernel_exceed(KernelParser *parser, Location place, const char *what,
                                           int limit);
NEVER_NULL const KernelExpr *kernel_refuse(KernelParser *parser, Location place, const char *what,
                                           const char *way_out);
/* Counts against KERNEL_MAX_NESTING. The caller takes one off `nesting` again. */
void kernel_nest(KernelParser *parser);

/* parse_file.c: a kernel, or else a function of the host, which then becomes one. Else NULL. */
Kernel *kernel_for_call(KernelParser *parser, const char *name);

/* parse_type.c */
bool kernel_at_type(const KernelParser *parser);
KernelType parse_kernel_type(KernelParser *parser);
/* A typedef, or the definition of a struct or an enum, at file scope. */
void parse_type_definition(KernelParser *parser);
void kernel_refuse_pointer(KernelParser *parser);

/* parse_statement.c */
NEVER_NULL KernelVariable *kernel_declare(KernelParser *parser, const Token *name, KernelType type,
                                          KernelRole role);
/* NULL if the name is neither in scope nor a constant of the file. */
KernelVariable *kernel_look_up(KernelParser *parser, const char *name);
/* A new variable at the top of the kernel. */
NEVER_NULL const KernelExpr *kernel_temporary(KernelParser *parser, KernelType type,
                                              Location place);
void parse_kernel_body(KernelParser *parser, Kernel *kernel);

/* parse_expr.c */
NEVER_NULL const KernelExpr *parse_kernel_expr(KernelParser *parser);
NEVER_NULL const KernelExpr *parse_kernel_assignment(KernelParser *parser);

/* parse_primary.c */
NEVER_NULL const KernelExpr *parse_kernel_postfix(KernelParser *parser);

/* nodes.c: the type rules. */
NEVER_NULL KernelExpr *node_new(KernelParser *parser, KernelExprKind kind, KernelType type,
                                Location place, KernelOperands operands);
NEVER_NULL const KernelExpr *node_number(KernelParser *parser, KernelBase base, double number,
                                         Location place);
NEVER_NULL const KernelExpr *node_convert(KernelParser *parser, const KernelExpr *value,
                                          KernelType type);
NEVER_NULL const KernelExpr *node_condition(KernelParser *parser, const KernelExpr *value);
NEVER_NULL const KernelExpr *node_unary(KernelParser *parser, KernelOperator op,
                                        const KernelExpr *operand, Location place);
NEVER_NULL const KernelExpr *node_binary(KernelParser *parser, KernelOperator op,
                                         const KernelExpr *left, const KernelExpr *right,
                                         Location place);
NEVER_NULL const KernelExpr *node_select(KernelParser *parser, KernelOperands operands,
                                         Location place);
NEVER_NULL const KernelExpr *node_assign(KernelParser *parser, const KernelExpr *target,
                                         const KernelExpr *value, Location place);
/* `a += b` and its like. */
NEVER_NULL const KernelExpr *node_update(KernelParser *parser, KernelOperator op,
                                         const KernelExpr *target, const KernelExpr *operand,
                                         Location place);
/* `a++` and `a--`. */
NEVER_NULL const KernelExpr *node_post_update(KernelParser *parser, KernelOperator op,
                                              const KernelExpr *target, Location place);
NEVER_NULL const KernelExpr *node_vector(KernelParser *parser, KernelType type,
                                         KernelOperands parts, Location place);
NEVER_NULL const KernelExpr *node_field(KernelParser *parser, const KernelExpr *base,
                                        const KernelField *field);
NEVER_NULL const KernelExpr *node_lane(KernelParser *parser, const KernelExpr *vector,
                                       unsigned lane);
/* What may stand several times for the value. What must run before that is added to `*first`,
 * which starts as NULL and is given to node_after() in the end. */
NEVER_NULL const KernelExpr *node_keep(KernelParser *parser, const KernelExpr *value,
                                       const KernelExpr **first);
NEVER_NULL const KernelExpr *node_after(KernelParser *parser, const KernelExpr *first,
                                        const KernelExpr *value);
/* The type in which operands meet. Scalars spread, and a longer vector loses its last lanes. */
KernelType node_common_type(KernelParser *parser, KernelOperands operands);
void node_require_writable(KernelParser *parser, const KernelExpr *target);
/* The value of a scalar that is known before the kernel runs. */
bool node_value(const KernelExpr *expr, double *value);

/* library.c */
bool library_has(const char *name);
NEVER_NULL const KernelExpr *node_library_call(KernelParser *parser, const char *name,
                                               KernelOperands arguments, Location place);

/* matrices.c */
/* Names the types such as float3x3 that the file mentions, and does not define itself. */
void matrices_declare(KernelParser *parser);
/* The parts are numbers and vectors, row by row. */
NEVER_NULL const KernelExpr *node_matrix(KernelParser *parser, KernelType type,
                                         KernelOperands parts, Location place);
/* It can be written only if the index is a constant. */
NEVER_NULL const KernelExpr *node_matrix_row(KernelParser *parser, const KernelExpr *matrix,
                                             const KernelExpr *index, Location place);
/* `m._m01`, or counted from one, `m._12`. */
NEVER_NULL const KernelExpr *node_matrix_entry(KernelParser *parser, const KernelExpr *matrix,
                                               const Token *name);
/* Entry by entry. One operand may be a scalar. */
NEVER_NULL const KernelExpr *node_matrix_binary(KernelParser *parser, KernelOperator op,
                                                const KernelExpr *left, const KernelExpr *right,
                                                Location place);
typedef const KernelExpr *Expansion(KernelParser *parser, const KernelExpr **arguments,
                                    Location place);
Expansion expand_mul, expand_transpose, expand_determinant;

/* calls.c: refuses recursion, and sets KernelVariable.wants_index. */
void kernels_follow_calls(KernelParser *parser);

#endif
