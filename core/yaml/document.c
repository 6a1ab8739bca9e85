/* Builds the tree from libyaml's events, and holds the limits as it goes. */
#include "core/yaml/document.h"

#include "core/base/file.h"
#include "core/base/map.h"
#include "core/base/unicode.h"

#include <string.h>
#include <yaml.h>

/* The size and depth that a value would have with its aliases written out. A small file of aliases
 * can stand for a huge tree, so the limits apply to this. */
typedef struct Extent {
    size_t weight; /* values; a long scalar counts as several */
    int depth;     /* the deepest level that it reaches */
} Extent;

typedef struct Anchor {
    YamlNode node;
    Extent extent; /* the depth is counted from the node */
} Anchor;

typedef VEC(YamlNode) Nodes;

typedef struct YamlComposer {
    Arena *arena;
    Arena scratch;
    const char *file;
    Bytes source;
    bool repaired; /* libyaml refuses a byte that is not UTF-8 even in a comment */
    yaml_parser_t parser;
    yaml_event_t event;
    Nodes pending; /* the items of the lists and maps that are open */
    Map anchors;
    Extent extent; /* of all so far */
    size_t aliased;
    Error *error;
} YamlComposer;

enum { FEW_KEYS = 16, BYTES_A_WEIGHT = 64 };

static Location location_of(const YamlComposer *builder, yaml_mark_t mark)
{
    return (Location){builder->file, (unsigned)mark.line + 1, (unsigned)mark.column + 1};
}

static Location location_of_offset(const YamlComposer *builder, size_t offset)
{
    Location location = {builder->file, 1, 1};
    for (size_t i = 0; i < offset && i < builder->source.size; i++) {
        const bool ends_line = builder->source.data[i] == '\n';
        location.line += ends_line;
        location.column = ends_line ? 1 : location.column + 1;
    }
    return location;
}

static bool fail_syntax(YamlComposer *builder)
{
    const yaml_parser_t *parser = &builder->parser;
    const Location location = parser->error == YAML_READER_ERROR
                                  ? location_of_offset(builder, parser->problem_offset)
                                  : location_of(builder, parser->problem_mark);
    error_set_at(builder->error, ERROR_INPUT, location, "not valid YAML: %s",
                 parser->problem ? parser->problem : "out of memory");
    error_quote(builder->error, builder->source, location);
    if (parser->error == YAML_READER_ERROR)
        error_hint(builder->error, ENCODING_HINT);
    else if (strchr(builder->error->message, '\t'))
        error_hint(builder->error, "YAML cannot be indented with tabs: use spaces");
    else if (memmem(builder->source.data, builder->source.size, ":\xc2\xa0", 3))
        error_hint(builder->error, "a colon is followed by a no-break space: type an ordinary one");
    else if (parser->context)
        error_hint(builder->error, "%s that starts on line %zu", parser->context,
                   parser->context_mark.line + 1);
    return false;
}

static bool next_event(YamlComposer *builder)
{
    yaml_event_delete(&builder->event);
    return yaml_parser_parse(&builder->parser, &builder->event) || fail_syntax(builder);
}

static bool reach_depth(YamlComposer *builder, int depth, Location location)
{
    if (depth > YAML_MAX_NESTING)
        return fail_at(builder->error, ERROR_LIMIT, location,
                       "lists and maps nest deeper than the limit of %d", YAML_MAX_NESTING);
    builder->extent.depth = depth > builder->extent.depth ? depth : builder->extent.depth;
    return true;
}

static bool build_alias(YamlComposer *builder, int depth, YamlNode *node)
{
    const char *name = (const char *)builder->event.data.alias.anchor;
    const Anchor *anchor = map_get(&builder->anchors, name);
    if (!anchor)
        return yaml_fail(node, builder->error, "no anchor '&%.80s' is complete before here", name);

    builder->aliased += anchor->extent.weight;
    builder->extent.weight += anchor->extent.weight;
    if (builder->aliased > YAML_MAX_ALIASED)
        return fail_at(builder->error, ERROR_LIMIT, node->location,
                       "aliases stand for more than the limit of %d values", YAML_MAX_ALIASED);
    if (!reach_depth(builder, depth + anchor->extent.depth, node->location))
        return false;
    *node = anchor->node;
    return true;
}

