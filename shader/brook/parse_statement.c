/* A kernel's body: scopes, declarations and statements. */
#include "shader/brook/parser.h"

KernelVariable *kernel_declare(KernelParser *parser, const Token *name, KernelType type,
                               KernelRole role)
{
    Kernel *kernel = parser->kernel;
    KernelVariable *variable = arena_new(parser->arena, KernelVariable);
    *variable = (KernelVariable){name->word->text,
                                 token_place(name),
                                 type,
                                 role,
                                 kernel->variables.count,
                                 .cell = parser->file->cell_count};
    if (type.base == KERNEL_VOID)
        kernel_fail(parser, variable->location, "a variable cannot be void");
    if (kernel_type_scalars(type) > KERNEL_MAX_SCALARS)
        kernel_exceed(parser, variable->location, "the variable's scalars are", KERNEL_MAX_SCALARS);
    if (!parser->failed)
        parser->file->cell_count += kernel_type_scalars(type);
    vec_push(parser->arena, &kernel->variables, variable);
    return variable;
}

static void bring_into_scope(KernelParser *parser, KernelVariable *variable)
{
    KernelName *name = arena_new(parser->arena, KernelName);
    *name = (KernelName){variable, map_get(&parser->names, variable->name), parser->scope};
    if (name->hidden && name->hidden->scope == parser->scope)
        kernel_fail(parser, variable->location, "'%s' is already declared", variable->name);
    map_put(parser->arena, &parser->names, variable->name, name);
    vec_push(parser->arena, &parser->declared, name);
}

static void leave_scope(KernelParser *parser)
{
    while (parser->declared.count > 0 &&
           parser->declared.items[parser->declared.count - 1]->scope == parser->scope) {
        const KernelName *name = parser->declared.items[--parser->declared.count];
        map_put(parser->arena, &parser->names, name->variable->name, name->hidden);
    }
    parser->scope--;
}

static KernelStmt *stmt_add(KernelParser *parser, KernelStmts *list, KernelStmtKind kind,
                            const Token *start)
{
    KernelStmt *stmt = arena_new(parser->arena, KernelStmt);
    *stmt =
        (KernelStmt){kind, token_place(start), start->comment, .index = parser->file->stmt_count++};
    vec_push(parser->arena, list, stmt);
    return stmt;
}

const KernelExpr *kernel_temporary(KernelParser *parser, KernelType type, Location place)
{
    static Word word = {.text = "argument"};
    const Token name = {TOKEN_NAME, place.file, place.line, place.column, .word = &word};
    KernelExpr *use = node_new(parser, NODE_VARIABLE, type, place, (KernelOperands){0});
    use->variable = kernel_declare(parser, &name, type, ROLE_LOCAL);
    stmt_add(parser, &parser->hoisted, CLAUSE_DECLARE, &name)->variable = use->variable;
    return use;
}

static const KernelExpr *zero_of(KernelParser *parser, KernelType type, Location place);

/* Fills what the braces left out with zeros, as C does. */
static const KernelExpr *aggregate(KernelParser *parser, KernelType type, KernelOperands members,
                                   Location place)
{
    const KernelType element = {type.base, type.lanes, .structure = type.structure};
    const size_t count = type.length > 0 ? type.length : type.structure->fields.count;
    while (members.count < count) {
        const KernelExpr *zero = zero_of(
            parser, type.length > 0 ? element : type.structure->fields.items[members.count].type,
            place);
        vec_push(parser->arena, &members, zero);
    }
    return node_new(parser, NODE_CONSTRUCT, type, place, members);
}

static const KernelExpr *zero_of(KernelParser *parser, KernelType type, Location place)
{
    return type.structure ? aggregate(parser, type, (KernelOperands){0}, place)
                          : node_convert(parser, node_number(parser, KERNEL_INT, 0, place), type);
}

static bool continues_list(KernelParser *parser)
{
    const bool has_comma = kernel_accept(parser, ",");
    if (has_comma && !kernel_at(parser, "}"))
        return true;
    kernel_expect(parser, "}");
    return false;
}

static const KernelExpr *parse_vector_list(KernelParser *parser, KernelType type, Location place)
{
    KernelOperands parts = {0};
    unsigned lanes = 0;
    do {
        const KernelExpr *part = parse_kernel_assignment(parser);
        vec_push(parser->arena, &parts, part);
        lanes += part->type.lanes;
    } while (continues_list(parser));
    for (const KernelExpr *zero = node_number(parser, KERNEL_INT, 0, place); lanes < type.lanes;
         lanes++)
        vec_push(parser->arena, &parts, zero);
    return node_vector(parser, type, parts, place);
}

static const KernelExpr *parse_initialiser(KernelParser *parser, KernelType type);

