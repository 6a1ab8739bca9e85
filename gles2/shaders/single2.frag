#version 100
// The real part of one output of a radix-2 butterfly.

precision highp float;
precision highp sampler2D;

uniform sampler2D points_re;
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps
varying vec4 extra; // z: this output's sign, plus 0.5

// In packing.glsl.
float decode(vec4 texel);
vec4 encode(float value);

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    float x0 = decode(texture2D(points_re, at)) * scale.x;
    float x1 = decode(texture2D(points_re, at + offsets.xy)) * scale.x;
    gl_FragColor = encode(x0 + floor(extra.z) * x1);
}
