/* Writes the table of passes, with the C that computes their uniforms from the live state, and the
 * table of the programs that they share. */
#include "core/level/gl_enums.h"
#include "core/pipeline/parameters.h"
#include "migrate/bridge/entries.h"
#include "migrate/bridge/parts.h"
#include "migrate/emit/loops.h"
#include "migrate/emit/ship/formulas.h"

#include <GL/gl.h>
#include <stdlib.h>
#include <string.h>

/* The names that some part needs looked up in a program. */
typedef struct ProgramSlots {
    Strings uniforms;
    Strings attributes;
} ProgramSlots;

typedef struct PassTables {
    const Bridge *bridge;
    Arena *arena;
    Code code;
    ProgramSlots *slots; /* by program */
    Map defined;         /* the name of each definition, by its text */
} PassTables;

static size_t slot_of(Arena *arena, Strings *names, const char *name)
{
    strings_add_once(arena, names, name);
    size_t slot = 0;
    while (!string_equal(names->items[slot], name))
        slot++;
    return slot;
}

/* Adds `head`, a new name, `tail` and `body`, unless the file has all that under another name. */
static const char *define(PassTables *writer, const char *head, const char *stem, const char *tail,
                          const Code *body)
{
    Arena *arena = writer->arena;
    const char *text = arena_format(arena, "%s\n%s", tail, text_string(&body->text));
    MapEntry *entry = map_enter(arena, &writer->defined,
                                bytes_of_string(arena_format(arena, "%s%s", head, text)));
    if (!entry->value) {
        entry->value = arena_format(arena, "%s%zu", stem, writer->defined.count);
        text_format(&writer->code.text, "\n%s%s%s", head, (const char *)entry->value, text);
    }
    return entry->value;
}

/* A function's body, in which each input is fetched once. */
typedef struct PassCode {
    const BridgePass *pass;
    Code code;
    FormulaWriter formulas;
    const char **locals; /* by parameter */
} PassCode;

static const char *input_of(void *context, size_t index)
{
    PassCode *function = context;
    Arena *arena = function->code.text.arena;
    const PipelineParameter *parameter = &function->pass->probe->parameters.items[index];
    if (!function->locals[index]) {
        function->locals[index] = arena_format(arena, "in_%s", parameter->name);
        code_line(&function->code, "const float *%s = %s;", function->locals[index],
                  function->pass->inputs.items[index]);
    }
    return parameter->size > 1 ? function->locals[index]
                               : arena_format(arena, "%s[0]", function->locals[index]);
}

static PassCode *start_function(Arena *arena, const BridgePass *pass)
{
    PassCode *function = arena_new(arena, PassCode);
    *function = (PassCode){pass,
                           code_new(arena, 0),
                           {&function->code, input_of, .context = function},
                           arena_alloc(arena, pass->inputs.count, sizeof(const char *))};
    code_line(&function->code, "{");
    return function;
}

static size_t uniform_size(const Uniform *uniform)
{
    return uniform->count * uniform->rows * uniform->columns;
}

static const char *define_compute(PassTables *writer, const BridgePass *pass, const Draw *part)
{
    enum { FEW = 4 };
    PassCode *function = start_function(writer->arena, pass);
    Code *code = &function->code;
    if (part->uniforms.count == 0)
        code_line(code, "(void)values;");
    for (size_t i = 0, at = 0; i < part->uniforms.count;
         at += uniform_size(&part->uniforms.items[i++])) {
        const Formula *formula =
            draw_get(writer->arena, part, SITE(UNIFORM, .name = part->uniforms.items[i].name));
        code_comment(code, "%s", part->uniforms.items[i].name);
        const char *of_stack = stack_input(writer->arena, pass, part, &part->uniforms.items[i]);
        const bool is_copied = of_stack || formula->size > FEW;
        if (is_copied) {
            const char *numbers =
                of_stack ? of_stack : c_formula_floats(&function->formulas, formula);
            code_line(code, "(void)memcpy(&values[%zu], %s, %zuU * sizeof(float));", at, numbers,
                      formula->size);
        }
        for (size_t j = 0; !is_copied && j < formula->size; j++) {
            const char *number = c_formula_float(&function->formulas, formula, j);
            code_line(code, "values[%zu] = %s;", at + j, number);
        }
    }
    code_line(code, "}");
    return define(writer, "static void ", "compute", "(float *values)", code);
}

