#!/usr/bin/env bash
# Stencils, blending, front faces and generated mipmaps pass through capture, migrate and emit.
# The program's own pixels are the golden.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

cc "$SOURCE_DIR/tests/displays/passed.c" -o passed -lglut -lGL
expect 0 glstep capture -o old -- ./passed
says 'reproduces the reference values exactly'
expect 0 glstep run old --level gl13 -o out
says 'its golden'

expect 0 glstep capture -o new -- ./passed separate
says 'reproduces the reference values exactly'
expect 2 glstep run new --level gl13 -o out
says 'separate blending for alpha, or stencil for back faces'
expect 0 glstep migrate new --to glsc2 -o sc

expect 0 glstep emit old --level gl13 -o port-gl13
expect 0 glstep emit sc --level glsc2 -o port-glsc2
passes_self_test port-*

# The golden depends on the stencil, so the passes above are not empty.
sed -i 's/stencil_kept: [0-9]*/stencil_kept: 0/' old/pipeline.yaml
expect 1 glstep run old --level gl13 -o out
sed -i 's/stencil: true/stencil: false/' old/pipeline.yaml
expect 2 glstep run old --level gl13 -o out
says 'its stencil_test needs a depth texture'

expect 2 glstep capture -o stale -- ./passed stale
says 'generated mipmaps are then sampled as they were'
