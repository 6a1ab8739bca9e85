!!ARBfp1.0
# Radix-4 butterflies, one in xy and one in zw. They share the table's w (xy) and w^2 (zw).
OPTION ARB_draw_buffers;

ATTRIB path = fragment.texcoord[0]; # xy: the first input, less its jumps; zw: counts of jumps
ATTRIB table_at = fragment.texcoord[1];
PARAM jumps = program.local[0]; # how far one jump of each kind moves an input
PARAM offsets = program.local[1]; # from the first input to the second and to the third
PARAM scale = program.local[2];
TEMP taken, at01, at23, x0, x1, x2, x3, twiddles, sines;
TEMP even_sum, even_difference, odd_sum, odd_difference, part;

FLR taken, path.zwzw;
MAD at01, taken.x, jumps.xyxy, path.xyxy;
MAD at01, taken.y, jumps.zwzw, at01;
ADD at01.zw, at01, offsets.xyxy;
ADD at23, at01, offsets.zwzw;
TEX x0, at01, texture[0], RECT;
TEX x1, at01.zwzw, texture[0], RECT;
TEX x2, at23, texture[1], RECT;
TEX x3, at23.zwzw, texture[1], RECT;
TEX twiddles, table_at, texture[2], RECT;
MUL x0, x0, scale;
MUL x1, x1, scale;
MUL x2, x2, scale;
MUL x3, x3, scale;

# x0 +- w^2 x2 and x1 +- w^2 x3
SWZ sines, twiddles, -w, w, -w, w;
MAD even_sum, x2, twiddles.z, x0;
MAD even_sum, x2.yxwz, sines, even_sum;
MAD even_difference, -x2, twiddles.z, x0;
MAD even_difference, -x2.yxwz, sines, even_difference;
MAD odd_sum, x3, twiddles.z, x1;
MAD odd_sum, x3.yxwz, sines, odd_sum;
MAD odd_difference, -x3, twiddles.z, x1;
MAD odd_difference, -x3.yxwz, sines, odd_difference;

# The sums are joined with w, and the differences with -i w.
SWZ sines, twiddles, -y, y, -y, y;
MAD part, odd_sum, twiddles.x, even_sum;
MAD result.color[0], odd_sum.yxwz, sines, part;
MAD part, -odd_sum, twiddles.x, even_sum;
MAD result.color[2], -odd_sum.yxwz, sines, part;
SWZ sines, twiddles, x, -x, x, -x;
MAD part, odd_difference, twiddles.y, even_difference;
MAD result.color[1], odd_difference.yxwz, sines, part;
MAD part, -odd_difference, twiddles.y, even_difference;
MAD result.color[3], -odd_difference.yxwz, sines, part;
END
