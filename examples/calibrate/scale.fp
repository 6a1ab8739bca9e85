!!ARBfp1.0
# gain * x + offset
PARAM gain = program.local[0];
PARAM offset = program.local[1];
TEMP x;
TEX x, fragment.texcoord[0], texture[0], RECT;
MAD result.color, gain, x, offset;
END
