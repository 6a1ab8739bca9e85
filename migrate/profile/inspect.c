/* Holds one shader against a profile. */
#include "migrate/profile/profile.h"

#include "core/base/minmax.h"
#include "shader/glsl/appendix_a.h"
#include "shader/glsl/precision.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

typedef struct Inspection {
    const Profile *profile;
    Tree *tree;
    ProfileFindings findings;
    bool *guarded; /* by id: the functions that are called inside a conditional */
    VEC(Function *) pending;
} Inspection;

static void report(Inspection *inspection, ProfileFinding finding)
{
    vec_push(inspection->tree->arena, &inspection->findings, finding);
}

/* Variables go into a grid that is four wide, the widest first, and an array's rows stay together
 * (section 7 of Appendix A). */
typedef struct PackingGrid {
    size_t rows[5];    /* by width */
    size_t longest[5]; /* array of that width */
    size_t columns;    /* as attributes count: one for each vector */
    size_t samplers;
} PackingGrid;

static void add_to_grid(PackingGrid *grid, Type type, size_t count)
{
    for (size_t i = 0; type.structure && i < type.structure->fields.count; i++) {
        const Type field = type.structure->fields.items[i].type;
        for (size_t element = 0; element < count; element++)
            add_to_grid(grid, field, field.length > 0 ? field.length : 1);
    }
    if (type.base == TYPE_SAMPLER)
        grid->samplers += count;
    if (type.base == TYPE_SAMPLER || type.structure)
        return;
    const size_t width = type.columns == 2 && type.rows == 2 ? 4 : type.rows;
    const size_t rows = count * type.columns;
    grid->rows[width] += rows;
    grid->longest[width] = rows > grid->longest[width] ? rows : grid->longest[width];
    grid->columns += rows;
}

static size_t rows_needed(const PackingGrid *grid)
{
    const size_t paired = larger((grid->rows[2] + 1) / 2, grid->longest[2]);
    const size_t scalars = grid->rows[3] * 3 + grid->rows[2] * 2 + grid->rows[1];
    return grid->rows[4] +
           larger(larger(grid->rows[3] + paired, grid->longest[1]), (scalars + 3) / 4);
}

static size_t vectors_of(const PackingGrid *grid)
{
    return grid->columns;
}

static size_t samplers_of(const PackingGrid *grid)
{
    return grid->samplers;
}

/* Of a built-in array, only the elements in use become variables. */
static size_t elements_of(const Symbol *symbol)
{
    if (symbol->type.length == 0)
        return 1;
    return symbol->builtin && !symbol->uses.whole
               ? (size_t)__builtin_popcountll(symbol->uses.elements)
               : symbol->type.length;
}

typedef struct Quota {
    Storage storage;
    size_t (*measure)(const PackingGrid *grid);
    int limit;
    const char *what;
    const char *advice;
} Quota;

/* The place is that of the variable that goes over the limit. */
static void check_quota(Inspection *inspection, const Quota *quota)
{
    Tree *tree = inspection->tree;
    const Symbols symbols = tree_list(tree, quota->storage);
    PackingGrid grid = {0};
    const Symbol *last_straw = NULL;
    for (size_t i = 0; i < symbols.count; i++) {
        if (symbol_is_used(symbols.items[i]))
            add_to_grid(&grid, symbols.items[i]->type, elements_of(symbols.items[i]));
        if (!last_straw && quota->measure(&grid) > (size_t)quota->limit)
            last_straw = symbols.items[i];
    }
    if (last_straw)
        report(inspection,
               (ProfileFinding){PROFILE_RULE_COUNT,
                                last_straw->builtin ? last_straw->uses.first : last_straw->location,
                                arena_format(tree->arena, "%s: the shader needs %zu, and %s has %d",
                                             quota->what, quota->measure(&grid),
                                             inspection->profile->name, quota->limit),
                                quota->advice});
}

static void check_quotas(Inspection *inspection)
{
    const Limits *limits = &inspection->profile->limits;
    const bool vertex = inspection->tree->stage == STAGE_VERTEX;
    const Quota quotas[] = {
        {STORAGE_UNIFORM, rows_needed,
         vertex ? limits->vertex_uniform_vectors : limits->fragment_uniform_vectors,
         vertex ? "vertex uniform vectors" : "fragment uniform vectors",
         "Put a table into a texture, or gather scalars into vec4s."},
        {STORAGE_UNIFORM, samplers_of,
         vertex ? limits->vertex_texture_units : limits->texture_units,
         vertex ? "vertex texture units" : "texture units",
         vertex ? "Pass the values as attributes." : "Join textures, or divide the pass."},
        vertex ? (Quota){STORAGE_ATTRIBUTE, vectors_of, limits->attributes, "attributes",
                         "Gather small attributes into vec4s."}
               : (Quota){STORAGE_VARYING, rows_needed, limits->varying_vectors, "varying vectors",
                         "Work some of them out in the fragment shader."},
    };
    for (size_t i = 0; i < COUNT_OF(quotas); i++)
        check_quota(inspection, &quotas[i]);
}

