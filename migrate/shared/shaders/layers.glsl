
// Cube maps and 3D textures whose layers lie side by side in one image. This text follows
// sampling.glsl, whose functions look one layer up. `cell` arrives as the height of a layer with all
// its levels, the number of layers, and the size of the image.

#define NEEDS_RULER (MIPMAPS || MIN_LINEAR != MAG_LINEAR)

// Where a layer starts in the image. `pitch` is the width and height that each layer takes.
vec2 layer_corner(float layer, vec2 pitch, float image_width)
{
    float row = floor((layer + 0.5) * pitch.x / image_width);
    return vec2(layer * pitch.x - row * image_width, row * pitch.y);
}

#if NEEDS_RULER
// The level of detail for a place, in texels, that moves along three axes. A ruler measures two.
float measure_detail(sampler2D ruler, vec3 levels, vec3 texels, float bias)
{
    vec2 scale = vec2(levels.y, 1.0);
    return max(measure_detail(ruler, texels.xy / scale, bias),
               max(measure_detail(ruler, texels.yz / scale, bias),
                   measure_detail(ruler, texels.zx / scale, bias)));
}
#endif

#if LAYERS == FACES

// Where a direction meets the cube: s and t on a face, and the face's number (section 3.8.6).
vec3 place_on_cube(vec3 direction)
{
    vec3 reach = abs(direction);
    vec3 side = vec3(greaterThanEqual(direction, vec3(0.0))) * 2.0 - 1.0;
    vec4 place = vec4(-side.x * direction.z, -direction.y, reach.x, 0.5 - 0.5 * side.x);
    if (reach.y >= reach.x)
        place = vec4(direction.x, side.y * direction.z, reach.y, 2.5 - 0.5 * side.y);
    if (reach.z >= place.z)
        place = vec4(side.z * direction.x, -direction.y, reach.z, 4.5 - 0.5 * side.z);
    return vec3(place.xy * (0.5 / place.z) + 0.5, place.w);
}

#if NEEDS_RULER

// A look-up of the cube map, at a level of detail.
vec4 sample_at_level(RULED_PARAMETERS, vec3 direction, float detail)
{
    vec3 place = place_on_cube(direction);
    cell.xy = layer_corner(place.z, vec2(size.x, cell.x), cell.z);
    return sample_at_level(RULED, place.xy, detail);
}

// A look-up of the cube map. The point on the cube gives the level, since s and t jump at an edge.
vec4 sample_texture(RULED_PARAMETERS, vec3 direction, float bias)
{
    vec3 reach = abs(direction);
    vec3 texels = direction * (0.5 * size.x / max(reach.x, max(reach.y, reach.z)));
    return sample_at_level(RULED, direction, measure_detail(ruler, levels, texels, bias));
}

#else

// A look-up of the cube map.
vec4 sample_texture(IMAGE_PARAMETERS, vec3 direction)
{
    vec3 place = place_on_cube(direction);
    cell.xy = layer_corner(place.z, vec2(size.x, cell.x), cell.z);
    return sample_texture(IMAGE, place.xy);
}

#endif

#else

// `block` holds what a layer takes in the image, and the number of slices in this level.
#define BLOCK_PARAMETERS LEVEL_PARAMETERS, vec3 block
#define BLOCK LEVEL, block

// Applies the wrap mode of r, and gives the position in slices.
float wrapped_depth(float position, float slices)
{
#if WRAP_R == REPEAT
    position = min(fract(position), 0.99999994);
#elif WRAP_R == MIRROR
    position = mirrored(position);
#elif WRAP_R == CLAMP
    position = clamp(position, 0.0, 1.0);
#endif
    return position * slices;
}

#if HAS_BORDER && (WRAP_R == BORDER || WRAP_R == CLAMP)
#define OR_BORDER(slice, color) (slice < 0.0 || slice >= block.z ? border : color)
#else
#define OR_BORDER(slice, color) color
#endif

