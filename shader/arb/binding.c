/* Parses bindings: constants, and dotted paths that match a pattern of the item table. */
#include "shader/arb/parser.h"

#include <stdlib.h>
#include <string.h>

bool arb_starts_binding(const ArbParser *parser)
{
    const ArbToken token = parser->token;
    if (token.kind != ARB_TOKEN_WORD)
        return token.kind == ARB_TOKEN_INTEGER || token.kind == ARB_TOKEN_FLOAT ||
               arb_token_is(token, "{");
    return arb_token_is(token, "state") || arb_token_is(token, "program") ||
           arb_token_is(token, "result") ||
           arb_token_is(token, arb_stage_name(parser->program->stage));
}

static bool signed_float(ArbParser *parser, float *value)
{
    const bool negative = arb_accept(parser, "-");
    if (!negative)
        arb_accept(parser, "+");
    const ArbToken token = parser->token;
    if (token.kind != ARB_TOKEN_INTEGER && token.kind != ARB_TOKEN_FLOAT)
        return arb_expected(parser, "a number");
    const float magnitude =
        strtof(arena_copy(parser->arena, token.text.data, token.text.size), NULL);
    *value = negative ? -magnitude : magnitude;
    arb_advance(parser);
    return true;
}

/* `2` is (2, 2, 2, 2), but `{2}` is (2, 0, 0, 1). */
static bool constant(ArbParser *parser, ArbBinding *binding)
{
    *binding = (ArbBinding){.value = {0, 0, 0, 1}};
    if (!arb_accept(parser, "{")) {
        if (!signed_float(parser, &binding->value[0]))
            return false;
        binding->value[1] = binding->value[2] = binding->value[3] = binding->value[0];
        return true;
    }
    size_t count = 0;
    do {
        if (!signed_float(parser, &binding->value[count++]))
            return false;
    } while (count < 4 && arb_accept(parser, ","));
    return arb_expect(parser, "}");
}

enum { MAX_SEGMENTS = 6 };

/* A word of a path, and whether brackets follow it. */
typedef struct Segment {
    ArbToken word;
    bool has_index;
} Segment;

typedef struct BindingPath {
    Segment segments[MAX_SEGMENTS];
    size_t count;
} BindingPath;

/* Reads ahead as far as a path could go. It may take in a swizzle, which no pattern matches. */
static BindingPath peek_path(const ArbParser *parser)
{
    ArbLexer lexer = parser->lexer;
    lexer.comments = NULL;
    BindingPath path = {0};
    for (ArbToken token = parser->token; path.count < MAX_SEGMENTS;) {
        Segment *segment = &path.segments[path.count++];
        segment->word = token;
        token = arb_lexer_next(&lexer);
        segment->has_index = arb_token_is(token, "[");
        if (segment->has_index) {
            do
                token = arb_lexer_next(&lexer);
            while (token.kind == ARB_TOKEN_INTEGER || arb_token_is(token, ".."));
            token = arb_lexer_next(&lexer);
        }
        if (!arb_token_is(token, "."))
            break;
        token = arb_lexer_next(&lexer);
    }
    return path;
}

typedef struct Match {
    bool is_whole;
    size_t length;  /* in segments */
    Bytes wanted;   /* the word at which the match failed */
    size_t indexed; /* the segment that takes an index, or 0 */
    bool needs_index;
} Match;

static Match match_pattern(const char *pattern, const BindingPath *path)
{
    Match match = {0};
    while (*pattern) {
        const bool optional = *pattern == '?';
        const Bytes word = {pattern + optional, strcspn(pattern + optional, ".[")};
        const Bytes given =
            match.length < path->count ? path->segments[match.length].word.text : (Bytes){"", 0};
        const bool same = given.size == word.size && memcmp(given.data, word.data, word.size) == 0;
        if (!same && !optional) {
            match.wanted = word;
            return match;
        }
        pattern = word.data + word.size;
        if (*pattern == '[') {
            match.indexed = match.length;
            match.needs_index = pattern[1] == '#';
            pattern += strlen("[#]");
        }
        match.length += same;
        pattern += *pattern == '.';
    }
    match.is_whole = true;
    return match;
}

static bool take_index(ArbParser *parser, const ArbItem *item, bool allows_range, unsigned *index,
                       unsigned *count)
{
    const unsigned limit = item ? item->count : 4;
    if (!arb_expect(parser, "[") || !arb_integer(parser, "index", limit, index))
        return false;
    const Location dots = parser->token.location;
    if (arb_accept(parser, "..")) {
        unsigned last = 0;
        if (!allows_range)
            return arb_fail(parser, dots,
                            "only the parameters and matrix rows of a PARAM array take a range");
        if (!arb_integer(parser, "index", limit, &last))
            return false;
        if (last < *index)
            return arb_fail(parser, dots, "the range %u..%u runs backwards", *index, last);
        *count = last - *index + 1;
    }
    return arb_expect(parser, "]");
}

/* Reports an unknown path, and lists the words that could follow its longest valid start. */
static bool fail_path(ArbParser *parser, const BindingPath *path)
{
    size_t longest = 0;
    Text words = {.arena = parser->arena};
    for (const ArbItem *item = arb_items; item->pattern; item++) {
        const Match match = match_pattern(item->pattern, path);
        if (!arb_stages_have(item->stages, parser->program->stage) || match.length < longest)
            continue;
        if (match.length > longest)
            words = (Text){.arena = parser->arena};
        longest = match.length;
        const char *word =
            arena_format(parser->arena, "'%.*s'", (int)match.wanted.size, match.wanted.data);
        if (!strstr(text_string(&words), word))
            text_format(&words, "%s%s", words.size > 0 ? ", " : "", word);
    }
    if (longest >= path->count) {
        const ArbToken last = path->segments[path->count - 1].word;
        return arb_fail(parser, last.location, "expected a dot after '%s', and then one of %s",
                        arb_token_text(parser, last), text_string(&words));
    }
    parser->token = path->segments[longest].word;
    return arb_expected(parser, arena_format(parser->arena, "one of %s", text_string(&words)));
}

