#!/usr/bin/env bash
# Each level keeps to its API: in its source, in its object code, and in what it is linked with.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

# holds LEVEL SOURCE...
holds() {
    local level=$1
    shift
    nm -u "$BUILD_DIR/$level"/.libs/lib{device,fft}.a 2>/dev/null >symbols
    # The layer is under the level, and has a test of its own.
    [ "$level" != glsc2 ] || nm -u "$BUILD_DIR"/glsc2/.libs/{device,draw,fft}.o >symbols
    python3 "$SOURCE_DIR/tests/levels/api.py" "${GL_XML:-/usr/share/khronos-api/gl.xml}" \
        "$SOURCE_DIR" "$level" symbols "$SOURCE_DIR/$level"/*.c "$@"
}
expect 0 holds gl13 "$SOURCE_DIR"/core/desktop/*.c
expect 0 holds gl20 "$SOURCE_DIR"/core/desktop/*.c
expect 0 holds gles2
expect 0 holds glsc2
expect 0 holds gles31

echo 'glUseProgram(0); glDeleteTextures(0, 0); glBegin(GL_QUADS);' >planted.c
expect 1 holds gl13 planted.c
says glUseProgram
expect 1 holds gles2 planted.c
says GL_QUADS
expect 1 holds glsc2 planted.c
says glDeleteTextures

links() { readelf -d "$BUILD_DIR/$1" | grep NEEDED; }
expect 0 links glstep
never_says GL
expect 0 links glstep-runner-gl13
never_says GLES
expect 0 links glstep-runner-gles2
says libGLESv2
never_says libGLEW
never_says libGL.
expect 0 links glstep-runner-glsc2
never_says libGL
