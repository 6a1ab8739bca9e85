version: 1
parameters:
  gain: {default: 2, range: [0, 8]}
  shift: [0, 0]
  turns: {type: int, default: 1, range: [0, 4]}
  length: {type: int, default: 4, range: [1, 4]}
conditions:
  - {value: gain * turns, at_least: 0, at_most: 16, so_that: it stays small}
vectors:
  twice: {set: {turns: 2}, arrays: {y: [4, 8, 12, 16]}}
inputs:
  x: {shape: [length], data: [1, 2, 3, 4]}
  lamp: {type: uint8, data: [[[10, 20, 30, 40]]]}
outputs:
  y: {type: float32, shape: [length], golden: [2, 4, 6, 8], bound: {absolute: 0.001, relative: 1e-6}}
  frame: {type: uint8, image: true, golden: [[[10, 20, 30, 40]]], bound: {absolute: 1, flips: 3, coverage: 0.25}}
textures:
  old: {size: [4, 1], format: luminance32f}
  new: {like: old}
  bulb: {size: [1, 1], format: rgba8, target: 2d}
  screen: {like: bulb}
programs:
  scale: scale.frag
commands:
  - upload: {from: x, to: old, lanes: 1}
  - repeat: turns
    commands:
      - draw: {program: scale, textures: {values: old}, to: new, uniforms: {gain: gain, shift: shift}}
      - swap: [old, new]
  - read: {from: old, to: y, lanes: 1}
  - upload: {from: lamp, to: bulb}
  - draw: {textures: [bulb], to: screen}
  - read: {from: screen, to: frame, flip: true}
