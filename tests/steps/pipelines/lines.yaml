# Wide, stippled and smooth lines. The output `sharp` has the first two, and `smooth` the last.
version: 1
let: {size: 128}
constants:
  stripes: {data: [[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]]], type: uint8}
outputs: {sharp: {image: true}, smooth: {image: true}}
textures:
  t: {size: [size, size], format: rgba8}
  z: {size: [size, size], format: depth}
  stripes: {size: [3, 1], target: 2d, format: rgba8, filter: linear}
programs:
  # Its position comes from an attribute and a uniform of its own, and it asks which face it shows.
  own:
    vertex: |
      attribute float lift;
      uniform vec2 origin;
      void main()
      {
          gl_Position = vec4((gl_Vertex.xy + origin + vec2(0.0, lift)) / 64.0 - 1.0, 0.0, 1.0);
      }
    fragment: |
      void main()
      {
          gl_FragColor = gl_FrontFacing ? vec4(1.0, 1.0, 0.0, 1.0) : vec4(0.0, 0.0, 1.0, 1.0);
      }
geometry:
  # Each octant, both axes in both directions, and a diagonal. Some ends lie on pixels' edges.
  star:
    arrays:
      position: [[5, 0], [19, 0], [-5, 0], [-19, 0], [0, 5], [0, 19], [0, -19], [0, -5],
                 [9.3, 4.1], [18.2, 7.7], [4.4, 9.1], [8.3, 18.6], [-8.2, 17.9], [-4.1, 9.3],
                 [-9.6, 4.2], [-18.1, 8.4], [-17.7, -7.2], [-9.1, -4.35], [-4.6, -9.4], [-7.1, -18.3],
                 [9, -9], [17, -17]]
    draw: lines
  # Lines between filled shapes, which must stay in their order.
  mixed:
    blocks:
      - quads: [{color: [0.3, 0.3, 0.3], position: [2, 46]}, position: [30, 46], position: [30, 62],
                position: [2, 62]]
      - line_loop: [{color: [1, 0, 0], position: [6.2, 49.3]}, {color: [0, 1, 0], position: [38.4, 52.1]},
                    {color: [0, 0, 1], position: [14.3, 68.2]}]
      - triangles: [{color: [0.8, 0.8, 0], position: [18, 47]}, position: [27, 47], position: [22, 66]]
  steps:
    arrays:
      position: [[0.5, 0.5], [21.5, 0.5], [21.5, 11.5], [34.5, 11.5], [34.5, 20.5], [3.5, 20.5]]
      attribute lift: [[0], [0], [0], [0], [2], [2]]
    draw: line_strip
  # Rails that pass the eye, and leave the view at the near plane and at its sides.
  rails:
    arrays:
      position: [[-1, -0.4, -9], [-0.2, -0.4, 2], [0.3, -0.7, 3], [0.9, -0.5, -8], [0, 0.9, -7], [4, 2, -3]]
      normal: [[0, 0, 1], [0, 0.6, 0.8], [0, 0, 1], [0.6, 0, 0.8], [0, 0, 1], [0, 0.6, 0.8]]
    draw: lines
  wall:
    quad: {position: [-1, 0.1, 0.5, 1]}
  ribbon:
    arrays: {position: [[4, 120], [60, 120]], texcoord0: [[0], [1]]}
    draw: lines
commands:
  - upload: {from: stripes, to: stripes}
  - clear: {texture: t, value: [0, 0, 0, 1]}
  - draw: &star
      geometry: star
      to: t
      line_width: 2
      cull: both
      state: {projection: &pixels {ortho: [0, size, 0, size]}, modelview: {translate: [21, 21]}}
  - draw: {<<: *star, line_width: 3.4, state: {projection: *pixels, modelview: {translate: [63, 21]}}}
  - draw:
      <<: *star
      line_width: 1
      line_stipple_factor: 2
      line_stipple_pattern: 0x1C47
      state: {projection: *pixels, modelview: {translate: [105.5, 21.5]}}
  - draw: &mixed {geometry: mixed, to: t, line_width: 3, flat_shading: true, state: {projection: *pixels}}
  - draw: &steps
      program: own
      geometry: steps
      to: t
      uniforms: {origin: [46, 46]}
      line_stipple_pattern: 0x0F3F
  - draw: &ribbon {geometry: ribbon, to: t, textures: stripes, line_width: 5, state: {projection: *pixels}}
  - clear: z
  - draw: &wall
      geometry: wall
      to: t
      depth: z
      viewport: [68, 72, 56, 52]
      attributes: {color: [0.2, 0.2, 0.4]}
      state: {projection: &lens {frustum: [-1, 1, -1, 1, 1, 10]}, modelview: [translate: [0, 0, -5], scale: [4, 4]]}
  - draw: &rails
      geometry: rails
      to: t
      depth: z
      viewport: [68, 72, 56, 52]
      lights: 0
      line_width: 3
      state: {projection: *lens}
  - read: {from: t, to: sharp, flip: true}

  - clear: {texture: t, value: [0, 0, 0, 1]}
  - draw:
      <<: [&smooth {line_smooth: true, blend: [src_alpha, one_minus_src_alpha], mask: rgb}, *star]
      line_width: 1
  - draw: {<<: [*smooth, *star], line_width: 2.5, state: {projection: *pixels, modelview: {translate: [63, 21]}}}
  - draw:
      <<: [*smooth, *star]
      line_stipple_factor: 2
      line_stipple_pattern: 0x1C47
      state: {projection: *pixels, modelview: {translate: [105.5, 21.5]}}
  - draw: {<<: [*smooth, *mixed]}
  - draw: {<<: [*smooth, *steps], uniforms: {origin: [46.25, 46.25]}}
  - draw: {<<: [*smooth, *ribbon]}
  - clear: z
  # Mesa's own smooth lines fade towards the eye, so these stay far from it.
  - draw: {<<: [*smooth, *rails], state: {projection: {frustum: [-2, 2, -2, 2, 36, 60]}, modelview: {translate: [0, 0, -40]}}}
  - read: {from: t, to: smooth, flip: true}
