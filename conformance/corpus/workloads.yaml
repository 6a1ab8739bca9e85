# The pipelines in examples/, against their CPU references. A case with no tolerance has that of its
# pipeline's outputs. docs/workloads.md derives them all.
version: 1
defaults: {must_migrate: true, same_bits: true}
cases:
  - {name: saxpy/4096, example: saxpy, reference: saxpy}
  - name: saxpy/1001-exact
    example: saxpy
    reference: saxpy
    inputs:
      x: {signal: noise, seed: 3, shape: 1001, high: 1000, step: 1}
      y: {signal: noise, seed: 4, shape: 1001, high: 1000, step: 1}
    tolerance: 0

  - {name: vector-sum/float, example: vector-sum, reference: vector-sum}
  - name: vector-sum/uint8
    example: vector-sum
    reference: vector-sum
    inputs:
      a: {signal: noise, seed: 5, shape: 16383, low: 0, high: 128, step: 1}
      b: {signal: noise, seed: 6, shape: 16383, low: 0, high: 127, step: 1}
    pack: uint8
    tolerance: 0
  - name: vector-sum/int8
    example: vector-sum
    reference: vector-sum
    inputs:
      a: {signal: noise, seed: 7, shape: 16383, low: -64, high: 64, step: 1}
      b: {signal: noise, seed: 8, shape: 16383, low: -64, high: 63, step: 1}
    pack: int8
    tolerance: 0
  - name: vector-sum/uint32
    example: vector-sum
    reference: vector-sum
    inputs:
      a: {signal: noise, seed: 9, shape: 16383, low: 0, high: 8388608, step: 1}
      b: {signal: noise, seed: 10, shape: 16383, low: 0, high: 8388608, step: 1}
    pack: uint32
    tolerance: 0
  - name: vector-sum/int32
    example: vector-sum
    reference: vector-sum
    inputs:
      a: {signal: noise, seed: 11, shape: 16383, high: 8388608, step: 1}
      b: {signal: noise, seed: 12, shape: 16383, high: 8388608, step: 1}
    pack: int32
    tolerance: 0
  - name: vector-sum/fixed16
    example: vector-sum
    reference: vector-sum
    inputs:
      a: {signal: noise, seed: 13, shape: 16383, high: 63, step: 0.00390625}
      b: {signal: noise, seed: 14, shape: 16383, high: 63, step: 0.00390625}
    pack: 'fixed16:0.00390625'
    tolerance: 0

  - {name: calibrate/1000, example: calibrate, reference: calibrate, steps: [fuse]}
  - name: calibrate/1048576
    example: calibrate
    reference: calibrate
    inputs:
      readings: {signal: noise, seed: 30, shape: 1048576}
    steps: [fuse]
    on_request: true

  - {name: matrix-product/12x20x16, example: matrix-product, reference: matrix-product}
  - name: matrix-product/33x47x21-exact
    example: matrix-product
    reference: matrix-product
    inputs:
      a: {signal: noise, seed: 15, shape: [33, 47], high: 500, step: 1}
      b: {signal: noise, seed: 16, shape: [47, 21], high: 500, step: 1}
    tolerance: 0

  - {name: reduce/1000, example: reduce, reference: reduce}
  - name: reduce/65536
    example: reduce
    reference: reduce
    inputs:
      values: {signal: noise, seed: 17, shape: 65536, low: 0}
  - name: reduce/77-negative
    example: reduce
    reference: reduce
    inputs:
      values: {signal: noise, seed: 18, shape: 77, low: -9, high: -2}

  - {name: sort/200, example: sort, reference: sort}
  - name: sort/2048-with-ties
    example: sort
    reference: sort
    inputs:
      keys: {signal: noise, seed: 19, shape: 2048, high: 300, step: 1}

  - name: filter/box/160x90
    example: box
    reference: box
    tolerance: {absolute: 1}
  - name: filter/box/noise-97x61
    example: box
    reference: box
    inputs:
      image: {signal: noise, seed: 20, type: uint8, shape: [61, 97, 4]}
    tolerance: {absolute: 1}
  - name: filter/box/noise-1x1
    example: box
    reference: box
    inputs:
      image: {signal: noise, seed: 21, type: uint8, shape: [1, 1, 3], low: 100, high: 160}
    tolerance: {absolute: 1}
    steps: [sequence]
  - name: filter/box/2561x1441
    example: box
    reference: box
    inputs:
      image: {signal: picture, type: uint8, shape: [1441, 2561, 3]}
    tolerance: {absolute: 1}
    on_request: true

  - name: filter/gaussian/160x90
    example: gaussian
    reference: gaussian
    tolerance: {absolute: 2}
  - name: filter/gaussian/noise-97x61
    example: gaussian
    reference: gaussian
    inputs:
      image: {signal: noise, seed: 22, type: uint8, shape: [61, 97, 4]}
    tolerance: {absolute: 2}
  - name: filter/gaussian/noise-2x3
    example: gaussian
    reference: gaussian
    inputs:
      image: {signal: noise, seed: 23, type: uint8, shape: [3, 2, 3], low: 100, high: 160}
    tolerance: {absolute: 2}
    steps: [sequence]
  - name: filter/gaussian/2561x1441
    example: gaussian
    reference: gaussian
    inputs:
      image: {signal: picture, type: uint8, shape: [1441, 2561, 3]}
    tolerance: {absolute: 2}
    on_request: true

  - name: filter/laplace/160x90
    example: laplace
    reference: laplace
    tolerance: {absolute: 1}
  - name: filter/laplace/noise-97x61
    example: laplace
    reference: laplace
    inputs:
      image: {signal: noise, seed: 24, type: uint8, shape: [61, 97, 4], low: 100, high: 160}
    tolerance: {absolute: 1}
  - name: filter/laplace/noise-9x1
    example: laplace
    reference: laplace
    inputs:
      image: {signal: noise, seed: 25, type: uint8, shape: [1, 9, 3], low: 100, high: 160}
    tolerance: {absolute: 1}
    steps: [sequence]
  - name: filter/laplace/2561x1441
    example: laplace
    reference: laplace
    inputs:
      image: {signal: picture, type: uint8, shape: [1441, 2561, 3]}
    tolerance: {absolute: 1}
    on_request: true

  - name: filter/sobel/160x90
    example: sobel
    reference: sobel
    tolerance: {absolute: 1}
  - name: filter/sobel/noise-97x61
    example: sobel
    reference: sobel
    inputs:
      image: {signal: noise, seed: 26, type: uint8, shape: [61, 97, 4], low: 100, high: 160}
    tolerance: {absolute: 1}
  - name: filter/sobel/noise-1x7
    example: sobel
    reference: sobel
    inputs:
      image: {signal: noise, seed: 27, type: uint8, shape: [7, 1, 3], low: 100, high: 160}
    tolerance: {absolute: 1}
    steps: [sequence]
  - name: filter/sobel/2561x1441
    example: sobel
    reference: sobel
    inputs:
      image: {signal: picture, type: uint8, shape: [1441, 2561, 3]}
    tolerance: {absolute: 1}
    on_request: true

  - name: filter/median/160x90
    example: median
    reference: median
    tolerance: {absolute: 0}
  - name: filter/median/noise-97x61
    example: median
    reference: median
    inputs:
      image: {signal: noise, seed: 28, type: uint8, shape: [61, 97, 4]}
    tolerance: {absolute: 0}
  - name: filter/median/noise-2x2
    example: median
    reference: median
    inputs:
      image: {signal: noise, seed: 29, type: uint8, shape: [2, 2, 3], low: 100, high: 160}
    tolerance: {absolute: 0}
    steps: [sequence]
  - name: filter/median/2561x1441
    example: median
    reference: median
    inputs:
      image: {signal: picture, type: uint8, shape: [1441, 2561, 3]}
    tolerance: {absolute: 0}
    on_request: true

  - name: cockpit/turn-0
    example: cockpit
    reference: cockpit
    tolerance: {absolute: 4, flips: 3}
  - name: cockpit/turn-110
    example: cockpit
    reference: cockpit
    turn: 110
    tolerance: {absolute: 4, flips: 3}
    steps: [builtins]
  - name: cockpit/turn-250
    example: cockpit
    reference: cockpit
    turn: 250
    tolerance: {absolute: 4, flips: 3}
    on_request: true
