/* Turns wide, smooth and attenuated points and sprites into triangles, because OpenGL ES 2.0
 * promises only square points of one pixel. A point becomes four copies of its vertex, which the
 * vertex shader moves to the corners. So do a picture's plain points, to land on GL's pixel. */
#include "core/pipeline/raster.h"
#include "migrate/shared/raster/peers.h"
#include "migrate/shared/raster/runs.h"
#include "migrate/shared/raster/shaders.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"
#include "shader/tree/query.h"

#include <math.h>

typedef enum PointShape { POINT_SHARP, POINT_SMOOTH, POINT_SPRITE, POINT_SHAPE_COUNT } PointShape;

/* All that the new shaders depend on. */
typedef struct PointForm {
    PointShape shape;
    bool starts_at_bottom;
    unsigned replaced; /* one bit for each set of texture coordinates that the sprite's replace */
} PointForm;

typedef struct PointQuads {
    Geometry *geometry;
    const char *corner; /* the attribute */
} PointQuads;

typedef struct PointWidening {
    Variants variants;
    Map quads;
    size_t draws[POINT_SHAPE_COUNT];
    size_t attenuated;
    double coverage;
} PointWidening;

static PointForm point_form(const Draw *draw)
{
    const FixedFunction *fixed = &draw->fixed;
    PointForm form = {
        .shape = fixed->point_sprite   ? POINT_SPRITE
                 : fixed->point_smooth ? POINT_SMOOTH
                                       : POINT_SHARP,
        .starts_at_bottom = fixed->point_sprite && fixed->sprite_origin == ORIGIN_LOWER_LEFT,
    };
    for (unsigned set = 0; fixed->point_sprite && set < MAX_TEXCOORDS; set++)
        form.replaced |= (unsigned)(state_get(&draw->state, STATE_COORD_REPLACE, set).value[0] != 0)
                         << set;
    return form;
}

static PointQuads *make_quads(Variants *variants, const Draw *draw, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    const Geometry *points = draw->geometry;
    VertexNumbers centers = {0}, own = {0};
    for (size_t i = 0; i < points->ranges.count; i++)
        range_separate(arena, points, points->ranges.items[i], DIAGONAL_FROM_LAST, &centers);
    VEC(float) corners = {0};
    for (size_t vertex = 0; vertex < 4 * centers.count; vertex++) {
        vec_push(arena, &own, centers.items[vertex / 4]);
        vec_push(arena, &corners, vertex % 2 ? 1 : -1);
        vec_push(arena, &corners, vertex / 2 % 2 ? 1 : -1);
    }
    Expansion *expansion = expansion_start(variants, draw, "_quads", own, error);
    if (!expansion)
        return NULL;
    PointQuads *quads = arena_new(arena, PointQuads);
    *quads = (PointQuads){expansion->geometry,
                          expansion_add_array(expansion, "a_corner", 2, corners.items)};
    expansion_draw_quads(expansion);
    return quads;
}

static const PointQuads *quads_for(PointWidening *widening, const Draw *draw, Error *error)
{
    Arena *arena = widening->variants.pipeline->arena;
    const char *key = arena_format(arena, "%s/%s", draw->geometry->name, draw->program->name);
    MapEntry *entry = map_enter(arena, &widening->quads, bytes_of_string(key));
    if (!entry->value)
        entry->value = make_quads(&widening->variants, draw, error);
    return entry->value;
}

static Expr *point_size(Tree *tree)
{
    tree_count_uses(tree);
    Symbol *written = used_builtin(tree, "gl_PointSize");
    if (!written)
        return fixed_point_size(tree, NULL);
    Symbol *size = tree_add_global(tree, "point_size", written->type, STORAGE_VARIABLE, NULL);
    replace_symbol(tree, written, size);
    return build_variable(tree, size);
}

static const char place_name[] = "v_point_place";
static const char coord_name[] = "v_point_coord";

