# The sum of two neighbours, times their difference.
version: 1

inputs:
  x: {data: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs:
  y: {like: x, golden: [[-3, -12, -48, 0], [1.3125, -13.8125, 10.0625, 0]], tolerance: 1e-6}

textures:
  x: {format: luminance32f, size: [4, 2]}
  sum: {like: x}
  difference: {like: x}
  y: {like: x}
programs:
  butterfly: butterfly.frag
  product: product.frag

commands:
  - upload: {from: x, to: x}
  - draw: {program: butterfly, textures: {image: x}, to: sum, uniforms: {turn: 1}}
  - draw: {program: butterfly, textures: {image: x}, to: difference, uniforms: {turn: -1}}
  - draw: {program: product, textures: {first: sum, second: difference}, to: y}
  - read: {from: y, to: y}
