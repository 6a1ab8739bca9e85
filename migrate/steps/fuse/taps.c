#include "migrate/steps/fuse/taps.h"

#include "migrate/shared/sampling.h"
#include "migrate/shared/supply.h"
#include "migrate/steps/fuse/track.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"

#include <string.h>

/* A larger variable is not followed. */
enum { MAX_FOLLOWED_LANES = 1024, MAX_TAP_OFFSET = 1 << 16 };

/* In pixels: how far interpolation may move a varying, and how near to a texel's centre a linear
 * filter of bytes gives that texel. */
static const double interpolation = 1.0 / 1024, filter_step = 1.0 / 512;

typedef struct Assignment {
    const Symbol *symbol; /* NULL for a discard */
    unsigned calls;       /* how many stood around it */
} Assignment;

/* The lanes of a value are in the order of Value. NULL stands for lanes that are all unknown. */
typedef struct Tracking {
    Arena *arena; /* for all but the result */
    Tree *tree;
    const Draw *draw;
    const Cover *cover;
    Taps taps;
    Track **variables; /* by id */
    VEC(Assignment) log;
    unsigned calls;
    unsigned loops;
    unsigned branches;   /* in the function at hand, as are the next two */
    bool may_have_left;  /* by a return */
    const Track *result; /* of a return that is sure to be the one */
} Tracking;

static const Track *follow(Tracking *tracking, const Expr *expr);
static void follow_stmts(Tracking *tracking, Stmts list);

static Track *new_lanes(const Tracking *tracking, Type type)
{
    const size_t count = type_components(type);
    return count <= MAX_FOLLOWED_LANES ? arena_alloc(tracking->arena, count, sizeof(Track)) : NULL;
}

static Track *copy_lanes(const Tracking *tracking, Type type, const Track *lanes)
{
    Track *copy = lanes ? new_lanes(tracking, type) : NULL;
    return copy ? memcpy(copy, lanes, type_components(type) * sizeof *copy) : NULL;
}

/* A scalar has its value in every lane. */
static Track lane_of(const Track *lanes, Type type, size_t lane)
{
    return lanes ? lanes[type_is_scalar(type) ? 0 : lane] : (Track){0};
}

static void set_variable(Tracking *tracking, const Symbol *symbol, const Track *lanes)
{
    tracking->variables[symbol->id] = copy_lanes(tracking, symbol->type, lanes);
    vec_push(tracking->arena, &tracking->log, (Assignment){symbol, tracking->calls});
}

/* After code that may or may not have run. */
static void forget_since(Tracking *tracking, size_t mark)
{
    for (size_t i = mark; i < tracking->log.count; i++) {
        if (tracking->log.items[i].symbol)
            tracking->variables[tracking->log.items[i].symbol->id] = NULL;
    }
}

/* The first lane of an element or a field within its whole, or -1. */
static ptrdiff_t member_start(Tracking *tracking, const Expr *expr)
{
    const Type whole = expr->operands[0]->type;
    if (expr->kind == EXPR_FIELD) {
        size_t start = 0;
        for (size_t i = 0; i < expr->field; i++)
            start += type_components(whole.structure->fields.items[i].type);
        return (ptrdiff_t)start;
    }
    const Track *index = follow(tracking, expr->operands[1]);
    return index && track_is_constant(*index) && index->offset >= 0 &&
                   index->offset < type_index_count(whole)
               ? (ptrdiff_t)index->offset * (ptrdiff_t)type_components(expr->type)
               : -1;
}

static void assign(Tracking *tracking, const Expr *target, const Track *value)
{
    if (target->kind == EXPR_VARIABLE) {
        set_variable(tracking, target->symbol, value);
        return;
    }
    const Expr *whole = target->operands[0];
    const size_t mark = tracking->log.count;
    Track *lanes = copy_lanes(tracking, whole->type, follow(tracking, whole));
    const ptrdiff_t start = target->kind == EXPR_SWIZZLE ? 0 : member_start(tracking, target);
    lanes = lanes ? lanes : new_lanes(tracking, whole->type);
    for (size_t i = 0; lanes && start >= 0 && i < type_components(target->type); i++)
        lanes[target->kind == EXPR_SWIZZLE ? target->swizzle.lanes[i] : (size_t)start + i] =
            lane_of(value, target->type, i);
    /* An index with effects is followed more than once, so what it writes is not known. */
    if (start >= 0 && tracking->log.count == mark)
        assign(tracking, whole, lanes);
    else
        set_variable(tracking, expr_root(whole), NULL);
    if (tracking->log.count > mark + 1)
        forget_since(tracking, mark);
}

