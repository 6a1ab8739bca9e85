#include "migrate/bridge/entries.h"

#include "migrate/bridge/files.h"
#include "migrate/emit/code.h"
#include "migrate/lint/registry.h"

#include <fnmatch.h>
#include <string.h>

const char bridge_extensions[] =
    "GL_ARB_color_buffer_float GL_ARB_draw_buffers GL_ARB_fragment_program GL_ARB_fragment_shader "
    "GL_ARB_framebuffer_object GL_ARB_imaging GL_ARB_multisample GL_ARB_multitexture "
    "GL_ARB_occlusion_query GL_ARB_occlusion_query2 GL_EXT_packed_pixels "
    "GL_ARB_pixel_buffer_object GL_ARB_point_parameters GL_ARB_point_sprite GL_ARB_shader_objects "
    "GL_ARB_shading_language_100 GL_ARB_texture_border_clamp GL_ARB_texture_cube_map "
    "GL_ARB_texture_env_add "
    "GL_ARB_texture_env_combine GL_ARB_texture_env_crossbar GL_ARB_texture_env_dot3 "
    "GL_ARB_texture_float GL_ARB_texture_mirrored_repeat GL_ARB_texture_non_power_of_two "
    "GL_ARB_texture_rectangle GL_ARB_texture_rg GL_ARB_transpose_matrix "
    "GL_ARB_vertex_buffer_object "
    "GL_ARB_vertex_program GL_ARB_vertex_shader GL_ARB_window_pos GL_ATI_draw_buffers "
    "GL_ATI_texture_float GL_EXT_abgr GL_EXT_bgra GL_EXT_blend_color "
    "GL_EXT_blend_equation_separate "
    "GL_EXT_blend_func_separate GL_EXT_blend_minmax GL_EXT_blend_subtract "
    "GL_EXT_compiled_vertex_array GL_EXT_draw_range_elements GL_EXT_fog_coord "
    "GL_EXT_framebuffer_blit GL_EXT_framebuffer_object GL_EXT_gpu_program_parameters "
    "GL_EXT_multi_draw_arrays GL_EXT_packed_depth_stencil GL_EXT_pixel_buffer_object "
    "GL_EXT_point_parameters GL_EXT_rescale_normal GL_EXT_secondary_color "
    "GL_EXT_separate_specular_color GL_EXT_stencil_wrap GL_EXT_texture3D "
    "GL_EXT_texture_cube_map GL_EXT_texture_edge_clamp "
    "GL_EXT_texture_env_add GL_EXT_texture_env_combine GL_EXT_texture_lod_bias "
    "GL_EXT_texture_object GL_EXT_texture_rectangle GL_MESA_window_pos GL_NV_float_buffer "
    "GL_NV_texture_rectangle GL_SGIS_generate_mipmap GL_SGIS_texture_edge_clamp";

typedef struct CallFamily {
    const char *name;
    Strings parts;
    bool is_held;
    Code code;
} CallFamily;

typedef struct CallRow {
    CallFamily *family;
    const char *pattern;
    const char *text;
} CallRow;

typedef struct CallTable {
    VEC(CallFamily *) families;
    VEC(CallRow) rows;
} CallTable;

static Strings split_at(Arena *arena, const char *text, const char *separators)
{
    Strings words = {0};
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        const size_t length = strcspn(text, separators);
        vec_push(arena, &words, arena_copy(arena, text, length));
        text += length;
    }
    return words;
}

static CallFamily *add_family(Arena *arena, CallTable *table, const char *heading)
{
    CallFamily *family = arena_new(arena, CallFamily);
    *family = (CallFamily){arena_copy(arena, heading + 1, strcspn(heading + 1, "!]")),
                           split_at(arena, strchr(heading, ']') + 1, " "),
                           strstr(heading, "!]") != NULL, code_new(arena, 0)};
    vec_push(arena, &table->families, family);
    return family;
}

