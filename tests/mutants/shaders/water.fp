!!ARBfp1.0
# Rippled water: a projected view of the bed, and the sky from a cube map, mixed by Fresnel's term.
ATTRIB uv = fragment.texcoord[0];
ATTRIB screen = fragment.texcoord[1];
ATTRIB to_eye = fragment.texcoord[2];
PARAM wave = program.local[0]; # the time, and the strength of the ripples
PARAM tint = program.local[1];
TEMP phase, normal, eye, at, bed, sky, fresnel;

MAD phase, uv, {12, 9, 0, 0}, wave.x;
SIN normal.x, phase.x;
COS normal.z, phase.y;
MUL normal.xz, normal, wave.y;
MOV normal.y, 1;
DP3 eye.w, to_eye, to_eye;
RSQ eye.w, eye.w;
MUL eye.xyz, to_eye, eye.w;
MOV at, screen;
MAD at.xy, normal.xzxz, screen.w, at;
TXP bed, at, texture[0], 2D;
DP3 fresnel.x, normal, eye;
ADD fresnel.y, fresnel.x, fresnel.x;
MAD at.xyz, normal, fresnel.y, -eye;
TEX sky, at, texture[1], CUBE;
SUB_SAT fresnel.x, 1, fresnel.x;
POW fresnel.x, fresnel.x, {5}.x;
MAD fresnel.x, fresnel.x, 0.9, 0.1;
MUL bed, bed, tint;
LRP result.color, fresnel.x, sky, bed;
END
