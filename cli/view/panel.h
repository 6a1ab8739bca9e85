/* Paints a frame as three panels: its two sides and their difference. It makes no GL call. */
#ifndef GLSTEP_CLI_VIEW_PANEL_H
#define GLSTEP_CLI_VIEW_PANEL_H

#include "cli/view/scene.h"

enum { PANEL_DIFFERENCE = SIDE_COUNT, PANEL_COUNT, ALL_CHANNELS = -1, PANEL_TITLE_HEIGHT = 22 };

/* The part of the frame that is shown. Its centre is in fractions of the width and height. */
typedef struct Lens {
    double zoom;
    double x;
    double y;
    int channel;
} Lens;

/* Places the panels in a row or a column, whichever shows them larger. y runs downwards. */
void panels_place(Grid grid, Rect area, Rect panels[PANEL_COUNT]);

/* Multiplies the zoom, and keeps the place under pixel (x, y) of a panel where it is. */
void lens_zoom(Lens *lens, Rect panel, int x, int y, double factor);

/* Gives RGB bytes, top row first. */
NEVER_NULL const uint8_t *panel_paint(Arena *arena, const Frame *frame, Lens lens, int which,
                                      Rect panel);

/* What the colours of the difference mean in this frame. */
NEVER_NULL const char *panel_legend(Arena *arena, const Frame *frame);

/* The cell under pixel (x, y) of a panel. */
TexelChannel panel_place(const Frame *frame, Lens lens, Rect panel, int x, int y);
/* "0.25  1  -3" */
NEVER_NULL const char *panel_values(Arena *arena, const Frame *frame, int which,
                                    TexelChannel place);

#endif
