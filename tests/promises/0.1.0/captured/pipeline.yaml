version: 1
name: reduce
notes:
  - "Substitution: GL_NV_float_buffer was added to the list of extensions."
  - "Call 2112 (glBegin) draws after output1 was read back. If the host chose its later draws by what it read, they suit only this run's data."
  - "Sizes are fixed as captured: the textures (8x8), the viewports and geometry, and the number of passes. New inputs must have the same shapes."
  - The reference values are what the program itself read back.

inputs:
  input1: {type: float32, shape: [8, 8], data: input1.npy}

outputs:
  output1: {type: float32, shape: [1, 1], golden: output1.golden.npy}
  output2: {type: float32, shape: [1, 1], golden: output2.golden.npy}

textures:
  tex1: {target: rectangle, format: luminance32f, size: [8, 8]}
  tex2: {target: rectangle, format: luminance32f, size: [8, 8]}
  tex3: {target: rectangle, format: luminance32f, size: [8, 8]}

programs:
  program1: {fragment: program1.frag}
  program2: {fragment: program2.frag}

geometry:
  shape1:
    blocks:
      - quads:
          - {texcoord0: [0, 0], position: [0, 0]}
          - {texcoord0: [4, 0], position: [4, 0]}
          - {texcoord0: [4, 4], position: [4, 4]}
          - {texcoord0: [0, 4], position: [0, 4]}
  shape2:
    blocks:
      - quads:
          - {texcoord0: [0, 0], position: [0, 0]}
          - {texcoord0: [2, 0], position: [2, 0]}
          - {texcoord0: [2, 2], position: [2, 2]}
          - {texcoord0: [0, 2], position: [0, 2]}
  shape3:
    blocks:
      - quads:
          - {texcoord0: [0, 0], position: [0, 0]}
          - {texcoord0: [1, 0], position: [1, 0]}
          - {texcoord0: [1, 1], position: [1, 1]}
          - {texcoord0: [0, 1], position: [0, 1]}

commands:
  - upload: {from: input1, to: tex1}
    name: call_2019
  - draw:
      program: program1
      geometry: shape1
      textures: {texture: tex1}
      to: tex2
      state:
        projection: [0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1]
    name: call_2056
  - draw:
      program: program1
      geometry: shape2
      textures: {texture: tex2}
      to: tex3
      state:
        projection: [0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1]
    name: call_2069
  - draw:
      program: program1
      geometry: shape3
      textures: {texture: tex3}
      to: tex2
      state:
        projection: [0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1]
    name: call_2082
  - read: {from: tex2, to: output1, region: [0, 0, 1, 1]}
    name: call_2097
  - draw:
      program: program2
      geometry: shape1
      textures: {texture: tex1}
      to: tex2
      state:
        projection: [0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1]
    name: call_2112
  - draw:
      program: program2
      geometry: shape2
      textures: {texture: tex2}
      to: tex3
      state:
        projection: [0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1]
    name: call_2125
  - draw:
      program: program2
      geometry: shape3
      textures: {texture: tex3}
      to: tex2
      state:
        projection: [0.25, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, -1, 0, -1, -1, 0, 1]
    name: call_2138
  - read: {from: tex2, to: output2, region: [0, 0, 1, 1]}
    name: call_2153
