version: 1
parameters:
  gain: {name: brightness, range: [0, 2]}
  lift: {fixed: true}
lengths:
  length: {arrays: [input1, output1]}
