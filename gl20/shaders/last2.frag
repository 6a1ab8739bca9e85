#version 110
// Radix-2 butterflies whose inputs are neighbours. One texel holds both inputs of a butterfly,
// so a fragment reads two texels and writes one butterfly to xy and one to zw.

uniform sampler2D points;
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    vec4 t0 = texture2D(points, at) * scale;
    vec4 t1 = texture2D(points, at + offsets.xy) * scale;
    gl_FragData[0] = vec4(t0.xy + t0.zw, t1.xy + t1.zw);
    gl_FragData[1] = vec4(t0.xy - t0.zw, t1.xy - t1.zw);
}
