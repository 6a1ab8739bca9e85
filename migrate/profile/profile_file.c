/* Reads and writes profiles. The built-in ones are files of the same format, in gpus/. */
#include "migrate/profile/profile.h"

#include "core/base/embedded.h"
#include "core/base/file.h"
#include "core/yaml/writer.h"

#include <string.h>

extern const EmbeddedFile profile_gpus[];

enum { MEDIUMP_BITS = 10, HIGHP_BITS = 16, MAX_LIMIT = 1 << 30 };

typedef struct LimitKey {
    const char *key;
    size_t offset;
    int least;
} LimitKey;

#define LIMIT_KEY(member, least)                                                                   \
    {                                                                                              \
#member, offsetof(Limits, member), least                                                   \
    }

static const LimitKey limit_keys[] = {
    LIMIT_KEY(texture_size, 1),
    LIMIT_KEY(texture_units, 1),
    LIMIT_KEY(vertex_texture_units, 0),
    LIMIT_KEY(attributes, 1),
    LIMIT_KEY(varying_vectors, 1),
    LIMIT_KEY(vertex_uniform_vectors, 1),
    LIMIT_KEY(fragment_uniform_vectors, 1),
    LIMIT_KEY(fragment_precision_bits, 1),
};

static int *limit_at(Limits *limits, const LimitKey *key)
{
    return (int *)((char *)limits + key->offset);
}

static bool check_keys(const YamlNode *root, Error *error)
{
    static const char *const others[] = {"version", "profile", "extensions", "general_loops",
                                         "conditional_lookups"};
    const char *keys[COUNT_OF(others) + COUNT_OF(limit_keys) + 1] = {0};
    memcpy(keys, others, sizeof others);
    for (size_t i = 0; i < COUNT_OF(limit_keys); i++)
        keys[COUNT_OF(others) + i] = limit_keys[i].key;
    return yaml_expect_map(root, keys, error);
}

/* A driver's whole list may be pasted in, so names that glstep has no use for are passed over. */
static bool read_extensions(Arena *arena, const YamlNode *node, Profile *profile, Error *error)
{
    profile->extensions = node ? 0 : ES_EXTENSIONS_ALL;
    Strings names = {0};
    if (node && !yaml_get_strings(arena, node, &names, error))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        if (string_starts_with(names.items[i], "GL_"))
            profile->extensions |= es_extensions_in(names.items[i]);
        else if (!es_extensions_add(&profile->extensions, names.items[i], node->location, error))
            return false;
    }
    return true;
}

const Profile *profile_parse(Arena *arena, const char *file, Bytes contents, Error *error)
{
    const YamlNode *root = yaml_parse(arena, file, contents, error);
    if (!root)
        return NULL;
    if (!yaml_find(root, "profile")) {
        error_set_at(error, ERROR_INPUT, root->location,
                     "this is no profile: it lacks the key 'profile'");
        error_hint(error, "'glstep info --profile FILE' writes one");
        return NULL;
    }
    Profile *profile = arena_new(arena, Profile);
    profile->limits.draw_buffers = 1;
    if (!yaml_expect_version(root, "version", PROFILE_FILE_VERSION, error) ||
        !check_keys(root, error) ||
        !yaml_get_string(yaml_find(root, "profile"), &profile->name, error) ||
        !read_extensions(arena, yaml_find(root, "extensions"), profile, error) ||
        !yaml_get_bool(yaml_find(root, "general_loops"), &profile->general_loops, error) ||
        !yaml_get_bool(yaml_find(root, "conditional_lookups"), &profile->conditional_lookups,
                       error))
        return NULL;
    for (const LimitKey *key = limit_keys; key < limit_keys + COUNT_OF(limit_keys); key++) {
        const YamlNode *node = yaml_require(root, key->key, error);
        if (!node ||
            !yaml_get_int(node, key->least, MAX_LIMIT, limit_at(&profile->limits, key), error))
            return NULL;
    }
    return profile;
}