/* Appends at most `most` elements, up to the closing brace. A row may have braces of its own. */
static void parse_elements(KernelParser *parser, KernelType element, unsigned columns, size_t most,
                           KernelOperands *elements)
{
    const size_t first = elements->count;
    do {
        const Location place = token_place(kernel_peek(parser, 0));
        if (elements->count - first >= most)
            kernel_fail(parser, place, "there are too many values in these braces");
        const size_t row_end = elements->count + columns;
        if (columns > 0 && kernel_accept(parser, "{")) {
            parse_elements(parser, element, 0, columns, elements);
            while (elements->count < row_end)
                vec_push(parser->arena, elements, zero_of(parser, element, place));
        } else {
            vec_push(parser->arena, elements, parse_initialiser(parser, element));
        }
    } while (continues_list(parser));
}

/* Its rows may have braces of their own. */
static const KernelExpr *parse_matrix_list(KernelParser *parser, KernelType type, Location place)
{
    KernelOperands parts = {0};
    do {
        const KernelExpr *part =
            kernel_at(parser, "{") ? parse_initialiser(parser, type.structure->fields.items[0].type)
                                   : parse_kernel_assignment(parser);
        vec_push(parser->arena, &parts, part);
    } while (continues_list(parser));
    return node_matrix(parser, type, parts, place);
}

static const KernelExpr *parse_initialiser(KernelParser *parser, KernelType type)
{
    const Location place = token_place(kernel_peek(parser, 0));
    if (!kernel_accept(parser, "{"))
        return node_convert(parser, parse_kernel_assignment(parser), type);
    if (!type.structure)
        return parse_vector_list(parser, type, place);
    if (kernel_type_is_matrix(type))
        return parse_matrix_list(parser, type, place);
    KernelOperands members = {0};
    do {
        if (members.count == type.structure->fields.count)
            return kernel_fail(parser, place, "there are too many values in these braces");
        const KernelExpr *member =
            parse_initialiser(parser, type.structure->fields.items[members.count].type);
        vec_push(parser->arena, &members, member);
    } while (continues_list(parser));
    return aggregate(parser, type, members, place);
}

/* 0 for empty brackets. */
static unsigned parse_extent(KernelParser *parser)
{
    if (kernel_accept(parser, "]"))
        return 0;
    const KernelExpr *size =
        node_convert(parser, parse_kernel_expr(parser), kernel_type(KERNEL_INT, 1));
    double value = 0;
    if (!node_value(size, &value) || value < 1)
        kernel_fail(parser, size->location, "an array's size must be a positive constant");
    else if (value > KERNEL_MAX_SCALARS)
        kernel_exceed(parser, size->location, "the array's size is", KERNEL_MAX_SCALARS);
    kernel_expect(parser, "]");
    return parser->failed ? 1 : (unsigned)value;
}

static KernelVariable *parse_array(KernelParser *parser, const Token *name, KernelType type,
                                   const KernelExpr **initialiser)
{
    const unsigned rows = parse_extent(parser);
    const unsigned columns = kernel_accept(parser, "[") ? parse_extent(parser) : 0;
    const unsigned row = columns > 0 ? columns : 1;
    KernelOperands elements = {0};
    if (kernel_accept(parser, "=")) {
        kernel_expect(parser, "{");
        parse_elements(parser, type, columns, rows > 0 ? (size_t)rows * row : KERNEL_MAX_SCALARS,
                       &elements);
    }
    type.length = (rows > 0 ? rows : ((unsigned)elements.count + row - 1) / row) * row;
    if (type.length == 0 || elements.count > type.length)
        kernel_fail(parser, token_place(name), "the array needs a size that fits its values");
    KernelVariable *variable = kernel_declare(parser, name, type, ROLE_LOCAL);
    variable->columns = columns;
    if (!parser->failed)
        *initialiser = aggregate(parser, type, elements, token_place(name));
    return variable;
}

static KernelVariable *parse_declarator(KernelParser *parser, KernelType type, KernelStmt *stmt)
{
    kernel_refuse_pointer(parser);
    const Token *name = kernel_expect_name(parser, "a variable's name");
    if (kernel_at(parser, "<"))
        kernel_fail(parser, token_place(name), "a kernel cannot declare a stream");
    if (kernel_accept(parser, "["))
        return parse_array(parser, name, type, &stmt->expr);
    if (kernel_accept(parser, "="))
        stmt->expr = parse_initialiser(parser, type);
    return kernel_declare(parser, name, type, ROLE_LOCAL);
}

