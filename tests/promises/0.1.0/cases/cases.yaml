version: 1
defaults: {steps: [glsl, sequence]}
cases:
  - name: own/files
    fft: {length: 4, real: true}
    inputs: {in: in.txt}
    goldens: {out: out.txt}
    tolerance: 1e-6
    same_bits: true
    must_migrate: true
  - name: own/law
    fft: {length: 4, rows: 2, 2d: true}
    inputs: {in: {signal: noise, seed: 3, low: -2, high: 6, step: 0.5}}
    property: round_trip
  - name: own/example
    example: vector-sum
    reference: vector-sum
    inputs:
      a: {signal: impulse, at: 2, high: 5, shape: [8]}
      b: {signal: dc, high: 3, shape: [8]}
    pack: fixed16:0.25
    loop_limit: 8
  - name: own/near # every value is a quarter off, which its tolerance allows
    pipeline: decay
    inputs: {level: level.txt}
    goldens: {rest: near.txt}
    tolerance: {absolute: 0.5}
  - name: own/known # the same values, which this tolerance does not allow
    pipeline: decay
    inputs: {level: level.txt}
    goldens: {rest: near.txt}
    tolerance: 0.01
  - name: own/by-hand
    pipeline: decay
    demand: {level: gl13}
  - name: own/large
    fft: {length: 65536}
    inputs: {in: {signal: chirp}}
    on_request: true
