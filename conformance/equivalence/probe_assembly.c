/* Edits the text of an ARB program so that its results can be seen, and so that what is
 * undefined in it has the value that it has in a translation. */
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
    bool has_lit_temps;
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
    if (editor->edits.count == 0)
        return source;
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

static const char *span_text(const Editor *editor, ArbSpan span)
{
    return arena_copy(editor->arena, editor->program->source + span.start, span.end - span.start);
}

static void clear_registers(Editor *editor, const ArbStatement *statement)
{
    for (size_t i = 0; i < statement->symbol_count; i++) {
        const ArbSymbol *symbol = editor->program->symbols.items[statement->first_symbol + i];
        if (!symbol->read_unset)
            continue;
        insert(editor, statement->span.end,
               symbol->kind == ARB_SYMBOL_TEMP
                   ? arena_format(editor->arena, " MOV %s, 0;", symbol->name)
                   : arena_format(editor->arena, " ARL %s.x, {0}.x;", symbol->name));
    }
}

static const char *mask_text(const Editor *editor, unsigned mask)
{
    Text text = {.arena = editor->arena};
    for (size_t i = 0; i < 4; i++) {
        if (mask >> i & 1U)
            text_add_char(&text, "xyzw"[i]);
    }
    return text_string(&text);
}

/* No result is compared that follows from what SCS and XPD leave undefined, but a KIL may. */
static void fill_undefined(Editor *editor, const ArbStatement *statement)
{
    const ArbInstruction *instruction = statement->instruction;
    if (!instruction)
        return;
    const ArbSymbol *symbol = instruction->destination.symbol;
    const unsigned undefined = instruction->live & arb_opcode_info(instruction->opcode)->undefined;
    if (undefined && symbol && symbol->kind == ARB_SYMBOL_TEMP)
        insert(editor, statement->span.end,
               arena_format(editor->arena, " MOV %s.%s, {0, 0, 0, 1};", symbol->name,
                            mask_text(editor, undefined)));
}

/* Mesa's LIT has 0 to the power 0 as 0, against the specification. A base of 1 mends that. */
static void mend_lit(Editor *editor, const ArbStatement *statement)
{
    if (!statement->instruction || statement->instruction->opcode != ARB_LIT)
        return;
    const ArbSpan source = statement->instruction->sources[0].span;
    if (!editor->has_lit_temps)
        insert(editor, statement->span.start, "TEMP probe$lit, probe$zero; ");
    editor->has_lit_temps = true;
    insert(editor, statement->span.start,
           arena_format(editor->arena,
                        "MOV probe$lit, %s; ABS probe$zero.x, probe$lit.w; "
                        "SGE probe$zero.x, -probe$zero.x, 0; "
                        "MAX probe$lit.y, probe$lit.y, probe$zero.x; ",
                        span_text(editor, source)));
    replace(editor, source, "probe$lit");
}

/* Each address register has a TEMP beside it that holds the same number, since it cannot be read.
 */
static void track_addresses(Editor *editor, const ArbStatement *statement)
{
    const ArbInstruction *instruction = statement->instruction;
    Text text = {.arena = editor->arena};
    for (size_t i = 0; i < statement->symbol_count; i++) {
        const ArbSymbol *symbol = editor->program->symbols.items[statement->first_symbol + i];
        if (symbol->kind == ARB_SYMBOL_ADDRESS)
            text_format(&text, "TEMP probe$%zu; MOV probe$%zu, 0; ", symbol->index, symbol->index);
    }
    for (size_t i = 0; instruction && i < arb_opcode_info(instruction->opcode)->sources; i++) {
        const ArbOperand *source = &instruction->sources[i];
        if (!source->address || !instruction->live)
            continue;
        const size_t shadow = source->address->index;
        text_format(&text, "SGE probe$t.x, probe$%zu.x, %d; SLT probe$t.y, probe$%zu.x, %d; ",
                    shadow, -source->element, shadow,
                    (int)source->symbol->bindings.count - source->element);
        text_add(&text, "MIN probe$ok.xy, probe$ok, probe$t; ");
    }
    if (instruction && instruction->opcode == ARB_ARL)
        text_format(&text, "FLR probe$%zu.x, %s; ", instruction->destination.symbol->index,
                    span_text(editor, instruction->sources[0].span));
    if (text.size > 0)
        insert(editor, statement->span.start, text_string(&text));
}

