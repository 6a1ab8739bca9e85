# Each x plus the one on its right. All values are whole sixteenths.
version: 1

inputs:
  x: {data: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs:
  y: {like: x, golden: [[3, 6, 12, 16], [-0.75, 4.25, 1.75, -4]], tolerance: 1e-6}

textures:
  x: {target: 2d, format: rgba8, encoding: fixed16, scale: 1 / 16, size: [4, 2]}
  y: {like: x}
programs:
  add: {vertex: sheet.vert, fragment: add.frag}
geometry:
  sheet:
    arrays:
      attribute corner: [[-1, -1], [1, -1], [-1, 1], [1, 1]]
    draw: triangle_strip

commands:
  - upload: {from: x, to: x}
  - draw: {program: add, geometry: sheet, textures: {image: x}, to: y}
  - read: {from: y, to: y}
