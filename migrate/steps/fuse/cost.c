#include "migrate/steps/fuse/cost.h"

#include "core/base/minmax.h"
#include "migrate/shared/outputs.h"
#include "migrate/steps/fuse/unroll.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <math.h>

/* Rough figures, from `glstep bench` on llvmpipe and on an NVIDIA H100. Where the two differ, each
 * is the one that speaks against fusing. */
enum {
    COST_OF_DRAW = 1000000,
    COST_OF_PIXEL = 40, /* to rasterize and write it */
    COST_OF_LOOKUP = 30,
    COST_OF_DECODING = 30, /* of one packed float */
    COST_OF_ENCODING = 50,
    COST_OF_FUNCTION = 6, /* such as sin or sqrt */
    LEAST_PIXELS = 128,   /* fewer take as long, since they run side by side */
    ASSUMED_TRIPS = 32,   /* of a loop with no constant bound */
};

/* A producer that runs several times for each pixel costs the H100 more than its count shows. */
static const double margin_for_once = 1.1, margin_for_repeats = 2.5;

typedef struct CostCount {
    const Slice *slice;
    size_t width;  /* the most lanes of a vector that count */
    size_t planes; /* the most that a look-up must decode; 0 if nothing is packed */
    double times;  /* that the code at hand runs */
    double total;
    Taps taps;
    Map texels; /* that have been counted */
} CostCount;

static size_t count_lanes(Lanes lanes)
{
    return (size_t)__builtin_popcount(lanes);
}

static double cost_of_lookup(const CostCount *count, const Expr *call)
{
    const size_t planes =
        smaller(count->planes, count_lanes(slice_lookup_lanes(count->slice, call)));
    return planes > 0 ? (double)planes * (COST_OF_LOOKUP + COST_OF_DECODING) : COST_OF_LOOKUP;
}

/* A compiler makes one look-up of several that go to the same texel. */
static bool is_repeated(Arena *arena, CostCount *count, const Tap *tap)
{
    if (!tap || !tap->is_fixed)
        return false;
    const char *key =
        arena_format(arena, "%zu %d %d", tap->texture->index, tap->offset[0], tap->offset[1]);
    const bool is_known = map_get(&count->texels, key) != NULL;
    map_put(arena, &count->texels, key, count);
    return is_known;
}

static double cost_of_builtin(const Expr *call, double lanes)
{
    static const char *const slow[] = {"sin",  "cos",  "tan",         "asin",     "acos",
                                       "atan", "pow",  "exp",         "exp2",     "log",
                                       "log2", "sqrt", "inversesqrt", "normalize"};
    for (size_t i = 0; i < COUNT_OF(slow); i++) {
        if (string_equal(call->builtin->name, slow[i]))
            return COST_OF_FUNCTION * lanes;
    }
    return fmax(lanes, call->type.rows == 1 && call->count > 0 ? call->operands[0]->type.rows : 0);
}

static bool count_stmt(Walk *walk, Stmt *stmt);

static bool count_expr(Walk *walk, Expr *expr)
{
    CostCount *count = walk->context;
    const double lanes =
        (double)(smaller((size_t)expr->type.rows, count->width) * expr->type.columns);
    if (expr->constant || is_repeated(walk->tree->arena, count, tap_of(&count->taps, expr)))
        return false;
    if (expr->kind == EXPR_CALL)
        walk_stmts(&(Walk){walk->tree, count, count_stmt, .enter_expr = count_expr},
                   &expr->function->body);
    else if (expr->kind == EXPR_BUILTIN && expr->builtin->lookup != LOOKUP_NONE)
        count->total += count->times * cost_of_lookup(count, expr);
    else if (expr->kind == EXPR_BUILTIN)
        count->total += count->times * cost_of_builtin(expr, lanes);
    else if (expr->kind == EXPR_BINARY || expr->kind == EXPR_SELECT ||
             (expr->kind == EXPR_ASSIGN && expr->op != OP_NONE))
        count->total += count->times * lanes;
    return true;
}

