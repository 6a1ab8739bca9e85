/* Emits evaluators' maps, bitmaps and pixel rectangles, which only the desktop levels have. */
#include "migrate/emit/emitter.h"

static const char *add_table(Emitter *emitter, const char *type, const char *name,
                             const Array *values)
{
    code_blank(&emitter->tables);
    code_line(&emitter->tables, "static const %s %s[] = {", type, name);
    code_numbers(&emitter->tables, values);
    code_line(&emitter->tables, "};");
    return name;
}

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
        const char *points = add_table(
            emitter, "GLfloat",
            emit_identifier(emitter, map_target_names.items[target], geometry->name),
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
    /* As in core/session/resolve.c, for Mesa's sake. */
    for (AttributeKind kind = ATTRIBUTE_NORMAL; kind <= ATTRIBUTE_COLOR; kind++)
        emit_attribute_reset(emitter, undo, NULL, (Attribute){.kind = kind});
    emit_attribute_reset(emitter, undo, NULL, (Attribute){.kind = ATTRIBUTE_TEXCOORD});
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
        entry->value = (void *)add_table(
            emitter, "GLubyte", emit_identifier(emitter, "glyph", "bits"),
            &(Array){ELEMENT_UINT8, {1, {stamp_size(stamp)}}, (void *)stamp->bits});
    return entry->value;
}

void emit_stamps(Emitter *emitter, Code *code, const Geometry *geometry)
{
    Arena *arena = emitter->arena;
    for (size_t i = 0; i < geometry->stamps.count; i++) {
        const Stamp *stamp = &geometry->stamps.items[i];
        code_line(code, "glWindowPos3fARB(%d, %d, %s);", stamp->x, stamp->y,
                  c_floats(arena, &stamp->depth, 1));
        if (stamp->bits) {
            code_line(code, "glBitmap(%d, %d, 0, 0, 0, 0, %s);", stamp->width, stamp->height,
                      glyph_table(emitter, stamp));
            continue;
        }
        code_line(code, "glPixelZoom(%s);", c_floats(arena, stamp->zoom, 2));
        code_line(code, "glCopyPixels(0, 0, %d, %d, GL_COLOR);", stamp->width, stamp->height);
        code_line(code, "glPixelZoom(1, 1);");
    }
    if (geometry->form == GEOMETRY_BITMAPS)
        code_line(code, "glFlush();"); /* for the reason in core/desktop/geometry.c */
}

void emit_pixel_source(Emitter *emitter, Code *code, Code *undo, const Texture *source)
{
    code_line(code, "GLint target = 0;");
    code_line(code, "GLuint holder = 0;");
    code_line(code, "glGetIntegerv(GL_FRAMEBUFFER_BINDING_EXT, &target);");
    code_line(code, "glGenFramebuffersEXT(1, &holder);");
    code_line(code, "glBindFramebufferEXT(GL_READ_FRAMEBUFFER_EXT, holder);");
    code_line(
        code,
        "glFramebufferTexture2DEXT(GL_READ_FRAMEBUFFER_EXT, GL_COLOR_ATTACHMENT0_EXT, %s, %s, 0);",
        gl_targets[source->target].name, emitter->textures[source->index]);
    code_line(undo, "glBindFramebufferEXT(GL_READ_FRAMEBUFFER_EXT, (GLuint)target);");
    code_line(undo, "glDeleteFramebuffersEXT(1, &holder);");
}
