#include "migrate/translate/c_header.h"

#include "core/base/ascii.h"
#include "core/base/file.h"
#include "migrate/emit/code.h"

static const char *variable_name(Arena *arena, const Translation *translations, size_t count,
                                 const Translation *translation)
{
    const Subject *original = translation->original;
    size_t namesakes = 0;
    for (size_t i = 0; i < count; i++)
        namesakes += string_equal(translations[i].original->name, original->name);
    if (original->is_in_string && namesakes == 1 && !translation->is_part)
        return original->name;
    const char *file = translation->shader->file;
    const char *extension = path_extension(file);
    return arena_format(arena, "%.*s_%s", (int)(extension - file), file, extension + 1);
}

Bytes translations_as_c(Arena *arena, const Translation *translations, size_t count)
{
    Code code = code_new(arena, 0);
    Map taken = {0};
    for (size_t i = 0; i < count; i++) {
        const char *name = variable_name(arena, translations, count, &translations[i]);
        if (i > 0)
            code_blank(&code);
        code_line(&code, "static const char %s[] =",
                  c_identifier(arena, &taken, is_digit(*name) ? "shader" : "", name));
        code_long_string(&code, translations[i].shader->source);
    }
    return text_bytes(&code.text);
}