static void add_check(Code *code, const char *holds, const char *text)
{
    code_line(code, "if (!(%s)) {", holds);
    code_line(code, "broken = %s;", c_string(code->text.arena, text));
    code_line(code, "}");
}

static const char *define_conditions(PassTables *writer, const BridgePass *pass)
{
    Arena *arena = writer->arena;
    const Conditions *conditions = &pass->port->conditions;
    const BridgeSource *fragment = source_of_key(writer->bridge, &pass->key, LEGACY_FRAGMENT);
    const bool drops_depth = fragment && fragment->writes_depth;
    const BridgeSource *vertex = source_of_key(writer->bridge, &pass->key, LEGACY_VERTEX);
    const bool sizes_points =
        vertex && vertex->writes_point_size && pass->key.shape == SHAPE_POINTS;
    if (conditions->count == 0 && !drops_depth && !sizes_points)
        return "NULL";
    PassCode *function = start_function(arena, pass);
    code_line(&function->code, "const char *broken = NULL;");
    for (size_t i = 0; i < conditions->count; i++) {
        const Condition *condition = &conditions->items[i];
        add_check(&function->code,
                  c_formula_within(&function->formulas, condition->formula, condition->low,
                                   condition->high),
                  condition->reason
                      ? arena_format(arena, "%s, so that %s", condition_text(arena, condition),
                                     condition->reason)
                      : condition_text(arena, condition));
    }
    if (drops_depth)
        add_check(&function->code, "legacy_gl->state.output.depth_test == 0.0F",
                  "no depth test, since its shader writes depths");
    if (sizes_points)
        add_check(&function->code, "legacy_gl->state.shader_sizes_points != 0.0F",
                  "GL_VERTEX_PROGRAM_POINT_SIZE is on, since its shader writes sizes");
    code_line(&function->code, "return broken;");
    code_line(&function->code, "}");
    return define(writer, "static const char *", "conditions", "(void)", &function->code);
}

/* A program holds one value for a uniform, whichever part gave it. */
static const char *define_uniforms(PassTables *writer, const Draw *part, size_t program)
{
    Arena *arena = writer->arena;
    Code rows = code_new(arena, 1);
    for (size_t i = 0; i < part->uniforms.count; i++) {
        const Uniform *uniform = &part->uniforms.items[i];
        const size_t slot = slot_of(arena, &writer->slots[program].uniforms, uniform->name);
        const char *sent = arena_format(arena, "sent%zu_%zu", program, slot);
        MapEntry *entry = map_enter(arena, &writer->defined, bytes_of_string(sent));
        if (!entry->value)
            code_line(&writer->code, "static float %s[%zu];", sent, uniform_size(uniform));
        entry->value = writer;
        code_line(&rows, "{%zu, %s, %u, %u, %zu, %s},", slot, c_bool(uniform->type == UNIFORM_INT),
                  uniform->rows, uniform->columns, uniform->count, sent);
    }
    code_line(&rows, "};");
    return part->uniforms.count > 0
               ? define(writer, "static const LegacyUniform ", "uniform_rows", "[] = {", &rows)
               : "NULL";
}

static const char *define_lookups(PassTables *writer, const BridgePass *pass, const Draw *part,
                                  size_t program)
{
    static const char *const sources[] = {"SAMPLES_GLYPHS", "SAMPLES_STIPPLE", "SAMPLES_PIXELS",
                                          "SAMPLES_RULER", "SAMPLES_TARGET"};
    Arena *arena = writer->arena;
    Code rows = code_new(arena, 1);
    for (size_t i = 0; i < part->bindings.count; i++) {
        const Binding *binding = &part->bindings.items[i];
        const Sampling *sampling = &binding->texture->sampling;
        const PlaneRole role = role_of_texture(binding->texture);
        const bool is_sampler = role.source < LEGACY_UNITS;
        code_line(&rows, "{%zu, %s, %u, {%s}},",
                  slot_of(arena, &writer->slots[program].uniforms, binding->sampler),
                  is_sampler ? arena_format(arena, "%u", role.source)
                             : sources[role.source - SAMPLES_GLYPHS],
                  role.plane,
                  is_sampler && pass->key.samplers[role.source].min_filter == 0
                      ? "0"
                      : arena_format(arena, "%s, %s, %s, %s", gl_filters[sampling->min_filter].name,
                                     gl_filters[sampling->mag_filter].name,
                                     gl_wraps[sampling->wrap[0]].name,
                                     gl_wraps[sampling->wrap[1]].name));
    }
    code_line(&rows, "};");
    return part->bindings.count > 0
               ? define(writer, "static const LegacyLookup ", "lookups", "[] = {", &rows)
               : "NULL";
}

