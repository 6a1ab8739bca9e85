#include "shader/uses.h"

#include "shader/arb/lower.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <fnmatch.h>

static bool find_name(Walk *walk, Expr *expr)
{
    const char *name = expr->kind == EXPR_VARIABLE  ? expr->symbol->name
                       : expr->kind == EXPR_BUILTIN ? expr->builtin->name
                                                    : NULL;
    const bool is_reached = !walk->function || walk->function->reached;
    walk->stop |= name && is_reached && fnmatch(walk->context, name, 0) == 0;
    return true;
}

bool shader_uses(const Shader *shader, const char *pattern)
{
    if (!shader)
        return false;
    SCRATCH_ARENA(arena);
    Error unread;
    Tree *tree = NULL;
    if (shader->language == LANGUAGE_ARB) {
        const ArbProgram *program = arb_parse_shader(&arena, shader, &unread);
        tree = program ? arb_lower(&arena, program, (ArbPartner){0}).tree : NULL;
    } else {
        tree = glsl_parse_shader(&arena, shader, &unread);
    }
    if (tree)
        tree_count_uses(tree);
    /* A driver may run what glstep cannot parse, such as later GLSL. Its words are all there is. */
    return tree ? !walk_tree(&(Walk){tree, (void *)pattern, .enter_expr = find_name})
                : glsl_has_word(shader->source, pattern);
}
