#include "migrate/steps/fuse/merge.h"

#include "core/base/minmax.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/shared/samplers.h"
#include "migrate/shared/sampling.h"
#include "migrate/steps/fuse/kernel.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <math.h>
#include <stdlib.h>

/* Past this many texels beyond an edge, a look-up is treated as a gather. */
enum { MAX_REACH = 8 };
/* gl_FragCoord is mediump in GLSL ES, which holds a pixel's centre up to here. */
enum { MAX_ES_SIDE = 1024 };

typedef struct Merging {
    OpenPass *host;
    const Texture *between;
    PassFunction kernel;
    Map values;     /* the variable that holds a texel, by what it is */
    Stmts prologue; /* which declares those */
    Symbol *pixel;  /* in GLSL ES, a highp copy of gl_FragCoord.xy; else NULL */
    Function *gather;
} Merging;

static Expr *helper(Tree *tree, const char *name, Operands arguments)
{
    return glsl_call_helper(tree, library_text("fuse.glsl"), name, arguments);
}

static Rect shifted(Rect rect, const int offset[2])
{
    return (Rect){rect.x + offset[0], rect.y + offset[1], rect.width, rect.height};
}

/* Whether the neighbour at this distance along one axis can lie outside the texture. */
static bool may_leave(Rect region, const Texture *texture, int axis, int distance)
{
    const int first = (axis == 0 ? region.x : region.y) + distance;
    const int end = first + (axis == 0 ? region.width : region.height);
    return first < 0 || end > (axis == 0 ? texture->width : texture->height);
}

static Expr *build_border(Tree *tree, const Texture *texture)
{
    const FormatInfo *format = format_info(texture->format);
    float lanes[4];
    for (size_t i = 0; i < 4; i++) {
        const int channel = format->sampled[i];
        lanes[i] =
            channel >= 0 ? texture->sampling.border[channel] : (float)(channel == CHANNEL_ONE);
        if (!format->is_float)
            lanes[i] = fminf(fmaxf(lanes[i], 0), 1);
    }
    return build_vector(tree, lanes, 4);
}

/* Fixed neighbours: main() starts by computing each texel that the shader needs, once. */

static Expr *build_place(const Merging *merging, const int offset[2])
{
    Tree *tree = merging->host->tree;
    Expr *own = merging->pixel
                    ? build_variable(tree, merging->pixel)
                    : build_swizzle(tree, build_builtin_variable(tree, "gl_FragCoord"), "xy");
    if (offset[0] == 0 && offset[1] == 0)
        return own;
    return build_binary(tree, OP_ADD, own,
                        build_vector(tree, (float[]){(float)offset[0], (float)offset[1]}, 2));
}

/* Such as "photo_w2_n1": two texels to the west, and one to the north. */
static const char *texel_name(Arena *arena, const char *stem, const int offset[2])
{
    Text name = {.arena = arena};
    text_add(&name, stem);
    for (size_t axis = 0; axis < 2; axis++) {
        if (offset[axis] != 0)
            text_format(&name, "_%c%d", "wesn"[2 * axis + (offset[axis] > 0)], abs(offset[axis]));
    }
    return text_string(&name);
}

static const char *value_key(Arena *arena, const Texture *texture, const int offset[2], int axes)
{
    return arena_format(arena, "%zu %d %d %d", texture->index, offset[0], offset[1], axes);
}

static Symbol *keep_value(Merging *merging, const char *key, const char *name, Expr *value)
{
    Tree *tree = merging->host->tree;
    Stmt *local = stmt_local(tree, name, value);
    stmts_push(tree, &merging->prologue, local);
    map_put(tree->arena, &merging->values, key, local->symbol);
    return local->symbol;
}

static Symbol *source_texel(Merging *merging, Texture *texture, const int offset[2])
{
    Tree *tree = merging->host->tree;
    const char *key = value_key(tree->arena, texture, offset, 2);
    Symbol *known = map_get(&merging->values, key);
    if (known)
        return known;
    const Type type = type_sampler(texture->target, false);
    Expr *place = build_place(merging, offset);
    if (texture->target != TARGET_RECTANGLE)
        place = build_binary(
            tree, OP_DIVIDE, place,
            build_vector(tree, (float[]){(float)texture->width, (float)texture->height}, 2));
    Expr *sampler = build_variable(tree, pass_sampler(merging->host, texture, type));
    return keep_value(merging, key, texel_name(tree->arena, texture->name, offset),
                      build_builtin(tree, builtin_find_lookup(type, LOOKUP_PLAIN, false)->name,
                                    ARGUMENTS(sampler, place)));
}