/* "Mali-400", "mali400" and "Mali 400" are one name. */
static const char *plain_name(Arena *arena, const char *name, size_t length)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < length; i++)
        if (!strchr("-_ ", name[i]))
            text_add_char(&text,
                          (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] - 'A' + 'a' : name[i]));
    return text_string(&text);
}

static const EmbeddedFile *find_gpu(Arena *arena, const char *name)
{
    for (const EmbeddedFile *gpu = profile_gpus; gpu->name; gpu++) {
        if (string_equal(plain_name(arena, gpu->name, strcspn(gpu->name, ".")),
                         plain_name(arena, name, strlen(name))))
            return gpu;
    }
    return NULL;
}

bool profile_is_built_in(Arena *arena, const char *name)
{
    return find_gpu(arena, name) != NULL;
}

const Profile *profile_load(Arena *arena, const char *name, Error *error)
{
    const EmbeddedFile *gpu = find_gpu(arena, name);
    if (gpu)
        return profile_parse(arena, gpu->name, bytes_of_string(gpu->text), error);
    if (!path_exists(name)) {
        Text known = {.arena = arena};
        for (gpu = profile_gpus; gpu->name; gpu++)
            text_format(&known, "%.*s, ", (int)strcspn(gpu->name, "."), gpu->name);
        error_set(error, ERROR_USAGE, "there is no profile or file '%s'", name);
        error_hint(error, "choose from %sor a file that 'glstep info --profile FILE' wrote",
                   text_string(&known));
        return NULL;
    }
    Bytes contents;
    return file_read(arena, name, YAML_MAX_BYTES, &contents, error)
               ? profile_parse(arena, name, contents, error)
               : NULL;
}

Bytes profile_text(Arena *arena, const DriverInfo *driver, int measured_bits)
{
    YamlWriter writer = {.text = {.arena = arena}};
    Limits limits = driver->limits;
    limits.fragment_precision_bits = measured_bits > 0 ? measured_bits : MEDIUMP_BITS;
    yaml_put_comment(&writer, "A GPU's limits, for glstep's --profile.");
    yaml_put_integer(&writer, "version", PROFILE_FILE_VERSION);
    yaml_put_string(&writer, "profile", driver->renderer);
    for (const LimitKey *key = limit_keys; key < limit_keys + COUNT_OF(limit_keys); key++)
        yaml_put_integer(&writer, key->key, *limit_at(&limits, key));
    yaml_put_comment(
        &writer, measured_bits > 0
                     ? "That precision was measured with a draw."
                     : "That precision was not measured. It is the least that GLSL ES promises.");
    yaml_open_list(&writer, "extensions", driver->extensions ? YAML_LINES : YAML_INLINE);
    FOR_EACH_ES_EXTENSION (extension, driver->extensions)
        yaml_put_string(&writer, NULL, es_extension_name(extension));
    yaml_close(&writer);
    yaml_put_comment(&writer, NULL);
    yaml_put_comment(&writer, "No driver reports these two. Set them if the GPU's manual allows.");
    yaml_put_bool(&writer, "general_loops", false);
    yaml_put_bool(&writer, "conditional_lookups", false);
    return yaml_finish(&writer);
}

EsExtensions profile_extensions(const Profile *profile)
{
    return profile ? profile->extensions : ES_EXTENSIONS_ALL;
}

bool profile_lacks_highp(const Profile *profile)
{
    return profile && profile->limits.fragment_precision_bits < HIGHP_BITS;
}

/* Precision is left alone, so that profile_apply() is the one to explain a lack of it. */
Limits profile_narrow(const Profile *profile, Limits limits)
{
    Limits own = profile ? profile->limits : limits;
    own.fragment_precision_bits = limits.fragment_precision_bits;
    for (const LimitKey *key = limit_keys; key < limit_keys + COUNT_OF(limit_keys); key++)
        if (*limit_at(&own, key) < *limit_at(&limits, key))
            *limit_at(&limits, key) = *limit_at(&own, key);
    return limits;
}
