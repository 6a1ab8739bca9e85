# A display: a picture, and before it a needle that turns. A second needle is hidden by depth.
version: 1
name: dial
parameters:
  roll: {default: 0, range: [-180, 180]}
inputs:
  face: {type: uint8, shape: [16, 16, 4], data: {random: 1, range: [0, 255]}}
outputs:
  frame: {image: true, type: uint8, shape: [16, 16, 4]}
textures:
  face: {target: 2d, format: rgba8, size: [16, 16]}
  window: {like: face}
  nearest: {like: face, format: depth}
geometry:
  needle:
    blocks:
      - triangles:
          - {color: [1, 0, 0], position: [-0.3, 0, -0.5]}
          - {position: [0.3, 0, -0.5]}
          - {position: [0, 0.9, -0.5]}
          - {color: [0, 1, 0], position: [-0.3, 0, 0.5]}
          - {position: [0.3, 0, 0.5]}
          - {position: [0, 0.9, 0.5]}
commands:
  - upload: {from: face, to: face}
  - clear: nearest
  - draw: {textures: [face], to: window}
  - draw:
      geometry: needle
      to: window
      depth: nearest
      state: {modelview: [rotate: [roll, 0, 0, 1]]}
  - read: {from: window, to: frame, flip: true}
