#!/bin/bash
# From an old program to one port for all its values: capture proposes the parameters, and the C
# must match the program at values that were never captured.
# shellcheck source=tests/support/script.sh
source "$(dirname "$0")/../support/script.sh"
unset DISPLAY
here=$SOURCE_DIR/tests/parameters

# use NAME: builds the emitted port, and links use_NAME.c with it in place of its self-test.
use() {
    expect 0 glstep migrate "$1-old/parametric" --to glsc2 -o "$1-new"
    verified=$output
    expect 0 glstep emit "$1-new" -o "$1-port"
    printf '#include "%s"\n' context.h "$1.h" | cat - "$here/use_$1.c" >"$1-port/selftest.c"
    expect 0 make -C "$1-port" CFLAGS=-O0 LDFLAGS= selftest
}

# The manual's sessions, which also build saxpy.
ln -s "$SOURCE_DIR/examples" .
# shellcheck disable=SC2016 # the marks are Markdown's
sed -n '/^```console/,/^```$/p; /^<!-- excerpt/,/^```$/p' "$SOURCE_DIR/docs/parameters.md" >page.md
CFLAGS='' LDFLAGS='' python3 "$SOURCE_DIR/tests/course/pages.py" page.md

expect 0 glstep capture --parameters -o saxpy-old --trace saxpy.trace -- ./saxpy
says 'alpha      0.11111111'
says 'turns      25'
grep -q parameters saxpy-old/pipeline.yaml && fail 'the recording itself has parameters'

# The user's file outlasts a new capture, which follows it with no option.
sed -i -e 's/name: alpha/name: factor/' -e 's/name: turns/name: count/' -e 's/name: beta/fixed: true/' \
    -e 's/^# \(lengths:\|  length:\)/\1/' saxpy-old/parameters.yaml
cp saxpy-old/parameters.yaml wishes.yaml
expect 0 glstep capture -o saxpy-old -- ./saxpy 5
says '3 parameters'
says 'length     4096'
cmp wishes.yaml saxpy-old/parameters.yaml

use saxpy
[[ $verified == *'count: from 0 to 100'*'length: from 1 to 4096'* ]] || fail "$verified"
for setting in '0.75 4 1' '-3.3 99 1001' '1e-3 62 4095'; do
    read -ra words <<<"$setting"
    # Only NVIDIA's driver runs the program by itself.
    expect 0 glstep capture -o other -- ./saxpy 7 due.bin "${words[@]}"
    expect 0 saxpy-port/selftest 7 got.bin "${words[@]}"
    cmp due.bin got.bin
done
expect 2 saxpy-port/selftest 7 got.bin 1 1 4097
says length

wish() {
    mkdir -p wished
    printf 'version: 1\n%s\n' "$2" >wished/parameters.yaml
    expect "$1" glstep import saxpy.trace -o wished
}
wish 2 'parameters: {alpha: beta}'
says "two parameters would be named 'beta'"
wish 2 'parameters: {turns: {range: [0, 9]}}'
says "parameters.yaml:2:14: 'turns' runs from 0 to 9, so it cannot be 25, as it was captured"
wish 2 'parameters: {alpha: a b}'
says "'a b' cannot name a parameter"
wish 2 'lengths: {n: {arrays: [input1, input9]}}'
says "this capture has no array 'input9'"
wish 0 'parameters: {gamma: delta}'
says "names 'gamma', which this capture does not propose"

# Frames become test vectors of one, whose matrices follow one angle.
$CC -o turning "$here/turning.c" -lGLEW -lglut -lGL
expect 0 glstep capture --parameters --frames 3 -o turning-old -- ./turning
says '1 parameter'
says 'at 3 test vectors'
expect 0 cat turning-old/parametric/pipeline.yaml
says 'modelview_1: "translate(0, 0, -4.5) * rotate(20, 1, 0, 0)"'
says 'modelview_1 * translate(1, 0, 0) * rotate(-2 * angle - 9, 0, 0, 1)'
use turning
[[ $verified == *'3 test vectors'*'angle: from -360 to 360'* ]] || fail "$verified"
expect 0 glstep capture --frames 1 -o other -- ./turning 200
turning-port/selftest 200 >got.bin
turning-port/selftest 190 >wrong.bin
/usr/bin/python3 -c '
import numpy
due = numpy.load("other/frame1.golden.npy").astype(int)
far = [(abs(numpy.fromfile(name, "B").reshape(due.shape) - due) > 2).any(2).sum() for name in ("got.bin", "wrong.bin")]
assert far[0] <= 2 and far[1] > 50, far'

# Frames that build on each other, or differ in more than numbers, stay apart.
expect 0 glstep capture --parameters --frames 4 -o trails -- ./turning 1 trails
says 'as it does if it builds on the one before'
grep -q frame4 trails/parametric/pipeline.yaml
expect 0 glstep capture --parameters --frames 3 -o grows -- ./turning 0 grows
says 'The frames differ from the last in more than numbers'

# What differs from turn to turn of one run becomes one table.
expect 0 glstep capture --parameters -o turns -- ./turning 0 turns
says 'shade      [0.125, 0.25, 0.375, 0.5, 0.625, 0.75]'
expect 0 glstep run turns/parametric --set shade=0.2,0.4,0.6,0.2,0.4,0.6 -o out
/usr/bin/python3 -c '
import numpy
assert numpy.load("out/output1.npy")[0, :, 0].tolist() == [51, 102, 153] * 2'
