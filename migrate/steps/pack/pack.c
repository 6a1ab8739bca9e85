/* Packs float textures into RGBA8, because OpenGL ES 2.0 has no others. Only the channels that
 * reach an output get a plane, and a draw becomes one draw for each plane that it writes. Formats
 * of bytes that ES cannot render to, or that SC lacks, become RGBA8 too. Floats that the
 * target's extensions can hold stay floats, and become RGBA where they are drawn to. */
#include "core/pipeline/effects.h"
#include "core/pipeline/names.h"
#include "migrate/shared/bindings.h"
#include "migrate/shared/divide.h"
#include "migrate/shared/fixed_fragment.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/sampling.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/pack/shader.h"
#include "migrate/steps/pack/transfers.h"

enum { ES_LEAST_UNITS = 8 };

typedef struct Packaging {
    Packer packer;
    Pipeline *pipeline;
    Features given; /* by extensions */
    Snapshots snapshots;
    bool grew; /* whether a round of find_needs() has found more */
    size_t draws;
    size_t parts;
} Packaging;

typedef struct DrawParts {
    DrawPart items[4];
    size_t count;
} DrawParts;

static const Packing *target_of(const Packaging *packaging, const Draw *draw)
{
    return draw->target_count > 0 ? packing_of(packaging->packer.packings, draw->targets[0]) : NULL;
}

static bool is_concerned(const Packaging *packaging, const Command *command)
{
    if (command->kind != COMMAND_DRAW)
        return false;
    const Draw *draw = &command->draw;
    for (size_t i = 0; i < draw->bindings.count; i++) {
        if (packing_of(packaging->packer.packings, draw->bindings.items[i].texture))
            return true;
    }
    return target_of(packaging, draw) != NULL;
}

/* A draw whose colour reaches no output remains only if it writes depth. */
static DrawParts parts_of(const Packaging *packaging, const Draw *draw)
{
    const Packing *target = target_of(packaging, draw);
    if (!packing_is_encoded(target))
        return (DrawParts){{{.lanes = ALL_LANES}}, 1};
    DrawParts parts = {0};
    for (int p = 0; p < 4; p++) {
        const Lanes lanes = written_channels(target, draw->color_mask) & plane_channels(target, p);
        if (lanes)
            parts.items[parts.count++] = (DrawPart){target, p, lanes};
    }
    parts.count += parts.count == 0 && draw_writes_depth(draw);
    return parts;
}

static bool check_draw(const Packaging *packaging, const Command *command, Error *error)
{
    const Draw *draw = &command->draw;
    const Parsed *parsed = variants_read(packaging->packer.variants, draw->program, error);
    if (!parsed)
        return false;
    const Tree *fragment = parsed->trees.stage[STAGE_FRAGMENT];
    if (draw->target_count > 1 || (fragment && outputs_are_several(fragment)))
        return refuse(error, command->location, "Apply the step 'split' first.",
                      "the draw has several colour outputs");
    const Blend *blend = &draw->blend;
    if (packing_is_encoded(target_of(packaging, draw)) && blend->source != BLEND_OFF &&
        (blend->source != BLEND_ONE || blend->destination != BLEND_ZERO)) {
        (void)refuse(error, command->location,
                     "Sample the old value in the shader, combine the two there, and write the "
                     "result to a second texture.",
                     "the draw blends into '%s', and blending would mix the bytes of packed "
                     "numbers",
                     draw->targets[0]->name);
        es_extensions_hint(error, extensions_giving(FEATURE(FLOAT_BLENDING) & ~packaging->given));
        return false;
    }
    return true;
}

static bool prepare_draw(Command *command, Commands *out, void *context, Error *error)
{
    Packaging *packaging = context;
    Variants *variants = packaging->packer.variants;
    if (is_concerned(packaging, command)) {
        if (!check_draw(packaging, command, error) || !bindings_settle(variants, command, error))
            return false;
        if (packing_is_encoded(target_of(packaging, &command->draw)) &&
            (!alpha_test_to_shader(variants, command, error) ||
             !snapshots_take(&packaging->snapshots, command, out, error)))
            return false;
    }
    vec_push(packaging->pipeline->arena, out, command);
    return true;
}

