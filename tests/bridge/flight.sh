#!/usr/bin/env bash
# The flight display on a bridge: as a desktop binary, and linked with no desktop GL.
# shellcheck source=tests/bridge/support.sh
. "$(dirname "$0")/support.sh"
example=$SOURCE_DIR/examples/flight-display

make -s -f "$example/Makefile" CFLAGS=-g LDFLAGS=
expect 0 glstep capture -o old --frames 10 --repeatable -- ./flight-display
expect 0 glstep bridge old --level "$level" -o bridge
says 'bitmaps, into RGBA8'
[ ! -e bridge/calls/glsl.c ] || fail 'the bridge holds a family that the program does not use'
build_bridge bridge

echo '== More frames, another size and other text'
other=(./flight-display -geometry 333x250 'CLIMB 700')
expect 0 glstep capture -o other --frames 30 --repeatable -- "${other[@]}"
expect 0 glstep verify other -- env LD_DEBUG=libs LD_DEBUG_OUTPUT="$PWD/loaded" bridge/run "${other[@]}"

echo '== With EGL'
cc -I"$SOURCE_DIR" "$SOURCE_DIR/tests/bridge/on_egl.c" "$example"/{display,font}.c -o on-egl -lEGL -lGL -lm
expect 0 glstep capture -o egl -- ./on-egl
expect 0 glstep verify egl -- bridge/run ./on-egl

echo '== No desktop GL is even loaded'
grep -h 'calling init' "$(grep -l libbridge.so loaded.* | sed -n 1p)" >libraries
grep -q "$([ "$level" = glsc2 ] && echo libglstep-sc2 || echo libGLESv2)" libraries || fail 'no SC layer'
if grep -E 'lib(GL|GLX|OpenGL)[._]' libraries | grep -v bridge/objects; then
    fail 'desktop GL was loaded'
fi

echo '== No heap, and no shader compiler'
nm -u bridge/libbridge.a >imports
grep -E ' (malloc|calloc|realloc|free)$' imports && fail 'the bridge uses the heap'
[ "$level" = glsc2 ] || exit 0
grep -E ' gl(CompileShader|Delete)' imports && fail 'the bridge makes calls that SC lacks'

link_with_bridge() {
    expect 0 cc -std=c99 -Wall -Wextra -Werror -Ibridge -Ibridge/include -I"$SOURCE_DIR/glsc2/layer/include" "$@" \
        bridge/context.c bridge/libbridge.a -L"$BUILD_DIR/.libs" -Wl,-rpath,"$BUILD_DIR/.libs" -lglstep-sc2 -lEGL -lm
}

echo '== The unchanged drawing code, linked with the bridge and the SC layer'
link_with_bridge "$example"/{target,display,font}.c -o target
ldd target | grep -E 'lib(GL|GLX|OpenGL)\.' && fail 'it needs desktop GL'
expect 0 glstep capture -o first --frames 1 --repeatable -- ./flight-display
expect 0 glstep verify first --result frame.ppm -- ./target frame.ppm

echo '== Faults, and the hand-over'
link_with_bridge "$SOURCE_DIR"/tests/bridge/{faults,mixed}.c -o faults
expect 0 ./faults
expect 0 ./faults lost
sed 's/display_start();/& glEnable(GL_FOG);/' "$example/main.c" >foggy.c
cc -I"$example" foggy.c "$example"/{display,font}.c -o foggy -lglut -lGL -lm
expect 1 glstep verify first -- bridge/run ./foggy
says 'bridge: no capture has a pass for this draw'
