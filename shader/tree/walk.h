/* The one way to visit a tree, and to rewrite it on the way. */
#ifndef GLSTEP_SHADER_TREE_WALK_H
#define GLSTEP_SHADER_TREE_WALK_H

#include "shader/tree/tree.h"

typedef enum Access { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_BOTH = 3 } Access;

typedef struct Walk Walk;

/* Start one as `Walk walk = {.tree = tree, .context = &state, .leave_expr = rewrite};`. Callbacks
 * may be NULL. Tree.here follows the walk, so new nodes get the place of those they replace.
 * A callback may add globals and import helpers; they are not visited. */
struct Walk {
    Tree *tree;
    void *context;
    /* Before the children. False skips them and the matching leave callback. */
    bool (*enter_stmt)(Walk *walk, Stmt *stmt);
    bool (*enter_expr)(Walk *walk, Expr *expr);
    /* After the children. What they return takes the node's place, and is not visited again. NULL
     * drops a statement. */
    Stmt *(*leave_stmt)(Walk *walk, Stmt *stmt);
    Expr *(*leave_expr)(Walk *walk, Expr *expr);
    bool stop; /* a callback sets it to end the walk */

    /* Where the walk is. */
    Function *function;  /* NULL among the globals */
    Stmt *stmt;          /* the innermost one */
    Expr *parent;        /* of the expression, or NULL */
    Access access;       /* what happens to the expression's value */
    unsigned conditions; /* how many ifs, ?:, && and || decide whether this runs */
    unsigned loops;

    /* Push statements here to have them put around the innermost statement. */
    Stmts before;
    Stmts after;
};

/* Both return false if the walk was stopped. */
bool walk_tree(Walk *walk);
bool walk_stmts(Walk *walk, Stmts *list);
NEVER_NULL Expr *walk_expr(Walk *walk, Expr *expr);

#endif
