# It uses its textures twice: one for two inputs before the loop, and the window after its picture.
version: 1
name: reuse
inputs:
  base: {type: uint8, shape: [2, 2, 4], data: {random: 1, range: [0, 99]}}
  gain: {like: base, data: {random: 2, range: [0, 9]}}
outputs:
  picture: {image: true, type: uint8, shape: [2, 2, 4]}
textures:
  spare: {target: 2d, format: rgba8, size: [2, 2]}
  sum: {like: spare}
  window: {like: spare}
programs:
  keep: |
    uniform sampler2D a;
    void main() { gl_FragColor = texture2D(a, gl_TexCoord[0].xy); }
commands:
  - upload: {from: base, to: spare}
  - draw: {program: keep, textures: {a: spare}, to: sum}
  - upload: {from: gain, to: spare}
  - repeat: 2
    commands:
      - draw: {textures: [spare], to: sum, blend: [one, one]}
  - draw: {textures: [sum], to: window}
  - read: {from: window, to: picture, flip: true}
  - clear: window
