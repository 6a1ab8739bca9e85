# The examples that are written in Brook, against their CPU references. Their tolerances are those of
# their pipelines' outputs. docs/workloads.md derives them.
version: 1
defaults: {must_migrate: true, same_bits: true, from: gl20, steps: [sequence]}
cases:
  - {name: gpu4s/convolution, example: gpu4s/convolution.yaml, reference: convolution}
  - {name: gpu4s/fir, example: gpu4s/fir.yaml, reference: fir}
  - {name: gpu4s/relu, example: gpu4s/relu.yaml, reference: relu}
  - {name: gpu4s/pooling, example: gpu4s/pooling.yaml, reference: pooling}
  - {name: gpu4s/lrn, example: gpu4s/lrn.yaml, reference: lrn}
  - {name: gpu4s/softmax, example: gpu4s/softmax.yaml, reference: softmax}
  - {name: gpu4s/correlation, example: gpu4s/correlation.yaml, reference: correlation}
  - {name: gpu4s/wavelet, example: gpu4s/wavelet.yaml, reference: wavelet}
  - {name: gpu4s/integer-wavelet, example: gpu4s/integer-wavelet.yaml, reference: integer-wavelet}
  - {name: gpu4s/cifar10, example: gpu4s/cifar10.yaml, reference: cifar10}

  - name: gpu4s/convolution-1024-7x7
    example: gpu4s/convolution.yaml
    reference: convolution
    inputs:
      image: {signal: noise, seed: 1, shape: [1024, 1024], low: 0}
      weights: {signal: noise, seed: 2, shape: [7, 7], low: 0}
    on_request: true
  - name: gpu4s/softmax-1024
    example: gpu4s/softmax.yaml
    reference: softmax
    inputs:
      values: {signal: noise, seed: 3, shape: [1024, 1024]}
    on_request: true
  - name: gpu4s/correlation-1000
    example: gpu4s/correlation.yaml
    reference: correlation
    inputs:
      a: {signal: noise, seed: 4, shape: [1000, 1000], low: 0}
      b: {signal: noise, seed: 5, shape: [1000, 1000], low: 0}
    on_request: true

  - name: cockpit/brook
    example: cockpit/brook.yaml
    reference: cockpit
    tolerance: {absolute: 4, flips: 3}
