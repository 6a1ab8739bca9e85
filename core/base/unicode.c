#include "core/base/unicode.h"

#include <iconv.h>
#include <stdint.h>
#include <string.h>

size_t utf8_length(Bytes text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;
    if (text.size == 0 || bytes[0] < 0x80)
        return text.size > 0 ? 1 : 0;
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > text.size)
        return 0;
    uint32_t point = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0U) != 0x80)
            return 0;
        point = point << 6U | (bytes[i] & 0x3fU);
    }
    const bool surrogate = point >= 0xd800 && point < 0xe000;
    return point >= lowest[length] && point <= 0x10ffff && !surrogate ? length : 0;
}

Bytes utf8_repair(Arena *arena, Bytes text)
{
    Text repaired = {.arena = arena};
    size_t copied = 0;
    for (size_t at = 0, length; at<text.size; at += length> 0 ? length : 1) {
        const unsigned char *c = (const unsigned char *)text.data + at;
        length = c[0] < 0x80 ? 1 : utf8_length((Bytes){text.data + at, text.size - at});
        const bool is_c1_control = length == 2 && c[0] == 0xc2 && c[1] < 0xa0;
        const bool is_noncharacter = length == 3 && c[0] == 0xef && c[1] == 0xbf && c[2] >= 0xbe;
        if (length > 0 && !is_c1_control && !is_noncharacter)
            continue;
        text_append(&repaired, text.data + copied, at - copied);
        text_add(&repaired, REPLACEMENT_CHARACTER);
        copied = at + (length > 0 ? length : 1);
    }
    if (copied == 0)
        return text;
    text_append(&repaired, text.data + copied, text.size - copied);
    return text_bytes(&repaired);
}

/* iconv() takes the byte order from the mark, and stops at each half of a broken surrogate pair. */
static Bytes from_utf16(Arena *arena, Bytes contents)
{
    size_t room = contents.size / 2 * 3; /* a unit of two bytes gives three at most */
    char *const text = arena_alloc(arena, room + 1, 1);
    char *in = (char *)contents.data, *out = text;
    size_t left = contents.size;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return contents;
    while (iconv(converter, &in, &left, &out, &room) == (size_t)-1 && left >= 2) {
        out = stpcpy(out, REPLACEMENT_CHARACTER);
        room -= strlen(REPLACEMENT_CHARACTER);
        in += 2;
        left -= 2;
    }
    iconv_close(converter);
    return (Bytes){text, (size_t)(out - text)};
}

Bytes unicode_to_utf8(Arena *arena, Bytes contents)
{
    if (bytes_start_with(contents, "\xff\xfe") || bytes_start_with(contents, "\xfe\xff"))
        return from_utf16(arena, contents);
    return bytes_start_with(contents, "\xef\xbb\xbf")
               ? (Bytes){contents.data + 3, contents.size - 3}
               : contents;
}
