#!/bin/bash
# What migrate calls verified, what it writes as a tolerance, and what it refuses to call rounding.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"

# port DATA COMMANDS [OUTPUT]: a pipeline of one row of RGBA texels, which uploads to a, reads b,
# and has a program for each shader in the folder p.
port() {
    local programs
    programs=$(cd p && for file in *.frag; do printf '%s: %s, ' "${file%.frag}" "$file"; done)
    cat >p/pipeline.yaml <<END
version: 1
inputs: {x: {data: $1, type: float32}}
outputs: {y: {like: x${3:+, $3}}}
textures: {a: {size: [x.size / 4, 1]}, b: {like: a}, c: {like: a}}
programs: {$programs}
commands: [upload: {from: x, to: a}, $2, read: {from: b, to: y}]
END
}
# shader NAME BODY: the body sees the texel x, and leaves its result there.
shader() {
    printf '%s\n' 'uniform sampler2DRect t; uniform int taps; uniform float gain;' \
        'void main() { vec4 x = texture2DRect(t, gl_TexCoord[0].xy);' "$2" 'gl_FragColor = x; }' \
        >"p/$1.frag"
}
draw() { echo "draw: {program: $1, textures: {t: $2}, to: $3${4:+, uniforms: {$4\}}}"; }
last_line() { output=$(tail -n 1 <<<"$output"); }

mkdir p
shader scale 'x *= gain;'
shader shift 'x += gain;'
shader root 'x = sqrt(x);'
shader creep 'for (int i = 0; i < taps; i++) x += 1e-12 * gain;'
shader walk 'for (float i = 0.0; i < x.a; i += 1.0) { if (x.b < 0.0) discard; x.r += 1e-12; }'
fixed=(--step pack --pack fixed16:1/256 -o new)
small='[0.3, 1.7, -2.1, 9.9, 5.55, 6.66, -7.77, 8.88]'

# Saturation fails wherever it happens, also if it cancels later, and whatever the tolerance.
port '[1, 2, 3, 4, 5, 6, 100, 8]' "$(draw scale a c 'gain: 1.2801'), $(draw scale c b 'gain: 0')"
expect 1 glstep migrate p "${fixed[@]}" --tolerance 0.5
says "saturates 1 value of the texture 'c': (1, 0).b is 128.0"
never_says "--tolerance accepts"
# A case's steps are watched in the same way.
echo 'version: 1
cases: [{name: narrow, pipeline: ., pack: "fixed16:1/256", goldens: {y: y.txt}}]' >p/cases.yaml
echo 0 0 0 0 0 0 0 0 >p/y.txt
expect 1 glstep check p --step pack
says "the step saturates 1 value of the texture 'c'"
rm p/cases.yaml
port '[1, 2, 3, 4, 5, -129, 7, 8]' "$(draw scale a b 'gain: 0')"
expect 1 glstep migrate p "${fixed[@]}"
says "texture 'a': (1, 0).g is -129"
port '[1, 2, 3, 4]' "clear: {texture: c, value: [0, 0, 200, 0]}, $(draw scale c b 'gain: 0')"
expect 1 glstep migrate p "${fixed[@]}"
says "texture 'c': (0, 0).b is 200"
port '[1, 4, -9, 16]' "$(draw root a b)"
expect 1 glstep migrate p "${fixed[@]}"
says "texture 'b': (0, 0).b is"
# In the middle of a loop, and for each encoding of whole numbers.
for step in uint8:-2 int8:127 uint32:-2 int32:4294967296; do
    port '[1, 1, 1, 1]' "{repeat: 2, commands: [$(draw shift a c "gain: ${step#*:}"),
        $(draw scale c a 'gain: 0'), $(draw scale a c 'gain: 1')]}, $(draw scale c b 'gain: 1')"
    expect 1 glstep migrate p --step pack --pack "${step%:*}" -o new
    says "of the texture 'c'"
    says "and ${step%:*} holds"
