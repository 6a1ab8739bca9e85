#include "migrate/steps/fuse/cover.h"

#include "core/pipeline/parameters.h"
#include "core/pipeline/raster.h"
#include "migrate/shared/edit.h"
#include "migrate/shared/gl_state.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/supply.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/builtins/fixed_stages.h"
#include "shader/tree/query.h"

#include <string.h>

enum { MAX_CORNERS = 6, MAX_OPERATIONS_A_CORNER = 1 << 16, SUBPIXELS = 256 };

/* An edge this close to a pixel's centre is left to the driver's rounding. */
static const double edge_margin = 1.0 / 16;

typedef struct VertexStage {
    Tree *tree;
    Evaluator *evaluator; /* NULL if it cannot run on the CPU */
    Symbols attributes;
    Symbols uniforms;
} VertexStage;

/* The vertices of one or two triangles, in window coordinates. */
typedef struct PassCorners {
    size_t count;
    double at[MAX_CORNERS][2];
} PassCorners;

static VertexStage *stage_of(Covers *covers, const Program *program, const Parsed *parsed)
{
    Arena *arena = covers->variants->pipeline->arena;
    MapEntry *entry = map_enter(arena, &covers->stages, ADDRESS_KEY(program));
    if (entry->value)
        return entry->value;
    VertexStage *stage = entry->value = arena_new(arena, VertexStage);
    stage->tree = tree_clone(parsed->trees.stage[STAGE_VERTEX]);
    expand_ftransform(stage->tree);
    stage->attributes = tree_list(stage->tree, STORAGE_ATTRIBUTE);
    stage->uniforms = tree_list(stage->tree, STORAGE_UNIFORM);
    for (size_t i = 0; i < stage->uniforms.count; i++) {
        const Symbol *uniform = stage->uniforms.items[i];
        if (symbol_is_used(uniform) && !uniform->builtin && uniform->type.base > TYPE_FLOAT)
            return stage;
    }
    for (size_t i = 0; i < stage->attributes.count; i++) {
        if (stage->attributes.items[i]->type.columns > 1)
            return stage;
    }
    stage->evaluator = eval_of_tree(arena, stage->tree, &(Error){0});
    return stage;
}

bool uniform_varies(const Draw *draw, const Symbol *uniform)
{
    for (size_t i = 0; i < draw->formulas.count; i++) {
        const Site site = draw->formulas.items[i].site;
        if (site.kind == SITE_UNIFORM && string_starts_with(site.name, uniform->name) &&
            strcspn(site.name, "[.") == strlen(uniform->name))
            return true;
    }
    return false;
}

/* Whether a parameter can move the pixels, or change a varying. */
static bool placement_varies(const Draw *draw, const VertexStage *stage)
{
    for (size_t i = 0; i < draw->formulas.count; i++) {
        if (draw->formulas.items[i].site.kind != SITE_UNIFORM)
            return true;
    }
    for (size_t i = 0; i < stage->uniforms.count; i++) {
        if (uniform_varies(draw, stage->uniforms.items[i]))
            return true;
    }
    return draw->targets[0]->size_formula != NULL;
}

static bool list_corners(Arena *arena, const Draw *draw, VertexNumbers *vertices)
{
    const Geometry *geometry = draw->geometry;
    if (geometry->form != GEOMETRY_BUFFERS || geometry->ranges.count > 2 ||
        draw_has_trait(draw, DROPS_POLYGONS) || draw->fixed.clip_planes != 0 ||
        draw->fixed.back_colors)
        return false;
    for (size_t i = 0; i < geometry->ranges.count; i++) {
        const Range range = geometry->ranges.items[i];
        if (range.count > MAX_CORNERS || primitive_mode(range.primitive) != RASTER_FILL)
            return false;
        range_separate(arena, geometry, range, DIAGONAL_FROM_LAST, vertices);
    }
    return vertices->count > 0 && vertices->count <= MAX_CORNERS;
}

/* Only with w = 1 does a varying run evenly across the window. */
static bool find_place(const VertexStage *stage, Rect viewport, double at[2])
{
    const Symbol *symbol = tree_find_global(stage->tree, "gl_Position");
    const Interval *position = symbol ? eval_variable(stage->evaluator, symbol) : NULL;
    if (!position || position[0].undefined || position[1].undefined || position[2].undefined ||
        position[3].undefined || fabs(interval_middle(position[3]) - 1) > 1e-6 ||
        fabs(interval_middle(position[2])) > 1 + 1e-6)
        return false;
    const double origin[] = {viewport.x, viewport.y}, size[] = {viewport.width, viewport.height};
    for (size_t axis = 0; axis < 2; axis++) {
        const double place = origin[axis] + (interval_middle(position[axis]) + 1) / 2 * size[axis];
        at[axis] = round(place * SUBPIXELS) / SUBPIXELS;
    }
    return fabs(at[0]) < 1e6 && fabs(at[1]) < 1e6;
}

