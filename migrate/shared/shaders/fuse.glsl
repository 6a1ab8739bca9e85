// What a texture between two passes did to the values that went through it.

// It is 0. A compiler does not know that.
uniform float fuse_zero;

// The value itself. A compiler cannot regroup arithmetic across this, so the value is rounded to a
// float here, as it was in the texture. With a constant in the other branch, Mesa could.
vec4 stored_floats(vec4 value, vec2 pixel)
{
    return pixel.x < fuse_zero ? vec4(fuse_zero) : value;
}

// The value, saturated and rounded to 8 bits. A tie goes to the even byte.
vec4 stored_bytes(vec4 value, vec2 pixel)
{
    vec4 scaled = stored_floats(clamp(value, 0.0, 1.0) * 255.0, pixel);
    vec4 bytes = floor(scaled + 0.5) - vec4(equal(fract(0.5 * scaled), vec4(0.25)));
    return stored_floats(bytes * (1.0 / 255.0), pixel);
}

// The centre of the nearest texel, along an axis that is clamped.
float texel_clamped(float position, float size)
{
    return clamp(floor(position), 0.0, size - 1.0) + 0.5;
}

// The centre of the nearest texel, along an axis that repeats.
float texel_repeated(float position, float size)
{
    float center = floor(position) + 0.5;
    return center - size * floor(center / size);
}

// The centre of the nearest texel, along an axis that is mirrored.
float texel_mirrored(float position, float size)
{
    return size - abs(texel_repeated(position, 2.0 * size) - size);
}

bool is_outside(float position, float size)
{
    return position < 0.0 || position >= size;
}
