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
              "{%s, {UINT64_C(0x%016" PRIx64 "), UINT64_C(0x%016" PRIx64
              ")}, %s, %s, %s, %s, {0x%" PRIX32 "U, %s}, {%s}},",
              c_string(arena, path_base(source->shader->file)), source->hashes.given,
              source->hashes.captured,
              source->shader->stage == STAGE_VERTEX ? "LEGACY_VERTEX" : "LEGACY_FRAGMENT",
              c_bool(is_assembly), c_bool(projects), c_bool(source->code->reads_state),
              inputs.slots, c_bool(inputs.has_fog), targets.size ? targets.data : "0");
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
        text_format(&names, "%s%s", i > 0 ? ", " : "", c_string(arena, symbol->name));
        text_format(&types, "%s%s", i > 0 ? ", " : "",
                    gl_type_name(arena, "FLOAT", symbol->type.rows, symbol->type.columns));
    }
    code_line(code, "{{%u, %u}, %s, %zu, {%s}, {%s}, %s},", vertex,
              linkage->sources[LEGACY_FRAGMENT],
              linkage->variables.count > 0 ? arena_format(arena, "variables%zu", index) : "NULL",
              linkage->variables.count, names.size ? names.data : "NULL",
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

static void add_field(Text *text, const char *prefix, KeyField field, const void *whole)
{
    const uint16_t *items = (const uint16_t *)whole + field.offset / sizeof *items;
    const size_t count = field.size / sizeof *items;
    for (size_t i = 0; i < count; i++) {
        if (items[i] == 0)
            continue;
        text_format(text, "%s%s.%s", text->size ? ", " : "", prefix, field.name);
        if (count > 1)
            text_format(text, "[%zu]", i);
        text_format(text, items[i] < GL_NEVER ? " = %u" : " = 0x%X", items[i]);
    }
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
        add_field(&text, "", fields[i], key);
    for (size_t i = 0; i < LEGACY_UNITS * COUNT_OF(of_sampler); i++) {
        const size_t sampler = i / COUNT_OF(of_sampler);
        add_field(&text, arena_format(arena, ".samplers[%zu]", sampler),
                  of_sampler[i % COUNT_OF(of_sampler)], &key->samplers[sampler]);
    }
    for (size_t set = 0; set < TEXCOORD_SLOTS; set++) {
        add_field(&text, "",
                  (KeyField){arena_format(arena, "texgen[%zu]", set), 0, sizeof key->texgen[0]},
                  key->texgen[set]);
        for (size_t part = 0; part < 2; part++)
            add_field(&text, "",
                      (KeyField){arena_format(arena, "combiners[%zu][%zu]", set, part), 0,
                                 sizeof key->combiners[0][0]},
                      key->combiners[set][part]);
    }
    return text_string(&text);
}
