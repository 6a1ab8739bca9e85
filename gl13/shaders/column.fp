!!ARBfp1.0
# Column 0 of an inverse mirror pass: (a + b) / 2 + i (a - b) / 2, where a and b are the symmetric
# parts of the spectrum's first and last columns.

ATTRIB place = fragment.texcoord[0]; # xy: the source block's first texel; zw: this texel
ATTRIB last_origin = fragment.texcoord[1];
PARAM target = program.local[0];      # 1, the block's width, texels in a row, 1 / those
PARAM spectrum = program.local[1];    # texels in a row, rows, and 1 / each
PARAM points_fold = program.local[2]; # the block's width and height, 1 / width, 1 / area
PARAM extra_fold = program.local[3];  # the same for the last column
TEMP index, bin, at, last_at, first, first_image, last, last_image, sum, turned;

# bin: this texel's column and row, then those of its mirror image.
FLR index, place.zwzw;
MAD index.x, index.y, target.y, index.x;
MUL bin.y, index.x, target.w;
FLR bin.y, bin.y;
MAD bin.x, -bin.y, target.z, index.x;
MUL bin.zw, -bin.xyxy, spectrum;
FRC bin.zw, bin;
MUL bin.zw, bin, spectrum.xyxy;
KIL -bin.x;

MUL index, bin.yyww, spectrum.x;
MUL at, index, points_fold.zwzw;
FRC at, at;
MUL at, at, points_fold.xyxy;
FLR at, at;
ADD at, at, place.xyxy;
MUL last_at, bin.yyww, extra_fold.zwzw;
FRC last_at, last_at;
MUL last_at, last_at, extra_fold.xyxy;
FLR last_at, last_at;
ADD last_at, last_at, last_origin.xyxy;
TEX first, at, texture[0], RECT;
TEX first_image, at.zwzw, texture[1], RECT;
TEX last, last_at, texture[2], RECT;
TEX last_image, last_at.zwzw, texture[2], RECT;

SWZ first_image, first_image, x, -y, z, -w;
SWZ last_image, last_image, x, -y, z, -w;
ADD first, first, first_image;
ADD last, last, last_image;
ADD sum, first, last;
SUB first, first, last;
SWZ turned, first, -y, x, -w, z; # times i
ADD sum, sum, turned;
MUL result.color, sum, 0.25;
END
