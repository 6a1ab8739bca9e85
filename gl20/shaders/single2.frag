#version 110
// One output of a radix-2 butterfly, for transforms too short to cut into four parts.

uniform sampler2D points;
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps
varying vec4 extra; // z: this output's sign, plus 0.5

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    vec4 x0 = texture2D(points, at) * scale;
    vec4 x1 = texture2D(points, at + offsets.xy) * scale;
    gl_FragColor = x0 + floor(extra.z) * x1;
}
