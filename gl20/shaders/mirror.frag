#version 110
// Joins each bin a with the conjugate b of its mirror image: (a + b) / 2 + w (a - b) / 2.
// The images of a texel's two bins lie in two texels.

uniform sampler2D points;
uniform sampler2D partners;
uniform sampler2D twiddles;
uniform vec4 target;      // 1, the block's width, texels in a row, 1 / those
uniform vec4 spectrum;    // texels in a row, rows, and 1 / each
uniform vec4 points_fold; // the block's width and height, 1 / width, 1 / area
uniform vec4 extra_fold;  // the same for the table
uniform vec4 texel_sizes; // of the points and of the table
varying vec4 path;        // xy: the source block's first texel; zw: this texel
varying vec4 extra;       // xy: the first texel of the table

// base + a b, for two complex numbers: one in xy and one in zw.
vec4 add_product(vec4 base, vec4 a, vec4 b)
{
    return (base + a * b.xxzz) + a.yxwz * vec4(-b.y, b.y, -b.w, b.w);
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
    vec2 second_image = vec2(spectrum.x - 1.0 - bin.x, image.y);

    vec4 a = texture2D(points, point_at(bin)) * 0.5;
    vec4 b = vec4(texture2D(partners, point_at(image)).xy,
                  texture2D(partners, point_at(second_image)).zw) * vec4(0.5, -0.5, 0.5, -0.5);
    gl_FragColor = add_product(a + b, a - b, texture2D(twiddles, extra_at(bin.x)));
}
