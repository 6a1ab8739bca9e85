/* Takes away polygon modes, the polygon stipple and polygon smoothing, because OpenGL ES 2.0 only
 * fills. An outlined polygon becomes lines or points. Where its facing, its slope or its provoking
 * vertex matter, each vertex carries a triangle of the polygon for the vertex shader to look at. */
#include "core/pipeline/raster.h"
#include "migrate/shared/raster/peers.h"
#include "migrate/shared/raster/runs.h"
#include "migrate/shared/raster/shaders.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/vertices.h"
#include "migrate/steps/apply.h"
#include "migrate/steps/builtins/fixed_stages.h"
#include "migrate/steps/polygons/outlines.h"
#include "migrate/steps/polygons/stipple.h"
#include "shader/tree/query.h"

/* All that an outline's geometry and shader depend on. */
typedef struct OutlineForm {
    RasterMode mode;
    Cull cull;        /* the face that is left out, if any */
    bool tells_faces; /* by back colours, or by gl_FrontFacing */
    bool is_offset;
    bool is_flat;
    bool is_joined;
    bool edge_flag; /* the current one */
} OutlineForm;

typedef struct OutlineGeometry {
    Geometry *geometry; /* NULL if the edge flags hide it all */
    Peer peers[3];
    size_t peer_count;
} OutlineGeometry;

typedef struct PolygonConversion {
    Variants variants;
    Map outlines;
    Map triangles;
    StippleTextures stipples;
    size_t outlined;
    size_t two_faced;
    size_t stippled;
    size_t sharpened;
} PolygonConversion;

static Site offset_site(RasterMode mode)
{
    return SITE(SETTING, .key = mode == RASTER_LINE ? SETTING_line_offset : SETTING_point_offset);
}

static bool needs_triangle(OutlineForm form)
{
    return form.cull != CULL_NONE || form.tells_faces || form.is_offset;
}

static OutlineGeometry *make_outlines(Variants *variants, const Draw *draw, OutlineForm form,
                                      Error *error)
{
    static const char *const roles[] = {"provoking", "second", "third"};
    Arena *arena = variants->pipeline->arena;
    const Outlines outlines = outlines_find(arena, draw, form.mode, form.is_joined);
    OutlineGeometry *made = arena_new(arena, OutlineGeometry);
    if (outlines.own.count == 0)
        return made;
    Expansion *expansion = expansion_start(
        variants, draw, form.mode == RASTER_LINE ? "_edges" : "_corners", outlines.own, error);
    if (!expansion)
        return NULL;
    made->geometry = expansion->geometry;
    for (size_t i = 0; i < outlines.ranges.count; i++)
        vec_push(arena, &made->geometry->ranges, outlines.ranges.items[i]);
    made->peer_count = needs_triangle(form) ? 3 : form.is_flat ? 1 : 0;
    for (size_t i = 0; i < made->peer_count; i++) {
        made->peers[i] = (Peer){roles[i], .outputs = (needs_triangle(form) ? OUTPUT_POSITION : 0U) |
                                                     (form.is_flat && i == 0 ? OUTPUT_COLORS : 0U)};
        expansion_add_peer(expansion, &made->peers[i], outlines.triangle[i]);
    }
    return made;
}

static OutlineGeometry *outlines_for(PolygonConversion *conversion, const Draw *draw,
                                     OutlineForm form, Error *error)
{
    Arena *arena = conversion->variants.pipeline->arena;
    const char *key =
        arena_format(arena, "%s/%s/%d%d%d%d%d", draw->geometry->name, draw->program->name,
                     form.mode, needs_triangle(form), form.is_flat, form.is_joined, form.edge_flag);
    MapEntry *entry = map_enter(arena, &conversion->outlines, bytes_of_string(key));
    if (!entry->value)
        entry->value = make_outlines(&conversion->variants, draw, form, error);
    return entry->value;
}

