/* Prints statements, declarations and comments, and lays out the lines. */
#include "shader/tree/print.h"

#include "shader/tree/printer.h"
#include "shader/tree/query.h"

#include <string.h>

enum { LINE_WIDTH = 100, INDENT_WIDTH = 4, LEAST_ROOM = 40 };

static void add(Printer *printer, const char *string)
{
    text_add(&printer->line, string);
}

static void start_line(Printer *printer, unsigned indent)
{
    for (unsigned i = 0; i < indent; i++)
        text_append(&printer->out, "    ", INDENT_WIDTH);
}

/* Where to break a line: the outermost gap that fits, or else `*next`, the first after `start`. */
static size_t choose_gap(const Printer *printer, size_t start, size_t room, size_t *next)
{
    const Gap *gaps = printer->gaps.items;
    size_t best = *next;
    for (size_t i = *next; i < printer->gaps.count && gaps[i].offset <= start + room; i++)
        if (gaps[i].rank <= gaps[best].rank || gaps[best].offset < start + room / 4)
            best = i;
    *next = best + 1;
    return gaps[best].offset;
}

/* A comment cannot be trusted to be ASCII, and a final backslash would join two lines. */
static void add_comment_line(Text *out, const char *text, size_t length)
{
    while (length > 0 && strchr("\\ \t", text[length - 1]))
        length--;
    text_add(out, length > 0 ? "// " : "//");
    for (size_t i = 0; i < length; i++)
        text_append(out, (unsigned char)text[i] < ' ' ? " " : &text[i], 1);
}

static void end_line(Printer *printer, const char *remark)
{
    const char *line = text_string(&printer->line);
    size_t start = 0;
    size_t next = 0;
    for (unsigned indent = printer->indent;; indent = printer->indent + 2) {
        const size_t used = (size_t)indent * INDENT_WIDTH;
        const size_t room = used + LEAST_ROOM < LINE_WIDTH ? LINE_WIDTH - used : LEAST_ROOM;
        start_line(printer, indent);
        if (printer->line.size - start <= room || next == printer->gaps.count)
            break;
        const size_t end = choose_gap(printer, start, room, &next);
        text_append(&printer->out, line + start, end - start);
        text_add_char(&printer->out, '\n');
        start = end + 1;
    }
    text_append(&printer->out, line + start, printer->line.size - start);
    if (remark) {
        text_add_char(&printer->out, ' ');
        add_comment_line(&printer->out, remark, strlen(remark));
    }
    text_add_char(&printer->out, '\n');
    printer->line.size = printer->gaps.count = 0;
}

static void print_comment(Printer *printer, const char *comment)
{
    while (comment && *comment) {
        const size_t length = strcspn(comment, "\n");
        start_line(printer, printer->indent);
        add_comment_line(&printer->out, comment, length);
        text_add_char(&printer->out, '\n');
        comment += length + (comment[length] == '\n');
    }
}

static void print_type(Printer *printer, Precision precision, Type type)
{
    static const char *const precisions[] = {"", "lowp ", "mediump ", "highp "};
    if (printer->dialect == DIALECT_ES100 && type.base >= TYPE_INT && type.base <= TYPE_SAMPLER)
        add(printer, precisions[precision]);
    printer->extensions[type_extension(type)] = true;
    add(printer, type_name(type));
}

/* Whether it is plain int arithmetic, which is all that compilers fold reliably. */
static bool is_int_arithmetic(const Expr *expr)
{
    for (size_t i = 0; i < expr->count; i++)
        if (!is_int_arithmetic(expr->operands[i]))
            return false;
    return type_equal(expr->type, type_vector(TYPE_INT, 1)) &&
           (expr->kind != EXPR_BINARY || expr->op != OP_COMMA);
}

