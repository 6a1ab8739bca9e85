#include "capture/proposal/wishes.h"

#include "core/base/file.h"
#include "core/pipeline/parameters.h"
#include "core/yaml/writer.h"

enum { WISHES_VERSION = 1, MAX_WISHES_BYTES = 1 << 20 };

static bool read_range(const YamlNode *node, ParameterWish *wish, Error *error)
{
    wish->has_range = node != NULL;
    if (node && yaml_count(node) == 2 &&
        !(yaml_get_double(yaml_item(node, 0), &wish->range[0], error) &&
          yaml_get_double(yaml_item(node, 1), &wish->range[1], error)))
        return false;
    return !node || (yaml_count(node) == 2 && wish->range[0] <= wish->range[1]) ||
           yaml_fail(node, error, "a range is [lowest, highest]");
}

/* A bare word is the new name. */
static bool read_wish(Arena *arena, const YamlNode *node, bool is_length, ParameterWish *wish,
                      Error *error)
{
    *wish = (ParameterWish){node->key, yaml_key_location(node), .name = node->key};
    const bool is_bare = !is_length && node->text && node->text[0] != '\0';
    const YamlNode *name = is_bare ? node : yaml_find(node, "name");
    if ((!is_bare &&
         !yaml_expect_map(
             node, is_length ? YAML_KEYS("arrays") : YAML_KEYS("name", "range", "fixed"), error)) ||
        (is_length && !yaml_require(node, "arrays", error)) ||
        !yaml_get_string(name, &wish->name, error) ||
        !read_range(yaml_find(node, "range"), wish, error) ||
        !yaml_get_bool(yaml_find(node, "fixed"), &wish->is_fixed, error) ||
        !yaml_get_strings(arena, yaml_find(node, "arrays"), &wish->arrays, error))
        return false;
    if (parameter_name_is_valid(wish->name))
        return true;
    error_set_at(error, ERROR_INPUT, name ? name->location : wish->location,
                 "'%.80s' cannot name a parameter", wish->name);
    error_hint(error, PARAMETER_NAME_RULE);
    return false;
}

static bool read_section(Arena *arena, const YamlNode *section, bool is_length,
                         ParameterWishList *list, Error *error)
{
    if (!yaml_expect_map(section, NULL, error))
        return false;
    for (size_t i = 0; section && i < section->count; i++) {
        ParameterWish wish;
        if (!read_wish(arena, &section->items[i], is_length, &wish, error))
            return false;
        vec_push(arena, list, wish);
    }
    return true;
}

bool wishes_load(Arena *arena, const char *path, ParameterWishes *wishes, Error *error)
{
    Bytes contents;
    const YamlNode *root = file_read(arena, path, MAX_WISHES_BYTES, &contents, error)
                               ? yaml_parse(arena, path, contents, error)
                               : NULL;
    *wishes = (ParameterWishes){0};
    return root && yaml_expect_version(root, "version", WISHES_VERSION, error) &&
           yaml_expect_map(root, YAML_KEYS("version", "parameters", "lengths"), error) &&
           read_section(arena, yaml_find(root, "parameters"), false, &wishes->parameters, error) &&
           read_section(arena, yaml_find(root, "lengths"), true, &wishes->lengths, error);
}

static void write_wish(YamlWriter *writer, const ParameterWish *wish)
{
    yaml_open_map(writer, wish->key, YAML_INLINE);
    yaml_put_string(writer, "name", wish->name);
    if (wish->has_range)
        yaml_put_floats(writer, "range",
                        (const float[]){(float)wish->range[0], (float)wish->range[1]}, 2);
    yaml_close(writer);
}

static void offer_length(Arena *arena, YamlWriter *writer, const ParameterWish *length)
{
    Text arrays = {.arena = arena};
    for (size_t i = 0; i < length->arrays.count; i++)
        text_format(&arrays, "%s%s", i > 0 ? ", " : "", length->arrays.items[i]);
    yaml_put_comment(writer, NULL);
    yaml_put_comment(writer, "If each result depends only on the inputs at its own place, the "
                             "arrays can be shorter too:");
    yaml_put_comment(writer, "lengths:");
    yaml_put_comment(
        writer, arena_format(arena, "  %s: {arrays: [%s]}", length->key, text_string(&arrays)));
}

Bytes wishes_text(Arena *arena, const ParameterWishes *wishes, const Strings *meanings)
{
    YamlWriter writer = {.text = {.arena = arena}};
    yaml_put_comment(&writer,
                     "Each new capture into this folder reads this file, and leaves it as it is.");
    yaml_put_comment(&writer,
                     "Change a name, give a range, or keep the captured value with `fixed: true`.");
    yaml_put_integer(&writer, "version", WISHES_VERSION);
    yaml_open_map(&writer, "parameters", YAML_LINES);
    for (size_t i = 0; i < wishes->parameters.count; i++) {
        yaml_put_comment(&writer, meanings->items[i]);
        write_wish(&writer, &wishes->parameters.items[i]);
    }
    yaml_close(&writer);
    for (size_t i = 0; i < wishes->lengths.count; i++)
        offer_length(arena, &writer, &wishes->lengths.items[i]);
    return yaml_finish(&writer);
}
