/* Gathers the files of a bridge's folder. */
#include "core/base/embedded.h"
#include "core/base/install.h"
#include "migrate/bridge/entries.h"
#include "migrate/bridge/files.h"
#include "migrate/bridge/parts.h"

#include <string.h>

extern const EmbeddedFile bridge_files[];

const char *bridge_file(const char *path)
{
    return embedded_text(bridge_files, path);
}

const char *bridge_template(const char *name)
{
    SCRATCH_ARENA(scratch);
    return bridge_file(path_join(&scratch, "migrate/bridge/templates", name));
}

typedef VEC(const char *) TemplateValues;

static void set_value(Arena *arena, TemplateValues *values, const char *key, const char *value)
{
    vec_push(arena, values, key);
    vec_push(arena, values, value);
}

static void set_number(Arena *arena, TemplateValues *values, const char *key, size_t number)
{
    set_value(arena, values, key, arena_format(arena, "%zu", number));
}

static const char *joined(Arena *arena, const Strings *words, const char *separator)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < words->count; i++)
        text_format(&text, "%s%s", i > 0 ? separator : "", words->items[i]);
    return text_string(&text);
}

/* Every header, and the C files of the families. Returns all that the library is compiled from. */
static Strings add_runtime(Shipment *shipment, const BridgeEntries *entries)
{
    static const char *const shared[] = {"pass", "transfer", "copy", "matrix"};
    Arena *arena = shipment->arena;
    Strings sources = entries->sources;
    for (size_t i = 0; i < COUNT_OF(shared); i++)
        ship_runtime(shipment, shared[i]);
    for (const EmbeddedFile *file = bridge_files; file->name; file++) {
        if (string_starts_with(file->name, "runtime/") && string_ends_with(file->name, ".h"))
            ship_file(shipment, file->name, bytes_of_string(file->text));
    }
    for (size_t i = 0; i < entries->parts.count; i++) {
        const char *part = entries->parts.items[i];
        const char *path =
            path_join(arena, string_starts_with(part, "gl/") ? "runtime" : "runtime/legacy", part);
        ship_file(shipment, path, bytes_of_string(bridge_file(path)));
        vec_push(arena, &sources, path);
    }
    return sources;
}

static void set_limits(const Bridge *bridge, TemplateValues *values)
{
    Arena *arena = bridge->arena;
    const Usage *usage = &bridge->usage;
    size_t uniform_floats = 1;
    bool has_glyphs = false;
    for (size_t i = 0; i < bridge->linkages.count; i++)
        uniform_floats = bridge->linkages.items[i]->size > uniform_floats
                             ? bridge->linkages.items[i]->size
                             : uniform_floats;
    for (size_t i = 0; i < bridge->passes.count; i++)
        has_glyphs |= bridge->passes.items[i]->key.shape == SHAPE_BITMAPS;
    for (UsageItem item = 0; item < USED_ITEM_COUNT; item++)
        set_number(arena, values, usage_item_names.items[item], usage->peaks[item]);
    set_number(arena, values, "margin", bridge->margin);
    set_number(arena, values, "slots", (size_t)__builtin_popcount(bridge_slots(bridge)));
    set_number(arena, values, "uniform_floats", uniform_floats);
    set_number(arena, values, "atlas_side", has_glyphs ? 512 : 64);
    set_number(arena, values, "alpha_bits", (size_t)usage->window.alpha_bits);
    set_number(arena, values, "depth_bits", (size_t)usage->window.depth_bits);
    set_number(arena, values, "stencil_bits", (size_t)usage->window.stencil_bits);
}

static void set_report(const Bridge *bridge, const BridgeEntries *entries, TemplateValues *values,
                       Strings *notes)
{
    Arena *arena = bridge->arena;
    Strings passes = {0}, unreached = {0};
    for (size_t i = 0; i < bridge->passes.count; i++) {
        if (bridge->passes.items[i]->port)
            vec_push(
                arena, &passes,
                arena_format(arena, "- %s\n", bridge_describe(bridge, bridge->passes.items[i])));
    }
    for (size_t i = 0; i < bridge->usage.imports.count; i++) {
        const char *name = bridge->usage.imports.items[i];
        if (!strings_contain(&bridge->usage.calls, name) && !string_starts_with(name, "glX"))
            vec_push(arena, &unreached, name);
    }
    if (unreached.count > 0)
        vec_push(
            arena, notes,
            arena_format(
                arena,
                "The binary imports calls that no capture reached, so a pass may be missing: %s.",
                joined(arena, &unreached, ", ")));
    if (entries->unbuilt.count > 0)
        vec_push(arena, notes,
                 arena_format(arena,
                              "A bridge lacks these calls of the program, so each is a fault: %s.",
                              joined(arena, &entries->unbuilt, ", ")));
    set_value(arena, values, "passes", joined(arena, &passes, ""));
    set_value(arena, values, "families", joined(arena, &entries->families, ", "));
    set_value(arena, values, "notes",
              notes->count > 0 ? arena_format(arena, "\n%s\n", joined(arena, notes, "\n\n")) : "");
}