static bool item_path(ArbParser *parser, ArbContext context, ArbBinding *binding, unsigned *count)
{
    const BindingPath path = peek_path(parser);
    Match best = {0};
    for (const ArbItem *item = arb_items; item->pattern; item++) {
        if (item->pattern[0] != parser->token.text.data[0] ||
            !arb_stages_have(item->stages, parser->program->stage))
            continue;
        const Match match = match_pattern(item->pattern, &path);
        if (match.is_whole && match.length > best.length) {
            best = match;
            binding->item = item;
        }
    }
    if (!binding->item)
        return fail_path(parser, &path);
    const bool allows_range = context == ARB_AS_ARRAY_ITEM && arb_item_is_bank(binding->item);
    for (size_t i = 0; i < best.length; i++) {
        if (i > 0 && !arb_expect(parser, "."))
            return false;
        arb_advance(parser);
        if (i == 0 || i != best.indexed || !(best.needs_index || path.segments[i].has_index))
            continue;
        if (binding->item->kind == ARB_RESULT_COLOR && !parser->program->options.draw_buffers)
            return arb_fail(parser, parser->token.location,
                            "result.color takes an index only after OPTION ARB_draw_buffers");
        if (!take_index(parser, binding->item, allows_range, &binding->index, count))
            return false;
    }
    return true;
}

static bool accept_suffix(ArbParser *parser, const char *word)
{
    ArbLexer lexer = parser->lexer;
    lexer.comments = NULL;
    if (!arb_token_is(parser->token, ".") || !arb_token_is(arb_lexer_next(&lexer), word))
        return false;
    arb_advance(parser);
    arb_advance(parser);
    return true;
}

static bool matrix_rows(ArbParser *parser, ArbContext context, ArbBinding *binding, unsigned *count)
{
    for (unsigned i = ARB_INVERSE; i < ARB_MODIFIER_COUNT && !binding->modifier; i++) {
        if (accept_suffix(parser, arb_modifier_name(i)))
            binding->modifier = (ArbModifier)i;
    }
    if (accept_suffix(parser, "row"))
        return take_index(parser, NULL, context == ARB_AS_ARRAY_ITEM, &binding->row, count);
    *count = 4;
    return context == ARB_AS_ARRAY_ITEM ||
           arb_fail(parser, parser->token.location,
                    "expected '.row[n]': only a PARAM array can bind a whole matrix");
}

/* ARB_vertex_program, section 2.14.3.1. */
static bool take_slot(ArbParser *parser, ArbBinding binding, Location location)
{
    const ArbItemKind kind = binding.item->kind;
    if ((kind == ARB_ITEM_WEIGHT || kind == ARB_ITEM_MATRIX_INDEX) && binding.index % 4 != 0)
        return arb_fail(parser, location, "the index must be a multiple of 4");
    const int slot = arb_item_slot(binding.item, binding.index);
    if (slot < 0)
        return true;
    if (parser->slots[slot] && parser->slots[slot] != binding.item)
        return arb_fail(parser, location,
                        "vertex.attrib[%d] and the conventional attribute that shares its place "
                        "cannot both be bound",
                        slot);
    parser->slots[slot] = binding.item;
    parser->program->attribute_slots |= 1U << (unsigned)slot;
    return true;
}

static bool fits_context(ArbParser *parser, ArbContext context, const ArbItem *item, Location at)
{
    const bool is_attribute = arb_item_is_attribute(item);
    const bool is_result = arb_item_is_result(item);
    switch (context) {
    case ARB_AS_SOURCE:
        return !is_result || arb_fail(parser, at, "a result cannot be read");
    case ARB_AS_ATTRIBUTE:
        return is_attribute || arb_fail(parser, at, "ATTRIB binds an attribute, such as %s.color",
                                        arb_stage_name(parser->program->stage));
    case ARB_AS_RESULT:
        return is_result || arb_fail(parser, at, "this is read-only: expected a result");
    case ARB_AS_PARAMETER:
    case ARB_AS_ARRAY_ITEM:
        break;
    }
    return !(is_attribute || is_result) ||
           arb_fail(parser, at, "PARAM binds a constant, state or a program parameter");
}

bool arb_binding(ArbParser *parser, ArbContext context, ArbBinding *binding, unsigned *count)
{
    const ArbToken first = parser->token;
    ArbProgram *program = parser->program;
    *binding = (ArbBinding){0};
    *count = 1;
    if (first.kind != ARB_TOKEN_WORD)
        return fits_context(parser, context, NULL, first.location) && constant(parser, binding);
    if (!arb_starts_binding(parser))
        return arb_expected(parser, "a binding");
    if (!item_path(parser, context, binding, count) ||
        !fits_context(parser, context, binding->item, first.location))
        return false;
    if (arb_item_is_matrix(binding->item))
        return matrix_rows(parser, context, binding, count);
    if (arb_item_is_attribute(binding->item) && program->stage == STAGE_VERTEX)
        return take_slot(parser, *binding, first.location);
    if (arb_item_is_result(binding->item))
        vec_push(parser->arena, &program->mentions,
                 (ArbMention){*binding, arb_span_from(parser, first)});
    return true;
}
