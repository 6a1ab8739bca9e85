!!ARBfp1.0
# One output of a radix-4 butterfly, for transforms too short to cut into four parts:
# x0 + w^2 x2 + w (x1 + w^2 x3), where w is the twiddle times this output's factor, 1, -i, -1 or i.

ATTRIB path = fragment.texcoord[0]; # xy: the first input, less its jumps; zw: counts of jumps
ATTRIB table_at = fragment.texcoord[1]; # zw: this output's factor, plus 0.5
PARAM jumps = program.local[0]; # how far one jump of each kind moves an input
PARAM offsets = program.local[1]; # from the first input to the second and to the third
PARAM scale = program.local[2];
TEMP taken, at01, at23, x0, x1, x2, x3, twiddles, turn, sines, turned;

FLR taken, path.zwzw;
MAD at01, taken.x, jumps.xyxy, path.xyxy;
MAD at01, taken.y, jumps.zwzw, at01;
ADD at01.zw, at01, offsets.xyxy;
ADD at23, at01, offsets.zwzw;
TEX x0, at01, texture[0], RECT;
TEX x1, at01.zwzw, texture[0], RECT;
TEX x2, at23, texture[0], RECT;
TEX x3, at23.zwzw, texture[0], RECT;
TEX twiddles, table_at, texture[1], RECT;
MUL x0, x0, scale;
MUL x1, x1, scale;
MUL x2, x2, scale;
MUL x3, x3, scale;

# w is multiplied by the output's factor once, and w^2 twice.
FLR turn, table_at.zwzw;
SWZ sines, turn, -y, y, -y, y;
MUL turned, twiddles.yxwz, sines;
MAD twiddles, twiddles, turn.x, turned;
MUL turned, twiddles.yxwz, sines;
MAD twiddles.zw, twiddles, turn.x, turned;

SWZ sines, twiddles, -w, w, -w, w;
MAD x0, x2, twiddles.z, x0;
MAD x0, x2.yxwz, sines, x0;
MAD x1, x3, twiddles.z, x1;
MAD x1, x3.yxwz, sines, x1;
SWZ sines, twiddles, -y, y, -y, y;
MAD x0, x1, twiddles.x, x0;
MAD result.color, x1.yxwz, sines, x0;
END