static CallTable read_table(Arena *arena)
{
    const Strings lines = split_at(arena, bridge_file("migrate/bridge/calls.txt"), "\n");
    CallTable table = {0};
    CallFamily *family = NULL;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *rest = line + strcspn(line, " ");
        if (line[0] == '[')
            family = add_family(arena, &table, line);
        else if (line[0] != '#')
            vec_push(arena, &table.rows,
                     (CallRow){family, arena_copy(arena, line, (size_t)(rest - line)),
                               rest + strspn(rest, " ")});
    }
    return table;
}

/* Other vendors' calls may share a name and differ in their arguments. */
static const CallRow *find_row(const CallTable *table, const ApiName *call)
{
    if (!string_starts_with(call->source, "GL_VERSION_") &&
        !list_has_word(bridge_extensions, call->source))
        return NULL;
    for (size_t i = 0; i < table->rows.count; i++) {
        const CallRow *row = &table->rows.items[i];
        if (fnmatch(row->pattern, call->name, FNM_EXTMATCH) == 0 ||
            fnmatch(row->pattern, call->stem, FNM_EXTMATCH) == 0)
            return row;
    }
    return NULL;
}

/* "GLfloat" of "const GLfloat *". */
static const char *base_type(Arena *arena, ApiDeclaration declared)
{
    const char *start = declared.type + (string_starts_with(declared.type, "const ") ? 6 : 0);
    return arena_copy(arena, start, strcspn(start, " *"));
}

static const char *type_enum(const char *type)
{
    static const char *const types[][2] = {{"GLbyte", "GL_BYTE"},
                                           {"GLubyte", "GL_UNSIGNED_BYTE"},
                                           {"GLboolean", "GL_UNSIGNED_BYTE"},
                                           {"GLshort", "GL_SHORT"},
                                           {"GLushort", "GL_UNSIGNED_SHORT"},
                                           {"GLuint", "GL_UNSIGNED_INT"},
                                           {"GLfloat", "GL_FLOAT"},
                                           {"GLclampf", "GL_FLOAT"},
                                           {"GLdouble", "GL_DOUBLE"},
                                           {"GLclampd", "GL_DOUBLE"}};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (string_equal(types[i][0], type))
            return types[i][1];
    }
    return "GL_INT";
}

/* From parameter `first` on, which counts from 1. */
static const char *parameter_list(Arena *arena, const ApiName *call, size_t first, bool has_types)
{
    Text text = {.arena = arena};
    for (size_t i = first; i < call->prototype.count; i++)
        text_format(&text, "%s%s%s", i > first ? ", " : "",
                    has_types ? call->prototype.items[i].type : "", call->prototype.items[i].name);
    return text.size == 0 && has_types ? "void" : text_string(&text);
}

static const char *placeholder(Arena *arena, const ApiName *call, char letter)
{
    const ApiDeclaration last = call->prototype.items[call->prototype.count - 1];
    const char *digit = strpbrk(call->name, "1234");
    const size_t size = digit ? (size_t)(*digit - '0') : 1;
    const bool is_pointer = strchr(last.type, '*') != NULL;
    switch (letter) {
    case '*':
        return parameter_list(arena, call, 1, false);
    case 'N':
        return arena_format(arena, "%zu", size);
    case 'P':
        return c_bool(is_pointer);
    case 't':
        return base_type(arena, last);
    case 'T':
        return type_enum(base_type(arena, last));
    case 'V':
        return is_pointer
                   ? last.name
                   : arena_format(arena, "(const %s[]){%s}", base_type(arena, last),
                                  parameter_list(arena, call, call->prototype.count - size, false));
    default:
        return call->prototype.items[letter - '0'].name;
    }
}

static const char *fill_in(Arena *arena, const ApiName *call, const char *text)
{
    Text filled = {.arena = arena};
    for (const char *mark; (mark = strchr(text, '$')); text = mark + 2) {
        text_append(&filled, text, (size_t)(mark - text));
        text_add(&filled, placeholder(arena, call, mark[1]));
    }
    text_add(&filled, text);
    return text_string(&filled);
}

