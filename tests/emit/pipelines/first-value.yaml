# The second draw sets neither uniform, so it has the values that the shader gives them.
version: 1
name: first value
outputs:
  out: [[[10, 20, 7, 7], [3, 4, 5, 5]]]
textures:
  pair: {size: [2, 1]}
programs:
  show: |
    #version 120
    uniform float weights[2] = float[2](3.0, 4.0);
    uniform int count = 5;
    void main() { gl_FragColor = vec4(weights[0], weights[1], vec2(count)); }
commands:
  - draw: {program: show, to: pair, uniforms: {weights: {float: [10, 20]}, count: {int: 7}}}
  - draw: {program: show, to: pair, viewport: [1, 0, 1, 1]}
  - read: {from: pair, to: out}
