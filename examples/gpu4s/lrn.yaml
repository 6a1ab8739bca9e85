version: 1
name: lrn
notes: "Local response normalisation: x / (2 + 0.001 x^2)^0.75."
inputs:
  values: {random: 1, range: [-50, 50], shape: [24, 32]}
outputs:
  normalized: {like: values, golden: normalized.npy, bound: {relative: 1 / 262144}}
textures:
  values: {size: [values.width, values.height], format: luminance32f}
  result: {like: values}
programs:
  lrn: layers.br
commands:
  - upload: {from: values, to: values}
  - draw: {program: lrn, textures: [values], to: result}
  - read: {from: result, to: normalized, lanes: 1}
