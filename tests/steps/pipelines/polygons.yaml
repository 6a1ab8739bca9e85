# Polygon modes with edge flags, culling, offsets and flat colours, and the polygon stipple.
version: 1
outputs: {out: {image: true}}
textures:
  t: {size: [160, 120], format: rgba8}
  z: {size: [160, 120], format: depth}
geometry:
  # Each kind of polygon. The second quad and the fan show their backs.
  shapes:
    blocks:
      - quads:
          - {color: [1, 0, 0], position: [2.3, 2.2]}
          - {edge_flag: 0, position: [16.4, 3.3]}
          - {edge_flag: 1, position: [15.2, 12.4]}
          - {color: [0, 1, 0], position: [3.1, 11.3]}
          - {position: [20.2, 2.4]}
          - {position: [21.3, 12.2]}
          - {position: [36.4, 11.1]}
          - {color: [0, 1, 1], position: [37.2, 3.3]}
      - polygon:
          - {color: [1, 1, 0], position: [3.2, 15.3]}
          - {color: [1, 1, 1], position: [13.3, 15.4]}
          - {position: [16.4, 21.2]}
          - {edge_flag: 0, position: [9.1, 26.3]}
          - {edge_flag: 1, position: [2.2, 22.4]}
      - quad_strip: [position: [20.3, 26.2], position: [20.2, 15.3], position: [28.4, 25.1],
                     {color: [1, 0, 1], position: [27.3, 16.2]}, position: [37.2, 26.4], position: [36.1, 15.2]]
      - triangle_strip: [position: [2.2, 37.3], position: [3.3, 29.2], position: [9.4, 36.1],
                         {color: [0.5, 0.5, 1], position: [16.2, 29.3]}]
      - triangle_fan: [position: [20.3, 29.4], position: [21.2, 37.2], position: [30.1, 36.3],
                       position: [37.3, 30.2]]
      - lines: [position: [1.2, 39.3], position: [38.4, 39.2]]
  box:
    arrays:
      position: [[-1, -1, 1], [1, -1, 1], [1, 1, 1], [-1, 1, 1], [-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1]]
      normal: [[0, 0, 1], [0.6, 0, 0.8], [0, 0.6, 0.8], [-0.6, 0, 0.8], [0, 0, -1], [1, 0, 0], [0, 1, 0], [-1, 0, 0]]
    indices: [0, 1, 2, 3, 5, 4, 7, 6, 1, 5, 6, 2, 4, 0, 3, 7, 3, 2, 6, 7, 4, 5, 1, 0]
    draw: quads
commands:
  - clear: {texture: t, value: [0, 0, 0, 1]}
  - draw: &shapes
      geometry: shapes
      to: t
      viewport: [0, 0, 40, 40]
      polygon_mode: line
      state: {projection: &pixels {ortho: [0, 40, 0, 40]}}
  - draw: {<<: *shapes, viewport: [40, 0, 40, 40], flat_shading: true, cull: back}
  - draw: {<<: *shapes, viewport: [80, 0, 40, 40], polygon_mode: [fill, line], front_face: cw}
  - draw:
      <<: *shapes
      viewport: [120, 0, 40, 40]
      polygon_mode: [point, line]
      flat_shading: true
      state: {projection: *pixels, point_size: [3, 0, 64, 1]}
  - draw: {<<: *shapes, viewport: [0, 40, 40, 40], flat_shading: true, line_width: 2}
  - draw:
      <<: *shapes
      viewport: [43, 41, 40, 40]
      polygon_mode: fill
      polygon_stipple: true
      state:
        projection: *pixels
        polygon_stipple0: [0xF0F0, 0xFF00, 0x0F0F, 0x00FF, 0xAAAA, 0xAAAA, 0x8001, 0x7FFE, 0, 0, 1, 2, 3, 4, 5, 6]
        polygon_stipple2: [0xE0E0, 0xE0E0, 0xE0E0, 0xE0E0, 0, 0, 0, 0, 0x1F1F, 0x1F1F, 0x1F1F, 0x1F1F, 0, 0, 0, 0]
  - draw:
      geometry: box
      to: t
      viewport: [86, 40, 40, 40]
      polygon_mode: line
      cull: back
      line_stipple_pattern: 0x0FFF
      state: {projection: {ortho: [-1.6, 1.6, -1.6, 1.6, -2, 2]}, modelview: {translate: [0.04, 0.04]}}
  # Hidden lines: the offset lifts the outlines off their own faces.
  - clear: z
  - draw: &box
      geometry: box
      to: t
      depth: z
      viewport: [0, 80, 40, 40]
      attributes: {color: [0.2, 0.2, 0.4]}
      state: &view
        projection: {perspective: [40, 1, 2, 10]}
        modelview: [translate: [0, 0, -5.3], rotate: [35, 1, 2, 0]]
        light_position0: [1, 1, 0, 1]
        material_diffuse1: [1, 0.2, 0.2, 1]
  - draw: {<<: *box, attributes: {}, polygon_mode: line, line_offset: [-1.5, -8]}
  - draw: {geometry: box, to: t, viewport: [40, 80, 40, 40], state: *view, polygon_mode: line,
           lights: 0, flat_shading: true, cull: back}
  - draw: {geometry: box, to: t, depth: z, viewport: [80, 80, 40, 40], state: *view, polygon_mode: line,
           lights: 0, two_sided: true, flat_shading: true}
  - read: {from: t, to: out, flip: true}
