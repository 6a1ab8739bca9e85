/* Holds one shader against a profile. */
#include "migrate/profile/profile.h"

#include "migrate/profile/packing.h"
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

/* Of a built-in array, only the elements in use become variables. */
static size_t elements_of(const Symbol *symbol)
{
    if (symbol->type.length == 0)
        return 1;
    return symbol->builtin && !symbol->uses.whole
               ? (size_t)__builtin_popcountll(symbol->uses.elements)
               : symbol->type.length;
}

/* What takes up room: a variable, or one literal. */
typedef struct Tenant {
    Type type; /* of an element */
    size_t count;
    Location location;
} Tenant;
typedef VEC(Tenant) Tenants;

static void add_variables(Tree *tree, Storage storage, Tenants *tenants)
{
    const Symbols symbols = tree_list(tree, storage);
    for (size_t i = 0; i < symbols.count; i++) {
        const Symbol *symbol = symbols.items[i];
        if (symbol_is_used(symbol))
            vec_push(tree->arena, tenants,
                     (Tenant){symbol->type, elements_of(symbol),
                              symbol->builtin ? symbol->uses.first : symbol->location});
    }
}

/* A #define is counted where it is used, as after preprocessing. */
static bool is_no_define(__attribute__((unused)) Walk *walk, Stmt *stmt)
{
    return stmt->kind != STMT_DECLARE || stmt->symbol->storage != STORAGE_DEFINE;
}

/* A constant index is part of an address, and no value. */
static bool add_literal(Walk *walk, Expr *expr)
{
    const Expr *parent = walk->parent;
    if (parent && parent->kind == EXPR_INDEX && parent->operands[1] == expr && expr->constant)
        return false;
    Tenants *tenants = walk->context;
    const bool is_define = expr->kind == EXPR_VARIABLE && expr->symbol->storage == STORAGE_DEFINE;
    if (expr->kind == EXPR_LITERAL || is_define)
        vec_push(walk->tree->arena, tenants, (Tenant){expr->type, 1, expr->location});
    return true;
}

typedef struct Quota {
    const Tenants *tenants;
    size_t (*measure)(PackingGrid *grid);
    int limit;
    const char *what;
    const char *advice;
} Quota;

static size_t measure_first(const Quota *quota, size_t count)
{
    SCRATCH_ARENA(scratch);
    PackingGrid grid = {.arena = &scratch};
    for (size_t i = 0; i < count; i++)
        packing_add(&grid, quota->tenants->items[i].type, quota->tenants->items[i].count);
    return quota->measure(&grid);
}

/* The place is that of the variable or literal that goes over the limit. */
static void check_quota(Inspection *inspection, const Quota *quota)
{
    const size_t needed = measure_first(quota, quota->tenants->count);
    if (quota->tenants->count == 0 || needed <= (size_t)quota->limit)
        return;
    size_t fitting = 0, too_many = quota->tenants->count;
    while (fitting + 1 < too_many) {
        const size_t middle = (fitting + too_many) / 2;
        *(measure_first(quota, middle) > (size_t)quota->limit ? &too_many : &fitting) = middle;
    }
    report(inspection,
           (ProfileFinding){PROFILE_RULE_COUNT, quota->tenants->items[fitting].location,
                            arena_format(inspection->tree->arena,
                                         "%s: the shader needs %zu, and %s has %d", quota->what,
                                         needed, inspection->profile->name, quota->limit),
                            quota->advice});
}

/* Section F.6 of OpenGL SC 2.0.1 says what counts. */
static void check_quotas(Inspection *inspection)
{
    const Limits *limits = &inspection->profile->limits;
    Tree *tree = inspection->tree;
    const bool vertex = tree->stage == STAGE_VERTEX;
    Tenants uniforms = {0}, inputs = {0};
    add_variables(tree, STORAGE_UNIFORM, &uniforms);
    walk_tree(&(Walk){
        .tree = tree, .context = &uniforms, .enter_stmt = is_no_define, .enter_expr = add_literal});
    add_variables(tree, vertex ? STORAGE_ATTRIBUTE : STORAGE_VARYING, &inputs);
    add_variables(tree, STORAGE_SYSTEM_IN, &inputs);
    const Quota quotas[] = {
        {&uniforms, packing_rows,
         vertex ? limits->vertex_uniform_vectors : limits->fragment_uniform_vectors,
         vertex ? "vertex uniform vectors" : "fragment uniform vectors",
         "Literals count too, and repeats again. Put a table into a texture, or name a repeated "
         "number once."},
        {&uniforms, packing_samplers, vertex ? limits->vertex_texture_units : limits->texture_units,
         vertex ? "vertex texture units" : "texture units",
         vertex ? "Pass the values as attributes." : "Join textures, or divide the pass."},
        vertex ? (Quota){&inputs, packing_vectors, limits->attributes, "attributes",
                         "Gather small attributes into vec4s."}
               : (Quota){&inputs, packing_rows, limits->varying_vectors, "varying vectors",
                         "gl_FragCoord, gl_FrontFacing and gl_PointCoord count too. Work some of "
                         "them out in the fragment shader."},
    };
    for (size_t i = 0; i < COUNT_OF(quotas); i++)
        check_quota(inspection, &quotas[i]);
}

static void check_excesses(Inspection *inspection)
{
    static const char *const texts[][2] = {
        [EXCESS_LOOP] = {"`for` loops with constant bounds",
                         "Write `for (int i = 0; i < LIMIT; i++)`, and leave it with `break`."},
        [EXCESS_INDEX] = {"indices made of constants and loop indices",
                          "Find the element with a loop, or read it from a texture."},
    };
    const Excesses excesses = tree_list_excesses(inspection->tree);
    for (size_t i = 0; i < excesses.count; i++) {
        const char *const *text = texts[excesses.items[i].kind];
        report(inspection,
               (ProfileFinding){PROFILE_RULE_APPENDIX_A, excesses.items[i].location,
                                arena_format(inspection->tree->arena, "%s is held to %s",
                                             inspection->profile->name, text[0]),
                                text[1]});
    }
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
    if (!profile->general_loops)
        check_excesses(&inspection);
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
