version: 1
name: unused
notes:
  - "These draws reached no output. `glstep bridge` ports them too."

textures:
  window: {target: 2d, format: rgba8, size: [4, 2]}

programs:
  fixed: {}

geometry:
  shape1:
    blocks:
      - quads:
          - {position: [-1, -1]}
          - {position: [0, -1]}
          - {position: [0, 0]}
          - {position: [-1, 0]}

commands:
  - draw:
      program: fixed
      geometry: shape1
      to: window
    name: call_36
