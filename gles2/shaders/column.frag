#version 100
// Column 0 of an inverse mirror pass: the real part of (a + b) / 2 + i (a - b) / 2, where a and b
// are the symmetric parts of the spectrum's first and last columns.

precision highp float;
precision highp sampler2D;

uniform sampler2D points_re;
uniform sampler2D points_im;
uniform sampler2D partners_re;
uniform sampler2D partners_im;
uniform sampler2D last_column_re;
uniform sampler2D last_column_im;
uniform vec4 orientation; // y is -1 where the planes are exchanged, to give the imaginary part
uniform vec4 target;      // 1, the block's width, texels in a row, 1 / those
uniform vec4 spectrum;    // texels in a row, rows, and 1 / each
uniform vec4 points_fold; // the block's width and height, 1 / width, 1 / area
uniform vec4 extra_fold;  // the same for the last column
uniform vec4 texel_sizes; // of the points and of the last column
varying vec4 path;        // xy: the source block's first texel; zw: this texel
varying vec4 extra;       // xy: the first texel of the last column

// In packing.glsl.
float decode(vec4 texel);
vec4 encode(float value);

vec2 point(sampler2D re, sampler2D im, vec2 at)
{
    return vec2(decode(texture2D(re, at)), decode(texture2D(im, at)));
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

vec2 half_symmetric_part(vec2 own, vec2 image)
{
    return own * 0.25 + image * vec2(0.25, -0.25) * orientation.y;
}

void main()
{
    float index = dot(floor(path.zw), target.xy);
    float row = floor(index * target.w);
    vec2 bin = vec2(index - row * target.z, row);
    vec2 image = fract(-bin * spectrum.zw) * spectrum.xy;

    vec2 a = half_symmetric_part(point(points_re, points_im, point_at(bin)),
                                 point(partners_re, partners_im, point_at(image)));
    vec2 b = half_symmetric_part(point(last_column_re, last_column_im, extra_at(bin.y)),
                                 point(last_column_re, last_column_im, extra_at(image.y)));
    if (bin.x > 0.0)
        discard;
    gl_FragColor = encode((a.x + b.x) + (b.y - a.y) * orientation.y);
}
