#!/usr/bin/env bash
# Each style's pass must be verified, whatever ran before it. A value that a port cannot follow must
# be a fault.
# shellcheck source=tests/bridge/support.sh
. "$(dirname "$0")/support.sh"

cc "$SOURCE_DIR/tests/bridge/styles.c" -o styles -lglut -lGL
expect 0 glstep capture -o old --frames 1 -- ./styles
expect 0 glstep bridge old --level "$level" --loop-limit 8 -o bridge
says 'verified  spare  flat smooth lines'
says 'verified  drawn  wide lines'
build_bridge bridge
expect 0 glstep verify old -- bridge/run ./styles
expect 0 glstep capture -o other --frames 1 -- ./styles state
expect 0 glstep verify other -- bridge/run ./styles state

expect 1 glstep verify old -- bridge/run ./styles trips
says 'no loop in a shader is cut short'
expect 1 glstep verify old -- bridge/run ./styles number
says 'int uniforms beyond'
expect 1 glstep verify old -- bridge/run ./styles unsized
says 'GL_VERTEX_PROGRAM_POINT_SIZE'

cc -fsanitize=address "$SOURCE_DIR/tests/bridge/styles.c" -o sanitized -lglut -lGL
expect 1 xvfb-run -a bridge/run ./sanitized
says 'cannot take a program that has AddressSanitizer'
