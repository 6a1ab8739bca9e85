#!/usr/bin/env bash
# Layers, borders, short chains and logic operations, at sizes and colours that were not captured.
# shellcheck source=tests/bridge/support.sh
. "$(dirname "$0")/support.sh"

cc "$SOURCE_DIR/tests/bridge/textures.c" -o textures -lglut -lGL -lm
expect 0 glstep capture -o old --frames 1 -- ./textures
expect 0 glstep bridge old --level "$level" -o bridge
build_bridge bridge
expect 0 glstep verify old -- bridge/run ./textures
for side in 21 32; do
    expect 0 glstep capture -o other --frames 1 -- ./textures "$side"
    expect 0 glstep verify other -- bridge/run ./textures "$side"
done

expect 1 glstep verify old -- bridge/run ./textures backwards
says 'given before the level 0'
expect 1 glstep verify old -- bridge/run ./textures base
says 'base level'
expect 1 glstep verify old -- bridge/run ./textures generated
says 'generated mipmaps'
expect 1 glstep verify old -- bridge/run ./textures halves
says 'could not take those that were given'
[ "$level" = glsc2 ] || exit 0
expect 1 glstep verify old -- bridge/run ./textures max
says 'GL_EXT_blend_minmax'
