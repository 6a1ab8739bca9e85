# What extensions keep: floats drawn to, filtered and blended, several targets, 3D, odd sizes, a
# written depth, and depths that are uploaded, sampled and compared.
version: 1
name: extended
inputs: {x: {random: 3, shape: [400]}}
constants: {steps: {data: [0.2, 0.4, 0.6, 0.8, 1, 0]}}
outputs: {sum: {}, turned: {}, lit: {}, least: {}}
textures:
  sum: {target: 2d, size: [12, 12]}
  turned: {like: sum}
  lit: {like: sum, format: rgba8}
  least: {like: lit}
  z: {like: sum, format: depth, compare: lequal, filter: linear, wrap: clamp_to_border, border: [1, 1, 1, 1]}
  stairs: {target: 2d, size: [3, 2], format: depth}
  block: {target: 3d, size: [3, 2, 2], wrap: repeat, filter: linear}
  tile: {target: 2d, size: [5, 3], format: luminance32f, wrap: mirrored_repeat, filter: linear}
programs:
  fill: |
    uniform sampler3D block;
    uniform sampler2D tile;
    void main()
    {
        vec2 p = gl_FragCoord.xy * 0.17 - 0.6;
        vec4 value = texture3D(block, p.xyx) * 300.0;
        if (p.x > 0.3)
            value -= texture2D(tile, p);
        gl_FragData[0] = value;
        gl_FragData[1] = value.wzyx / 7.0;
        gl_FragDepth = fract(p.x * 0.37 + p.y * 0.61);
    }
  everywhere: |
    void main() { gl_FragColor = vec4(gl_FragCoord.xy, -2.5, 0.25); }
  light: |
    uniform sampler2DShadow z;
    uniform sampler2D stairs;
    void main()
    {
        vec2 p = gl_FragCoord.xy / 12.0;
        gl_FragColor = vec4(shadow2D(z, vec3(p.yx * 1.25 - 0.125, 0.47)).ra, texture2D(stairs, p).ga);
    }
commands:
  - upload: {from: x, to: block, layout: {strides: [4, 12], lanes: [0, 1, 2, 3]}}
  - upload: {from: x, to: block, layer: 1, layout: {offset: 24, strides: [4, 12], lanes: [0, 1, 2, 3]}}
  - upload: {from: x, to: tile, layout: {offset: 100, strides: [1, 5], lanes: [0]}}
  - upload: {from: steps, to: stairs, layout: {strides: [1, 3], lanes: [0]}}
  - clear: z
  - draw: {program: fill, textures: {block: block, tile: tile}, to: [sum, turned], depth: z}
  - draw: {program: everywhere, to: [turned, sum], blend: [one, src_alpha]}
  - draw: {program: light, textures: {z: z, stairs: stairs}, to: lit}
  - clear: {texture: least, value: [0.3, 0.3, 0.3, 0.3]}
  - draw: {program: light, textures: {z: z, stairs: stairs}, to: least, blend: [one, one], blend_equation: min}
  - read: {from: sum, to: sum}
  - read: {from: turned, to: turned}
  - read: {from: lit, to: lit}
  - read: {from: least, to: least}
