!!ARBfp1.0
# Radix-2 butterflies with no twiddles, one in xy and one in zw.
OPTION ARB_draw_buffers;

ATTRIB path = fragment.texcoord[0]; # xy: the first input, less its jumps; zw: counts of jumps
PARAM jumps = program.local[0]; # how far one jump of each kind moves an input
PARAM offsets = program.local[1]; # from the first input to the second
PARAM scale = program.local[2];
TEMP taken, at01, x0, x1;

FLR taken, path.zwzw;
MAD at01, taken.x, jumps.xyxy, path.xyxy;
MAD at01, taken.y, jumps.zwzw, at01;
ADD at01.zw, at01, offsets.xyxy;
TEX x0, at01, texture[0], RECT;
TEX x1, at01.zwzw, texture[1], RECT;
MUL x0, x0, scale;
MUL x1, x1, scale;

ADD result.color[0], x0, x1;
SUB result.color[1], x0, x1;
END
