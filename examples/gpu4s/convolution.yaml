version: 1
name: convolution
notes: An image with square weights of odd size up to 7, and zeros around it.
inputs:
  image: {random: 1, range: [0, 1], shape: [24, 32]}
  weights: {random: 2, range: [0, 1], shape: [3, 3]}
outputs:
  # A rounding for each product and each sum, of terms that do not cancel.
  convolved: {like: image, golden: convolved.npy, bound: {relative: (weights.size + 1) / 16777216}}
textures:
  image: {size: [image.width, image.height], format: luminance32f}
  weights: {size: [weights.width, weights.height], format: luminance32f}
  result: {like: image}
programs:
  convolve: layers.br
commands:
  - upload: {from: image, to: image}
  - upload: {from: weights, to: weights}
  - draw:
      program: convolve
      textures: {image: image, weights: weights}
      uniforms: {size: [image.width, image.height], taps: weights.width}
      to: result
  - read: {from: result, to: convolved, lanes: 1}
