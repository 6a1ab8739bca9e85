/* Gives a fragment shader the colour outputs of GLSL ES. They are mediump, so a shader that reads
 * one, or writes it on several paths, works on a highp copy and stores that once. Mesa rounds an
 * output where paths join. */
#include "migrate/shared/outputs.h"
#include "migrate/shared/edit.h"
#include "migrate/steps/essl/passes.h"

static bool is_written_in_one_path(const Tree *tree, const Symbol *color)
{
    unsigned writes = 0;
    for (size_t i = 0; i < tree->main->body.count; i++) {
        const Stmt *stmt = tree->main->body.items[i];
        if (writes > 0 && stmt->body.count + stmt->otherwise.count > 0)
            break;
        writes += stmt->kind == STMT_EXPR && stmt->expr->kind == EXPR_ASSIGN &&
                  expr_root(stmt->expr->operands[0]) == color;
    }
    return writes == color->uses.writes;
}

static bool needs_copy(const Essl *essl, const Symbol *color)
{
    return !essl->options->no_highp &&
           (color->uses.reads > 0 || !is_written_in_one_path(essl->tree, color));
}

static void store(Tree *tree, Stmts *list, unsigned target, Expr *value)
{
    stmts_push(tree, list, stmt_assign(tree, build_element(tree, "gl_FragData", target), value));
}

/* gl_FragColor goes to every target. Some drivers do that only with the #extension, which a shader
 * gets by naming its targets. */
static void store_in_each_target(Essl *essl, const Symbol *color)
{
    Tree *tree = essl->tree;
    Symbol *copy = essl_replace_builtin(tree, color, "frag_color", color->type);
    Stmts stores = {0};
    for (unsigned target = 0; target < essl->targets; target++)
        store(tree, &stores, target, build_variable(tree, copy));
    tree_append_to_main(tree, stores);
}

/* An index of gl_FragData must be a constant, so a computed one goes to the copy too. */
static void store_several_outputs(Essl *essl, const Symbol *data)
{
    Tree *tree = essl->tree;
    const Uses uses = data->uses;
    if (!uses.whole && !needs_copy(essl, data))
        return;
    const unsigned count = uses.whole ? MAX_TARGETS : uses.extent;
    Symbol *copy = essl_replace_builtin(tree, data, "frag_data", type_array(type_float(4), count));
    Stmts stores = {0};
    for (unsigned target = 0; target < count; target++) {
        if ((uses.whole || (uses.elements >> target & 1U)) &&
            (essl->targets == 0 || target < essl->targets))
            store(tree, &stores, target, build_member(tree, build_variable(tree, copy), target));
    }
    tree_append_to_main(tree, stores);
}

static Expr *use_frag_color(Walk *walk, Expr *expr)
{
    const bool is_data =
        expr->kind == EXPR_INDEX && expr_is_builtin_variable(expr->operands[0], "gl_FragData");
    return is_data ? build_builtin_variable(walk->tree, "gl_FragColor") : expr;
}

static void store_one_output(Essl *essl)
{
    Tree *tree = essl->tree;
    if (used_builtin(tree, "gl_FragData")) {
        walk_tree(&(Walk){.tree = tree, .leave_expr = use_frag_color});
        tree_count_uses(tree);
    }
    const Symbol *color = tree_find_global(tree, "gl_FragColor");
    if (!color || !needs_copy(essl, color))
        return;
    Symbol *copy = essl_replace_builtin(tree, color, "frag_color", color->type);
    Stmt *write =
        stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"), build_variable(tree, copy));
    tree_append_to_main(tree, (Stmts){&write, 1, 1});
}

void essl_store_outputs(Essl *essl)
{
    Tree *tree = essl->tree;
    tree_count_uses(tree);
    const Symbol *data = used_builtin(tree, "gl_FragData");
    const Symbol *color = used_builtin(tree, "gl_FragColor");
    if (data && (essl->targets > 1 || outputs_are_several(tree)))
        store_several_outputs(essl, data);
    else if (color && essl->targets > 1)
        store_in_each_target(essl, color);
    else
        store_one_output(essl);
    tree_count_uses(tree);
}