static const char offset_name[] = "u_PolygonOffset";
static const char winding_name[] = "u_FrontWinding";

static void append_offset(Tree *tree, const Parsed *parsed, const Peer peers[3])
{
    Expr *moved = raster_call(
        tree, "offset_depth",
        ARGUMENTS(build_builtin_variable(tree, "gl_Position"),
                  build_variable(tree, peers[0].position), build_variable(tree, peers[1].position),
                  build_variable(tree, peers[2].position),
                  raster_variable(tree, parsed, offset_name, 2, STORAGE_UNIFORM),
                  raster_viewport(tree, parsed)));
    Stmt *stmt = stmt_set_position(tree, moved);
    append_with_comment(tree, "The polygon offset.", (Stmts){&stmt, 1, 1});
}

static void choose_colors(Tree *tree, Stmt *if_back)
{
    static const char *const names[][FACE_COUNT] = {
        {"gl_FrontColor", "gl_BackColor"}, {"gl_FrontSecondaryColor", "gl_BackSecondaryColor"}};
    tree_count_uses(tree);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Symbol *back = used_builtin(tree, names[i][FACE_BACK]);
        if (back)
            stmts_push(tree, &if_back->body,
                       stmt_set(tree, tree_builtin(tree, names[i][FACE_FRONT]),
                                build_variable(tree, back)));
    }
}

/* Lines and points always count as fronts, so a varying tells the fragment shader the truth. */
static Stmt *pass_facing(Trees trees, const Parsed *parsed, Expr *is_front)
{
    static const char name[] = "v_front_facing";
    Tree *vertex = trees.stage[STAGE_VERTEX], *fragment = trees.stage[STAGE_FRAGMENT];
    replace_facing(fragment,
                   build_binary(fragment, OP_GREATER,
                                raster_variable(fragment, parsed, name, 1, STORAGE_VARYING),
                                build_float(fragment, 0.5F)));
    return stmt_assign(vertex, raster_variable(vertex, parsed, name, 1, STORAGE_VARYING),
                       build_construct(vertex, type_float(1), ARGUMENTS(is_front)));
}

static void append_facing(Trees trees, const Parsed *parsed, const Draw *draw, const Peer peers[3])
{
    Tree *tree = trees.stage[STAGE_VERTEX];
    Stmt *local = stmt_local(
        tree, "is_front",
        raster_call(tree, "shows_front",
                    ARGUMENTS(build_variable(tree, peers[0].position),
                              build_variable(tree, peers[1].position),
                              build_variable(tree, peers[2].position),
                              raster_variable(tree, parsed, winding_name, 1, STORAGE_UNIFORM))));
    Expr *is_front = build_variable(tree, local->symbol);
    Expr *is_back = build_unary(tree, OP_NOT, expr_clone(tree, is_front));
    Stmts stmts = {0};
    stmts_push(tree, &stmts, local);
    if (reads_facing(parsed))
        stmts_push(tree, &stmts, pass_facing(trees, parsed, expr_clone(tree, is_front)));
    if (draw->fixed.back_colors) {
        Stmt *if_back = stmt_if(tree, expr_clone(tree, is_back), NULL);
        choose_colors(tree, if_back);
        stmts_push(tree, &stmts, if_back);
    }
    if (draw->cull != CULL_NONE)
        stmts_push(tree, &stmts,
                   stmt_if(tree, draw->cull == CULL_FRONT ? is_front : is_back,
                           stmt_set_position(tree, raster_nowhere(tree))));
    append_with_comment(tree, "Which face the polygon shows.", stmts);
}

