#include "conformance/markup.h"

#include "core/base/unicode.h"

const char *markup_clean(Arena *arena, const char *string)
{
    Text text = {.arena = arena};
    for (const char *at = utf8_repair(arena, bytes_of_string(string ? string : "")).data; *at;
         at++) {
        const bool is_control =
            *at == 0x7f || ((unsigned char)*at < ' ' && *at != '\n' && *at != '\t');
        if (*at != '\r')
            text_append(&text, is_control ? "?" : at, 1);
    }
    return text_string(&text);
}

const char *markup_escape(Arena *arena, const char *string)
{
    static const char *const entities[128] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;",
    };
    Text text = {.arena = arena};
    for (const char *at = markup_clean(arena, string); *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte < COUNT_OF(entities) && entities[byte])
            text_add(&text, entities[byte]);
        else
            text_add_char(&text, *at);
    }
    return text_string(&text);
}
