version: 1
name: display
notes: The display alone, for edges.br. Its input is the edges, with the top row first.
let:
  heading: 215
  half: 960
  height: 540
inputs:
  edges: {data: camera.png, shape: [1080, 1920, 4]}
outputs:
  screen: {image: true, shape: [height, 2 * half, 3]}
textures:
  edges: {size: [edges.width, edges.height], format: rgba8, filter: linear}
  screen: {size: [2 * half, height], format: rgba8}
  nearest: {like: screen, format: depth}
geometry:
  # scripts/aircraft writes these files.
  aircraft:
    blocks:
      - triangles: {position: body/position.txt, normal: body/normal.txt, color: body/color.txt}
      - quads: {position: wings/position.txt, normal: wings/normal.txt, color: wings/color.txt}
  upright: {quad: {texcoord0: [0, edges.height, edges.width, 0]}}
commands:
  - upload: {from: edges, to: edges}
  - clear: {texture: screen, value: [0.04, 0.09, 0.18, 1]}
  - clear: nearest
  - name: aircraft
    draw:
      geometry: aircraft
      to: screen
      viewport: [0, 0, half, height]
      depth: nearest
      cull: back
      lights: [0]
      color_material: true
      state:
        projection: {perspective: [26, half / height, 10, 24]}
        modelview:
          - translate: [0, 0, -17]
          - rotate: [24, 1, 0, 0]
          - rotate: [8, 0, 0, 1]
          - rotate: [heading, 0, 1, 0]
        light_position: [-0.36, 0.8, 0.48, 0]
        light_diffuse: [0.75, 0.75, 0.75, 1]
        light_model_ambient: [0.25, 0.25, 0.25, 1]
  # At half the size, linear filtering gives the mean of four texels. The colour tints it.
  - name: camera
    draw:
      geometry: upright
      textures: [edges]
      to: screen
      viewport: [half, 0, half, height]
      attributes: {color: [0.4, 1, 0.6]}
  - read: {from: screen, to: screen, flip: true}