/* Twice the area of the triangle, which is positive if it runs counter-clockwise. */
static double turn_of(const double a[2], const double b[2], const double c[2])
{
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static bool triangle_holds(const PassCorners *corners, Rect region)
{
    const double area = turn_of(corners->at[0], corners->at[1], corners->at[2]);
    for (size_t i = 0; i < 12; i++) {
        const double point[] = {region.x + (i & 1 ? region.width : 0),
                                region.y + (i & 2 ? region.height : 0)};
        if (turn_of(corners->at[i / 4], corners->at[(i / 4 + 1) % 3], point) * area < 0)
            return false;
    }
    return area != 0;
}

/* Two triangles fill their bounds if each has three of its corners, and they lack opposite ones. */
static bool find_rectangle(const PassCorners *corners, Rect *region)
{
    int first[2], end[2];
    unsigned places[MAX_CORNERS] = {0};
    for (size_t axis = 0; axis < 2; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t i = 0; i < MAX_CORNERS; i++) {
            low = fmin(low, corners->at[i][axis]);
            high = fmax(high, corners->at[i][axis]);
        }
        for (size_t i = 0; i < MAX_CORNERS; i++) {
            const double at = corners->at[i][axis];
            if ((at != low && at != high) || fabs(at - floor(at) - 0.5) < edge_margin)
                return false;
            places[i] |= (unsigned)(at == high) << axis;
        }
        first[axis] = (int)lround(low), end[axis] = (int)lround(high);
    }
    const unsigned lacked[] = {0xfU ^ (1U << places[0] | 1U << places[1] | 1U << places[2]),
                               0xfU ^ (1U << places[3] | 1U << places[4] | 1U << places[5])};
    *region =
        rect_intersect(*region, (Rect){first[0], first[1], end[0] - first[0], end[1] - first[1]});
    return lacked[0] * lacked[1] == 8 && __builtin_popcount(lacked[0] | lacked[1]) == 2;
}

static LaneRamp fit_ramp(const PassCorners *corners, const double values[MAX_CORNERS])
{
    const double *a = corners->at[0], *b = corners->at[1], *c = corners->at[2];
    const double area = turn_of(a, b, c);
    const double to_b = values[1] - values[0], to_c = values[2] - values[0];
    LaneRamp ramp = {true, .slope = {(to_b * (c[1] - a[1]) - to_c * (b[1] - a[1])) / area,
                                     (to_c * (b[0] - a[0]) - to_b * (c[0] - a[0])) / area}};
    ramp.start = values[0] - ramp.slope[0] * a[0] - ramp.slope[1] * a[1];
    const double size = fmax(fabs(values[0]), fmax(fabs(values[1]), fabs(values[2])));
    for (size_t i = 0; i < corners->count; i++) {
        const double *at = corners->at[i];
        const double fitted = ramp.start + ramp.slope[0] * at[0] + ramp.slope[1] * at[1];
        ramp.is_linear = ramp.is_linear && fabs(fitted - values[i]) <= size * 0x1p-22;
    }
    return ramp;
}

/* A fragment shader's varying, and its values at the corners. */
typedef struct CornerValues {
    const Interval *written;
    bool is_color;
    double (*lanes)[MAX_CORNERS];
} CornerValues;

static CornerValues add_varying(Arena *arena, Cover *cover, const VertexStage *stage,
                                const Symbol *varying)
{
    CornerValues values = {0};
    const char *name = varying->name;
    for (size_t i = 0; i < BUILTIN_VARYING_COUNT; i++) {
        if (string_equal(builtin_varyings[i].builtin[STAGE_FRAGMENT], varying->name)) {
            name = builtin_varyings[i].builtin[STAGE_VERTEX];
            values.is_color = builtin_varyings[i].is_color;
        }
    }
    const Symbol *output = tree_find_global(stage->tree, name);
    values.written = output ? eval_variable(stage->evaluator, output) : NULL;
    const size_t count = values.written ? type_components(output->type) : 0;
    values.lanes = arena_alloc(arena, count, sizeof *values.lanes);
    vec_push(arena, &cover->varyings,
             (VaryingRamps){varying->name, count, arena_alloc(arena, count, sizeof(LaneRamp))});
    return values;
}