static void print_declarator(Printer *printer, const Symbol *symbol, const Expr *initialiser)
{
    add(printer, symbol->name);
    int length;
    if (symbol->length && is_int_arithmetic(symbol->length) &&
        expr_evaluate_int(printer->line.arena, symbol->length, &length) &&
        (unsigned)length == symbol->type.length) {
        add(printer, "[");
        print_expr(printer, symbol->length, PRECEDENCE_SELECTION);
        add(printer, "]");
    } else if (symbol->type.length > 0) {
        text_format(&printer->line, "[%u]", symbol->type.length);
    }
    if (initialiser) {
        add(printer, " = ");
        print_expr(printer, initialiser, PRECEDENCE_ASSIGNMENT);
    }
}

static void print_symbol(Printer *printer, const Symbol *symbol, const Expr *initialiser)
{
    static const char *const storages[STORAGE_INOUT + 1] = {
        [STORAGE_CONST] = "const ",         [STORAGE_UNIFORM] = "uniform ",
        [STORAGE_ATTRIBUTE] = "attribute ", [STORAGE_VARYING] = "varying ",
        [STORAGE_CONST_IN] = "const ",      [STORAGE_OUT] = "out ",
        [STORAGE_INOUT] = "inout ",
    };
    if (symbol->invariant && printer->dialect != DIALECT_110)
        add(printer, "invariant ");
    if (symbol->centroid && printer->dialect == DIALECT_120)
        add(printer, "centroid ");
    if (storages[symbol->storage])
        add(printer, storages[symbol->storage]);
    print_type(printer, symbol->precision, symbol->type);
    add(printer, " ");
    print_declarator(printer, symbol, initialiser);
}

static void print_signature(Printer *printer, const Function *function)
{
    print_type(printer, function->precision, function->result);
    if (function->result.length > 0)
        text_format(&printer->line, "[%u]", function->result.length);
    text_format(&printer->line, " %s(", function->name);
    for (size_t i = 0; i < function->parameters.count; i++) {
        if (i > 0) {
            add(printer, ",");
            print_gap(printer);
        }
        print_symbol(printer, function->parameters.items[i], NULL);
    }
    add(printer, ")");
}

static void print_stmts(Printer *printer, Stmts list);

/* Ends the line that opens the body. */
static void print_body(Printer *printer, Stmts body, const char *remark)
{
    end_line(printer, remark);
    printer->indent++;
    print_stmts(printer, body);
    printer->indent--;
}

static void print_struct(Printer *printer, const Stmt *stmt)
{
    text_format(&printer->line, "struct %s {", stmt->structure->name);
    end_line(printer, stmt->remark);
    printer->indent++;
    for (size_t i = 0; i < stmt->structure->fields.count; i++) {
        const Field *field = &stmt->structure->fields.items[i];
        print_symbol(
            printer,
            &(Symbol){.name = field->name, .type = field->type, .precision = field->precision},
            NULL);
        add(printer, ";");
        end_line(printer, field->remark);
    }
    printer->indent--;
    add(printer, "};");
    end_line(printer, NULL);
}

static void print_condition(Printer *printer, const char *keyword, const Expr *condition)
{
    text_format(&printer->line, "%s (", keyword);
    print_expr(printer, condition, PRECEDENCE_COMMA);
    add(printer, ")");
}

static bool is_one_line(Stmts body)
{
    if (body.count != 1 || body.items[0]->comment)
        return false;
    const StmtKind kind = body.items[0]->kind;
    return kind == STMT_EXPR || (kind >= STMT_RETURN && kind <= STMT_DISCARD);
}

static void print_guarded(Printer *printer, const Stmt *stmt)
{
    const bool braces = !is_one_line(stmt->body);
    if (braces)
        add(printer, " {");
    print_body(printer, stmt->body, stmt->remark);
    if (braces) {
        add(printer, "}");
        end_line(printer, NULL);
    }
}

/* The `if` that is all of an `else`, but for comments before it; or NULL. */
static const Stmt *chained_if(Stmts otherwise)
{
    for (size_t i = 0; i + 1 < otherwise.count; i++) {
        if (otherwise.items[i]->kind != STMT_EMPTY)
            return NULL;
    }
    const Stmt *last = otherwise.count > 0 ? otherwise.items[otherwise.count - 1] : NULL;
    return last && last->kind == STMT_IF ? last : NULL;
}

