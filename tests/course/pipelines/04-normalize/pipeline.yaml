# Weights 1, 2, 1 along each row, with zeros beyond its ends.
version: 1

inputs:
  x: {data: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs:
  y: {like: x, golden: [[4, 9, 18, 20], [-2, 3.5, 6, -0.25]], tolerance: 1e-6}

textures:
  x: {target: 2d, format: luminance32f, size: [4, 2]}
  y: {like: x}
programs:
  smooth: smooth.frag

commands:
  - upload: {from: x, to: x}
  - draw: {program: smooth, textures: {image: x}, to: y, uniforms: {texel: 1 / 4}}
  - read: {from: y, to: y}
