# shellcheck shell=bash
# glstep diff on arrays, result folders, pipelines and cases.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

# Arrays
printf '1\n2\n3\n4\n' >a.txt
printf 'x\r\n1\r\n2\r\n3\r\n4\r\n' >same.csv
printf '4\n8\n12\n16\n' >scaled.txt
printf '1\n2\n3\n4.000001\n' >near.txt
printf '1\n2\n3\n' >short.txt
expect 0 glstep diff a.txt same.csv
says 'all 4 values are the same'
expect 1 glstep diff a.txt scaled.txt
says '4 of 4 values differ, by at most 12 and'
says 'relative L2 error 3'
says 'a constant scale of 4'
expect 1 glstep diff a.txt near.txt
says 'rounding'
expect 0 glstep diff a.txt near.txt --tolerance 1e-6
expect 1 glstep diff a.txt short.txt
says 'the shapes differ'
expect 2 glstep diff a.txt missing.npy
says missing.npy
expect 2 glstep diff a.txt near.txt --tolerance -1

# Three passes, of which the second has two targets.
mkdir good
cat >good/pipeline.yaml <<'END'
version: 1
inputs: {x: {random: 1, shape: [16, 16, 4]}}
outputs: {y: {like: x}}
textures: {a: {size: [16, 16]}, b: {like: a}, c: {like: a}, d: {like: a}, e: {like: a}}
programs: {copy: copy.fp, fork: fork.fp, join: join.fp}
geometry:
  whole: {quad: {texcoord0: [0, 0, 16, 16]}}
  off: {quad: {texcoord0: [1, 0, 17, 16]}}
  flipped: {quad: {texcoord0: [0, 16, 16, 0]}}
commands:
  - upload: {from: x, to: a}
  - draw: {program: copy, textures: [a], to: b}
  - draw: {program: fork, textures: [b], to: [c, d], geometry: whole}
  - draw: {program: join, textures: [c, d], to: e}
  - read: {from: e, to: y}
END
header='!!ARBfp1.0
OPTION ARB_draw_buffers;
TEMP t, u;
TEX t, fragment.texcoord[0], texture[0], RECT;'
printf '%s\nMOV result.color, t;\nEND\n' "$header" >good/copy.fp
printf '%s\nMUL result.color[0], t, 3;\nMUL result.color[1], t, t;\nEND\n' "$header" >good/fork.fp
printf '%s\nTEX u, fragment.texcoord[0], texture[1], RECT;\nSUB result.color, t, u;\nEND\n' "$header" >good/join.fp

# traced EDIT CAUSE: the edit spoils the second pass, and diff must say so.
traced() {
    rm -rf bad
    cp -r good bad
    sed -i "$1" bad/pipeline.yaml bad/fork.fp
    expect 1 glstep diff good bad
    says "pass 2 'fork' of 3"
    never_says 'or one that feeds it'
    says fork.fp
    says "$2"
}
expect 0 glstep diff good good@gl20
traced 's/to: \[c, d\]/to: [d, c]/' 'swapped render targets'
traced 's/geometry: whole/geometry: off/' 'a shift of one texel'
traced 's/geometry: whole/geometry: flipped/' 'a flip from top to bottom'
traced 's/geometry: whole/scissor: [0, 0, 16, 12]/' 'never written: the 16x4 at (0, 12)'
says "first texel:  (0, 12).r of 'c' is 0, not"
traced 's/MUL result.color\[0\]/MUL_SAT result.color[0]/' 'clamping to 0..1'
traced 's/t, t;/t.yxzw, t.yxzw;/' 'swapped channels'
traced 's/t, t;/t, t.x;/' 'none that the values show'

# The same fault, seen through four passes a target and floats packed in bytes.
traced 's/t, 3;/t, 6;/' 'a constant scale of 2'
never_says 'in place of'
values=$(grep -o 'is [-0-9.e]*, not [-0-9.e]*' <<<"$output")
expect 1 glstep diff good bad@gles2
says 'a constant scale of 2'
says "$values"
says "in place of:  fork.fp"

expect 2 glstep diff good/fork.fp bad/fork.fp
says "'glstep equiv' compares shaders"

# Result folders, alone and against a run
expect 0 glstep run good -o out-good
expect 0 glstep run bad -o out-bad
expect 0 glstep diff out-good good@glsc2
expect 0 glstep diff out-good/y.npy good
expect 1 glstep diff out-good out-bad
says 'y: 1024 of 1024 values differ'
expect 1 glstep diff out-good bad
says 'or one that feeds it, from pass 1 on'
expect 0 glstep diff good good@gl20 --input x=out-bad/y.npy
expect 2 glstep diff good good --input z=out-bad/y.npy
cp -r out-good out-more
cp out-good/y.npy out-more/z.npy
expect 1 glstep diff out-good out-more
says 'z: only in out-more'

# A hazard is a finding even where the values agree.
cp -r good looped
sed -i 's/textures: \[a\], to: b/textures: [a], to: a/; s/textures: \[b\]/textures: [a]/' looped/pipeline.yaml
expect 1 glstep diff good looped
says "texture 'a' is read while it is written"

# Cases: at two levels, against the CPU, and on two drivers
expect 0 glstep diff fft/noise/1024@gl13 fft/noise/1024@gles2
expect 1 glstep diff fft/noise/1024@cpu fft/noise/1024@gl20 --tolerance 0
says "checkpoint 'length_"
says 'rounding'
expect 0 glstep diff fft/noise/64@gl20 fft/noise/64@gl20 \
    --runner "gl20=GALLIUM_DRIVER=softpipe '$BUILD_DIR/glstep-runner-gl20'"
[[ $output == *'on llvmpipe'*'on softpipe'* ]] || fail "the runner is not B's alone: $output"
expect 2 glstep diff fft/noise/1024@gl13 no/such/case
says no/such/case

# A read-back in the middle of a frame does not hide the draws before it.
echo 'version: 1
outputs: {early: {}, frame1: {type: uint8, image: true, shape: [2, 2, 3]}}
textures: {window: {size: [2, 2], format: rgba8}}
commands:
  - {draw: {to: window, attributes: {color: [1, 0, 0]}}, name: sky}
  - read: {from: window, to: early}
  - read: {from: window, to: frame1, flip: true}' >red.yaml
sed 's/1, 0, 0/0, 1, 0/' red.yaml >green.yaml
expect 1 glstep diff red.yaml green.yaml
says "first wrong:  pass 1 'sky'"
