!!ARBfp1.0
# x, kept from `least` to `greatest`
PARAM least = program.local[0];
PARAM greatest = program.local[1];
TEMP x;
TEX x, fragment.texcoord[0], texture[0], RECT;
MAX x, x, least;
MIN result.color, x, greatest;
END
