version: 1
name: integer-wavelet
notes: >-
  One level of the 9/7 wavelet in whole numbers, exact for samples up to 2^19. The signal's length is even,
  and at least 6.
let:
  half: samples.size / 2
inputs:
  samples: {type: int32, data: {random: 1, range: [-2048, 2047], shape: 256}}
outputs:
  whole_bands: {like: samples, golden: whole_bands.npy}
textures:
  samples: {size: [samples.size, 1], format: luminance32f}
  bands: {like: samples}
  high: {like: samples, size: [half, 1]}
programs:
  lift_high: signals.br
  lift_low: signals.br
commands:
  - upload: {from: samples, to: samples}
  - draw: {program: lift_high, textures: [samples], uniforms: {count: samples.size}, to: high}
  - draw: {program: lift_low, textures: [samples, high], to: bands, viewport: [0, 0, half, 1]}
  - copy: {from: high, to: bands, at: [half, 0]}
  - read: {from: bands, to: whole_bands, lanes: 1}
