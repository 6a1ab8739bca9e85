!!ARBfp1.0
# One output of a radix-2 butterfly, for transforms too short to cut into four parts.

ATTRIB path = fragment.texcoord[0]; # xy: the first input, less its jumps; zw: counts of jumps
ATTRIB output_at = fragment.texcoord[1]; # z: this output's sign, plus 0.5
PARAM jumps = program.local[0]; # how far one jump of each kind moves an input
PARAM offsets = program.local[1]; # from the first input to the second
PARAM scale = program.local[2];
TEMP taken, at01, x0, x1, turn;

FLR taken, path.zwzw;
MAD at01, taken.x, jumps.xyxy, path.xyxy;
MAD at01, taken.y, jumps.zwzw, at01;
ADD at01.zw, at01, offsets.xyxy;
TEX x0, at01, texture[0], RECT;
TEX x1, at01.zwzw, texture[0], RECT;
MUL x0, x0, scale;
MUL x1, x1, scale;

FLR turn, output_at.z;
MAD result.color, x1, turn, x0;
END