bool bridge_write(Bridge *bridge, Bundle *bundle, Strings *notes, Error *error)
{
    static const char *const templates[][2] = {{"Makefile.txt", "Makefile"},
                                               {"README.txt", "README.md"},
                                               {"bridge_limits.txt", "bridge_limits.h"},
                                               {"bridge_memory.c", "bridge_memory.c"},
                                               {"bridge_planes.txt", "bridge_planes.h"},
                                               {"run.txt", "desktop/run.sh"},
                                               {"desktop.h", "desktop/desktop.h"},
                                               {"exports.c", "desktop/exports.c"},
                                               {"windows.c", "desktop/windows.c"},
                                               {"glx.c", "desktop/glx.c"},
                                               {"glx_extras.c", "desktop/glx_extras.c"},
                                               {"egl.c", "desktop/egl.c"},
                                               {"inner.c", "desktop/inner.c"}};
    Arena *arena = bridge->arena;
    Shipment shipment = {.arena = arena,
                         .bundle = bundle,
                         .level = bridge->level,
                         .deviations = bridge_template("misra.txt")};
    BridgeEntries entries = {0};
    Strings wanted = bridge->usage.calls;
    vec_unshare(arena, &wanted);
    for (size_t i = 0; i < bridge->usage.imports.count; i++)
        vec_push(arena, &wanted, bridge->usage.imports.items[i]);
    if (!entries_write(&shipment, &wanted, &entries, error) ||
        !tables_write(bridge, &shipment, &entries.families, error))
        return false;
    const Strings sources = add_runtime(&shipment, &entries);
    ship_file(&shipment, "include/GL/glext.h", bytes_of_string("#include <GL/gl.h>\n"));
    ship_file(&shipment, "include/bridge.h",
              bytes_of_string(bridge_file("runtime/legacy/bridge.h")));
    ship_finish(&shipment);

    TemplateValues values = {0};
    set_limits(bridge, &values);
    set_report(bridge, &entries, &values, notes);
    set_number(arena, &values, "map_points",
               strings_contain(&entries.families, "evaluators") ? 18 : 0);
    set_value(arena, &values, "api", ship_api_name(bridge->level));
    set_value(arena, &values, "sources", joined(arena, &sources, " \\\n    "));
    set_value(arena, &values, "shader_section", ship_readme_section(&shipment));
    set_value(arena, &values, "layer_headers",
              ship_shell_word(arena, install_layer_headers(arena)));
    set_value(arena, &values, "layer_folder", ship_shell_word(arena, install_libraries(arena)));
    vec_push(arena, &values, NULL);
    for (size_t i = 0; i < COUNT_OF(templates); i++)
        ship_source(&shipment, templates[i][1],
                    template_fill(arena, bridge_template(templates[i][0]), values.items));
    return true;
}

static const char *limits_mark(Arena *arena, const char *text, size_t size)
{
    return arena_format(arena,
                        "/* By this number, glstep tells whether you have edited: %016llx */",
                        (unsigned long long)legacy_hash_text(LEGACY_HASH_START, text, size));
}

/* The contents stay empty if there is no such file. */
static bool read_old(Arena *arena, const char *folder, const char *name, Bytes *contents,
                     Error *error)
{
    enum { LIMIT = 16 << 20 };
    *contents = bytes_of_string("");
    const char *path = path_join(arena, folder, name);
    return !path_exists(path) || file_read(arena, path, LIMIT, contents, error);
}

/* The limits cannot stay as they are, since some follow from the passes. */
bool bridge_keep_edits(Arena *arena, Bundle *bundle, const char *folder, Strings *notes,
                       Error *error)
{
    Bytes planes, limits;
    if (!read_old(arena, folder, "bridge_planes.h", &planes, error) ||
        !read_old(arena, folder, "bridge_limits.h", &limits, error))
        return false;
    for (size_t i = 0; i < bundle->count; i++) {
        Bytes *contents = &bundle->items[i].contents;
        if (string_equal(bundle->items[i].name, "bridge_planes.h") && planes.size > 0)
            *contents = planes;
        if (string_equal(bundle->items[i].name, "bridge_limits.h"))
            *contents = bytes_of_string(
                arena_format(arena, "%s\n%s", limits_mark(arena, contents->data, contents->size),
                             contents->data));
    }
    const char *body = strchr(limits.data, '\n');
    if (limits.size == 0 ||
        (body && string_starts_with(limits.data, limits_mark(arena, body + 1, SIZE_MAX))))
        return true;
    const char *name = "bridge_limits.h.edited";
    for (int i = 2; path_exists(path_join(arena, folder, name)); i++)
        name = arena_format(arena, "bridge_limits.h.edited%d", i);
    vec_push(arena, bundle, (BundleFile){name, limits});
    vec_push(arena, notes,
             arena_format(arena,
                          "You had edited bridge_limits.h. That file is now %s: carry your sizes "
                          "over to the new one.",
                          name));
    return true;
}
