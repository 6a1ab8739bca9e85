/* gl_FragCoord is mediump in GLSL ES 1.00: it cannot tell pixels apart beyond 1024, and arithmetic
 * on it is mediump too. A highp variable takes its place. */
#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/steps/essl/passes.h"
#include "shader/glsl/glsl.h"

static bool stop_at_depth(Walk *walk, Expr *expr)
{
    if (!expr_is_builtin_variable(expr, "gl_FragCoord"))
        return true;
    const Expr *parent = walk->parent;
    walk->stop = !parent || parent->kind != EXPR_SWIZZLE;
    for (unsigned i = 0; parent && !walk->stop && i < parent->type.rows; i++)
        walk->stop = parent->swizzle.lanes[i] > 1;
    return true;
}

bool essl_reads_window_depth(Tree *fragment)
{
    return !walk_tree(&(Walk){.tree = fragment, .enter_expr = stop_at_depth});
}

static void start_main_with(Tree *tree, Symbol *variable, Expr *value)
{
    tree_prepend_to_main(tree, (Stmts){&(Stmt *){stmt_set(tree, variable, value)}, 1, 1});
}

void essl_copy_frag_coord(Essl *essl)
{
    Tree *tree = essl->tree;
    const Symbol *builtin = used_builtin(tree, "gl_FragCoord");
    if (!builtin || essl->options->no_highp)
        return;
    Symbol *copy = essl_replace_builtin(tree, builtin, "frag_coord", builtin->type);
    start_main_with(tree, copy, build_builtin_variable(tree, "gl_FragCoord"));
    essl->counts[ESSL_FRAG_COORD_COPIED]++;
}

void essl_copy_point_coord(Essl *essl)
{
    Tree *tree = essl->tree;
    const Symbol *builtin = used_builtin(tree, "gl_PointCoord");
    if (!builtin || essl->options->no_highp)
        return;
    Symbol *copy = essl_replace_builtin(tree, builtin, "point_coord", builtin->type);
    start_main_with(tree, copy, build_builtin_variable(tree, "gl_PointCoord"));
}

const char *essl_carry_frag_coord(Essl *essl, Tree *vertex, Tree *fragment)
{
    const char *library = library_text("essl.glsl");
    const bool flat = !essl_reads_window_depth(fragment);
    const Type carried = type_float(flat ? 3 : 4);
    tree_take_names(vertex, fragment);
    Symbol *viewport = tree_add_global(vertex, "viewport", type_float(4), STORAGE_UNIFORM, NULL);
    tree_find_declaration(vertex, viewport)->remark = "x, y, width, height";
    Symbol *sent = tree_add_global(vertex, "window_position", carried, STORAGE_VARYING, NULL);
    Expr *window = glsl_call_helper(
        vertex, library, flat ? "window_xyw" : "window_xyzw",
        ARGUMENTS(build_builtin_variable(vertex, "gl_Position"), build_variable(vertex, viewport)));
    tree_append_to_main(vertex, (Stmts){&(Stmt *){stmt_set(vertex, sent, window)}, 1, 1});

    tree_take_name(fragment, viewport->name);
    Symbol *received = declare_global(fragment, sent->name, carried, STORAGE_VARYING);
    Symbol *copy = essl_replace_builtin(fragment, tree_builtin(fragment, "gl_FragCoord"),
                                        "frag_coord", type_float(flat ? 2 : 4));
    start_main_with(fragment, copy,
                    glsl_call_helper(fragment, library, "pixel_center",
                                     ARGUMENTS(build_variable(fragment, received))));
    essl->counts[ESSL_FRAG_COORD_CARRIED]++;
    return viewport->name;
}
