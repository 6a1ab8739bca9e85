/* GLSL. A shader is read as the level's own language first, so that code under `#ifdef GL_ES` is
 * judged as the target will see it. One that does not parse at all is still searched for names. */
#include "migrate/lint/source.h"

#include "shader/glsl/appendix_a.h"
#include "shader/glsl/glsl.h"
#include "shader/glsl/lexer.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

static void check_name(LintSource *source, Location place, const char *name)
{
    source_report_glsl_name(source, place, name, name);
}

static void check_type(LintSource *source, const Symbol *symbol)
{
    if (symbol->type.base != TYPE_STRUCT)
        check_name(source, symbol->location, type_name(symbol->type));
}

static bool needs_appendix_a(const LintSource *source)
{
    return !source->lint->profile || !source->lint->profile->general_loops;
}

static bool check_statement(Walk *walk, Stmt *stmt)
{
    LintSource *source = walk->context;
    if (stmt->kind == STMT_DECLARE)
        check_type(source, stmt->symbol);
    if (stmt->kind == STMT_DECLARE && stmt->symbol->storage == STORAGE_UNIFORM && stmt->expr)
        source_report(source, stmt->location, "a uniform's initialiser", STEP_ESSL,
                      "set the value from the host");
    for (size_t i = 0; stmt->kind == STMT_FUNCTION && i < stmt->function->parameters.count; i++)
        check_type(source, stmt->function->parameters.items[i]);
    const bool is_general = stmt->kind == STMT_WHILE || stmt->kind == STMT_DO ||
                            (stmt->kind == STMT_FOR && !loop_is_inductive(walk->tree, stmt));
    if (is_general && needs_appendix_a(source))
        source_report(source, stmt->location, "a loop with no constant bound", STEP_ESSL,
                      "count to a constant with `for`, and leave early with `break`");
    return true;
}

static void check_index(Walk *walk, const Expr *element)
{
    LintSource *source = walk->context;
    int index = 0;
    if (expr_is_builtin_variable(element->operands[0], "gl_FragData")) {
        if (!expr_evaluate_int(source->scratch, element->operands[1], &index) || index > 0)
            source_report(source, element->operands[0]->location, "gl_FragData past [0]",
                          STEP_SPLIT, "write each target in a pass of its own");
    } else if (needs_appendix_a(source) && !index_is_portable(walk->tree, element)) {
        source_report(source, element->location, "an index that is computed", STEP_ESSL,
                      "index by constants and loop counters only");
    }
}

static bool check_expression(Walk *walk, Expr *expr)
{
    LintSource *source = walk->context;
    if (expr->kind == EXPR_VARIABLE && expr->symbol->builtin)
        check_name(source, expr->location, expr->symbol->name);
    else if (expr->kind == EXPR_BUILTIN)
        check_name(source, expr->location, expr->builtin->name);
    else if (expr->kind == EXPR_INDEX)
        check_index(walk, expr);
    else if (expr->kind == EXPR_CONSTRUCT && expr->type.length > 0)
        source_report(source, expr->location, "an array constructor", STEP_ESSL,
                      "set the elements one by one");
    return true;
}

static void check_profile(LintSource *source, Tree *tree)
{
    const ProfileFindings findings = profile_inspect(source->lint->profile, tree);
    for (size_t i = 0; i < findings.count; i++) {
        const ProfileFinding *finding = &findings.items[i];
        if (finding->rule != PROFILE_RULE_APPENDIX_A)
            source_report(source, finding->location, finding->message, REMEDY_MANUAL,
                          finding->advice);
    }
}

static void check_tree(LintSource *source, Tree *tree)
{
    tree_mark_loop_indices(tree);
    Walk walk = {.tree = tree,
                 .context = source,
                 .enter_stmt = check_statement,
                 .enter_expr = check_expression};
    walk_tree(&walk);
    if (source->lint->profile)
        check_profile(source, tree);
}

static void check_words(LintSource *source)
{
    Lexer lexer = {.arena = source->scratch, .source = source->text};
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_NAME)
            check_name(source, (Location){source->file, token.line, token.column},
                       token.word->text);
    }
}

static Tree *parse(LintSource *source, GlslOptions options, Error *error)
{
    Stage stage = STAGE_FRAGMENT;
    if (!glsl_guess_stage(source->file, source->text, &stage))
        stage = STAGE_FRAGMENT;
    options.partial = true;
    options.no_highp = profile_lacks_highp(source->lint->profile);
    return glsl_parse(source->scratch, source->file, source->text, stage, options, error);
}

/* `refusal` is why the shader is not GLSL ES, or has no kind if its #version says so. */
static void report_dialect(LintSource *source, const Error *refusal)
{
    const char *what = "";
    const Location place = source_place_of_error(source, refusal, &what);
    const char *advice = "write GLSL ES 1.00, with #version 100 and a default precision";
    source_report(source, place,
                  refusal->kind ? arena_format(source->scratch, "desktop GLSL (%s)", what)
                                : "desktop GLSL",
                  STEP_ESSL, advice);
}

static void report_fault(LintSource *source, const Error *fault)
{
    const char *what = NULL;
    const Location place = source_place_of_error(source, fault, &what);
    /* A string may be only a piece of a shader, or a format for one. */
    if (!source->places || string_starts_with(source->text.data, "#version"))
        source_report(source, place, "GLSL that glstep cannot read", REMEDY_MANUAL, what);
}

static void lint_for_es(LintSource *source, Error *fault)
{
    Error refusal = {0};
    Tree *tree = parse(source, (GlslOptions){.strict = true, .es = true}, &refusal);
    const bool is_es = tree && tree->dialect == DIALECT_ES100;
    if (refusal.kind == ERROR_LIMIT)
        *fault = refusal;
    else if (!tree)
        tree = parse(source, (GlslOptions){0}, fault);
    if (tree && !is_es)
        report_dialect(source, &refusal);
    if (tree)
        check_tree(source, tree);
    else if (fault->kind != ERROR_LIMIT)
        check_words(source);
}

static void lint_for_desktop(LintSource *source, Error *fault)
{
    const Tree *tree = parse(source, (GlslOptions){0}, fault);
    if (tree && tree->dialect == DIALECT_ES100)
        source_report(source, (Location){0}, "GLSL ES", REMEDY_MANUAL,
                      "write GLSL 1.10, which has no precisions");
}

bool lint_glsl(LintSource *source, Error *error)
{
    Error fault = {0};
    if (level_has(source->lint->level, FEATURE(ESSL)))
        lint_for_es(source, &fault);
    else if (level_has(source->lint->level, FEATURE(GLSL)))
        lint_for_desktop(source, &fault);
    else
        source_report(source, (Location){0}, "GLSL", REMEDY_MANUAL, "write ARB assembly");
    if (fault.kind == ERROR_LIMIT)
        *error = fault;
    else if (fault.kind != ERROR_NONE)
        report_fault(source, &fault);
    return fault.kind != ERROR_LIMIT;
}
