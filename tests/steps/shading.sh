#!/usr/bin/env bash
# Fog, combiners, generated coordinates, the modes of lighting and clip planes go through capture,
# a step of their own, and emit. The program's own pixels are the golden.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

steps=(fog combine texgen lighting clip)
cc "$SOURCE_DIR/tests/steps/shading.c" -o shading -lglut -lGL -lm
expect 0 glstep capture -o old -- ./shading "${steps[@]}" materials
says 'reproduces the reference values exactly'
expect 0 glstep check old --step fog

expect 0 glstep migrate old --to glsc2 --keep -o new
for step in "${steps[@]}"; do says $'\n'"$step "; done
says 'verified at glsc2 to within 1 a value'
never_says 'under the tolerance'

expect 0 glstep emit old --level gl13 -o port-gl13
expect 0 glstep emit new --level glsc2 -o port-glsc2
passes_self_test port-*

# A wrong formula in each step's shaders fails that step's output, and no other.
cp -r new/stages/*-clip wrong
sed -i 's/exp(-depth \* depth)/exp(-depth)/; s/4.0 \* dot/2.0 * dot/; s/< 0.0)/< -0.1)/' wrong/*.frag
sed -i 's/view - 2.0/view - 1.9/; s/direction - unit(eye)/direction + unit(eye)/' wrong/*.vert
expect 1 glstep run wrong -o out
for output_number in 1 2 3 4 5; do
    grep -q "output$output_number.*DIFFERS" <<<"$output" || fail "output$output_number is let through:"$'\n'"$output"
done
grep -q 'output6.*the same as its golden' <<<"$output" || fail "output6 has none of the faults:"$'\n'"$output"

# Colour material in its usual mode, and glMaterial inside a block, need no step of their own.
expect 0 glstep capture -o plain -- ./shading materials
expect 2 glstep check plain --step fog,combine,texgen,lighting,clip
says 'no chosen case has a chosen stage'

expect 2 glstep capture -o mixed -- ./shading mixed
says 'can differ in only one colour of their material'

expect 1 glstep lint --level glsc2 "$SOURCE_DIR/tests/steps/shading.c"
for promise in GL_FOG:fog GL_DOT3_RGB:combine GL_TEXTURE_LOD_BIAS:combine glTexGeni:texgen \
    GL_LIGHT_MODEL_TWO_SIDE:lighting GL_COLOR_SUM:lighting glClipPlane:clip GL_RESCALE_NORMAL:builtins; do
    grep -q ": ${promise%:*}: .*\[${promise#*:}\]" <<<"$output" || fail "lint does not say $promise"
done
