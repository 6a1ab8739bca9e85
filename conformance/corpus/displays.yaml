# Programs that draw in a window. A golden is what the program itself showed: see docs/displays.md.
version: 1
cases:
  - name: display/flight
    example: flight-display
    must_migrate: true
    steps: [bitmaps, lines]
