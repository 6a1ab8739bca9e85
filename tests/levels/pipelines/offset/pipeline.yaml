# Decals that lie exactly on a wall, one to a column. Polygon offset decides which of them show.
version: 1
outputs:
  shown: {golden: [[0, 255, 0, 0, 255]], type: uint8}
  beyond: {golden: [[0, 255, 255, 255, 255]], type: uint8}
textures:
  color: {size: [5, 1], format: rgba8}
  z: {like: color, format: depth}
programs:
  beyond: |
    !!ARBfp1.0
    SGE result.color, fragment.position.z, 0.55;
    END
geometry:
  # Its depths at the pixels' centres are 0.3, 0.4, 0.5, 0.6 and 0.7.
  slope:
    blocks:
      - quads:
          - {position: [-1, -1, -0.5]}
          - {position: [1, -1, 0.5]}
          - {position: [1, 1, 0.5]}
          - {position: [-1, 1, -0.5]}
commands:
  - clear: z
  - draw: &wall {geometry: slope, to: color, depth: z, mask: none}
  - draw: {<<: *wall, mask: r, scissor: [1, 0, 1, 1], polygon_offset: [0, -4]}
  # The offset of the draw before is gone.
  - draw: {<<: *wall, mask: r, scissor: [2, 0, 1, 1]}
  - draw: {<<: *wall, mask: r, scissor: [3, 0, 1, 1], polygon_offset: [0, 4], depth_test: lequal}
  - draw: {<<: *wall, mask: r, scissor: [4, 0, 1, 1], polygon_offset: [-1, 4]}
  - read: {from: color, to: shown, lanes: 1}
  # A program sees the depth with its offset, here twice the slope of 0.1.
  - clear: z
  - draw: {<<: *wall, mask: r, program: beyond, polygon_offset: [2, 0]}
  - read: {from: color, to: beyond, lanes: 1}
