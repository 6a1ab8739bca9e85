# A quarter of x, and three quarters of its fraction, or of 8 where x is negative.
version: 1

inputs:
  x: {data: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs:
  y: {like: x, golden: [[0.25, 0.5, 1, 2], [5.6875, 0.5, 1.5, 5.5]], tolerance: 1e-6}

textures:
  x: {format: luminance32f, size: [4, 2]}
  y: {like: x}
programs:
  blend: blend.frag

commands:
  - upload: {from: x, to: x}
  - draw: {program: blend, textures: {image: x}, to: y, uniforms: {share: 0.25}}
  - read: {from: y, to: y}
