!!ARBfp1.0
# Radix-4 butterflies whose inputs are neighbours. Two texels hold the inputs of a butterfly,
# so a fragment reads four texels and writes one butterfly to xy and one to zw.
# The table holds the twiddle w of each of the two.
OPTION ARB_draw_buffers;

ATTRIB path = fragment.texcoord[0]; # xy: the first input, less its jumps; zw: counts of jumps
ATTRIB table_at = fragment.texcoord[1];
PARAM jumps = program.local[0]; # how far one jump of each kind moves an input
PARAM offsets = program.local[1]; # from the first input to the second and to the third
PARAM scale = program.local[2];
TEMP taken, at01, at23, t0, t1, t2, t3, x0, x1, x2, x3, twiddles, squares, sines;
TEMP even_sum, even_difference, odd_sum, odd_difference, part;

FLR taken, path.zwzw;
MAD at01, taken.x, jumps.xyxy, path.xyxy;
MAD at01, taken.y, jumps.zwzw, at01;
ADD at01.zw, at01, offsets.xyxy;
ADD at23, at01, offsets.zwzw;
TEX t0, at01, texture[0], RECT;
TEX t1, at01.zwzw, texture[0], RECT;
TEX t2, at23, texture[0], RECT;
TEX t3, at23.zwzw, texture[0], RECT;
TEX twiddles, table_at, texture[1], RECT;
MUL x0.xy, t0, scale;
MUL x1.xy, t0.zwzw, scale;
MUL x2.xy, t1, scale;
MUL x3.xy, t1.zwzw, scale;
MUL x0.zw, t2.xyxy, scale;
MUL x1.zw, t2, scale;
MUL x2.zw, t3.xyxy, scale;
MUL x3.zw, t3, scale;

SWZ sines, twiddles, -y, y, -w, w;
MUL part, twiddles.yxwz, sines;
MAD squares, twiddles, twiddles.xxzz, part;

# x0 +- w^2 x2 and x1 +- w^2 x3
SWZ sines, squares, -y, y, -w, w;
MAD even_sum, x2, squares.xxzz, x0;
MAD even_sum, x2.yxwz, sines, even_sum;
MAD even_difference, -x2, squares.xxzz, x0;
MAD even_difference, -x2.yxwz, sines, even_difference;
MAD odd_sum, x3, squares.xxzz, x1;
MAD odd_sum, x3.yxwz, sines, odd_sum;
MAD odd_difference, -x3, squares.xxzz, x1;
MAD odd_difference, -x3.yxwz, sines, odd_difference;

# The sums are joined with w, and the differences with -i w.
SWZ sines, twiddles, -y, y, -w, w;
MAD part, odd_sum, twiddles.xxzz, even_sum;
MAD result.color[0], odd_sum.yxwz, sines, part;
MAD part, -odd_sum, twiddles.xxzz, even_sum;
MAD result.color[2], -odd_sum.yxwz, sines, part;
SWZ sines, twiddles, x, -x, z, -z;
MAD part, odd_difference, twiddles.yyww, even_difference;
MAD result.color[1], odd_difference.yxwz, sines, part;
MAD part, -odd_difference, twiddles.yyww, even_difference;
MAD result.color[3], -odd_difference.yxwz, sines, part;
END
