version: 1
notes: A sensor's readings go through four point-wise passes, which the step `fuse` makes into one.
let:
  width: ceil(sqrt(readings.size / 4))
inputs:
  readings: {random: 1, shape: 1000}
outputs:
  calibrated: {like: readings, golden: calibrated.npy, bound: {absolute: 8 / 16777216}}
textures:
  ping: {size: [width, ceil(readings.size / 4 / width)]}
  pong: {like: ping}
programs:
  scale: scale.fp
  straighten: straighten.fp
  limit: limit.fp
commands:
  - upload: {from: readings, to: ping, lanes: 4}
  - name: center
    draw: {program: scale, textures: [ping], to: pong, local: {0: 0.75, 1: 0.125}}
  - draw: {program: straighten, textures: [pong], to: ping, local: {0: -0.25}}
  - name: amplify
    draw: {program: scale, textures: [ping], to: pong, local: {0: 1.5, 1: -0.25}}
  - draw: {program: limit, textures: [pong], to: ping, local: {0: -1, 1: 0.625}}
  - read: {from: ping, to: calibrated, lanes: 4}
