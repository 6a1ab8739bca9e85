#!/usr/bin/env bash
# Kernels as programs of a pipeline, judged by NumPy at the source's level and after every step.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

mkdir mixed
cat >mixed/kernels.br <<'END'
typedef struct { float value, position; } Best;
kernel void mix(float a<>, float t[][], iter float2 i<>, float gain, int n, out Best best<>, out uchar b<>)
{
    best.value = gain * a + t[indexof(best).xy - 1] + i.y;
    best.position = i.x + n / 2;
    b = a * 100;
}
/* Of equal values it keeps the first. */
reduce void greatest(Best next<>, reduce Best best<>) { if (next.value > best.value) best = next; }
kernel void twice(float a<>, out float b<>) { b = 2 * a; }
reduce void sum(float a<>, reduce float total<>) { total += a; }
END
cat >mixed/pipeline.yaml <<'END'
version: 1
parameters:
  gain: {default: 2, range: [0, 4]}
  rows: {type: int, default: 6, range: [1, 6]}
inputs: {x: x.npy}
outputs:
  values: {shape: [6, 8]}
  bytes: {shape: [6, 8], type: uint8}
  first: {shape: 2}
  doubled: {shape: [6, 8]}
  total: {shape: 1}
textures:
  x: {size: [8, 6], format: luminance32f}
  value: {like: x}
  position: {like: x}
  bytes: {like: x, format: rgba8}
  top: {like: x, size: [2, 1]}
  where: {like: top}
  total: {like: x, size: [1, 1]}
programs:
  mix: kernels.br
  pick: {brook: kernels.br, kernel: greatest}
  twice: kernels.br
  sum: kernels.br
commands:
  - upload: {from: x, to: x}
  - draw:
      program: mix
      textures: {a: x, t: x}
      uniforms: {a.domain: [2, 0, 4, 3], t.domain: [1, 1, 5, 4], i: [0, 0, 8, 12], gain: gain, n: 7}
      to: [value, position, bytes]
  - draw: {program: pick, textures: {next.value: value, next.position: position}, to: [top, where]}
  - draw: {program: twice, textures: [x], uniforms: {a.domain: [0, 0, 4, 6]}, to: x, viewport: [1, 0, 4, 6]}
  - draw: {program: sum, textures: [x], uniforms: {a.domain: [0, 0, 8, rows]}, to: total}
  - read: {from: value, to: values, lanes: 1}
  - read: {from: bytes, to: bytes, lanes: 1}
  - read: {from: where, to: first, lanes: 1}
  - read: {from: x, to: doubled, lanes: 1}
  - read: {from: total, to: total, lanes: 1}
END
cat >judge.py <<'END'
import sys
import numpy as np

x = np.random.default_rng(1).integers(0, 9, (6, 8)).astype(np.float32)
if len(sys.argv) == 1:
    sys.exit(np.save("mixed/x.npy", x))
gain, rows = float(sys.argv[1]), int(sys.argv[2])
a = x[:3, 2:6].repeat(2, 0).repeat(2, 1)
row, column = np.mgrid[:6, :8]
values = gain * a + x[1:5, 1:6][(row - 1).clip(0, 3), (column - 1).clip(0, 4)] + 2 * row
doubled = x.copy()
doubled[:, 1:5] = 2 * x[:, :4]
first = [start + values[:, start:start + 4].argmax() % 4 + 3 for start in (0, 4)]
for name, due in dict(values=values, bytes=a * 100 % 256, first=first, doubled=doubled,
                      total=[doubled[:rows].sum()]).items():
    assert (np.load(f"out/{name}.npy") == due).all(), name
END
/usr/bin/python3 judge.py
expect 0 glstep run mixed -o out
says 'at gl20'
expect 0 /usr/bin/python3 judge.py 2 6
expect 0 glstep migrate mixed --to glsc2 -o ported
says "the kernel 'greatest' agrees with its source"
says 'verified at glsc2'
expect 0 glstep run ported --set gain=0 --set rows=2 -o out
expect 0 /usr/bin/python3 judge.py 0 2

# A kernel that could not be checked is named in the last line, beside the verdict.
cp -r mixed unsure
sed -i 's/b = 2 \* a;/b = sqrt(-1 - a * a);/' unsure/kernels.br
expect 2 glstep migrate unsure --to gl20 -o unsure-gl20
[[ $(tail -n 1 <<<"$output") == *"'twice' is NOT CHECKED"* ]] || fail 'the last line reads as a pass'

# mistake FROM TO WORDS
mistake() {
    sed "s/$1/$2/" mixed/pipeline.yaml >mixed/wrong.yaml
    expect 2 glstep run mixed/wrong.yaml -o out
    says "$3"
}
mistake ', n: 7' '' "needs 1 number for 'n'"
mistake 'n: 7' 'n: 7.5' 'takes whole numbers'
mistake 'n: 7' 'n: 7, m: 1' "has no parameter 'm'"
mistake 'a: x, t: x' 'a: x' "needs a texture for 't'"
mistake 'twice, textures: .x.' 'twice, textures: [x, x]' 'more textures'
mistake ', bytes]' ']' "needs a texture for 'b' under \`to\`"
mistake '2, 0, 4, 3' '2, 0, 5, 3' 'one must be a multiple of the other'
mistake '1, 1, 5, 4' '4, 1, 5, 4' "inside 'x'"
mistake 'size: .2, 1.' 'size: [3, 1]' "multiples of the output's"
mistake 'format: rgba8' 'format: rgba32f' "'bytes' cannot hold 'b'"
mistake 'kernel: greatest' 'kernel: gretest' 'greatest'
sed -i 's/2 \* a;/2 * c;/' mixed/kernels.br
expect 2 glstep run mixed -o out
says "kernels.br:10:55: 'c' is not declared"

# Kernels fuse like any other passes.
expect 0 glstep migrate "$SOURCE_DIR/examples/gpu4s/cifar10.yaml" --step fuse -o fused
says 'verified'
