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

/* The level glsc2 keeps to Appendix F of its specification on any GPU. */
static bool needs_appendix_a(const Lint *lint)
{
    return !lint->profile || !lint->profile->general_loops ||
           !level_has(lint->level, FEATURE(COMPILER));
}

static void check_excesses(LintSource *source, Tree *tree)
{
    static const char *const texts[][2] = {
        [EXCESS_LOOP] = {"a loop with no constant bound",
                         "count to a constant with `for`, and leave early with `break`"},
        [EXCESS_INDEX] = {"an index that is computed", "index by constants and loop counters only"},
    };
    const Excesses excesses = tree_list_excesses(tree);
    for (size_t i = 0; i < excesses.count; i++) {
        const char *const *text = texts[excesses.items[i].kind];
        source_report(source, excesses.items[i].location, text[0], STEP_ESSL, text[1]);
    }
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
    return true;
}

static bool check_expression(Walk *walk, Expr *expr)
{
    LintSource *source = walk->context;
    const Extension extension = expr_extension(expr, walk->tree->stage, DIALECT_ES100);
    if (extension == EXTENSION_DRAW_BUFFERS)
        source_report_unless(source, extension_in_es(extension), expr->operands[0]->location,
                             "gl_FragData past [0]", STEP_SPLIT,
                             "write each target in a pass of its own");
    else if (extension == EXTENSION_TEXTURE_LOD)
        source_report_unless(source, extension_in_es(extension), expr->location,
                             "a fragment's look-up that chooses its level", REMEDY_MANUAL,
                             "use a bias, or a texture with one level");
    if (expr->kind == EXPR_VARIABLE && expr->symbol->builtin)
        check_name(source, expr->location, expr->symbol->name);
    else if (expr->kind == EXPR_BUILTIN)
        check_name(source, expr->location, expr->builtin->name);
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

void lint_tree(LintSource *source, Tree *tree)
{
    if (needs_appendix_a(source->lint))
        check_excesses(source, tree);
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

/* `#extension NAME : require` fails on a GPU that lacks it, even if nothing uses it. Under an #if
 * it may be meant for another GPU, and only its uses count. */
static void check_requirements(LintSource *source)
{
    Lexer lexer = {.arena = source->scratch, .source = source->text};
    unsigned conditionals = 0;
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (!token.starts_line || !token_is(&token, "#"))
            continue;
        const Token directive = lexer_next(&lexer);
        conditionals += string_starts_with(directive.word->text, "if");
        conditionals -= token_is(&directive, "endif");
        if (conditionals > 0 || !token_is(&directive, "extension"))
            continue;
        const char *name = lexer_next(&lexer).word->text;
        lexer_next(&lexer);
        const Token behavior = lexer_next(&lexer);
        if (token_is(&behavior, "require") && (es_extensions_in(name) & ~source->lint->extensions))
            source_report(source, (Location){source->file, token.line, token.column},
                          arena_format(source->scratch, "the required extension %s", name),
                          REMEDY_MANUAL,
                          "do without it, or name it in --extensions if the GPU has it");
    }
}

static Tree *parse(LintSource *source, GlslOptions options, Error *error)
{
    Stage stage = STAGE_FRAGMENT;
    if (!glsl_guess_stage(source->file, source->text, &stage))
        stage = STAGE_FRAGMENT;
    options.partial = true;
    options.absent = ~source->lint->extensions;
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

static void report_fault(LintSource *source, const Error *fault, bool is_clean)
{
    const char *what = NULL;
    const Location place = source_place_of_error(source, fault, &what);
    /* A string may be only a piece of a shader, or a format for one. Then its fault is
     * shown only to keep it from passing as clean. */
    if (!source->places || is_clean || string_starts_with(source->text.data, "#version"))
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
    if (tree) {
        lint_tree(source, tree);
        lint_precisions(source, tree);
        check_requirements(source);
    } else if (fault->kind != ERROR_LIMIT) {
        check_words(source);
    }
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
    const size_t before = source->lint->findings.count;
    if (level_has(source->lint->level, FEATURE(ESSL)))
        lint_for_es(source, &fault);
    else if (level_has(source->lint->level, FEATURE(GLSL)))
        lint_for_desktop(source, &fault);
    else
        source_report(source, (Location){0}, "GLSL", REMEDY_MANUAL, "write ARB assembly");
    if (fault.kind == ERROR_LIMIT)
        *error = fault;
    else if (fault.kind != ERROR_NONE)
        report_fault(source, &fault, source->lint->findings.count == before);
    return fault.kind != ERROR_LIMIT;
}
