/* Statements (chapter 6). */
#include "shader/glsl/parser.h"

static void statement(GlslParser *parser, Stmts *list);

static Expr *as_condition(GlslParser *parser, const Token *first, Expr *expr)
{
    if (!type_equal(expr->type, type_vector(TYPE_BOOL, 1)))
        parser_fail(parser, first, "a condition must be a bool, not %s",
                    type_describe(parser->tree->arena, expr->type));
    return expr;
}

static Expr *parenthesised_condition(GlslParser *parser)
{
    parser_expect(parser, "(");
    const Token *first = parser_peek(parser, 0);
    Expr *expr = as_condition(parser, first, parse_expression(parser));
    parser_expect(parser, ")");
    return expr;
}

/* Comments that no statement follows. */
static void keep_loose_comments(GlslParser *parser, Stmts *list)
{
    if (!parser->comment && !parser->remark)
        return;
    Stmt *stmt = stmt_new(parser->tree, STMT_EMPTY);
    parser_attach_comments(parser, stmt);
    stmts_push(parser->tree, list, stmt);
}

void parse_block(GlslParser *parser, Stmt *owner, Stmts *body)
{
    parser_expect(parser, "{");
    parser_attach_comments(parser, owner);
    while (parser_before(parser, "}"))
        statement(parser, body);
    parser_expect(parser, "}");
    keep_loose_comments(parser, body);
}

static void substatement(GlslParser *parser, Stmt *owner, Stmts *body, bool new_scope)
{
    if (new_scope)
        scopes_enter(&parser->scopes);
    if (parser_at(parser, "{")) {
        parse_block(parser, owner, body);
    } else {
        parser_attach_comments(parser, owner);
        statement(parser, body);
    }
    if (new_scope)
        scopes_leave(&parser->scopes);
}

static void selection_statement(GlslParser *parser, Stmt *stmt)
{
    stmt->expr = parenthesised_condition(parser);
    substatement(parser, stmt, &stmt->body, true);
    if (!parser_accept(parser, "else"))
        return;
    Stmt *note = stmt_new(parser->tree, STMT_EMPTY);
    substatement(parser, note, &stmt->otherwise, true);
    if (note->comment || note->remark)
        stmts_insert(parser->tree, &stmt->otherwise, 0, (Stmts){&note, 1, 1});
}

/* A condition that declares its variable moves into the body: `bool b = ...; if (!b) break;`. */
static void loop_condition(GlslParser *parser, Stmt *loop)
{
    const Token *first = parser_peek(parser, 0);
    if (!parser_at_declaration(parser)) {
        loop->expr = as_condition(parser, first, parse_expression(parser));
        return;
    }
    const Type type = parse_type_specifier(parser, NULL).type;
    const Token *name = parser_take_name(parser, true);
    parser_expect(parser, "=");
    Expr *value = as_condition(parser, first, parse_assignment(parser));
    Tree *tree = parser_tree_at(parser, name);
    Symbol *symbol = symbol_new(tree, name->word->text, type, STORAGE_VARIABLE);
    stmts_push(tree, &loop->body, stmt_declare(tree, symbol, value));
    stmts_push(tree, &loop->body,
               stmt_if(tree, build_unary(tree, OP_NOT, build_variable(tree, symbol)),
                       stmt_new(tree, STMT_BREAK)));
    loop->expr = build_bool(tree, true);
    parser_check(parser, name);
    parser_declare(parser, name, (Entity){.symbol = symbol});
}

static void loop_body(GlslParser *parser, Stmt *loop)
{
    parser->loops++;
    substatement(parser, loop, &loop->body, loop->kind == STMT_DO);
    parser->loops--;
}

static void while_statement(GlslParser *parser, Stmt *stmt)
{
    scopes_enter(&parser->scopes);
    parser_expect(parser, "(");
    loop_condition(parser, stmt);
    parser_expect(parser, ")");
    loop_body(parser, stmt);
    scopes_leave(&parser->scopes);
}

static void do_statement(GlslParser *parser, Stmt *stmt)
{
    loop_body(parser, stmt);
    parser_expect(parser, "while");
    stmt->expr = parenthesised_condition(parser);
    parser_expect(parser, ";");
    parser_attach_comments(parser, stmt);
}

static void simple_statement(GlslParser *parser, Stmts *list)
{
    if (parser_at_declaration(parser)) {
        parse_declaration(parser, list);
    } else if (!parser_accept(parser, ";")) {
        Stmt *stmt = stmt_new(parser_tree_at(parser, parser_peek(parser, 0)), STMT_EXPR);
        const Token *first = parser_peek(parser, 0);
        if (first->kind == TOKEN_NAME && parser_peek(parser, 1)->kind == TOKEN_NAME)
            parser_fail(parser, first, "'%.80s' is no type or statement of this GLSL version",
                        first->word->text);
        stmt->expr = parse_expression(parser);
        parser_expect(parser, ";");
        parser_attach_comments(parser, stmt);
        stmts_push(parser->tree, list, stmt);
    }
}

