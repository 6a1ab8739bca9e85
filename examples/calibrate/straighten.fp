!!ARBfp1.0
# x + bend * x * x
PARAM bend = program.local[0];
TEMP x, square;
TEX x, fragment.texcoord[0], texture[0], RECT;
MUL square, x, x;
MAD result.color, bend, square, x;
END
