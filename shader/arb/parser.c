/* Taking tokens and reporting faults, for all the rules of the ARB grammar. */
#include "shader/arb/parser.h"

enum { SHOWN_TOKEN_SIZE = 60 };

void arb_advance(ArbParser *parser)
{
    parser->previous = parser->token;
    parser->token = arb_lexer_next(&parser->lexer);
}

bool arb_accept(ArbParser *parser, const char *text)
{
    if (!arb_token_is(parser->token, text))
        return false;
    arb_advance(parser);
    return true;
}

bool arb_expect(ArbParser *parser, const char *text)
{
    return arb_accept(parser, text) ||
           arb_expected(parser, arena_format(parser->arena, "'%s'", text));
}

bool arb_integer(ArbParser *parser, const char *what, unsigned count, unsigned *value)
{
    const ArbToken token = parser->token;
    if (token.kind != ARB_TOKEN_INTEGER)
        return arb_expected(parser, "a whole number");
    *value = 0;
    for (size_t i = 0; i < token.text.size && *value < count; i++)
        *value = *value * 10 + (unsigned)(token.text.data[i] - '0');
    if (*value >= count)
        return arb_fail(parser, token.location, "%s %s is out of range: the largest is %u", what,
                        arb_token_text(parser, token), count - 1);
    arb_advance(parser);
    return true;
}

ArbSpan arb_span_from(const ArbParser *parser, ArbToken first)
{
    const Bytes last = parser->previous.text;
    return (ArbSpan){(size_t)(first.text.data - parser->header),
                     (size_t)(last.data + last.size - parser->header)};
}

void arb_report(ArbParser *parser, ErrorKind kind, Location location, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    error_vset_at(parser->error, kind, location, format, args);
    va_end(args);
    shader_text_quote(&parser->lexer.origin, location, parser->error);
}

const char *arb_token_text(const ArbParser *parser, ArbToken token)
{
    const bool is_long = token.text.size > SHOWN_TOKEN_SIZE;
    return arena_format(parser->arena, "%.*s%s", is_long ? SHOWN_TOKEN_SIZE : (int)token.text.size,
                        token.text.data, is_long ? "..." : "");
}

void arb_report_expected(ArbParser *parser, const char *what)
{
    const ArbToken token = parser->token;
    if (token.kind == ARB_TOKEN_END_OF_FILE) {
        Location after = parser->previous.location;
        after.column += (unsigned)parser->previous.text.size;
        arb_report(parser, ERROR_INPUT, after, "expected %s, but the file ends", what);
        return;
    }
    const unsigned char first = (unsigned char)token.text.data[0];
    if (first < ' ' || first > '~') {
        arb_report(parser, ERROR_INPUT, token.location, "expected %s, not the byte 0x%02x", what,
                   first);
        error_hint(parser->error, "Outside comments, a program is printable ASCII.");
        return;
    }
    arb_report(parser, ERROR_INPUT, token.location, "expected %s, not '%s'", what,
               arb_token_text(parser, token));
    if (first == '/')
        error_hint(parser->error, "A comment starts with '#'.");
}

const char *arb_stage_name(Stage stage)
{
    return stage == STAGE_VERTEX ? "vertex" : "fragment";
}
