# Textures, regions, a clear and a copy that follow parameters.
version: 1

parameters:
  w: {type: int, default: 8, range: [4, 21]}
  h: {type: int, default: 4, range: [4, 9]}
  shift: {type: int, default: 0, range: [0, 2]}
  fill: {default: 0, range: [-300, 300]}
  gain: {default: [1, 1], range: [-2, 2]}
  steps: {type: int, default: 2, range: [0, 5]}

inputs:
  source: {random: 1, shape: [h, w, 4]}
outputs:
  result:

textures:
  source: {size: [w, h], wrap: clamp_to_border, border: [fill, 1, 2, 3]}
  middle: {size: [w, h]}
  target: {like: middle}
programs:
  scale: |
    #extension GL_ARB_texture_rectangle : enable
    uniform sampler2DRect source;
    uniform vec2 gain;
    uniform int steps;
    void main()
    {
        vec4 right = texture2DRect(source, gl_TexCoord[0].xy + vec2(steps, 0));
        gl_FragColor = right * gain.xyxy + vec4(floor(gl_FragCoord.xy), 0, 0);
    }

commands:
  - upload: {from: source, to: source, flip: true}
  - clear: {texture: target, value: [fill, fill / 7, -fill * 1e-20, 1]}
  - draw: {program: scale, textures: {source: source}, to: middle, uniforms: {gain: gain, steps: {int: steps}}}
  - copy: {from: middle, to: target, region: [0, 0, w - 2, h - 1], at: [shift, 1]}
  - read: {from: target, to: result}
