!!ARBfp1.0
# Planar YUV 4:2:0 to RGB, with brightness, contrast and gamma. Odd lines may be dimmed.
ATTRIB here = fragment.texcoord[0];
PARAM picture = program.local[0]; # brightness, contrast, 1 / gamma, the dimming
PARAM to_red = {1.164, 0, 1.596};
PARAM to_green = {1.164, -0.392, -0.813};
PARAM to_blue = {1.164, 2.017, 0};
TEMP chroma_at, yuv, rgb, line;

MUL chroma_at, here, 0.5;
TEX yuv.x, here, texture[0], RECT;
TEX yuv.y, chroma_at, texture[1], RECT;
TEX yuv.z, chroma_at, texture[2], RECT;
SUB yuv.xyz, yuv, {0.0625, 0.5, 0.5};
MAD yuv.x, yuv.x, picture.y, picture.x;
DP3_SAT rgb.x, yuv, to_red;
DP3_SAT rgb.y, yuv, to_green;
DP3_SAT rgb.z, yuv, to_blue;
POW rgb.x, rgb.x, picture.z;
POW rgb.y, rgb.y, picture.z;
POW rgb.z, rgb.z, picture.z;
MUL line.x, fragment.position.y, 0.5;
FRC line.x, line.x;
SGE line.x, line.x, 0.5;
MAD line.x, line.x, -picture.w, 1;
MUL result.color.xyz, rgb, line.x;
MOV result.color.w, 1;
END
