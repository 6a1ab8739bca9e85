# scripts/flight-display captured this from the program in this folder.
version: 1
name: flight-display
notes:
  - "Sizes are fixed as captured: the textures (480x360), the viewports and geometry, and the number of passes. New inputs must have the same shapes."
  - The reference values are what the program itself showed.
  - "A texture stands for the window, and the driver rounds differently there. In the output that differs most, 8 of 518400 values differ, by up to 1. That is within the rule for pictures."

outputs:
  frame1: {type: uint8, shape: [360, 480, 3], image: true, golden: frame1.png, bound: {absolute: 2, flips: 3, coverage: 0.25}}

textures:
  window: {target: 2d, format: rgb8, size: [480, 360]}
  window_depth: {target: 2d, format: depth, size: [480, 360], stencil: true, deep: true}

programs:
  fixed: {}

geometry:
  list513:
    blocks:
      - polygon:
          position: list513.position.npy
  shape2:
    blocks:
      - quads:
          - {color: [0.25, 0.55, 0.95], position: [-520, 0]}
          - {position: [520, 0]}
          - {color: [0, 0.1, 0.5], position: [520, 520]}
          - {position: [-520, 520]}
      - quads:
          - {color: [0.45, 0.27, 0.1], position: [-520, -520]}
          - {position: [520, -520]}
          - {position: [520, 0]}
          - {position: [-520, 0]}
  shape3:
    blocks:
      - lines:
          - {position: [-16, -60]}
          - {position: [16, -60]}
      - lines:
          - {position: [-36, -40]}
          - {position: [36, -40]}
      - lines:
          - {position: [-16, -20]}
          - {position: [16, -20]}
      - lines:
          - {position: [-260, 0]}
          - {position: [260, 0]}
      - lines:
          - {position: [-16, 20]}
          - {position: [16, 20]}
      - lines:
          - {position: [-36, 40]}
          - {position: [36, 40]}
      - lines:
          - {position: [-16, 60]}
          - {position: [16, 60]}
      - lines:
          - {position: [-36, 80]}
          - {position: [36, 80]}
      - lines:
          - {position: [-16, 100]}
          - {position: [16, 100]}
  text:
    bitmaps:
      - {at: [205, 109], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [211, 109], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [297, 137], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [303, 137], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [182, 186], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [188, 186], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [274, 214], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [280, 214], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [170, 224], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [176, 224], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [262, 252], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [268, 252], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
  shape5:
    blocks:
      - triangles:
          - {position: [0, 128]}
          - {position: [-8, 114]}
          - {position: [8, 114]}
  shape6:
    blocks:
      - triangles:
          - {position: [0, 132]}
          - {position: [-7, 143]}
          - {position: [7, 143]}
  list514:
    blocks:
      - lines:
          - {position: [-114.31536, 65.99999]}
          - {position: [-124.707664, 71.99999]}
          - {position: [-93.3381, 93.3381]}
          - {position: [-98.28784, 98.28784]}
          - {position: [-66, 114.31535]}
          - {position: [-72, 124.70766]}
          - {position: [-45.146656, 124.03943]}
          - {position: [-47.5408, 130.61728]}
          - {position: [-22.92156, 129.99461]}
          - {position: [-24.137096, 136.88828]}
          - {position: [22.92156, 129.99461]}
          - {position: [24.137096, 136.88828]}
          - {position: [45.146656, 124.03943]}
          - {position: [47.5408, 130.61728]}
          - {position: [66, 114.31535]}
          - {position: [72, 124.70766]}
          - {position: [93.3381, 93.3381]}
          - {position: [98.28784, 98.28784]}
          - {position: [114.31536, 65.99999]}
          - {position: [124.707664, 71.99999]}
  shape8:
    blocks:
      - quads:
          - {position: [-3, -3]}
          - {position: [3, -3]}
          - {position: [3, 3]}
          - {position: [-3, 3]}
  shape9:
    blocks:
      - lines:
          - {position: [-100, 0]}
          - {position: [-62, 0]}
      - lines:
          - {position: [62, 0]}
          - {position: [100, 0]}
  shape10:
    blocks:
      - quads:
          - {position: [-229, -121]}
          - {position: [-163, -121]}
          - {position: [-163, 121]}
          - {position: [-229, 121]}
      - lines:
          - {color: [1, 1, 1], position: [-164, -144]}
          - {position: [-174, -144]}
      - lines:
          - {position: [-164, -124]}
          - {position: [-174, -124]}
      - lines:
          - {position: [-164, -104]}
          - {position: [-174, -104]}
      - lines:
          - {position: [-164, -84]}
          - {position: [-174, -84]}
      - lines:
          - {position: [-164, -64]}
          - {position: [-174, -64]}
      - lines:
          - {position: [-164, -44]}
          - {position: [-174, -44]}
      - lines:
          - {position: [-164, -24]}
          - {position: [-174, -24]}
      - lines:
          - {position: [-164, -4]}
          - {position: [-174, -4]}
      - lines:
          - {position: [-164, 16]}
          - {position: [-174, 16]}
      - lines:
          - {position: [-164, 36]}
          - {position: [-174, 36]}
      - lines:
          - {position: [-164, 56]}
          - {position: [-174, 56]}
      - lines:
          - {position: [-164, 76]}
          - {position: [-174, 76]}
      - lines:
          - {position: [-164, 96]}
          - {position: [-174, 96]}
      - lines:
          - {position: [-164, 116]}
          - {position: [-174, 116]}
      - lines:
          - {position: [-164, 136]}
          - {position: [-174, 136]}
  text_2:
    bitmaps:
      - {at: [39, 53], depth: 0.5, size: [5, 7], bits: 70888870888870}
      - {at: [45, 53], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [36, 93], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [42, 93], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [48, 93], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [36, 133], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [42, 133], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [48, 133], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [36, 173], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [42, 173], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [48, 173], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [36, 213], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [42, 213], depth: 0.5, size: [5, 7], bits: 708888f0808070}
      - {at: [48, 213], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [36, 253], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [42, 253], depth: 0.5, size: [5, 7], bits: 70888870888870}
      - {at: [48, 253], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [36, 293], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [42, 293], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [48, 293], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
  shape12:
    blocks:
      - lines:
          - {position: [-228, 46]}
          - {position: [-164, 46]}
  shape13:
    blocks:
      - quads:
          - {position: [-230, -12]}
          - {position: [-163, -12]}
          - {position: [-163, 12]}
          - {position: [-230, 12]}
      - line_loop:
          - {color: [1, 1, 1], position: [-230, -12]}
          - {position: [-163, -12]}
          - {position: [-163, 12]}
          - {position: [-230, 12]}
  text_3:
    bitmaps:
      - {at: [26, 173], depth: 0.5, size: [10, 14], bits: 3f003f000c000c000c000c000c000c000c000c003c003c000c000c00}
      - {at: [38, 173], depth: 0.5, size: [10, 14], bits: 0300030003000300ffc0ffc0c300c300330033000f000f0003000300}
      - {at: [50, 173], depth: 0.5, size: [10, 14], bits: ffc0ffc0c000c000300030000f000f0000c000c0c0c0c0c03f003f00}
  shape15:
    blocks:
      - quads:
          - {position: [163, -121]}
          - {position: [229, -121]}
          - {position: [229, 121]}
          - {position: [163, 121]}
      - lines:
          - {color: [1, 1, 1], position: [164, -136]}
          - {position: [174, -136]}
      - lines:
          - {position: [164, -116]}
          - {position: [174, -116]}
      - lines:
          - {position: [164, -96]}
          - {position: [174, -96]}
      - lines:
          - {position: [164, -76]}
          - {position: [174, -76]}
      - lines:
          - {position: [164, -56]}
          - {position: [174, -56]}
      - lines:
          - {position: [164, -36]}
          - {position: [174, -36]}
      - lines:
          - {position: [164, -16]}
          - {position: [174, -16]}
      - lines:
          - {position: [164, 4]}
          - {position: [174, 4]}
      - lines:
          - {position: [164, 24]}
          - {position: [174, 24]}
      - lines:
          - {position: [164, 44]}
          - {position: [174, 44]}
      - lines:
          - {position: [164, 64]}
          - {position: [174, 64]}
      - lines:
          - {position: [164, 84]}
          - {position: [174, 84]}
      - lines:
          - {position: [164, 104]}
          - {position: [174, 104]}
      - lines:
          - {position: [164, 124]}
          - {position: [174, 124]}
      - lines:
          - {position: [164, 144]}
          - {position: [174, 144]}
  text_4:
    bitmaps:
      - {at: [425, 41], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [431, 41], depth: 0.5, size: [5, 7], bits: 70888870888870}
      - {at: [437, 41], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 41], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [425, 81], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [431, 81], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [437, 81], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 81], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [425, 121], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [431, 121], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [437, 121], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 121], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [425, 161], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [431, 161], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [437, 161], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 161], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [425, 201], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [431, 201], depth: 0.5, size: [5, 7], bits: 708888f0808070}
      - {at: [437, 201], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 201], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [425, 241], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [431, 241], depth: 0.5, size: [5, 7], bits: 70888870888870}
      - {at: [437, 241], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 241], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [425, 281], depth: 0.5, size: [5, 7], bits: 70880808f080f8}
      - {at: [431, 281], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [437, 281], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 281], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [425, 321], depth: 0.5, size: [5, 7], bits: 70880808f080f8}
      - {at: [431, 321], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [437, 321], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [443, 321], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
  shape17:
    blocks:
      - lines:
          - {position: [164, 54]}
          - {position: [228, 54]}
  shape18:
    blocks:
      - quads:
          - {position: [162, -12]}
          - {position: [229, -12]}
          - {position: [229, 12]}
          - {position: [162, 12]}
      - line_loop:
          - {color: [1, 1, 1], position: [162, -12]}
          - {position: [229, -12]}
          - {position: [229, 12]}
          - {position: [162, 12]}
  text_5:
    bitmaps:
      - {at: [412, 173], depth: 0.5, size: [10, 14], bits: 0300030003000300ffc0ffc0c300c300330033000f000f0003000300}
      - {at: [424, 173], depth: 0.5, size: [10, 14], bits: 0300030003000300ffc0ffc0c300c300330033000f000f0003000300}
      - {at: [436, 173], depth: 0.5, size: [10, 14], bits: 3f003f00c0c0c0c0c0c0c0c03f003f00c0c0c0c0c0c0c0c03f003f00}
      - {at: [448, 173], depth: 0.5, size: [10, 14], bits: 3f003f00c0c0c0c0f0c0f0c0ccc0ccc0c3c0c3c0c0c0c0c03f003f00}
  shape20:
    blocks:
      - quads:
          - {position: [-121, -177]}
          - {position: [121, -177]}
          - {position: [121, -147]}
          - {position: [-121, -147]}
      - lines:
          - {color: [1, 1, 1], position: [-148, -148]}
          - {position: [-148, -158]}
      - lines:
          - {position: [-128, -148]}
          - {position: [-128, -153]}
      - lines:
          - {position: [-108, -148]}
          - {position: [-108, -158]}
      - lines:
          - {position: [-88, -148]}
          - {position: [-88, -153]}
      - lines:
          - {position: [-68, -148]}
          - {position: [-68, -158]}
      - lines:
          - {position: [-48, -148]}
          - {position: [-48, -153]}
      - lines:
          - {position: [-28, -148]}
          - {position: [-28, -158]}
      - lines:
          - {position: [-8, -148]}
          - {position: [-8, -153]}
      - lines:
          - {position: [12, -148]}
          - {position: [12, -158]}
      - lines:
          - {position: [32, -148]}
          - {position: [32, -153]}
      - lines:
          - {position: [52, -148]}
          - {position: [52, -158]}
      - lines:
          - {position: [72, -148]}
          - {position: [72, -153]}
      - lines:
          - {position: [92, -148]}
          - {position: [92, -158]}
      - lines:
          - {position: [112, -148]}
          - {position: [112, -153]}
      - lines:
          - {position: [132, -148]}
          - {position: [132, -158]}
  text_6:
    bitmaps:
      - {at: [84, 9], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [90, 9], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [96, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [124, 9], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [130, 9], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [136, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [164, 9], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [170, 9], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [176, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [204, 9], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [210, 9], depth: 0.5, size: [5, 7], bits: 1010f890503010}
      - {at: [216, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [244, 9], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [250, 9], depth: 0.5, size: [5, 7], bits: 70880808f080f8}
      - {at: [256, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [284, 9], depth: 0.5, size: [5, 7], bits: f00808700808f0}
      - {at: [290, 9], depth: 0.5, size: [5, 7], bits: 708888f0808070}
      - {at: [296, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [327, 9], depth: 0.5, size: [5, 7], bits: 70202020206020}
      - {at: [333, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
      - {at: [367, 9], depth: 0.5, size: [5, 7], bits: f8804030088870}
      - {at: [373, 9], depth: 0.5, size: [5, 7], bits: 7088c8a8988870}
  shape22:
    blocks:
      - triangles:
          - {position: [0, -148]}
          - {position: [-6, -138]}
          - {position: [6, -138]}
  text_7:
    bitmaps:
      - {at: [193, 337], depth: 0.5, size: [10, 14], bits: c0c0c0c0c0c0c0c0ffc0ffc0c0c0c0c0c0c0c0c0330033000c000c00}
      - {at: [205, 337], depth: 0.5, size: [10, 14], bits: ffc0ffc0c000c000c000c000c000c000c000c000c000c000c000c000}
      - {at: [217, 337], depth: 0.5, size: [10, 14], bits: 0c000c000c000c000c000c000c000c000c000c000c000c00ffc0ffc0}
      - {at: [241, 337], depth: 0.5, size: [10, 14], bits: c0c0c0c0c0c0c0c0c0c0c0c0ffc0ffc0c0c0c0c0c0c0c0c0c0c0c0c0}
      - {at: [253, 337], depth: 0.5, size: [10, 14], bits: 3f003f00c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c03f003f00}
      - {at: [265, 337], depth: 0.5, size: [10, 14], bits: ffc0ffc0c000c000c000c000c000c000c000c000c000c000c000c000}
      - {at: [277, 337], depth: 0.5, size: [10, 14], bits: ff00ff00c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0c0ff00ff00}

commands:
  - clear: {texture: window, value: [0, 0, 0, 0]}
    name: call_502
  - clear: {texture: window_depth, value: [0, 0, 0, 0], mask: gba}
    name: call_502
  - draw:
      program: fixed
      geometry: list513
      to: window
      depth: window_depth
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      mask: none
      depth_test: off
      stencil_test: always
      stencil_reference: 1
      stencil_read_mask: 1
      stencil_ops: [keep, keep, replace]
    name: call_391
  - draw:
      program: fixed
      geometry: shape2
      to: window
      depth: window_depth
      state:
        modelview: [0.9574209, 0.28869584, 0, 0, -0.28869584, 0.9574209, 0, 0, 0, 0, 1, 0, 4.9941335, -14.943734, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      depth_test: off
      stencil_test: equal
      stencil_reference: 1
      stencil_read_mask: 1
    name: call_515
  - draw:
      program: fixed
      geometry: shape3
      to: window
      depth: window_depth
      state:
        modelview: [0.9574209, 0.28869584, 0, 0, -0.28869584, 0.9574209, 0, 0, 0, 0, 1, 0, 4.9941335, -14.943734, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      blend: [src_alpha, one_minus_src_alpha]
      depth_test: off
      stencil_test: equal
      stencil_reference: 1
      stencil_read_mask: 1
      line_width: 2
      line_smooth: true
    name: call_531
  - draw:
      program: fixed
      geometry: text
      to: window
      depth: window_depth
      depth_test: off
      stencil_test: equal
      stencil_reference: 1
      stencil_read_mask: 1
    name: call_86
  - draw:
      program: fixed
      geometry: shape5
      to: window
      depth: window_depth
      attributes: {color: [1, 0.9, 0, 1]}
      state:
        modelview: [0.9574209, 0.28869584, 0, 0, -0.28869584, 0.9574209, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      depth_test: off
      stencil_test: equal
      stencil_reference: 1
      stencil_read_mask: 1
    name: call_594
  - draw:
      program: fixed
      geometry: shape6
      to: window
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_602
  - draw:
      program: fixed
      geometry: list514
      to: window
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      blend: [src_alpha, one_minus_src_alpha]
      line_width: 2
      line_smooth: true
    name: call_467
  - draw:
      program: fixed
      geometry: shape8
      to: window
      attributes: {color: [1, 0.9, 0, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_615
  - draw:
      program: fixed
      geometry: shape9
      to: window
      attributes: {color: [1, 0.9, 0, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      line_width: 3
    name: call_617
  - draw:
      program: fixed
      geometry: shape10
      to: window
      scissor: [12, 60, 64, 240]
      attributes: {color: [0.22, 0.22, 0.26, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_629
  - draw:
      program: fixed
      geometry: text_2
      to: window
      scissor: [12, 60, 64, 240]
    name: call_107
  - draw:
      program: fixed
      geometry: shape12
      to: window
      scissor: [12, 60, 64, 240]
      attributes: {color: [1, 0.3, 1, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      line_stipple_factor: 2
      line_stipple_pattern: 30583
    name: call_722
  - draw:
      program: fixed
      geometry: shape13
      to: window
      attributes: {color: [0, 0, 0, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_729
  - draw:
      program: fixed
      geometry: text_3
      to: window
    name: call_264
  - draw:
      program: fixed
      geometry: shape15
      to: window
      scissor: [404, 60, 64, 240]
      attributes: {color: [0.22, 0.22, 0.26, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_744
  - draw:
      program: fixed
      geometry: text_4
      to: window
      scissor: [404, 60, 64, 240]
    name: call_92
  - draw:
      program: fixed
      geometry: shape17
      to: window
      scissor: [404, 60, 64, 240]
      attributes: {color: [1, 0.3, 1, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
      line_stipple_factor: 2
      line_stipple_pattern: 30583
    name: call_841
  - draw:
      program: fixed
      geometry: shape18
      to: window
      attributes: {color: [0, 0, 0, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_848
  - draw:
      program: fixed
      geometry: text_5
      to: window
    name: call_273
  - draw:
      program: fixed
      geometry: shape20
      to: window
      scissor: [120, 4, 240, 28]
      attributes: {color: [0.22, 0.22, 0.26, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_863
  - draw:
      program: fixed
      geometry: text_6
      to: window
      scissor: [120, 4, 240, 28]
    name: call_92
  - draw:
      program: fixed
      geometry: shape22
      to: window
      attributes: {color: [1, 0.9, 0, 1]}
      state:
        modelview: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.375, 0.375, 0, 1]
        projection: [0.004166667, 0, 0, 0, 0, 0.0055555557, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1]
    name: call_959
  - draw:
      program: fixed
      geometry: text_7
      to: window
      attributes: {color: [0.2, 1, 0.3, 1]}
    name: call_312
  - read: {from: window, to: frame1, normalized: true, layout: {offset: 516960, strides: [3, -1440], lanes: [0, 1, 2]}}
    name: call_970
