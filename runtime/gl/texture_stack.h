/* Where a texture's levels and layers lie in the one 2D image that a shader filters by itself. The
 * levels of a layer stand one above the other, and the layers side by side. */
#ifndef GLSTEP_RUNTIME_GL_TEXTURE_STACK_H
#define GLSTEP_RUNTIME_GL_TEXTURE_STACK_H

typedef struct StackShape {
    int width; /* of level 0 */
    int height;
    int layers; /* the faces of a cube map, the slices of a 3D texture, or 1 */
    int levels;
} StackShape;

typedef struct StackPlace {
    int x;
    int y;
} StackPlace;

/* What a side of level 0 is in another level. */
static inline int side_at_level(int side, int level)
{
    const unsigned halved = (unsigned)side >> (unsigned)level;
    return halved > 0U ? (int)halved : 1;
}

/* The row at which a level starts in its layer. With `levels`, it is the height of a layer. */
int stack_row(StackShape shape, int level);
StackPlace stack_place(StackShape shape, int layer, int level);
/* The width and height of the whole image. */
StackPlace stack_extent(StackShape shape);

/* The uniforms by which a shader finds its way in the image. */
typedef struct StackUniforms {
    float size[2];
    float layers[4]; /* a layer's height, their number, and the extent */
    float levels[3]; /* the last that is sampled, the ruler's width, and a layer's height */
} StackUniforms;

StackUniforms stack_uniforms(StackShape shape, int sampled_levels, int ruler_levels);

/* The ruler tells a shader the level of detail. Each of its levels has one colour: 16 times its own
 * number in red, and a full value in one other channel. */
static inline int ruler_width(int levels)
{
    const unsigned last = (unsigned)levels - 1U;
    const unsigned width = 1U << last;
    return (int)width;
}

void ruler_color(int level, unsigned char color[4]);

#endif