static bool check_texture(const Packing *packing, bool no_highp, Error *error)
{
    const Texture *texture = packing->texture;
    if (no_highp && encoding_lanes(packing->encoding) == 1)
        return refuse(error, texture->location,
                      "Pack it as fixed16 with a scale, or as uint8 or int8.",
                      "'%s' would be packed as %s, which needs highp in fragment shaders",
                      texture->name, encoding_names.items[packing->encoding]);
    if (texture->target == TARGET_RECTANGLE || sampling_meets_border(texture))
        return refuse(error, texture->location,
                      texture->depth > 1
                          ? "Clamp to the edge, and test for the border in the shader."
                          : "Apply the step 'normalize' first.",
                      "'%s' is a rectangle or has a border, which a packed texture cannot keep",
                      texture->name);
    return true;
}

static bool needs_filter_in_shader(const Packaging *packaging, const Packing *packing)
{
    return format_info(packing->texture->format)->is_float &&
           sampling_interpolates(packing->texture) &&
           (packing_is_encoded(packing) || !(packaging->given & FEATURE(FLOAT_FILTERS)));
}

static bool check_filter(const Packaging *packaging, const Texture *texture, Error *error)
{
    if (texture->target != TARGET_3D && texture->target != TARGET_CUBE)
        return true;
    (void)refuse(error, texture->location, "Use nearest filters, and interpolate in the shader.",
                 "filtering '%s' would mix the bytes of packed numbers, and the step filters "
                 "only 1D and 2D textures in the shader",
                 texture->name);
    es_extensions_hint(error, extensions_giving(FEATURE(FLOAT_FILTERS) & ~packaging->given));
    return false;
}

static bool filter_in_shaders(Packaging *packaging, StepReport *report, Error *error)
{
    const Packings packings = packaging->packer.packings;
    SamplingMethod *methods =
        arena_alloc(packaging->pipeline->arena, packings.count, sizeof *methods);
    size_t count = 0;
    for (size_t i = 0; i < packings.count; i++) {
        const Packing *packing = &packings.items[i];
        if (packing->is_packed && !check_texture(packing, packaging->packer.no_highp, error))
            return false;
        if (needs_filter_in_shader(packaging, packing)) {
            if (!check_filter(packaging, packing->texture, error))
                return false;
            methods[i] = SAMPLING_IN_SHADER;
            count++;
        }
    }
    note_change(packaging->pipeline, report, count, "texture", "now filtered in the shader");
    return count == 0 || sampling_move(packaging->packer.variants, methods, report, error);
}

static void need(Packaging *packaging, const Texture *texture, Lanes channels)
{
    Packing *packing = packing_of(packaging->packer.packings, texture);
    if (packing && (channels & ~packing->needed)) {
        packing->needed |= channels;
        packaging->grew = true;
    }
}

static Lanes needed_of(const Packaging *packaging, const Texture *texture)
{
    const Packing *packing = packing_of(packaging->packer.packings, texture);
    return packing ? packing->needed : ALL_LANES;
}

static bool need_samples(Packaging *packaging, const Draw *draw, Error *error)
{
    const DrawParts parts = parts_of(packaging, draw);
    for (size_t p = 0; p < parts.count; p++) {
        for (size_t i = 0; i < draw->bindings.count; i++) {
            const Binding *binding = &draw->bindings.items[i];
            Lanes lanes = 0;
            if (!packer_sampled_lanes(&packaging->packer, draw, parts.items[p], binding, &lanes,
                                      error))
                return false;
            need(packaging, binding->texture, sampled_channels(binding->texture, lanes));
        }
    }
    return true;
}

static bool need_inputs(Packaging *packaging, const Command *command, Error *error)
{
    for (unsigned c = 0; command->kind == COMMAND_READ && c < 4; c++) {
        if (command->transfer.layout.lane[c] != LANE_UNUSED)
            need(packaging, command->transfer.texture, 1U << c);
    }
    if (command->kind == COMMAND_COPY) {
        const Texture *to = command->copy.destination;
        need(packaging, command->copy.source, needed_of(packaging, to) & stored_channels(to));
    } else if (command->kind == COMMAND_SWAP) {
        need(packaging, command->swap.first, needed_of(packaging, command->swap.second));
        need(packaging, command->swap.second, needed_of(packaging, command->swap.first));
    }
    return !is_concerned(packaging, command) || need_samples(packaging, &command->draw, error);
}

