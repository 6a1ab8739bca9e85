!!ARBfp1.0
# One light on a bump-mapped surface, in tangent space, with a gloss map in the diffuse alpha.
ATTRIB uv = fragment.texcoord[0];
ATTRIB to_light = fragment.texcoord[1];
ATTRIB to_eye = fragment.texcoord[2];
PARAM light_colour = program.local[0];
PARAM surface = program.local[1]; # shininess, 1 / radius^2, ambient
TEMP normal, light, halfway, albedo, terms, colour;

TEX albedo, uv, texture[0], 2D;
TEX normal, uv, texture[1], 2D;
MAD normal.xyz, normal, 2, -1;
DP3 light.w, to_light, to_light;
MAD_SAT terms.w, -light.w, surface.y, 1;
RSQ light.w, light.w;
MUL light.xyz, to_light, light.w;
DP3 halfway.w, to_eye, to_eye;
RSQ halfway.w, halfway.w;
MAD halfway.xyz, to_eye, halfway.w, light;
DP3 halfway.w, halfway, halfway;
RSQ halfway.w, halfway.w;
MUL halfway.xyz, halfway, halfway.w;
DP3_SAT terms.x, normal, light;
DP3_SAT terms.y, normal, halfway;
POW terms.y, terms.y, surface.x;
MUL terms.y, terms.y, albedo.w;
MAD colour, albedo, terms.x, terms.y;
MUL colour, colour, light_colour;
MUL colour, colour, terms.w;
MAD result.color.xyz, albedo, surface.z, colour;
MOV result.color.w, 1;
END
