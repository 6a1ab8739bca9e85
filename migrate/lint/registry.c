#include "migrate/lint/registry.h"

#include "core/base/file.h"
#include "core/base/install.h"
#include "core/level/extensions.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REGISTRY_BYTES = 64 << 20 };

#define DESKTOP_EXTENSIONS                                                                         \
    " GL_ARB_fragment_program GL_ARB_vertex_program GL_ARB_texture_float GL_ARB_texture_rectangle" \
    " GL_EXT_framebuffer_object GL_ARB_draw_buffers GL_ARB_depth_texture GL_ARB_shadow"            \
    " GL_ARB_point_parameters GL_ARB_texture_mirrored_repeat GL_EXT_fog_coord"                     \
    " GL_EXT_texture_lod_bias GL_ARB_point_sprite"                                                 \
    " GL_EXT_secondary_color GL_EXT_packed_depth_stencil "

static const struct {
    const char *api;
    const char *version;
    const char *extensions; /* with spaces between them */
} levels[PIPELINE_LEVEL_COUNT] = {
    [LEVEL_GL13] = {"gl", "1.3",
                    DESKTOP_EXTENSIONS "GL_ARB_imaging GL_EXT_blend_color GL_EXT_blend_minmax "},
    [LEVEL_GL20] = {"gl", "2.0", DESKTOP_EXTENSIONS},
    [LEVEL_GLES2] = {"gles2", "2.0", " GL_OES_rgb8_rgba8 GL_OES_get_program_binary "},
    [LEVEL_GLSC2] = {"glsc2", "2.0", ""},
};

typedef struct Loader {
    Arena *arena;
    Registry *registry;
    EsExtensions allowed;
    bool in_declaration; /* a call's <proto> or <param> */
    Text declaration;
    size_t name_start;                    /* in that */
    ApiName *call;                        /* the one whose definition is open */
    const char *source;                   /* the open version or extension */
    bool in_source[PIPELINE_LEVEL_COUNT]; /* whether that belongs to each level */
    bool required[PIPELINE_LEVEL_COUNT];  /* the same for the open <require> */
    EsExtensions extension;               /* the open one, if a port can use it */
    bool in_require;
} Loader;

static const char *attribute(const XML_Char **attributes, const char *name)
{
    for (; attributes[0]; attributes += 2) {
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    }
    return NULL;
}

static const char *without_vendor(Arena *arena, const char *name, bool is_call)
{
    static const char *const vendors[] = {"ARB",   "EXT", "OES",  "KHR",  "NV",
                                          "ATI",   "AMD", "SGIS", "SGIX", "SGI",
                                          "APPLE", "IBM", "INGR", "MESA", "ANGLE"};
    for (size_t i = 0; i < COUNT_OF(vendors); i++) {
        if (!string_ends_with(name, vendors[i]) || strlen(name) < strlen(vendors[i]) + 2)
            continue;
        const size_t length = strlen(name) - strlen(vendors[i]);
        if (is_call || name[length - 1] == '_')
            return arena_copy(arena, name, is_call ? length : length - 1);
    }
    return name;
}

static ApiName *define(Loader *loader, const char *name, bool is_call)
{
    MapEntry *entry = map_enter(loader->arena, &loader->registry->names, bytes_of_string(name));
    if (!entry->value) {
        ApiName *defined = entry->value = arena_new(loader->arena, ApiName);
        defined->name = entry->key;
        defined->is_call = is_call;
        defined->stem = without_vendor(loader->arena, entry->key, is_call);
        vec_push(loader->arena, &loader->registry->in_order, defined);
    }
    return entry->value;
}

static void open_source(Loader *loader, const char *name, const XML_Char **attributes)
{
    const char *api = attribute(attributes, "api");
    const char *version = attribute(attributes, "number");
    const char *apis = attribute(attributes, "supported");
    loader->source = arena_string(loader->arena, name);
    loader->extension = es_extensions_in(name);
    for (Level level = 0; level < PIPELINE_LEVEL_COUNT; level++) {
        const bool is_allowed = loader->extension & loader->allowed & level_extensions(level);
        loader->in_source[level] =
            version ? string_equal(api, levels[level].api) &&
                          strcmp(version, levels[level].version) <= 0
                    : is_allowed || list_has_word(levels[level].extensions, name);
    }
    if (!version)
        map_put(loader->arena, &loader->registry->extensions, loader->source,
                arena_format(loader->arena, "|%s|", apis ? apis : ""));
}

static void require(Loader *loader, const char *name)
{
    ApiName *known = map_get(&loader->registry->names, name);
    if (known && !known->source)
        known->source = loader->source;
    ApiName *plain = known ? map_get(&loader->registry->names, known->stem) : NULL;
    if (known)
        known->offered_by |= loader->extension;
    if (plain)
        plain->offered_by |= loader->extension;
    for (Level level = 0; known && level < PIPELINE_LEVEL_COUNT; level++) {
        if (loader->required[level] && !known->in_level[level]) {
            known->in_level[level] = true;
            vec_push(loader->arena, &loader->registry->of_level[level], known);
        }
    }
}