static Expr *call_kernel(Merging *merging, const int offset[2])
{
    Tree *tree = merging->host->tree;
    Exprs arguments = {0};
    vec_push(tree->arena, &arguments, build_place(merging, offset));
    for (size_t i = 0; i < merging->kernel.texels.count; i++) {
        const Tap tap = merging->kernel.texels.items[i];
        Symbol *texel = source_texel(merging, tap.texture,
                                     (int[]){offset[0] + tap.offset[0], offset[1] + tap.offset[1]});
        vec_push(tree->arena, &arguments, build_variable(tree, texel));
    }
    return build_call(tree, merging->kernel.function, (Operands){arguments.items, arguments.count});
}

static Expr *build_is_outside(Tree *tree, const Texture *texture, int axis, int distance)
{
    Expr *own =
        build_swizzle(tree, build_builtin_variable(tree, "gl_FragCoord"), axis == 0 ? "x" : "y");
    const int edge = distance < 0 ? 0 : axis == 0 ? texture->width : texture->height;
    return build_binary(tree, distance < 0 ? OP_LESS : OP_GREATER, own,
                        build_float(tree, (float)(edge - distance)));
}

/* The producer's texel at an offset, wrapped along the first `axes` axes. Past an edge the producer
 * must not run on its own clamped inputs: the texel there is the one nearer in, or the border. */
static Symbol *produced_texel(Merging *merging, const int offset[2], int axes)
{
    Tree *tree = merging->host->tree;
    const Texture *between = merging->between;
    const int axis = axes - 1;
    if (axes > 0 && !may_leave(merging->host->cover.region, between, axis, offset[axis]))
        return produced_texel(merging, offset, axis);
    const char *key = value_key(tree->arena, between, offset, -1 - axes);
    Symbol *known = map_get(&merging->values, key);
    if (known)
        return known;
    const char *name = texel_name(tree->arena, between->name, offset);
    if (axes == 0)
        return keep_value(merging, key, name, call_kernel(merging, offset));
    int nearer[2] = {offset[0], offset[1]};
    nearer[axis] += offset[axis] < 0 ? 1 : -1;
    Expr *beyond = between->sampling.wrap[axis] == WRAP_CLAMP_TO_BORDER
                       ? build_border(tree, between)
                       : build_variable(tree, produced_texel(merging, nearer, axes));
    Expr *inside = build_variable(tree, produced_texel(merging, offset, axis));
    return keep_value(
        merging, key, arena_format(tree->arena, "%s_%s", name, axis == 0 ? "x" : "y"),
        build_select(tree, build_is_outside(tree, between, axis, offset[axis]), beyond, inside));
}

static Expr *replace_tap(Walk *walk, Expr *expr)
{
    Merging *merging = walk->context;
    Tree *tree = walk->tree;
    const Tap *tap = tap_of(&merging->host->taps, expr);
    if (!tap || !tap->is_fixed)
        return expr;
    Symbol *value =
        tap->texture == merging->between
            ? produced_texel(merging, tap->offset, 2)
            : map_get(&merging->values, value_key(tree->arena, tap->texture, tap->offset, 2));
    if (!value || walk->function == tree->main)
        return value ? build_variable(tree, value) : expr;
    Symbol *shared = tree_add_global(tree, arena_format(tree->arena, "shared_%s", value->name),
                                     value->type, STORAGE_VARIABLE, NULL);
    stmts_push(tree, &merging->prologue, stmt_set(tree, shared, build_variable(tree, value)));
    return build_variable(tree, shared);
}

static void share_texels(Merging *merging)
{
    OpenPass *host = merging->host;
    if (host->tree->dialect == DIALECT_ES100)
        merging->pixel = keep_value(merging, "pixel", "pixel", build_place(merging, (int[2]){0}));
    for (size_t i = 0; i < host->taps.list.count; i++) {
        if (host->taps.list.items[i]->texture == merging->between)
            produced_texel(merging, host->taps.list.items[i]->offset, 2);
    }
    walk_tree(&(Walk){host->tree, merging, .leave_expr = replace_tap});
    if (host->tree->main->body.count > 0)
        host->tree->main->body.items[0]->spaced = true;
    tree_prepend_to_main(host->tree, merging->prologue);
}

