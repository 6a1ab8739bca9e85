/* Replaces a sampler with other variables, in its look-ups and through function parameters. */
#include "migrate/shared/samplers.h"

#include "migrate/shared/edit.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

enum { MAX_FUNCTION_COPIES = 1024 };

/* A uniform or a parameter, and the variables that stand for it. */
typedef struct Replaced {
    const Symbol *sampler;
    const SamplerPlan *plan;
    Symbol *parts[MAX_SAMPLER_PARTS];
} Replaced;

typedef struct FunctionCopy {
    const Function *original;
    const char *key;
    Function *copy;
} FunctionCopy;

typedef struct Replacing {
    Tree *tree;
    VEC(Replaced *) replaced;
    VEC(FunctionCopy) copies;
    LookupRewriter *rewrite;
    void *context;
    Error *error;
} Replacing;

const char *samplers_name_parts(Arena *arena, const Parsed *parsed, SamplerChanges changes)
{
    Text key = {.arena = arena};
    Strings chosen = {0};
    for (size_t i = 0; i < changes.count; i++) {
        SamplerChange *change = &changes.items[i];
        text_format(&key, "%s=%s;", change->sampler, change->plan.key);
        for (size_t p = 0; p < change->plan.part_count; p++) {
            const char *suffix = change->plan.parts[p].suffix;
            const char *wanted = arena_format(arena, "%s%s", change->sampler, suffix);
            change->names[p] =
                *suffix ? program_fresh_name(arena, parsed, &chosen, wanted) : change->sampler;
        }
    }
    return text_string(&key);
}

bool samplers_are_in(const Tree *tree, SamplerChanges changes)
{
    for (size_t i = 0; tree && i < changes.count; i++) {
        const Symbol *symbol = tree_find_global(tree, changes.items[i].sampler);
        if (symbol && symbol->type.base == TYPE_SAMPLER)
            return true;
    }
    return false;
}

static const Replaced *find_replaced(const Replacing *replacing, const Expr *expr)
{
    for (size_t i = 0; expr->kind == EXPR_VARIABLE && i < replacing->replaced.count; i++) {
        if (replacing->replaced.items[i]->sampler == expr->symbol)
            return replacing->replaced.items[i];
    }
    return NULL;
}

/* With no `names`, the parts get fresh ones. */
static const Replaced *add_replaced(Replacing *replacing, const Symbol *sampler,
                                    const SamplerPlan *plan, const char *const *names)
{
    Tree *tree = replacing->tree;
    Replaced *replaced = arena_new(tree->arena, Replaced);
    *replaced = (Replaced){.sampler = sampler, .plan = plan};
    for (size_t p = 0; p < plan->part_count; p++) {
        const SamplerPart *part = &plan->parts[p];
        const char *name = names ? names[p] : sampler->name;
        if (!names && *part->suffix)
            name = tree_fresh_name(tree, arena_format(tree->arena, "%s%s", name, part->suffix));
        if (names)
            tree_note_origin(tree, name,
                             arena_format(tree->arena, "%s%s", sampler->name, part->suffix));
        replaced->parts[p] = symbol_new(tree, name, part->type, sampler->storage);
        replaced->parts[p]->global = sampler->global;
        replaced->parts[p]->location = sampler->location;
    }
    vec_push(tree->arena, &replacing->replaced, replaced);
    return replaced;
}

static size_t place_of(const Tree *tree, const Stmt *stmt)
{
    size_t place = 0;
    while (tree->globals.items[place] != stmt)
        place++;
    return place;
}

/* The parts are declared after the sampler, and take its comments. */
static void replace_uniform(Replacing *replacing, const SamplerChange *change)
{
    Tree *tree = replacing->tree;
    const Symbol *sampler = tree_find_global(tree, change->sampler);
    if (!sampler || sampler->type.base != TYPE_SAMPLER)
        return;
    const Replaced *replaced = add_replaced(replacing, sampler, &change->plan, change->names);
    Stmt *old = tree_find_declaration(tree, sampler);
    Stmts parts = {0};
    for (size_t p = 0; p < change->plan.part_count; p++)
        stmts_push(tree, &parts, stmt_declare(tree, replaced->parts[p], NULL));
    if (parts.count > 0) {
        parts.items[0]->comment = old->comment;
        parts.items[0]->remark = old->remark;
        parts.items[0]->spaced = old->spaced;
        old->comment = old->remark = NULL;
        old->spaced = false;
    }
    stmts_insert(tree, &tree->globals, place_of(tree, old) + 1, parts);
}

/* Puts the copy after the original's definition, and after each of its prototypes. */
static void declare_beside(Tree *tree, const Function *original, Function *copy)
{
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if ((stmt->kind != STMT_FUNCTION && stmt->kind != STMT_PROTOTYPE) ||
            stmt->function != original)
            continue;
        Stmt *twin = arena_copy(tree->arena, stmt, sizeof *stmt);
        twin->function = copy;
        stmts_insert(tree, &tree->globals, i + 1, (Stmts){&twin, 1, 1});
    }
}

