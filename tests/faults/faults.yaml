# Porting faults for scripts/faults. Each replaces the text `right` in a file with `wrong`; any
# white space matches any other. `first_wrong` is a regular expression for the pass that the fault
# spoils first, as the case's schedule has it. An FFT's passes are named for the length they reach.
# Where no pass is a draw, it is for the first wrong checkpoint or output.

# Shaders
- name: a wrong twiddle sign in assembly
  file: gl13/shaders/middle4.fp
  right: 'SWZ sines, twiddles, -y, y, -y, y;'
  wrong: 'SWZ sines, twiddles, y, -y, y, -y;'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a look-up on the wrong unit
  file: gl13/shaders/middle4.fp
  right: 'TEX x1, at01.zwzw, texture[0], RECT;'
  wrong: 'TEX x1, at01.zwzw, texture[2], RECT;'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a 2D look-up in a rectangle texture
  file: gl13/shaders/last4.fp
  right: 'TEX t0, at01, texture[0], RECT;'
  wrong: 'TEX t0, at01, texture[3], 2D;'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_4096[_']"
- name: a stray _SAT
  file: gl13/shaders/first2.fp
  right: 'ADD result.color[0],'
  wrong: 'ADD_SAT result.color[0],'
  case: fft/noise/2048
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_2[_']"
- name: a lost conjugate
  file: gl13/shaders/mirror.fp
  right: '{0.5, -0.5, 0.5, -0.5}'
  wrong: '{0.5, 0.5, 0.5, 0.5}'
  case: fft/real/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'mirror"
- name: FRC written as a division
  file: gl20/shaders/mirror.frag
  right: 'fract(index * block.zw)'
  wrong: 'index * block.zw / max(floor(index * block.zw), 1.0)'
  case: fft/real/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'mirror"
- name: a vertex shader that drops the projection
  file: gl20/shaders/quad.vert
  right: 'position * clip_scale - 1.0'
  wrong: 'position'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a flipped viewport
  file: gl20/shaders/quad.vert
  right: 'vec4(position * clip_scale - 1.0, 0.0, 1.0)'
  wrong: 'vec4((position * clip_scale - 1.0) * vec2(1.0, -1.0), 0.0, 1.0)'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: one output written over another
  file: gl20/shaders/middle4.frag
  right: 'gl_FragData[2] ='
  wrong: 'gl_FragData[1] = gl_FragData[2] ='
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a wrong swizzle
  file: gl20/shaders/middle4.frag
  right: 'table.zwzw'
  wrong: 'table.wzwz'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a varying that is never written
  file: gl20/shaders/quad.vert
  right: 'extra = second_set;'
  wrong: 'extra = vec4(0.0);'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: mediump arithmetic
  file: gles2/shaders/single4.frag
  right: 'vec2 multiply(vec2 a, vec2 b)'
  wrong: 'mediump vec2 multiply(mediump vec2 a, mediump vec2 b)'
  case: fft/noise/4096
  stage: gles2
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: mediump gl_FragCoord at a large size
  file: gles2/shaders/mirror.frag
  right: 'floor(path.zw)'
  wrong: '(gl_FragCoord.xy - 0.5)'
  case: fft/real/4194304
  stage: gles2
  first_wrong: "pass [0-9]+ 'mirror"
- name: a sampler left at lowp
  file: gles2/shaders/single4.frag
  right: 'precision highp sampler2D;'
  wrong: ''
  case: fft/noise/4096
  stage: gles2
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: 256 where 255 is due
  file: gles2/shaders/packing.glsl
  right: 'bytes / 255.0'
  wrong: 'bytes / 256.0'
  case: fft/noise/4096
  stage: gles2
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a lost sign bit
  file: glsc2/shaders/packing.glsl
  right: 'value < 0.0 ? high + 128.0 : high'
  wrong: 'high'
  case: fft/noise/4096
  stage: glsc2
  first_wrong: "pass [0-9]+ 'length_4[_']"

# The four FFTs' GL calls
- name: a projection that is off by one
  file: gl13/fft.c
  right: 'glOrtho(0, pass->width,'
  wrong: 'glOrtho(0, pass->width + 1,'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: environment parameters for local ones
  file: gl13/fft.c
  right: 'glProgramLocalParameter4fvARB'
  wrong: 'glProgramEnvParameter4fvARB'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a lost second set of coordinates
  file: gl13/fft.c
  right: 'glMultiTexCoord4fv(GL_TEXTURE1, corners[j].sets[1]); glVertex2fv'
  wrong: 'glVertex2fv'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a forgotten colour mask
  file: gl13/fft.c
  right: 'pass->writes_second_point, pass->writes_second_point'
  wrong: 'GL_TRUE, GL_TRUE'
  case: fft/real-inverse/2048
  stage: gl13
  first_wrong: "pass [0-9]+ '(mirror|first_column)"
- name: sampler2D on a rectangle texture
  file: gl20/fft.c
  right: 'GL_TEXTURE_2D'
  wrong: 'GL_TEXTURE_RECTANGLE_ARB'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: texel coordinates where 0..1 is due
  file: gl20/fft.c
  right: '.normalized = true'
  wrong: '.normalized = false'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a filter that blends twiddles
  file: gl20/fft.c
  right: 'GL_NEAREST'
  wrong: 'GL_LINEAR'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a first vertex that counts quads
  file: gl20/fft.c
  right: '(GLint)pass->first_quad * QUAD_VERTICES'
  wrong: '(GLint)pass->first_quad'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: an attribute at its neighbour's offset
  file: gl20/fft.c
  right: 'offsetof(FftCorner, sets[1])'
  wrong: 'offsetof(FftCorner, sets[0])'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a wrong triangle of a quad
  file: gles2/fft.c
  right: '{0, 1, 2, 0, 2, 3}'
  wrong: '{0, 1, 2, 1, 2, 3}'
  case: fft/noise/4096
  stage: gles2
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a filter that waits for mipmaps
  file: gles2/fft.c
  right: 'glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);'
  wrong: ''
  case: fft/noise/4096
  stage: gles2
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: constants that are set from the second on
  file: gles2/fft.c
  right: 'GLuint i = 0; i < kernel->constants.count'
  wrong: 'GLuint i = 1; i < kernel->constants.count'
  case: fft/noise/4096
  stage: gles2
  first_wrong: "pass [0-9]+ 'length_64[_']"
- name: storage whose table is never uploaded
  file: glsc2/fft.c
  right: 'if (texture->twiddles)'
  wrong: 'if (false)'
  case: fft/noise/4096
  stage: glsc2
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a viewport of width by width
  file: glsc2/fft.c
  right: 'glViewport(0, 0, pass->width, pass->height)'
  wrong: 'glViewport(0, 0, pass->width, pass->width)'
  case: fft/noise/4096
  stage: glsc2
  first_wrong: "pass [0-9]+ 'length_4[_']"

# The FFT in compute shaders. Only a power of two has checkpoints, so elsewhere the output is blamed.
- name: a work group that does not wait
  file: gles31/shaders/columns.glsl
  right: '#endif barrier();'
  wrong: '#endif'
  case: fft/noise/4096
  stage: gles31
  first_wrong: "checkpoint 'length_64'"
- name: twiddles between dispatches of twice the order
  file: fft/tables.c
  right: 'put_powers(entry, r, done, done * group->length)'
  wrong: 'put_powers(entry, r, done, 2 * done * group->length)'
  case: fft/noise/4096
  stage: gles31
  first_wrong: "checkpoint 'length_4096'"
- name: a sine of radix 7 with five digits
  file: gles31/shaders/butterflies.glsl
  right: '0.9749279122'
  wrong: '0.97493'
  case: fft/mixed/420
  stage: gles31
  first_wrong: "output 'out'"
- name: a chirp from single precision
  file: fft/tables.c
  right: 'root_of((size_t)((uint64_t)k * k % (2 * length)), 2 * length, inverse);'
  wrong: '{__builtin_cosf(3.14159265F * (k * k % (2 * length)) / length), -__builtin_sinf(3.14159265F * (k * k % (2 * length)) / length)};'
  case: fft/padded/509
  stage: gles31
  first_wrong: "output 'out'"

# The plan, and the devices that run pipelines
- name: both samplers on unit 0
  file: gles2/draw.c
  right: 'glUniform1i(bound->location, on ? (GLint)bound->binding->unit : 0);'
  wrong: 'glUniform1i(bound->location, 0);'
  case: saxpy/4096
  stage: essl
  first_wrong: "pass 1 'saxpy_r'"
- name: a forgotten glActiveTexture
  file: glsc2/draw.c
  right: 'glActiveTexture(GL_TEXTURE0 + bound->binding->unit);'
  wrong: ''
  case: saxpy/4096
  stage: offline
  first_wrong: "pass 1 'saxpy_r'"
- name: swapped render targets
  file: gl20/device.c
  right: 'buffers[i] = GL_COLOR_ATTACHMENT0_EXT + (GLenum)i;'
  wrong: 'buffers[i] = GL_COLOR_ATTACHMENT0_EXT + (GLenum)(framebuffer->color_count > 1 ? i ^ 1 : i);'
  case: fft/noise/1024
  stage: retained
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a forgotten glDrawBuffers
  file: gl20/device.c
  right: 'framebuffer->color_count > 0 ? (GLsizei)framebuffer->color_count : 1'
  wrong: '1'
  case: fft/noise/1024
  stage: retained
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a wrong twiddle sign in the table
  file: fft/twiddle.c
  right: 'problem->inverse ? root.y : -root.y'
  wrong: 'problem->inverse ? -root.y : root.y'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: twiddles from a short pi
  file: fft/twiddle.c
  right: 'M_PI_2 *'
  wrong: '1.5707 *'
  case: fft/noise/4096
  stage: gl20
  first_wrong: "pass [0-9]+ 'length_16[_']"
- name: a missing 1/N
  file: fft/butterflies.c
  right: '1 / (double)radix : 1'
  wrong: '1 : 1'
  case: fft/inverse/2048
  stage: gles2
  first_wrong: "pass [0-9]+ 'length_2[_']"
- name: half a texel added twice
  file: fft/butterflies.c
  right: 'origin.x + input.x + 0.5,'
  wrong: 'origin.x + input.x + 1.0,'
  case: fft/noise/4096
  stage: gl13
  first_wrong: "pass [0-9]+ 'length_4[_']"

# Steps
- name: CMP testing the wrong register
  file: shader/arb/lower_instruction.c
  right: 'Expr *test = compact(op, 0);'
  wrong: 'Expr *test = compact(op, 1);'
  case: sort/200
  stage: glsl
  first_wrong: "pass 1 'exchange'"
- name: SUB with its operands reversed
  file: shader/arb/lower_instruction.c
  right: 'OP_SUBTRACT, compact(op, 0), compact(op, 1)'
  wrong: 'OP_SUBTRACT, compact(op, 1), compact(op, 0)'
  case: fft/noise/1024
  stage: glsl
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: MAX as MIN
  file: shader/arb/lower_instruction.c
  right: '{lower_min_max, "max"}'
  wrong: '{lower_min_max, "min"}'
  case: reduce/1000
  stage: glsl
  first_wrong: "pass 1 '"
- name: every split pass writes the first output
  file: migrate/steps/split/split.c
  right: 'outputs_keep_one(tree, index);'
  wrong: 'outputs_keep_one(tree, 0);'
  case: fft/noise/1024
  stage: split
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: a lost half texel
  file: migrate/shared/shaders/coordinates.glsl
  right: '(floor(position) + 0.5) / size'
  wrong: 'floor(position) / size'
  case: filter/gaussian/noise-97x61
  stage: normalize
  first_wrong: "pass 1 'rows'"
- name: width and height exchanged
  file: migrate/shared/shaders/coordinates.glsl
  right: '(floor(position) + 0.5) / size'
  wrong: '(floor(position) + 0.5) / size.yx'
  case: filter/gaussian/noise-97x61
  stage: normalize
  first_wrong: "pass 1 'rows'"
- name: a quad cut into overlapping triangles
  file: runtime/gl/primitives.c
  right: '{0, 1, 2, 0, 2, 3}'
  wrong: '{0, 1, 2, 0, 1, 3}'
  case: saxpy/4096
  stage: triangles
  first_wrong: "pass 1 'saxpy'"
- name: ftransform without the projection
  file: migrate/shared/edit.c
  right: '"gl_ModelViewProjectionMatrix"'
  wrong: '"gl_ModelViewMatrix"'
  case: fft/noise/1024
  stage: builtins
  first_wrong: "pass [0-9]+ 'length_4[_']"
- name: an exponent bias of 128
  file: migrate/shared/shaders/codecs.glsl
  right: 'odd - 127.0'
  wrong: 'odd - 128.0'
  case: saxpy/4096
  stage: pack
  first_wrong: "pass 1 'saxpy_r'"
- name: a default precision of mediump
  file: migrate/steps/essl/tree.c
  right: ': PRECISION_HIGH;'
  wrong: ': PRECISION_MEDIUM;'
  case: saxpy/4096
  stage: essl
  first_wrong: "pass 1 'saxpy_r'"

# Brook
- name: a dropped clamp
  file: shader/brook/lower_expr.c
  right: 'if (helpers[function])'
  wrong: 'if (function == CG_CLAMP) return arguments.items[0]; if (helpers[function])'
  case: tests/brook/programs/limit.br
  stage: glsc2
  first_wrong: "the kernel 'limit' differs"