static bool build_scalar(YamlComposer *builder, YamlNode *node)
{
    const size_t length = builder->event.data.scalar.length;
    node->text = arena_copy(builder->arena, builder->event.data.scalar.value, length);
    builder->extent.weight += length / BYTES_A_WEIGHT;
    /* A note can lose a character. A name cannot, since it would name something else. */
    if (builder->repaired && strstr(node->text, REPLACEMENT_CHARACTER) && !strchr(node->text, ' '))
        return yaml_fail(node, builder->error, "'%.80s' is not UTF-8\n  " ENCODING_HINT,
                         node->text);
    return strlen(node->text) == length || yaml_fail(node, builder->error, "text holds a NUL");
}

/* The keys of one map. Few are compared one by one, and more are hashed. */
typedef struct KeySet {
    size_t first; /* in YamlComposer.pending */
    Map hashed;
} KeySet;

static bool has_key(YamlComposer *builder, KeySet *keys, const char *key)
{
    const YamlNode *items = builder->pending.items;
    const size_t count = builder->pending.count - keys->first;
    if (count > FEW_KEYS) {
        for (size_t i = keys->hashed.count; i < count; i++)
            map_put(&builder->scratch, &keys->hashed, items[keys->first + i].key, NULL);
        return map_find(&keys->hashed, bytes_of_string(key)) != NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (string_equal(items[keys->first + i].key, key))
            return true;
    }
    return false;
}

/* `<<` brings in the items of other maps, where this one has none of that key. */
static bool merge_maps(YamlComposer *builder, KeySet *keys, const YamlNode *sources)
{
    for (size_t i = 0; i < yaml_count(sources); i++) {
        const YamlNode *source = yaml_item(sources, i);
        if (!yaml_expect_map(source, NULL, builder->error))
            return false;
        for (size_t j = 0; j < source->count; j++) {
            if (!has_key(builder, keys, source->items[j].key))
                vec_push(&builder->scratch, &builder->pending, source->items[j]);
        }
    }
    return true;
}

static bool build_node(YamlComposer *builder, int depth, YamlNode *node);

static bool build_pair(YamlComposer *builder, int depth, YamlNode *value)
{
    YamlNode key;
    if (!build_node(builder, depth, &key))
        return false;
    if (!key.text)
        return yaml_fail(&key, builder->error, "a key must be a word, not a list or map");
    if (!next_event(builder) || !build_node(builder, depth, value))
        return false;
    value->key = key.text;
    value->key_line = key.location.line;
    value->key_column = key.location.column;
    return true;
}

static bool build_map(YamlComposer *builder, int depth)
{
    KeySet keys = {.first = builder->pending.count};
    YamlNode merged = {.kind = YAML_LIST};
    while (next_event(builder)) {
        if (builder->event.type == YAML_MAPPING_END_EVENT)
            return merge_maps(builder, &keys, &merged);
        const bool is_plain = builder->event.type == YAML_SCALAR_EVENT &&
                              builder->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
        YamlNode item;
        if (!build_pair(builder, depth, &item))
            return false;
        const bool merges = is_plain && strcmp(item.key, "<<") == 0;
        if (merges ? merged.key != NULL : has_key(builder, &keys, item.key))
            return fail_at(builder->error, ERROR_INPUT, yaml_key_location(&item),
                           "the key '%.80s' is given twice", item.key);
        if (merges)
            merged = item;
        else
            vec_push(&builder->scratch, &builder->pending, item);
    }
    return false;
}

