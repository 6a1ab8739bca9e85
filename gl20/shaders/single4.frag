#version 110
// One output of a radix-4 butterfly, for transforms too short to cut into four parts:
// x0 + w^2 x2 + w (x1 + w^2 x3), where w is the twiddle times this output's factor, 1, -i, -1 or i.

uniform sampler2D points;
uniform sampler2D twiddles;
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second and to the third
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps
varying vec4 extra; // xy: the place in the table; zw: this output's factor, plus 0.5

// base + a b, for two complex numbers: one in xy and one in zw.
vec4 add_product(vec4 base, vec4 a, vec4 b)
{
    return (base + a * b.xxzz) + a.yxwz * vec4(-b.y, b.y, -b.w, b.w);
}

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    vec4 x0 = texture2D(points, at) * scale;
    vec4 x1 = texture2D(points, at + offsets.xy) * scale;
    vec4 x2 = texture2D(points, at + offsets.zw) * scale;
    vec4 x3 = texture2D(points, at + offsets.xy + offsets.zw) * scale;
    vec4 turn = floor(extra.zwzw);
    vec4 w = add_product(vec4(0.0), texture2D(twiddles, extra.xy), turn);
    vec4 square = add_product(vec4(0.0), w, turn).zwzw;

    gl_FragColor = add_product(add_product(x0, x2, square), add_product(x1, x3, square), w.xyxy);
}
