/* Turns wide, stippled and smooth lines into triangles, because OpenGL ES 2.0 promises only plain
 * lines of one pixel. A segment becomes four vertices that know both of its ends. The vertex shader
 * spreads them out in the window, and the fragment shader finds how much of a pixel is covered. */
#include "core/pipeline/raster.h"
#include "migrate/shared/raster/peers.h"
#include "migrate/shared/raster/runs.h"
#include "migrate/shared/raster/shaders.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"
#include "migrate/steps/lines/counts.h"

#include <math.h>

typedef struct LineQuads {
    Geometry *geometry;
    Peer other;
    const char *corner; /* the attribute with the end, the side and any stipple count */
} LineQuads;

typedef struct LineWidening {
    Variants variants;
    Map quads;
    Map evaluators;
    size_t sharp;
    size_t smooth;
    size_t stippled;
    size_t counted;
    double coverage;
} LineWidening;

static bool is_stippled(const Draw *draw)
{
    return draw->fixed.line_stipple_factor > 0;
}

/* Both triangles end with a vertex of the segment's end, whose colour flat shading takes. */
static LineQuads *make_quads(Variants *variants, const Draw *draw, StippleCounts counts,
                             Error *error)
{
    Arena *arena = variants->pipeline->arena;
    const Geometry *lines = draw->geometry;
    VertexNumbers ends = {0}, own = {0}, other = {0};
    for (size_t i = 0; i < lines->ranges.count; i++)
        range_separate(arena, lines, lines->ranges.items[i], DIAGONAL_FROM_LAST, &ends);
    const unsigned size = counts.count > 0 ? 3 : 2;
    VEC(float) corners = {0};
    for (size_t vertex = 0; vertex < 2 * ends.count; vertex++) {
        const size_t end = vertex / 2;
        vec_push(arena, &own, ends.items[end]);
        vec_push(arena, &other, ends.items[end % 2 ? end - 1 : end + 1]);
        vec_push(arena, &corners, end % 2 ? 1.0F : 0.0F);
        vec_push(arena, &corners, vertex % 2 ? 1 : -1);
        if (counts.count > 0)
            vec_push(arena, &corners, counts.items[end / 2]);
    }
    Expansion *expansion = expansion_start(variants, draw, "_quads", own, error);
    if (!expansion)
        return NULL;
    LineQuads *quads = arena_new(arena, LineQuads);
    *quads = (LineQuads){expansion->geometry,
                         {"other", .outputs = OUTPUT_POSITION},
                         expansion_add_array(expansion, "a_corner", size, corners.items)};
    expansion_add_peer(expansion, &quads->other, other);
    expansion_draw_quads(expansion);
    return quads;
}

static LineQuads *quads_for(LineWidening *widening, const Command *command, Error *error)
{
    Variants *variants = &widening->variants;
    const Draw *draw = &command->draw;
    StippleCounts counts = {0};
    if (is_stippled(draw) && has_joined_segments(draw->geometry) &&
        !count_stipple(variants, &widening->evaluators, command, &counts, error))
        return NULL;
    widening->counted += counts.count > 0;
    Text key = {.arena = variants->pipeline->arena};
    text_format(&key, "%s/%s/", draw->geometry->name, draw->program->name);
    text_append(&key, counts.items, counts.count * sizeof *counts.items);
    MapEntry *entry = map_enter(key.arena, &widening->quads, text_bytes(&key));
    if (!entry->value)
        entry->value = make_quads(variants, draw, counts, error);
    return entry->value;
}

static const char width_name[] = "u_LineWidth";
static const char factor_name[] = "u_LineStippleFactor";
static const char pattern_name[] = "u_LineStipplePattern";
static const char place_name[] = "v_line_place";
static const char phase_name[] = "v_line_phase";

static void spread_vertices(Tree *tree, const Parsed *parsed, const Draw *draw, LineQuads *quads)
{
    Symbol *corner = declare_global(tree, quads->corner, type_float(3), STORAGE_ATTRIBUTE);
    Expr *width = raster_variable(tree, parsed, width_name, 1, STORAGE_UNIFORM);
    Expr *place = raster_variable(tree, parsed, place_name, 4, STORAGE_VARYING);
    shade_peers(tree, &quads->other, 1);
    Expr *position =
        raster_call(tree, draw->fixed.line_smooth ? "smooth_line_corner" : "sharp_line_corner",
                    ARGUMENTS(build_builtin_variable(tree, "gl_Position"),
                              build_variable(tree, quads->other.position),
                              build_swizzle(tree, build_variable(tree, corner), "xy"), width,
                              raster_viewport(tree, parsed), place));
    Stmts stmts = {0};
    stmts_push(tree, &stmts, stmt_set_position(tree, position));
    if (is_stippled(draw)) {
        Expr *phase =
            raster_call(tree, "stipple_phase",
                        ARGUMENTS(build_swizzle(tree, build_variable(tree, corner), "z"),
                                  raster_variable(tree, parsed, factor_name, 1, STORAGE_UNIFORM)));
        stmts_push(tree, &stmts,
                   stmt_assign(tree, raster_variable(tree, parsed, phase_name, 1, STORAGE_VARYING),
                               phase));
    }
    append_with_comment(tree, "Move it to its corner of the line.", stmts);
}

