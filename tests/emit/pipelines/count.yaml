# Two stages, with the host between them. The first has a loop whose trips follow the data. The
# second shows a picture that it also samples, so a frame must be copied to the host's framebuffer.
# That picture lies upside down in its texture.
version: 1
name: count
inputs:
  trips: {type: uint8, data: [1, 2, 3, 4, 8, 0, 1, 2, 3, 4, 5, 6, 7, 8, 1, 2], shape: [2, 2, 4]}
  offset: {type: uint8, shape: [2, 2, 4], data: {random: 1, range: [0, 255]}}
outputs:
  halves: {like: trips}
  picture: {image: true, type: uint8, shape: [2, 2, 4]}
textures:
  trips: {target: 2d, format: rgba8, size: [2, 2]}
  halves: {like: trips}
  offset: {like: trips}
  window: {like: trips}
  spare: {like: trips}
programs:
  halve: |
    uniform sampler2D trips;
    void main()
    {
        float wanted = floor(texture2D(trips, gl_TexCoord[0].xy).r * 255.0 + 0.5), value = 256.0;
        while (wanted > 0.0) {
            value *= 0.5;
            wanted -= 1.0;
        }
        gl_FragColor = vec4(value / 255.0);
    }
  add: |
    uniform sampler2D a, b;
    void main() { gl_FragColor = texture2D(a, gl_TexCoord[0].xy) + texture2D(b, gl_TexCoord[0].xy); }
commands:
  - upload: {from: trips, to: trips}
  - draw: {program: halve, textures: {trips: trips}, to: halves}
  - read: {from: halves, to: halves}
  - upload: {from: offset, to: offset}
  - draw: {program: add, textures: {a: halves, b: offset}, to: spare}
  - draw: {program: add, textures: {a: spare, b: offset}, to: window}
  - draw: {program: add, textures: {a: window, b: offset}, to: spare}
  - draw: {program: add, textures: {a: spare, b: offset}, to: window}
  - read: {from: window, to: picture}
