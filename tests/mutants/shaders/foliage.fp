!!ARBfp1.0
# Leaves: an alpha test, a light map at double strength, and fog by the square of the distance.
PARAM fog = program.local[0]; # the colour, and the density
PARAM cutoff = program.local[1];
PARAM log2_e = 1.442695;
TEMP leaf, light, test, haze;

TEX leaf, fragment.texcoord[0], texture[0], 2D;
TEX light, fragment.texcoord[1], texture[1], 2D;
MUL leaf, leaf, fragment.color;
SUB test, leaf.w, cutoff.x;
KIL test;
MUL leaf.xyz, leaf, light;
ADD_SAT leaf.xyz, leaf, leaf;
MUL haze.x, fog.w, fragment.fogcoord.x;
MUL haze.x, haze.x, haze.x;
MUL haze.x, haze.x, log2_e.x;
EX2_SAT haze.x, -haze.x;
LRP result.color.xyz, haze.x, leaf, fog;
MOV result.color.w, leaf.w;
END
