/* The names of extensions, and sets of them. */
#include "core/gl/extension.h"

#include "core/base/names.h"

#include <string.h>

typedef enum ExtensionUse { USE_ASKED, USE_ASSUMED } ExtensionUse;

static const char *const names[ES_EXTENSION_COUNT] = {
#define X(id, name, ...) name,
    ES_EXTENSIONS(X)
#undef X
};

static const struct {
    ExtensionUse use;
    EsExtensions required;
} table[ES_EXTENSION_COUNT] = {
#define X(id, name, apis, use, required, features) {USE_##use, required},
    ES_EXTENSIONS(X)
#undef X
};

const char *es_extension_name(EsExtension extension)
{
    return names[extension];
}

EsExtensions es_extensions_assumed(void)
{
    EsExtensions set = 0;
    for (EsExtension extension = 0; extension < ES_EXTENSION_COUNT; extension++)
        set |= (EsExtensions)(table[extension].use == USE_ASSUMED) << extension;
    return set;
}

EsExtensions es_extensions_complete(EsExtensions set)
{
    for (EsExtension extension = ES_EXTENSION_COUNT; extension-- > 0;)
        set |= set >> extension & 1U ? table[extension].required : 0;
    return set;
}

EsExtensions es_extensions_usable(EsExtensions set)
{
    for (EsExtension extension = 0; extension < ES_EXTENSION_COUNT; extension++) {
        if (table[extension].required & ~set)
            set &= ~((EsExtensions)1 << extension);
    }
    return set;
}

bool es_extensions_add(EsExtensions *set, const char *name, Location location, Error *error)
{
    static const Names known = {"extension", names, ES_EXTENSION_COUNT};
    for (EsExtension extension = 0; extension < ES_EXTENSION_COUNT; extension++) {
        if (string_equal(name, names[extension]) ||
            string_equal(name, names[extension] + strlen("GL_"))) {
            *set |= (EsExtensions)1 << extension;
            return true;
        }
    }
    names_report_unknown(&known, name, location, error);
    return false;
}

EsExtensions es_extensions_in(const char *list)
{
    EsExtensions set = 0;
    for (EsExtension extension = 0; extension < ES_EXTENSION_COUNT; extension++)
        set |= (EsExtensions)list_has_word(list, names[extension]) << extension;
    return set;
}

Strings es_extensions_names(Arena *arena, EsExtensions set)
{
    Strings list = {0};
    FOR_EACH_ES_EXTENSION (extension, set)
        vec_push(arena, &list, names[extension]);
    return list;
}

const char *es_extensions_text(Arena *arena, EsExtensions set, const char *separator)
{
    Text text = {.arena = arena};
    FOR_EACH_ES_EXTENSION (extension, set)
        text_format(&text, "%s%s", text.size > 0 ? separator : "", names[extension]);
    return text_string(&text);
}

void es_extensions_hint(Error *error, EsExtensions set)
{
    SCRATCH_ARENA(arena);
    if (set)
        error_hint(error, "Or, at gles2 on a GPU that has it: --extensions %s",
                   es_extensions_text(&arena, set, ","));
}
