# Hand ports, for scripts/hand-ports. A port is written as ORIGINAL LEVEL WORD..., and the words
# pick its variant in ORIGINAL.c, port.h and the shaders. At gl13 it is a variant of the original.
#
# `result` is a file that the port writes, to be judged in place of its read-backs. Other packed
# ports are verified with --decode float32.
#
# `fault` is where a wrong port really goes wrong. The labels are model-labelled, from the source:
#   pass N      its Nth draw
#   upload N    its Nth upload
#   missing N   it has nothing for the original's Nth draw
#   read        its passes are right, and it reads the wrong thing or nothing
right:
  edges gl13 arrays reordered:
  edges gl20:
  edges gl20 reordered triangle peek:
  edges gl20 fused:
  edges gles2 reuse:
  edges gles2 packed reordered indexed:
  edges gles2 packed binaries peek:
  edges gles2 packed big-endian: {result: result.raw}
  edges glsc2 packed rows:
  edges glsc2 packed halves text: {result: result.txt}
  edges glsc2 packed fused triangle:
  photo gl13 no-fixed-stage get-image:
  photo gl20 indexed:
  photo gles2 rgba rows:
  photo gles2 triangle picture: {result: result.ppm}
  photo glsc2:
  heat gl20 triangle:
  heat gl20 halves rows peek:
  heat gles2 peek:
  heat gles2 packed halves:
  heat glsc2 packed indexed:
  slopes gl20:
  slopes gles2 north-first small-first:
  slopes gles2 packed binaries rows:
  slopes gles2 packed big-endian small-first: {result: result.raw}
  slopes glsc2 packed north-first:

wrong:
  edges gl13 stale-stride: {fault: pass 2}
  edges gl13 arrays reordered half-texel: {fault: pass 3}
  edges gl20 no-wrap: {fault: pass 1}
  edges gl20 typo peek: {fault: pass 2}
  edges gl20 no-smoothing: {fault: missing 2}
  edges gl20 weights-unset triangle: {fault: pass 1}
  edges gles2 reordered swapped-samplers: {fault: pass 3}
  edges gles2 saturated: {fault: pass 3}
  edges gles2 packed reordered flipped-mask: {fault: upload 1}
  edges gles2 packed stored-backwards: {fault: pass 3}
  edges gles2 packed big-endian typo: {fault: pass 2, result: result.raw}
  edges gles2 packed binaries typo rows: {fault: pass 2}
  edges gles2 packed edge-unbound: {fault: pass 3}
  edges gles2 fused no-wrap: {fault: pass 1}
  edges glsc2 packed reordered slope-repeats: {fault: pass 2}
  edges glsc2 packed half-stride reuse: {fault: pass 2}
  photo gl13 bgr: {fault: upload 3}
  photo gl20 nearest: {fault: pass 1}
  photo gl20 stamp-from-top: {fault: pass 2}
  photo gles2 no-alignment: {fault: upload 1}
  photo gles2 no-filter: {fault: pass 3}
  photo gles2 rgba flipped picture: {fault: upload 1, result: result.ppm}
  photo gles2 y-down: {fault: pass 1}
  photo glsc2 blending-left-on: {fault: pass 3}
  photo glsc2 no-blending: {fault: pass 2}
  photo glsc2 no-stamp: {fault: missing 2}
  heat gl20 turn-too-few: {fault: missing 10}
  heat gl20 reads-other: {fault: read}
  heat gl20 no-swap: {fault: pass 2}
  heat gles2 one-clamped: {fault: pass 2}
  heat gles2 turn-too-many peek: {fault: pass 11}
  heat gles2 packed rate-typo: {fault: pass 1}
  heat glsc2 packed unit-clobbered: {fault: pass 7}
  slopes gl20 stride-in-texels: {fault: pass 2}
  slopes gl20 slope-unread: {fault: read}
  slopes gles2 mediump: {fault: pass 3}
  slopes gles2 no-north: {fault: missing 1}
  slopes gles2 packed north-first westward: {fault: pass 2}
  slopes gles2 sides-swapped small-first: {fault: pass 3}
  slopes glsc2 packed viewport-kept: {fault: pass 4}
  slopes glsc2 packed sampler-unset: {fault: pass 3}
  slopes glsc2 packed reach-unset rows: {fault: pass 4}
