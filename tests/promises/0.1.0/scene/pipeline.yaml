version: 1
name: scene
notes: [Most keys of a pipeline, each with an effect on an output.]
let: {w: tile.width * 2, h: tile.height * 2}
inputs:
  tile: {image: true, channels: 4, data: {random: 5, shape: [2, 2, 4]}}
  samples: {type: float32, data: {random: 8, shape: [16], range: [1, 3]}}
constants:
  levels: {type: int16, data: [100, -200, 300, -400]}
  ramp: ramp.txt
outputs:
  wrapped: {golden: wrapped.npy, tolerance: 1e-5}
  lit: {golden: lit.npy, tolerance: 1e-5}
  layered: {golden: layered.npy, tolerance: 1e-5}
  depths: {golden: depths.npy, tolerance: 1e-4}
  summed: {golden: summed.npy, tolerance: 1e-5}
  shaded: {golden: shaded.npy, tolerance: 1e-5}
  moved: {golden: moved.npy, tolerance: 1e-5}
checkpoints:
  start: {type: float32, shape: [2, 2, 4]}
textures:
  tile: &flat {target: 2d, format: rgba8, size: [2, 2], wrap: [repeat, mirrored_repeat]}
  framed: {<<: *flat, wrap: clamp_to_border, border: [1, 0, 1, 1]}
  ramp: {target: 1d, format: luminance32f, size: [4, 1]}
  volume: {target: 3d, size: [1, 1, 2]}
  canvas: {size: [w, h]}
  spare: {like: canvas}
  z: {format: depth, size: [w, h]}
  old: {size: [2, 2]}
  new: {like: old}
programs:
  sum:
    fragment: |
      !!ARBfp1.0
      TEMP x, y;
      TEX x, fragment.texcoord[0], texture[0], RECT;
      TEX y, 0.6, texture[1], 1D;
      MAD x, x, program.local[0], y;
      TEX y, 0.75, texture[2], 3D;
      MAD result.color, y, program.env[2], x;
      END
  shade:
    vertex: |
      attribute vec2 extra;
      varying vec2 carried;
      void main() { gl_Position = gl_Vertex; carried = extra; }
    fragment: |
      uniform float scale;
      uniform int count;
      uniform float taps[2];
      uniform mat2 turn;
      varying vec2 carried;
      void main()
      {
          gl_FragData[0] = vec4(turn * carried, scale * taps[1], float(count));
          gl_FragData[1] = gl_Fog.color + gl_FrontMaterial.shininess;
      }
geometry:
  twice: {quad: {texcoord0: [0, 0, 2, 2]}}
  clockwise: {quad: {position: [1, -1, -1, 1]}}
  corner:
    blocks:
      - triangles:
          - {color: [1, 0, 0, 0.5], normal: [0, 0, 3], position: [-1, -1]}
          - {color: [0, 1, 0, 0.75], position: [3, -1]}
          - {color: [0, 0, 1, 1], position: [-1, 3]}
  mesh:
    arrays:
      position: [[-1, -1], [1, -1], [1, 1], [-1, 1]]
      attribute extra: [[0, 0], [4, 0], [4, 8], [0, 8]]
    indices: [3, 3, 3, 0, 1, 2, 0, 2, 3]
    draw: [triangles: [3, 6]]
commands:
  - upload: {from: tile, to: tile, flip: true}
  - upload: {from: tile, to: framed}
  - draw: {to: canvas, geometry: twice, textures: [{texture: tile, env: replace}]}
  - draw: {to: canvas, geometry: twice, textures: [framed], scissor: [1, 1, 3, 2], mask: rb}
  - read: {from: canvas, to: wrapped, flip: true}

  - name: light
    draw:
      to: canvas
      geometry: corner
      lights: [1]
      color_material: true
      normalize: true
      flat_shading: true
      state:
        projection: {ortho: [-1, 1, -1, 1, -2, 2]}
        modelview: [rotate: [90, 0, 0, 1], scale: [1, 1, 0.5]]
        light_position1: [0, 3, 4, 0]
        light_diffuse1: [0.5, 0.5, 0.5, 1]
        light_model_ambient: [0.125, 0.125, 0.125, 1]
        material_emission: [0.25, 0, 0, 1]
  - read: {from: canvas, to: lit}

  - clear: {texture: canvas, value: [0.25, 0.5, 0.75, 1]}
  - clear: z
  - clear: {texture: z, value: 0.25, region: [0, 0, 4, 1]}
  - draw: {to: canvas, depth: z, geometry: corner, blend: [src_alpha, one_minus_src_alpha],
           alpha_test: greater, alpha_reference: 0.7}
  - draw: {to: canvas, depth: z, depth_test: gequal, depth_write: false, viewport: [3, 0, 1, 4],
           attributes: {color: [0, 1, 1]}, state: {modelview: [translate: [0, 0, 0.5]]}}
  - draw: {to: canvas, geometry: clockwise, cull: back}
  - read: {from: canvas, to: layered}
  - read: {from: z, to: depths}

  - upload: {from: samples, to: old, lanes: 4}
  - upload: {from: ramp, to: ramp}
  - upload: {from: levels, to: volume, layer: 1, normalized: true}
  - read: {from: old, to: start}
  - repeat: 3
    commands:
      - draw: {program: sum, textures: [old, ramp, volume], to: new, local: {0: [2, 1, 0.5, -1]},
               env: {2: 100}}
      - swap: [old, new]
  - read: {from: old, to: summed, layout: {offset: 8, strides: [4, -8], lanes: [3, 2, 1, 0]}}

  - draw:
      program: shade
      geometry: mesh
      to: [canvas, spare]
      uniforms: {scale: 3 / 2, count: {int: 7}, taps: {float: [1, 5]}, turn: {mat2: [0, 1, -1, 0]}}
      state: {fog_color: [0.5, 0.25, 0, 1], material_shininess: 9}
  - read: {from: canvas, to: shaded}
  - copy: {from: canvas, to: spare, region: [0, 0, 2, 1], at: [1, 2]}
  - read: {from: spare, to: moved, region: [0, 1, 4, 2]}
