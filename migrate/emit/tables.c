/* Writes tables.h: a row for each part and command, and the values that rows share. */
#include "migrate/emit/emitter.h"

#include <string.h>

static const struct {
    const char *name;
    const char *type;
    const char *row;  /* the start of the names of its rows */
    bool holds_names; /* of GL objects, so that it is never constant */
} tables[TABLE_COUNT] = {
    [TABLE_TEXTURES] = {"textures", "GlrtTexture", "TEXTURE", true},
    [TABLE_PROGRAMS] = {"programs", "GlrtProgram", "PROGRAM", true},
    [TABLE_CHECKERS] = {"checkers", "GlrtProgram", "CHECKER", true},
    [TABLE_MESHES] = {"meshes", "GlrtMesh", "MESH", true},
    [TABLE_TARGETS] = {"targets", "GlrtTargets", "TO", false},
    [TABLE_CONSTANT_UPLOADS] = {"constant_uploads", "GlrtTransfer", "UPLOAD", false},
    [TABLE_UPLOADS] = {"uploads", "GlrtTransfer", "UPLOAD", false},
    [TABLE_CLEARS] = {"clears", "GlrtClear", "CLEAR", false},
    [TABLE_PASSES] = {"passes", "GlrtPass", "PASS", false},
    [TABLE_COPIES] = {"copies", "GlrtCopy", "COPY", false},
    [TABLE_SWAPS] = {"swaps", "GlrtSwap", "SWAP", false},
    [TABLE_READS] = {"reads", "GlrtTransfer", "READ", false},
};

const char *table_name(TableKind kind)
{
    return tables[kind].name;
}

const char *emit_next_row(Emitter *emitter, TableKind kind)
{
    return arena_format(emitter->arena, "%s[%zu]", tables[kind].name, emitter->tables[kind].count);
}

size_t emit_row(Emitter *emitter, TableKind kind, const char *comment, const char *fields)
{
    EmittedTable *table = &emitter->tables[kind];
    if (comment)
        code_comment(&table->rows, "%zu: %s", table->count, comment);
    code_line(&table->rows, "{%s},", fields);
    return table->count++;
}

const char *emit_row_name(Emitter *emitter, TableKind kind, size_t row, const char *name)
{
    const char *constant =
        emit_identifier(emitter, tables[kind].row, string_in_case(emitter->arena, name, true));
    code_line(&emitter->tables[kind].names, "%s = %zu,", constant, row);
    return constant;
}

static void define(Code *code, const SharedValue *shared, const char *name)
{
    enum { SHORT = 60 };
    Arena *arena = code->text.arena;
    const char *value = shared->value;
    const bool is_array = string_ends_with(shared->type, "[]");
    const bool varies = shared->formulas && *shared->formulas;
    const char *head =
        arena_format(arena, "static %s%.*s %s%s", varies ? "" : "const ",
                     (int)strcspn(shared->type, "["), shared->type, name, is_array ? "[]" : "");
    if (!strchr(value, '\n') && strlen(value) <= SHORT) {
        code_line(code, "%s = {%s};", head, value);
        return;
    }
    code_line(code, "%s = {", head);
    while (*value) {
        const size_t length = strcspn(value, "\n");
        code_flowing(code, arena_format(arena, "%.*s,", (int)length, value));
        value += length + (value[length] == '\n');
    }
    code_line(code, "};");
}

const char *emit_shared(Emitter *emitter, SharedValue *shared)
{
    const char *key = arena_format(emitter->arena, "%s %s %s", shared->type,
                                   shared->formulas ? shared->formulas : "", shared->value);
    const char *name = map_get(&emitter->made, key);
    shared->is_new = !name;
    if (shared->is_new) {
        name = emit_identifier(emitter, shared->stem, shared->name);
        map_put(emitter->arena, &emitter->made, key, (void *)name);
        define(shared->section, shared, name);
    }
    return name;
}

static const char *whole_numbers(Arena *arena, const float *values, size_t count)
{
    Text text = {.arena = arena};
    for (size_t i = 0; i < count; i++) {
        int32_t whole;
        array_set(&(Array){.type = ELEMENT_INT32, .data = &whole}, 0, values[i]);
        text_format(&text, "%s%d", i > 0 ? ", " : "", whole);
    }
    return text_string(&text);
}

