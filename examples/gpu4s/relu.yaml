version: 1
name: relu
notes: Negative values become 0.
inputs:
  values: {random: 1, shape: [24, 32]}
outputs:
  rectified: {like: values, golden: rectified.npy}
textures:
  values: {size: [values.width, values.height], format: luminance32f}
  result: {like: values}
programs:
  relu: layers.br
commands:
  - upload: {from: values, to: values}
  - draw: {program: relu, textures: [values], to: result}
  - read: {from: result, to: rectified, lanes: 1}