static void parse_declaration(KernelParser *parser, KernelStmts *list)
{
    const Token *start = kernel_peek(parser, 0);
    kernel_accept(parser, "register");
    const bool is_static = kernel_accept(parser, "static");
    bool is_const = kernel_accept(parser, "const");
    const KernelType type = parse_kernel_type(parser);
    is_const |= kernel_accept(parser, "const");
    if (is_static && !is_const)
        kernel_refuse(parser, token_place(start), "a static variable in a kernel",
                      "Elements share no state. Use a reduction, or a second stream.");
    do {
        KernelStmt parsed = {0};
        KernelVariable *variable = parse_declarator(parser, type, &parsed);
        variable->is_const = is_const;
        variable->has_value = is_const && parsed.expr && node_value(parsed.expr, &variable->value);
        bring_into_scope(parser, variable);
        KernelStmt *stmt = stmt_add(parser, list, CLAUSE_DECLARE, start);
        stmt->variable = variable;
        stmt->expr = parsed.expr;
        start = kernel_peek(parser, 0);
    } while (kernel_accept(parser, ","));
    kernel_expect(parser, ";");
}

/* A constant at file scope is read anew for each kernel that uses it, as if it stood at its top. */
static void borrow_constants(KernelParser *parser, const Token *declaration)
{
    const KernelParser outer = *parser;
    parser->position = (size_t)(declaration - parser->tokens.items);
    parser->names = (Map){0};
    memset(&parser->declared, 0, sizeof parser->declared);
    KernelStmts declarations = {0};
    parser->is_host_code = true;
    kernel_nest(parser);
    parse_declaration(parser, &declarations);
    parser->nesting--;
    for (size_t i = 0; i < declarations.count; i++) {
        const KernelVariable *variable = declarations.items[i]->variable;
        map_put(parser->arena, &parser->borrowed, variable->name,
                parser->kernel->variables.items[variable->index]);
        vec_push(parser->arena, &parser->hoisted, declarations.items[i]);
    }
    parser->position = outer.position;
    parser->is_host_code = outer.is_host_code;
    parser->names = outer.names;
    parser->declared = outer.declared;
}

KernelVariable *kernel_look_up(KernelParser *parser, const char *name)
{
    const KernelName *local = map_get(&parser->names, name);
    if (local)
        return local->variable;
    const Token *declaration = map_get(&parser->constants, name);
    if (declaration && !map_get(&parser->borrowed, name))
        borrow_constants(parser, declaration);
    return map_get(&parser->borrowed, name);
}

static void parse_statement(KernelParser *parser, KernelStmts *list);

static void parse_up_to_brace(KernelParser *parser, KernelStmts *list)
{
    while (!kernel_at(parser, "}") && kernel_peek(parser, 0)->kind != TOKEN_END)
        parse_statement(parser, list);
    kernel_expect(parser, "}");
}

static void parse_body(KernelParser *parser, KernelStmts *list)
{
    parser->scope++;
    if (kernel_accept(parser, "{"))
        parse_up_to_brace(parser, list);
    else
        parse_statement(parser, list);
    leave_scope(parser);
}

static void parse_loop_body(KernelParser *parser, KernelStmt *loop)
{
    parser->loops++;
    parse_body(parser, &loop->body);
    parser->loops--;
}

static const KernelExpr *parse_condition(KernelParser *parser)
{
    kernel_expect(parser, "(");
    const KernelExpr *condition = node_condition(parser, parse_kernel_expr(parser));
    kernel_expect(parser, ")");
    return condition;
}

static bool at_declaration(const KernelParser *parser)
{
    return kernel_at(parser, "const") || kernel_at(parser, "static") ||
           kernel_at(parser, "register") ||
           (kernel_at_type(parser) && !token_is(kernel_peek(parser, 1), "("));
}

static void parse_simple_statement(KernelParser *parser, KernelStmts *list)
{
    const Token *start = kernel_peek(parser, 0);
    if (at_declaration(parser)) {
        parse_declaration(parser, list);
        return;
    }
    if (start->kind == TOKEN_NAME && kernel_peek(parser, 1)->kind == TOKEN_NAME &&
        !token_is(start, "indexof") && !map_get(&parser->names, start->word->text))
        parse_kernel_type(parser);
    if (!kernel_at(parser, ";")) {
        const KernelExpr *expr = parse_kernel_expr(parser);
        stmt_add(parser, list, CLAUSE_EXPR, start)->expr = expr;
    }
    kernel_expect(parser, ";");
}

static void parse_if(KernelParser *parser, KernelStmt *stmt)
{
    stmt->expr = parse_condition(parser);
    parse_body(parser, &stmt->body);
    if (kernel_accept(parser, "else"))
        parse_body(parser, &stmt->otherwise);
}

