# The rarer parts of the fixed stages, where they meet a user's shaders and the other steps.
version: 1
inputs: {x: {random: 3, shape: [4, 4, 4], range: [0, 1]}}
outputs: {out: {}, floats: {}}
textures:
  out: {size: [80, 16], format: rgba8}
  floats: {size: [16, 16]}
  mipmapped: {size: [4, 4], target: 2d, format: rgba8, levels: 3, filter: [nearest_mipmap_nearest, nearest]}
  bordered: {size: [4, 4], target: 2d, format: rgba8, wrap: clamp_to_border, border: [1, 0, 1, 1]}
programs:
  own:
    vertex: |
      void main()
      {
          gl_Position = gl_Vertex;
          gl_ClipVertex = vec4(gl_Vertex.yx, 0.0, 1.0);
          gl_FrontColor = gl_Color;
          gl_BackColor = 1.0 - gl_Color;
          gl_FogFragCoord = gl_Vertex.x + 1.0;
      }
  unclipped:
    vertex: |
      void main() { gl_Position = ftransform(); gl_TexCoord[0] = gl_Vertex; }
    fragment: |
      uniform sampler2D s;
      void main() { gl_FragColor = texture2D(s, gl_TexCoord[0].st * 0.5 + 0.5, 1.0); }
  assembly:
    vertex: |
      !!ARBvp1.0
      OPTION ARB_position_invariant;
      MOV result.color, vertex.color;
      END
geometry:
  both_sides:
    arrays:
      position: [[-1, -1], [1, -1], [-1, 1], [1, 1], [-1, 1], [1, -1]]
      color: [[1, 0, 0, 1], [0, 1, 0, 0.5], [0, 0, 1, 0], [1, 1, 0, 0.2], [0, 1, 1, 0.4], [0.2, 0.2, 0.2, 0.6]]
    indices: [0, 1, 2, 3, 5, 4]
    draw: triangles
commands:
  - upload: {from: x, to: bordered}
  - upload: {from: x, to: mipmapped}
  - upload: {from: x, to: mipmapped, level: 1, layout: {offset: 8, strides: [4, 8], lanes: [0, 1, 2, 3]}}
  - upload: {from: x, to: mipmapped, level: 2, layout: {offset: 40, strides: [4, 4], lanes: [0, 1, 2, 3]}}
  - draw: &own
      program: own
      geometry: both_sides
      to: out
      viewport: [0, 0, 16, 16]
      back_colors: true
      clip_planes: [1]
      fog: linear
      state: {clip_plane1: [1, 0, 0, 0.5], fog_parameters: [1, 0, 4], fog_color: [0, 1, 1, 1]}
  - draw: {<<: *own, viewport: [16, 0, 16, 16], flat_shading: true}
  - draw:
      program: unclipped
      to: out
      viewport: [32, 0, 16, 16]
      textures: {s: {texture: mipmapped, lod_bias: 2}}
      clip_planes: [0]
      state: {clip_plane0: [1, 0, 0, 0.25], projection: [scale: [2, 1, 1]]}
  - draw:
      program: assembly
      geometry: both_sides
      to: out
      viewport: [64, 0, 16, 16]
      clip_planes: [0]
      state: {clip_plane0: [1, 0, 0, 0.25], projection: [scale: [2, 1, 1]]}
  - draw: &fixed
      to: out
      viewport: [48, 0, 16, 16]
      textures:
        - bordered
        - {texture: bordered, env: combine, rgb: {function: subtract, sources: [texture, texture0]}}
      texgen: {texcoord1: [object_linear, eye_linear]}
      fog: exp
      state: {modelview: [translate: [0, 0, -0.5]]}
  - draw: {<<: *fixed, to: floats, viewport: [0, 0, 16, 16]}
  - read: {from: out, to: out}
  - read: {from: floats, to: floats}