static bool tap_can_be_shared(const OpenPass *producer, const OpenPass *consumer, const Tap *tap)
{
    const Texture *between = tap->texture;
    const Rect region = consumer->cover.region, reached = shifted(region, tap->offset);
    if (!tap->is_fixed || rect_contains(producer->cover.region, reached))
        return tap->is_fixed;
    for (int axis = 0; axis < 2; axis++) {
        if (may_leave(region, between, axis, tap->offset[axis]) &&
            (abs(tap->offset[axis]) > MAX_REACH || between->sampling.wrap[axis] >= WRAP_REPEAT))
            return false;
    }
    return rect_contains(texture_rect(between), region) &&
           rect_contains(producer->cover.region,
                         rect_intersect(rect_unite(region, reached), texture_rect(between)));
}

/* Look-ups that go anywhere: each calls the producer, at the texel that the wrap modes give. */

static void add_gather(Merging *merging)
{
    static const char *const wraps[WRAP_COUNT] = {[WRAP_CLAMP_TO_EDGE] = "texel_clamped",
                                                  [WRAP_CLAMP] = "texel_clamped",
                                                  [WRAP_CLAMP_TO_BORDER] = "texel_clamped",
                                                  [WRAP_REPEAT] = "texel_repeated",
                                                  [WRAP_MIRRORED_REPEAT] = "texel_mirrored"};
    Tree *tree = merging->host->tree;
    const Texture *between = merging->between;
    const float size[] = {(float)between->width, (float)between->height};
    Function *gather = function_new(
        tree, tree_fresh_name(tree, arena_format(tree->arena, "gather_%s", between->name)),
        type_float(4));
    Symbol *position = symbol_new(tree, "position", type_float(2), STORAGE_IN);
    vec_push(tree->arena, &gather->parameters, position);
    gather->defined = true;
    if (between->target != TARGET_RECTANGLE)
        stmts_push(tree, &gather->body,
                   stmt_expr(tree, build_assign(tree, OP_MULTIPLY, build_variable(tree, position),
                                                build_vector(tree, size, 2))));
    Expr *along[2], *texel[2];
    for (size_t axis = 0; axis < 2; axis++) {
        along[axis] = build_swizzle(tree, build_variable(tree, position), axis == 0 ? "x" : "y");
        texel[axis] =
            helper(tree, wraps[between->sampling.wrap[axis]],
                   ARGUMENTS(expr_clone(tree, along[axis]), build_float(tree, size[axis])));
    }
    Stmt *inside = stmt_local(
        tree, "texel",
        build_call(tree, merging->kernel.function,
                   ARGUMENTS(build_construct(tree, type_float(2), (Operands){texel, 2}))));
    Expr *value = build_variable(tree, inside->symbol);
    for (size_t axis = 0; axis < 2; axis++) {
        if (between->sampling.wrap[axis] == WRAP_CLAMP_TO_BORDER)
            value = build_select(
                tree,
                helper(tree, "is_outside", ARGUMENTS(along[axis], build_float(tree, size[axis]))),
                build_border(tree, between), value);
    }
    stmts_push(tree, &gather->body, inside);
    stmts_push(tree, &gather->body, stmt_return(tree, value));
    size_t place = 0;
    while (tree->globals.items[place]->function != merging->kernel.function)
        place++;
    Stmt *definition = stmt_function(tree, gather);
    definition->comment = arena_format(tree->arena, "What a look-up in '%s' gave.", between->name);
    stmts_insert(tree, &tree->globals, place + 1, (Stmts){&definition, 1, 1});
    merging->gather = gather;
}

/* With no mipmaps, a bias or a level has no bearing. */
static Expr *call_gather(const Lookup *lookup, void *context, Error *error)
{
    (void)error;
    const Merging *merging = context;
    Tree *tree = lookup->tree;
    const Expr *call = lookup->call;
    /* A look-up that is left over after the fixed ones is in code that never runs. */
    if (!merging->gather)
        return build_vector(tree, (float[4]){0}, 4);
    Expr *position = call->operands[1];
    if (call->builtin->projective)
        position = glsl_call_helper(tree, library_text("coordinates.glsl"), "project_2",
                                    ARGUMENTS(position));
    Expr *value = build_call(tree, merging->gather, ARGUMENTS(position));
    for (size_t i = 2; i < call->count; i++)
        value = expr_has_effects(call->operands[i])
                    ? build_binary(tree, OP_COMMA, call->operands[i], value)
                    : value;
    return value;
}