static void parse_for(KernelParser *parser, KernelStmt *loop)
{
    parser->scope++;
    kernel_expect(parser, "(");
    parse_simple_statement(parser, &loop->init);
    if (!kernel_at(parser, ";"))
        loop->expr = node_condition(parser, parse_kernel_expr(parser));
    kernel_expect(parser, ";");
    if (!kernel_at(parser, ")"))
        loop->step = parse_kernel_expr(parser);
    kernel_expect(parser, ")");
    parse_loop_body(parser, loop);
    leave_scope(parser);
}

static void parse_while(KernelParser *parser, KernelStmt *loop)
{
    loop->expr = parse_condition(parser);
    parse_loop_body(parser, loop);
}

static void parse_do(KernelParser *parser, KernelStmt *loop)
{
    parse_loop_body(parser, loop);
    kernel_expect(parser, "while");
    loop->expr = parse_condition(parser);
    kernel_expect(parser, ";");
}

static void parse_return(KernelParser *parser, KernelStmt *stmt)
{
    const KernelType result = parser->kernel->result;
    if (kernel_at(parser, ";") != (result.base == KERNEL_VOID))
        kernel_fail(parser, stmt->location, "'%s' returns %s", parser->kernel->name,
                    kernel_type_name(parser->arena, result));
    else if (result.base != KERNEL_VOID)
        stmt->expr = node_convert(parser, parse_kernel_expr(parser), result);
    kernel_expect(parser, ";");
}

static void parse_jump(KernelParser *parser, KernelStmt *stmt)
{
    if (parser->loops == 0)
        kernel_fail(parser, stmt->location, "this is in no loop");
    kernel_expect(parser, ";");
}

static void refuse_jump(KernelParser *parser, KernelStmt *stmt)
{
    const Token *word = &parser->tokens.items[parser->position - 1];
    kernel_refuse(parser, stmt->location,
                  arena_format(parser->arena, "%s in a kernel", word->word->text),
                  "GLSL ES 1.00 has only `if`, loops, `break` and `continue`.");
}

static void refuse_discard(KernelParser *parser, KernelStmt *stmt)
{
    kernel_refuse(parser, stmt->location, "discard", "Pass the old values in, and write those.");
}

typedef struct KeywordRule {
    const char *keyword;
    KernelStmtKind kind;
    void (*parse)(KernelParser *parser, KernelStmt *stmt);
} KeywordRule;

static const KeywordRule keyword_rules[] = {
    {"if", CLAUSE_IF, parse_if},
    {"for", CLAUSE_FOR, parse_for},
    {"while", CLAUSE_FOR, parse_while},
    {"do", CLAUSE_DO, parse_do},
    {"return", CLAUSE_RETURN, parse_return},
    {"break", CLAUSE_BREAK, parse_jump},
    {"continue", CLAUSE_CONTINUE, parse_jump},
    {"goto", CLAUSE_BREAK, refuse_jump},
    {"switch", CLAUSE_BREAK, refuse_jump},
    {"discard", CLAUSE_BREAK, refuse_discard},
};

static void parse_statement(KernelParser *parser, KernelStmts *list)
{
    const Token *start = kernel_peek(parser, 0);
    const KeywordRule *rule = NULL;
    for (size_t i = 0; !rule && i < COUNT_OF(keyword_rules); i++)
        rule = kernel_accept(parser, keyword_rules[i].keyword) ? &keyword_rules[i] : NULL;
    kernel_nest(parser);
    if (rule)
        rule->parse(parser, stmt_add(parser, list, rule->kind, start));
    else if (kernel_at(parser, "{"))
        parse_body(parser, &stmt_add(parser, list, CLAUSE_BLOCK, start)->body);
    else if (start->kind == TOKEN_NAME && token_is(kernel_peek(parser, 1), ":"))
        parser->position += 2; /* a label, so that the refusal points at its goto */
    else
        parse_simple_statement(parser, list);
    parser->nesting--;
}

void parse_kernel_body(KernelParser *parser, Kernel *kernel)
{
    parser->kernel = kernel;
    parser->position = (size_t)(kernel->opening - parser->tokens.items);
    parser->is_host_code = kernel->is_plain;
    parser->borrowed = (Map){0};
    parser->hoisted = (KernelStmts){0};
    parser->scope++;
    for (size_t i = 0; i < kernel->parameter_count; i++)
        bring_into_scope(parser, kernel->variables.items[i]);
    KernelStmts body = {0};
    kernel_expect(parser, "{");
    parse_up_to_brace(parser, &body);
    leave_scope(parser);
    kernel->body = parser->hoisted;
    for (size_t i = 0; i < body.count; i++)
        vec_push(parser->arena, &kernel->body, body.items[i]);
    parser->kernel = NULL;
}