/* The type of the parameter that a word names or indexes, or NULL for a constant. */
static const char *type_of_word(Arena *arena, const ApiName *call, const char *word)
{
    const char *name = arena_copy(arena, word, strcspn(word, "["));
    for (size_t i = 1; i < call->prototype.count; i++) {
        if (string_equal(call->prototype.items[i].name, name))
            return base_type(arena, call->prototype.items[i]);
    }
    return NULL;
}

static void write_submission(Code *code, const ApiName *call, const char *text)
{
    Arena *arena = code->text.arena;
    const Strings words = split_at(arena, text, "=, ");
    Text numbers[2] = {{.arena = arena}, {.arena = arena}}, fields = {.arena = arena};
    size_t counts[2] = {0};
    for (size_t i = 1; i < words.count; i++) {
        const char *type = type_of_word(arena, call, words.items[i]);
        const char *kind = type ? type_enum(type) : "";
        const bool is_real = string_equal(kind, "GL_FLOAT") || string_equal(kind, "GL_DOUBLE");
        const bool fits = type ? string_equal(type, "GLint") || string_equal(kind, "GL_FLOAT")
                               : !string_starts_with(words.items[i], "GL");
        text_format(&numbers[is_real], "%s[%zu] = %s%s", counts[is_real] > 0 ? ", " : "",
                    counts[is_real],
                    fits      ? ""
                    : is_real ? "(float)"
                              : "(GLint)",
                    words.items[i]);
        counts[is_real]++;
    }
    for (size_t i = 0; i < 2; i++) {
        if (numbers[i].size > 0)
            text_format(&fields, ", .%c = {%s}", "if"[i], numbers[i].data);
    }
    code_line(code, "const LegacyCall call = {.run = %s%s};", words.items[0], text_string(&fields));
    code_line(code, "legacy_submit(&call);");
}

static bool returns_value(const ApiName *call)
{
    return !string_equal(call->prototype.items[0].type, "void ");
}

/* With no text, the call does nothing. */
static void write_entry(Code *code, const ApiName *call, const char *text, bool is_built)
{
    Arena *arena = code->text.arena;
    const char *filled = fill_in(arena, call, text);
    const Strings words = split_at(arena, filled, "=,(){}[] &");
    code_blank(code);
    code_line(code, "%s%s(%s)", call->prototype.items[0].type, call->name,
              parameter_list(arena, call, 1, true));
    code_line(code, "{");
    for (size_t i = 1; i < call->prototype.count; i++) {
        if (!strings_contain(&words, call->prototype.items[i].name))
            code_line(code, "(void)%s;", call->prototype.items[i].name);
    }
    if (filled[0] == '=')
        write_submission(code, call, filled);
    else if (filled[0])
        code_line(code, "%s%s;", is_built && returns_value(call) ? "return " : "", filled);
    if (!is_built && returns_value(call))
        code_line(code, "return 0;");
    code_line(code, "}");
}

/* Whether the header has all the types that it takes. */
static bool can_declare(Arena *arena, const char *header, const ApiName *call)
{
    for (size_t i = 0; i < call->prototype.count; i++) {
        const char *type = base_type(arena, call->prototype.items[i]);
        if (!string_equal(type, "void") && !strstr(header, arena_format(arena, " %s;", type)))
            return false;
    }
    return true;
}

/* What the entry points add to the header, and to the list that desktop/ exports. */
typedef struct Declarations {
    Text enums;
    Text unsigned_enums; /* for the library itself, where MISRA wants the type of a GLenum */
    Text renames;
    Code prototypes;
    Text exports;
} Declarations;

static void declare_call(Declarations *declared, const ApiName *call)
{
    Arena *arena = declared->enums.arena;
    const char *result = call->prototype.items[0].type;
    const char *parameters = parameter_list(arena, call, 1, true);
    text_format(&declared->renames, "#define %s bridge_%s\n", call->name, call->name);
    code_line(&declared->prototypes, "%s%s(%s);", result, call->name, parameters);
    text_format(&declared->exports, "CALL(%s, %s, (%s), %s, (%s))\n", result, call->name,
                parameters, returns_value(call) ? "return" : "",
                parameter_list(arena, call, 1, false));
}

