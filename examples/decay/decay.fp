!!ARBfp1.0
PARAM rate = program.local[0];
TEMP x, y;
TEX x, fragment.texcoord[0], texture[0], RECT;
TEX y, fragment.texcoord[0], texture[1], RECT;
SUB x, x, y;
MAD result.color, x, rate, y;
END