static void note_corner(const CornerValues *values, size_t count, size_t corner)
{
    for (size_t i = 0; i < count; i++) {
        const Interval lane = values->written[i];
        const double value = lane.undefined == UNDEFINED_UNSET ? 0
                             : lane.undefined                  ? (double)NAN
                                              : (double)(float)interval_middle(lane);
        values->lanes[i][corner] =
            values->is_color && !isnan(value) ? fmin(fmax(value, 0), 1) : value;
    }
}

static bool run_corners(Arena *arena, const VertexStage *stage, const Draw *draw,
                        const Tree *fragment, VertexNumbers vertices, Cover *cover)
{
    Tree listed = *fragment;
    listed.arena = arena;
    const Symbols varyings = tree_list_counted(&listed, STORAGE_VARYING);
    CornerValues *values = arena_alloc(arena, varyings.count, sizeof *values);
    for (size_t v = 0; v < varyings.count; v++)
        values[v] = add_varying(arena, cover, stage, varyings.items[v]);
    supply_uniforms(stage->evaluator, stage->uniforms, draw);
    const EvalRequest request = {EVAL_IDEAL, .step_limit = MAX_OPERATIONS_A_CORNER};
    PassCorners corners = {.count = vertices.count};
    for (size_t i = 0; i < corners.count; i++) {
        supply_vertex(stage->evaluator, stage->attributes, draw, vertices.items[i]);
        if (eval_run(stage->evaluator, &request).ending != EVAL_FINISHED ||
            !find_place(stage, draw->viewport, corners.at[i]))
            return false;
        for (size_t v = 0; v < varyings.count; v++)
            note_corner(&values[v], cover->varyings.items[v].count, i);
    }
    cover->region = rect_intersect(cover->region, draw->viewport);
    if (draw->has_scissor)
        cover->region = rect_intersect(cover->region, draw->scissor);
    if (corners.count == 3 ? !triangle_holds(&corners, cover->region)
                           : !find_rectangle(&corners, &cover->region))
        return false;
    for (size_t v = 0; v < varyings.count; v++) {
        for (size_t i = 0; i < cover->varyings.items[v].count; i++) {
            LaneRamp *ramp = &cover->varyings.items[v].lanes[i];
            *ramp = fit_ramp(&corners, values[v].lanes[i]);
            if (values[v].is_color && draw->fixed.flat_shading)
                ramp->is_linear = ramp->is_linear && ramp->slope[0] == 0 && ramp->slope[1] == 0;
        }
    }
    return !rect_is_empty(cover->region);
}

Cover cover_find(Arena *arena, Covers *covers, const Command *command)
{
    const Cover unknown = {.region = texture_rect(command->draw.targets[0])};
    VertexNumbers vertices = {0};
    if (!list_corners(arena, &command->draw, &vertices))
        return unknown;
    Command *shaded = pipeline_derive_command(covers->variants->pipeline, command);
    const Draw *draw = &shaded->draw;
    Error ignored = {0};
    const Parsed *parsed = fixed_stages_to_shaders(covers->variants, shaded, &ignored)
                               ? variants_read(covers->variants, draw->program, &ignored)
                               : NULL;
    const VertexStage *stage = parsed ? stage_of(covers, draw->program, parsed) : NULL;
    Cover cover = {true, .region = unknown.region};
    return stage && stage->evaluator && !placement_varies(draw, stage) &&
                   run_corners(arena, stage, draw, parsed->trees.stage[STAGE_FRAGMENT], vertices,
                               &cover)
               ? cover
               : unknown;
}

LaneRamp cover_ramp(const Cover *cover, const char *varying, size_t lane)
{
    for (size_t i = 0; i < cover->varyings.count; i++) {
        const VaryingRamps *ramps = &cover->varyings.items[i];
        if (string_equal(ramps->name, varying))
            return lane < ramps->count ? ramps->lanes[lane] : (LaneRamp){.is_linear = true};
    }
    return (LaneRamp){0};
}

bool draw_replaces_texels(const Draw *draw, const Parsed *parsed, size_t target)
{
    Tree *fragment = parsed->trees.stage[STAGE_FRAGMENT];
    for (size_t c = 0; c < 4; c++) {
        if (format_info(draw->targets[target]->format)->stored[c] && !draw->color_mask[c])
            return false;
    }
    return !draw_has_trait(draw, MIXES_WITH_TARGET | DROPS_FRAGMENTS) &&
           (!fragment ||
            (outputs_include(fragment, target) && !tree_has_stmt(fragment, STMT_DISCARD)));
}