static MergeKind choose_kind(const OpenPass *producer, const OpenPass *consumer)
{
    MergeKind kind = MERGE_POINTWISE;
    const Tap *first = NULL;
    for (size_t i = 0; i < consumer->taps.list.count; i++) {
        const Tap *tap = consumer->taps.list.items[i];
        if (tap->texture && tap->texture != producer->command.draw.targets[0])
            continue;
        if (!tap->texture || !tap_can_be_shared(producer, consumer, tap))
            return MERGE_GATHER;
        first = first ? first : tap;
        if (tap->offset[0] != first->offset[0] || tap->offset[1] != first->offset[1])
            kind = MERGE_NEIGHBOURHOOD;
    }
    return kind;
}

/* Its statements of default precision, which must include highp for floats. NULL if they do not. */
static const char *es_precisions(const Tree *tree)
{
    Text text = {.arena = tree->arena};
    bool is_high = false;
    for (size_t i = 0; i < tree->globals.count; i++) {
        const Stmt *stmt = tree->globals.items[i];
        if (stmt->kind != STMT_PRECISION)
            continue;
        text_format(&text, "%s %d;", type_name(stmt->type), stmt->precision);
        is_high = stmt->type.base == TYPE_FLOAT ? stmt->precision == PRECISION_HIGH : is_high;
    }
    return is_high ? text_string(&text) : NULL;
}

static const char *dialect_obstacle(const OpenPass *producer, const OpenPass *consumer)
{
    const bool is_es = producer->tree->dialect == DIALECT_ES100;
    if (is_es != (consumer->tree->dialect == DIALECT_ES100))
        return "only one of the two shaders is in GLSL ES";
    if (!is_es)
        return NULL;
    const char *precisions = es_precisions(producer->tree);
    if (!precisions || !string_equal(precisions, es_precisions(consumer->tree)))
        return "the two shaders are not both in highp, with the same default precisions";
    const Texture *target = consumer->command.draw.targets[0];
    return larger(target->width, target->height) > MAX_ES_SIDE - MAX_REACH
               ? "gl_FragCoord is too coarse in GLSL ES for a target of this size"
               : NULL;
}

static const char *texture_obstacle(const OpenPass *producer, MergeKind kind)
{
    const Texture *between = producer->command.draw.targets[0];
    if (between->border_formula && sampling_meets_border(between))
        return "its target's border follows a parameter";
    if (kind != MERGE_GATHER)
        return NULL;
    if (sampling_interpolates(between) || sampling_has_mipmaps(between))
        return "its target is looked up through a filter";
    return rects_equal(producer->cover.region, texture_rect(between))
               ? NULL
               : "it draws only a part of what may be looked up";
}

/* A driver may regroup the producer's sums, and a tie can then go to the other byte. */
static void note_rounded_lookups(OpenPass *fused, const OpenPass *consumer, const Texture *between)
{
    if (format_info(between->format)->is_float)
        return;
    size_t count = 0;
    for (size_t i = 0; i < consumer->taps.list.count; i++) {
        const Texture *texture = consumer->taps.list.items[i]->texture;
        count += !texture || texture == between;
    }
    fused->rounded_lookups = larger(fused->rounded_lookups, count);
    fused->command.may_round = true;
}

Merged passes_merge(Arena *arena, const OpenPass *producer, const OpenPass *consumer,
                    const Parsed *parsed)
{
    Merged merged = {.kind = choose_kind(producer, consumer),
                     .obstacle = kernel_obstacle(producer)};
    merged.obstacle = merged.obstacle ? merged.obstacle : dialect_obstacle(producer, consumer);
    merged.obstacle = merged.obstacle ? merged.obstacle : texture_obstacle(producer, merged.kind);
    if (merged.obstacle)
        return merged;
    Merging merging = {pass_copy(arena, consumer), .between = producer->command.draw.targets[0]};
    const Draw *draw = &consumer->command.draw;
    const Tree *vertex = parsed->trees.stage[STAGE_VERTEX];
    SamplerChanges changes = {0};
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (draw->bindings.items[i].texture == merging.between)
            vec_push(arena, &changes,
                     (SamplerChange){draw->bindings.items[i].sampler, .plan.key = "fused"});
    }
    if (samplers_are_in(vertex, changes))
        return (Merged){.obstacle = "a vertex shader looks its target up"};
    merging.kernel = kernel_add(merging.host, producer, merged.kind != MERGE_GATHER);
    if (merged.kind == MERGE_GATHER)
        add_gather(&merging);
    else
        share_texels(&merging);
    if (!samplers_replace(merging.host->tree, changes, call_gather, &merging, &(Error){0}) ||
        !pass_tidy(merging.host, parsed))
        return (Merged){.obstacle = "the shader would be too large"};
    note_rounded_lookups(merging.host, consumer, merging.between);
    merged.pass = merging.host;
    return merged;
}
