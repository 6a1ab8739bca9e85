#include "migrate/shared/raster/shaders.h"

#include "core/pipeline/raster.h"
#include "migrate/shared/library.h"
#include "migrate/shared/outputs.h"
#include "migrate/shared/rewrite.h"
#include "shader/glsl/glsl.h"
#include "shader/tree/query.h"
#include "shader/tree/walk.h"

#include <string.h>

Expr *raster_call(Tree *tree, const char *name, Operands arguments)
{
    return glsl_call_helper(tree, library_text("raster.glsl"), name, arguments);
}

const char *raster_name(Arena *arena, const Parsed *parsed, const char *wanted)
{
    return program_fresh_name(arena, parsed, &(Strings){0}, wanted);
}

Expr *raster_variable(Tree *tree, const Parsed *parsed, const char *wanted, unsigned rows,
                      Storage storage)
{
    const char *name = raster_name(tree->arena, parsed, wanted);
    Symbol *symbol = tree_find_global(tree, name);
    return build_variable(tree,
                          symbol ? symbol : declare_global(tree, name, type_float(rows), storage));
}

static const char viewport_name[] = "u_ViewportSize";

Expr *raster_viewport(Tree *tree, const Parsed *parsed)
{
    return raster_variable(tree, parsed, viewport_name, 2, STORAGE_UNIFORM);
}

void raster_supply_viewport(Arena *arena, const Parsed *parsed, Draw *draw)
{
    draw_set_uniform(arena, draw, raster_name(arena, parsed, viewport_name), 2, 1,
                     formula_slice(arena, draw_get(arena, draw, SITE(VIEWPORT)), 2, 2));
}

static Expr *point_state(Tree *tree, const char *field)
{
    return build_field(tree, build_builtin_variable(tree, "gl_Point"), field);
}

/* The fade threshold counts only under multisampling. */
Expr *fixed_point_size(Tree *vertex, Expr *eye)
{
    Expr *size = point_state(vertex, "size");
    if (eye)
        size = raster_call(vertex, "attenuated",
                           ARGUMENTS(size, eye, point_state(vertex, "distanceConstantAttenuation"),
                                     point_state(vertex, "distanceLinearAttenuation"),
                                     point_state(vertex, "distanceQuadraticAttenuation")));
    return build_builtin(
        vertex, "clamp",
        ARGUMENTS(size, point_state(vertex, "sizeMin"), point_state(vertex, "sizeMax")));
}

Expr *raster_nowhere(Tree *vertex)
{
    Symbol *nowhere = glsl_import_global(vertex, library_text("raster.glsl"), "nowhere");
    return nowhere ? build_variable(vertex, nowhere)
                   : build_fault(vertex, "raster.glsl has no 'nowhere'");
}

Stmt *stmt_set_position(Tree *vertex, Expr *value)
{
    return stmt_assign(vertex, build_builtin_variable(vertex, "gl_Position"), value);
}

void append_with_comment(Tree *tree, const char *comment, Stmts stmts)
{
    stmts.items[0]->comment = comment;
    stmts.items[0]->spaced = true;
    tree_append_to_main(tree, stmts);
}

static Stmt *scale_alpha(Tree *tree, Expr *color, Symbol *coverage)
{
    Expr *alpha = build_swizzle(tree, color, "a");
    Expr *clamped =
        build_builtin(tree, "min", ARGUMENTS(expr_clone(tree, alpha), build_float(tree, 1)));
    return stmt_assign(tree, alpha,
                       build_binary(tree, OP_MULTIPLY, clamped, build_variable(tree, coverage)));
}

/* It comes last, since a look-up after a discard has no defined mipmap level. */
void apply_coverage(Tree *fragment, Expr *coverage, bool is_smooth)
{
    tree_count_uses(fragment);
    Stmt *local = stmt_local(fragment, "coverage", coverage);
    Expr *is_covered =
        raster_call(fragment, "is_covered", ARGUMENTS(build_variable(fragment, local->symbol)));
    Stmts stmts = {0};
    stmts_push(fragment, &stmts, local);
    stmts_push(fragment, &stmts,
               stmt_if(fragment, build_unary(fragment, OP_NOT, is_covered),
                       stmt_new(fragment, STMT_DISCARD)));
    if (is_smooth && used_builtin(fragment, "gl_FragColor"))
        stmts_push(
            fragment, &stmts,
            scale_alpha(fragment, build_builtin_variable(fragment, "gl_FragColor"), local->symbol));
    const Symbol *data = is_smooth ? used_builtin(fragment, "gl_FragData") : NULL;
    for (unsigned i = 0; data && i < data->type.length; i++) {
        if (outputs_include(fragment, i))
            stmts_push(
                fragment, &stmts,
                scale_alpha(fragment, build_element(fragment, "gl_FragData", i), local->symbol));
    }
    append_with_comment(fragment, "How much of this pixel the primitive covers.", stmts);
}

bool reads_facing(const Parsed *parsed)
{
    const Tree *fragment = parsed->trees.stage[STAGE_FRAGMENT];
    return fragment && used_builtin(fragment, "gl_FrontFacing");
}

void draw_keep_face(Draw *draw, Face face)
{
    FOR_EACH_SETTING (setting) {
        if (setting->halves != HALVES_BY_FACE)
            continue;
        SettingValue value = setting_get(setting, draw);
        const size_t half = setting_half_count(setting);
        memmove(value.items, &value.items[face * half], half * sizeof *value.items);
        setting_put(setting, draw, setting_doubled(setting, value));
    }
    draw_drop_settings(draw, SCOPE_POLYGONS);
    draw->cull = CULL_NONE;
    draw->polygon_offset[0] = draw->polygon_offset[1] = 0;
    draw->fixed.back_colors = false;
}

static Expr *copy_over_facing(Walk *walk, Expr *expr)
{
    return expr_is_builtin_variable(expr, "gl_FrontFacing") ? expr_clone(walk->tree, walk->context)
                                                            : expr;
}

void replace_facing(Tree *fragment, Expr *value)
{
    walk_tree(&(Walk){fragment, value, .leave_expr = copy_over_facing});
}

bool draw_as_fronts(Variants *variants, Draw *draw, Error *error)
{
    draw_keep_face(draw, FACE_FRONT);
    const Parsed *parsed = variants_read(variants, draw->program, error);
    if (!parsed || !reads_facing(parsed))
        return parsed != NULL;
    Program *variant = variants_find(variants, draw->program, "fronts");
    if (!variant) {
        Tree *tree = tree_clone(parsed->trees.stage[STAGE_FRAGMENT]);
        replace_facing(tree, build_bool(tree, true));
        variant = variants_make(variants, draw->program, "fronts", "",
                                (Trees){{[STAGE_FRAGMENT] = tree}}, error);
    }
    return variant && variants_assign(variants, draw, variant, error);
}
