/* Reserved words and fresh names. */
#include "core/base/ascii.h"
#include "shader/tree/builtin.h"
#include "shader/tree/keyword.h"

#include <string.h>

/* Section 3.6 of each specification.   */
static const char used_words[] =
    " attribute const uniform varying break continue do for while if else in out inout true false"
    " discard return struct ";
static const char unused_words[] =
    " asm class union enum typedef template this packed goto switch default inline noinline "
    "volatile"
    " public static extern external interface long short double half fixed unsigned input output"
    " hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler3DRect sizeof cast namespace "
    "using ";

static const char *const dialect_words[] = {
    [DIALECT_110] = " ",
    [DIALECT_120] = " centroid invariant lowp mediump highp precision ",
    [DIALECT_ES100] = " invariant lowp mediump highp precision flat superp ",
};

/* Later versions and extensions took these, and some compilers refuse them in any version. */
static const char later_words[] =
    " uint uvec2 uvec3 uvec4 case smooth noperspective layout common partition active filter patch"
    " sample subroutine precise coherent restrict readonly writeonly buffer shared resource"
    " row_major texture main defined ";

bool word_is_keyword(const char *word, Dialect dialect)
{
    Type type;
    if (type_parse(word, &type))
        return dialect == DIALECT_120 || !type_is_matrix(type) || !strchr(word, 'x');
    return list_has_word(used_words, word) || list_has_word(unused_words, word) ||
           list_has_word(dialect_words[dialect], word);
}

bool word_is_unused_keyword(const char *word)
{
    return list_has_word(unused_words, word);
}

static bool has_reserved_prefix(const char *name)
{
    return string_starts_with(name, "gl_") || string_starts_with(name, "GL_");
}

bool name_is_reserved(const char *name)
{
    return has_reserved_prefix(name) || strstr(name, "__") || word_is_keyword(name, DIALECT_120) ||
           list_has_word(dialect_words[DIALECT_ES100], name);
}

bool tree_has_name(const Tree *tree, const char *name)
{
    return map_find(&tree->names, bytes_of_string(name)) != NULL;
}

void tree_take_name(Tree *tree, const char *name)
{
    if (!tree_has_name(tree, name))
        map_put(tree->arena, &tree->names, arena_string(tree->arena, name), NULL);
}

void tree_take_names(Tree *tree, const Tree *other)
{
    for (size_t i = 0; i < other->names.capacity; i++)
        if (other->names.entries[i].key)
            tree_take_name(tree, other->names.entries[i].key);
}

/* Keeps letters and digits, with single underscores for all else. */
static const char *legal_spelling(Arena *arena, const char *wanted)
{
    Text text = {.arena = arena};
    if (is_digit(wanted[0]) || wanted[0] == '\0')
        text_add_char(&text, 'v');
    for (const char *c = wanted; *c; c++) {
        if (is_letter(*c) || is_digit(*c))
            text_add_char(&text, *c);
        else if (text.size == 0 || text.data[text.size - 1] != '_')
            text_add_char(&text, '_');
    }
    const char *name = text_string(&text);
    if (has_reserved_prefix(name) || strcmp(name, "gl") == 0 || strcmp(name, "GL") == 0)
        return arena_format(arena, "my_%s", name);
    if (name_is_reserved(name) || list_has_word(later_words, name) || builtin_find(name))
        return arena_format(arena, "%s_", name);
    return name;
}

/* A name's entry keeps the last number that was put after it, so that no number is tried twice. */
const char *tree_fresh_name(Tree *tree, const char *wanted)
{
    const char *stem = legal_spelling(tree->arena, wanted);
    const char *name = stem;
    if (tree_has_name(tree, stem)) {
        uintptr_t tried = (uintptr_t)map_get(&tree->names, stem);
        const char *joint = string_ends_with(stem, "_") ? "" : "_";
        do
            name = arena_format(tree->arena, "%s%s%zu", stem, joint, (size_t)++tried + 1);
        while (tree_has_name(tree, name));
        map_put(tree->arena, &tree->names, stem, (void *)tried);
    }
    map_put(tree->arena, &tree->names, name, NULL);
    return name;
}

void tree_note_origin(Tree *tree, const char *name, const char *origin)
{
    if (!string_equal(name, origin))
        map_put(tree->arena, &tree->origins, name, arena_string(tree->arena, origin));
}
