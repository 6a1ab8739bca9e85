/* Draws a pixel rectangle as two triangles that look its colours up, because OpenGL ES 2.0 has no
 * glDrawPixels or glCopyPixels. The look-up takes the place of the fragment's colour, so texturing,
 * fog, the tests and blending follow as before. */
#include "migrate/shared/edit.h"
#include "migrate/shared/rewrite.h"
#include "migrate/shared/rounding.h"
#include "migrate/shared/stamps.h"
#include "migrate/steps/apply.h"

#include <math.h>

static void stand_for_color(Tree *tree, Expr *texel)
{
    Symbol *color =
        declare_global(tree, tree_fresh_name(tree, "pixel_color"), type_float(4), STORAGE_VARIABLE);
    replace_symbol(tree, build_builtin_variable(tree, "gl_Color")->symbol, color);
    Stmt *lookup = stmt_set(tree, color, texel);
    tree_prepend_to_main(tree, (Stmts){&lookup, 1, 1});
}

/* A copy of the geometry, since the coordinates depend on the draw's own source. */
static Geometry *triangles_for(Pipeline *pipeline, const Draw *draw, bool *has_ties)
{
    const Geometry *stamps = draw->geometry;
    Geometry *triangles = pipeline_add_geometry(pipeline, stamps->name, GEOMETRY_PIXELS);
    triangles->location = stamps->location;
    triangles->stamps = stamps->stamps;
    Rect *texels = arena_alloc(pipeline->arena, stamps->stamps.count, sizeof *texels);
    for (size_t i = 0; i < stamps->stamps.count; i++) {
        const Stamp *stamp = &stamps->stamps.items[i];
        texels[i] = (Rect){0, 0, stamp->width, stamp->height};
        *has_ties |=
            stamp->zoom[0] != rintf(stamp->zoom[0]) || stamp->zoom[1] != rintf(stamp->zoom[1]);
    }
    stamps_to_triangles(pipeline->arena, triangles, texels, draw->pixels);
    return triangles;
}

bool step_pixels(Pipeline *pipeline, const StepOptions *options, StepReport *report, Error *error)
{
    (void)options;
    const Commands draws = list_draws_of_form(pipeline, GEOMETRY_PIXELS);
    Variants variants = {.pipeline = pipeline};
    bool has_ties = false;
    for (size_t i = 0; i < draws.count; i++) {
        Draw *draw = &draws.items[i]->draw;
        Texture *source = draw->pixels;
        draw->geometry = triangles_for(pipeline, draw, &has_ties);
        draw->pixels = NULL;
        if (!stamps_sample(&variants, draws.items[i], source, "pixels", stand_for_color, error))
            return false;
    }
    variants_finish(&variants);
    note_change(pipeline, report, draws.count, "draw",
                "pixel rectangles became textured triangles");
    if (draws.count > 0)
        note_rounding(pipeline, report, (Rounding){.levels = 1, .flips = has_ties},
                      has_ties ? "under a zoom that is no whole number, a pixel's centre can lie "
                                 "between two texels"
                               : "GL leaves the last bits of the fixed stages to the driver");
    return true;
}
