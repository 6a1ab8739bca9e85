/* Reads and writes usage.yaml. */
#include "capture/usage.h"
#include "core/pipeline/pipeline_file.h"
#include "core/yaml/writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { USAGE_VERSION = 1, MOST_BITS = 64, HASH_DIGITS = 16 };

static const char file_name[] = "usage.yaml";
static const char unused_folder[] = "unused";

static const char *const item_names[USED_ITEM_COUNT + 1] = {
    "textures",   "renderbuffers", "framebuffers", "buffers",  "vertex_arrays",
    "assemblies", "glsl_objects",  "lists",        "queries",  "contexts",
    "buffer_kib", "list_kib",      "planes",       "plane_kib"};
const Names usage_item_names = {"item", item_names, USED_ITEM_COUNT};

static void put_names(YamlWriter *writer, const char *key, const Strings *names)
{
    yaml_open_list(writer, key, YAML_LINES);
    for (size_t i = 0; i < names->count; i++)
        yaml_put_string(writer, NULL, names->items[i]);
    yaml_close(writer);
}

static void put_shaders(YamlWriter *writer, const GivenShaders *shaders)
{
    Arena *arena = writer->text.arena;
    yaml_open_list(writer, "shaders", YAML_LINES);
    for (size_t i = 0; i < shaders->count; i++) {
        yaml_open_map(writer, NULL, YAML_INLINE);
        yaml_put_string(writer, "given",
                        arena_format(arena, "%016" PRIx64, shaders->items[i].given));
        yaml_put_string(writer, "captured",
                        arena_format(arena, "%016" PRIx64, shaders->items[i].captured));
        yaml_close(writer);
    }
    yaml_close(writer);
}

bool usage_to_bundle(Arena *arena, const Usage *usage, Bundle *bundle, Error *error)
{
    YamlWriter writer = {.text = {.arena = arena}};
    yaml_put_comment(&writer, "What the program took of GL. `glstep bridge` reads this.");
    yaml_put_integer(&writer, "version", USAGE_VERSION);
    yaml_open_map(&writer, "peaks", YAML_LINES);
    for (UsageItem item = 0; item < USED_ITEM_COUNT; item++)
        yaml_put_integer(&writer, item_names[item], (long long)usage->peaks[item]);
    yaml_close(&writer);
    yaml_open_map(&writer, "window", YAML_INLINE);
    yaml_put_integer(&writer, "red_bits", usage->window.red_bits);
    yaml_put_integer(&writer, "alpha_bits", usage->window.alpha_bits);
    yaml_put_integer(&writer, "depth_bits", usage->window.depth_bits);
    yaml_put_integer(&writer, "stencil_bits", usage->window.stencil_bits);
    yaml_put_bool(&writer, "double", usage->window.is_double);
    yaml_close(&writer);
    yaml_put_bool(&writer, "follows_mesa", usage->follows_mesa);
    yaml_put_bool(&writer, "unused_draws", usage->unused != NULL);
    put_shaders(&writer, &usage->shaders);
    put_names(&writer, "calls", &usage->calls);
    put_names(&writer, "imports", &usage->imports);
    vec_push(arena, bundle, (BundleFile){file_name, yaml_finish(&writer)});

    Bundle unused = {0};
    if (usage->unused && !pipeline_to_bundle(arena, usage->unused, &unused, error))
        return false;
    for (size_t i = 0; i < unused.count; i++)
        vec_push(arena, bundle,
                 (BundleFile){path_join(arena, unused_folder, unused.items[i].name),
                              unused.items[i].contents});
    return true;
}

static bool read_peaks(const YamlNode *map, Usage *usage, Error *error)
{
    bool ok = yaml_expect_map(map, item_names, error);
    for (UsageItem item = 0; ok && item < USED_ITEM_COUNT; item++)
        ok = yaml_get_size(yaml_find(map, item_names[item]), 0, INT32_MAX, &usage->peaks[item],
                           error);
    return ok;
}

static bool read_bits(const YamlNode *map, const char *key, long *bits, Error *error)
{
    int value = 0;
    const bool ok = yaml_get_int(yaml_find(map, key), 0, MOST_BITS, &value, error);
    *bits = value;
    return ok;
}

static bool read_window(const YamlNode *map, WindowFormat *window, Error *error)
{
    return yaml_expect_map(
               map, YAML_KEYS("red_bits", "alpha_bits", "depth_bits", "stencil_bits", "double"),
               error) &&
           read_bits(map, "red_bits", &window->red_bits, error) &&
           read_bits(map, "alpha_bits", &window->alpha_bits, error) &&
           read_bits(map, "depth_bits", &window->depth_bits, error) &&
           read_bits(map, "stencil_bits", &window->stencil_bits, error) &&
           yaml_get_bool(yaml_find(map, "double"), &window->is_double, error);
}

static bool read_hash(const YamlNode *map, const char *key, uint64_t *hash, Error *error)
{
    const YamlNode *node = yaml_require(map, key, error);
    const char *text = "";
    if (!node || !yaml_get_string(node, &text, error))
        return false;
    *hash = strtoull(text, NULL, 16);
    return (strspn(text, "0123456789abcdef") == HASH_DIGITS && !text[HASH_DIGITS]) ||
           yaml_fail(node, error, "a hash has %d hexadecimal digits", HASH_DIGITS);
}

static bool read_shaders(Arena *arena, const YamlNode *list, GivenShaders *shaders, Error *error)
{
    bool ok = yaml_expect_list(list, error);
    for (size_t i = 0; ok && list && i < list->count; i++) {
        const YamlNode *map = &list->items[i];
        GivenShader shader = {0};
        ok = yaml_expect_map(map, YAML_KEYS("given", "captured"), error) &&
             read_hash(map, "given", &shader.given, error) &&
             read_hash(map, "captured", &shader.captured, error);
        vec_push(arena, shaders, shader);
    }
    return ok;
}

bool usage_load(Arena *arena, const char *folder, Usage *usage, Error *error)
{
    const char *path = path_join(arena, folder, file_name);
    if (!path_exists(path)) {
        error_set(error, ERROR_INPUT, "%s is missing", path);
        error_hint(error,
                   "Give a folder that `glstep capture` wrote. Capture again if it is an old one.");
        return false;
    }
    Bytes contents;
    const YamlNode *root =
        file_read_inside(arena, folder, file_name, YAML_MAX_BYTES, &contents, error)
            ? yaml_parse(arena, path, contents, error)
            : NULL;
    bool has_unused = false;
    *usage = (Usage){0};
    if (!root || !yaml_expect_version(root, "version", USAGE_VERSION, error) ||
        !yaml_expect_map(root,
                         YAML_KEYS("version", "peaks", "window", "follows_mesa", "unused_draws",
                                   "shaders", "calls", "imports"),
                         error) ||
        !read_peaks(yaml_find(root, "peaks"), usage, error) ||
        !read_window(yaml_find(root, "window"), &usage->window, error) ||
        !yaml_get_bool(yaml_find(root, "follows_mesa"), &usage->follows_mesa, error) ||
        !yaml_get_bool(yaml_find(root, "unused_draws"), &has_unused, error) ||
        !read_shaders(arena, yaml_find(root, "shaders"), &usage->shaders, error) ||
        !yaml_get_strings(arena, yaml_find(root, "calls"), &usage->calls, error) ||
        !yaml_get_strings(arena, yaml_find(root, "imports"), &usage->imports, error))
        return false;
    usage->unused = has_unused
                        ? pipeline_load(arena, path_join(arena, folder, unused_folder), NULL, error)
                        : NULL;
    return !has_unused || usage->unused;
}