/* Gives the sprite's coordinates to gl_PointCoord's stand-in, and to the sets that they replace. */
static void pass_sprite_coordinates(Trees trees, const Parsed *parsed, PointForm form,
                                    Symbol *corner)
{
    Tree *tree = trees.stage[STAGE_VERTEX], *fragment = trees.stage[STAGE_FRAGMENT];
    Stmts stmts = {0};
    Stmt *own =
        stmt_local(tree, "coordinates",
                   raster_call(tree, "sprite_coordinates",
                               ARGUMENTS(build_variable(tree, corner),
                                         build_float(tree, form.starts_at_bottom ? 1 : -1))));
    stmts_push(tree, &stmts, own);
    tree_count_uses(fragment);
    const Symbol *sets = used_builtin(fragment, "gl_TexCoord");
    for (unsigned set = 0; sets && set < sets->type.length; set++) {
        if (!(form.replaced >> set & 1U) || !(sets->uses.whole || sets->uses.elements >> set & 1U))
            continue;
        Expr *value = build_construct(tree, type_float(4),
                                      ARGUMENTS(build_variable(tree, own->symbol),
                                                build_float(tree, 0), build_float(tree, 1)));
        stmts_push(tree, &stmts, stmt_assign(tree, build_element(tree, "gl_TexCoord", set), value));
    }
    const Symbol *builtin = used_builtin(fragment, "gl_PointCoord");
    if (builtin) {
        replace_symbol(fragment, builtin,
                       raster_variable(fragment, parsed, coord_name, 2, STORAGE_VARYING)->symbol);
        stmts_push(tree, &stmts,
                   stmt_assign(tree, raster_variable(tree, parsed, coord_name, 2, STORAGE_VARYING),
                               build_variable(tree, own->symbol)));
    }
    if (stmts.count > 1)
        append_with_comment(tree, "The sprite's own coordinates.", stmts);
}

static void spread_points(Trees trees, const Parsed *parsed, PointForm form, const char *attribute)
{
    static const char *const functions[POINT_SHAPE_COUNT] = {
        [POINT_SHARP] = "sharp_point_corner",
        [POINT_SMOOTH] = "smooth_point_corner",
        [POINT_SPRITE] = "sprite_corner",
    };
    Tree *tree = trees.stage[STAGE_VERTEX], *fragment = trees.stage[STAGE_FRAGMENT];
    Symbol *corner = declare_global(tree, attribute, type_float(2), STORAGE_ATTRIBUTE);
    Expr *arguments[5] = {build_builtin_variable(tree, "gl_Position"), build_variable(tree, corner),
                          point_size(tree), raster_viewport(tree, parsed)};
    size_t count = 4;
    if (form.shape == POINT_SMOOTH) {
        arguments[count++] = raster_variable(tree, parsed, place_name, 3, STORAGE_VARYING);
        Expr *place = raster_variable(fragment, parsed, place_name, 3, STORAGE_VARYING);
        apply_coverage(fragment, raster_call(fragment, "smooth_point_coverage", ARGUMENTS(place)),
                       true);
    }
    Stmt *move = stmt_set_position(
        tree, raster_call(tree, functions[form.shape], (Operands){arguments, count}));
    append_with_comment(tree, "Move the vertex to its corner of the point.", (Stmts){&move, 1, 1});
    pass_sprite_coordinates(trees, parsed, form, corner);
}

static Program *program_for_quads(Variants *variants, const Parsed *parsed, const Draw *draw,
                                  PointForm form, const char *corner, Error *error)
{
    static const char *const suffixes[POINT_SHAPE_COUNT] = {
        [POINT_SHARP] = "_points", [POINT_SMOOTH] = "_smooth_points", [POINT_SPRITE] = "_sprites"};
    const char *key = arena_format(variants->pipeline->arena, "points %d %d %u %s", form.shape,
                                   form.starts_at_bottom, form.replaced, corner);
    Program *variant = variants_find(variants, draw->program, key);
    if (variant)
        return variant;
    const Trees trees = trees_clone(parsed->trees);
    spread_points(trees, parsed, form, corner);
    return variants_make(variants, draw->program, key, suffixes[form.shape], trees, error);
}