/* `} else if` has no room for a comment above it, so that opens the branch which it is about. */
static void print_chain_comments(Printer *printer, Stmts otherwise)
{
    for (size_t i = 0; i < otherwise.count; i++) {
        const Stmt *stmt = otherwise.items[i];
        print_comment(printer, stmt->comment);
        if (stmt->kind == STMT_EMPTY)
            print_comment(printer, stmt->remark);
    }
}

static void print_if(Printer *printer, const Stmt *stmt)
{
    print_condition(printer, "if", stmt->expr);
    if (stmt->otherwise.count == 0) {
        print_guarded(printer, stmt);
        return;
    }
    for (Stmts rest = {0};;) {
        add(printer, " {");
        end_line(printer, stmt->remark);
        printer->indent++;
        print_chain_comments(printer, rest);
        print_stmts(printer, stmt->body);
        printer->indent--;
        rest = stmt->otherwise;
        if (chained_if(rest)) {
            stmt = chained_if(rest);
            print_condition(printer, "} else if", stmt->expr);
            continue;
        }
        if (rest.count > 0) {
            add(printer, "} else {");
            print_body(printer, rest, NULL);
        }
        break;
    }
    add(printer, "}");
    end_line(printer, NULL);
}

static void print_for(Printer *printer, const Stmt *stmt)
{
    add(printer, "for (");
    for (size_t i = 0; i < stmt->init.count; i++) {
        const Stmt *init = stmt->init.items[i];
        add(printer, i > 0 ? ", " : "");
        if (init->kind == STMT_DECLARE)
            (i == 0 ? print_symbol : print_declarator)(printer, init->symbol, init->expr);
        else if (init->expr)
            print_expr(printer, init->expr, PRECEDENCE_COMMA);
    }
    const Expr *const clauses[] = {stmt->expr, stmt->step};
    for (size_t i = 0; i < COUNT_OF(clauses); i++) {
        add(printer, ";");
        if (clauses[i]) {
            print_gap(printer);
            print_expr(printer, clauses[i], PRECEDENCE_COMMA);
        }
    }
    add(printer, ")");
    print_guarded(printer, stmt);
}

static void print_simple(Printer *printer, const Stmt *stmt)
{
    static const char *const keywords[STMT_FUNCTION + 1] = {
        [STMT_RETURN] = "return",
        [STMT_BREAK] = "break",
        [STMT_CONTINUE] = "continue",
        [STMT_DISCARD] = "discard",
    };
    if (stmt->kind == STMT_DECLARE) {
        print_symbol(printer, stmt->symbol, stmt->expr);
    } else if (stmt->kind == STMT_PROTOTYPE) {
        print_signature(printer, stmt->function);
    } else if (stmt->kind == STMT_PRECISION) {
        add(printer, "precision ");
        print_type(printer, stmt->precision, stmt->type);
    } else {
        if (keywords[stmt->kind])
            text_format(&printer->line, "%s%s", keywords[stmt->kind], stmt->expr ? " " : "");
        if (stmt->expr)
            print_expr(printer, stmt->expr, PRECEDENCE_COMMA);
    }
    add(printer, ";");
    end_line(printer, stmt->remark);
}

/* A directive cannot go on to a second line. */
static void print_define(Printer *printer, const Stmt *stmt)
{
    text_format(&printer->line, "#define %s ", stmt->symbol->name);
    print_expr(printer, stmt->expr, PRECEDENCE_POSTFIX);
    printer->gaps.count = 0;
    end_line(printer, stmt->remark);
}