done
# A sort's filler, the largest float, does as well at the end of the range.
expect 0 glstep migrate "$SOURCE_DIR/examples/sort" --step pack --pack data=fixed16:1/256 -o new
# The ends of the range fit.
port '[-128, 127.99609375, 0, 1]' "$(draw scale a b 'gain: 1')"
expect 0 glstep migrate p "${fixed[@]}"
last_line
says "verified at gl20, while fixed16 values stay from -128 to 127.9960938"
if grep -E 'tolerance|bound' new/pipeline.yaml; then fail 'the same bits need no tolerance'; fi

# Rounding is verified, and its measured size is all the leeway that the new pipeline gets.
port "$small" "$(draw scale a b 'gain: 0.7')"
expect 0 glstep migrate p --to gles2 --pack fixed16:1/256 -o new
last_line
says "verified at gles2 to within 0.00"
grep -q 'bound: {absolute: 0.00[0-9]*}' new/pipeline.yaml || fail 'no measured bound'
# agree STATUS: run, check, diff and the emitted self-test give one verdict.
agree() {
    expect "$1" glstep run new -o out
    expect "$1" glstep check new --level gles2
    expect "$1" glstep diff new@cpu new
    expect 0 glstep emit new -o emitted
    expect 0 env MAKEFLAGS= make -s -C emitted CFLAGS=-O0 LDFLAGS=
    expect "$1" emitted/selftest
}
agree 0
sed -i 's/gain: 0.7/gain: 0.7006/' new/pipeline.yaml
agree 1

# Half a unit a pass does not excuse the loss of a channel, or a drift of many passes.
port '[0.0011, 50, 60, 70, 0.0013, 55, 65, 75]' "$(draw scale a b 'gain: 1')"
expect 1 glstep migrate p "${fixed[@]}"
says "the channel r of 'b' is lost"
port '[1, 1, 1, 1]' "{repeat: 60, commands: [$(draw scale a b 'gain: 0.999'), swap: [a, b]]}"
expect 1 glstep migrate p "${fixed[@]}"
says "relative L2 error is 0.06"
# A rounding that tips a comparison is wrong in one value, however many others are right.
shader test 'x.r += x.r > 100.0 ? 3.0 : 0.0;'
awk 'BEGIN { for (i = 0; i < 512; i++) print (i == 9 ? 100.001 : 90), 90, 90, 90 }' >p/x.txt
port x.txt "$(draw test a b)"
expect 1 glstep migrate p "${fixed[@]}"
says "number 36 is 100, where 103.00"
# What the user accepts is said, and written as measured.
expect 0 glstep migrate p "${fixed[@]}" --tolerance 0.01
last_line
says "under --tolerance 0.01"
grep -q 'tolerance: 0.0007' new/pipeline.yaml || fail 'the tolerance is not the measured one'
expect 0 glstep run new -o out

# A loop that is cut short fails, even if no bit of the result shows it.
port "$small" "$(draw creep a b 'gain: 1, taps: {int: 9}')"
expect 1 glstep migrate p --to gles2 --loop-limit 8 --tolerance 0.1 -o new
says "cuts the loop at creep.frag:3 short in 2 texels"
expect 0 glstep migrate p --to gles2 --loop-limit 9 --keep -o new
last_line
says ", while taps <= 9"
port '[1, 0, 0, 4, 1, 0, 0, 5, 1, 0, -1, 99]' "$(draw walk a c), $(draw scale c b 'gain: 1')"
expect 1 glstep migrate p --to gles2 --loop-limit 4 -o new
says "short in 1 texel: (1, 0) needs 5 trips, and --loop-limit is 4"
# The third texel is discarded in its first trip.
expect 0 glstep migrate p --to gles2 --loop-limit 5 -o new
says "while the loop at walk.frag:3 makes at most 5 trips"
echo 'uniform int taps; void main() { gl_Position = ftransform(); gl_TexCoord[0] = gl_MultiTexCoord0;
    for (int i = 1; i <= taps; i++) gl_TexCoord[0].x += 1e-6; }' >p/drift.vert
