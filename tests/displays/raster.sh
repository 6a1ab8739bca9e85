#!/usr/bin/env bash
# The state of lines, points and polygons passes through capture, migrate, lint and emit. The
# program's own pixels are the golden.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

cc "$SOURCE_DIR/tests/displays/raster.c" -o raster -lglut -lGL
expect 0 glstep capture -o old -- ./raster
says 'reproduces the reference values exactly'
expect 0 glstep capture -o gaps -- ./raster gaps
says 'reproduces the reference values exactly'

expect 0 glstep migrate old --to glsc2 -o sc
says 'outlined polygons became lines or points'
says 'holds for these matrices and this viewport only'
says 'sprites became triangles'

expect 0 glstep emit old --level gl20 -o port-gl20
expect 0 glstep emit sc --level glsc2 -o port-glsc2
passes_self_test port-*

expect 1 glstep lint "$SOURCE_DIR/tests/displays/raster.c" --level glsc2
says 'pass the distance along the line'
says 'polygons are always filled'
says 'draw each sprite as two triangles'

cp -r old unlike
sed -i 's/line_offset: .*/&\n      polygon_offset: [2, 2]/' unlike/pipeline.yaml
expect 2 glstep run unlike -o out
says 'GL has one polygon offset'
sed -i 's/polygon_stipple0: \[[0-9]*/polygon_stipple0: [65536/' old/pipeline.yaml
expect 2 glstep run old -o out
says 'polygon_stipple takes whole numbers from 0 to 65535'
