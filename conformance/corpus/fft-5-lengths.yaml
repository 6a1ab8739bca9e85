# Sizes that are no power of two, which only gles31 takes. Each new radix or kind of padding costs
# llvmpipe a shader or two, so the cases of a default run share theirs where they can.
version: 1
cases:
  - name: fft/mixed/3
    fft: {length: 3}
    inputs: {in: {signal: noise, seed: 201}}
    goldens: {out: goldens/mixed-3.npy}
  - name: fft/mixed/420
    fft: {length: 420}
    inputs: {in: {signal: noise, seed: 202}}
    goldens: {out: goldens/mixed-420.npy}
  - name: fft/mixed/inverse-5x420
    fft: {length: 420, rows: 5, inverse: true}
    inputs: {in: {signal: noise, seed: 203}}
    goldens: {out: goldens/mixed-inverse-5x420.npy}
  - name: fft/mixed/real-840
    fft: {length: 840, real: true}
    inputs: {in: {signal: noise, seed: 204}}
    goldens: {out: goldens/mixed-real-840.npy}
  - name: fft/mixed/real-inverse-3x15
    fft: {length: 15, rows: 3, real: true, inverse: true}
    inputs: {in: {signal: noise, seed: 205}}
    goldens: {out: goldens/mixed-real-inverse-3x15.npy}
  - name: fft/mixed/2d-real-7x15
    fft: {length: 15, rows: 7, 2d: true, real: true}
    inputs: {in: {signal: noise, seed: 206}}
    goldens: {out: goldens/mixed-2d-real-7x15.npy}
  - name: fft/mixed/tone-420-at-77
    fft: {length: 420}
    inputs: {in: {signal: tone, at: 77}}
    goldens: {out: goldens/mixed-tone-420-at-77.npy}
  - name: fft/mixed/shift-420
    fft: {length: 420}
    property: shift
    inputs: {in: {signal: noise, seed: 207}}
    goldens: {out: goldens/mixed-shift-420.npy}
  - name: fft/mixed/44100
    fft: {length: 44100}
    inputs: {in: {signal: noise, seed: 208}}
    on_request: true
  - name: fft/mixed/2d-480x640
    fft: {length: 640, rows: 480, 2d: true}
    inputs: {in: {signal: noise, seed: 209}}
    on_request: true
  - name: fft/mixed/1000000
    fft: {length: 1000000}
    inputs: {in: {signal: noise, seed: 210}}
    on_request: true
  - name: fft/padded/509
    fft: {length: 509}
    inputs: {in: {signal: noise, seed: 211}}
    goldens: {out: goldens/padded-509.npy}
  - name: fft/padded/inverse-3x257
    fft: {length: 257, rows: 3, inverse: true}
    inputs: {in: {signal: noise, seed: 212}}
    goldens: {out: goldens/padded-inverse-3x257.npy}
  - name: fft/padded/real-1022
    fft: {length: 1022, real: true}
    inputs: {in: {signal: noise, seed: 213}}
    goldens: {out: goldens/padded-real-1022.npy}
  - name: fft/padded/dc-331
    fft: {length: 331}
    inputs: {in: {signal: dc}}
    goldens: {out: goldens/padded-dc-331.npy}
  - name: fft/padded/chirp-331
    fft: {length: 331}
    inputs: {in: {signal: chirp}}
    goldens: {out: goldens/padded-chirp-331.npy}
  - name: fft/padded/large-509
    fft: {length: 509}
    inputs: {in: {signal: noise, seed: 214, high: 1e30}}
    goldens: {out: goldens/padded-large-509.npy}
  - name: fft/padded/tiny-inverse-509
    fft: {length: 509, inverse: true}
    inputs: {in: {signal: noise, seed: 215, high: 1e-28}}
    goldens: {out: goldens/padded-tiny-inverse-509.npy}
  - name: fft/padded/round-trip-509
    fft: {length: 509}
    property: round_trip
    inputs: {in: {signal: noise, seed: 216}}
    goldens: {out: goldens/padded-round-trip-509.npy}
  - name: fft/padded/2d-real-inverse-61x67
    fft: {length: 67, rows: 61, 2d: true, real: true, inverse: true}
    inputs: {in: {signal: noise, seed: 217}}
    on_request: true
  - name: fft/padded/65537
    fft: {length: 65537}
    inputs: {in: {signal: noise, seed: 218}}
    on_request: true
  - name: fft/padded/1000003
    fft: {length: 1000003}
    inputs: {in: {signal: noise, seed: 219}}
    on_request: true