static const char *define_parts(PassTables *writer, const BridgePass *pass)
{
    Arena *arena = writer->arena;
    Code rows = code_new(arena, 1);
    for (size_t i = 0; i < pass->parts.count; i++) {
        const Draw *part = &pass->parts.items[i]->draw;
        const size_t program = program_index(writer->bridge, part->program);
        const PlaneRole target = role_of_texture(part->targets[0]);
        Text attributes = {.arena = arena};
        for (size_t j = 0; j < pass->array_names.count; j++)
            text_format(
                &attributes, "%s[%zu] = %zu", j > 0 ? ", " : "", j,
                slot_of(arena, &writer->slots[program].attributes, pass->array_names.items[j]));
        const char *lookups = define_lookups(writer, pass, part, program);
        const char *uniforms = define_uniforms(writer, part, program);
        code_line(&rows, "{%zu, %u, %u, {%s}, %s, %zu, %s, %zu, %s, %s},", program - 1,
                  target.source, target.plane, attributes.data, lookups, part->bindings.count,
                  uniforms, part->uniforms.count, define_compute(writer, pass, part),
                  c_bool(program_limits_loops(part->program)));
    }
    code_line(&rows, "};");
    return define(writer, "static const LegacyPart ", "parts", "[] = {", &rows);
}

static const char *slot_name(Arena *arena, AttributeSlot slot)
{
    static const char *const names[] = {"POSITION",        "NORMAL",    "COLOR",
                                        "SECONDARY_COLOR", "FOG_COORD", "EDGE_FLAG"};
    return slot < SLOT_TEXCOORD
               ? arena_format(arena, "SLOT_%s", names[slot])
               : arena_format(arena, "(AttributeSlot)%d /* %s %d */", slot,
                              slot < SLOT_GENERIC ? "coordinates" : "generic",
                              slot - (slot < SLOT_GENERIC ? SLOT_TEXCOORD : SLOT_GENERIC));
}

static bool reads_target(const Draw *part)
{
    bool found = false;
    for (size_t i = 0; i < part->bindings.count; i++)
        found |= role_of_texture(part->bindings.items[i].texture).source == SAMPLES_TARGET;
    return found;
}

/* The last fields of a pass. */
static const char *logic_fields(Arena *arena, const BridgePass *pass)
{
    const Draw *part = &pass->parts.items[0]->draw;
    const bool blends = pass->key.logic_op && part->blend.source != BLEND_OFF;
    return arena_format(arena, "{%s, %s}, %s",
                        blends ? gl_blend_factors[part->blend.source].name : "GL_ONE",
                        blends ? gl_blend_factors[part->blend.destination].name : "GL_ZERO",
                        c_bool(reads_target(part)));
}

static void write_pass(PassTables *writer, const BridgePass *pass, Code *rows)
{
    static const char *const roles[] = {"OWN",    "OTHER_END", "PROVOKING",
                                        "SECOND", "THIRD",     "CORNER"};
    Arena *arena = writer->arena;
    Text arrays = {.arena = arena};
    for (size_t i = 0; i < pass->arrays.count; i++)
        text_format(&arrays, "%s[%zu] = {%s, ROLE_%s}", i > 0 ? ", " : "", i,
                    slot_name(arena, pass->arrays.items[i].slot),
                    roles[pass->arrays.items[i].role]);
    const char *parts = define_parts(writer, pass);
    code_comment(rows, "%s", bridge_describe(writer->bridge, pass));
    code_line(rows, "{{%s}, {%s}, %zu, %s, %zu, %s, %s},", key_initialiser(arena, &pass->key),
              arrays.data, pass->arrays.count, parts, pass->parts.count,
              define_conditions(writer, pass), logic_fields(arena, pass));
}