static void for_statement(GlslParser *parser, Stmt *stmt)
{
    scopes_enter(&parser->scopes);
    parser_expect(parser, "(");
    parser_attach_comments(parser, stmt);
    const Token *first = parser_peek(parser, 0);
    simple_statement(parser, &stmt->init);
    for (size_t i = 0; i < stmt->init.count; i++)
        if (stmt->init.items[i]->kind != STMT_DECLARE && stmt->init.items[i]->kind != STMT_EXPR)
            parser_fail(parser, first, "put this definition before the loop");
    if (!parser_at(parser, ";"))
        loop_condition(parser, stmt);
    parser_expect(parser, ";");
    if (!parser_at(parser, ")"))
        stmt->step = parse_expression(parser);
    parser_expect(parser, ")");
    loop_body(parser, stmt);
    scopes_leave(&parser->scopes);
}

static void return_value(GlslParser *parser, const Token *keyword, Stmt *stmt)
{
    const Type result = parser->function->result;
    parser->has_return = true;
    if (parser_at(parser, ";") != (result.base == TYPE_VOID)) {
        parser_fail(parser, keyword, "'%s' returns %s", parser->function->name,
                    result.base == TYPE_VOID ? "nothing" : type_name(result));
    } else if (result.base != TYPE_VOID) {
        Expr *value = parse_expression(parser);
        if (!type_equal(value->type, result) && type_converts(value->type, result))
            parser_fail(parser, keyword, "a returned int does not become a float");
        stmt->expr = build_converted(parser_tree_at(parser, keyword), value, result);
        parser_check(parser, keyword);
    }
}

static void jump_statement(GlslParser *parser, Stmt *stmt)
{
    const Token *keyword = &parser->pp->tokens.items[parser->position - 1];
    if (stmt->kind == STMT_RETURN)
        return_value(parser, keyword, stmt);
    else if (stmt->kind == STMT_DISCARD && parser->tree->stage != STAGE_FRAGMENT &&
             !parser->is_library)
        parser_fail(parser, keyword, "only a fragment shader can discard");
    else if (stmt->kind != STMT_DISCARD && parser->loops == 0)
        parser_fail(parser, keyword, "'%s' is outside any loop", keyword->word->text);
    parser_expect(parser, ";");
    parser_attach_comments(parser, stmt);
}

static void compound_statement(GlslParser *parser, Stmt *stmt)
{
    substatement(parser, stmt, &stmt->body, true);
}

typedef struct StatementRule {
    const char *opening;
    StmtKind kind;
    void (*parse)(GlslParser *parser, Stmt *stmt);
} StatementRule;

static const StatementRule rules[] = {
    {"{", STMT_BLOCK, compound_statement},
    {"if", STMT_IF, selection_statement},
    {"for", STMT_FOR, for_statement},
    {"while", STMT_WHILE, while_statement},
    {"do", STMT_DO, do_statement},
    {"return", STMT_RETURN, jump_statement},
    {"break", STMT_BREAK, jump_statement},
    {"continue", STMT_CONTINUE, jump_statement},
    {"discard", STMT_DISCARD, jump_statement},
};

static void statement(GlslParser *parser, Stmts *list)
{
    const Token *first = parser_peek(parser, 0);
    const size_t start = list->count;
    const StatementRule *rule = rules;
    while (rule < rules + COUNT_OF(rules) && !token_is(first, rule->opening))
        rule++;
    parser_descend(parser);
    if (rule == rules + COUNT_OF(rules) || parser->pp->failed) {
        simple_statement(parser, list);
    } else {
        Stmt *stmt = stmt_new(parser_tree_at(parser, first), rule->kind);
        if (rule->kind != STMT_BLOCK)
            parser_take(parser);
        rule->parse(parser, stmt);
        stmts_push(parser->tree, list, stmt);
    }
    parser->nesting--;
    if (list->count > start)
        list->items[start]->spaced = first->after_blank_line;
}

void parse_translation_unit(GlslParser *parser)
{
    Stmts *globals = &parser->tree->globals;
    while (parser_peek(parser, 0)->kind != TOKEN_END) {
        const Token *first = parser_peek(parser, 0);
        const size_t start = globals->count;
        if (!parser_accept(parser, ";"))
            parse_declaration(parser, globals);
        if (globals->count > start)
            globals->items[start]->spaced = first->after_blank_line || start == 0;
    }
    parser_take(parser);
    keep_loose_comments(parser, globals);
}
