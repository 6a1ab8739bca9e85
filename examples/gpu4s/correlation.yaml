version: 1
name: correlation
notes: Pearson's coefficient of two matrices, by five reductions.
inputs:
  a: {random: 1, range: [0, 1], shape: [12, 16]}
  b: {like: a, data: {random: 2, range: [0, 1]}}
outputs:
  # The terms of its numerator cancel, but their sizes add up to no more than its denominator.
  coefficient: {shape: 1, golden: coefficient.npy, bound: {absolute: 1 / 262144}}
textures:
  a: {size: [a.width, a.height], format: luminance32f}
  b: {like: a}
  ab: {like: a}
  aa: {like: a}
  bb: {like: a}
  total_a: {like: a, size: [1, 1]}
  total_b: {like: total_a}
  total_ab: {like: total_a}
  total_aa: {like: total_a}
  total_bb: {like: total_a}
  result: {like: total_a}
programs:
  sum: signals.br
  center: signals.br
  pearson: signals.br
commands:
  - upload: {from: a, to: a}
  - upload: {from: b, to: b}
  - draw: {program: sum, textures: [a], to: total_a}
  - draw: {program: sum, textures: [b], to: total_b}
  - draw:
      program: center
      textures: [a, b, total_a, total_b]
      uniforms: {count: a.size}
      to: [ab, aa, bb]
  - draw: {program: sum, textures: [ab], to: total_ab}
  - draw: {program: sum, textures: [aa], to: total_aa}
  - draw: {program: sum, textures: [bb], to: total_bb}
  - draw: {program: pearson, textures: [total_ab, total_aa, total_bb], to: result}
  - read: {from: result, to: coefficient, lanes: 1}