/* Works back from the reads until nothing more turns up. */
static bool find_needs(Packaging *packaging, Error *error)
{
    const Packings packings = packaging->packer.packings;
    for (size_t i = 0; i < packings.count; i++)
        packings.items[i].needed = packing_is_encoded(&packings.items[i]) ? 0 : ALL_LANES;
    const Commands commands =
        pipeline_list_commands(packaging->pipeline->arena, packaging->pipeline);
    do {
        packaging->grew = false;
        for (size_t i = commands.count; i-- > 0;) {
            if (!need_inputs(packaging, commands.items[i], error))
                return false;
        }
    } while (packaging->grew);
    return true;
}

static void aim_part(const Packaging *packaging, Draw *draw, DrawPart part)
{
    const Packing *target = target_of(packaging, draw);
    if (!target)
        return;
    const Lanes channels = part.lanes & written_channels(target, draw->color_mask);
    plane_mask(target, part.plane, channels, draw->color_mask);
    draw->targets[0] = target->planes[part.plane];
    if (packing_is_encoded(target)) {
        draw->blend = (Blend){0};
        draw->target_count = part.target != NULL;
    }
}

static bool check_units(Pipeline *pipeline, const Command *part, Error *error)
{
    const size_t units = part->draw.bindings.count;
    if (units > MAX_UNITS)
        return refuse(
            error, part->location, "Divide the work among draws that each read fewer channels.",
            "packed, the draw would read %zu planes at once, and there are %d texture units", units,
            MAX_UNITS);
    if (units > ES_LEAST_UNITS)
        note_for_reader(pipeline, "a packed draw reads more than the 8 texture units that every "
                                  "OpenGL ES 2.0 GPU has");
    return true;
}

static bool pack_command(Command *command, Commands *out, void *context, Error *error)
{
    Packaging *packaging = context;
    Pipeline *pipeline = packaging->pipeline;
    if (command->kind != COMMAND_DRAW)
        return pack_transfer(pipeline, packaging->packer.packings, command, out, error);
    if (!is_concerned(packaging, command)) {
        vec_push(pipeline->arena, out, command);
        return true;
    }
    const DrawParts parts = parts_of(packaging, &command->draw);
    for (size_t p = 0; p < parts.count; p++) {
        Command *part = pipeline_derive_command(pipeline, command);
        if (!packer_convert(&packaging->packer, &part->draw, parts.items[p], error) ||
            !check_units(pipeline, part, error))
            return false;
        aim_part(packaging, &part->draw, parts.items[p]);
        vec_push(pipeline->arena, out, part);
    }
    packaging->draws++;
    packaging->parts += parts.count;
    return true;
}

static void mark_fixed_point(Pipeline *pipeline)
{
    const Commands commands = pipeline_list_commands(pipeline->arena, pipeline);
    for (size_t i = 0; i < commands.count; i++) {
        const Effects effects = command_effects(commands.items[i]);
        for (size_t j = 0; j < effects.count; j++)
            commands.items[i]->may_round |= effects.items[j].texture->encoding == ENCODING_FIXED16;
    }
}

static void report_encoding(Pipeline *pipeline, Packings packings, Encoding encoding,
                            StepReport *report)
{
    static const char *const limits[ENCODING_COUNT] = {
        [ENCODING_FLOAT32] = "float32 keeps normal numbers, infinities and NaN; subnormals and -0 "
                             "become 0 in a shader",
        [ENCODING_FIXED16] =
            "fixed16 holds -32768 to 32767 times its scale; other values go to the "
            "nearest of those",
        [ENCODING_UINT8] = "uint8 holds the whole numbers from 0 to 255",
        [ENCODING_INT8] = "int8 holds the whole numbers from -128 to 127",
        [ENCODING_UINT32] = "uint32 is exact in a shader from 0 to 16777216",
        [ENCODING_INT32] = "int32 is exact in a shader from -16777216 to 16777216",
    };
    size_t textures = 0;
    size_t planes = 0;
    for (size_t i = 0; i < packings.count; i++) {
        const Packing *packing = &packings.items[i];
        if (!packing->is_packed || packing->encoding != encoding ||
            stays_float(packings, packing->texture))
            continue;
        textures++;
        for (size_t p = 0; p < 4; p++)
            planes += packing->planes[p] != NULL;
    }
    note_change(pipeline, report, textures, "texture",
                encoding == ENCODING_NONE
                    ? "a format of bytes became RGBA8"
                    : arena_format(pipeline->arena, "packed as %s, in %zu RGBA8 plane%s",
                                   encoding_names.items[encoding], planes, plural(planes)));
    if (textures > 0 && limits[encoding])
        note_for_reader(pipeline, limits[encoding]);
    report->flushes_subnormals |= textures > 0 && encoding == ENCODING_FLOAT32;
    /* A pass that multiplies a value multiplies its error too, which the relative part is for. */
    if (textures > 0 && encoding == ENCODING_FIXED16)
        note_rounding(pipeline, report, (Rounding){.units = 0.5, .relative = 0x1p-7},
                      "fixed16 rounds to a multiple of its scale");
}