static Track apply_operator(Operator op, Track a, Track b, BaseType base)
{
    if (op == OP_ADD || op == OP_SUBTRACT)
        return track_add(a, op == OP_ADD ? b : track_negate(b));
    if (op == OP_MULTIPLY)
        return track_multiply(a, b);
    return op == OP_DIVIDE && base == TYPE_FLOAT ? track_divide(a, b) : (Track){0};
}

static const Track *follow_binary(Tracking *tracking, const Expr *expr)
{
    const Expr *left = expr->operands[0], *right = expr->operands[1];
    const Track *a = follow(tracking, left);
    const size_t mark = tracking->log.count;
    const Track *b = follow(tracking, right);
    if (expr->op == OP_AND || expr->op == OP_OR)
        forget_since(tracking, mark);
    if (expr->op == OP_NONE || expr->op == OP_COMMA)
        return b;
    if (expr->op > OP_DIVIDE || type_is_matrix(left->type) || type_is_matrix(right->type))
        return NULL;
    Track *lanes = new_lanes(tracking, expr->type);
    for (size_t i = 0; i < expr->type.rows; i++)
        lanes[i] = apply_operator(expr->op, lane_of(a, left->type, i), lane_of(b, right->type, i),
                                  expr->type.base);
    return lanes;
}

static const Track *follow_assignment(Tracking *tracking, const Expr *expr)
{
    const size_t mark = tracking->log.count;
    const Track *value = expr->kind == EXPR_ASSIGN ? follow_binary(tracking, expr) : NULL;
    if (expr_has_effects(expr->operands[0]))
        forget_since(tracking, mark);
    assign(tracking, expr->operands[0], value);
    return value;
}

static const Track *follow_unary(Tracking *tracking, const Expr *expr)
{
    if (expr_is_write(expr))
        return follow_assignment(tracking, expr);
    Track *lanes = copy_lanes(tracking, expr->type, follow(tracking, expr->operands[0]));
    for (size_t i = 0; lanes && expr->op == OP_NEGATE && i < type_components(expr->type); i++)
        lanes[i] = track_negate(lanes[i]);
    return expr->op == OP_NOT ? NULL : lanes;
}

static const Track *follow_part(Tracking *tracking, const Expr *expr)
{
    const Track *whole = follow(tracking, expr->operands[0]);
    if (expr->kind != EXPR_SWIZZLE) {
        const ptrdiff_t start = member_start(tracking, expr);
        return whole && start >= 0 ? whole + start : NULL;
    }
    Track *lanes = new_lanes(tracking, expr->type);
    for (size_t i = 0; whole && i < expr->type.rows; i++)
        lanes[i] = whole[expr->swizzle.lanes[i]];
    return lanes;
}

static const Track *follow_construct(Tracking *tracking, const Expr *expr)
{
    Track *lanes = new_lanes(tracking, expr->type);
    const size_t total = type_components(expr->type);
    size_t next = 0;
    for (size_t i = 0; i < expr->count; i++) {
        const Type type = expr->operands[i]->type;
        const Track *part = follow(tracking, expr->operands[i]);
        const size_t count =
            expr->count == 1 && type_is_scalar(type) ? total : type_components(type);
        for (size_t j = 0; lanes && j < count && next < total; j++) {
            const Track lane = lane_of(part, type, j);
            lanes[next++] = expr->type.base == TYPE_INT ? track_truncate(lane) : lane;
        }
    }
    return expr->type.base == TYPE_BOOL || type_is_matrix(expr->type) ? NULL : lanes;
}

