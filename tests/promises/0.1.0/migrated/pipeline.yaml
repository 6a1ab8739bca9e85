version: 1
name: decay
steps: [retained, glsl, split, normalize, triangles, builtins, pack, essl, offline]
notes:
  - "float32 keeps normal numbers, infinities and NaN; subnormals and -0 become 0 in a shader"

inputs:
  level: {type: float32, shape: [8], data: level.npy}
  bytes: {type: uint8, shape: [4], data: bytes.npy}

outputs:
  rest: {type: float32, shape: [8], golden: rest.golden.npy}
  same-bytes: {type: uint8, shape: [4], golden: same-bytes.golden.npy}

textures:
  bytes: {target: 2d, format: rgba8, size: [1, 1], immutable: true}
  old_r:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: old, channel: 0, lane: 0}
  old_g:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: old, channel: 1, lane: 0}
  old_b:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: old, channel: 2, lane: 0}
  old_a:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: old, channel: 3, lane: 0}
  new_r:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: new, channel: 0, lane: 0}
  new_g:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: new, channel: 1, lane: 0}
  new_b:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: new, channel: 2, lane: 0}
  new_a:
    target: 2d
    format: rgba8
    size: [2, 1]
    encoding: float32
    immutable: true
    origins:
      - {texture: new, channel: 3, lane: 0}

programs:
  halve_r: {vertex: fixed.vert, fragment: halve_r.frag, binary: halve_r.bin}
  halve_g: {vertex: fixed.vert, fragment: halve_g.frag, binary: halve_g.bin}
  halve_b: {vertex: fixed.vert, fragment: halve_b.frag, binary: halve_b.bin}
  halve_a: {vertex: fixed.vert, fragment: halve_a.frag, binary: halve_a.bin}

geometry:
  quad:
    arrays:
      attribute a_texcoord0: [[0, 0], [2, 0], [2, 1], [0, 1]]
      attribute a_position: [[-1, -1], [1, -1], [1, 1], [-1, 1]]
    indices: [0, 1, 2, 0, 2, 3]
    draw: triangles

commands:
  - upload: {from: level, to: old_r, layout: {strides: [4, 8], lanes: [0]}}
  - upload: {from: level, to: old_g, layout: {strides: [4, 8], lanes: [1]}}
    origin: 1
  - upload: {from: level, to: old_b, layout: {strides: [4, 8], lanes: [2]}}
    origin: 1
  - upload: {from: level, to: old_a, layout: {strides: [4, 8], lanes: [3]}}
    origin: 1
  - upload: {from: bytes, to: bytes}
  - repeat: 3
    commands:
      - draw:
          program: halve_r
          geometry: quad
          textures: {texture0_r: old_r}
          to: new_r
          uniforms:
            "local[0]": [0.5, 0.5, 0.5, 0.5]
            texture0_size: [2, 1]
            u_ModelViewProjectionMatrix: {mat4: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
      - draw:
          program: halve_g
          geometry: quad
          textures: {texture0_g: old_g}
          to: new_g
          uniforms:
            "local[0]": [0.5, 0.5, 0.5, 0.5]
            texture0_size: [2, 1]
            u_ModelViewProjectionMatrix: {mat4: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
        origin: 4
      - draw:
          program: halve_b
          geometry: quad
          textures: {texture0_b: old_b}
          to: new_b
          uniforms:
            "local[0]": [0.5, 0.5, 0.5, 0.5]
            texture0_size: [2, 1]
            u_ModelViewProjectionMatrix: {mat4: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
        origin: 4
      - draw:
          program: halve_a
          geometry: quad
          textures: {texture0_a: old_a}
          to: new_a
          uniforms:
            "local[0]": [0.5, 0.5, 0.5, 0.5]
            texture0_size: [2, 1]
            u_ModelViewProjectionMatrix: {mat4: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}
        origin: 4
      - swap: [old_r, new_r]
      - swap: [old_g, new_g]
        origin: 5
      - swap: [old_b, new_b]
        origin: 5
      - swap: [old_a, new_a]
        origin: 5
  - read: {from: old_r, to: rest, layout: {strides: [4, 8], lanes: [0]}}
  - read: {from: old_g, to: rest, layout: {strides: [4, 8], lanes: [1]}}
    origin: 6
  - read: {from: old_b, to: rest, layout: {strides: [4, 8], lanes: [2]}}
    origin: 6
  - read: {from: old_a, to: rest, layout: {strides: [4, 8], lanes: [3]}}
    origin: 6
  - read: {from: bytes, to: same-bytes}
