# `answer` is the number of mantissa bits in the best float of a fragment shader.
version: 1
name: mantissa
outputs:
  answer: {type: uint8, shape: [1]}
textures:
  answer: {size: [1, 1], target: 2d, format: rgba8}
programs:
  probe: {vertex: probe.vert, fragment: mantissa.frag}
geometry:
  cover:
    draw: triangles
    arrays:
      attribute corner: [[-1, -1], [3, -1], [-1, 3]]
commands:
  - draw: {program: probe, geometry: cover, to: answer, uniforms: {one: 1, small: 0.5}}
  - read: {from: answer, to: answer, lanes: 1}
