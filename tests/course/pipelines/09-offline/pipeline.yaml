# The larger of two neighbours, taken twice: the largest of three.
version: 1

inputs:
  x: {type: uint8, data: [[10, 50, 20, 5], [200, 0, 7, 90]]}
outputs:
  y: {like: x, golden: [[50, 50, 20, 5], [200, 90, 90, 90]]}

textures:
  x: {target: 2d, format: rgba8, size: [4, 2], immutable: true}
  y: {like: x}
programs:
  peak: {vertex: sheet.vert, fragment: peak.frag, offline: true}
geometry:
  sheet:
    arrays:
      attribute corner: [[-1, -1], [1, -1], [-1, 1], [1, 1]]
    draw: triangle_strip

commands:
  - upload: {from: x, to: x}
  - draw: {program: peak, geometry: sheet, textures: {image: x}, to: y}
  - swap: [x, y]
  - draw: {program: peak, geometry: sheet, textures: {image: x}, to: y}
  - read: {from: y, to: y}
