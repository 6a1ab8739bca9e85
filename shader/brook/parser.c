/* Taking tokens, and failing. */
#include "shader/brook/parser.h"

const Token *kernel_peek(const KernelParser *parser, size_t ahead)
{
    const size_t end = parser->tokens.count - 1;
    const size_t at = parser->position + ahead;
    return &parser->tokens.items[parser->failed || at > end ? end : at];
}

const Token *kernel_take(KernelParser *parser)
{
    const Token *token = kernel_peek(parser, 0);
    parser->position += token->kind != TOKEN_END;
    return token;
}

bool kernel_at(const KernelParser *parser, const char *text)
{
    return token_is(kernel_peek(parser, 0), text);
}

bool kernel_accept(KernelParser *parser, const char *text)
{
    const bool is_there = kernel_at(parser, text);
    parser->position += is_there;
    return is_there;
}

static void fail_expected(KernelParser *parser, const char *what)
{
    const Token *token = kernel_peek(parser, 0);
    if (token->kind == TOKEN_END)
        kernel_fail(parser, token_place(token), "expected %s, and the file ends", what);
    else
        kernel_fail(parser, token_place(token), "expected %s, not '%.80s'", what,
                    token->word->text);
}

void kernel_expect(KernelParser *parser, const char *text)
{
    if (!kernel_accept(parser, text) && !parser->failed)
        fail_expected(parser, arena_format(parser->arena, "'%s'", text));
}

const Token *kernel_expect_name(KernelParser *parser, const char *what)
{
    if (kernel_peek(parser, 0)->kind != TOKEN_NAME)
        fail_expected(parser, what);
    return kernel_take(parser);
}

static const KernelExpr *stand_in(void)
{
    static const KernelExpr zero = {NODE_NUMBER, {KERNEL_FLOAT, .lanes = 1}, .depth = 1};
    return &zero;
}

const KernelExpr *kernel_fail(KernelParser *parser, Location place, const char *format, ...)
{
    if (parser->failed)
        return stand_in();
    va_list args;
    va_start(args, format);
    error_vset_at(parser->error, ERROR_INPUT, place, format, args);
    va_end(args);
    shader_text_quote(&parser->file->text, place, parser->error);
    parser->failed = true;
    return stand_in();
}

const KernelExpr *kernel_exceed(KernelParser *parser, Location place, const char *what, int limit)
{
    if (!parser->failed) {
        kernel_fail(parser, place, "%s past the limit of %d", what, limit);
        parser->error->kind = ERROR_LIMIT;
    }
    return stand_in();
}

const KernelExpr *kernel_refuse(KernelParser *parser, Location place, const char *what,
                                const char *way_out)
{
    if (!parser->failed) {
        const KernelRefusal refusal = {place, what, .way_out = way_out};
        parser->refusal = arena_copy(parser->arena, &refusal, sizeof refusal);
        parser->failed = true;
    }
    return stand_in();
}

void kernel_nest(KernelParser *parser)
{
    if (++parser->nesting > KERNEL_MAX_NESTING)
        kernel_exceed(parser, token_place(kernel_peek(parser, 0)), "the code is nested",
                      KERNEL_MAX_NESTING);
}