/* A result that is not wanted goes to the position, which is written anew at the end. */
static const char *new_result(Arena *arena, ArbBinding result, Slot *const *outputs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (outputs[i] && arb_binding_equal(outputs[i]->binding, result))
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

static void check_finite(Editor *editor, const ArbStatement *before, const char *opcode,
                         const char *operands, const char *mask)
{
    insert(editor, before->span.start,
           arena_format(editor->arena,
                        "%s probe$t%s SLT probe$u, probe$t, 3e38; SGE probe$t, probe$t, -3e38; "
                        "MIN probe$t, probe$t, probe$u; MIN probe$ok.%s, probe$ok, probe$t; ",
                        opcode, operands, mask));
}

/* The instruction runs once more into a TEMP, without the clamp that would hide a NaN. KIL
 * goes, since it would hide the answer. */
static void track_finiteness(Editor *editor, const ArbStatement *statement)
{
    const ArbInstruction *instruction = statement->instruction;
    if (instruction && instruction->opcode == ARB_KIL)
        replace(editor, statement->span, " ");
    if (!instruction || !instruction->live || instruction->opcode == ARB_KIL ||
        instruction->opcode == ARB_ARL)
        return;
    const ArbSpan operands = {instruction->destination.span.end, statement->span.end};
    check_finite(editor, statement, arb_opcode_info(instruction->opcode)->name,
                 span_text(editor, operands), mask_text(editor, instruction->live));
    if (instruction->opcode == ARB_TXP)
        check_finite(editor, statement, "MOV",
                     arena_format(editor->arena, ", %s; RCP probe$t, probe$t.w;",
                                  span_text(editor, instruction->sources[0].span)),
                     "x");
    /* POW is defined by way of the logarithm of its base. */
    if (instruction->opcode == ARB_POW)
        check_finite(
            editor, statement, "LG2",
            arena_format(editor->arena, ", %s;", span_text(editor, instruction->sources[0].span)),
            "x");
}

/* `flag` is the result that is 1 if all of probe$ok still is at the end, or NULL. */
static void edit_statements(Editor *editor, ProbePurpose purpose, const char *flag)
{
    const ArbProgram *program = editor->program;
    if (flag) {
        insert(editor,
               program->statements.count ? program->statements.items[0].span.start : program->end,
               "TEMP probe$ok, probe$t, probe$u; MOV probe$ok, 1; ");
    }
    for (size_t i = 0; i < program->statements.count; i++) {
        const ArbStatement *statement = &program->statements.items[i];
        if (purpose == PROBE_FINITENESS)
            track_finiteness(editor, statement);
        else if (flag)
            track_addresses(editor, statement);
        if (purpose == PROBE_RESULTS)
            mend_lit(editor, statement);
        clear_registers(editor, statement);
        fill_undefined(editor, statement);
    }
    if (flag)
        insert(
            editor, program->end,
            arena_format(editor->arena, "DP4 probe$ok, probe$ok, 1; SGE %s, probe$ok, 4;\n", flag));
}

const char *probe_fragment_assembly(Arena *arena, const ArbProgram *program, ProbePurpose purpose)
{
    Editor editor = {.arena = arena, .program = program};
    edit_statements(&editor, purpose, purpose == PROBE_FINITENESS ? "result.color" : NULL);
    return edited_text(&editor);
}

const char *probe_vertex_assembly(Arena *arena, const ArbProgram *program, ProbePurpose purpose,
                                  Slot *const *outputs, size_t count, unsigned place)
{
    Editor editor = {.arena = arena, .program = program};
    const bool has_flag = count > 0 && !outputs[count - 1];
    edit_statements(&editor, purpose,
                    has_flag ? arena_format(arena, "result.texcoord[%zu]", count - 1) : NULL);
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
