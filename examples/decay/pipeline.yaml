# y = y - rate * (y - x), `turns` times over, for the first `length` numbers of each.
version: 1

parameters:
  rate: {default: 0.25, range: [0, 1]}
  turns: {type: int, default: 3, range: [0, 40]}
  length: {type: int, default: 1000, range: [1, 4096]}
let:
  rows: ceil(length / 128)

inputs:
  x: {shape: [length], data: {random: 1}}
  y: {like: x, data: {random: 2}}
outputs:
  result: {like: y}

textures:
  x: {size: [32, 32]} # four floats a texel: room for the longest
  old: {like: x}
  new: {like: x}
programs:
  decay: decay.fp

commands:
  - upload: {from: x, to: x, lanes: 4, region: [0, 0, 32, rows]}
  - upload: {from: y, to: old, lanes: 4, region: [0, 0, 32, rows]}
  - repeat: turns
    commands:
      - draw: {program: decay, textures: [x, old], to: new, local: {0: rate}, scissor: [0, 0, 32, rows]}
      - swap: [old, new]
  - read: {from: old, to: result, lanes: 4, region: [0, 0, 32, rows]}