static const Track *follow_call(Tracking *tracking, const Expr *call)
{
    const Symbols parameters = call->function->parameters;
    const Track **given = arena_alloc(tracking->arena, call->count, sizeof(const Track *));
    for (size_t i = 0; i < call->count; i++)
        given[i] = follow(tracking, call->operands[i]);
    const Tracking outer = *tracking;
    tracking->calls++;
    tracking->branches = 0, tracking->may_have_left = false, tracking->result = NULL;
    for (size_t i = 0; i < call->count; i++)
        set_variable(tracking, parameters.items[i],
                     parameters.items[i]->storage == STORAGE_OUT ? NULL : given[i]);
    follow_stmts(tracking, call->function->body);
    const Track *result = tracking->result;
    if (tracking->may_have_left)
        forget_since(tracking, outer.log.count);
    tracking->calls--;
    tracking->branches = outer.branches, tracking->may_have_left = outer.may_have_left;
    tracking->result = outer.result;
    for (size_t i = 0; i < call->count; i++) {
        if (parameters.items[i]->storage >= STORAGE_OUT)
            assign(tracking, call->operands[i], tracking->variables[parameters.items[i]->id]);
    }
    return result;
}

static int start_of(Rect rect, int axis)
{
    return axis == 0 ? rect.x : rect.y;
}

static int length_of(Rect rect, int axis)
{
    return axis == 0 ? rect.width : rect.height;
}

/* A clamp in the shader must do no more than the texture's own. */
static bool find_offset(const Tracking *tracking, const Texture *texture, Track place, int axis,
                        int *offset)
{
    const Rect region = tracking->cover->region;
    const double size = length_of(texture_rect(texture), axis);
    if (texture->target != TARGET_RECTANGLE)
        place = track_multiply(place, track_constant(size));
    const Track texel = track_floor(place);
    const bool steps =
        length_of(region, axis) == 1 ? texel.slope == 0 : texel.slope == 1 && texel.axis == axis;
    const bool is_clamped = isfinite(texel.low) || isfinite(texel.high);
    const double miss =
        fabs(place.offset - texel.offset - 0.5) + fabs(place.slope - texel.slope) * place.last;
    if (!texel.is_known || !steps || fabs(texel.offset) > MAX_TAP_OFFSET ||
        (is_clamped && (texture->sampling.wrap[axis] != WRAP_CLAMP_TO_EDGE || texel.low > 0 ||
                        texel.high < size - 1)) ||
        (sampling_interpolates(texture) && (miss > filter_step || place.low > 0.5 + filter_step ||
                                            place.high < size - 0.5 - filter_step)))
        return false;
    *offset = (int)texel.offset - start_of(region, axis);
    return true;
}

static bool has_whole_texels(const Texture *texture)
{
    const bool blends = format_info(texture->format)->is_float || sampling_meets_border(texture);
    return (texture->target == TARGET_2D || texture->target == TARGET_RECTANGLE) &&
           texture->format != FORMAT_DEPTH && !sampling_has_mipmaps(texture) &&
           !texture->size_formula && !(blends && sampling_interpolates(texture));
}

/* Whether the code since then has changed what outlasts the expression at hand. */
static bool has_effects_since(const Tracking *tracking, size_t mark)
{
    for (size_t i = mark; i < tracking->log.count; i++) {
        const Assignment entry = tracking->log.items[i];
        if (!entry.symbol || entry.symbol->global || entry.calls <= tracking->calls)
            return true;
    }
    return false;
}

static void note_tap(Tracking *tracking, const Expr *lookup, Tap tap)
{
    Arena *arena = tracking->tree->arena;
    MapEntry *entry = map_enter(arena, &tracking->taps.by_lookup, ADDRESS_KEY(lookup));
    Tap *known = entry->value;
    if (!known) {
        entry->value = arena_copy(arena, &tap, sizeof tap);
        vec_push(arena, &tracking->taps.list, entry->value);
    } else if (known->texture != tap.texture) {
        *known = (Tap){0};
    } else if (!tap.is_fixed || memcmp(known->offset, tap.offset, sizeof tap.offset) != 0) {
        known->is_fixed = false;
    }
}