static bool count_stmt(Walk *walk, Stmt *stmt)
{
    CostCount *count = walk->context;
    if (!stmt_is_loop(stmt))
        return true;
    const CountedLoop loop = loop_count(walk->tree, stmt);
    const double outer = count->times;
    count->times *= loop.counter ? (double)loop.trips : ASSUMED_TRIPS;
    Walk inner = {walk->tree, count, count_stmt, .enter_expr = count_expr};
    if (stmt->expr)
        walk_expr(&inner, stmt->expr);
    walk_stmts(&inner, &stmt->body);
    count->times = outer;
    return false;
}

static Lanes float_channels(const Texture *texture)
{
    const FormatInfo *format = format_info(texture->format);
    Lanes lanes = 0;
    for (unsigned c = 0; format->is_float && c < 4; c++)
        lanes |= (Lanes)format->stored[c] << c;
    return lanes;
}

static Slice *slice_of_lanes(Tree *tree, Lanes lanes)
{
    tree_count_uses(tree);
    Symbol *data = tree_find_global(tree, "gl_FragData");
    if (data && outputs_are_several(tree))
        return slice_find(tree, (WantedList){&(Wanted){data, ALL_LANES}, 1, 1}, &(Error){0});
    outputs_keep_one(tree, 0);
    return outputs_slice(tree, lanes, &(Error){0});
}

/* Of one draw that writes these lanes. A vector counts as wide as the widest look-up or result. */
static double cost_of_draw(const OpenPass *pass, Lanes lanes, bool is_packed, size_t *units)
{
    SCRATCH_ARENA(scratch);
    const Draw *draw = &pass->command.draw;
    Tree *tree = tree_clone_into(&scratch, pass->tree);
    CostCount count = {slice_of_lanes(tree, lanes), count_lanes(lanes), .times = 1};
    if (!count.slice)
        return INFINITY;
    size_t read = 0;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        const Symbol *sampler = tree_find_global(tree, draw->bindings.items[i].sampler);
        const size_t needed = sampler ? count_lanes(slice_input_lanes(count.slice, sampler)) : 0;
        const size_t planes =
            smaller(needed, count_lanes(float_channels(draw->bindings.items[i].texture)));
        count.width = larger(count.width, needed);
        count.planes = is_packed ? larger(count.planes, planes) : 0;
        read += is_packed && planes > 0 ? planes : needed > 0;
    }
    *units = larger(*units, read);
    slice_cut(count.slice);
    count.taps = taps_find(tree, draw, &pass->cover);
    walk_stmts(&(Walk){tree, &count, count_stmt, .enter_expr = count_expr}, &tree->main->body);
    const bool encodes = is_packed && float_channels(draw->targets[0]);
    const Rect region = rect_intersect(pass->cover.region, draw->viewport);
    return COST_OF_DRAW + fmax((double)region.width * region.height, LEAST_PIXELS) *
                              (count.total + COST_OF_PIXEL + (encodes ? COST_OF_ENCODING : 0));
}

PassCost pass_cost(const OpenPass *pass)
{
    const Lanes floats = float_channels(pass->command.draw.targets[0]);
    PassCost cost = {0};
    cost.as_written = cost_of_draw(pass, floats ? floats : ALL_LANES, false, &cost.units);
    if (!floats)
        cost.packed = cost_of_draw(pass, ALL_LANES, true, &cost.units);
    for (Lanes lane = 1; lane <= floats; lane <<= 1) {
        if (lane & floats)
            cost.packed += cost_of_draw(pass, lane, true, &cost.units);
    }
    return cost;
}

bool fusing_gains(PassCost producer, PassCost consumer, PassCost fused, bool runs_once)
{
    const double margin = runs_once ? margin_for_once : margin_for_repeats;
    /* The margin is on what changes, or a long chain could never gain by one more pass. */
    return (fused.as_written - consumer.as_written) * margin < producer.as_written &&
           (fused.packed - consumer.packed) * margin < producer.packed;
}
