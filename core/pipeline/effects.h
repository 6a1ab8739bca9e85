/* What a command reads and writes. Whatever follows data through a pipeline asks here. */
#ifndef GLSTEP_CORE_PIPELINE_EFFECTS_H
#define GLSTEP_CORE_PIPELINE_EFFECTS_H

#include "core/pipeline/pipeline.h"

/* Stands for the whole of a texture, whatever its size. */
static const Rect everywhere = {0, 0, PIPELINE_MAX_TEXTURE_SIZE, PIPELINE_MAX_TEXTURE_SIZE};

/* One command's use of one texture. */
typedef struct TextureAccess {
    Texture *texture;
    Texture **slot;   /* where the command names it, for those who rename textures */
    Rect region;      /* holds all the texels that it can touch */
    bool reads;       /* what the texture holds bears on all that the command writes */
    bool writes;      /* it can change the texture */
    bool is_attached; /* to the framebuffer */
    bool replaces[4]; /* these channels get a new value all through the region */
} TextureAccess;

typedef struct Effects {
    Port *port; /* that an upload reads, or a read writes; else NULL */
    size_t count;
    TextureAccess items[MAX_TARGETS + 2 + MAX_BINDINGS];
} Effects;

/* A loop has none of its own: its body's commands have them. */
Effects command_effects(const Command *command);

typedef struct Written {
    Texture *items[MAX_TARGETS];
    size_t count;
} Written;

/* The colour textures that a command gives new values. A swap only moves values, so it has none. */
Written command_written(const Command *command);

/* Whether the texture is one of the draw's targets, for colour or depth. */
bool draw_attaches(const Draw *draw, const Texture *texture);
/* Whether it can change its depth target: the depths or the stencil. */
bool draw_writes_depth(const Draw *draw);

/* By Texture.index: whether only uploads of constants write it, all before its first use. Such a
 * texture can be filled once, at set-up. */
NEVER_NULL const bool *pipeline_constant_textures(Arena *arena, const Pipeline *pipeline);

#endif
