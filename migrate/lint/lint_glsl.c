/* GLSL. A shader is read as the level's own language first, so that code under `#ifdef GL_ES` is
 * judged as the target will see it. One that does not parse at all is still searched for names. */
#include "migrate/lint/source.h"

#include "shader/glsl/appendix_a.h"
#include "shader/glsl/glsl.h"
#include "shader/glsl/lexer.h"
#include "shader/load/load.h"
#include "shader/load/stages.h"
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

void lint_glsl_words(LintSource *source)
{
    Lexer lexer = lexer_for_text(&(Lexer){.arena = source->scratch}, &source->text);
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        if (token.kind == TOKEN_NAME)
            check_name(source, token_place(&token), token.word->text);
    }
}

/* `#extension NAME : require` fails on a GPU that lacks it, even if nothing uses it. Under an #if
 * it may be meant for another GPU, and only its uses count. */
static void check_requirements(LintSource *source)
{
    Lexer lexer = lexer_for_text(&(Lexer){.arena = source->scratch}, &source->text);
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
            source_report(source, token_place(&token),
                          arena_format(source->scratch, "the required extension %s", name),
                          REMEDY_MANUAL,
                          "do without it, or name it in --extensions if the GPU has it");
    }
}

/* One attempt to read a shader. */
typedef struct ParseAttempt {
    Tree *tree; /* NULL after an error */
    GlslReading reading;
    Error error;
} ParseAttempt;

static ParseAttempt parse(LintSource *source, Stage stage, GlslOptions options)
{
    options.partial = true;
    options.absent = ~source->lint->extensions;
    options.no_highp = profile_lacks_highp(source->lint->profile);
    ParseAttempt attempt = {0};
    attempt.tree = glsl_read(source->scratch, (ShaderTexts){&source->text, 1, 1}, stage, options,
                             &attempt.reading, &attempt.error);
    return attempt;
}

/* `strict` says why the shader is not GLSL ES, or has no error if its #version says so. */
static void report_dialect(LintSource *source, const ParseAttempt *strict)
{
    const char *what = "";
    source_place_of_error(source, &strict->error, &what);
    source_report(source, strict->tree ? (Location){0} : strict->reading.fault,
                  strict->tree ? "desktop GLSL"
                               : arena_format(source->scratch, "desktop GLSL (%s)", what),
                  STEP_ESSL, "write GLSL ES 1.00, with #version 100 and a default precision");
}

static void report_fault(LintSource *source, const ParseAttempt *attempt, bool is_clean)
{
    const char *what = NULL;
    source_place_of_error(source, &attempt->error, &what);
    /* A string may be only a piece of a shader, or a format for one. Then its fault is shown only
     * to keep it from passing as clean. */
    if (!source->is_string || is_clean || string_starts_with(source->text.bytes.data, "#version"))
        source_report(source, attempt->reading.fault, "GLSL that glstep cannot read", REMEDY_MANUAL,
                      what);
}

static void report_skipped(LintSource *source, const ParseAttempt *attempt)
{
    Lint *lint = source->lint;
    const char *note = skipped_branches_note(source->scratch, attempt->reading.skipped);
    if (note && attempt->tree->globals.count == 0)
        source_report(source, (Location){0}, "a shader that is empty after preprocessing",
                      REMEDY_MANUAL, note);
    else if (note)
        vec_push(lint->arena, &lint->notes, arena_string(lint->arena, note));
}

static ParseAttempt lint_for_es(LintSource *source, Stage stage)
{
    const ParseAttempt strict = parse(source, stage, (GlslOptions){.strict = true, .es = true});
    if (strict.error.kind == ERROR_LIMIT)
        return strict;
    const ParseAttempt attempt = strict.tree ? strict : parse(source, stage, (GlslOptions){0});
    if (attempt.tree && (!strict.tree || strict.tree->dialect != DIALECT_ES100))
        report_dialect(source, &strict);
    if (attempt.tree) {
        lint_tree(source, attempt.tree);
        lint_precisions(source, attempt.tree);
        check_requirements(source);
    } else if (attempt.error.kind != ERROR_LIMIT) {
        lint_glsl_words(source);
    }
    return attempt;
}

static ParseAttempt lint_for_desktop(LintSource *source, Stage stage)
{
    const ParseAttempt attempt = parse(source, stage, (GlslOptions){0});
    if (attempt.tree && attempt.tree->dialect == DIALECT_ES100)
        source_report(source, (Location){0}, "GLSL ES", REMEDY_MANUAL,
                      "write GLSL 1.10, which has no precisions");
    return attempt;
}

static bool lint_stage(LintSource *source, Stage stage, Error *error)
{
    const Lint *lint = source->lint;
    const size_t before = lint->findings.count;
    const ParseAttempt attempt = level_has(lint->level, FEATURE(ESSL))
                                     ? lint_for_es(source, stage)
                                     : lint_for_desktop(source, stage);
    if (attempt.tree)
        report_skipped(source, &attempt);
    else if (attempt.error.kind == ERROR_LIMIT)
        *error = attempt.error;
    else
        report_fault(source, &attempt, lint->findings.count == before);
    return attempt.error.kind != ERROR_LIMIT;
}

bool lint_glsl(LintSource *source, Error *error)
{
    const Level level = source->lint->level;
    if (!level_has(level, FEATURE(ESSL)) && !level_has(level, FEATURE(GLSL))) {
        source_report(source, (Location){0}, "GLSL", REMEDY_MANUAL, "write ARB assembly");
        return true;
    }
    const StageTexts texts = stages_split(source->scratch, &source->text);
    for (size_t i = 0; i < texts.count; i++) {
        LintSource part = *source;
        part.text = texts.items[i].text;
        if (!lint_stage(&part, texts.items[i].has_stage ? texts.items[i].stage : STAGE_FRAGMENT,
                        error))
            return false;
    }
    return true;
}
