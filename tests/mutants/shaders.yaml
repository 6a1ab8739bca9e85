# The shaders of scripts/mutants, and the inputs that each gets in real use. docs/mutants.md has the
# keys, and domain.py the functions.

# The FFT. Coordinates are in texels at gl13, and from 0 to 1 above it.
- files: [gl13/shaders/first2.fp, gl13/shaders/first4.fp, gl13/shaders/last2.fp,
          gl13/shaders/last4.fp, gl13/shaders/middle4.fp, gl13/shaders/single2.fp,
          gl13/shaders/single4.fp]
  result: data
  inputs:
    <<: &butterflies
      side: pick(8, 16, 64)
      first_at: join(each_whole(0, side // 2 - 1, 2) + 0.5, each(0, 3, 2))
      table_at: each_whole(0, side - 1, 2) + 0.5
      turn: each_of([1.5, 0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 1.5])
      jumps_in_texels: whole(-side // 8, side // 8, 4)
      offsets_in_texels: whole(0, side // 4, 4)
      scale: pick(1, 0.5, 0.25) * ones(4)
    fragment.texcoord[0]: first_at
    fragment.texcoord[1]: join(table_at, turn)
    program.local[0]: jumps_in_texels
    program.local[1]: offsets_in_texels
    program.local[2]: scale
    texture[0]: &plane rectangle(data(side, side, -1, 1))
    texture[1]: *plane
    texture[2]: *plane
    texture[3]: *plane
- files: [gl20/shaders/first2.frag, gl20/shaders/first4.frag, gl20/shaders/last2.frag,
          gl20/shaders/last4.frag, gl20/shaders/middle4.frag, gl20/shaders/single2.frag,
          gl20/shaders/single4.frag]
  result: data
  inputs:
    <<: [*butterflies, &normalized {
      path: "first_at / [side, side, 1, 1]", extra: "join(table_at / side, turn)",
      jumps: jumps_in_texels / side, offsets: offsets_in_texels / side}]
    points: &floats flat(data(side, side, -1, 1))
    points0: *floats
    points1: *floats
    points2: *floats
    points3: *floats
    twiddles: *floats
- files: [gles2/shaders/single2.frag, gles2/shaders/single4.frag, glsc2/shaders/single2.frag,
          glsc2/shaders/single4.frag]
  append: packing.glsl
  result: packed
  inputs:
    <<: [*butterflies, *normalized, &planes {
      size: "pick(1, 1, 1e-20, 1e20)", orientation: "[1, pick(1, -1), 0, 0]",
      points_re: &packed "flat(packed_floats(side, side, size))", points_im: *packed,
      twiddles_re: &table "flat(packed_twiddles(side, side))", twiddles_im: *table}]
- files: [gl13/shaders/mirror.fp, gl13/shaders/column.fp]
  result: data
  inputs:
    <<: &mirror
      side: pick(4, 16, 64)
      columns: pick(2, side, 2 * side)
      rows: side * side / columns
      this_texel: each_whole(0, side - 1, 2) + 0.5
      target: "[1, side, columns, 1 / columns]"
      spectrum: "[columns, rows, 1 / columns, 1 / rows]"
      points_fold: "[side, side, 1 / side, 1 / side**2]"
      extra_fold: "[side / 2, side, 2 / side, 2 / side**2]"
    fragment.texcoord[0]: join(0.5, 0.5, this_texel)
    fragment.texcoord[1]: join(0.5, 0.5, 0 * this_texel)
    program.local[0]: target
    program.local[1]: spectrum
    program.local[2]: points_fold
    program.local[3]: extra_fold
    texture[0]: *plane
    texture[1]: *plane
    texture[2]: *plane
- files: [gl20/shaders/mirror.frag, gl20/shaders/column.frag]
  result: data
  inputs:
    <<: [*mirror, &normalized_mirror {
      path: "join(0.5 / side, 0.5 / side, this_texel)", texel_sizes: ones(4) / side,
      extra: "join(0.5 / side, 0.5 / side, 0 * this_texel)"}]
    points: *floats
    partners: *floats
    twiddles: *floats
    last_column: *floats
- files: [gles2/shaders/mirror.frag, gles2/shaders/column.frag, glsc2/shaders/mirror.frag,
          glsc2/shaders/column.frag]
  append: packing.glsl
  result: packed
  inputs:
    <<: [*mirror, *normalized_mirror, *planes]
    partners_re: *packed
    partners_im: *packed
    last_column_re: *packed
    last_column_im: *packed
- files: [gl20/shaders/quad.vert, gles2/shaders/quad.vert, glsc2/shaders/quad.vert]
  result: data
  inputs:
    size: 2 ** whole(0, 11, 2)
    clip_scale: 2 / size
    position: each(0, 1, 2) * size
    first_set: each(0, 4, 4)
    second_set: each(-1, 2, 4)

# The examples.
- files: [examples/box/box.fp, examples/gaussian/gaussian.fp, examples/laplace/laplace.fp,
          examples/median/median.fp, examples/sobel/sobel.fp, examples/cockpit/edges.fp]
  result: colour
  inputs:
    <<: &grid
      width: whole(8, 160)
      height: whole(8, 90)
      fragment.texcoord[0]: join(each_whole(0, width - 1), each_whole(0, height - 1)) + 0.5
    program.local[0]: pick([1, 0, 0, 0], [0, 1, 0, 0])
    texture[0]: rectangle(picture(width, height))
- files: [examples/saxpy/saxpy.fp, examples/vector-sum/add.fp]
  result: data
  inputs:
    <<: *grid
    program.local[0]: between(-2, 2) * ones(4)
    texture[0]: &vector rectangle(data(width, height, -1, 1))
    texture[1]: *vector
- files: [examples/reduce/reduce.fp]
  result: data
  inputs:
    side: pick(2, 8, 32)
    fragment.texcoord[0]: 2 * each_whole(0, side // 2 - 1, 2) + 1
    texture[0]: &column rectangle(luminance(data(side, side, 0, 1)))
    texture[1]: *column
- files: [examples/matrix-product/accumulate.fp]
  result: data
  inputs:
    side: whole(2, 40)
    fragment.texcoord[0]: each_whole(0, side - 1, 2) + 0.5
    texture[0]: *column
    texture[1]: *column
    texture[2]: *column
    texture[3]: rectangle(luminance(texel(whole(0, side - 1))))
- files: [examples/matrix-product/count.fp]
  result: data
  inputs:
    fragment.texcoord[0]: each_of([0.5, 0.5])
    texture[0]: rectangle(luminance(texel(whole(0, 40))))
- files: [examples/sort/exchange.fp]
  result: data
  inputs:
    <<: &schedule
      rounds: pick(4, 8, 12)
      round: whole(1, rounds)
      distance: 2 ** whole(0, round - 1)
      schedule: rectangle(texel(distance, 0.5 / distance, 2**round, 0.5 / 2**round))
    side: 2 ** (rounds // 2)
    fragment.texcoord[0]: each_whole(0, side - 1, 2) + 0.5
    program.local[0]: "[side, 1 / side, 0, 0]"
    texture[0]: *column
    texture[1]: schedule
- files: [examples/sort/advance.fp]
  result: data
  inputs:
    <<: *schedule
    fragment.texcoord[0]: each_of([0.5, 0.5])
    texture[0]: schedule

# Shaders in the manner of old games and tools.
- files: [tests/mutants/shaders/bump.fp]
  result: colour
  inputs:
    fragment.texcoord[0]: &uv each(-1, 3, 2)
    fragment.texcoord[1]: join(each(-8, 8, 2), each(-1, 8))
    fragment.texcoord[2]: join(each(-8, 8, 2), each(0.5, 8))
    program.local[0]: between(0.3, 1.5, 4)
    program.local[1]: "[between(4, 64), 1 / between(6, 30)**2, between(0, 0.3), 0]"
    texture[0]: &image flat(picture(pick(16, 64, 128), pick(16, 64)), smooth=True, repeat=True)
    texture[1]: flat(data(64, 64, [0.2, 0.2, 0.8, 0], [0.8, 0.8, 1, 1]), smooth=True, repeat=True)
- files: [tests/mutants/shaders/foliage.fp]
  result: colour
  inputs:
    fragment.texcoord[0]: *uv
    fragment.texcoord[1]: each(0, 1, 2)
    fragment.color: &colours each(0, 1, 4)
    fragment.fogcoord: each(0, 300)
    program.local[0]: "[*between(0, 1, 3), between(0.001, 0.02)]"
    program.local[1]: "[between(0.1, 0.6), 0, 0, 0]"
    texture[0]: *image
    texture[1]: *image
- files: [tests/mutants/shaders/video.fp]
  result: colour
  window: [720, 576]
  inputs:
    fragment.texcoord[0]: pixel / 4
    program.local[0]: "[between(-0.2, 0.2), between(0.5, 1.5), between(0.4, 2), pick(0, 0.25, 0.5)]"
    texture[0]: rectangle(luminance(picture(180, 144)))
    texture[1]: &chroma rectangle(luminance(picture(90, 72)), smooth=True)
    texture[2]: *chroma
- files: [tests/mutants/shaders/water.fp]
  result: colour
  inputs:
    depth: each(1, 100)
    fragment.texcoord[0]: *uv
    fragment.texcoord[1]: join(each(0, 1, 3) * depth, depth)
    fragment.texcoord[2]: join(each(-30, 30), each(1, 10), each(-30, 30))
    program.local[0]: "[between(0, 60), between(0.01, 0.2), 0, 0]"
    program.local[1]: &colour between(0, 1, 4)
    texture[0]: *image
    texture[1]: &sky cube(pick(8, 32))
- files: [tests/mutants/shaders/particles.fp]
  result: data
  inputs:
    fragment.texcoord[0]: each_whole(0, 63, 2) + 0.5
    program.local[0]: "[between(-1, 1), -9.8, between(-1, 1), between(0.01, 0.1)]"
    program.local[1]: "[*between(0, 5, 3), between(1, 5)]"
    texture[0]: rectangle(data(64, 64, [-10, 0, -10, 0], [10, 4, 10, 2]))
    texture[1]: &velocities rectangle(data(64, 64, -8, 8))
    texture[2]: *velocities
- files: [tests/mutants/shaders/lights.vp]
  result: data
  inputs:
    gl_LightSource[0].position: "[*between(-10, 10, 3), 1]"
    gl_LightSource[0].diffuse: *colour
    gl_LightSource[0].specular: *colour
    gl_LightSource[0].ambient: between(0, 0.3, 4)
    gl_FrontMaterial.shininess: between(2, 100)
    gl_ModelViewMatrix: &camera placement(between(5, 30))
    gl_ProjectionMatrix: &lens perspective()
    gl_Vertex: &model each(-3, 3, 3)
    gl_Normal: &directions unit(each(-1, 1, 3))
    gl_Color: *colours
    program.local[0]: "[1, between(0, 0.1), between(0, 0.01), 0]"
- files: [tests/mutants/shaders/palette.vp]
  result: data
  inputs:
    gl_ModelViewMatrix: *camera
    gl_ProjectionMatrix: *lens
    gl_Vertex: *model
    gl_MultiTexCoord0: *uv
    vertex.attrib[1]: each(0, 1)
    vertex.attrib[6]: each_whole(0, 7, 2)
    program.env[0]: "[placement(0)[:3] for _ in range(8)]"
- files: [tests/mutants/shaders/flag.vp]
  result: data
  inputs:
    cloth: each(0, 1, 2)
    gl_ModelViewMatrix: *camera
    gl_ProjectionMatrix: *lens
    gl_Vertex: join(cloth * [3, 2], 0)
    gl_MultiTexCoord0: cloth
    gl_Color: *colours
    program.local[0]: "[between(0, 60), between(0.3, 2), between(0.05, 0.5), 0]"
    program.local[1]: "[*unit(between(-1, 1, 3)), 0]"
- files: [tests/mutants/shaders/spot.frag]
  result: colour
  inputs:
    light_count: whole(0, 3)
    light_position: between(-6, 6, 9)
    light_direction: "[unit(between(-1, 1, 3) - [0, 0, 1]) for _ in range(3)]"
    light_colour: between(0, 2, 9)
    cone: "[between(0.3, 0.7), between(0.75, 0.95)]"
    shininess: between(2, 100)
    position: join(each(-5, 5, 2), each(-12, -1))
    normal: *directions
    gl_Color: *colours
- files: [tests/mutants/shaders/fog.frag]
  result: colour
  inputs:
    mode: pick(0, 9729, 2048, 2049)
    gl_Fog.color: *colour
    gl_Fog.start: between(0, 50)
    gl_Fog.end: between(60, 400)
    gl_Fog.density: between(0.001, 0.05)
    gl_FogFragCoord: each(0, 500) * pick(1, -1)
    gl_TexCoord[0]: *uv
    gl_Color: *colours
    image: *image
- files: [tests/mutants/shaders/blur.frag]
  result: colour
  inputs:
    side: pick(32, 128)
    image: flat(picture(side, side))
    texel: pick([1 / side, 0], [0, 1 / side])
    radius: whole(0, 12)
    keep_edges: whole(0, 1)
    uv: (each_whole(0, side - 1, 2) + 0.5) / side
- files: [tests/mutants/shaders/blend.frag]
  result: colour
  inputs:
    below: &exact flat(picture(64, 64))
    above: *exact
    mode: whole(0, 8)
    opacity: pick(1, between(0, 1))
    gl_TexCoord[0]: each(0, 1, 2)
    gl_TexCoord[1]: each(0, 1, 2)
- files: [tests/mutants/shaders/dither.frag]
  result: colour
  window: [1280, 720]
  inputs: {image: *image, window: "[1280, 720]", levels: "pick(2, 4, 8, 32)"}
- files: [tests/mutants/shaders/tiles.frag]
  result: colour
  window: [800, 600]
  inputs:
    map: flat(picture(64, 64), repeat=True)
    atlas: flat(picture(128, 128))
    scroll: whole(0, 1000, 2)
    panel: *colour
- files: [tests/mutants/shaders/hue.frag]
  result: colour
  inputs:
    image: *exact
    turn: between(-0.5, 0.5)
    saturation: between(0, 2)
    gl_TexCoord[0]: each(0, 1, 2)
- files: [tests/mutants/shaders/tone.frag]
  result: colour
  inputs:
    scene: &radiance flat(2 ** data(64, 64, -12, 4))
    bloom: *radiance
    exposure: 2 ** between(-3, 2)
    white: between(1, 8)
    uv: each(0, 1, 2)
- files: [tests/mutants/shaders/shadow.frag]
  result: colour
  inputs:
    side: pick(32, 128)
    shadow_map: shadow(data(side, side, 0.3, 1))
    image: *image
    texel: 1 / side
    bias: between(0.001, 0.01)
    depth: each(-2, 40)
    in_light: join(each(-0.2, 1.2, 2) * depth, each(0.2, 1) * depth, depth)
    uv: *uv
    diffuse: each(0, 1)
- files: [tests/mutants/shaders/glass.frag]
  result: colour
  inputs:
    surroundings: *sky
    ratios: between(0.6, 0.8) + ones(3) * [0, 0.02, 0.04]
    tint: *colour
    normal: *directions
    view: each(-10, 10, 3)
- files: [tests/mutants/shaders/text.frag]
  result: colour
  window: [800, 480]
  inputs:
    field: *image
    box: "[*whole(0, 150, 2), whole(500, 800), whole(300, 480)]"
    outline_colour: *colour
    softness: between(0.01, 0.15)
    style: whole(0, 2)
    uv: each(0, 1, 2)
    colour: *colours
- files: [tests/mutants/shaders/sparse.frag]
  result: data
  window: [64, 64]
  inputs:
    width: pick(16, 64)
    length_x: whole(width * 32, width * 64)
    rows: rectangle(floor(data(64, 64, 0, [width * 63, 9, 0, 0])))
    entries: rectangle(floor(data(width, 64, [0, -64, 0, 0], [width * 64, 64, 0, 0])) / [1, 16, 1, 1])
    x: rectangle(luminance(data(width, 64, -1, 1)))
- files: [tests/mutants/shaders/escape.frag]
  result: colour
  inputs:
    palette: line(picture(32, 1), repeat=True)
    seed: between(-0.8, 0.4, 2)
    turns: whole(8, 40)
    julia: whole(0, 1)
    point: join(each(-2, 1), each(-1.2, 1.2))
- files: [tests/mutants/shaders/impostor.frag]
  result: data
  inputs:
    planes: "[between(0.5, 2), between(60, 200)]"
    material: whole(0, 31)
    corner: each(-1, 1, 2)
    sphere: join(each(-10, 10, 2), each(-50, -5), each(0.2, 2))
    gl_Color: *colours
- files: [tests/mutants/shaders/skin.vert]
  result: data
  inputs:
    gl_ModelViewMatrix: *camera
    gl_ProjectionMatrix: *lens
    bones: "[placement(0) for _ in range(12)]"
    influences: whole(1, 4)
    sky: between(0, 1, 3)
    ground: between(0, 1, 3)
    gl_Vertex: *model
    gl_Normal: *directions
    gl_MultiTexCoord0: *uv
    weights: each(0.05, 1, 4)
    indices: each_whole(0, 11, 4)
- files: [tests/mutants/shaders/texgen.vert]
  result: data
  inputs:
    gl_ModelViewMatrix: *camera
    gl_ProjectionMatrix: *lens
    mode: whole(0, 4)
    plane_s: between(-1, 1, 4)
    plane_t: between(-1, 1, 4)
    gl_Vertex: *model
    gl_Normal: *directions
    gl_MultiTexCoord0: *uv
- files: [tests/mutants/shaders/sparks.vert]
  result: data
  inputs:
    transform: perspective() @ placement(between(10, 40))
    time: between(0, 20)
    gravity: "[between(-0.5, 0.5), between(-4, -1), between(-0.5, 0.5)]"
    start: join(each(-1, 1, 3), each(0, 5))
    velocity: join(each(-2, 2, 3), each(0.5, 2))
