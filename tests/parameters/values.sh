#!/bin/bash
# --set, and what migrate verifies of a pipeline with parameters.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
decay=$SOURCE_DIR/examples/decay
samples=$SOURCE_DIR/tests/parameters/pipelines

expect 0 glstep migrate "$decay" --to glsc2 -o decay
says 'verified at other values too: 8 at the ends of the ranges, and 3 seeded between them'
says 'length: from 1 to 4096'
says 'verified at glsc2, at the defaults and 11 other sets of values'
never_says while

# The port and its source agree with arithmetic at new values. An input's shape sets the length.
/usr/bin/python3 -c '
import numpy
x, y = numpy.random.default_rng(1).uniform(-1, 1, (2, 131)).astype("f")
numpy.save("x.npy", x), numpy.save("y.npy", y), numpy.save("long.npy", numpy.zeros(4097, "f"))
numpy.save("due.npy", x + (y - x) * 0.5 ** 7)'
for pipeline in "$decay" decay; do
    expect 0 glstep run "$pipeline" --set rate=0.5 --set turns=7 --input x=x.npy --input y=y.npy -o out
    /usr/bin/python3 -c '
import numpy
numpy.testing.assert_allclose(numpy.load("out/result.npy"), numpy.load("due.npy"), atol=1e-6)'
done
expect 2 glstep run decay --input x=long.npy -o out
says "the input 'x' has the shape (4097,): 'length' runs from 1 to 4096"
expect 2 glstep run decay --set length=5 --input x=x.npy -o out
says "'x' has the shape (5,), but its array is (131,)"

# The goldens hold at the defaults only.
expect 0 glstep run decay --set turns=3 -o out
says 'the same as its golden'
expect 0 glstep run decay --set turns=4 -o out
never_says golden
expect 0 glstep migrate "$decay" --step glsl --set turns=4 -o other
grep -q 'turns: {type: int, default: 4, range: \[0, 40\]}' other/pipeline.yaml
expect 0 glstep emit decay --set rate=1 -o port
grep -q 'rate: from 0 to 1, at first 1' port/decay.h

# Sizes, a packed clear and a copy; then the fixed stages. The C computes each formula by itself.
expect 0 glstep migrate "$samples/sizes" --to glsc2 -o sizes
says 'w: from 4 to 21'
expect 0 glstep migrate "$samples/scene" --to glsc2 -o scene
says 'while sun[3] = 0'
expect 2 glstep run scene --set sun=0,0,1,1 -o out
says 'break the condition sun[3] = 0, so that light 0 is a direction'
for name in sizes scene; do
    expect 0 glstep emit "$name" -o "$name-port"
    expect 0 make -C "$name-port" CFLAGS=-O0 LDFLAGS= check
    says 'at values between'
    says 'at the high ends'
done

# A port that is right at the defaults and wrong elsewhere fails, and nothing is written.
mkdir p
cat >p/pipeline.yaml <<'END'
version: 1
parameters: {gain: {default: 1, range: [0, 64]}}
inputs: {x: [1, 2, 3, 4]}
outputs: {y: {like: x}}
textures: {a: {size: [1, 1]}, b: {like: a}}
programs: {scale: "!!ARBfp1.0\nTEMP x;\nTEX x, 0.5, texture[0], RECT;\nMUL result.color, x, program.local[0];\nEND\n"}
commands: [upload: {from: x, to: a}, draw: {program: scale, textures: a, to: b, local: {0: gain}}, read: {from: b, to: y}]
END
expect 1 glstep migrate p --step pack --pack fixed16:1/256 -o new
says 'This is at gain = 64'
says Saturation
sed -i 's/\[0, 64\]/[0, 3]/' p/pipeline.yaml
expect 1 glstep migrate p --to gles2 --pack uint8 -o new
says "the step 'pack' changes the output 'y'"
[ ! -e new ] || fail 'a pipeline was written'

# A test vector's golden is held to as well, also where --set asks for its values.
echo 'vectors: {twice: {set: {gain: 2}, arrays: {y: [2, 4, 6, 9]}}}' >>p/pipeline.yaml
expect 1 glstep migrate p --to gles2 -o new
says "This is at the test vector 'twice'"
expect 1 glstep run p --set gain=2 -o out
says 'DIFFERS from its golden'
sed -i -e 's/x: \[1, 2, 3, 4\]/x: {shape: [4]}/' -e 's/arrays: {/&x: [1, 2, 3, 4], /' p/pipeline.yaml
expect 1 glstep migrate p --to gles2 -o new
says "This is at the test vector 'twice'"
