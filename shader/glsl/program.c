/* What can be settled only when all of a shader has been read. */
#include "shader/glsl/parser.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

static Token token_at(Location location)
{
    return (Token){.file = location.file, .line = location.line, .column = location.column};
}

static bool refresh_type(__attribute__((unused)) Walk *walk, Expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        expr->type = expr->symbol->type;
    return true;
}

void parser_size_arrays(GlslParser *parser)
{
    Tree *tree = parser->tree;
    bool has_arrays = false;
    for (size_t id = 0; id < tree->id_count; id++) {
        Symbol *symbol = tree->entities.items[id].symbol;
        has_arrays |= symbol && symbol->type.length > 0 && !symbol->builtin;
        if (!symbol || symbol->type.length != UNSIZED)
            continue;
        symbol->type.length = symbol->uses.extent > 0 ? symbol->uses.extent : 1;
        const Token at = token_at(symbol->location);
        if (type_components(symbol->type) > GLSL_MAX_COMPONENTS)
            parser_fail_limit(parser, &at, "the number of scalars in this array",
                              GLSL_MAX_COMPONENTS);
    }
    if (has_arrays || parser->texcoord_sized)
        walk_tree(&(Walk){.tree = tree, .enter_expr = refresh_type});
}

typedef struct CallNode {
    Exprs calls;
    bool open;      /* it is on the path being followed */
    unsigned depth; /* of the calls from it, once they have been followed */
} CallNode;

static bool note_call(Walk *walk, Expr *expr)
{
    CallNode *nodes = walk->context;
    if (expr->kind == EXPR_CALL && walk->function)
        vec_push(walk->tree->arena, &nodes[walk->function->id].calls, expr);
    return true;
}

static void follow_calls(GlslParser *parser, CallNode *nodes, const Function *function,
                         unsigned above)
{
    CallNode *node = &nodes[function->id];
    node->open = true;
    node->depth = 1;
    for (size_t i = 0; i < node->calls.count && !parser->pp->failed; i++) {
        const Function *callee = node->calls.items[i]->function;
        const Token at = token_at(node->calls.items[i]->location);
        const CallNode *next = &nodes[callee->id];
        if (next->open)
            parser_fail(parser, &at, "'%s' ends up calling itself, and GLSL has no recursion",
                        callee->name);
        else if (!callee->defined && function->reached && !parser->options.partial)
            parser_fail(parser, &at,
                        "'%s' is declared, but never defined; give the file that defines it too",
                        callee->name);
        else if (above + next->depth >= GLSL_MAX_NESTING)
            parser_fail_limit(parser, &at, "the depth of calls", GLSL_MAX_NESTING);
        else if (next->depth == 0)
            follow_calls(parser, nodes, callee, above + 1);
        if (next->depth >= node->depth)
            node->depth = next->depth + 1;
    }
    node->open = false;
}

static void check_calls(GlslParser *parser)
{
    Tree *tree = parser->tree;
    CallNode *nodes = arena_alloc(tree->arena, tree->id_count, sizeof *nodes);
    walk_tree(&(Walk){.tree = tree, .context = nodes, .enter_expr = note_call});
    for (size_t id = 0; id < tree->id_count; id++)
        if (tree->entities.items[id].function && nodes[id].depth == 0)
            follow_calls(parser, nodes, tree->entities.items[id].function, 0);
}

static void check_outputs(GlslParser *parser)
{
    const Symbol *color = tree_find_global(parser->tree, "gl_FragColor");
    const Symbol *data = tree_find_global(parser->tree, "gl_FragData");
    if (!color || !data || color->uses.writes == 0 || data->uses.writes == 0)
        return;
    const Token at = token_at(data->uses.first);
    parser_fail(parser, &at, "a shader may write gl_FragColor or gl_FragData, but not both");
}

void parser_check_program(GlslParser *parser)
{
    Tree *tree = parser->tree;
    if (!tree->main && !parser->options.partial)
        parser_fail(parser, parser_peek(parser, 0), "the shader has no main()");
    tree->has_nv_draw_buffers = parser->pp->extensions[EXTENSION_NV_DRAW_BUFFERS];
    Symbol *position = parser->pp->all_invariant ? tree_builtin(tree, "gl_Position") : NULL;
    if (position)
        position->invariant = true;
    tree_count_uses(tree);
    if (parser->has_calls)
        check_calls(parser);
    if (!parser->is_library)
        check_outputs(parser);
}
