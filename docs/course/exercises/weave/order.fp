!!ARBfp1.0
OPTION ARB_draw_buffers;
# The lower and the higher of a texel and the one above it. A texel below `least` writes nothing.
PARAM least = program.local[0];
TEMP at, here, above, margin;
TEX here, fragment.texcoord[0], texture[0], RECT;
SUB margin, here.x, least.x;
KIL margin;
ADD at, fragment.texcoord[0], {0, 1, 0, 0};
TEX above, at, texture[0], RECT;
MIN result.color[0], here, above;
MAX result.color[1], here, above;
END
