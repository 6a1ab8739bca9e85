!!ARBfp1.0
TEMP x;
TEX x, fragment.texcoord[0], texture[0], RECT;
MUL result.color, x, fragment.texcoord[1].x;
END
