version: 1
name: cifar10
notes: GPU4S Bench's network of 13 layers for one plane of a CIFAR-10 picture, with random weights.
inputs:
  image: {random: 1, range: [0, 1], shape: [32, 32]}
  first_taps: {random: 2, range: [-0.6, 0.6], shape: [3, 3]}
  second_taps: {random: 3, range: [-0.6, 0.6], shape: [3, 3]}
  hidden_weights: {random: 4, range: [-0.6, 0.6], shape: [384, 64]}
  class_weights: {random: 5, range: [-0.6, 0.6], shape: [10, 384]}
outputs:
  classes: {shape: 10, golden: classes.npy, bound: {relative: 1 / 8192}}
textures:
  image: {size: [32, 32], format: luminance32f}
  features: {like: image}
  active: {like: image}
  pooled: {like: image, size: [16, 16]}
  normalized: {like: pooled}
  features_2: {like: pooled}
  active_2: {like: pooled}
  normalized_2: {like: pooled}
  pooled_2: {like: image, size: [8, 8]}
  hidden: {like: image, size: [384, 1]}
  active_3: {like: hidden}
  scores: {like: image, size: [10, 1]}
  active_4: {like: scores}
  powers: {like: scores}
  total: {like: image, size: [1, 1]}
  classes: {like: scores}
  first_taps: {like: image, size: [3, 3]}
  second_taps: {like: first_taps}
  hidden_weights: {like: image, size: [64, 384]}
  class_weights: {like: image, size: [384, 10]}
programs:
  convolve: layers.br
  relu: layers.br
  pool: layers.br
  lrn: layers.br
  dense: layers.br
  exponential: layers.br
  sum: layers.br
  share: layers.br
commands:
  - upload: {from: image, to: image}
  - upload: {from: first_taps, to: first_taps}
  - upload: {from: second_taps, to: second_taps}
  - upload: {from: hidden_weights, to: hidden_weights}
  - upload: {from: class_weights, to: class_weights}
  - draw: {program: convolve, textures: [image, first_taps], uniforms: {size: [32, 32], taps: 3}, to: features}
  - draw: {program: relu, textures: [features], to: active}
  - draw: {program: pool, textures: [active], to: pooled}
  - draw: {program: lrn, textures: [pooled], to: normalized}
  - draw: {program: convolve, textures: [normalized, second_taps], uniforms: {size: [16, 16], taps: 3}, to: features_2}
  - draw: {program: relu, textures: [features_2], to: active_2}
  - draw: {program: lrn, textures: [active_2], to: normalized_2}
  - draw: {program: pool, textures: [normalized_2], to: pooled_2}
  - draw: {program: dense, textures: [pooled_2, hidden_weights], uniforms: {columns: 8, count: 64}, to: hidden}
  - draw: {program: relu, textures: [hidden], to: active_3}
  - draw: {program: dense, textures: [active_3, class_weights], uniforms: {columns: 384, count: 384}, to: scores}
  - draw: {program: relu, textures: [scores], to: active_4}
  - draw: {program: exponential, textures: [active_4], to: powers}
  - draw: {program: sum, textures: [powers], to: total}
  - draw: {program: share, textures: [powers, total], to: classes}
  - read: {from: classes, to: classes, lanes: 1}
