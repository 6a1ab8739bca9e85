/* C's `#` operator, by which programs keep a shader unquoted: STRINGIFY(void main() { ... }). */
#include "shader/glsl/preprocessor.h"

/* C drops comments, but the translation should have them. Between statements a new line changes
 * nothing. */
static void add_comment(Excerpt *excerpt, const char *before, const char *comment, Location place)
{
    const Text *text = &excerpt->text;
    if (comment && !strstr(comment, "*/") &&
        (text->size == 0 || strchr(";{}\n", text->data[text->size - 1])))
        excerpt_add(excerpt,
                    bytes_of_string(arena_format(text->arena, "%s/* %s */\n", before, comment)),
                    place);
}

/* A `\n` in the argument comes out as an escape. That is how directives are written there. */
static bool is_escape(Tokens tokens, size_t at)
{
    return token_is(&tokens.items[at], "\\") && at + 1 < tokens.count &&
           !tokens.items[at + 1].after_space && strchr("nrt", tokens.items[at + 1].word->text[0]);
}

Token tokens_to_string(Preprocessor *pp, Tokens tokens, const Token *at)
{
    Excerpt excerpt = {.text.arena = pp->arena};
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        Location place = token_place(token);
        add_comment(&excerpt, "\n", token->comment, place);
        if (i > 0 && (token->after_space || token->starts_line))
            excerpt_add(&excerpt, bytes_of_string(" "), place);
        const char *text = token->word->text;
        if (is_escape(tokens, i)) {
            token = &tokens.items[++i];
            excerpt_add(&excerpt, bytes_of_string(token->word->text[0] == 'n' ? "\n" : " "), place);
            text = token->word->text + 1;
            place.column += 2;
        }
        excerpt_add(&excerpt, bytes_of_string(text), place);
        add_comment(&excerpt, " ", token->remark, place);
    }
    preprocessor_spend(pp, excerpt.text.size / STRING_BYTES_A_TOKEN, at);
    Token string = *at;
    string.kind = TOKEN_STRING;
    string.word = word_of_string(pp->arena, &excerpt);
    return string;
}
