/* Recognises a fragment shader that only adds and subtracts the texels that it looks up, its
 * "terms". A variable that holds a term anywhere must never hold any other kind of value. */
#include "migrate/steps/pack/sums.h"

#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

/* Whether a value is made of terms, of other things, or both. The constant 0 is neither. */
typedef enum Matter { ZERO = 0, TERMS = 1, OTHER = 2, MIXED = TERMS | OTHER } Matter;

typedef struct SumScan {
    bool *holds_terms; /* by the id of a symbol or a function */
    bool grew;
    bool is_broken;
} SumScan;

static Matter matter_of(SumScan *survey, const Expr *expr);

static Matter held_by(const SumScan *survey, size_t id)
{
    return survey->holds_terms[id] ? TERMS : OTHER;
}

static void store(SumScan *survey, size_t id, Matter matter)
{
    if ((matter & TERMS) && !survey->holds_terms[id])
        survey->holds_terms[id] = survey->grew = true;
    survey->is_broken |= survey->holds_terms[id] && (matter & OTHER);
}

static void forbid_terms(SumScan *survey, const Expr *expr)
{
    if (expr && (matter_of(survey, expr) & TERMS))
        survey->is_broken = true;
}

static Matter matter_of_call(SumScan *survey, const Expr *call)
{
    for (size_t i = 0; i < call->count; i++) {
        const Symbol *parameter = call->function->parameters.items[i];
        const Matter passed = matter_of(survey, call->operands[i]);
        if (parameter->storage != STORAGE_OUT)
            store(survey, parameter->id, passed);
        if (parameter->storage == STORAGE_OUT || parameter->storage == STORAGE_INOUT)
            store(survey, expr_root(call->operands[i])->id, held_by(survey, parameter->id));
    }
    return held_by(survey, call->function->id);
}

/* Operands `*first` up to the returned index reach the value unchanged, except for their sign. */
static size_t summed_operands(const Expr *expr, size_t *first)
{
    *first = expr->kind == EXPR_SELECT;
    switch (expr->kind) {
    case EXPR_UNARY:
        return expr->op == OP_PLUS || expr->op == OP_NEGATE;
    case EXPR_BINARY:
    case EXPR_ASSIGN:
        return expr->op == OP_NONE || expr->op == OP_ADD || expr->op == OP_SUBTRACT ? 2 : 0;
    case EXPR_CONSTRUCT:
    case EXPR_SELECT:
        return expr->type.base == TYPE_FLOAT ? expr->count : 0;
    case EXPR_BUILTIN:
        return expr->builtin->lookup != LOOKUP_NONE;
    default:
        return 1;
    }
}

static Matter matter_of(SumScan *survey, const Expr *expr)
{
    if (expr->kind == EXPR_LITERAL)
        return expr->number == 0 ? ZERO : OTHER;
    if (expr->kind == EXPR_VARIABLE)
        return held_by(survey, expr->symbol->id);
    if (expr->kind == EXPR_CALL)
        return matter_of_call(survey, expr);
    size_t first = 0;
    const size_t end = summed_operands(expr, &first);
    Matter matter = end > 0 ? ZERO : OTHER;
    for (size_t i = 0; i < expr->count; i++) {
        if (i >= first && i < end)
            matter |= matter_of(survey, expr->operands[i]);
        else
            forbid_terms(survey, expr->operands[i]);
    }
    if (expr->kind == EXPR_ASSIGN)
        store(survey, expr_root(expr->operands[0])->id, matter);
    survey->is_broken |= matter == MIXED;
    return matter;
}

static bool survey_stmt(Walk *walk, Stmt *stmt)
{
    SumScan *survey = walk->context;
    if (stmt->kind == STMT_DECLARE && stmt->expr)
        store(survey, stmt->symbol->id, matter_of(survey, stmt->expr));
    else if (stmt->kind == STMT_RETURN && stmt->expr)
        store(survey, walk->function->id, matter_of(survey, stmt->expr));
    else if (stmt->kind == STMT_EXPR)
        matter_of(survey, stmt->expr);
    else
        forbid_terms(survey, stmt->expr);
    forbid_terms(survey, stmt->step);
    return true;
}

bool output_is_sum_of(Tree *tree, Symbols samplers)
{
    const Symbol *color = tree_builtin(tree, "gl_FragColor");
    const Symbol *depth = tree_builtin(tree, "gl_FragDepth");
    SumScan survey = {.holds_terms = arena_alloc(tree->arena, tree->id_count, sizeof(bool))};
    for (size_t i = 0; i < samplers.count; i++)
        survey.holds_terms[samplers.items[i]->id] = true;
    /* Repeat until all variables that hold terms are known. Only the last verdict counts. */
    do {
        survey.grew = survey.is_broken = false;
        Walk walk = {.tree = tree, .context = &survey, .enter_stmt = survey_stmt};
        walk_tree(&walk);
    } while (survey.grew);
    return !survey.is_broken && survey.holds_terms[color->id] &&
           !(depth && survey.holds_terms[depth->id]);
}