static bool look_at_triangle(Variants *variants, Draw *draw, OutlineForm form,
                             OutlineGeometry *outlines, Error *error)
{
    Arena *arena = variants->pipeline->arena;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed)
        return false;
    Text key = {.arena = arena};
    text_format(&key, "outline %d %d %d", form.cull, form.is_offset, draw->fixed.back_colors);
    peers_describe(&key, outlines->peers, outlines->peer_count);
    Program *variant = variants_find(variants, draw->program, key.data);
    if (!variant) {
        Trees trees = trees_clone(parsed->trees);
        Tree *tree = trees.stage[STAGE_VERTEX];
        shade_peers(tree, outlines->peers, outlines->peer_count);
        if (form.is_offset)
            append_offset(tree, parsed, outlines->peers);
        if (form.cull != CULL_NONE || form.tells_faces)
            append_facing(trees, parsed, draw, outlines->peers);
        if (!reads_facing(parsed))
            trees.stage[STAGE_FRAGMENT] = NULL;
        variant = variants_make(variants, draw->program, key.data, "_outline", trees, error);
    }
    /* The draw keeps only those of these that the variant declares. */
    raster_supply_viewport(arena, parsed, draw);
    draw_set_uniform(arena, draw, raster_name(arena, parsed, offset_name), 2, 1,
                     draw_get(arena, draw, offset_site(form.mode)));
    draw_set_floats(arena, draw, raster_name(arena, parsed, winding_name), 1, 1,
                    &(float){draw->front_face == WINDING_CCW ? 1 : -1});
    return variant && variants_assign(variants, draw, variant, error);
}

static OutlineForm outline_form(const Draw *draw, const Parsed *parsed, RasterMode mode)
{
    const float *offset = mode == RASTER_LINE ? draw->fixed.line_offset : draw->fixed.point_offset;
    return (OutlineForm){
        .mode = mode,
        .cull = draw->cull,
        .tells_faces = draw->fixed.back_colors || reads_facing(parsed),
        .is_offset = offset[0] != 0 || offset[1] != 0 || draw_varies(draw, offset_site(mode)),
        .is_flat = draw->fixed.flat_shading,
        .is_joined = mode == RASTER_LINE && draw->fixed.line_stipple_factor > 0,
        .edge_flag = draw_constant(draw, (Attribute){.kind = ATTRIBUTE_EDGE_FLAG}).value[0] != 0,
    };
}

static bool outline_polygons(PolygonConversion *conversion, Command *command, RasterMode mode,
                             Commands *out, Error *error)
{
    Variants *variants = &conversion->variants;
    Draw *draw = &command->draw;
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed)
        return false;
    const OutlineForm form = outline_form(draw, parsed, mode);
    const bool needs_shader = needs_triangle(form) || form.is_flat;
    if (needs_shader && !fixed_stages_to_shaders(variants, command, error))
        return false;
    OutlineGeometry *outlines = outlines_for(conversion, draw, form, error);
    if (!outlines || !outlines->geometry)
        return outlines != NULL;
    if (needs_shader && !look_at_triangle(variants, draw, form, outlines, error))
        return false;
    draw_keep_face(draw, form.cull == CULL_FRONT ? FACE_BACK : FACE_FRONT);
    draw->geometry = outlines->geometry;
    draw->fixed.flat_shading = false;
    draw_drop_idle_settings(draw);
    command->may_round = true;
    conversion->outlined++;
    vec_push(variants->pipeline->arena, out, command);
    return true;
}

/* GL leaves a quad's diagonal to the driver. llvmpipe cuts from the last vertex while it stipples
 * or outlines, as the step `triangles` does for a clipped quad. */
static Geometry *cut_from_last(PolygonConversion *conversion, const Geometry *whole)
{
    Pipeline *pipeline = conversion->variants.pipeline;
    MapEntry *entry = map_enter(pipeline->arena, &conversion->triangles, ADDRESS_KEY(whole));
    if (entry->value)
        return entry->value;
    Geometry *cut = geometry_add_like(pipeline, whole->name, whole);
    cut->indices.count = cut->ranges.count = 0;
    for (size_t i = 0; i < whole->ranges.count; i++)
        range_separate(pipeline->arena, whole, whole->ranges.items[i], DIAGONAL_FROM_LAST,
                       &cut->indices);
    vec_push(pipeline->arena, &cut->ranges, (Range){PRIMITIVE_TRIANGLES, 0, cut->indices.count});
    return entry->value = cut;
}

