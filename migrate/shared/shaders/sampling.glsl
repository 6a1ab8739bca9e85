// Wrapping and filtering (OpenGL 2.0, section 3.8.8) on a texture that is nearest and edge-clamped.
// sampling.c defines RECTANGLE, WRAP_S, WRAP_T, HAS_BORDER, MIN_LINEAR, MAG_LINEAR, MIPMAPS and
// BLEND_LEVELS before this text. For shadow look-ups it defines the test PASSES(a, b) too, and for
// layers.glsl, LAYERS and WRAP_R.

#define EDGE 1
#define CLAMP 2
#define BORDER 3
#define REPEAT 4
#define MIRROR 5

#define FACES 1
#define SLICES 2

// A cell is where one layer starts in an image of several, and the size of that image.
#ifdef LAYERS
#define STORAGE_PARAMETERS sampler2D image, vec2 size, vec4 cell
#define STORAGE image, size, cell
#else
#define STORAGE_PARAMETERS sampler2D image, vec2 size
#define STORAGE image, size
#endif

#if HAS_BORDER
#define TEXTURE_PARAMETERS STORAGE_PARAMETERS, vec4 border
#define TEXTURE STORAGE, border
#else
#define TEXTURE_PARAMETERS STORAGE_PARAMETERS
#define TEXTURE STORAGE
#endif

#ifdef PASSES
#define IMAGE_PARAMETERS TEXTURE_PARAMETERS, float reference
#define IMAGE TEXTURE, reference
#else
#define IMAGE_PARAMETERS TEXTURE_PARAMETERS
#define IMAGE TEXTURE
#endif

// One level's size, and with mipmaps its first row and the size of the whole stack.
#if MIPMAPS
#define LEVEL_PARAMETERS IMAGE_PARAMETERS, vec3 stack
#define LEVEL IMAGE, stack
#else
#define LEVEL_PARAMETERS IMAGE_PARAMETERS
#define LEVEL IMAGE
#endif

// Runs from 0 to 1 and back again.
float mirrored(float position)
{
    return abs(position - 2.0 * floor(position * 0.5 + 0.5));
}

// Applies the wrap modes, and gives the position in texels.
vec2 wrapped(vec2 position, vec2 size)
{
#if WRAP_S == REPEAT
    position.x = min(fract(position.x), 0.99999994);
#elif WRAP_S == MIRROR
    position.x = mirrored(position.x);
#endif
#if WRAP_T == REPEAT
    position.y = min(fract(position.y), 0.99999994);
#elif WRAP_T == MIRROR
    position.y = mirrored(position.y);
#endif
#if !RECTANGLE
    position *= size;
#endif
#if WRAP_S == CLAMP
    position.x = clamp(position.x, 0.0, size.x);
#endif
#if WRAP_T == CLAMP
    position.y = clamp(position.y, 0.0, size.y);
#endif
    return position;
}

// The texel with this column and row.
vec4 fetch_texel(LEVEL_PARAMETERS, vec2 texel)
{
#ifdef LAYERS
#if MIPMAPS
    cell.y += stack.x;
#endif
    vec4 color = texture2D(image, (cell.xy + clamp(texel, vec2(0.0), size - 1.0) + 0.5) / cell.zw);
#elif MIPMAPS
    vec2 inside = clamp(texel, vec2(0.0), size - 1.0);
    vec4 color = texture2D(image, (inside + vec2(0.5, stack.x + 0.5)) / stack.yz);
#else
    vec4 color = texture2D(image, (texel + 0.5) / size);
#endif
#if HAS_BORDER && (WRAP_S == BORDER || WRAP_S == CLAMP)
    color = texel.x < 0.0 || texel.x >= size.x ? border : color;
#endif
#if HAS_BORDER && (WRAP_T == BORDER || WRAP_T == CLAMP)
    color = texel.y < 0.0 || texel.y >= size.y ? border : color;
#endif
#ifdef PASSES
    color.rgb = vec3(PASSES(reference, color.r) ? 1.0 : 0.0);
#endif
    return color;
}

vec4 sample_nearest(LEVEL_PARAMETERS, vec2 position)
{
    vec2 texel = floor(wrapped(position, size));
#if HAS_BORDER && WRAP_S == CLAMP
    texel.x = min(texel.x, size.x - 1.0);
#endif
#if HAS_BORDER && WRAP_T == CLAMP
    texel.y = min(texel.y, size.y - 1.0);
#endif
    return fetch_texel(LEVEL, texel);
}

// Gives exactly `from` where the weight is 0.
vec4 interpolate(vec4 from, vec4 to, float weight)
{
    return from + weight * (to - from);
}

vec4 sample_linear(LEVEL_PARAMETERS, vec2 position)
{
    vec2 corner = wrapped(position, size) - 0.5;
    vec2 low = floor(corner);
    vec2 high = low + 1.0;
    vec2 weight = corner - low;
#if WRAP_S == REPEAT
    low.x = low.x < 0.0 ? size.x - 1.0 : low.x;
    high.x = high.x < size.x ? high.x : 0.0;
#endif
#if WRAP_T == REPEAT
    low.y = low.y < 0.0 ? size.y - 1.0 : low.y;
    high.y = high.y < size.y ? high.y : 0.0;
#endif
    vec4 below = interpolate(fetch_texel(LEVEL, low), fetch_texel(LEVEL, vec2(high.x, low.y)), weight.x);
    vec4 above = interpolate(fetch_texel(LEVEL, vec2(low.x, high.y)), fetch_texel(LEVEL, high), weight.x);
    return interpolate(below, above, weight.y);
}