static Function *copy_for_call(Replacing *replacing, const Expr *call, const char *key)
{
    Tree *tree = replacing->tree;
    for (size_t i = 0; i < replacing->copies.count; i++) {
        const FunctionCopy *known = &replacing->copies.items[i];
        if (known->original == call->function && strcmp(known->key, key) == 0)
            return known->copy;
    }
    Function *copy =
        function_copy(tree, call->function, tree_fresh_name(tree, call->function->name));
    const Symbols old = copy->parameters;
    copy->parameters = (Symbols){0};
    for (size_t i = 0; i < old.count; i++) {
        const Replaced *passed = find_replaced(replacing, call->operands[i]);
        if (!passed) {
            vec_push(tree->arena, &copy->parameters, old.items[i]);
            continue;
        }
        const Replaced *taken = add_replaced(replacing, old.items[i], passed->plan, NULL);
        for (size_t p = 0; p < passed->plan->part_count; p++)
            vec_push(tree->arena, &copy->parameters, taken->parts[p]);
    }
    vec_push(tree->arena, &replacing->copies, (FunctionCopy){call->function, key, copy});
    return copy;
}

static Expr *replace_in_call(Replacing *replacing, Expr *call)
{
    Tree *tree = replacing->tree;
    Text key = {.arena = tree->arena};
    Exprs arguments = {0};
    for (size_t i = 0; i < call->count; i++) {
        const Replaced *passed = find_replaced(replacing, call->operands[i]);
        if (!passed) {
            vec_push(tree->arena, &arguments, call->operands[i]);
            continue;
        }
        text_format(&key, "%zu=%s;", i, passed->plan->key);
        for (size_t p = 0; p < passed->plan->part_count; p++)
            vec_push(tree->arena, &arguments, build_variable(tree, passed->parts[p]));
    }
    if (key.size == 0)
        return call;
    return build_call(tree, copy_for_call(replacing, call, text_string(&key)),
                      (Operands){arguments.items, arguments.count});
}

static Expr *replace_in_expr(Walk *walk, Expr *expr)
{
    Replacing *replacing = walk->context;
    if (expr->kind == EXPR_CALL)
        return replace_in_call(replacing, expr);
    if (expr->kind != EXPR_BUILTIN || expr->builtin->lookup == LOOKUP_NONE)
        return expr;
    const Replaced *replaced = find_replaced(replacing, expr->operands[0]);
    if (!replaced)
        return expr;
    const Lookup lookup = {walk->tree, expr, replaced->plan, replaced->parts};
    Expr *result = replacing->rewrite(&lookup, replacing->context, replacing->error);
    walk->stop = !result;
    return result ? result : expr;
}

static bool has_function_named(const Tree *tree, const char *name)
{
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->kind == STMT_FUNCTION && strcmp(stmt->function->name, name) == 0)
            return true;
    }
    return false;
}

bool samplers_replace(Tree *tree, SamplerChanges changes, LookupRewriter *rewrite, void *context,
                      Error *error)
{
    Replacing replacing = {.tree = tree, .rewrite = rewrite, .context = context, .error = error};
    for (size_t i = 0; i < changes.count; i++)
        replace_uniform(&replacing, &changes.items[i]);
    Walk walk = {.tree = tree, .context = &replacing, .leave_expr = replace_in_expr};
    if (!walk_tree(&walk))
        return false;
    /* A copy may be taken before its original has been walked, and may call for more copies. */
    for (size_t i = 0; i < replacing.copies.count; i++) {
        const FunctionCopy made = replacing.copies.items[i];
        if (i == MAX_FUNCTION_COPIES)
            return fail_at(error, ERROR_LIMIT, made.original->location,
                           "samplers reach functions in more than %d combinations",
                           MAX_FUNCTION_COPIES);
        declare_beside(tree, made.original, made.copy);
        if (!walk_stmts(&walk, &made.copy->body))
            return false;
    }
    tree_remove_unused(tree);
    for (size_t i = 0; i < replacing.copies.count; i++) {
        const FunctionCopy *made = &replacing.copies.items[i];
        if (!has_function_named(tree, made->original->name))
            made->copy->name = made->original->name;
    }
    return true;
}

bool samplers_replace_in_draw(Variants *variants, Draw *draw, SamplerChanges changes,
                              LookupRewriter *rewrite, void *context, Error *error)
{
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed)
        return false;
    const char *key = samplers_name_parts(variants->pipeline->arena, parsed, changes);
    Program *variant =
        changes.count > 0 ? variants_find(variants, draw->program, key) : draw->program;
    if (!variant) {
        Trees changed = {0};
        for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
            if (!samplers_are_in(parsed->trees.stage[stage], changes))
                continue;
            changed.stage[stage] = tree_clone(parsed->trees.stage[stage]);
            if (!samplers_replace(changed.stage[stage], changes, rewrite, context, error))
                return false;
        }
        variant = variants_make(variants, draw->program, key, "", changed, error);
    }
    draw->program = variant ? variant : draw->program;
    return variant != NULL;
}
