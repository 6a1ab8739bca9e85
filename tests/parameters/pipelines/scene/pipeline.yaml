# The fixed stages, with matrices, lights, colours and widths that follow parameters. Most defaults
# are GL's initial values, at which a step could leave something out.
version: 1

parameters:
  roll: {default: 0, range: [-180, 180]}
  zoom: {default: 1, range: [0.5, 1.5]}
  tint: {default: [1, 1, 1], range: [0, 1]}
  gloss: {default: 0, range: [0, 1]}
  sun: {default: [0, 0, 1, 0], range: [0, 1]}
  haze: {default: 0, range: [0, 0.3]}
  width: {default: 1, range: [1, 4]}
  cut: {default: 0, range: [0, 0.4]}
let:
  view: translate(0, 0, -4) * rotate(roll, 0, 0, 1) * scale(zoom, zoom, zoom)
  lens: perspective(40, 1, 1, 10)

outputs:
  frame: {image: true, shape: [48, 48, 3], bound: {absolute: 2, flips: 8}}

textures:
  window: {target: 2d, format: rgba8, size: [48, 48]}
geometry:
  face:
    blocks:
      - triangles:
          - {normal: [0, 0, 1], position: [-1, -1]}
          - {normal: [0.6, 0, 0.8], position: [1, -1]}
          - {normal: [0, 0.6, 0.8], position: [-1, 0.8]}
  sky: # clipped at all values, and with colours that show its diagonal
    blocks:
      - quads:
          - {color: [0, 0, 0], position: [-4, -4]}
          - {color: [1, 0, 1], position: [4, -4]}
          - {color: [0, 0, 0], position: [4, 4]}
          - {color: [0, 0, 1], position: [-4, 4]}
  stroke:
    blocks:
      - lines: [position: [0.1, 0.33], position: [0.9, 0.71]]

commands:
  - clear: {texture: window, value: [haze, 0, 0, 1]}
  - draw: {geometry: sky, to: window, mask: gb, state: {projection: lens, modelview: view}}
  - draw:
      geometry: face
      to: window
      lights: [0]
      normalize: true
      fog: exp
      state:
        projection: lens
        modelview: view
        light_position0: sun
        material_diffuse0: [tint, 1]
        material_specular0: [gloss, gloss, gloss, 1]
        material_shininess0: 4
        fog_color: [tint, 1]
        fog_parameters: [haze, 0, 1]
  - draw:
      geometry: stroke
      to: window
      line_width: width
      alpha_test: greater
      alpha_reference: cut
      attributes: {color: ['tint[2]', 1, 0, 0.3]}
      state:
        projection: lens
        modelview: [translate: [0, 0, -4], rotate: [roll / 2, 0, 0, 1]]
  - read: {from: window, to: frame, lanes: 3, flip: true}
