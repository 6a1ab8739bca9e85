version: 1
name: desktop
notes:
  - "Dropped, since they reach no output: 1 draw and 0 uploads."
  - "Sizes are fixed as captured: the textures (4x2), the viewports and geometry, and the number of passes. New inputs must have the same shapes."
  - The reference values are what the program itself showed and read back.

inputs:
  input1: {type: uint8, shape: [2, 4, 4], data: input1.npy}

outputs:
  output1: {type: uint8, shape: [2, 4, 4], golden: output1.golden.npy}
  frame1: {type: uint8, shape: [2, 4, 3], image: true, golden: frame1.golden.npy, bound: {absolute: 2, flips: 3}}

textures:
  tex0: {target: 2d, format: rgba8, size: [4, 2], wrap: repeat}
  window: {target: 2d, format: rgba8, size: [4, 2]}

programs:
  program1: {fragment: program1.frag}

geometry:
  shape1:
    blocks:
      - quads:
          - {position: [-1, -1]}
          - {position: [1, -1]}
          - {position: [1, 1]}
          - {position: [-1, 1]}

commands:
  - upload: {from: input1, to: tex0, normalized: true}
    name: call_50
  - draw:
      program: program1
      geometry: shape1
      textures: {picture: tex0}
      to: window
      uniforms:
        gain: 0.5
        lift: 0.003921569
    name: call_51
  - read: {from: window, to: output1, normalized: true}
    name: call_57
  - read: {from: window, to: frame1, normalized: true, layout: {offset: 12, strides: [3, -12], lanes: [0, 1, 2]}}
    name: call_61
