#version 110
// Column 0 of an inverse mirror pass: (a + b) / 2 + i (a - b) / 2, where a and b are the symmetric
// parts of the spectrum's first and last columns.

uniform sampler2D points;
uniform sampler2D partners;
uniform sampler2D last_column;
uniform vec4 target;      // 1, the block's width, texels in a row, 1 / those
uniform vec4 spectrum;    // texels in a row, rows, and 1 / each
uniform vec4 points_fold; // the block's width and height, 1 / width, 1 / area
uniform vec4 extra_fold;  // the same for the last column
uniform vec4 texel_sizes; // of the points and of the last column
varying vec4 path;        // xy: the source block's first texel; zw: this texel
varying vec4 extra;       // xy: the first texel of the last column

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

vec2 half_symmetric_part(vec4 own, vec4 image)
{
    return own.xy * 0.25 + image.xy * vec2(0.25, -0.25);
}

void main()
{
    float index = dot(floor(path.zw), target.xy);
    float row = floor(index * target.w);
    vec2 bin = vec2(index - row * target.z, row);
    vec2 image = fract(-bin * spectrum.zw) * spectrum.xy;

    vec2 a = half_symmetric_part(texture2D(points, point_at(bin)),
                                 texture2D(partners, point_at(image)));
    vec2 b = half_symmetric_part(texture2D(last_column, extra_at(bin.y)),
                                 texture2D(last_column, extra_at(image.y)));
    if (bin.x > 0.0)
        discard;
    gl_FragColor = vec4((a + b) + vec2(b.y - a.y, a.x - b.x), 0.0, 0.0);
}