port "$small" "$(draw scale a b 'gain: 1, taps: {int: 4}')"
sed -i 's/scale: scale.frag/scale: {vertex: drift.vert, fragment: scale.frag}/' p/pipeline.yaml
expect 1 glstep migrate p --to gles2 --loop-limit 3 -o new
says "cuts a loop of drift.vert short"
expect 0 glstep migrate p --to gles2 --loop-limit 4 -o new
says "while taps <= 4"

# Two steps that each keep to the tolerance are held to the source together.
# Here 1100.63 becomes 1100.75 as fixed16, and then 1101 in mediump.
port '[1100.63, 1100.63, 1100.63, 1100.63]' "$(draw scale a b 'gain: 1')"
coarse=(--to gles2 --profile mali-400 --pack fixed16:1/4 -o new)
expect 1 glstep migrate p "${coarse[@]}" --tolerance 2.7e-4
says "together they take the output 'y' too far from the source's"
expect 0 glstep migrate p "${coarse[@]}" --tolerance 3.5e-4

# Seeded inputs prove less, and the last line says so.
port "$small" "$(draw shift a b 'gain: 1')"
sed -i 's/{data: .*, type/{shape: [8], type/' p/pipeline.yaml
expect 0 glstep migrate p --to gl20 -o new
last_line
says "verified at gl20, on seeded noise only"

# A "no data" mark in a golden hides nothing from a stored tolerance, and decimal text is met.
port '[1e30, 0.1, 0.2, 0.3]' "$(draw scale a b 'gain: 1')" 'golden: [1e30, 0.1, 0.2, 0.3]'
expect 0 glstep run p -o out
port '[1e30, 0.1, 0.2, 0.4]' "$(draw scale a b 'gain: 1')" 'golden: [1e30, 0.1, 0.2, 0.3], tolerance: 1e-3'
expect 1 glstep run p -o out
says "the first is number 3"
port "$small" "$(draw scale a b 'gain: 1')" 'bound: {absolute: -1}'
expect 2 glstep run p -o out
says "0 or more"

# A driver's regrouping is not blamed on mediump, which desktop GL does not have.
shader shift 'x = (x + gain) - gain * (x / x);'
port '{random: 5, shape: 64}' "$(draw shift a b 'gain: 0')"
mv p exact && cp -r exact p && sed -i 's/gain: 0/gain: 4000/' p/pipeline.yaml
expect 1 glstep diff exact p
says "regroup"
never_says "highp"

# Advice on positions is about what the shader uses.
port '{random: 5, shape: 16384}' "$(draw root a b)"
shader root ''
sed -i 's|1\]}, b|1], format: rgba8}, b|' p/pipeline.yaml
expect 1 glstep migrate p --to gles2 --profile mali-400 -o new
says "texture coordinates are mediump"
never_says "gl_FragCoord"

# Mesa regroups this sum once its rectangle is a 2D texture, and ties then round the other way. That
# is no pass, and the failure names the tightest way out.
mkdir tie
cat >tie/blur.frag <<'END'
uniform sampler2DRect image;
#define at(x, y) texture2DRect(image, gl_TexCoord[0].xy + vec2(x, y))
void main() {
    gl_FragColor = (4. * at(0., 0.) + 2. * (at(0., -1.) + at(-1., 0.) + at(1., 0.) + at(0., 1.)) +
                    at(-1., -1.) + at(1., -1.) + at(-1., 1.) + at(1., 1.)) / 16.;
}
END
echo 'version: 1
inputs: {x: {data: {random: 1, shape: [64, 64, 4]}, type: uint8}}
outputs: {y: {like: x}}
textures: {a: {size: [64, 64], format: rgba8}, b: {like: a}}
programs: {blur: blur.frag}
commands:
  - upload: {from: x, to: a}
  - draw: {program: blur, textures: [a], to: b}
  - read: {from: b, to: y}' >tie/pipeline.yaml
expect 1 glstep migrate tie --step normalize -o tied
says "give 'y' \`bound: {absolute: 1}\`"
sed -i 's/y: {like: x/&, bound: {absolute: 1}/' tie/pipeline.yaml
expect 0 glstep migrate tie --step normalize -o tied
says "to within 1 a value, under the tolerance of 'y'"
