#version 100

precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D texture0_r;
uniform vec2 texture0_size;
uniform vec4 local[1];
varying vec4 v_texcoord0;
vec4 fragment_color = vec4(0.0);

// The bytes that a texel holds, from 0 to 255.
vec4 to_bytes(vec4 texel)
{
    return floor(texel * 255.0 + 0.5);
}

// The IEEE single that a texel holds. Subnormals and -0 give 0.
float decode_float32(vec4 texel)
{
    vec4 bytes = to_bytes(texel);
    float negative = step(128.0, bytes.a);
    float odd = step(128.0, bytes.b);
    float exponent = 2.0 * bytes.a - 256.0 * negative + odd - 127.0;
    float top = bytes.b + 128.0 - 128.0 * odd;
    float mantissa = (top * 65536.0 + bytes.g * 256.0 + bytes.r) / 8388608.0;
    // With the highest exponent, this is an infinity times 1 or, for a NaN, times 0.
    float size = (exponent < 128.0 ? mantissa : floor(2.0 - mantissa)) * exp2(exponent);
    return exponent < -126.0 ? 0.0 : negative > 0.0 ? -size : size;
}

// The texel that holds an IEEE single. Subnormals and -0 give 0.
vec4 encode_float32(float value)
{
    float size = abs(value);
    float guess = clamp(floor(log2(size)), -126.0, 127.0);
    // From 2 to 4, unless log2 has rounded across a power of two.
    float scaled = size * exp2(1.0 - guess);
    float exponent = scaled < 2.0 ? guess + 126.0 : scaled < 4.0 ? guess + 127.0 : guess + 128.0;
    float fraction = scaled * (scaled < 2.0 ? 8388608.0 : scaled < 4.0 ? 4194304.0 : 2097152.0) -
            8388608.0;
    if (size < 1.1754944e-38)
        return vec4(0.0);
    bool finite = size <= 3.4028235e+38;
    exponent = finite ? exponent : 255.0;
    fraction = finite ? fraction : size > 1.0 ? 0.0 : 4194304.0;

    float high = floor(exponent * 0.5);
    float low = fraction + (exponent - 2.0 * high) * 8388608.0;
    vec2 shifted = floor(low / vec2(256.0, 65536.0));
    return vec4(low - 256.0 * shifted.x, shifted.x - 256.0 * shifted.y, shifted.y,
            value < 0.0 ? high + 128.0 : high) / 255.0;
}

// A look-up in a packed rgba32f texture, with only the channels in use.
vec4 fetch_r(sampler2D plane_r, vec2 position)
{
    float red = decode_float32(texture2D(plane_r, position));
    return vec4(red, 0.0, 0.0, 0.0);
}

// The centre of the texel that holds `position`, in 0..1. No rounding can move that to a neighbour.
vec2 texel_center(vec2 position, vec2 size)
{
    return (floor(position) + 0.5) / size;
}

void main()
{
    vec4 x;
    x = fetch_r(texture0_r, texel_center(v_texcoord0.xy, texture0_size));
    fragment_color = x * local[0] + 1.0;
    gl_FragColor = encode_float32(fragment_color.r);
}
