/* Makes a shader decode what it looks up and encode what it writes. Each plane's shader keeps only
 * the code behind its own channels, and each look-up fetches only the planes that it uses. */
#include "migrate/steps/pack/shader.h"

#include "core/pipeline/names.h"
#include "migrate/shared/bindings.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/samplers.h"
#include "migrate/steps/pack/sums.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/builtin.h"
#include "shader/tree/query.h"

#include <string.h>

static const float zeros[4];

typedef struct Sliced {
    Tree *tree;
    const Slice *slice;
} Sliced;

/* How one packed texture's look-ups are decoded. SamplerPlan.data points to it. */
typedef struct PackedLookup {
    const Packing *packing;
    Lanes lanes;
} PackedLookup;

/* The state of one tree's conversion. */
typedef struct Decoding {
    const Slice *slice;      /* NULL in a vertex shader */
    const Packing *by_digit; /* textures that are packed like this are decoded a byte at a time */
    Map fetchers;
} Decoding;

static bool slice_fragment(const Parsed *parsed, Lanes lanes, Sliced *sliced, Error *error)
{
    sliced->tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
    outputs_keep_one(sliced->tree, 0);
    sliced->slice = outputs_slice(sliced->tree, lanes, error);
    return sliced->slice != NULL;
}

bool packer_sampled_lanes(Packer *packer, const Draw *draw, DrawPart part, const Binding *binding,
                          Lanes *lanes, Error *error)
{
    Arena *arena = packer->variants->pipeline->arena;
    const Parsed *parsed = variants_read(packer->variants, draw->program, error);
    if (!parsed)
        return false;
    const char *key = arena_format(arena, "%u %s", part.lanes, draw->program->name);
    Sliced *sliced = map_get(&packer->slices, key);
    if (!sliced) {
        sliced = arena_new(arena, Sliced);
        if (!slice_fragment(parsed, part.lanes, sliced, error))
            return false;
        map_put(arena, &packer->slices, key, sliced);
    }
    const Tree *vertex = parsed->trees.stage[STAGE_VERTEX];
    const Symbol *in_vertex = vertex ? tree_find_global(vertex, binding->sampler) : NULL;
    const Symbol *in_fragment = tree_find_global(sliced->tree, binding->sampler);
    *lanes = in_fragment ? slice_input_lanes(sliced->slice, in_fragment) : 0;
    if (in_vertex && in_vertex->type.base == TYPE_SAMPLER && symbol_is_used(in_vertex))
        *lanes = ALL_LANES;
    return true;
}

static Expr *codec(Tree *tree, const char *name, Operands arguments)
{
    return glsl_call_helper(tree, library_text("codecs.glsl"), name, arguments);
}

static Expr *lanes_of(Tree *tree, Symbol *vector, int first, int count)
{
    Expr *whole = build_variable(tree, vector);
    return count == 4 ? whole
                      : build_swizzle(tree, whole,
                                      arena_format(tree->arena, "%.*s", count, &"rgba"[first]));
}

static Expr *decode(Tree *tree, const Decoding *decoding, const Packing *packing, Expr *bytes)
{
    if (decoding->by_digit && packings_encode_alike(packing, decoding->by_digit))
        return codec(tree, "decode_fixed16_digit", ARGUMENTS(bytes));
    const char *name =
        arena_format(tree->arena, "decode_%s", encoding_names.items[packing->encoding]);
    if (packing->encoding == ENCODING_FIXED16)
        return codec(tree, name, ARGUMENTS(bytes, build_float(tree, (float)packing->scale)));
    return codec(tree, name, ARGUMENTS(bytes));
}

static Symbol *add_parameter(Tree *tree, Function *function, const char *name, Type type)
{
    Symbol *parameter = symbol_new(tree, name, type, STORAGE_IN);
    vec_push(tree->arena, &function->parameters, parameter);
    return parameter;
}

static Symbol *add_local(Tree *tree, Function *function, const char *name, Expr *value)
{
    Symbol *local = symbol_new(tree, name, value->type, STORAGE_VARIABLE);
    stmts_push(tree, &function->body, stmt_declare(tree, local, value));
    return local;
}

/* Looks up the fetcher's plane `sampler`, with the coordinates that follow its planes. */
static Expr *look_up_plane(Tree *tree, const Function *fetcher, const Expr *call, size_t sampler)
{
    Expr *arguments[BUILTIN_MAX_ARGUMENTS] = {
        build_variable(tree, fetcher->parameters.items[sampler])};
    for (size_t i = 1; i < call->count; i++)
        arguments[i] = build_variable(
            tree, fetcher->parameters.items[fetcher->parameters.count - call->count + i]);
    return build_builtin(tree, call->builtin->name, (Operands){arguments, call->count});
}

