# Each port at two sizes. `glstep check tests --record` captures the originals.
version: 1
defaults: {record: ../gl13}
cases:
  - {name: gl20/48x32, command: [../gl20, 48, 32], original: captured/48x32}
  - {name: gles2/48x32, command: [../gles2, 48, 32], original: captured/48x32, decode: float32}
  - {name: glsc2/48x32, command: [../glsc2, 48, 32], original: captured/48x32, decode: float32}
  - {name: glsc2/1x7, command: [../glsc2, 1, 7], original: captured/1x7, decode: float32}
