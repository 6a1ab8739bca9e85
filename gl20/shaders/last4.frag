#version 110
// Radix-4 butterflies whose inputs are neighbours. Two texels hold the inputs of a butterfly,
// so a fragment reads four texels and writes one butterfly to xy and one to zw.
// The table holds the twiddle w of each of the two.

uniform sampler2D points;
uniform sampler2D twiddles;
uniform vec4 jumps; // how far one jump moves an input: the first kind in xy, the second in zw
uniform vec4 offsets; // from the first input to the second and to the third
uniform vec4 scale;
varying vec4 path; // xy: the first input, less its jumps; zw: counts of jumps
varying vec4 extra; // xy: the place in the table

// base + a b, for two complex numbers: one in xy and one in zw.
vec4 add_product(vec4 base, vec4 a, vec4 b)
{
    return (base + a * b.xxzz) + a.yxwz * vec4(-b.y, b.y, -b.w, b.w);
}

void main()
{
    vec2 taken = floor(path.zw);
    vec2 at = path.xy + taken.x * jumps.xy + taken.y * jumps.zw;
    vec4 t0 = texture2D(points, at) * scale;
    vec4 t1 = texture2D(points, at + offsets.xy) * scale;
    vec4 t2 = texture2D(points, at + offsets.zw) * scale;
    vec4 t3 = texture2D(points, at + offsets.xy + offsets.zw) * scale;
    vec4 x0 = vec4(t0.xy, t2.xy);
    vec4 x1 = vec4(t0.zw, t2.zw);
    vec4 x2 = vec4(t1.xy, t3.xy);
    vec4 x3 = vec4(t1.zw, t3.zw);
    vec4 w = texture2D(twiddles, extra.xy);
    vec4 square = add_product(vec4(0.0), w, w);

    vec4 even_sum = add_product(x0, x2, square);
    vec4 even_difference = add_product(x0, -x2, square);
    vec4 odd_sum = add_product(x1, x3, square);
    vec4 odd_difference = add_product(x1, -x3, square);
    vec4 turned = vec4(w.y, -w.x, w.w, -w.z); // -i w
    gl_FragData[0] = add_product(even_sum, odd_sum, w);
    gl_FragData[1] = add_product(even_difference, odd_difference, turned);
    gl_FragData[2] = add_product(even_sum, -odd_sum, w);
    gl_FragData[3] = add_product(even_difference, -odd_difference, turned);
}
