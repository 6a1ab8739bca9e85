!!ARBfp1.0
# The lower or the higher value, by a pattern that repeats every four rows, times a gain.
TEMP row, pattern, low, high, chosen;
MUL row, fragment.texcoord[0].y, 0.25;
TEX pattern, row, texture[2], 1D;
TEX low, fragment.texcoord[0], texture[0], RECT;
TEX high, fragment.texcoord[0], texture[1], RECT;
LRP chosen, pattern.x, high, low;
MUL result.color, chosen.x, fragment.color.x;
END
