# Half of x, mirrored from left to right by the projection.
version: 1

inputs:
  x: {data: [[1, 2, 4, 8], [-1.25, 0.5, 3.75, -2]]}
outputs:
  y: {like: x, golden: [[4, 2, 1, 0.5], [-1, 1.875, 0.25, -0.625]], tolerance: 1e-6}

textures:
  x: {target: 2d, format: luminance32f, size: [4, 2]}
  y: {like: x}
programs:
  tint: {vertex: place.vert, fragment: tint.frag}
geometry:
  sheet:
    arrays:
      attribute corner: [[0, 0], [4, 0], [0, 2], [4, 2]]
      attribute source: [[0, 0], [1, 0], [0, 1], [1, 1]]
    draw: triangle_strip

commands:
  - upload: {from: x, to: x}
  - draw:
      program: tint
      geometry: sheet
      textures: {image: x}
      to: y
      uniforms:
        tint: [0.5, 0.5, 0.5, 1]
        projection: {mat4: [[-0.5, 0, 0, 0], [0, 1, 0, 0], [0, 0, -1, 0], [1, -1, 0, 1]]}
  - read: {from: y, to: y}
