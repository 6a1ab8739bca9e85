#!/usr/bin/env bash
# The frames that a program shows are its outputs: in capture, import, migrate, emit and verify.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY
export LP_NUM_THREADS=0

cp "$SOURCE_DIR/tests/displays/shown.c" dial.c
cc -g dial.c -o dial -lglut -lGL
cc -g -DREADS dial.c -o reader -lglut -lGL
line() { echo "dial.c:$(grep -n "/\* the $1 \*/" dial.c | cut -d: -f1)"; }
capture() { expect "$1" glstep capture --frames 3 --repeatable -o "$2" "${@:3}"; }
has_pictures() { file_sizes=$(stat -c %s "$1"/{expected,actual,difference}.png) && [ -n "$file_sizes" ]; }

echo '== Capture'
capture 0 old -- ./dial grow samples pick
says 'frame1     uint8 (64, 96, 3)'
says 'frame3     uint8 (64, 128, 3)'
says 'one sample a pixel stands in'
never_says frame4
never_says input2
[ "$(grep -c '^  list7' old/pipeline.yaml)" = 1 ] || fail 'the frames do not share the display list'

echo '== The same frames from one buffer, and from a timer'
expect 0 glstep verify old -- ./dial grow single
says "'frame3' is the port's frame 3: the same values"
expect 0 glstep verify old -- ./dial grow timer
capture 0 patient -- ./dial timer patient

echo '== Wrong ports'
expect 1 glstep verify old -- ./dial grow late
says "'frame1' is the port's frame 1"
[[ $output == *'first wrong:'*"$(line needle)"*'in frame2:'* ]] || fail "no needle in: $output"
has_pictures old/mismatch
expect 1 glstep verify old -- ./dial bare
[[ $output == *'first wrong:'*"$(line tick)"*'is missing'* ]] || fail "no tick in: $output"
says "the port's frame 2 has 96x64 pixels"

echo '== To SC, where the self-test is a port that reads its frames back'
expect 0 glstep migrate old --to glsc2 -o sc
expect 0 glstep emit sc -o port
passes_self_test port
expect 0 glstep verify old -- port/selftest
says "'frame3' is read-back"

echo '== A golden that the pipeline does not give'
cp old/frame2.golden.npy old/frame3.golden.npy
expect 1 glstep migrate old --to gl20 -o wrong
says 'in frame3:'
has_pictures wrong/mismatch
[ ! -e wrong/pipeline.yaml ] || fail 'a wrong migration was written'

echo '== What a pipeline cannot do'
capture 1 flicker -- ./dial flicker
[[ $output == *'first wrong:'*"$(line flicker)"* ]] || fail "no flicker in: $output"
has_pictures flicker/unverified
capture 2 refused -- ./dial refused
says GL_FRAMEBUFFER_SRGB
says GL_DEPTH_CLAMP
says 'GL_TEXTURE_MIN_LOD to 0.25'
says 'GL_TEXTURE_BASE_LEVEL to 1'

echo '== A run past the limits of a pipeline still gives its frames'
capture 1 vast -- ./dial vast
says 'no pipeline can hold this run'
expect 0 glstep verify vast -- ./dial
expect 1 glstep verify vast -- ./dial bare
says 'has no draws'
expect 2 glstep bridge vast -o none

echo '== The accumulation buffer'
capture 0 blurred -- ./dial blurred
expect 0 glstep migrate blurred --to glsc2 -o blurred-sc

echo '== A trace from apitrace alone'
for buffers in double single; do
    expect 0 xvfb-run -a apitrace trace -o "$buffers.trace" ./dial short "$buffers"
    expect 0 glstep import "$buffers.trace" -o "$buffers"
    says 'frame3     uint8 (64, 96, 3)'
    says "apitrace's player"
    never_says frame4
done

echo '== A program that can read back'
capture 0 reads -- ./reader pick
says output3
never_says frame1
capture 0 both --with-frames -- ./reader pick
says output3
says frame3
capture 0 unread -- ./reader
says 'run again to save its frames'
cmp both/frame3.golden.npy unread/frame3.golden.npy
