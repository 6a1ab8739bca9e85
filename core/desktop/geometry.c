#include "core/desktop/geometry.h"

#include "core/level/gl_enums.h"

#include <GL/glew.h>

static void load_map(const Maps *maps, MapTarget target)
{
    const BezierMap *map = &maps->of[target];
    const GLenum name = map_target_value(target, maps->rank);
    const GLint size = (GLint)map_target_info(target)->size;
    const float *u = map->domain[0], *v = map->domain[1];
    if (maps->rank == 1)
        glMap1f(name, u[0], u[1], size, map->order[0], map->points);
    else
        glMap2f(name, u[0], u[1], size * map->order[1], map->order[0], v[0], v[1], size,
                map->order[1], map->points);
}

void set_maps(const Maps *maps, bool on)
{
    for (MapTarget target = 0; maps && target < MAP_TARGET_COUNT; target++) {
        if (!maps->of[target].points)
            continue;
        if (on)
            load_map(maps, target);
        (on ? glEnable : glDisable)(map_target_value(target, maps->rank));
    }
    if (maps && maps->auto_normal)
        (on ? glEnable : glDisable)(GL_AUTO_NORMAL);
}

void send_position(const Maps *maps, const float position[4])
{
    if (!maps)
        glVertex4fv(position);
    else if (maps->rank == 1)
        glEvalCoord1fv(position);
    else
        glEvalCoord2fv(position);
}

static void move_to(const Stamp *stamp)
{
    glWindowPos3fARB((float)stamp->x, (float)stamp->y, stamp->depth);
}

/* The source has a framebuffer of its own, since one framebuffer's images share their size. */
static void copy_pixels(const Geometry *geometry, const DeviceTexture *source)
{
    GLint target = 0;
    GLuint holder = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING_EXT, &target);
    glGenFramebuffersEXT(1, &holder);
    glBindFramebufferEXT(GL_READ_FRAMEBUFFER_EXT, holder);
    glFramebufferTexture2DEXT(GL_READ_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT,
                              gl_targets[source->texture->target].value, source->name, 0);
    for (size_t i = 0; i < geometry->stamps.count; i++) {
        const Stamp *stamp = &geometry->stamps.items[i];
        move_to(stamp);
        glPixelZoom(stamp->zoom[0], stamp->zoom[1]);
        glCopyPixels(0, 0, stamp->width, stamp->height, GL_COLOR);
    }
    glPixelZoom(1, 1);
    glBindFramebufferEXT(GL_READ_FRAMEBUFFER_EXT, (GLuint)target);
    glDeleteFramebuffersEXT(1, &holder);
}

void draw_stamps(const DeviceDraw *resolved)
{
    const Geometry *geometry = resolved->draw->geometry;
    if (resolved->pixels) {
        copy_pixels(geometry, resolved->pixels);
        return;
    }
    for (size_t i = 0; i < geometry->stamps.count; i++) {
        const Stamp *stamp = &geometry->stamps.items[i];
        move_to(stamp);
        glBitmap(stamp->width, stamp->height, 0, 0, 0, 0, stamp->bits);
    }
    /* Mesa 22 holds bitmaps back, and may draw them later under other state. */
    glFlush();
}
