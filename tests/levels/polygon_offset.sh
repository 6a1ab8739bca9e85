#!/usr/bin/env bash
# Polygon offset decides a depth test at every level, through migrate, emit and capture.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

decals=$SOURCE_DIR/tests/levels/pipelines/offset
expect 0 glstep run "$decals" --level gl13 -o out
says 'its golden'
for level in gl20 gles2 glsc2; do
    expect 0 glstep migrate "$decals" --to "$level" -o "$level"
    grep -qF 'polygon_offset: [-1, 4]' "$level/pipeline.yaml" || fail "$level has lost the offset"
    expect 0 glstep run "$level" --level "$level" -o out
    says 'its golden'
done

# The goldens depend on it.
sed 's/, polygon_offset: \[[^]]*\]//' "$decals/pipeline.yaml" >plain.yaml
expect 1 glstep run plain.yaml -o out

# Beyond 1024 pixels a varying must stand in for gl_FragCoord, and it cannot hold the offset.
sed 's/size: \[5, 1\]/size: [2000, 1]/; s/golden: .*]], //' "$decals/pipeline.yaml" >wide.yaml
expect 2 glstep migrate wide.yaml --to gles2 -o wide
says "lack this draw's depth offset"

for level in gl13 glsc2; do
    expect 0 glstep emit "$decals" --level "$level" -o "port-$level"
    passes_self_test "port-$level"
done

cc -I"$SOURCE_DIR" "$SOURCE_DIR/tests/capture/scenes.c" -o scenes -lGLEW -lglut -lGL
expect 0 glstep capture -o captured -- ./scenes decals
says 'reproduces the reference values exactly'
[ "$(grep -o 'polygon_offset: .*' captured/pipeline.yaml)" = 'polygon_offset: [-1, -1024]' ] ||
    fail 'one captured draw must have the offset'
