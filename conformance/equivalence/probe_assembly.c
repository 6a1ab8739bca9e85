/* Edits the text of a vertex program so that its results can be seen. */
#include "conformance/equivalence/probe.h"

#include <stdlib.h>

typedef struct Edit {
    ArbSpan span;
    size_t order;
    const char *text;
} Edit;

typedef struct Editor {
    Arena *arena;
    const ArbProgram *program;
    VEC(Edit) edits;
} Editor;

static void replace(Editor *editor, ArbSpan span, const char *text)
{
    const Edit edit = {span, editor->edits.count, text};
    vec_push(editor->arena, &editor->edits, edit);
}

static void insert(Editor *editor, size_t at, const char *text)
{
    replace(editor, (ArbSpan){at, at}, text);
}

static int compare_edits(const void *first, const void *second)
{
    const Edit *a = first;
    const Edit *b = second;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    if (a->span.end != b->span.end)
        return a->span.end < b->span.end ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static const char *edited_text(Editor *editor)
{
    const char *source = editor->program->source;
    qsort(editor->edits.items, editor->edits.count, sizeof(Edit), compare_edits);
    Text text = {.arena = editor->arena};
    size_t at = 0;
    for (size_t i = 0; i < editor->edits.count; i++) {
        const Edit *edit = &editor->edits.items[i];
        text_append(&text, source + at, edit->span.start - at);
        text_add(&text, edit->text);
        at = edit->span.end;
    }
    text_add(&text, source + at);
    return text_string(&text);
}

/* A result that is not wanted goes to the position, which is written anew at the end. */
static const char *new_result(Arena *arena, ArbBinding result, Slot *const *outputs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (arb_binding_equal(outputs[i]->binding, result))
            return arena_format(arena, "result.texcoord[%zu]", i);
    }
    return "result.position";
}

/* The option has to go, since the probe writes the position. */
static void spell_out_invariance(Editor *editor, const char *result)
{
    const ArbProgram *program = editor->program;
    for (size_t i = 0; i < program->invariance_options.count; i++)
        replace(editor, program->invariance_options.items[i], " ");
    bool is_generic = false;
    for (size_t i = 0; i < program->symbols.count; i++) {
        const ArbSymbol *symbol = program->symbols.items[i];
        is_generic |= symbol->kind == ARB_SYMBOL_ATTRIB && symbol->bindings.items[0].index == 0 &&
                      symbol->bindings.items[0].item->kind == ARB_ITEM_GENERIC;
    }
    for (size_t i = 0; i < program->attributes.count; i++)
        is_generic |= program->attributes.items[i].item->kind == ARB_ITEM_GENERIC &&
                      program->attributes.items[i].index == 0;
    insert(editor, program->end,
           arena_format(editor->arena,
                        "ATTRIB probe$v = %s; TEMP probe$sum;\n"
                        "PARAM probe$m[4] = {state.matrix.mvp.transpose};\n"
                        "MUL probe$sum, probe$v.x, probe$m[0];\n"
                        "MAD probe$sum, probe$v.y, probe$m[1], probe$sum;\n"
                        "MAD probe$sum, probe$v.z, probe$m[2], probe$sum;\n"
                        "MAD %s, probe$v.w, probe$m[3], probe$sum;\n",
                        is_generic ? "vertex.attrib[0]" : "vertex.position", result));
}

const char *probe_vertex_assembly(Arena *arena, const ArbProgram *program, Slot *const *outputs,
                                  size_t count, unsigned place)
{
    Editor editor = {.arena = arena, .program = program};
    for (size_t i = 0; i < program->mentions.count; i++)
        replace(&editor, program->mentions.items[i].span,
                new_result(arena, program->mentions.items[i].binding, outputs, count));
    if (program->options.position_invariant) {
        const ArbBinding position = {.item = arb_item_find(STAGE_VERTEX, ARB_RESULT_POSITION)};
        spell_out_invariance(&editor, new_result(arena, position, outputs, count));
    }
    insert(&editor, program->end,
           arena_format(arena, "MOV result.position, vertex.attrib[%u];\n", place));
    return edited_text(&editor);
}
