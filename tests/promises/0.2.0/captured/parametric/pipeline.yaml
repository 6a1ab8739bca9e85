version: 1
name: desktop

parameters:
  brightness: {default: 0.5, range: [0, 2]}
  length: {type: int, default: 32, range: [1, 32]}

inputs:
  input1: {type: uint8, shape: [length], data: input1.npy}

outputs:
  output1: {type: uint8, shape: [length], golden: output1.golden.npy}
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
  - upload: {from: input1, to: tex0, normalized: true, layout: {strides: [4, 16], lanes: [0, 1, 2, 3], padded: true}}
    name: call_50
  - draw:
      program: program1
      geometry: shape1
      textures: {picture: tex0}
      to: window
      uniforms:
        gain: brightness
        lift: 0.003921569
    name: call_51
  - read: {from: window, to: output1, normalized: true, layout: {strides: [4, 16], lanes: [0, 1, 2, 3], padded: true}}
    name: call_57
  - read: {from: window, to: frame1, normalized: true, layout: {offset: 12, strides: [3, -12], lanes: [0, 1, 2]}}
    name: call_61