static bool fill_polygons(PolygonConversion *conversion, Command *command, bool is_one_of_two,
                          Commands *out, Error *error)
{
    Draw *draw = &command->draw;
    if (draw->fixed.polygon_stipple &&
        !stipple_to_shader(&conversion->variants, &conversion->stipples, command, error))
        return false;
    if ((draw->fixed.polygon_stipple || is_one_of_two) &&
        geometry_draws(draw->geometry, PRIMITIVE_QUADS, PRIMITIVE_QUADS))
        draw->geometry = cut_from_last(conversion, draw->geometry);
    conversion->stippled += draw->fixed.polygon_stipple;
    conversion->sharpened += draw->fixed.polygon_smooth;
    command->may_round |= draw->fixed.polygon_smooth;
    draw_drop_settings(draw, SCOPE_POLYGONS);
    draw_drop_idle_settings(draw);
    vec_push(conversion->variants.pipeline->arena, out, command);
    return true;
}

/* The faces that the draw does not cull must have one mode. */
static bool convert_faces(PolygonConversion *conversion, Command *command, bool is_one_of_two,
                          Commands *out, Error *error)
{
    const RasterMode mode =
        command->draw.fixed.polygon_mode[command->draw.cull == CULL_FRONT ? FACE_BACK : FACE_FRONT];
    return mode == RASTER_FILL ? fill_polygons(conversion, command, is_one_of_two, out, error)
                               : outline_polygons(conversion, command, mode, out, error);
}

static bool convert_polygons(Command *command, Commands *out, void *context, Error *error)
{
    PolygonConversion *conversion = context;
    const Draw *draw = &command->draw;
    const RasterMode *modes = draw->fixed.polygon_mode;
    bool faces_differ = modes[FACE_FRONT] != modes[FACE_BACK];
    FOR_EACH_SETTING (setting)
        faces_differ |= modes[FACE_FRONT] != RASTER_FILL && setting->halves == HALVES_BY_FACE &&
                        setting_halves_differ(setting, draw);
    if (draw->cull != CULL_NONE || !faces_differ)
        return convert_faces(conversion, command, false, out, error);
    Command *backs = pipeline_derive_command(conversion->variants.pipeline, command);
    backs->draw.cull = CULL_FRONT;
    command->draw.cull = CULL_BACK;
    conversion->two_faced++;
    return convert_faces(conversion, backs, true, out, error) &&
           convert_faces(conversion, command, true, out, error);
}

static void report_polygons(const PolygonConversion *conversion, StepReport *report)
{
    Pipeline *pipeline = conversion->variants.pipeline;
    note_change(pipeline, report, conversion->two_faced, "draw",
                "became two, the backs and then the fronts, which changes their order");
    note_change(pipeline, report, conversion->outlined, "draw",
                "outlined polygons became lines or points");
    note_change(pipeline, report, conversion->stippled, "draw",
                "the polygon stipple became a texture and a discard");
    note_change(pipeline, report, conversion->sharpened, "draw",
                "smooth polygons now have sharp edges, as on a driver that ignores the switch");
    if (conversion->outlined + conversion->sharpened > 0)
        note_rounding(pipeline, report, (Rounding){.levels = 1, .relative = 0x1p-10, .flips = 4},
                      "GL leaves the pixels at a polygon's edges to the driver");
}

bool step_polygons(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    PolygonConversion conversion = {.variants.pipeline = pipeline};
    if (!rewrite_runs(
            pipeline,
            (RunRewriter){RASTER_FILL, draw_has_styled_polygons, convert_polygons, &conversion},
            error))
        return false;
    commands_prepend(pipeline, conversion.stipples.uploads);
    variants_finish(&conversion.variants);
    report_polygons(&conversion, report);
    return true;
}