static bool build_list(YamlComposer *builder, int depth)
{
    while (next_event(builder)) {
        if (builder->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        YamlNode item;
        if (!build_node(builder, depth, &item))
            return false;
        vec_push(&builder->scratch, &builder->pending, item);
    }
    return false;
}

static bool build_collection(YamlComposer *builder, int depth, YamlNode *node)
{
    const size_t first = builder->pending.count;
    node->kind = builder->event.type == YAML_MAPPING_START_EVENT ? YAML_MAP : YAML_LIST;
    if (!reach_depth(builder, depth + 1, node->location) ||
        !(node->kind == YAML_MAP ? build_map(builder, depth + 1) : build_list(builder, depth + 1)))
        return false;
    node->count = builder->pending.count - first;
    YamlNode *items = arena_alloc(builder->arena, node->count, sizeof *items);
    if (node->count > 0)
        memcpy(items, builder->pending.items + first, node->count * sizeof *items);
    node->items = items;
    builder->pending.count = first;
    return true;
}

static const char *anchor_name(YamlComposer *builder)
{
    const yaml_event_t *event = &builder->event;
    const yaml_char_t *name = event->data.scalar.anchor;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        name = event->data.sequence_start.anchor;
    else if (event->type == YAML_MAPPING_START_EVENT)
        name = event->data.mapping_start.anchor;
    return arena_string(&builder->scratch, (const char *)name);
}

/* Builds the value that the current event starts. */
static bool build_node(YamlComposer *builder, int depth, YamlNode *node)
{
    *node = (YamlNode){.location = location_of(builder, builder->event.start_mark)};
    if (builder->event.type == YAML_ALIAS_EVENT)
        return build_alias(builder, depth, node);
    const char *anchor = anchor_name(builder);
    const Extent before = builder->extent;
    builder->extent = (Extent){before.weight + 1, depth};
    const bool ok = builder->event.type == YAML_SCALAR_EVENT
                        ? build_scalar(builder, node)
                        : build_collection(builder, depth, node);
    if (ok && anchor) {
        const Extent own = {builder->extent.weight - before.weight, builder->extent.depth - depth};
        Anchor *named = arena_new(&builder->scratch, Anchor);
        *named = (Anchor){*node, own};
        map_put(&builder->scratch, &builder->anchors, anchor, named);
    }
    return ok && reach_depth(builder, before.depth, node->location);
}

/* Moves past the marks between documents, to a value or to the end of the stream. */
static bool skip_marks(YamlComposer *builder)
{
    while (next_event(builder)) {
        const yaml_event_type_t type = builder->event.type;
        if (type != YAML_STREAM_START_EVENT && type != YAML_DOCUMENT_START_EVENT &&
            type != YAML_DOCUMENT_END_EVENT)
            return true;
    }
    return false;
}

static bool build_document(YamlComposer *builder, YamlNode *root)
{
    if (!skip_marks(builder))
        return false;
    if (builder->event.type == YAML_STREAM_END_EVENT)
        return fail_at(builder->error, ERROR_INPUT, (Location){.file = builder->file},
                       "the file is empty");
    if (!build_node(builder, 0, root) || !skip_marks(builder))
        return false;
    if (builder->event.type != YAML_STREAM_END_EVENT)
        return fail_at(builder->error, ERROR_INPUT, location_of(builder, builder->event.start_mark),
                       "a second document follows the first: remove the `---` between them");
    return true;
}

/* Refuses a file with too many values before any is built. Each value but the first follows one of
 * the characters below, so their count is an upper bound, and a quick one. */
static bool check_size(const YamlComposer *builder, size_t file_size)
{
    const Location location = {.file = builder->file};
    if (file_size > YAML_MAX_BYTES)
        return fail_at(builder->error, ERROR_LIMIT, location,
                       "the file is larger than the limit of %d bytes", YAML_MAX_BYTES);
    static const bool is_mark[256] = {
        [','] = 1, [':'] = 1, ['-'] = 1, ['['] = 1, ['{'] = 1, ['?'] = 1};
    size_t marks = 0;
    for (size_t i = 0; i < builder->source.size; i++)
        marks += is_mark[(unsigned char)builder->source.data[i]];
    if (marks > YAML_MAX_MARKS)
        return fail_at(builder->error, ERROR_LIMIT, location,
                       "the file is past the limit of %d values\n  put long lists in .npy files",
                       YAML_MAX_MARKS);
    return true;
}

const YamlNode *yaml_parse(Arena *arena, const char *file, Bytes contents, Error *error)
{
    YamlComposer builder = {.arena = arena, .file = arena_string(arena, file), .error = error};
    const bool has_text = contents.size > 0 && contents.size <= YAML_MAX_BYTES;
    const Bytes text = has_text ? unicode_to_utf8(&builder.scratch, contents) : (Bytes){"", 0};
    builder.source = utf8_repair(&builder.scratch, text);
    builder.repaired = builder.source.data != text.data;
    YamlNode *root = arena_new(arena, YamlNode);
    bool ok = check_size(&builder, contents.size) &&
              (yaml_parser_initialize(&builder.parser) || fail_syntax(&builder));
    if (ok) {
        yaml_parser_set_input_string(&builder.parser, (const unsigned char *)builder.source.data,
                                     builder.source.size);
        ok = build_document(&builder, root);
        yaml_event_delete(&builder.event);
        yaml_parser_delete(&builder.parser);
    }
    arena_free(&builder.scratch);
    return ok ? root : NULL;
}
