version: 1
defaults: {record: [../desktop, 0.5], capture: {frames: 1, repeatable: true, seconds: 30}}
cases:
  - {name: lamp/right, command: [../desktop, 0.5], original: ../captured, flip: false, tolerance: 0}
  - {name: lamp/known, command: [../desktop, 0.25], original: ../captured}
