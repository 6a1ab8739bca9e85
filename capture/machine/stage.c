#include "capture/machine/gl_state.h"
#include "runtime/legacy/key.h"
#include "shader/arb/arb.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"

#include <string.h>

static StageCode *stage_new(Arena *arena, Stage stage, Language language, const char *source)
{
    StageCode *code = arena_new(arena, StageCode);
    code->shader = (Shader){"shader", stage, language, .source = source};
    return code;
}

static void add_arb_attribute(StageCode *code, ArbBinding binding)
{
    code->reads_fog_coord |= binding.item->kind == ARB_ITEM_FOG_COORD;
    if (binding.item->kind == ARB_ITEM_COLOR)
        code->slots |= 1U << SLOT_COLOR;
    if (binding.item->kind == ARB_ITEM_SECONDARY_COLOR)
        code->slots |= 1U << SLOT_SECONDARY_COLOR;
    if (binding.item->kind == ARB_ITEM_TEXCOORD && binding.index < MAX_TEXCOORDS)
        code->slots |= 1U << (SLOT_TEXCOORD + binding.index);
}

static void add_arb_parameter(Arena *arena, StageCode *code, ArbBinding binding)
{
    if (arb_item_is_bank(binding.item)) {
        const bool is_local = binding.item->kind == ARB_ITEM_LOCAL;
        vec_push(arena, &code->parameters,
                 (Parameter){.stage = code->shader.stage,
                             .bank = is_local ? PARAMETER_LOCAL : PARAMETER_ENV,
                             .index = binding.index});
    } else if (arb_item_is_matrix(binding.item)) {
        code->reads_matrices = true;
    } else {
        code->reads_state = true;
    }
}

StageCode *stage_from_arb(Arena *arena, Stage stage, const char *source)
{
    StageCode *code = stage_new(arena, stage, LANGUAGE_ARB, source);
    SCRATCH_ARENA(scratch);
    Error error = {0};
    const ArbProgram *program = arb_parse_shader(&scratch, &code->shader, &error);
    if (program) {
        for (unsigned unit = 0; unit < MAX_UNITS; unit++) {
            if (program->units[unit].is_used)
                vec_push(arena, &code->units, (SampledUnit){unit, program->units[unit].target});
        }
        for (size_t i = 0; i < program->attributes.count; i++)
            add_arb_attribute(code, program->attributes.items[i]);
        for (size_t i = 0; i < program->parameters.count; i++)
            add_arb_parameter(arena, code, program->parameters.items[i]);
        code->reads_state |= program->options.fog != ARB_FOG_NONE;
        code->reads_fog_coord |= program->options.fog != ARB_FOG_NONE;
        code->discards = program->kills;
    } else {
        code->fault = arena_string(arena, error.message);
    }
    return code;
}

static void add_variable(Arena *arena, StageCode *code, const char *name, Type type)
{
    if (type.base == TYPE_STRUCT && type.length > 0) {
        for (unsigned i = 0; i < type.length; i++)
            add_variable(arena, code, arena_format(arena, "%s[%u]", name, i), type_element(type));
    } else if (type.base == TYPE_STRUCT) {
        for (size_t i = 0; i < type.structure->fields.count; i++) {
            const Field *field = &type.structure->fields.items[i];
            add_variable(arena, code, arena_format(arena, "%s.%s", name, field->name), field->type);
        }
    } else {
        const bool is_sampler = type.base == TYPE_SAMPLER;
        const UniformType kind = type.base != TYPE_FLOAT ? UNIFORM_INT
                                 : type.columns > 1      ? UNIFORM_MATRIX
                                                         : UNIFORM_FLOAT;
        const Uniform uniform = {.name = name,
                                 .type = kind,
                                 .rows = is_sampler ? 1 : type.rows,
                                 .columns = is_sampler ? 1 : type.columns,
                                 .count = type.length > 0 ? type.length : 1};
        vec_push(arena, &code->variables,
                 (UniformVariable){uniform, type.length > 0, type.base == TYPE_BOOL, is_sampler,
                                   type.target});
    }
}

static void add_varying(StageCode *code, const Symbol *symbol)
{
    const uint32_t all_sets = (1U << MAX_TEXCOORDS) - 1;
    code->reads_fog_coord |= string_equal(symbol->name, "gl_FogFragCoord");
    if (string_equal(symbol->name, "gl_Color"))
        code->slots |= 1U << SLOT_COLOR;
    if (string_equal(symbol->name, "gl_SecondaryColor"))
        code->slots |= 1U << SLOT_SECONDARY_COLOR;
    if (string_equal(symbol->name, "gl_TexCoord"))
        code->slots |= (symbol->uses.whole ? all_sets : (uint32_t)symbol->uses.elements & all_sets)
                       << SLOT_TEXCOORD;
}

static void describe_tree(Arena *arena, StageCode *code, Tree *tree)
{
    const Symbols uniforms = tree_list(tree, STORAGE_UNIFORM);
    for (size_t i = 0; i < uniforms.count; i++) {
        const Symbol *symbol = uniforms.items[i];
        if (symbol->builtin && strstr(symbol->name, "Matrix"))
            code->reads_matrices = true;
        else if (symbol->builtin)
            code->reads_state = true;
        else if (symbol_is_used(symbol))
            add_variable(arena, code, arena_string(arena, symbol->name), symbol->type);
    }
    const Symbols varyings = tree_list(tree, STORAGE_VARYING);
    for (size_t i = 0; i < varyings.count; i++)
        add_varying(code, varyings.items[i]);
    code->discards = tree_has_stmt(tree, STMT_DISCARD);
}

/* A pipeline has one shader a stage, so several are linked and printed as one. */
static Tree *link_sources(Arena *scratch, Arena *arena, StageCode *code, Strings sources,
                          Error *error)
{
    Bytes *parts = arena_alloc(scratch, sources.count, sizeof *parts);
    for (size_t i = 0; i < sources.count; i++)
        parts[i] = bytes_of_string(sources.items[i]);
    const GlslOptions options = {.es = code->shader.language == LANGUAGE_ESSL};
    Tree *tree = glsl_link(scratch, code->shader.file, parts, sources.count, code->shader.stage,
                           options, error);
    const Shader *whole = tree ? tree_to_shader(scratch, tree, NULL, error) : NULL;
    if (!whole)
        return NULL;
    code->shader.source = arena_string(arena, whole->source);
    return tree;
}

StageCode *stage_from_glsl(Arena *arena, Stage stage, bool es, Strings sources)
{
    StageCode *code = stage_new(arena, stage, es ? LANGUAGE_ESSL : LANGUAGE_GLSL, sources.items[0]);
    SCRATCH_ARENA(scratch);
    Error error = {0};
    Tree *tree = sources.count > 1 ? link_sources(&scratch, arena, code, sources, &error)
                                   : glsl_parse_shader(&scratch, &code->shader, &error);
    if (tree)
        describe_tree(arena, code, tree);
    else
        code->fault = arena_string(arena, error.message);
    return code;
}

uint64_t stage_hash(const char *source)
{
    return legacy_hash_text(LEGACY_HASH_START, source, SIZE_MAX);
}
