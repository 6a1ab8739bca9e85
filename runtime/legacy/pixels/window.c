/* The window's colours. Its framebuffer has one image, and GL gives a double-buffered window two.
 * So the framebuffer holds the side that was last drawn to, and a plane holds the other while the
 * two differ. That takes a read-back in each frame, so the front is kept only for a program that
 * has named it. */
#include "runtime/legacy/window.h"
#include "runtime/legacy/calls.h"

#define NO_SIDE ((unsigned)0U)
#define SIDE_BACK ((unsigned)1U)
#define SIDE_FRONT ((unsigned)2U)
#define BOTH_SIDES ((unsigned)3U)

static LegacyPlane window_plane = {.kind = PLANE_WINDOW};

static unsigned held_sides = BOTH_SIDES;
static LegacyPlane *other_side; /* NULL if that has not been kept */
static bool has_named_front;
static bool has_unshown_front;
static bool shows_front;
static bool has_drawn;
static bool has_left_front;
static bool has_changed_window;
static bool is_new_window; /* it has not been shown since it became current */

static void describe_window(LegacyImage *image, LegacyPlane *plane)
{
    const BridgeWindow *window = &legacy_gl->window;
    image->format = window->alpha_bits > 0 ? LEGACY_RGBA8 : LEGACY_RGB8;
    image->channels = window->alpha_bits > 0 ? (unsigned)15U : (unsigned)7U;
    image->width = window->width;
    image->height = window->height;
    image->planes[0] = plane;
}

LegacyImage *legacy_window_image(void)
{
    static LegacyImage image;
    describe_window(&image, &window_plane);
    return &image;
}

/* SC 2.0 copies only from textures, so the window's pixels go through memory. */
void legacy_copy_plane(const LegacyPlane *from, LegacyRect region, const LegacyPlane *to)
{
    if (from->kind != PLANE_WINDOW) {
        legacy_gpu_copy(from, region, to, region.x, region.y);
        return;
    }
    LegacyRect tile = legacy_first_tile(region);
    while (tile.height > 0) {
        legacy_gpu_read(from, tile, legacy_tile_bytes);
        legacy_gpu_upload(to, 0, tile, legacy_tile_bytes);
        tile = legacy_tile_after(region, tile);
    }
}

LegacyPlane *legacy_save_window(LegacyRect region)
{
    const BridgeWindow *window = &legacy_gl->window;
    LegacyPlane *plane = legacy_take_plane(PLANE_COLOR, legacy_rounded_side(window->width),
                                           legacy_rounded_side(window->height), 1);
    if (plane != NULL) {
        legacy_copy_plane(&window_plane, region, plane);
    }
    return plane;
}

void legacy_restore_window(const LegacyPlane *saved, LegacyRect region)
{
    const LegacyRect room = {0, 0, saved->width, saved->height};
    const LegacyRect kept = legacy_intersect(region, room);
    legacy_gpu_copy(saved, kept, &window_plane, kept.x, kept.y);
}

static unsigned sides_of(GLenum buffer)
{
    return buffer == GL_BACK || buffer == GL_BACK_LEFT     ? SIDE_BACK
           : buffer == GL_FRONT || buffer == GL_FRONT_LEFT ? SIDE_FRONT
           : buffer != GL_NONE                             ? BOTH_SIDES
                                                           : NO_SIDE;
}

void legacy_expect_side(GLenum buffer)
{
    has_named_front =
        has_named_front || (legacy_gl->window.is_double && sides_of(buffer) == SIDE_FRONT);
}

static void keep_other_side(LegacyPlane *plane)
{
    if (other_side != NULL) {
        other_side->is_used = false;
    }
    other_side = plane;
}

static void report_lost(unsigned side)
{
    if (side == BOTH_SIDES) {
        legacy_lacks("way to draw to both the front and the back buffer while they differ");
    } else if (has_changed_window) {
        legacy_lacks("way to keep a window's front and back buffers apart across contexts");
    } else {
        legacy_fault(GL_INVALID_OPERATION, "the back buffer has been drawn over the front buffer: ",
                     "set BRIDGE_KEEPS_FRONT in bridge_limits.h");
    }
}

/* Afterwards the framebuffer holds just these sides. */
static bool turn_to(unsigned sides, bool is_replaced, bool keeps_other)
{
    const bool is_missing = (held_sides & sides) != sides && !is_replaced;
    if (is_missing && (sides == BOTH_SIDES || other_side == NULL)) {
        report_lost(sides);
        return false;
    }
    if (sides != held_sides) {
        const LegacyRect whole = legacy_level_rect(legacy_window_image(), 0);
        LegacyPlane *left =
            keeps_other && (held_sides & ~sides) != 0U ? legacy_save_window(whole) : NULL;
        if (is_missing) {
            legacy_restore_window(other_side, whole);
        }
        keep_other_side(left);
        held_sides = sides;
    }
    return true;
}

bool legacy_draw_to_window(GLenum buffer, bool replaces_all)
{
    const bool is_double = legacy_gl->window.is_double;
    const unsigned sides = sides_of(buffer);
    const bool keeps_other = sides == SIDE_FRONT || has_named_front || legacy_memory.keeps_front;
    has_drawn = has_drawn || is_double;
    has_unshown_front = has_unshown_front || (sides & (is_double ? SIDE_FRONT : BOTH_SIDES)) != 0U;
    return !is_double || sides == NO_SIDE || turn_to(sides, replaces_all, keeps_other);
}

LegacyImage *legacy_window_side(GLenum buffer)
{
    static LegacyImage aside;
    const unsigned side = sides_of(buffer) == SIDE_BACK ? SIDE_BACK : SIDE_FRONT;
    if (!legacy_gl->window.is_double || (held_sides & side) != 0U) {
        return legacy_window_image();
    }
    if (other_side == NULL) {
        report_lost(side);
        return NULL;
    }
    describe_window(&aside, other_side);
    aside.width = aside.width < other_side->width ? aside.width : other_side->width;
    aside.height = aside.height < other_side->height ? aside.height : other_side->height;
    return &aside;
}

bool legacy_front_is_due(void)
{
    legacy_flush();
    shows_front = has_unshown_front || (is_new_window && !legacy_gl->window.is_double);
    return shows_front;
}

void legacy_show_window(void)
{
    const unsigned side = shows_front ? SIDE_FRONT : SIDE_BACK;
    if (legacy_gl->window.is_double && (held_sides & side) == 0U) {
        (void)turn_to(side, false, shows_front);
    }
    if (legacy_gl->window.is_double && !shows_front) {
        held_sides = BOTH_SIDES;
        keep_other_side(NULL);
    }
    has_unshown_front = false;
    is_new_window = false;
    shows_front = false;
}

/* The bridge cannot tell one window from another, so it counts only on what holds for them all. */
void legacy_change_window(void)
{
    has_unshown_front = false;
    is_new_window = true;
    has_left_front = has_left_front || held_sides == SIDE_FRONT;
    if (has_drawn) {
        has_changed_window = true;
        held_sides = has_left_front ? NO_SIDE : SIDE_BACK;
        keep_other_side(NULL);
    }
}
