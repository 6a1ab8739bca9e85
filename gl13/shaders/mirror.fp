!!ARBfp1.0
# Joins each bin a with the conjugate b of its mirror image: (a + b) / 2 + w (a - b) / 2.
# The images of a texel's two bins lie in two texels.

ATTRIB place = fragment.texcoord[0]; # xy: the source block's first texel; zw: this texel
ATTRIB table_origin = fragment.texcoord[1];
PARAM target = program.local[0];      # 1, the block's width, texels in a row, 1 / those
PARAM spectrum = program.local[1];    # texels in a row, rows, and 1 / each
PARAM points_fold = program.local[2]; # the block's width and height, 1 / width, 1 / area
PARAM extra_fold = program.local[3];  # the same for the table
PARAM conjugate_half = {0.5, -0.5, 0.5, -0.5};
TEMP index, bin, at, second_at, table_at, own, partner, second, twiddles, sum, sines;

# bin: this texel's column and row, then those of its mirror image.
FLR index, place.zwzw;
MAD index.x, index.y, target.y, index.x;
MUL bin.y, index.x, target.w;
FLR bin.y, bin.y;
MAD bin.x, -bin.y, target.z, index.x;
MUL bin.zw, -bin.xyxy, spectrum;
FRC bin.zw, bin;
MUL bin.zw, bin, spectrum.xyxy;

# index: of this texel, and of the images of its first and second bins.
MAD index.xy, bin.ywyw, spectrum.x, bin.xzxz;
SUB index.z, spectrum.x, bin.x;
MAD index.z, bin.w, spectrum.x, index.z;
SUB index.z, index.z, 1;

MUL at, index.xxyy, points_fold.zwzw;
FRC at, at;
MUL at, at, points_fold.xyxy;
FLR at, at;
ADD at, at, place.xyxy;
MUL second_at, index.z, points_fold.zwzw;
FRC second_at, second_at;
MUL second_at, second_at, points_fold.xyxy;
FLR second_at, second_at;
ADD second_at, second_at, place.xyxy;
MUL table_at, bin.x, extra_fold.zwzw;
FRC table_at, table_at;
MUL table_at, table_at, extra_fold.xyxy;
FLR table_at, table_at;
ADD table_at, table_at, table_origin.xyxy;
TEX own, at, texture[0], RECT;
TEX partner, at.zwzw, texture[1], RECT;
TEX second, second_at, texture[1], RECT;
TEX twiddles, table_at, texture[2], RECT;
MOV partner.zw, second;

MUL own, own, 0.5;
MUL partner, partner, conjugate_half;
ADD sum, own, partner;
SUB own, own, partner;
SWZ sines, twiddles, -y, y, -w, w;
MAD sum, own, twiddles.xxzz, sum;
MAD result.color, own.yxwz, sines, sum;
END
