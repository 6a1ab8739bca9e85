# The left half is doubled and the right half tripled.
version: 1

inputs:
  x: {data: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs:
  y: {like: x, golden: [[2, 4, 12, 24], [-2.5, 1, 11.25, -6]], tolerance: 1e-6}

textures:
  x: {format: luminance32f, size: [4, 2]}
  y: {like: x}
programs:
  gain: gain.fp
geometry:
  halves:
    arrays:
      position: [[-1, -1], [0, -1], [0, 1], [-1, 1], [0, -1], [1, -1], [1, 1], [0, 1]]
      texcoord0: [[0, 0], [2, 0], [2, 2], [0, 2], [2, 0], [4, 0], [4, 2], [2, 2]]
      texcoord1: [2, 2, 2, 2, 3, 3, 3, 3]
    draw: quads

commands:
  - upload: {from: x, to: x}
  - draw: {program: gain, geometry: halves, textures: [x], to: y}
  - read: {from: y, to: y}
