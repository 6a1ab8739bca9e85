# How the program was run. `glstep verify` runs its ports likewise.
version: 1
seconds: 60
frames: 1
repeatable: true
with_frames: true
