/* Writes what the run time finds a pass by: the program's own shaders, and the keys. */
#include "core/level/gl_enums.h"
#include "migrate/bridge/parts.h"

#include <GL/gl.h>
#include <inttypes.h>
#include <string.h>

static void write_source(Code *code, const BridgeSource *source)
{
    Arena *arena = code->text.arena;
    const LegacyInputs inputs = source_inputs(source);
    const bool is_assembly = source->shader->language == LANGUAGE_ARB;
    Text targets = {.arena = arena};
    for (size_t i = 0; i < source->code->units.count; i++) {
        const SampledUnit *unit = &source->code->units.items[i];
        if (unit->unit < LEGACY_UNITS)
            text_format(&targets, "%s[%u] = %s", targets.size ? ", " : "", unit->unit,
                        gl_targets[unit->target].name);
    }
    /* ftransform() reads no uniform by name, and ARB_position_invariant no parameter. */
    const bool projects = source->code->reads_matrices ||
                          strstr(source->shader->source, "ftransform") ||
                          strstr(source->shader->source, "ARB_position_invariant");
    code_line(code,
              "{%s, {0x%016" PRIx64 "ULL, 0x%016" PRIx64 "ULL}, %s, %s, %s, %s, %s, {0x%" PRIX32
              "U, %s}, {%s}},",
              c_string(arena, path_base(source->shader->file)), source->hashes.given,
              source->hashes.captured,
              source->shader->stage == STAGE_VERTEX ? "LEGACY_VERTEX" : "LEGACY_FRAGMENT",
              c_bool(is_assembly), c_bool(projects), c_bool(source->code->reads_state),
              c_bool(source_reads_points(source)), inputs.slots, c_bool(inputs.has_fog),
              targets.size ? targets.data : "0");
}

static const char *gl_type_name(Arena *arena, const char *base, unsigned rows, unsigned columns)
{
    return rows == 1         ? arena_format(arena, "GL_%s", base)
           : columns == 1    ? arena_format(arena, "GL_%s_VEC%u", base, rows)
           : rows == columns ? arena_format(arena, "GL_FLOAT_MAT%u", rows)
                             : arena_format(arena, "GL_FLOAT_MAT%ux%u", columns, rows);
}

static void write_variable(Code *code, const BridgeVariable *variable)
{
    static const char *const samplers[TARGET_COUNT] = {[TARGET_2D] = "SAMPLER_2D",
                                                       [TARGET_RECTANGLE] = "SAMPLER_2D_RECT",
                                                       [TARGET_1D] = "SAMPLER_1D",
                                                       [TARGET_3D] = "SAMPLER_3D",
                                                       [TARGET_CUBE] = "SAMPLER_CUBE"};
    Arena *arena = code->text.arena;
    const UniformVariable *declared = &variable->declared;
    const Uniform *uniform = &declared->uniform;
    const char *base = declared->is_sampler           ? samplers[declared->target]
                       : declared->is_bool            ? "BOOL"
                       : uniform->type == UNIFORM_INT ? "INT"
                                                      : "FLOAT";
    const size_t size = uniform->count * uniform->rows * uniform->columns;
    code_line(code, "{%s, %s, %u, %u, %s, %zu, %zu, %s},", c_string(arena, uniform->name),
              gl_type_name(arena, base, uniform->rows, uniform->columns), uniform->rows,
              uniform->columns, declared->is_sampler ? gl_targets[declared->target].name : "0",
              uniform->count, variable->offset,
              uniform->values ? arena_format(arena, "(const float[]){%s}",
                                             c_floats(arena, uniform->values, size))
                              : "NULL");
}

static void write_linkage(const Bridge *bridge, Code *code, size_t index)
{
    Arena *arena = bridge->arena;
    const BridgeLinkage *linkage = bridge->linkages.items[index];
    const uint16_t vertex = linkage->sources[LEGACY_VERTEX];
    const BridgeSource *source =
        vertex ? bridge->sources.items[vertex - 1] : &(const BridgeSource){0};
    Text names = {.arena = arena}, types = {.arena = arena};
    for (size_t i = 0; i < source->attributes.count; i++) {
        const Symbol *symbol = source->attributes.items[i];
        text_format(&names, "%s[%zu] = %s", i > 0 ? ", " : "", i, c_string(arena, symbol->name));
        text_format(&types, "%s[%zu] = %s", i > 0 ? ", " : "", i,
                    gl_type_name(arena, "FLOAT", symbol->type.rows, symbol->type.columns));
    }
    code_line(code, "{{%u, %u}, %s, %zu, {%s}, {%s}, %s},", vertex,
              linkage->sources[LEGACY_FRAGMENT],
              linkage->variables.count > 0 ? arena_format(arena, "variables%zu", index) : "NULL",
              linkage->variables.count, names.size ? names.data : "0",
              types.size ? types.data : "0", c_bool(source->slots & 1U << SLOT_POSITION));
}

