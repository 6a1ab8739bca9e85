!!ARBfp1.0
# Radix-4 butterflies with no twiddles, one in xy and one in zw.
OPTION ARB_draw_buffers;

ATTRIB path = fragment.texcoord[0]; # xy: the first input, less its jumps; zw: counts of jumps
PARAM jumps = program.local[0]; # how far one jump of each kind moves an input
PARAM offsets = program.local[1]; # from the first input to the second and to the third
PARAM scale = program.local[2];
TEMP taken, at01, at23, x0, x1, x2, x3;
TEMP even_sum, even_difference, odd_sum, odd_difference, turned;

FLR taken, path.zwzw;
MAD at01, taken.x, jumps.xyxy, path.xyxy;
MAD at01, taken.y, jumps.zwzw, at01;
ADD at01.zw, at01, offsets.xyxy;
ADD at23, at01, offsets.zwzw;
TEX x0, at01, texture[0], RECT;
TEX x1, at01.zwzw, texture[1], RECT;
TEX x2, at23, texture[2], RECT;
TEX x3, at23.zwzw, texture[3], RECT;

ADD even_sum, x0, x2;
SUB even_difference, x0, x2;
ADD odd_sum, x1, x3;
SUB odd_difference, x1, x3;
MUL even_sum, even_sum, scale.x;
MUL even_difference, even_difference, scale.x;

MAD result.color[0], odd_sum, scale.y, even_sum;
MAD result.color[2], -odd_sum, scale.y, even_sum;
SWZ turned, odd_difference, y, -x, w, -z; # times -i
MAD result.color[1], turned, scale.y, even_difference;
MAD result.color[3], -turned, scale.y, even_difference;
END
