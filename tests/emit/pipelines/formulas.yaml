# Every operation of a formula, in uniforms that the shader writes out as they are.
version: 1
name: formulas
parameters:
  x: {default: 1.25, range: [-7, 9]}
  n: {type: int, default: 3, range: [1, 1000]}
  axis: {default: [1, 2, 2], range: [0.5, 3]}
let:
  view: translate(x, 2, -n) * rotate(40 * x, axis) * scale(2, n, 0.5)
  lens: perspective(30 + x, 1.5, 1, 10 + n)
outputs:
  numbers: {}
textures:
  numbers: {size: [29, 1]}
programs:
  show: |
    uniform vec4 values[29];
    void main() { gl_FragColor = values[int(gl_FragCoord.x)]; }
commands:
  - draw:
      program: show
      to: numbers
      uniforms:
        values:
          vec4:
            - [-x, x + n, x - n, x * n, x / n, 'x % 3', 'min(x, n)', 'max(x, n)']
            - [abs(x), ceil(x), floor(x), round(x * 2), sqrt(n), log2(n), pow2(n), sin(x), cos(x)]
            - [float(x / 3) - x / 3, normalize(axis), normal_scale(view), normal_matrix(view), 0]
            - [view, inverse(view), inverse(lens), transpose(lens * view)]
            - ['ortho(0, n, x, 10)', 'frustum(-n, n, x, 10, 1, 5) * [axis, 1]']
  - read: {from: numbers, to: numbers}
