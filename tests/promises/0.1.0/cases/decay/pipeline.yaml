version: 1
name: decay
inputs:
  level: [8, 16, -24, 32, 40, 48, 56, 64]
  bytes: {type: uint8, data: [1, 2, 3, 4]}
outputs:
  rest: {like: level, golden: [2.75, 3.75, -1.25, 5.75, 6.75, 7.75, 8.75, 9.75]}
  same-bytes: {like: bytes, golden: [1, 2, 3, 4]}
textures:
  old: {size: [2, 1]}
  new: {like: old}
  bytes: {size: [1, 1], format: rgba8}
programs:
  halve: halve.fp
commands:
  - upload: {from: level, to: old}
  - upload: {from: bytes, to: bytes}
  - repeat: 3
    commands:
      - draw: {program: halve, textures: [old], to: new, local: {0: 0.5}}
      - swap: [old, new]
  - read: {from: old, to: rest}
  - read: {from: bytes, to: same-bytes}
