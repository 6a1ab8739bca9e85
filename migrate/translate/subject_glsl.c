/* Lists the interface of a GLSL shader, down to single vectors, matrices and samplers. */
#include "migrate/translate/convention.h"
#include "migrate/translate/subject.h"
#include "shader/tree/builtin.h"
#include "shader/tree/print.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

static bool element_is_used(const Symbol *symbol, unsigned index)
{
    if (symbol->uses.whole)
        return true;
    return index < 64 ? (symbol->uses.elements >> index & 1U) != 0 : index < symbol->uses.extent;
}

static void add_leaf(Subject *subject, SlotKind kind, const Symbol *symbol, const char *name,
                     Type type, size_t offset)
{
    if (type.base == TYPE_SAMPLER)
        kind = SLOT_SAMPLER;
    const char *key = conventional_key(subject->arena, subject->stage, kind, name);
    Slot *slot = subject_add_slot(subject, kind, name, key, type);
    slot->symbol = symbol;
    slot->offset = offset;
    slot->indices = UINT64_MAX;
    slot->domain = type.base == TYPE_BOOL  ? DOMAIN_BOOLEAN
                   : type.base == TYPE_INT ? DOMAIN_INTEGER
                                           : DOMAIN_ANY;
}

/* Only a uniform can be set a whole matrix at a time. */
// NOLINTNEXTLINE(misc-no-recursion): GLSL_MAX_NESTING bounds it
static void add_leaves(Subject *subject, SlotKind kind, const Symbol *symbol, const char *name,
                       Type type, size_t offset)
{
    Arena *arena = subject->arena;
    const bool by_column = kind != SLOT_UNIFORM && type_is_matrix(type);
    if (type.length > 0 || by_column) {
        for (unsigned i = 0; i < (by_column ? type.columns : type.length); i++) {
            if (by_column || name != symbol->name || element_is_used(symbol, i))
                add_leaves(subject, kind, symbol, arena_format(arena, "%s[%u]", name, i),
                           type_element(type), offset + i * type_components(type_element(type)));
        }
    } else if (type.base == TYPE_STRUCT) {
        for (size_t i = 0; i < type.structure->fields.count; i++) {
            const Field *field = &type.structure->fields.items[i];
            add_leaves(subject, kind, symbol, arena_format(arena, "%s.%s", name, field->name),
                       field->type, offset);
            offset += type_components(field->type);
        }
    } else {
        add_leaf(subject, kind, symbol, name, type, offset);
    }
}

static void add_state(Subject *subject, const char *name, uint64_t indices)
{
    subject_add_slot(subject, SLOT_STATE, name, name, type_float(4))->indices = indices;
}

static void add_storage(Subject *subject, Storage storage, SlotKind kind)
{
    const Symbols symbols = tree_list(subject->tree, storage);
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];
        const bool is_whole = symbol->type.length == 0 || symbol->uses.whole;
        if ((kind == SLOT_OUTPUT ? symbol->uses.writes : symbol->uses.reads) == 0)
            continue;
        if (symbol->builtin && storage == STORAGE_UNIFORM)
            add_state(subject, symbol->name, is_whole ? UINT64_MAX : symbol->uses.elements);
        else
            add_leaves(subject, kind, symbol, symbol->name, symbol->type, 0);
    }
}

/* The name of the slots that a written expression lies in, and its components. */
static const char *written_name(Arena *arena, const Expr *expr, unsigned *components)
{
    unsigned char lanes[4] = {0, 1, 2, 3};
    unsigned count = 4;
    if (expr->kind == EXPR_SWIZZLE)
        count = expr->type.rows;
    for (; expr->kind == EXPR_SWIZZLE; expr = expr->operands[0]) {
        for (unsigned i = 0; i < count; i++)
            lanes[i] = expr->swizzle.lanes[lanes[i]];
    }
    int index = 0;
    const bool is_element =
        expr->kind == EXPR_INDEX && expr_evaluate_int(arena, expr->operands[1], &index);
    if (is_element && type_is_vector(expr->operands[0]->type) &&
        expr->operands[0]->kind != EXPR_SWIZZLE) {
        lanes[0] = (unsigned char)index;
        count = 1;
        expr = expr->operands[0];
    }
    *components = 0;
    for (unsigned i = 0; i < count; i++)
        *components |= 1U << lanes[i];
    if (expr->kind == EXPR_INDEX && expr->operands[0]->kind == EXPR_VARIABLE &&
        !type_is_vector(expr->operands[0]->type) &&
        expr_evaluate_int(arena, expr->operands[1], &index))
        return arena_format(arena, "%s[%d]", expr_root(expr)->name, index);
    if (expr->kind == EXPR_INDEX && type_is_scalar(expr->type))
        *components = ARB_XYZW;
    return expr_root(expr)->name;
}