/* A pass also serves draws with fewer lights and planes, so it comes after theirs. */
static int spare_count(const LegacyKey *key)
{
    int count = __builtin_popcount(key->clip_planes);
    for (size_t i = 0; i < LEGACY_LIGHTS; i++)
        count += key->lights[i] != 0;
    return count;
}

uint32_t bridge_slots(const Bridge *bridge)
{
    uint32_t slots = 1U << SLOT_POSITION | 1U << SLOT_COLOR | 1U << SLOT_EDGE_FLAG;
    for (size_t i = 0; i < bridge->passes.count; i++) {
        const BridgePass *pass = bridge->passes.items[i];
        for (size_t j = 0; pass->port && j < pass->arrays.count; j++)
            slots |= 1U << pass->arrays.items[j].slot;
    }
    return slots;
}

static void write_summary(PassTables *writer, size_t pass_count, const Strings *families)
{
    const Bridge *bridge = writer->bridge;
    size_t twins = 1;
    bool has_stacks = false, has_respelled = false;
    for (size_t i = 0; i < bridge->passes.count; i++) {
        const BridgePass *pass = bridge->passes.items[i];
        if (pass->writes_depths && pass->parts.count > twins)
            twins = pass->parts.count < LEGACY_PLANES ? pass->parts.count : LEGACY_PLANES;
        for (size_t j = 0; pass->port && j < LEGACY_UNITS; j++)
            has_stacks |= pass->cause != PASS_OF_SWITCH && pass->key.samplers[j].is_stacked &&
                          pass->key.samplers[j].min_filter > GL_LINEAR;
    }
    for (size_t i = 0; i < bridge->sources.count; i++)
        has_respelled |=
            bridge->sources.items[i]->hashes.given != bridge->sources.items[i]->hashes.captured;
    Code *code = &writer->code;
    code_line(code, "const LegacyTables legacy_tables = {");
    code_line(code, "%s, %zu, %s, %zu, %s, %zu, extensions,",
              bridge->sources.count ? "sources" : "NULL", bridge->sources.count,
              bridge->linkages.count ? "linkages" : "NULL", bridge->linkages.count,
              pass_count ? "passes" : "NULL", pass_count);
    code_line(code,
              ".slots = 0x%XU, .depth_twins = %zu, .has_stacks = %s, "
              ".widens_halves = %s, "
              ".has_respelled = %s, .has_stencils = %s, .clear_accumulation = %s, "
              ".accumulates_in_srgb = %s",
              bridge_slots(bridge), twins, c_bool(has_stacks), c_bool(bridge->widens_halves),
              c_bool(has_respelled), c_bool(bridge->has_stencils),
              strings_contain(families, "accumulation") ? "legacy_clear_accumulation" : "NULL",
              c_bool(bridge->usage.follows_mesa));
    code_line(code, "};");
}

static void write_passes(PassTables *writer, const Strings *families)
{
    const Bridge *bridge = writer->bridge;
    Code *code = &writer->code, rows = code_new(writer->arena, 1);
    size_t count = 0;
    text_add(
        &code->text,
        "/* The passes that this bridge can draw. runtime/legacy/tables.h explains the rows. */\n"
        "#include \"runtime/legacy/calls.h\"\n\n#include <math.h>\n#include <string.h>\n\n");
    code_line(code, "static const char extensions[] =");
    for (const char *name = bridge_extensions; *name; name += strspn(name, " ")) {
        const int length = (int)strcspn(name, " ");
        code_line(code, "    \"%.*s \"%s", length, name, name[length] ? "" : ";");
        name += length;
    }
    code_blank(code);
    write_sources(bridge, code);
    for (int spares = 0; spares <= LEGACY_LIGHTS + LEGACY_CLIP_PLANES; spares++) {
        for (size_t i = 0; i < bridge->passes.count; i++) {
            const BridgePass *pass = bridge->passes.items[i];
            if (pass->port && spare_count(&pass->key) == spares) {
                write_pass(writer, pass, &rows);
                count++;
            }
        }
    }
    if (count > 0)
        text_format(&code->text, "\nstatic const LegacyPass passes[] = {\n%s};\n\n",
                    text_string(&rows.text));
    write_summary(writer, count, families);
}