static bool check_loop(Walk *walk, Stmt *stmt)
{
    Inspection *inspection = walk->context;
    if (stmt_is_loop(stmt) && !loop_is_inductive(walk->tree, stmt))
        report(inspection,
               (ProfileFinding){
                   PROFILE_RULE_APPENDIX_A, stmt->location,
                   arena_format(walk->tree->arena, "%s is held to `for` loops with constant bounds",
                                inspection->profile->name),
                   "Write `for (int i = 0; i < LIMIT; i++)`, and leave it with `break`."});
    return stmt->kind != STMT_FUNCTION || stmt->function->reached;
}

static bool check_index(Walk *walk, Expr *expr)
{
    Inspection *inspection = walk->context;
    if (expr->kind == EXPR_INDEX && !index_is_portable(walk->tree, expr))
        report(inspection,
               (ProfileFinding){
                   PROFILE_RULE_APPENDIX_A, expr->operands[1]->location,
                   arena_format(walk->tree->arena,
                                "%s is held to indices made of constants and loop indices",
                                inspection->profile->name),
                   "Find the element with a loop, or read it from a texture."});
    return true;
}

static bool is_reached(__attribute__((unused)) Walk *walk, Stmt *stmt)
{
    return stmt->kind != STMT_FUNCTION || stmt->function->reached;
}

static bool is_guarded(const Walk *walk)
{
    const Inspection *inspection = walk->context;
    return walk->conditions > 0 || (walk->function && inspection->guarded[walk->function->id]);
}

static bool note_guarded_call(Walk *walk, Expr *expr)
{
    Inspection *inspection = walk->context;
    if (expr->kind == EXPR_CALL && is_guarded(walk) && !inspection->guarded[expr->function->id]) {
        inspection->guarded[expr->function->id] = true;
        vec_push(walk->tree->arena, &inspection->pending, expr->function);
    }
    return true;
}

static bool check_lookup(Walk *walk, Expr *expr)
{
    Inspection *inspection = walk->context;
    if (expr->kind == EXPR_BUILTIN && expr->builtin->lookup == LOOKUP_PLAIN && is_guarded(walk))
        report(inspection,
               (ProfileFinding){
                   PROFILE_RULE_CONDITIONAL_LOOKUP, expr->location,
                   arena_format(walk->tree->arena,
                                "a texture look-up inside a conditional is not safe on %s",
                                inspection->profile->name),
                   "Look up before the condition, and choose among the values."});
    return true;
}

static void check_lookups(Inspection *inspection)
{
    Tree *tree = inspection->tree;
    inspection->guarded = arena_alloc(tree->arena, tree->id_count, sizeof(bool));
    Walk walk = {.tree = tree,
                 .context = inspection,
                 .enter_stmt = is_reached,
                 .enter_expr = note_guarded_call};
    walk_tree(&walk);
    for (size_t i = 0; i < inspection->pending.count; i++) {
        walk.function = inspection->pending.items[i];
        walk_stmts(&walk, &walk.function->body);
    }
    walk_tree(&(Walk){
        .tree = tree, .context = inspection, .enter_stmt = is_reached, .enter_expr = check_lookup});
}

ProfileFindings profile_inspect(const Profile *profile, Tree *tree)
{
    Inspection inspection = {.profile = profile, .tree = tree};
    check_quotas(&inspection);
    if (!profile->general_loops) {
        tree_mark_loop_indices(tree);
        walk_tree(&(Walk){.tree = tree,
                          .context = &inspection,
                          .enter_stmt = check_loop,
                          .enter_expr = check_index});
    }
    if (tree->stage != STAGE_FRAGMENT)
        return inspection.findings;
    if (!profile->conditional_lookups)
        check_lookups(&inspection);
    Location place;
    if (profile_lacks_highp(profile) && tree_find_highp(tree, &place))
        report(&inspection,
               (ProfileFinding){
                   PROFILE_RULE_HIGHP, place,
                   arena_format(tree->arena,
                                "%s has no highp in fragment shaders, and would not compile this",
                                profile->name),
                   "Use mediump, or choose with #ifdef GL_FRAGMENT_PRECISION_HIGH."});
    return inspection.findings;
}
