# Twice x: the left half as a quad, and the right half as a quad strip.
version: 1

inputs:
  x: {data: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs:
  y: {like: x, golden: [[2, 4, 8, 16], [-2.5, 1, 7.5, -4]], tolerance: 1e-6}

textures:
  x: {target: 2d, format: luminance32f, size: [4, 2]}
  y: {like: x}
programs:
  twice: twice.frag
geometry:
  halves:
    arrays:
      position: [[-1, -1], [0, -1], [0, 1], [-1, 1], [0, 1], [0, -1], [1, 1], [1, -1]]
      texcoord0: [[0, 0], [0.5, 0], [0.5, 1], [0, 1], [0.5, 1], [0.5, 0], [1, 1], [1, 0]]
    indices: [0, 1, 2, 0, 2, 3, 4, 5, 7, 4, 7, 6]
    draw: triangles

commands:
  - upload: {from: x, to: x}
  - draw: {program: twice, geometry: halves, textures: {image: x}, to: y, cull: back}
  - read: {from: y, to: y}