static void write_fetcher(const Lookup *lookup, const Decoding *decoding, Function *fetcher,
                          PackedLookup reading)
{
    static const char *const channel_names[] = {"red", "green", "blue", "alpha"};
    Tree *tree = lookup->tree;
    const Packing *packing = reading.packing;
    const Lanes channels = sampled_channels(packing->texture, reading.lanes);
    const int bytes = 4 / encoding_lanes(packing->encoding);
    Symbol *values[4] = {0};
    size_t sampler = 0;
    for (int p = 0; p < 4; p++) {
        const Lanes held = channels & plane_channels(packing, p);
        if (!held)
            continue;
        Expr *texel = look_up_plane(tree, fetcher, lookup->call, sampler++);
        const char *name =
            arena_format(tree->arena, "texel_%s", channel_letters(tree->arena, held));
        Symbol *shared = bytes < 4 ? add_local(tree, fetcher, name, texel) : NULL;
        for (int c = 0; c < 4; c++) {
            if (!((held >> c) & 1U))
                continue;
            Expr *own = shared ? lanes_of(tree, shared, c * bytes % 4, bytes) : texel;
            values[c] =
                add_local(tree, fetcher, channel_names[c], decode(tree, decoding, packing, own));
        }
    }
    Expr *lanes[4];
    for (unsigned lane = 0; lane < 4; lane++) {
        const int channel = format_info(packing->texture->format)->sampled[lane];
        lanes[lane] = channel >= 0 && values[channel]
                          ? build_variable(tree, values[channel])
                          : build_float(tree, (float)(channel == CHANNEL_ONE));
    }
    stmts_push(tree, &fetcher->body,
               stmt_return(tree, build_construct(tree, type_float(4), (Operands){lanes, 4})));
}

static Function *new_fetcher(const Lookup *lookup, const Decoding *decoding, PackedLookup reading)
{
    static const char *const operand_names[BUILTIN_MAX_ARGUMENTS] = {"", "position", "detail",
                                                                     "detail_y"};
    Tree *tree = lookup->tree;
    Arena *arena = tree->arena;
    const Packing *packing = reading.packing;
    const Lanes channels = sampled_channels(packing->texture, reading.lanes);
    const char *letters = channel_letters(arena, channels);
    Function *fetcher = function_new(
        tree, tree_fresh_name(tree, arena_format(arena, "fetch_%s", letters)), type_float(4));
    fetcher->defined = true;
    for (int p = 0; p < 4; p++) {
        const Lanes held = channels & plane_channels(packing, p);
        if (held)
            add_parameter(tree, fetcher,
                          arena_format(arena, "plane_%s", channel_letters(arena, held)),
                          lookup->call->operands[0]->type);
    }
    for (size_t i = 1; i < lookup->call->count; i++)
        add_parameter(tree, fetcher, operand_names[i], lookup->call->operands[i]->type);
    write_fetcher(lookup, decoding, fetcher, reading);
    Stmt *definition = stmt_function(tree, fetcher);
    definition->comment =
        arena_format(arena, "A look-up in a packed %s texture, with only the channels in use.",
                     format_info(packing->texture->format)->name);
    tree_insert_global(tree, definition);
    return fetcher;
}

static const char *reading_key(Arena *arena, PackedLookup reading)
{
    const Packing *packing = reading.packing;
    return arena_format(arena, "%d %d %a %u", packing->texture->format, packing->encoding,
                        packing->scale, sampled_channels(packing->texture, reading.lanes));
}

/* A look-up in bytes needs no helper, only its channels put in their places. */
static Expr *fetch_bytes(const Lookup *lookup, const Texture *texture)
{
    Tree *tree = lookup->tree;
    const int *sampled = format_info(texture->format)->sampled;
    Text letters = {.arena = tree->arena};
    for (size_t lane = 0; lane < 4; lane++) {
        if (sampled[lane] >= 0)
            text_add_char(&letters, "rgba"[sampled[lane]]);
    }
    lookup->call->operands[0] = build_variable(tree, lookup->parts[0]);
    Expr *stored = build_swizzle(tree, lookup->call, text_string(&letters));
    if (sampled[0] == CHANNEL_ZERO)
        return build_construct(tree, type_float(4),
                               ARGUMENTS(build_vector(tree, zeros, 3), stored));
    if (sampled[3] == CHANNEL_ONE)
        return build_construct(tree, type_float(4), ARGUMENTS(stored, build_float(tree, 1)));
    return stored;
}