static void print_braced(Printer *printer, const Stmt *stmt)
{
    if (stmt->kind == STMT_FUNCTION) {
        print_signature(printer, stmt->function);
        end_line(printer, stmt->remark);
    }
    add(printer, stmt->kind == STMT_DO ? "do {" : "{");
    if (stmt->kind == STMT_FUNCTION)
        print_body(printer, stmt->function->body, NULL);
    else
        print_body(printer, stmt->body, stmt->remark);
    add(printer, "}");
    if (stmt->kind == STMT_DO) {
        print_condition(printer, " while", stmt->expr);
        add(printer, ";");
    }
    end_line(printer, NULL);
}

static void print_stmt(Printer *printer, const Stmt *stmt)
{
    print_comment(printer, stmt->comment);
    switch (stmt->kind) {
    case STMT_EMPTY:
        print_comment(printer, stmt->remark);
        break;
    case STMT_STRUCT:
        print_struct(printer, stmt);
        break;
    case STMT_IF:
        print_if(printer, stmt);
        break;
    case STMT_FOR:
        print_for(printer, stmt);
        break;
    case STMT_WHILE:
        print_condition(printer, "while", stmt->expr);
        print_guarded(printer, stmt);
        break;
    case STMT_BLOCK:
    case STMT_DO:
    case STMT_FUNCTION:
        print_braced(printer, stmt);
        break;
    default:
        if (stmt->kind == STMT_DECLARE && stmt->symbol->storage == STORAGE_DEFINE)
            print_define(printer, stmt);
        else if (stmt->kind != STMT_PRECISION || printer->dialect == DIALECT_ES100)
            print_simple(printer, stmt);
    }
}

static bool needs_blank_line(const Stmt *previous, const Stmt *stmt)
{
    return stmt->spaced || stmt->kind == STMT_FUNCTION || previous->kind == STMT_FUNCTION ||
           previous->kind == STMT_STRUCT ||
           (previous->kind == STMT_PRECISION && stmt->kind != STMT_PRECISION);
}

static void print_stmts(Printer *printer, Stmts list)
{
    const size_t start = printer->out.size;
    for (size_t i = 0; i < list.count; i++) {
        const bool blank = i > 0 && printer->out.size > start &&
                           needs_blank_line(list.items[i - 1], list.items[i]);
        if (blank && printer->out.data[printer->out.size - 2] != '\n')
            text_add_char(&printer->out, '\n');
        print_stmt(printer, list.items[i]);
    }
}

/* gl_TexCoord must be given a length before anything but a constant indexes it. */
static void print_redeclarations(Printer *printer, Tree *tree)
{
    for (size_t i = 0; i < tree->builtins.count; i++) {
        const Symbol *symbol = tree->builtins.items[i];
        if (tree->dialect != DIALECT_ES100 && strcmp(symbol->name, "gl_TexCoord") == 0 &&
            tree_uses_whole(tree, symbol))
            text_format(&printer->out, "varying vec4 gl_TexCoord[%u];\n", symbol->type.length);
        if (symbol->invariant && tree->dialect != DIALECT_110 &&
            builtin_variable_exists(symbol->name, tree->dialect))
            text_format(&printer->out, "invariant %s;\n", symbol->name);
    }
}

const char *tree_print(Tree *tree)
{
    static const char *const versions[] = {"110", "120", "100"};
    Printer body = {.stage = tree->stage,
                    .dialect = tree->dialect,
                    .out = {.arena = tree->arena},
                    .line = {.arena = tree->arena}};
    print_redeclarations(&body, tree);
    print_stmts(&body, tree->globals);

    Printer head = {.out = {.arena = tree->arena}};
    print_comment(&head, tree->comment);
    text_format(&head.out, "#version %s\n", versions[tree->dialect]);
    for (Extension extension = EXTENSION_NONE; extension < EXTENSION_COUNT; extension++)
        if (body.extensions[extension] && extension_name(extension, tree->dialect))
            text_format(&head.out, "#extension %s : require\n",
                        extension_name(tree_extension(tree, extension), tree->dialect));
    text_add_char(&head.out, '\n');
    text_add(&head.out, text_string(&body.out));
    return text_string(&head.out);
}