// The texel that holds the position.
vec4 block_nearest(BLOCK_PARAMETERS, vec3 position)
{
    float slice = floor(wrapped_depth(position.z, block.z));
#if WRAP_R == CLAMP
    slice = min(slice, block.z - 1.0);
#endif
    cell.xy = layer_corner(clamp(slice, 0.0, block.z - 1.0), block.xy, cell.z);
    vec4 color = sample_nearest(LEVEL, position.xy);
    return OR_BORDER(slice, color);
}

// A linear look-up in one slice, which may lie one beyond the first or the last.
vec4 slice_linear(BLOCK_PARAMETERS, vec2 position, float slice)
{
#if WRAP_R == REPEAT
    slice = slice < 0.0 ? block.z - 1.0 : slice < block.z ? slice : 0.0;
#endif
    cell.xy = layer_corner(clamp(slice, 0.0, block.z - 1.0), block.xy, cell.z);
    vec4 color = sample_linear(LEVEL, position);
    return OR_BORDER(slice, color);
}

// The eight texels around the position, weighed.
vec4 block_linear(BLOCK_PARAMETERS, vec3 position)
{
    float depth = wrapped_depth(position.z, block.z) - 0.5;
    float low = floor(depth);
    return interpolate(slice_linear(BLOCK, position.xy, low),
                       slice_linear(BLOCK, position.xy, low + 1.0), depth - low);
}

#if MIN_LINEAR
#define BLOCK_MINIFIED block_linear
#else
#define BLOCK_MINIFIED block_nearest
#endif
#if MAG_LINEAR
#define BLOCK_MAGNIFIED block_linear
#else
#define BLOCK_MAGNIFIED block_nearest
#endif

#if MIPMAPS
// A slice's levels lie one above the other. Each level has half as many slices as the one before.
vec4 block_level(IMAGE_PARAMETERS, vec3 levels, vec3 position, float level)
{
    vec3 block = vec3(size.x, cell.xy);
    vec3 stack = vec3(0.0);
    for (int i = 0; i < 15; i++) {
        if (float(i) < min(level, levels.x)) {
            stack.x += size.y;
            size = max(floor(size * 0.5), 1.0);
            block.z = max(floor(block.z * 0.5), 1.0);
        }
    }
    return BLOCK_MINIFIED(BLOCK, position);
}
#endif

#if NEEDS_RULER

// A look-up of the 3D texture, at a level of detail.
vec4 sample_at_level(RULED_PARAMETERS, vec3 position, float detail)
{
    vec3 block = vec3(size.x, cell.xy);
#if !MIPMAPS
    vec4 color = BLOCK_MINIFIED(BLOCK, position);
#elif BLEND_LEVELS
    float level = max(detail, 0.0);
    vec4 color = interpolate(block_level(IMAGE, levels, position, floor(level)),
                             block_level(IMAGE, levels, position, floor(level) + 1.0), fract(level));
#else
    vec4 color = block_level(IMAGE, levels, position, ceil(detail - 0.5));
#endif
#if MIN_LINEAR == MAG_LINEAR
    return color;
#elif MIPMAPS
    return detail > 0.0 ? color : BLOCK_MAGNIFIED(IMAGE, vec3(0.0), block, position);
#else
    return detail > 0.0 ? color : BLOCK_MAGNIFIED(BLOCK, position);
#endif
}

// A look-up of the 3D texture.
vec4 sample_texture(RULED_PARAMETERS, vec3 position, float bias)
{
    vec3 texels = position * vec3(size, cell.y);
    return sample_at_level(RULED, position, measure_detail(ruler, levels, texels, bias));
}

#else

// A look-up of the 3D texture.
vec4 sample_texture(IMAGE_PARAMETERS, vec3 position)
{
    return BLOCK_MAGNIFIED(IMAGE, vec3(size.x, cell.xy), position);
}

#endif

#endif