const char *emit_numbers(Emitter *emitter, const char *name, const float *values, size_t count,
                         bool are_whole, const Formula *formula)
{
    Arena *arena = emitter->arena;
    SharedValue shared = {&emitter->numbers,
                          are_whole ? "GLint[]" : "GLfloat[]",
                          "numbers",
                          name,
                          are_whole ? whole_numbers(arena, values, count)
                                    : c_floats(arena, values, count),
                          .formulas = emit_formula_key(emitter, formula)};
    const char *array = emit_shared(emitter, &shared);
    if (!shared.is_new || !formula)
        return array;
    if (!are_whole && count > 1 && formula->op >= FORMULA_PRODUCT) {
        const char *floats = c_formula_floats(&emitter->updates->writer, formula);
        code_line(&emitter->updates->code, "(void)memcpy(%s, %s, sizeof(%s));", array, floats,
                  array);
        return array;
    }
    for (size_t i = 0; i < count; i++)
        emit_update(emitter, arena_format(arena, "%s[%zu]", array, i),
                    are_whole ? "GLint" : "GLfloat", formula, i);
    return array;
}

const char *emit_list(Emitter *emitter, const char *type, const char *field, const char *name,
                      const Strings *rows)
{
    Arena *arena = emitter->arena;
    if (rows->count == 0)
        return "";
    Text value = {.arena = arena};
    for (size_t i = 0; i < rows->count; i++)
        text_format(&value, "%s{%s}", i > 0 ? "\n" : "", rows->items[i]);
    const char *plural_field = arena_format(arena, "%ss", field);
    const char *array =
        emit_shared(emitter, &(SharedValue){&emitter->lists, arena_format(arena, "%s[]", type),
                                            plural_field, name, .value = text_string(&value)});
    return arena_format(arena, ", .%s = %s, .%s_count = %zuU", plural_field, array, field,
                        rows->count);
}

const char *emit_array(Emitter *emitter, const char *type, const char *stem, const char *name,
                       const Array *values)
{
    const char *array = emit_identifier(emitter, stem, name);
    code_line(&emitter->numbers, "static const %s %s[] = {", type, array);
    code_numbers(&emitter->numbers, values);
    code_line(&emitter->numbers, "};");
    return array;
}

const char *c_rect(Arena *arena, Rect rect)
{
    return arena_format(arena, "{%d, %d, %d, %d}", rect.x, rect.y, rect.width, rect.height);
}

static void add_section(Code *code, const Code *section)
{
    code_blank(code);
    code_append(code, section);
}

static void add_table(Code *code, const Emitter *emitter, TableKind kind)
{
    const EmittedTable *table = &emitter->tables[kind];
    if (table->count == 0)
        return;
    code_blank(code);
    if (kind == TABLE_CHECKERS)
        code_line(code, "#ifdef GLRT_CHECKING");
    if (table->names.text.size > 0) {
        code_line(code, "enum {");
        code_append(code, &table->names);
        code_line(code, "};");
    }
    code_line(code, "static %s%s %s[%zu] = {",
              tables[kind].holds_names || table->varies ? "" : "const ", tables[kind].type,
              tables[kind].name, table->count);
    code_append(code, &table->rows);
    code_line(code, "};");
    if (kind == TABLE_CHECKERS)
        code_line(code, "#endif");
}

Bytes emit_tables_file(Emitter *emitter, const char *copier)
{
    Code code = code_new(emitter->arena, 0);
    code_comment(&code, "The data of %s.c, which alone includes this. runtime/ has the types.",
                 emitter->name);
    add_section(&code, &emitter->variables);
    add_section(&code, &emitter->numbers);
    text_add(&code.text, copier);
    for (TableKind kind = 0; kind < TABLE_COUNT; kind++) {
        add_table(&code, emitter, kind);
        if (kind != TABLE_TARGETS)
            continue;
        add_section(&code, &emitter->lists);
        add_section(&code, &emitter->hooks);
    }
    return text_bytes(&code.text);
}