/* Returns the fields of a GlrtProgram for them. */
static const char *write_slots(Code *code, const char *kind, size_t program, const Strings *names)
{
    Arena *arena = code->text.arena;
    Text rows = {.arena = arena};
    for (size_t i = 0; i < names->count; i++)
        text_format(&rows, "%s{%s, -1}", i > 0 ? ", " : "", c_string(arena, names->items[i]));
    if (names->count == 0)
        return "";
    code_line(code, "static GlrtSlot %ss%zu[] = {%s};", kind, program, rows.data);
    return arena_format(arena, ", .%ss = %ss%zu, .%s_count = %zuU", kind, kind, program, kind,
                        names->count);
}

static bool write_programs(const PassTables *writer, Shipment *shipment, Code *code, Error *error)
{
    const Bridge *bridge = writer->bridge;
    const char *copier = ship_copier(shipment, bridge->programs.items[0], error);
    if (!copier)
        return false;
    bool is_checker = false, has_checkers = false;
    for (size_t i = 1; i < bridge->programs.count; i++)
        has_checkers |= program_limits_loops(bridge->programs.items[i - 1]);
    text_format(&code->text,
                "/* The programs of the passes. */\n#include \"bridge_limits.h\"\n"
                "#include \"runtime/legacy/gpu_tables.h\"\n%s#include \"shaders/bytes.h\"\n\n%s\n",
                has_checkers ? "#include \"runtime/watch.h\"\n" : "", copier);
    Code rows = code_new(writer->arena, 1);
    for (size_t i = 1; i < bridge->programs.count; i++) {
        /* A checker takes the uniforms and attributes of the program before it. */
        is_checker = !is_checker && program_limits_loops(bridge->programs.items[i - 1]);
        const ProgramSlots *slots = &writer->slots[is_checker ? i - 1 : i];
        const char *fields = ship_program(shipment, bridge->programs.items[i], error);
        if (!fields)
            return false;
        const char *uniforms = write_slots(code, "uniform", i, &slots->uniforms);
        code_line(&rows, "{%s%s%s},", fields, uniforms,
                  write_slots(code, "attribute", i, &slots->attributes));
    }
    size_t units = 1;
    for (size_t i = 0; i < bridge->passes.count; i++) {
        const Commands parts = bridge->passes.items[i]->parts;
        for (size_t j = 0; j < parts.count; j++)
            units = parts.items[j]->draw.bindings.count > units
                        ? parts.items[j]->draw.bindings.count
                        : units;
    }
    if (rows.text.size > 0)
        text_format(&code->text, "\nstatic GlrtProgram programs[] = {\n%s};\n", rows.text.data);
    code_line(code, "static GlrtTexture textures[BRIDGE_PLANES];");
    if (has_checkers) {
        ship_runtime(shipment, "watch");
        code_line(code, "static uint8_t watched_row[4 * LEGACY_WITNESS_SIDE];");
    }
    code_blank(code);
    code_line(code,
              "const LegacyGpuTables legacy_gpu_tables = {%s, %zuU, &copier, textures, %zuU, %s};",
              rows.text.size > 0 ? "programs" : "NULL", bridge->programs.count - 1, units,
              has_checkers ? "glrt_check_loops, watched_row" : "NULL, NULL");
    return true;
}

bool tables_write(const Bridge *bridge, Shipment *shipment, const Strings *families, Error *error)
{
    Arena *arena = bridge->arena;
    PassTables writer = {bridge, arena, code_new(arena, 0),
                         .slots = arena_alloc(arena, bridge->programs.count, sizeof(ProgramSlots))};
    Code programs = code_new(arena, 0);
    write_passes(&writer, families);
    if (!write_programs(&writer, shipment, &programs, error))
        return false;
    ship_file(shipment, "bridge_passes.c", text_bytes(&writer.code.text));
    ship_file(shipment, "bridge_programs.c", text_bytes(&programs.text));
    return true;
}
