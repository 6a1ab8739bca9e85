# The output `sharp` has wide points, attenuated ones and sprites, and `smooth` has round ones.
version: 1
constants:
  corners: {data: [[[255, 0, 0, 255], [0, 255, 0, 255]], [[0, 0, 255, 255], [255, 255, 255, 255]]], type: uint8}
outputs: {sharp: {image: true}, smooth: {image: true}}
textures:
  t: {size: [64, 64], format: rgba8}
  corners: {size: [2, 2], target: 2d, format: rgba8, filter: linear}
programs:
  own:
    vertex: |
      #version 120
      void main()
      {
          gl_Position = ftransform();
          gl_PointSize = 4.0 + gl_Vertex.x / 8.0;
      }
    fragment: |
      #version 120
      void main()
      {
          gl_FragColor = vec4(gl_PointCoord, 0.5, 1.0);
      }
geometry:
  # On a pixel's corner, on its centre, elsewhere, and outside the view, where nothing is drawn.
  row:
    arrays:
      position: [[6, 6], [18.5, 6.5], [30.3, 5.8], [42.7, 6.1], [64.5, 6]]
      color: [[1, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0.5, 1], [1, 1, 0]]
    draw: points
  receding:
    arrays: {position: [[-0.25, 0, -2], [0, 0, -4], [1, 0, -8], [0, 0, 1]]}
    draw: points
commands:
  - upload: {from: corners, to: corners}
  - draw: &row
      geometry: row
      to: t
      viewport: [0, 0, 64, 12]
      state: {projection: &pixels {ortho: [0, 64, 0, 12]}, point_size: [4, 0, 64, 1]}
  - draw: {<<: *row, viewport: [0, 8, 64, 12], state: {projection: *pixels, point_size: [9, 0, 2.6, 1]}}
  - draw: &sprites
      <<: *row
      viewport: [0, 17, 64, 12]
      textures: [{texture: corners, env: replace}]
      point_sprite: true
      state: {projection: *pixels, point_size: [8, 0, 64, 1], coord_replace0: 1}
  - draw: {<<: *sprites, viewport: [0, 27, 64, 12], sprite_origin: lower_left}
  - draw: {<<: *row, viewport: [0, 38, 64, 12], program: own, point_sprite: true}
  - draw:
      geometry: receding
      to: t
      viewport: [0, 50, 64, 14]
      state:
        projection: {frustum: [-0.2, 0.2, -0.2, 0.2, 1, 10]}
        point_size: [16, 3, 64, 1]
        point_attenuation: [0, 0, 1]
  - read: {from: t, to: sharp, flip: true}

  - clear: t
  - draw: &smooth {<<: *row, point_smooth: true, blend: [src_alpha, one_minus_src_alpha], mask: rgb}
  - draw: {<<: *smooth, viewport: [0, 16, 64, 12], state: {projection: *pixels, point_size: [9, 0, 64, 1]}}
  - draw: {<<: *smooth, viewport: [0, 32, 64, 12], state: {projection: *pixels, point_size: [3, 0, 64, 1]}}
  - read: {from: t, to: smooth, flip: true}
