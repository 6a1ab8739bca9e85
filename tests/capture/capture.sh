#!/usr/bin/env bash
# glstep capture and import on real programs. A capture that succeeds has reproduced the driver's
# own values, so each scene holds the importer's idea of GL against the driver's.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

cc -g -I"$SOURCE_DIR" "$SOURCE_DIR/tests/capture/scenes.c" -o scenes -lGLEW -lglut -lGL
cc "$SOURCE_DIR/tests/capture/es_program.c" -o 'es program' -lEGL -lGLESv2

scenes=(pixel_store bytes formats fixed_texturing matrices vertex_program uniforms tiles arrays
    pixel_rectangles in_place changed_sampling buffer_round_trip lookup_tables depth_and_blending
    unlike_sizes display_only ping_pong planes)
expect 0 glstep capture -o 'all scenes' --trace saved.trace -- ./scenes "${scenes[@]}"
says 'samples a copy'
says '(glDisable) did nothing'
never_says 'apitrace:'
expect 0 glstep verify 'all scenes' -- ./scenes "${scenes[@]}" # a read into a buffer is no later result
DISPLAY=:64999 expect 0 glstep capture -o pbuffer -- ./scenes float_pbuffer
says 'stands in for a float pbuffer'

# Integers become floats as in the driver, also in a port.
expect 0 glstep capture -o integers -- ./scenes integers_into_floats
expect 0 glstep emit integers --level gl13 -o port
env -u MAKEFLAGS make -s -C port CFLAGS=-O0
expect 0 port/selftest

# EGL, also where only the run shows it
expect 0 glstep capture -o es -- './es program'
says 'the first byte is 249'
says 'At gles2 it reproduces'
never_says 'run again'
expect 0 glstep capture -o es -- sh -c '"./es program"; exit 4'
says 'run again'
says 'exited with status 4'
expect 0 glstep capture -o es -- sh -c '"./es program" 2>log'
says 'run again'

# Import says where the values came from.
expect 0 glstep import saved.trace -o saved
says 'what the program itself read back.'
never_says replay
diff -r -x pipeline.yaml -x usage.yaml 'all scenes' saved
# A trace does not tell which functions the executable imports.
diff <(sed '/^imports:/,$d' 'all scenes/usage.yaml') <(sed '/^imports:/,$d' saved/usage.yaml)
xvfb-run -a apitrace trace -o plain.trace ./scenes pixel_store arrays ping_pong 2>/dev/null
expect 0 glstep import plain.trace -o plain
says 'come from a replay'
xvfb-run -a apitrace trace -o error.trace ./scenes gl_error >/dev/null 2>&1
expect 2 glstep import error.trace -o refused
says '(glTexParameteri): GL error: GL_INVALID_ENUM'
head -c 9000 saved.trace >short.trace
expect 2 glstep import short.trace -o refused
says 'short.trace: the trace is truncated'
expect 2 glstep import scenes -o refused
says 'not an apitrace file'

# Refusals. The program still sees its own errors, and the number is apitrace's.
expect 2 glstep capture -o refused --trace error.trace -- ./scenes gl_error
says 'the program sees error 0x500'
says "call $(apitrace dump error.trace | awk '/GL_TEXTURE_WRAP_S, param = GL_NEAREST/ { print $1 }') (glTexParameteri): GL error"
expect 0 glstep capture -o ignored --ignore-errors -- ./scenes gl_error
says '(glTexParameteri) did nothing'
expect 2 glstep capture -o refused -- ./scenes own_callback
says 'the program hears GL_INVALID_ENUM'
says '(glTexParameteri): GL error'
expect 2 glstep capture -o refused -- ./scenes incomplete
says '(glBegin): the framebuffer is incomplete'
expect 2 glstep capture -o refused -- ./scenes no_read
says 'read nothing back'
expect 2 glstep capture -o refused -- ./scenes crash
says 'killed by signal 11'
expect 2 glstep capture -o refused -- true
says 'made no OpenGL context current'
expect 2 glstep capture -o refused -- ./missing
says 'cannot start ./missing'
[ ! -e refused ] || fail 'a refusal wrote files'
expect 1 glstep capture -o differs -- ./scenes ping_pong overlapping_feedback tiles
says 'does not reproduce'
line=$(awk '/void overlapping_feedback/ { found = 1 } found && /glBegin/ { print NR; exit }' \
    "$SOURCE_DIR/tests/capture/scenes.c")
[[ $output == *'The first wrong draw is call '*"(glBegin), at "*"scenes.c:$line, from"* ]] ||
    fail "the wrong draw is not named: $output"
if [ -e differs/pipeline.yaml ] || [ ! -e differs/unverified/pipeline.yaml ]; then
    fail 'a pipeline that differs was not kept apart'
fi

# Programs that never end
expect 0 glstep capture -o frames --frames 3 -- ./scenes endless
says output3
never_says output4
expect 0 glstep capture -o waiting -- ./scenes waiting
says 'only waited for a user'
expect 0 glstep capture -o stopped --seconds 5 -- ./scenes hanging
says 'stopped after 5 s'

# However glstep ends, its program and its Xvfb end too, and no file is left.
mkdir temporary
mkfifo progress
TMPDIR=$PWD/temporary glstep capture -o refused -- ./scenes hanging >progress &
capture=$!
read -r _ <progress
children=$(cat "/proc/$capture/task/$capture/children")
[ -n "$children" ] || fail 'capture has no children'
kill -KILL "$capture"
for child in $children; do
    for _ in {1..100}; do
        grep -qs '^State:.[RSD]' "/proc/$child/status" || continue 2
        sleep 0.1
    done
    fail "process $child is still running"
done
rmdir temporary
