/* How a draw rasterizes its points, lines and polygons (OpenGL 2.1, sections 3.3 to 3.5). */
#ifndef GLSTEP_CORE_PIPELINE_RASTER_H
#define GLSTEP_CORE_PIPELINE_RASTER_H

#include "core/pipeline/command.h"

/* What a primitive is drawn as, polygon modes apart. */
RasterMode primitive_mode(Primitive primitive);
/* Whether it draws such things, also as the outlines of polygons. */
bool draw_rasterizes(const Draw *draw, RasterMode mode);

/* An array of edge flags as the bytes that glEdgeFlagPointer takes. */
NEVER_NULL unsigned char *geometry_edge_flags(Arena *arena, const Geometry *geometry,
                                              const VertexArray *array);

bool draw_attenuates_points(const Draw *draw);
/* Whether the fixed vertex stage would draw points into a picture of bytes, one of which may lie on
 * a pixel's edge. There GL takes the pixel above and to the right, and OpenGL ES 2.0 either. */
bool draw_paints_points(const Draw *draw);

/* These four say whether a draw asks for more than OpenGL ES 2.0 promises. */
bool draw_has_styled_polygons(const Draw *draw); /* outlined, stippled or smooth */
bool draw_has_styled_lines(const Draw *draw);    /* stippled or smooth */
bool draw_has_wide_lines(const Draw *draw);
bool draw_has_styled_points(const Draw *draw); /* wide, attenuated, smooth, sprites, or painted */

/* GL leaves the coverage of smooth lines and points to the driver. This is what the rule for
 * pictures allows them (Tolerance.coverage), or 0 for a draw that has none. */
double draw_coverage_allowance(const Draw *draw);

/* Turns off the settings of SCOPE_POLYGONS, SCOPE_LINES or SCOPE_POINTS. */
void draw_drop_settings(Draw *draw, SettingScope scope);
/* Does so for each of the three that has no bearing on the draw's geometry. */
void draw_drop_idle_settings(Draw *draw);

enum { STIPPLE_SIZE = 32 };

/* As glPolygonStipple takes it: from the bottom row up, with the leftmost pixel in the high bit. */
typedef struct PolygonStipple {
    unsigned char bytes[STIPPLE_SIZE * STIPPLE_SIZE / 8];
} PolygonStipple;

PolygonStipple state_polygon_stipple(const State *state);
/* The numbers of one index of STATE_POLYGON_STIPPLE. */
StateValue polygon_stipple_part(const PolygonStipple *pattern, unsigned index);

#endif
