#version 110
// Radix-2 butterflies with no twiddles, one in xy and one in zw.

uniform sampler2D points0;
uniform sampler2D points1;
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    vec4 x0 = texture2D(points0, at) * scale;
    vec4 x1 = texture2D(points1, at + offsets.xy) * scale;
    gl_FragData[0] = x0 + x1;
    gl_FragData[1] = x0 - x1;
}