static void on_start(void *context, const XML_Char *tag, const XML_Char **attributes)
{
    Loader *loader = context;
    const char *name = attribute(attributes, "name");
    const char *value = attribute(attributes, "value");
    const char *api = attribute(attributes, "api");
    if (loader->in_require) {
        if (name)
            require(loader, name);
    } else if (strcmp(tag, "require") == 0) {
        loader->in_require = true;
        for (Level level = 0; level < PIPELINE_LEVEL_COUNT; level++)
            loader->required[level] =
                loader->in_source[level] && (!api || string_equal(api, levels[level].api));
    } else if (name && value && strcmp(tag, "enum") == 0) {
        ApiName *defined = define(loader, name, false);
        defined->value = strtoul(value, NULL, 0);
        defined->alias = arena_string(loader->arena, attribute(attributes, "alias"));
    } else if (name && loader->call && strcmp(tag, "alias") == 0) {
        loader->call->alias = arena_string(loader->arena, name);
    } else if (name && (strcmp(tag, "feature") == 0 || strcmp(tag, "extension") == 0)) {
        open_source(loader, name, attributes);
    }
    if (strcmp(tag, "name") == 0)
        loader->name_start = loader->declaration.size;
    loader->in_declaration |= strcmp(tag, "proto") == 0 || strcmp(tag, "param") == 0;
}

static void on_text(void *context, const XML_Char *text, int length)
{
    Loader *loader = context;
    if (loader->in_declaration)
        text_append(&loader->declaration, text, (size_t)length);
}

static void end_declaration(Loader *loader, bool starts_call)
{
    const char *text = text_string(&loader->declaration);
    const size_t start = loader->name_start < loader->declaration.size ? loader->name_start : 0;
    const ApiDeclaration declared = {arena_copy(loader->arena, text, start),
                                     arena_string(loader->arena, text + start)};
    if (starts_call) {
        loader->call = define(loader, declared.name, true);
        loader->call->prototype.count = 0;
    }
    if (loader->call)
        vec_push(loader->arena, &loader->call->prototype, declared);
    loader->declaration.size = 0;
    loader->in_declaration = false;
}

static void on_end(void *context, const XML_Char *tag)
{
    Loader *loader = context;
    if (strcmp(tag, "proto") == 0 || strcmp(tag, "param") == 0)
        end_declaration(loader, strcmp(tag, "proto") == 0);
    loader->in_require &= strcmp(tag, "require") != 0;
}

static bool parse(Loader *loader, const char *path, Bytes contents, Error *error)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        return fail(error, ERROR_UNSUPPORTED, "not enough memory to read %s", path);
    XML_SetUserData(parser, loader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    const bool ok = XML_Parse(parser, contents.data, (int)contents.size, XML_TRUE) == XML_STATUS_OK;
    const Location place = {path, (unsigned)XML_GetCurrentLineNumber(parser), 0};
    if (!ok)
        error_set_at(error, ERROR_INPUT, place, "%s", XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    for (Level level = 0; ok && level < PIPELINE_LEVEL_COUNT; level++) {
        if (loader->registry->of_level[level].count == 0)
            return fail(error, ERROR_INPUT, "%s does not describe %s", path, level_name(level));
    }
    return ok;
}

const Registry *registry_load(Arena *arena, EsExtensions allowed, Error *error)
{
    /* Before installation the copy lies beside the programs. */
    const char *built = install_helper(arena, "gl.xml");
    const char *path = path_exists(built) ? built : install_data(arena, "gl.xml");
    Loader loader = {.arena = arena,
                     .registry = arena_new(arena, Registry),
                     .allowed = allowed,
                     .declaration = {.arena = arena}};
    SCRATCH_ARENA(scratch);
    Bytes contents;
    const bool ok = file_read(&scratch, path, MAX_REGISTRY_BYTES, &contents, error) &&
                    parse(&loader, path, contents, error);
    if (!ok) {
        error->kind = ERROR_UNSUPPORTED;
        error_hint(error, "install glstep again");
    }
    return ok ? loader.registry : NULL;
}

const ApiName *registry_find(const Registry *registry, const char *name)
{
    return map_get(&registry->names, name);
}

bool registry_rules_out(const Registry *registry, const char *extension, Level level)
{
    const char *apis = map_get(&registry->extensions, extension);
    SCRATCH_ARENA(scratch);
    return apis && !strstr(apis, arena_format(&scratch, "|%s|", levels[level].api));
}

/* Higher is surer. Enums from 0x8000 on are given out once, so there the value alone will do; but
 * only a vendor's name is taken for another's that way. */
static int likeness(const ApiName *name, const ApiName *other)
{
    if (name->is_call != other->is_call || name->value != other->value)
        return 0;
    if (string_equal(name->alias ? name->alias : name->name,
                     other->alias ? other->alias : other->name))
        return 3;
    if (strcmp(name->stem, other->stem) == 0)
        return 2;
    return name->stem != name->name && name->value > 0x8000 && name->value < 0x10000;
}

const ApiName *registry_equivalent(const Registry *registry, const ApiName *name, Level level)
{
    const ApiName *best = NULL;
    int best_likeness = 0;
    for (size_t i = 0; i < registry->of_level[level].count; i++) {
        const ApiName *other = registry->of_level[level].items[i];
        if (likeness(name, other) > best_likeness) {
            best = other;
            best_likeness = likeness(name, other);
        }
    }
    return best;
}
