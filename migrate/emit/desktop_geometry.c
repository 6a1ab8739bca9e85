/* Emits evaluators' maps, bitmaps and pixel rectangles, which only the desktop levels have. */
#include "migrate/emit/emitter.h"

void emit_maps(Emitter *emitter, Code *code, Code *undo, const Geometry *geometry)
{
    Arena *arena = emitter->arena;
    const Maps *maps = geometry->maps;
    for (MapTarget target = 0; target < MAP_TARGET_COUNT; target++) {
        const BezierMap *map = &maps->of[target];
        if (!map->points)
            continue;
        const int size = (int)map_target_info(target)->size;
        const char *name =
            arena_format(arena, "GL_MAP%u_%s", maps->rank, map_target_info(target)->suffix);
        const char *points = emit_array(
            emitter, "GLfloat", map_target_names.items[target], geometry->name,
            &(Array){ELEMENT_FLOAT32, {1, {map_float_count(maps, target)}}, (void *)map->points});
        const char *along_v =
            maps->rank == 1 ? ""
                            : arena_format(arena, "%s, %d, %d, ",
                                           c_floats(arena, map->domain[1], 2), size, map->order[1]);
        code_line(code, "glMap%uf(%s, %s, %d, %d, %s%s);", maps->rank, name,
                  c_floats(arena, map->domain[0], 2), size * map->order[1], map->order[0], along_v,
                  points);
        emit_enable(code, undo, name);
    }
    if (maps->auto_normal)
        emit_enable(code, undo, "GL_AUTO_NORMAL");
}

/* Each glyph is written once, however often it is drawn. */
static const char *glyph_table(Emitter *emitter, const Stamp *stamp)
{
    Text key = {.arena = emitter->arena};
    text_add(&key, "glyph ");
    text_append(&key, stamp->bits, stamp_size(stamp));
    MapEntry *entry = map_enter(emitter->arena, &emitter->made, text_bytes(&key));
    if (!entry->value)
        entry->value = (void *)emit_array(
            emitter, "GLubyte", "glyph", "bits",
            &(Array){ELEMENT_UINT8, {1, {stamp_size(stamp)}}, (void *)stamp->bits});
    return entry->value;
}

/* The source has a framebuffer of its own, since one framebuffer's images share their size. */
static void emit_pixel_source(Emitter *emitter, Code *code, const Texture *source)
{
    code_line(code, "const GLint target = glrt_integer(GL_FRAMEBUFFER_BINDING_EXT);");
    code_line(code, "GLuint holder = 0U;");
    code_line(code, "glGenFramebuffersEXT(1, &holder);");
    code_line(code, "glBindFramebufferEXT(GL_READ_FRAMEBUFFER_EXT, holder);");
    code_line(code,
              "glFramebufferTexture2DEXT(GL_READ_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT, %s, "
              "%s.name, 0);",
              gl_targets[source->target].name, emitter->textures[source->index]);
}

void emit_stamps(Emitter *emitter, Code *code, const Draw *draw)
{
    Arena *arena = emitter->arena;
    if (draw->pixels)
        emit_pixel_source(emitter, code, draw->pixels);
    for (size_t i = 0; i < draw->geometry->stamps.count; i++) {
        const Stamp *stamp = &draw->geometry->stamps.items[i];
        code_line(code, "glWindowPos3fARB(%d.0f, %d.0f, %s);", stamp->x, stamp->y,
                  c_floats(arena, &stamp->depth, 1));
        if (stamp->bits) {
            code_line(code, "glBitmap(%d, %d, 0.0f, 0.0f, 0.0f, 0.0f, %s);", stamp->width,
                      stamp->height, glyph_table(emitter, stamp));
            continue;
        }
        code_line(code, "glPixelZoom(%s);", c_floats(arena, stamp->zoom, 2));
        code_line(code, "glCopyPixels(0, 0, %d, %d, GL_COLOR);", stamp->width, stamp->height);
    }
    if (!draw->pixels) {
        code_line(code, "glFlush();"); /* for the reason in core/desktop/geometry.c */
        return;
    }
    code_line(code, "glPixelZoom(1.0f, 1.0f);");
    code_line(code, "glBindFramebufferEXT(GL_READ_FRAMEBUFFER_EXT, (GLuint)target);");
    code_line(code, "glDeleteFramebuffersEXT(1, &holder);");
}