static void cover_pixels(Tree *tree, const Parsed *parsed, const Draw *draw)
{
    const bool is_smooth = draw->fixed.line_smooth;
    Exprs arguments = {0};
    vec_push(tree->arena, &arguments,
             raster_variable(tree, parsed, place_name, 4, STORAGE_VARYING));
    if (is_smooth)
        vec_push(tree->arena, &arguments,
                 raster_variable(tree, parsed, width_name, 1, STORAGE_UNIFORM));
    if (is_stippled(draw)) {
        vec_push(tree->arena, &arguments,
                 raster_variable(tree, parsed, phase_name, 1, STORAGE_VARYING));
        vec_push(tree->arena, &arguments,
                 raster_variable(tree, parsed, factor_name, 1, STORAGE_UNIFORM));
        vec_push(tree->arena, &arguments,
                 raster_variable(tree, parsed, pattern_name, 4, STORAGE_UNIFORM));
    }
    apply_coverage(tree,
                   raster_call(tree, is_smooth ? "smooth_line_coverage" : "sharp_line_coverage",
                               (Operands){arguments.items, arguments.count}),
                   is_smooth);
}

static Program *program_for_quads(Variants *variants, const Parsed *parsed, const Draw *draw,
                                  LineQuads *quads, Error *error)
{
    Text key = {.arena = variants->pipeline->arena};
    text_format(&key, "lines %d %d %s", draw->fixed.line_smooth, is_stippled(draw), quads->corner);
    peers_describe(&key, &quads->other, 1);
    Program *variant = variants_find(variants, draw->program, key.data);
    if (variant)
        return variant;
    const Trees trees = trees_clone(parsed->trees);
    spread_vertices(trees.stage[STAGE_VERTEX], parsed, draw, quads);
    cover_pixels(trees.stage[STAGE_FRAGMENT], parsed, draw);
    const char *suffix = arena_format(key.arena, "%s%s_lines", is_stippled(draw) ? "_stippled" : "",
                                      draw->fixed.line_smooth ? "_smooth" : "");
    return variants_make(variants, draw->program, key.data, suffix, trees, error);
}

static void supply_uniforms(Arena *arena, const Parsed *parsed, Draw *draw)
{
    raster_supply_viewport(arena, parsed, draw);
    draw_set_uniform(arena, draw, raster_name(arena, parsed, width_name), 1, 1,
                     draw_get(arena, draw, SITE(SETTING, .key = SETTING_line_width)));
    if (!is_stippled(draw))
        return;
    const Formula *shifted = FORMULA(
        arena, DIVIDE, draw_get(arena, draw, SITE(SETTING, .key = SETTING_line_stipple_pattern)),
        formula_constant(arena, (const double[]){1, 0x10, 0x100, 0x1000}, 4));
    draw_set_uniform(
        arena, draw, raster_name(arena, parsed, pattern_name), 4, 1,
        FORMULA(arena, REMAINDER, FORMULA(arena, FLOOR, shifted), formula_number(arena, 0x10)));
    draw_set_uniform(arena, draw, raster_name(arena, parsed, factor_name), 1, 1,
                     draw_get(arena, draw, SITE(SETTING, .key = SETTING_line_stipple_factor)));
}

static bool widen_lines(Command *command, Commands *out, void *context, Error *error)
{
    LineWidening *widening = context;
    Variants *variants = &widening->variants;
    Draw *draw = &command->draw;
    if (!fixed_stages_to_shaders(variants, command, error) ||
        !draw_as_fronts(variants, draw, error))
        return false;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    LineQuads *quads = parsed ? quads_for(widening, command, error) : NULL;
    Program *program = quads ? program_for_quads(variants, parsed, draw, quads, error) : NULL;
    if (!program)
        return false;
    widening->sharp += !draw->fixed.line_smooth;
    widening->smooth += draw->fixed.line_smooth;
    widening->coverage = fmax(widening->coverage, draw_coverage_allowance(draw));
    widening->stippled += is_stippled(draw);
    supply_uniforms(variants->pipeline->arena, parsed, draw);
    draw->geometry = quads->geometry;
    draw_drop_settings(draw, SCOPE_LINES);
    command->may_round = true;
    vec_push(variants->pipeline->arena, out, command);
    return variants_assign(variants, draw, program, error);
}

static bool has_special_lines(const Draw *draw)
{
    return draw_has_wide_lines(draw) || draw_has_styled_lines(draw);
}

static void report_lines(const LineWidening *widening, StepReport *report)
{
    Pipeline *pipeline = widening->variants.pipeline;
    note_change(pipeline, report, widening->sharp, "draw", "sharp lines became triangles");
    note_change(pipeline, report, widening->smooth, "draw",
                "smooth lines became triangles, whose alpha is scaled by their coverage");
    note_change(pipeline, report, widening->stippled, "draw", "the line stipple became a discard");
    note_change(pipeline, report, widening->counted, "draw",
                "the stipple's count along each strip is stored in the vertices, and holds for "
                "these matrices and this viewport only");
    if (widening->counted > 0)
        note_for_reader(pipeline, "stippled strips carry their lengths in pixels: under other "
                                  "matrices or viewports the pattern jumps at their corners");
    if (widening->sharp + widening->smooth > 0)
        note_rounding(
            pipeline, report,
            (Rounding){
                .levels = 1, .relative = 0x1p-10, .flips = 8, .coverage = widening->coverage},
            "GL leaves the ends of lines and dashes, and the coverage of smooth lines, "
            "to the driver");
}

bool step_lines(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    LineWidening widening = {.variants.pipeline = pipeline};
    if (!rewrite_runs(pipeline,
                      (RunRewriter){RASTER_LINE, has_special_lines, widen_lines, &widening}, error))
        return false;
    variants_finish(&widening.variants);
    report_lines(&widening, report);
    return true;
}