void write_sources(const Bridge *bridge, Code *code)
{
    if (bridge->sources.count == 0)
        return;
    code_line(code, "static const LegacySource sources[] = {");
    for (size_t i = 0; i < bridge->sources.count; i++)
        write_source(code, bridge->sources.items[i]);
    code_line(code, "};");
    for (size_t i = 0; i < bridge->linkages.count; i++) {
        const BridgeLinkage *linkage = bridge->linkages.items[i];
        if (linkage->variables.count == 0)
            continue;
        code_line(code, "static const LegacyVariable variables%zu[] = {", i);
        for (size_t j = 0; j < linkage->variables.count; j++)
            write_variable(code, &linkage->variables.items[j]);
        code_line(code, "};");
    }
    if (bridge->linkages.count > 0) {
        code_line(code, "static const LegacyLinkage linkages[] = {");
        for (size_t i = 0; i < bridge->linkages.count; i++)
            write_linkage(bridge, code, i);
        code_line(code, "};");
    }
}

typedef struct KeyField {
    const char *name;
    size_t offset;
    size_t size;
} KeyField;

#define FIELD(type, name)                                                                          \
    {                                                                                              \
#name, offsetof(type, name), sizeof((type *)NULL)->name                                    \
    }

/* Adds `designator = {inner}`, unless that would be empty. */
static void add_group(Text *text, const char *designator, const Text *inner)
{
    if (inner->size > 0)
        text_format(text, "%s%s = {%s}", text->size ? ", " : "", designator, inner->data);
}

static const char *place_of(Arena *arena, size_t index)
{
    return arena_format(arena, "[%zu]", index);
}

static void add_number(Text *text, const char *designator, uint16_t number)
{
    if (number != 0)
        text_format(text, number < GL_NEVER ? "%s%s = %u" : "%s%s = 0x%X", text->size ? ", " : "",
                    designator, number);
}

static void add_numbers(Text *text, const char *designator, const uint16_t *items, size_t count)
{
    Text inner = {.arena = text->arena};
    for (size_t i = 0; i < count; i++)
        add_number(&inner, place_of(text->arena, i), items[i]);
    add_group(text, designator, &inner);
}

static void add_field(Text *text, KeyField field, const void *whole)
{
    const uint16_t *items = (const uint16_t *)whole + field.offset / sizeof *items;
    const char *designator = arena_format(text->arena, ".%s", field.name);
    if (field.size > sizeof *items)
        add_numbers(text, designator, items, field.size / sizeof *items);
    else
        add_number(text, designator, items[0]);
}

const char *key_initialiser(Arena *arena, const LegacyKey *key)
{
#define OF_KEY(name) FIELD(LegacyKey, name)
#define OF_SAMPLER(name) FIELD(LegacySampler, name)
    // clang-format off
    static const KeyField fields[] = {
        OF_KEY(sources), OF_KEY(shape), OF_KEY(targets), OF_KEY(pixel_format), OF_KEY(is_outline),
        OF_KEY(culled_face), OF_KEY(is_offset), OF_KEY(is_clockwise), OF_KEY(is_wide),
        OF_KEY(is_smooth), OF_KEY(is_stippled), OF_KEY(sprite_origin), OF_KEY(replaced_sets),
        OF_KEY(is_attenuated), OF_KEY(is_flat), OF_KEY(is_lit), OF_KEY(is_two_sided),
        OF_KEY(has_local_viewer), OF_KEY(has_separate_specular), OF_KEY(color_material),
        OF_KEY(normals), OF_KEY(has_back_colors), OF_KEY(sums_colors), OF_KEY(fog),
        OF_KEY(has_fog_coordinate), OF_KEY(alpha_test), OF_KEY(logic_op), OF_KEY(has_pure_colors), OF_KEY(is_locator),
        OF_KEY(lights), OF_KEY(clip_planes)};
    static const KeyField of_sampler[] = {
        OF_SAMPLER(target), OF_SAMPLER(format), OF_SAMPLER(unit), OF_SAMPLER(min_filter),
        OF_SAMPLER(mag_filter), OF_SAMPLER(wrap), OF_SAMPLER(is_odd), OF_SAMPLER(is_stacked),
        OF_SAMPLER(has_bias), OF_SAMPLER(environment)};
    // clang-format on
    Text text = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        add_field(&text, fields[i], key);
    Text samplers = {.arena = arena}, texgen = {.arena = arena}, combiners = {.arena = arena};
    for (size_t i = 0; i < LEGACY_UNITS; i++) {
        Text sampler = {.arena = arena};
        for (size_t j = 0; j < COUNT_OF(of_sampler); j++)
            add_field(&sampler, of_sampler[j], &key->samplers[i]);
        add_group(&samplers, place_of(arena, i), &sampler);
    }
    for (size_t set = 0; set < TEXCOORD_SLOTS; set++) {
        Text parts = {.arena = arena};
        add_numbers(&texgen, place_of(arena, set), key->texgen[set], COUNT_OF(key->texgen[set]));
        for (size_t part = 0; part < 2; part++)
            add_numbers(&parts, place_of(arena, part), key->combiners[set][part], COMBINER_ITEMS);
        add_group(&combiners, place_of(arena, set), &parts);
    }
    add_group(&text, ".samplers", &samplers);
    add_group(&text, ".texgen", &texgen);
    add_group(&text, ".combiners", &combiners);
    return text_string(&text);
}
