#version 100
// Joins a bin a with the conjugate b of its mirror image: the real part of
// (a + b) / 2 + w (a - b) / 2.

precision highp float;
precision highp sampler2D;

uniform sampler2D points_re;
uniform sampler2D points_im;
uniform sampler2D partners_re;
uniform sampler2D partners_im;
uniform sampler2D twiddles_re;
uniform sampler2D twiddles_im;
uniform vec4 orientation; // y is -1 where the planes are exchanged, to give the imaginary part
uniform vec4 target;      // 1, the block's width, texels in a row, 1 / those
uniform vec4 spectrum;    // texels in a row, rows, and 1 / each
uniform vec4 points_fold; // the block's width and height, 1 / width, 1 / area
uniform vec4 extra_fold;  // the same for the table
uniform vec4 texel_sizes; // of the points and of the table
varying vec4 path;        // xy: the source block's first texel; zw: this texel
varying vec4 extra;       // xy: the first texel of the table

// In packing.glsl.
float decode(vec4 texel);
float decode_twiddle(vec4 texel);
vec4 encode(float value);

vec2 multiply(vec2 a, vec2 b)
{
    return a * b.x + a.yx * vec2(-b.y, b.y);
}

vec2 point(sampler2D re, sampler2D im, vec2 at)
{
    return vec2(decode(texture2D(re, at)), decode(texture2D(im, at)));
}

vec2 twiddle(vec2 at)
{
    return vec2(decode_twiddle(texture2D(twiddles_re, at)),
                decode_twiddle(texture2D(twiddles_im, at)));
}

vec2 fold(float index, vec4 block)
{
    return floor(fract(index * block.zw) * block.xy);
}

vec2 point_at(vec2 bin)
{
    return path.xy + fold(bin.y * spectrum.x + bin.x, points_fold) * texel_sizes.xy;
}

vec2 extra_at(float index)
{
    return extra.xy + fold(index, extra_fold) * texel_sizes.zw;
}

void main()
{
    float index = dot(floor(path.zw), target.xy);
    float row = floor(index * target.w);
    vec2 bin = vec2(index - row * target.z, row);
    vec2 image = fract(-bin * spectrum.zw) * spectrum.xy;

    vec2 a = point(points_re, points_im, point_at(bin)) * 0.5;
    vec2 b = point(partners_re, partners_im, point_at(image)) * vec2(0.5, -0.5) * orientation.y;
    vec2 w = twiddle(extra_at(bin.x)) * orientation.xy;
    gl_FragColor = encode((a.x + b.x) + multiply(a - b, w).x);
}
