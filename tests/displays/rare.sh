#!/usr/bin/env bash
# The corners of GL 1.x reach SC 2.0: layered textures, logic operations, converted pixels, X fonts
# and rounding that follows the window. The program's own frames are the goldens.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY
export LP_NUM_THREADS=0

cc -g "$SOURCE_DIR/tests/displays/rare.c" -o rare -lglut -lGL -lX11 -lm
expect 0 glstep capture -o old -- ./rare cubes volumes logic conversions stencil textures arrays font
says frame8
never_says 'show one colour only'
never_says 'top row first'
says 'GL_RGB8 stands in for GL_RGB5'
says 'stands in for an anisotropic one'
says 'lost its border texels'
says '(glLineWidth) did nothing: GL error'
expect 2 glstep run old --level gles2 -o out

expect 0 glstep migrate old --to glsc2 --keep -o sc
says '3 cube maps: the faces now lie in one 2D texture'
says '4 3D textures: the slices now lie in one 2D texture'
says 'the logic operation became blending'
says 'the shader now applies the logic operation'
says 'square points became triangles'
says 'verified at glsc2 to within 2 a value'
says 'while no primitives of one draw overlap under a logic operation'
expect 0 glstep emit sc -o port
passes_self_test port

echo '== A wrong formula fails its own frame'
cp -r sc/stages/*-layers wrong
sed -i 's/side.z \* direction.x/direction.x/; s/depth - low)/low + 1.0 - depth)/; s/step(128.0, d)/step(129.0, d)/' wrong/*.frag
expect 1 glstep run wrong -o out
[ "$(grep -o 'frame[0-9].*DIFFERS' <<<"$output" | cut -c6 | xargs)" = '1 2 3' ] || fail "not these: $output"

echo '== Faces that tie in depth'
expect 0 glstep capture -o ties -- ./rare ties
says 'holds its top row first'
says 'reproduces the reference values exactly'
expect 0 glstep migrate ties --to glsc2 -o ties-sc
expect 0 glstep verify ties -- ./rare ties
sed -i 's/bits: 00/bits: ff/' ties/pipeline.yaml
expect 1 glstep migrate ties --to gl20 -o never
says "first wrong:  pass 1 '"
says 'becomes (255, 255, 255) here'
expect 0 glstep capture -o offset -- ./rare offset
says 'divided by 256'

echo '== A port gets no stand-in that its original did not get'
expect 0 glstep capture -o coarse -- ./rare textures
expect 0 glstep verify coarse -- ./rare textures
sed 's/GL_RGB5,/GL_R3_G3_B2,/' "$SOURCE_DIR/tests/displays/rare.c" >coarser.c
cc coarser.c -o coarser -lglut -lGL -lX11 -lm
expect 1 glstep verify coarse -- ./coarser textures
says 'wrong pixels'

echo '== All that no step removes is listed at once, with its line'
expect 0 glstep capture -o obstacles -- ./rare obstacles
expect 2 glstep migrate obstacles --to glsc2 -o never
for lack in 'way to upload or sample depths' 'way to read or copy depths' 'blending by min or max'; do
    grep -q "No step removes this: .*rare.c:[0-9].*glsc2 has no $lack" <<<"$output" || fail "no '$lack' in: $output"
done

expect 1 glstep lint --level glsc2 "$SOURCE_DIR/tests/displays/rare.c"
for promise in glLogicOp:logic GL_XOR:logic GL_TEXTURE_CUBE_MAP:layers glTexImage3D:layers; do
    grep -q ": ${promise%:*}: .*\[${promise#*:}\]" <<<"$output" || fail "lint does not say $promise"
done
echo 'glCopyTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, 0, 0, 0, 0, 8, 8);
glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_CUBE_MAP_POSITIVE_X + i, 1, 0);
glEnable(GL_INDEX_LOGIC_OP); type = GL_INT_SAMPLER_3D;' >drawn.c
expect 1 glstep lint --level glsc2 drawn.c
for work in 'in glCopyTexSubImage2D' 'in glFramebufferTexture2D' GL_INDEX_LOGIC_OP GL_INT_SAMPLER_3D; do
    grep -q "$work: .*\[manual\]" <<<"$output" || fail "a step is promised for $work: $output"
done
