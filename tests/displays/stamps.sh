#!/usr/bin/env bash
# Bitmaps, pixel rectangles and evaluators go through capture, their steps and emit. The program's
# own frame is the golden.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

cc "$SOURCE_DIR/tests/displays/stamps.c" -o stamps -lglut -lGL
expect 0 glstep capture -o old -- ./stamps
says 'At gl13 it reproduces'
expect 2 glstep run old --level gles2 -o out
says 'gles2 has no evaluators'
expect 0 glstep migrate old --to glsc2 -o new
says 'curves and surfaces became their vertices'
says '23 glyphs: in an atlas'
says '4 draws: pixel rectangles became textured triangles'
expect 0 glstep emit old --level gl13 -o port
passes_self_test port

# changed STATUS SED-SCRIPT: the frame must notice a change, and the reader a fault.
changed() {
    sed "$2" old/pipeline.yaml >old/changed.yaml
    expect "$1" glstep run old/changed.yaml -o out
}
changed 1 's/bits: 00000080808080c0a0/bits: 0000008080808080a0/'
changed 1 's/auto_normal: true/auto_normal: false/'
changed 2 's/bits: 00000080808080c0a0/bits: 80808080c0a0/'
says 'a bitmap of 4 by 14 has 28 hexadecimal digits'
changed 2 's/^      vertex_3:/      normal:/'
says 'its maps give no position'
changed 2 '/^      pixels: pixels/d'
says 'if its geometry has, and only then'
