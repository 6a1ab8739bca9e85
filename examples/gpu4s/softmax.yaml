version: 1
name: softmax
notes: Each value's exponential, over the sum of all of them.
inputs:
  values: {random: 1, shape: [24, 32]}
outputs:
  shares: {like: values, golden: shares.npy, bound: {relative: 1 / 131072}}
textures:
  values: {size: [values.width, values.height], format: luminance32f}
  powers: {like: values}
  total: {like: values, size: [1, 1]}
programs:
  exponential: layers.br
  sum: layers.br
  share: layers.br
commands:
  - upload: {from: values, to: values}
  - draw: {program: exponential, textures: [values], to: powers}
  - draw: {program: sum, textures: [powers], to: total}
  - draw: {program: share, textures: [powers, total], to: values}
  - read: {from: values, to: shares, lanes: 1}