static void note_write(Subject *subject, const Expr *expr)
{
    const Symbol *root = expr_root(expr);
    if (!root || (root->storage != STORAGE_VARYING && root->storage != STORAGE_SYSTEM_OUT))
        return;
    unsigned components = 0;
    const char *name = written_name(subject->arena, expr, &components);
    for (size_t i = 0; i < subject->slots.count; i++) {
        Slot *slot = subject->slots.items[i];
        if (slot->symbol == root && string_starts_with(slot->name, name))
            slot->defined |= components & ((1U << slot->type.rows) - 1);
    }
}

static bool has_slot_named(const Subject *subject, const char *name)
{
    for (size_t i = 0; i < subject->slots.count; i++) {
        if (string_equal(subject->slots.items[i]->name, name))
            return true;
    }
    return false;
}

static bool look_at(Walk *walk, Expr *expr)
{
    Subject *subject = walk->context;
    const Expr *parent = walk->parent;
    const bool is_outermost =
        !parent || (parent->kind != EXPR_SWIZZLE && parent->kind != EXPR_INDEX);
    if (walk->access != ACCESS_READ && is_outermost)
        note_write(subject, expr);
    if (expr->kind == EXPR_BUILTIN && expr->builtin->lookup != LOOKUP_NONE && expr->count > 2)
        subject->chooses_mipmaps = true;
    if (expr_is_builtin_call(expr, "ftransform")) {
        add_state(subject, "gl_ModelViewProjectionMatrix", 1);
        if (!has_slot_named(subject, "gl_Vertex"))
            add_leaf(subject, SLOT_ATTRIBUTE, tree_builtin(walk->tree, "gl_Vertex"), "gl_Vertex",
                     type_float(4), 0);
    }
    return true;
}

void subject_list_glsl_slots(Subject *subject)
{
    const bool is_vertex = subject->stage == STAGE_VERTEX;
    add_storage(subject, is_vertex ? STORAGE_ATTRIBUTE : STORAGE_VARYING, SLOT_ATTRIBUTE);
    add_storage(subject, STORAGE_UNIFORM, SLOT_UNIFORM);
    add_storage(subject, STORAGE_SYSTEM_IN, SLOT_ATTRIBUTE);
    add_storage(subject, STORAGE_SYSTEM_OUT, SLOT_OUTPUT);
    if (is_vertex)
        add_storage(subject, STORAGE_VARYING, SLOT_OUTPUT);
    subject->discards = tree_has_stmt(subject->tree, STMT_DISCARD);
    Walk walk = {.tree = subject->tree, .context = subject, .enter_expr = look_at};
    walk_tree(&walk);
}

bool subject_is_whole(const Subject *subject, Error *error)
{
    const GlslOptions options = {.no_highp = subject->options.no_highp};
    return !subject->tree || glsl_load(subject->arena, subject->parts, subject->stage, options,
                                       &(GlslReading){0}, error);
}

Subject *subject_of_glsl(Arena *arena, ShaderTexts parts, Stage stage, GlslOptions options,
                         Error *error)
{
    GlslReading reading;
    Tree *tree = glsl_load(arena, parts, stage, options, &reading, error);
    if (!tree)
        return NULL;
    Subject *subject = arena_new(arena, Subject);
    *subject = (Subject){.arena = arena,
                         .file = tree->file,
                         .stage = stage,
                         .tree = tree,
                         .parts = parts,
                         .options = options,
                         .source = reading.source};
    /* The driver at hand has highp, and would take the other branch. */
    if (options.no_highp && subject_is_es(subject) &&
        glsl_has_word(reading.source, "GL_FRAGMENT_PRECISION_HIGH"))
        subject->source = tree_print(tree);
    if (reading.skipped.count > 0)
        vec_push(arena, &subject->notes, skipped_branches_note(arena, reading.skipped));
    subject_list_glsl_slots(subject);
    return subject;
}