/* A sampler's lane holds the number of its binding. */
static void follow_lookup(Tracking *tracking, const Expr *lookup, const Track *const *given,
                          bool has_effects)
{
    const Type type = lookup->operands[1]->type;
    Tap tap = {0};
    if (given[0] && track_is_constant(*given[0]))
        tap.texture = tracking->draw->bindings.items[(size_t)given[0]->offset].texture;
    tap.is_fixed = tap.texture && given[1] && !has_effects && tracking->loops == 0 &&
                   has_whole_texels(tap.texture);
    for (int axis = 0; tap.is_fixed && axis < 2; axis++) {
        Track place = given[1][axis];
        if (lookup->builtin->projective)
            place = track_divide(place, given[1][type.rows - 1]);
        tap.is_fixed = find_offset(tracking, tap.texture, place, axis, &tap.offset[axis]);
    }
    note_tap(tracking, lookup, tap);
}

static Track apply_builtin(const char *name, const Track in[BUILTIN_MAX_ARGUMENTS])
{
    if (string_equal(name, "floor"))
        return track_floor(in[0]);
    if (string_equal(name, "ceil"))
        return track_negate(track_floor(track_negate(in[0])));
    if (string_equal(name, "min"))
        return track_min(in[0], in[1]);
    if (string_equal(name, "max"))
        return track_max(in[0], in[1]);
    return string_equal(name, "clamp") ? track_min(track_max(in[0], in[1]), in[2]) : (Track){0};
}

static const Track *follow_builtin(Tracking *tracking, const Expr *call)
{
    const Track *given[BUILTIN_MAX_ARGUMENTS] = {0};
    const size_t mark = tracking->log.count;
    for (size_t i = 0; i < call->count; i++)
        given[i] = follow(tracking, call->operands[i]);
    if (call->builtin->lookup != LOOKUP_NONE) {
        follow_lookup(tracking, call, given, has_effects_since(tracking, mark));
        return NULL;
    }
    Track *lanes = new_lanes(tracking, call->type);
    for (size_t lane = 0; lane < call->type.rows; lane++) {
        Track in[BUILTIN_MAX_ARGUMENTS] = {0};
        for (size_t i = 0; i < call->count && lane < type_components(call->operands[0]->type); i++)
            in[i] = lane_of(given[i], call->operands[i]->type, lane);
        lanes[lane] = apply_builtin(call->builtin->name, in);
    }
    return lanes;
}

static const Track *follow(Tracking *tracking, const Expr *expr)
{
    switch (expr->kind) {
    case EXPR_LITERAL:
        return copy_lanes(tracking, expr->type, (Track[]){track_constant(expr->number)});
    case EXPR_VARIABLE:
        return tracking->variables[expr->symbol->id];
    case EXPR_UNARY:
        return follow_unary(tracking, expr);
    case EXPR_BINARY:
        return follow_binary(tracking, expr);
    case EXPR_ASSIGN:
        return follow_assignment(tracking, expr);
    case EXPR_SWIZZLE:
    case EXPR_FIELD:
    case EXPR_INDEX:
        return follow_part(tracking, expr);
    case EXPR_CONSTRUCT:
        return follow_construct(tracking, expr);
    case EXPR_CALL:
        return follow_call(tracking, expr);
    case EXPR_BUILTIN:
        return follow_builtin(tracking, expr);
    case EXPR_SELECT:
        break;
    }
    follow(tracking, expr->operands[0]);
    for (size_t i = 1; i < expr->count; i++) {
        const size_t mark = tracking->log.count;
        follow(tracking, expr->operands[i]);
        forget_since(tracking, mark);
    }
    return NULL;
}

static void follow_branch(Tracking *tracking, Stmts body)
{
    const size_t mark = tracking->log.count;
    tracking->branches++;
    follow_stmts(tracking, body);
    tracking->branches--;
    forget_since(tracking, mark);
}

/* One turn shows all that the loop can write. No look-up in it counts as fixed. */
static void follow_loop(Tracking *tracking, const Stmt *loop)
{
    follow_stmts(tracking, loop->init);
    const size_t mark = tracking->log.count;
    tracking->loops++;
    if (loop->expr)
        follow(tracking, loop->expr);
    follow_branch(tracking, loop->body);
    if (loop->step)
        follow(tracking, loop->step);
    tracking->loops--;
    forget_since(tracking, mark);
}

