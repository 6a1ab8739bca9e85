version: 1
name: pooling
notes: The largest value of each block of 2x2.
let:
  width: values.width / 2
  height: values.height / 2
inputs:
  values: {random: 1, shape: [24, 32]}
outputs:
  pooled: {shape: [height, width], golden: pooled.npy}
textures:
  values: {size: [values.width, values.height], format: luminance32f}
  result: {size: [width, height], format: luminance32f}
programs:
  pool: layers.br
commands:
  - upload: {from: values, to: values}
  - draw: {program: pool, textures: [values], to: result}
  - read: {from: result, to: pooled, lanes: 1}
