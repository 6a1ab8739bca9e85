# A simulation: each turn moves every value towards its left neighbour's, and adds some of a source.
version: 1
name: heat
parameters:
  rate: {default: 0.25, range: [0, 1]}
  turns: {type: int, default: 3, range: [0, 40]}
  first: {type: int, default: 0, range: [0, 8]}
  count: {type: int, default: 8, range: [1, 8]}
inputs:
  start: {random: 1, shape: [8]}
  source: {random: 2, shape: [8]}
outputs:
  state: {shape: [8]}
textures:
  source: {size: [8, 1], format: luminance32f}
  old: {like: source}
  new: {like: source}
programs:
  flow: |
    uniform sampler2DRect old, source;
    uniform float rate;
    void main()
    {
        float own = texture2DRect(old, gl_TexCoord[0].xy).r;
        float left = texture2DRect(old, gl_TexCoord[0].xy - vec2(1.0, 0.0)).r;
        gl_FragColor = vec4(own + rate * (left - own) + texture2DRect(source, gl_TexCoord[0].xy).r);
    }
commands:
  - upload: {from: start, to: old, lanes: 1}
  - upload: {from: source, to: source, lanes: 1}
  - repeat: turns
    commands:
      - draw: {program: flow, textures: {old: old, source: source}, to: new, uniforms: {rate: rate}}
      - swap: [old, new]
  - read: {from: old, to: state, region: [first, 0, count, 1], layout: {strides: [1, 8], lanes: [0]}}
