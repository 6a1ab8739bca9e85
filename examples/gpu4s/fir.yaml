version: 1
name: fir
notes: The full convolution of a signal with up to 32 taps.
let:
  length: samples.size + taps.size - 1
inputs:
  samples: {random: 1, range: [0, 1], shape: 250}
  taps: {random: 2, range: [0, 1], shape: 11}
outputs:
  filtered: {shape: length, golden: filtered.npy, bound: {relative: (taps.size + 1) / 16777216}}
textures:
  samples: {size: [samples.size, 1], format: luminance32f}
  taps: {size: [taps.size, 1], format: luminance32f}
  result: {size: [length, 1], format: luminance32f}
programs:
  fir: signals.br
commands:
  - upload: {from: samples, to: samples}
  - upload: {from: taps, to: taps}
  - draw:
      program: fir
      textures: {samples: samples, weights: taps}
      uniforms: {count: samples.size, taps: taps.size}
      to: result
  - read: {from: result, to: filtered, lanes: 1}
