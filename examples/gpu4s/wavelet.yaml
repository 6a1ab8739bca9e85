version: 1
name: wavelet
notes: One level of the 9/7 wavelet in floats. The signal's length is even, and at least 6.
inputs:
  samples: {random: 1, range: [0, 1], shape: 256}
outputs:
  # The terms cancel. For samples up to 1, their sizes add up to less than 2.
  bands: {like: samples, golden: bands.npy, bound: {absolute: 16 / 16777216}}
textures:
  samples: {size: [samples.size, 1], format: luminance32f}
  bands: {like: samples}
programs:
  wavelet: signals.br
commands:
  - upload: {from: samples, to: samples}
  - draw: {program: wavelet, textures: [samples], uniforms: {count: samples.size}, to: bands}
  - read: {from: bands, to: bands, lanes: 1}