#if MIN_LINEAR
#define SAMPLE_MINIFIED sample_linear
#else
#define SAMPLE_MINIFIED sample_nearest
#endif
#if MAG_LINEAR
#define SAMPLE_MAGNIFIED sample_linear
#else
#define SAMPLE_MAGNIFIED sample_nearest
#endif

#if !MIPMAPS && MIN_LINEAR == MAG_LINEAR

// A look-up with the texture's own wrap modes and filter.
vec4 sample_texture(IMAGE_PARAMETERS, vec2 position)
{
    return SAMPLE_MAGNIFIED(IMAGE, position);
}

#else

// `levels` holds the last level, the ruler's width and the height of the stack.
#define RULED_PARAMETERS IMAGE_PARAMETERS, sampler2D ruler, vec3 levels
#define RULED IMAGE, ruler, levels

#if MIPMAPS
// The levels lie one above the other in the image.
vec4 sample_level(IMAGE_PARAMETERS, vec3 levels, vec2 position, float level)
{
    vec3 stack = vec3(0.0, size.x, levels.z);
    for (int i = 0; i < 15; i++) {
        if (float(i) < min(level, levels.x)) {
            stack.x += size.y;
            size = max(floor(size * 0.5), 1.0);
        }
    }
    return SAMPLE_MINIFIED(LEVEL, position);
}
#endif

// A look-up with the texture's own wrap modes and filters, at a level of detail.
vec4 sample_at_level(RULED_PARAMETERS, vec2 position, float detail)
{
#if !MIPMAPS
    vec4 color = SAMPLE_MINIFIED(IMAGE, position);
    return detail > 0.0 ? color : SAMPLE_MAGNIFIED(IMAGE, position);
#else
#if BLEND_LEVELS
    float level = max(detail, 0.0);
    vec4 color = interpolate(sample_level(IMAGE, levels, position, floor(level)),
                             sample_level(IMAGE, levels, position, floor(level) + 1.0), fract(level));
#else
    vec4 color = sample_level(IMAGE, levels, position, ceil(detail - 0.5));
#endif
#if MIN_LINEAR == MAG_LINEAR
    return color;
#else
    return detail > 0.0 ? color : SAMPLE_MAGNIFIED(IMAGE, vec3(0.0, size.x, levels.z), position);
#endif
#endif
}

// The level of detail that the GPU chooses. Each level of the ruler holds 16 times its number in
// red, and 1 in green, blue or alpha by turns, which shows how two levels were weighed.
float measure_detail(sampler2D ruler, vec2 position, float bias)
{
    vec4 mark = texture2D(ruler, position, bias);
    float level = floor(mark.r * (255.0 / 16.0) + 0.5);
#if BLEND_LEVELS
    float turn = level - 3.0 * floor((level + 0.5) / 3.0);
    return level + (turn < 0.5 ? mark.b - mark.a : turn < 1.5 ? mark.a - mark.g : mark.g - mark.b);
#elif MIN_LINEAR != MAG_LINEAR
    return max(level, texture2D(ruler, position, bias + 0.5).r > 0.0 ? 0.25 : 0.0);
#else
    return level;
#endif
}

// A look-up with the texture's own wrap modes and filters.
vec4 sample_texture(RULED_PARAMETERS, vec2 position, float bias)
{
#if RECTANGLE
    vec2 on_ruler = position / vec2(levels.y, 1.0);
#else
    vec2 on_ruler = position * size / vec2(levels.y, 1.0);
#endif
    return sample_at_level(RULED, position, measure_detail(ruler, on_ruler, bias));
}

#endif

#if defined(PASSES) && !MIPMAPS && MIN_LINEAR == MAG_LINEAR

// A shadow look-up (section 3.8.14). Each texel is compared before it is filtered.
vec4 sample_texture(TEXTURE_PARAMETERS, vec3 position)
{
    return sample_texture(TEXTURE, clamp(position.z, 0.0, 1.0), position.xy);
}

#elif defined(PASSES)

// A shadow look-up (section 3.8.14), at a level of detail.
vec4 sample_at_level(TEXTURE_PARAMETERS, sampler2D ruler, vec3 levels, vec3 position, float detail)
{
    return sample_at_level(TEXTURE, clamp(position.z, 0.0, 1.0), ruler, levels, position.xy, detail);
}

// A shadow look-up (section 3.8.14). Each texel is compared before it is filtered.
vec4 sample_texture(TEXTURE_PARAMETERS, sampler2D ruler, vec3 levels, vec3 position, float bias)
{
    return sample_texture(TEXTURE, clamp(position.z, 0.0, 1.0), ruler, levels, position.xy, bias);
}

#endif