static void follow_stmt(Tracking *tracking, const Stmt *stmt)
{
    if (stmt_is_loop(stmt)) {
        follow_loop(tracking, stmt);
        return;
    }
    const Track *value = stmt->expr ? follow(tracking, stmt->expr) : NULL;
    if (stmt->kind == STMT_DECLARE && stmt->symbol->storage <= STORAGE_DEFINE) {
        set_variable(tracking, stmt->symbol, value);
    } else if (stmt->kind == STMT_BLOCK) {
        follow_stmts(tracking, stmt->body);
    } else if (stmt->kind == STMT_IF) {
        follow_branch(tracking, stmt->body);
        follow_branch(tracking, stmt->otherwise);
    } else if (stmt->kind == STMT_DISCARD) {
        vec_push(tracking->arena, &tracking->log, (Assignment){0});
    } else if (stmt->kind == STMT_RETURN) {
        const bool is_last =
            tracking->branches == 0 && !tracking->may_have_left && !tracking->result;
        tracking->result = is_last ? value : NULL;
        tracking->may_have_left |= !is_last;
    }
}

static void follow_stmts(Tracking *tracking, Stmts list)
{
    for (size_t i = 0; i < list.count; i++)
        follow_stmt(tracking, list.items[i]);
}

/* Tracks count pixels from the region's corner. */
static Track track_of_ramp(Rect region, LaneRamp ramp, bool is_interpolated)
{
    const int axis = ramp.slope[1] != 0;
    if (!ramp.is_linear || (axis == 1 && ramp.slope[0] != 0))
        return (Track){0};
    const double slope = ramp.slope[axis];
    const double offset = ramp.start + slope * (start_of(region, axis) + 0.5);
    const int length = length_of(region, axis);
    const double slack =
        slope == 0 ? 0 : fabs(slope) * (interpolation + length * 0x1p-22) + fabs(offset) * 0x1p-22;
    return track_ramp(axis, length - 1, slope, offset, is_interpolated ? slack : 0);
}

static void start_uniform(Tracking *tracking, const Symbol *uniform, Track *lanes)
{
    const Draw *draw = tracking->draw;
    const size_t count = type_components(uniform->type);
    for (size_t i = 0; uniform->type.base == TYPE_SAMPLER && i < draw->bindings.count; i++) {
        if (string_equal(draw->bindings.items[i].sampler, uniform->name))
            lanes[0] = track_constant((double)i);
    }
    if (uniform->builtin || uniform->type.base > TYPE_FLOAT || uniform_varies(draw, uniform))
        return;
    Interval *values = arena_alloc(tracking->arena, count, sizeof *values);
    supply_uniform(values, uniform, draw);
    for (size_t i = 0; i < count; i++)
        lanes[i] = track_constant(values[i].low);
}

static void start_input(Tracking *tracking, const Symbol *symbol)
{
    const Cover *cover = tracking->cover;
    Track *lanes = tracking->variables[symbol->id] = new_lanes(tracking, symbol->type);
    if (lanes && symbol->storage == STORAGE_UNIFORM)
        start_uniform(tracking, symbol, lanes);
    for (size_t i = 0;
         lanes && symbol->storage == STORAGE_VARYING && i < type_components(symbol->type); i++)
        lanes[i] = track_of_ramp(cover->region, cover_ramp(cover, symbol->name, i), true);
    for (int i = 0; lanes && i < 2 && string_equal(symbol->name, "gl_FragCoord"); i++)
        lanes[i] = track_of_ramp(cover->region, (LaneRamp){true, 0, {i == 0, i == 1}}, false);
}

Taps taps_find(Tree *tree, const Draw *draw, const Cover *cover)
{
    SCRATCH_ARENA(scratch);
    Tracking tracking = {&scratch, tree, draw, cover,
                         .variables = arena_alloc(&scratch, tree->id_count, sizeof(Track *))};
    tree_mark_globals(tree);
    for (size_t id = 0; id < tree->id_count; id++) {
        const Symbol *symbol = tree->entities.items[id].symbol;
        if (symbol && symbol->storage >= STORAGE_UNIFORM && symbol->storage <= STORAGE_SYSTEM_IN)
            start_input(&tracking, symbol);
    }
    follow_stmts(&tracking, tree->globals);
    follow_stmts(&tracking, tree->main->body);
    return tracking.taps;
}

const Tap *tap_of(const Taps *taps, const Expr *lookup)
{
    const MapEntry *entry = map_find(&taps->by_lookup, ADDRESS_KEY(lookup));
    return entry ? entry->value : NULL;
}
