#version 100
// The real part of one output of a radix-4 butterfly: x0 + w^2 x2 + w (x1 + w^2 x3), where w is
// the twiddle times this output's factor, 1, -i, -1 or i.

precision highp float;
precision highp sampler2D;

uniform sampler2D points_re;
uniform sampler2D points_im;
uniform sampler2D twiddles_re;
uniform sampler2D twiddles_im;
uniform vec4 orientation; // y is -1 where the planes are exchanged, to give the imaginary part
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second and to the third
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps
varying vec4 extra; // xy: the place in the table; zw: this output's factor, plus 0.5

// In packing.glsl.
float decode(vec4 texel);
float decode_twiddle(vec4 texel);
vec4 encode(float value);

vec2 multiply(vec2 a, vec2 b)
{
    return a * b.x + a.yx * vec2(-b.y, b.y);
}

vec2 point(vec2 at)
{
    return vec2(decode(texture2D(points_re, at)), decode(texture2D(points_im, at))) * scale.x;
}

vec2 twiddle(vec2 at)
{
    return vec2(decode_twiddle(texture2D(twiddles_re, at)),
                decode_twiddle(texture2D(twiddles_im, at)));
}

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    vec2 w = multiply(twiddle(extra.xy), floor(extra.zw));
    w.y *= orientation.y;
    vec2 square = multiply(w, w);

    float even = point(at).x + multiply(point(at + offsets.zw), square).x;
    vec2 odd = point(at + offsets.xy) + multiply(point(at + offsets.xy + offsets.zw), square);
    gl_FragColor = encode(even + multiply(odd, w).x);
}