/* The shader still reads the coordinates that it then replaces, and a program need not give any. */
static void supply_replaced(Arena *arena, Draw *draw, PointForm form)
{
    for (unsigned set = 0; set < MAX_TEXCOORDS; set++) {
        const Attribute attribute = {ATTRIBUTE_TEXCOORD, set, NULL};
        bool is_given = geometry_find_array(draw->geometry, attribute) != NULL;
        for (size_t i = 0; i < draw->constants.count; i++)
            is_given = is_given || attribute_equal(draw->constants.items[i].attribute, attribute);
        if (!is_given && (form.replaced >> set & 1U))
            vec_push(arena, &draw->constants, attribute_initial(attribute));
    }
}

static bool widen_points(Command *command, Commands *out, void *context, Error *error)
{
    PointWidening *widening = context;
    Variants *variants = &widening->variants;
    Arena *arena = variants->pipeline->arena;
    Draw *draw = &command->draw;
    const PointForm form = point_form(draw);
    widening->attenuated += draw_attenuates_points(draw) && !draw->program->shaders[STAGE_VERTEX];
    if (!fixed_stages_to_shaders(variants, command, error) ||
        !draw_as_fronts(variants, draw, error))
        return false;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    const PointQuads *quads = parsed ? quads_for(widening, draw, error) : NULL;
    Program *program =
        quads ? program_for_quads(variants, parsed, draw, form, quads->corner, error) : NULL;
    if (!program)
        return false;
    widening->draws[form.shape]++;
    widening->coverage = fmax(widening->coverage, draw_coverage_allowance(draw));
    raster_supply_viewport(arena, parsed, draw);
    supply_replaced(arena, draw, form);
    draw->geometry = quads->geometry;
    draw->fixed.flat_shading = false;
    draw_drop_settings(draw, SCOPE_POINTS);
    command->may_round = true;
    vec_push(arena, out, command);
    return variants_assign(variants, draw, program, error);
}

/* An earlier step may have given a draw of plain points its fragment shader. */
static bool has_special_points(const Draw *draw)
{
    return draw_has_styled_points(draw) ||
           (!draw->program->shaders[STAGE_VERTEX] && draw_paints_points(draw));
}

static void report_points(const PointWidening *widening, StepReport *report)
{
    Pipeline *pipeline = widening->variants.pipeline;
    note_change(pipeline, report, widening->draws[POINT_SHARP], "draw",
                "square points became triangles");
    note_change(pipeline, report, widening->draws[POINT_SMOOTH], "draw",
                "smooth points became triangles, whose alpha is scaled by their coverage");
    note_change(pipeline, report, widening->draws[POINT_SPRITE], "draw",
                "sprites became triangles");
    note_change(pipeline, report, widening->attenuated, "draw",
                "the vertex shader now sizes points by their distance");
    /* GL fixes the pixels of a square point, if rounding has no part in its size. */
    const bool has_rims =
        widening->draws[POINT_SMOOTH] + widening->draws[POINT_SPRITE] + widening->attenuated > 0;
    if (has_rims || widening->draws[POINT_SHARP] > 0)
        note_rounding(pipeline, report,
                      (Rounding){.levels = 1,
                                 .relative = 0x1p-10,
                                 .flips = has_rims ? 4 : 0,
                                 .coverage = widening->coverage},
                      has_rims ? "GL leaves the rim of a point to the driver"
                               : "GL leaves the last bits of the fixed stages to the driver");
}

bool step_points(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    PointWidening widening = {.variants.pipeline = pipeline};
    if (!rewrite_runs(pipeline,
                      (RunRewriter){RASTER_POINT, has_special_points, widen_points, &widening},
                      error))
        return false;
    variants_finish(&widening.variants);
    report_points(&widening, report);
    return true;
}
