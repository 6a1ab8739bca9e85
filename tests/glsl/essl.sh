#!/bin/bash
# The step essl keeps every bit, and what it writes is GLSL ES within Appendix A.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

source=$SOURCE_DIR/tests/glsl/essl
glslangValidator -c | sed -E 's/^(nonInductive|while|doWhile|general)([A-Za-z]*) 1/\1\2 0/' >appendix-a.conf

expect 2 glstep migrate "$source" --to gles2 -o refused
says 'limited.frag:'
says '--loop-limit'
[ ! -e refused ] || fail 'a refused migration wrote something'

# A limit that is too low is named.
expect 1 glstep migrate "$source" --to gles2 --loop-limit 2 -o cut
says "the step 'essl' cuts the loop at limited.frag:28 short"

expect 0 glstep migrate "$source" --to gles2 --loop-limit 8 --keep -o es
says '4 loops: cut off at the loop limit'
never_says 'values differ'
expect 0 glslangValidator appendix-a.conf es/*.vert es/*.frag
expect 0 glslangValidator -d es/stages/*-pack/*.vert es/stages/*-pack/*.frag
grep -q 'stop after 8 trips' es/pipeline.yaml || fail 'the pipeline does not record the limit'
grep -q '#define GAIN 0.5' es/names.frag || fail "the author's macro is gone"

# The test of gl_FragCoord can fail: with the mediump one, the wide picture is wrong.
sed -i 's/pixel_center(window_position)/floor(gl_FragCoord.xy) + 0.5/' es/wide.frag
expect 1 glstep run es -o out
says 'wide.npy: uint8 (3, 4000, 4), DIFFERS'

# What GLSL ES lacks is dropped with a note.
printf '#version 120\ncentroid varying vec4 eye;\nvoid main() { gl_Position = gl_ClipVertex = eye = gl_Vertex; }\n' >eye.vert
expect 0 glstep translate --to gles2 eye.vert
says 'gl_ClipVertex is dropped'
says 'is dropped, since GLSL ES lacks it'

# A shader that is one part of its stage translates, but cannot run.
echo 'float twice(float x) { return 2.0f * x; }' >part.frag
expect 0 glstep translate --to gl20 part.frag
says 'return 2.0 * x;'
expect 2 glstep translate --to gles2 part.frag
says 'no main()'