static Expr *fetch(const Lookup *lookup, void *context, Error *error)
{
    (void)error;
    Tree *tree = lookup->tree;
    Decoding *decoding = context;
    const Expr *call = lookup->call;
    const PackedLookup *all = lookup->plan->data;
    const Texture *texture = all->packing->texture;
    PackedLookup own = *all;
    own.lanes &= decoding->slice ? slice_lookup_lanes(decoding->slice, call) : ALL_LANES;

    if (!sampled_channels(texture, own.lanes))
        return build_vector(tree, (const float[]){0, 0, 0, 1}, 4);
    if (!packing_is_encoded(all->packing))
        return fetch_bytes(lookup, texture);

    Exprs arguments = {0};
    size_t part = 0;
    for (int p = 0; p < 4; p++) {
        const Lanes held = plane_channels(all->packing, p);
        if (held & sampled_channels(texture, own.lanes))
            vec_push(tree->arena, &arguments, build_variable(tree, lookup->parts[part]));
        part += (held & sampled_channels(texture, all->lanes)) != 0;
    }
    for (size_t i = 1; i < call->count; i++)
        vec_push(tree->arena, &arguments, call->operands[i]);

    const char *key = arena_format(tree->arena, "%s %s %zu %d", reading_key(tree->arena, own),
                                   call->builtin->name, call->count, call->operands[1]->type.rows);
    if (!map_get(&decoding->fetchers, key))
        map_put(tree->arena, &decoding->fetchers, key, new_fetcher(lookup, decoding, own));
    return build_call(tree, map_get(&decoding->fetchers, key),
                      (Operands){arguments.items, arguments.count});
}

/* `high` is NULL unless the colour has been computed a byte at a time. */
static Expr *encode(Tree *tree, const Packing *packing, int channel, Symbol *color, Symbol *high)
{
    Expr *value = lanes_of(tree, color, channel, 1);
    if (high)
        return codec(tree, "encode_fixed16_digits",
                     ARGUMENTS(lanes_of(tree, high, channel, 1), value));
    const char *name =
        arena_format(tree->arena, "encode_%s", encoding_names.items[packing->encoding]);
    if (packing->encoding == ENCODING_FIXED16)
        return codec(tree, name, ARGUMENTS(value, build_float(tree, (float)(1 / packing->scale))));
    return codec(tree, name, ARGUMENTS(value));
}

/* Runs main() on the high bytes, keeps the result, and runs it on the low bytes. */
static Symbol *shade_by_digit(Tree *tree, Symbol *color)
{
    Symbol *is_high = glsl_import_global(tree, library_text("codecs.glsl"), "high_digit");
    Function *shade = main_to_function(tree, "shade_digit");
    Stmt *high = stmt_local(tree, "high", build_variable(tree, color));
    Stmt *calls[] = {
        stmt_set(tree, is_high, build_bool(tree, true)),
        stmt_call(tree, shade),
        high, /* keeps the first result */
        stmt_set(tree, is_high, build_bool(tree, false)),
        stmt_call(tree, shade),
    };
    calls[0]->comment =
        "mediump cannot hold 16 bits, so the high and the low bytes are summed apart.";
    tree_append_to_main(tree, (Stmts){calls, COUNT_OF(calls), 0});
    return high->symbol;
}

static void encode_output(Tree *tree, DrawPart part, bool by_digit)
{
    Symbol *color = tree_add_global(tree, "fragment_color", type_float(4), STORAGE_VARIABLE,
                                    build_vector(tree, zeros, 4));
    replace_symbol(tree, tree_builtin(tree, "gl_FragColor"), color);
    Symbol *high = by_digit ? shade_by_digit(tree, color) : NULL;
    const int lanes = encoding_lanes(part.target->encoding);
    Expr *bytes[4] = {0};
    for (int lane = 0; lane < lanes; lane++) {
        const int channel = part.plane * lanes + lane;
        bytes[lane] = (part.lanes >> channel) & 1U
                          ? encode(tree, part.target, channel, color, high)
                          : build_vector(tree, zeros, 4U / (unsigned)lanes);
    }
    Expr *texel = lanes == 1
                      ? bytes[0]
                      : build_construct(tree, type_float(4), (Operands){bytes, (size_t)lanes});
    Stmt *write = stmt_assign(tree, build_builtin_variable(tree, "gl_FragColor"), texel);
    tree_append_to_main(tree, (Stmts){&write, 1, 1});
}

static bool can_sum_by_digit(Tree *tree, SamplerChanges changes, DrawPart part)
{
    if (!part.target || part.target->encoding != ENCODING_FIXED16)
        return false;
    Symbols terms = {0};
    for (size_t i = 0; i < changes.count; i++) {
        const PackedLookup *reading = changes.items[i].plan.data;
        Symbol *sampler = tree_find_global(tree, changes.items[i].sampler);
        if (!sampler || !packings_encode_alike(reading->packing, part.target))
            continue;
        const int alpha = format_info(reading->packing->texture->format)->sampled[3];
        if (alpha == CHANNEL_ONE && (reading->lanes >> 3U))
            return false;
        vec_push(tree->arena, &terms, sampler);
    }
    return output_is_sum_of(tree, terms);
}

