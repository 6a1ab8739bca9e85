#!/usr/bin/env bash
# glstep verify pairs read-backs with outputs by content and shape, and passes no wrong port.
# shellcheck source=tests/verify/common.sh
. "$(dirname "$0")/common.sh"

twice='=x * 2.0'
turned='=texture2D(t, vec2(uv.x, 1.0 - uv.y)) * 2.0'

echo '== One output of floats'
original "$twice" read
right "$twice" read && says 'the same values' && never_says note
right es '=x / 3.0' read '=x * 6.0' read && says 'within 1e-05' && says 'Extra, and not judged'
says 'float textures'
wrong '=x * 2.0001' read && says 'at pixel (0, 0), channel R'
with='--tolerance 1e-3' right '=x * 2.0001' read
wrong "$twice" && says 'the port read nothing back'
wrong "$twice" column && says 'no read-back that is left has its shape'
wrong "$twice" bgra read
wrong "$twice" uchar read

original '=(x + 1.0) - x - 1.0 + step(0.9, uv.x)' read
wrong '=1e-8 * x + step(0.9, uv.x)' read && says "give '--tolerance 1e-06'"

echo '== Pieces'
original "$twice" read
right "$twice" rows-down && says 'read-backs 1 to 8'
right "$twice" rows-one
right "$twice" tiles
wrong "$twice" rows-up && says 'give --flip'
with=--flip right "$turned" read

echo '== An earlier right read-back excuses no later wrong one'
wrong "$twice" read '=x + 0.5' read && says 'the later one counts'
wrong "$twice" read @0 rows
wrong "$twice" read half read && says 'cannot be judged'
wrong "$twice" '=x + 0.5' read @1 read
right "$twice" read @0 "$twice" read @0 corner

echo '== A port that no pipeline can hold still gets its verdict'
right clamp-depth "$twice" read
wrong clamp-depth '=x * 3.0' read && says 'It could not be traced' && says GL_DEPTH_CLAMP
# An unused draw counts as a pass. If no pipeline can hold it, the others are still traced.
wrong '=x + 1.0' @0 '=x * 3.0' read && says "first wrong:  pass 2 '"
wrong clamp-depth '=x + 1.0' clip-depth @0 '=x * 3.0' read && says 'first wrong:  pass'

echo '== Packed numbers'
wrong planes:0123 && says "right with '--decode float32'"
with='--decode float32' right es planes:0123 && says '4 planes'
with='--decode float32' right wide
with='--decode output1=float32' right interleaved
with='--decode float32' wrong planes:2103
with='--decode float32' wrong planes:012
with='--decode fixed16:1/4096' right fixed16
with='--decode fixed16:1/4095' wrong fixed16
with='--decode other=float32' verdict 2 wide && says "'other'"

echo '== Channels that tell nothing may be left out, but not be wrong'
original '=vec4(2.0 * x.r, 0.0, 0.0, 1.0)' read
with='--decode float32' right planes:0 && says 'only 1 of the 4 channels'
with='--decode float32' wrong planes:0123
wrong '=vec4(2.0 * x.r, 0.0, 0.0, 0.0)' read

echo '== Several outputs'
original "$twice" read read '=x + 1.0' read
right "$twice" '=x + 1.0' read @1 read read && says 'another order'
wrong "$twice" read '=x + 1.0' read && says 'stands for another output'
wrong "$twice" read read '=x + 0.5' read @1 into:2 '=x + 1.0' read
says 'the later one counts'
right "$twice" read read '=x + 0.5' read '=x + 0.5' read

echo '== An original that reads rows'
original "$twice" rows-up
right "$twice" rows-up
right "$twice" read && says "'output1' to 'output8'"
wrong "$turned" rows

echo '== Whole numbers are held to the unit'
original counts "$twice" read
wrong counts '=x * 2.0 + step(900000.0, x)' read

echo '== Bytes'
half='=0.5 * x + 0.5 * x.gbar'
original bytes "$half" rgb read
right bytes '=mix(x, x.gbar, 0.5)' read
right "$half" read
wrong bytes "$half + 0.6 / 255.0" read && says 'mean error'
wrong bytes "$half + vec4(2.0 / 255.0) * step(uv.x + uv.y, 0.1)" read
original bytes "$half" bgra float read
right es bytes "$half" read
original bytes '=0.25 * x' luminance read
right bytes '=0.25 * x' read && says 'R + G + B'
