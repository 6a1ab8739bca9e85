/* A YAML file as a tree that knows where each value stood, with getters that explain a bad one. */
#ifndef GLSTEP_CORE_YAML_DOCUMENT_H
#define GLSTEP_CORE_YAML_DOCUMENT_H

#include "core/base/names.h"
#include "core/base/vec.h"

enum {
    YAML_MAX_BYTES = 64 << 20,
    YAML_MAX_MARKS = 6000000, /* commas, colons, dashes and brackets: a bound on the values */
    YAML_MAX_NESTING = 64,
    YAML_MAX_ALIASED = 1000000, /* values that aliases stand for, in all */
};

/* A key with nothing after it has an empty scalar, which also passes for an empty list or map. */
typedef enum YamlKind { YAML_SCALAR, YAML_LIST, YAML_MAP } YamlKind;

typedef struct YamlNode YamlNode;
struct YamlNode {
    YamlKind kind;
    Location location;
    const char *key; /* of a map's item; else NULL */
    unsigned key_line;
    unsigned key_column;
    const char *text;      /* of a scalar; else NULL */
    const YamlNode *items; /* of a list or map, in the file's order */
    size_t count;
};

/* Takes UTF-8 and UTF-16, any line ends, aliases and `<<` merges, and refuses a key given twice. */
const YamlNode *yaml_parse(Arena *arena, const char *file, Bytes contents, Error *error);

/* NULL if `map` is NULL, is no map, or lacks the key. */
const YamlNode *yaml_find(const YamlNode *map, const char *key);
/* The same, but that a missing key is an error. */
const YamlNode *yaml_require(const YamlNode *map, const char *key, Error *error);
Location yaml_key_location(const YamlNode *node);

/* For `return yaml_fail(node, error, ...)`: ERROR_INPUT at the node. */
#define yaml_fail(node, error, ...) fail_at((error), ERROR_INPUT, (node)->location, __VA_ARGS__)

/* All that follows succeeds on a NULL node and leaves `value` alone, so an optional key is read as
 * yaml_get_size(yaml_find(map, "seed"), 0, SIZE_MAX, &seed, error). */

/* `keys` ends with NULL; an unknown key gets a suggestion. NULL `keys` allows any. */
bool yaml_expect_map(const YamlNode *node, const char *const *keys, Error *error);
#define YAML_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
bool yaml_expect_list(const YamlNode *node, Error *error);

/* Where one value may stand for a list of one: the items of a list, or else the node itself. */
size_t yaml_count(const YamlNode *node);
NEVER_NULL const YamlNode *yaml_item(const YamlNode *node, size_t index);

bool yaml_get_string(const YamlNode *node, const char **value, Error *error);
/* Appends a list of strings, or one. */
bool yaml_get_strings(Arena *arena, const YamlNode *node, Strings *values, Error *error);
bool yaml_get_bool(const YamlNode *node, bool *value, Error *error);
bool yaml_get_int(const YamlNode *node, int min, int max, int *value, Error *error);
bool yaml_get_size(const YamlNode *node, size_t min, size_t max, size_t *value, Error *error);
/* Also takes .inf, -.inf and .nan. */
bool yaml_get_double(const YamlNode *node, double *value, Error *error);
bool yaml_get_choice(const YamlNode *node, const Names *names, int *value, Error *error);

/* Checks a format's version: `key` must be in `root`, with a value from 1 to `newest`. */
bool yaml_expect_version(const YamlNode *root, const char *key, int newest, Error *error);

#endif