static Tree *pack_fragment(Packer *packer, const Parsed *parsed, SamplerChanges changes,
                           DrawPart part, Error *error)
{
    Sliced sliced;
    if (!slice_fragment(parsed, part.lanes, &sliced, error))
        return NULL;
    slice_cut(sliced.slice);
    const bool by_digit = packer->no_highp && can_sum_by_digit(sliced.tree, changes, part);
    Decoding decoding = {.slice = sliced.slice, .by_digit = by_digit ? part.target : NULL};
    if (!samplers_replace(sliced.tree, changes, fetch, &decoding, error))
        return NULL;
    if (part.target)
        encode_output(sliced.tree, part, by_digit);
    packer->exact_sums += by_digit;
    return sliced.tree;
}

static Program *pack_program(Packer *packer, const Program *program, SamplerChanges changes,
                             DrawPart part, Error *error)
{
    Arena *arena = packer->variants->pipeline->arena;
    const Parsed *parsed = variants_read(packer->variants, program, error);
    if (!parsed)
        return NULL;
    const char *key = arena_format(
        arena, "%s %u %d %a", samplers_name_parts(arena, parsed, changes), part.lanes,
        part.target ? (int)part.target->encoding : -1, part.target ? part.target->scale : 0);
    Program *variant = variants_find(packer->variants, program, key);
    if (variant)
        return variant;
    Trees trees = {{[STAGE_FRAGMENT] = pack_fragment(packer, parsed, changes, part, error)}};
    if (!trees.stage[STAGE_FRAGMENT])
        return NULL;
    if (samplers_are_in(parsed->trees.stage[STAGE_VERTEX], changes)) {
        trees.stage[STAGE_VERTEX] = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
        if (!samplers_replace(trees.stage[STAGE_VERTEX], changes, fetch, &(Decoding){0}, error))
            return NULL;
    }
    const bool is_one_of_many = part.target && part.lanes != part.target->needed;
    const char *suffix =
        is_one_of_many ? arena_format(arena, "_%s", channel_letters(arena, part.lanes)) : "";
    return variants_make(packer->variants, program, key, suffix, trees, error);
}

static SamplerPlan plan_for(Arena *arena, PackedLookup reading)
{
    const Packing *packing = reading.packing;
    const Lanes channels = sampled_channels(packing->texture, reading.lanes);
    SamplerPlan plan = {.data = arena_copy(arena, &reading, sizeof reading)};
    for (int p = 0; p < 4; p++) {
        const Lanes held = plane_channels(packing, p) & packing->needed;
        if (!(held & channels))
            continue;
        const char *suffix =
            held == packing->needed ? "" : arena_format(arena, "_%s", channel_letters(arena, held));
        plan.parts[plan.part_count++] =
            (SamplerPart){suffix, type_sampler(packing->texture->target, false)};
    }
    plan.key = arena_format(arena, "%s %u %u", reading_key(arena, reading), reading.lanes,
                            packing->needed);
    return plan;
}

static void bind_planes(Arena *arena, Draw *draw, const SamplerChange *change)
{
    const PackedLookup *reading = change->plan.data;
    const Lanes channels = sampled_channels(reading->packing->texture, reading->lanes);
    size_t part = 0;
    for (int p = 0; p < 4; p++) {
        if (channels & plane_channels(reading->packing, p))
            draw_bind(arena, draw, change->names[part++], reading->packing->planes[p]);
    }
}

bool packer_convert(Packer *packer, Draw *draw, DrawPart part, Error *error)
{
    Arena *arena = packer->variants->pipeline->arena;
    const Draw whole = *draw;
    memset(&draw->bindings, 0, sizeof draw->bindings);
    SamplerChanges changes = {0};
    for (size_t i = 0; i < whole.bindings.count; i++) {
        const Binding *binding = &whole.bindings.items[i];
        PackedLookup reading = {packing_of(packer->packings, binding->texture), 0};
        if (!packer_sampled_lanes(packer, &whole, part, binding, &reading.lanes, error))
            return false;
        if (reading.packing)
            vec_push(arena, &changes,
                     (SamplerChange){binding->sampler, .plan = plan_for(arena, reading)});
        else if (reading.lanes)
            draw_bind(arena, draw, binding->sampler, binding->texture);
    }
    Program *program = changes.count > 0 || part.target
                           ? pack_program(packer, whole.program, changes, part, error)
                           : whole.program;
    if (!program)
        return false;
    for (size_t i = 0; i < changes.count; i++)
        bind_planes(arena, draw, &changes.items[i]);
    return variants_assign(packer->variants, draw, program, error);
}