static void report_range(Arena *arena, const Packing *packing, StepReport *report)
{
    static const double units[ENCODING_COUNT][2] = {
        [ENCODING_FIXED16] = {INT16_MIN, INT16_MAX}, [ENCODING_UINT8] = {0, UINT8_MAX},
        [ENCODING_INT8] = {INT8_MIN, INT8_MAX},      [ENCODING_UINT32] = {0, UINT32_MAX},
        [ENCODING_INT32] = {INT32_MIN, INT32_MAX},
    };
    const double *range = units[packing->encoding];
    const double unit = packing->encoding == ENCODING_FIXED16 ? packing->scale : 1;
    const Lanes channels = packing->needed & stored_channels(packing->texture);
    if (packing->is_packed && channels && range[1] > 0)
        vec_push(arena, &report->ranges,
                 (RangeLimit){packing->texture->name, channels, packing->encoding, range[0] * unit,
                              range[1] * unit, unit});
}

static void report_packing(const Packaging *packaging, size_t drawn_copies, StepReport *report)
{
    Pipeline *pipeline = packaging->pipeline;
    for (Encoding encoding = 0; encoding < ENCODING_COUNT; encoding++)
        report_encoding(pipeline, packaging->packer.packings, encoding, report);
    const Packings packings = packaging->packer.packings;
    size_t widened = 0;
    for (size_t i = 0; i < packings.count; i++) {
        report_range(pipeline->arena, &packings.items[i], report);
        widened += packings.items[i].is_packed && stays_float(packings, packings.items[i].texture);
    }
    note_change(pipeline, report, widened, "texture", "a format of floats became RGBA32F");
    if (packaging->parts != packaging->draws)
        note_change(pipeline, report, packaging->draws, "draw",
                    arena_format(pipeline->arena, "became one for each plane in use, %zu in all",
                                 packaging->parts));
    note_change(pipeline, report, drawn_copies, "copy", "converts, and so became a draw");
    note_change(pipeline, report, packaging->packer.exact_sums, "program",
                "now sums high and low bytes apart, which is exact in mediump");
    snapshots_note(&packaging->snapshots, report);
}

bool step_pack(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    Variants variants = {.pipeline = pipeline};
    Packaging packaging = {.packer = {.variants = &variants, .no_highp = options->no_highp},
                           .pipeline = pipeline,
                           .given = extension_features(options->extensions),
                           .snapshots.pipeline = pipeline};
    Packings *packings = &packaging.packer.packings;
    size_t drawn_copies = 0;
    /* Each preparation may add textures, which then need a choice too. */
    if (!packings_choose(pipeline, options, packings, error) ||
        !draw_converting_copies(pipeline, *packings, &drawn_copies, error) ||
        !packings_choose(pipeline, options, packings, error) ||
        !filter_in_shaders(&packaging, report, error) ||
        !rewrite_commands(pipeline, prepare_draw, &packaging, error) ||
        !packings_choose(pipeline, options, packings, error) || !find_needs(&packaging, error))
        return false;
    for (size_t i = 0; i < packings->count; i++) {
        if (packings->items[i].is_packed)
            packing_add_planes(pipeline, &packings->items[i]);
    }
    if (!divide_commands(pipeline, pack_command, &packaging, report, error))
        return false;
    fill_missing_alphas(pipeline, *packings);
    mark_fixed_point(pipeline);
    report_packing(&packaging, drawn_copies, report);
    variants_finish(&variants);
    return true;
}
