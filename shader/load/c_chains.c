#include "shader/load/c_chains.h"

#include <string.h>

enum { TOKENS_IN_ACCESS = 4 }; /* .c_str() */

void gap_note(StringGap *gap, StringGap another)
{
    if (!gap->token)
        *gap = another;
}

static bool is_access(const Token *dot)
{
    return token_is(dot, ".") && dot[1].kind == TOKEN_NAME &&
           list_has_word("c_str str data", dot[1].word->text) && token_is(dot + 2, "(") &&
           token_is(dot + 3, ")");
}

static const StringVariable *variable_at(const StringFinder *finder, const Token *token)
{
    if (token->kind != TOKEN_NAME ||
        (strchr("=[(.", token[1].word->text[0]) && !is_access(token + 1)))
        return NULL;
    const StringVariable *variable = map_get(&finder->variables, token->word->text);
    return variable && variable->string ? variable : NULL;
}

bool chain_has_piece_at(const StringFinder *finder, const Token *token)
{
    return token->kind == TOKEN_STRING || variable_at(finder, token);
}

/* Whether every path to this place has given the variable its last value. */
static bool is_certain(const StringFinder *finder, const StringVariable *variable)
{
    const bool is_inside =
        !variable->block || (finder->brackets.count >= variable->depth &&
                             finder->brackets.items[variable->depth - 1] == variable->block);
    return !variable->is_in_branch && (variable->is_declared || is_inside);
}

static void take_piece(StringFinder *finder, StringChain *chain)
{
    Preprocessor *pp = &finder->pp;
    const Token *token = finder->at++;
    const StringVariable *variable = variable_at(finder, token);
    chain->pieces++;
    if (!variable) {
        excerpt_append(&chain->value, token->word->value);
        return;
    }
    finder->at += is_access(finder->at) ? TOKENS_IN_ACCESS : 0;
    if (preprocessor_spend(pp, variable->value.text.size / STRING_BYTES_A_TOKEN, token))
        excerpt_append(&chain->value, &variable->value);
    vec_push(pp->arena, &chain->variables, variable->string);
    gap_note(&chain->gap, variable->gap);
    if (!is_certain(finder, variable))
        gap_note(&chain->gap, (StringGap){token, .is_choice = true});
}

/* What stands between the pieces of a stream or a sum. False if its text is not known. */
static bool add_filler(StringChain *chain, const Token *token)
{
    const char *text = token->word->text;
    if (token->word->value)
        text = text_string(&token->word->value->text); /* a character, of which '\0' is nothing */
    else if (token_is(token, "endl"))
        text = "\n";
    else if (token->kind == TOKEN_PUNCTUATOR || list_has_word("std string ends", text))
        return true;
    else if (!token_is(token - 1, "<<") || text[strspn(text, "0123456789")] || *text == '0')
        return false;
    if (*text)
        excerpt_add(&chain->value, bytes_of_string(text), token_place(token));
    return true;
}

/* The expression's next piece from `at` on, or else the token that ends it. */
static const Token *seek_piece(const StringFinder *finder, StringChain *chain, const Token *at)
{
    for (unsigned depth = 0; at->kind != TOKEN_END; at++) {
        if (chain_has_piece_at(finder, at)) {
            chain->open += depth;
            break;
        }
        if (strchr(depth == 0 ? ";{}=,)" : ";{}", at->word->text[0]))
            break;
        depth += (unsigned)(token_is(at, "(") - token_is(at, ")"));
        if (!add_filler(chain, at))
            gap_note(&chain->gap, (StringGap){.token = at});
    }
    return at;
}

/* The name before a token of an expression, by which a message calls that expression. */
static const Token *nearest_name(const StringFinder *finder, const Token *token)
{
    enum { FARTHEST = 16 };
    for (const Token *at = token; at > finder->pp.tokens.items && token - at < FARTHEST; at--) {
        if (at[-1].kind == TOKEN_NAME)
            return at - 1;
    }
    return token;
}

/* After a piece: moves to the next one of its chain, if there is one. C++ may have put the pieces
 * in std::string(), or given them the suffix s. Any other parenthesis that closes before a + ends a
 * call or a choice. */
static bool find_next_piece(StringFinder *finder, StringChain *chain)
{
    const Token *at = finder->at;
    at += at[-1].kind == TOKEN_STRING && token_is(at, "s") && !at->after_space;
    size_t closed = 0;
    while (token_is(at + closed, ")"))
        closed++;
    if (closed > 0 && (token_is(at + closed, "+") || token_is(at + closed, "<<"))) {
        if (closed > chain->open)
            gap_note(&chain->gap, (StringGap){.token = nearest_name(finder, chain->first)});
        chain->open -= closed > chain->open ? chain->open : closed;
        at += closed;
    }
    const bool is_added = token_is(at, "+") || token_is(at, "<<");
    if (!is_added && at->kind != TOKEN_STRING && at->kind != TOKEN_NAME)
        return false;
    at = seek_piece(finder, chain, at);
    const bool is_found = chain_has_piece_at(finder, at);
    finder->at = is_found ? at : finder->at;
    return is_found;
}

/* Goes back over `(` and `std::string(`, and looks for an operand before them. */
static void look_before(const StringFinder *finder, StringChain *chain)
{
    const Token *first = finder->pp.tokens.items, *at = chain->first;
    if (at > first && at[-1].kind == TOKEN_NAME && !token_is(at - 1, "return"))
        chain->gap.token = at - 1;
    for (; at - first >= 2; at--) {
        const bool is_call = at[-2].kind == TOKEN_NAME &&
                             !list_has_word("string return", at[-2].word->text) &&
                             !(at - first > 2 && token_is(at - 3, "string"));
        if (token_is(at - 1, "(") && !is_call)
            chain->open++;
        else if (chain->open == 0 || !list_has_word("string std :: :", at[-1].word->text))
            break;
    }
    if (at > first && (token_is(at - 1, "+") || token_is(at - 1, "+=")))
        gap_note(&chain->gap, (StringGap){.token = nearest_name(finder, at)});
}

StringChain chain_read(StringFinder *finder)
{
    StringChain chain = {.value.text.arena = finder->pp.arena, .first = finder->at};
    look_before(finder, &chain);
    do
        take_piece(finder, &chain);
    while (find_next_piece(finder, &chain));
    return chain;
}

StringChain chain_read_operand(StringFinder *finder)
{
    StringChain chain = {.value.text.arena = finder->pp.arena, .first = finder->at};
    finder->at = seek_piece(finder, &chain, finder->at);
    for (bool more = chain_has_piece_at(finder, finder->at); more;
         more = find_next_piece(finder, &chain))
        take_piece(finder, &chain);
    return chain;
}
