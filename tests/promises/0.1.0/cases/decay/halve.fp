!!ARBfp1.0
TEMP x;
TEX x, fragment.texcoord[0], texture[0], RECT;
MAD result.color, x, program.local[0], 1;
END