static void declare_enum(Declarations *declared, const ApiName *name)
{
    const bool is_common = string_starts_with(name->source, "GL_VERSION_") ||
                           string_starts_with(name->source, "GL_ARB_") ||
                           string_starts_with(name->source, "GL_EXT_") ||
                           list_has_word(bridge_extensions, name->source);
    if (!is_common || name->value > UINT32_MAX)
        return;
    text_format(&declared->enums, name->value < 10 ? "#define %s %lu\n" : "#define %s 0x%04lX\n",
                name->name, name->value);
    text_format(&declared->unsigned_enums, "#define %s 0x%04lXU\n", name->name, name->value);
}

static void add_source(Shipment *shipment, const CallFamily *family, BridgeEntries *entries)
{
    Arena *arena = shipment->arena;
    const char *path = arena_format(arena, "calls/%s.c", family->name);
    ship_file(shipment, path,
              bytes_of_string(arena_format(
                  arena, "/* GL's entry points: %s. */\n#include \"runtime/legacy/calls.h\"\n%s",
                  family->parts.count > 0 ? family->name : "those that only report a fault",
                  text_string(&family->code.text))));
    vec_push(arena, &entries->sources, path);
    if (family->parts.count > 0)
        vec_push(arena, &entries->families, family->name);
    for (size_t i = 0; i < family->parts.count; i++)
        strings_add_once(arena, &entries->parts, family->parts.items[i]);
}

static void hold_families(const CallTable *table, const Registry *registry, const Strings *wanted,
                          Arena *arena, BridgeEntries *entries)
{
    for (size_t i = 0; i < wanted->count; i++) {
        const ApiName *call = registry_find(registry, wanted->items[i]);
        const bool is_call = call && call->is_call && call->source;
        const CallRow *row = is_call ? find_row(table, call) : NULL;
        if (row)
            row->family->is_held = true;
        else if (is_call)
            strings_add_once(arena, &entries->unbuilt, call->name);
    }
}

bool entries_write(Shipment *shipment, const Strings *wanted, BridgeEntries *entries, Error *error)
{
    Arena *arena = shipment->arena;
    const Registry *registry = registry_load(arena, 0, error);
    if (!registry)
        return false;
    const char *header = bridge_template("gl.txt");
    CallTable table = read_table(arena);
    CallFamily *unbuilt = add_family(arena, &table, "[unbuilt!]");
    Declarations declared = {
        {.arena = arena}, {.arena = arena}, {.arena = arena}, code_new(arena, 0), {.arena = arena}};
    hold_families(&table, registry, wanted, arena, entries);
    for (size_t i = 0; i < registry->in_order.count; i++) {
        const ApiName *name = registry->in_order.items[i];
        if (name->source && !name->is_call)
            declare_enum(&declared, name);
        if (!name->source || !name->is_call)
            continue;
        const CallRow *row = find_row(&table, name);
        const bool is_old = string_starts_with(name->source, "GL_VERSION_") &&
                            strcmp(name->source, "GL_VERSION_3") < 0;
        if (!(row || is_old || strings_contain(&entries->unbuilt, name->name)) ||
            !can_declare(arena, header, name))
            continue;
        declare_call(&declared, name);
        if (row && row->family->is_held)
            write_entry(&row->family->code, name, row->text, true);
        else
            write_entry(&unbuilt->code, name,
                        arena_format(arena, "legacy_unbuilt(\"%s\")", name->name), false);
    }
    for (size_t i = 0; i < table.families.count; i++) {
        if (table.families.items[i]->is_held)
            add_source(shipment, table.families.items[i], entries);
    }
    const char *values[] = {"enums",      text_string(&declared.enums),
                            "renames",    text_string(&declared.renames),
                            "prototypes", text_string(&declared.prototypes.text),
                            NULL};
    ship_file(shipment, "include/GL/gl.h", bytes_of_string(template_fill(arena, header, values)));
    values[1] = text_string(&declared.unsigned_enums);
    ship_file(shipment, "calls/GL/gl.h", bytes_of_string(template_fill(arena, header, values)));
    ship_file(shipment, "desktop/calls.h", text_bytes(&declared.exports));
    return true;
}
