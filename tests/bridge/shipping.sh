#!/usr/bin/env bash
# A bridge with every family of calls: its vertices and pools, and what its owner relies on to ship it.
# shellcheck source=tests/bridge/support.sh
. "$(dirname "$0")/support.sh"

on_screen() { xvfb-run -a -s '-screen 0 640x480x24 -noreset' "$@"; }

cc "$SOURCE_DIR/tests/bridge/vertices.c" -o vertices -lglut -lGL
expect 0 glstep capture -o old --frames 1 -- ./vertices 1
expect 0 glstep bridge old --level "$level" -o bridge
sed -n 's/^\[\([a-z]*\).*/\1/p' "$SOURCE_DIR/migrate/bridge/calls.txt" | while read -r family; do
    [ -e "bridge/calls/$family.c" ] || fail "vertices.c must import a call of the family $family"
done

echo '== Lists, strips and arrays, in pools so small that strips are cut and kept meshes forgotten'
small=CPPFLAGS='-DBRIDGE_VERTICES=50 -DBRIDGE_LIST_KIB=4'
build_bridge bridge "$small"
expect 0 glstep capture -o other --frames 6 -- ./vertices 2
expect 0 glstep verify other -- bridge/run --list-planes ./vertices 2
expect 0 on_screen bridge/run ./vertices 2 mode
expect 1 glstep verify other -- bridge/run ./vertices 2 overrun
says 'a draw reads a buffer object past its end'

echo '== Empty lists and deleted buffers, and failed draws that later frames would lack too'
cc "$SOURCE_DIR/tests/bridge/lasting.c" -o lasting -lglut -lGL
expect 0 on_screen sh -c './lasting >due.txt && bridge/run ./lasting >got.txt'
diff due.txt got.txt
# shellcheck disable=SC2016 # sh expands it
expect 1 on_screen sh -c 'for at in window texture copy list; do bridge/run ./lasting $at >$at.txt; done'
grep -qx 'the next frame: 255 255 255' window.txt || fail 'a draw to the window spoils later frames'
for at in texture copy list; do
    grep -qx 'the next frame: 0 0 0' "$at.txt" || fail "a frame is shown after a failed draw to a $at"
done

echo '== With a list of planes, none is made after the start'
[ "$(grep '^{' bridge/bridge_planes.h)" = '{PLANE_COLOR, 4, 4, 1},' ] || fail 'other planes are listed'
build_bridge bridge "$small"
expect 0 glstep verify other -- bridge/run ./vertices 2
expect 1 glstep verify other -- bridge/run ./vertices 2 larger
says 'bridge_planes.h needs one more row of {PLANE_COLOR, 8, 8, 1}'

echo '== A new bridge in the same folder loses no edit'
cp bridge/bridge_planes.h planes
expect 0 glstep bridge old --level "$level" --margin 5 -o bridge
never_says edited
sed -i 's/MARGIN 5/MARGIN 7/' bridge/bridge_limits.h
expect 0 glstep bridge old --level "$level" -o bridge
says 'now bridge_limits.h.edited'
grep -q 'MARGIN 7' bridge/bridge_limits.h.edited || fail 'the edit is lost'
cmp planes bridge/bridge_planes.h

[ "$level" = glsc2 ] || exit 0

# The headers cost each file more than its own lines do, so the library is checked as two files:
# what includes GL 1.x's header, and what includes SC's.
echo '== Strict C99 for aarch64, with no heap and no stdio'
cd bridge
# shellcheck disable=SC2016 # make expands it
for source in $(make -s --eval 'sources: ; @echo $(MISRA_SOURCES)' sources); do
    case $source in
    runtime/legacy/gpu.c | bridge_programs.c) echo "#include \"$source\"" >>sc_side.c ;;
    runtime/*/* | calls/* | bridge_*) echo "#include \"$source\"" >>gl_side.c ;;
    esac
done
expect 0 make -s libbridge.a CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
    CFLAGS='-pedantic -Wall -Wextra -Wconversion -Werror' -B SOURCES="gl_side.c sc_side.c $(echo runtime/*.c)"
aarch64-linux-gnu-ld -r --whole-archive libbridge.a -o whole.o
aarch64-linux-gnu-nm -u -j whole.o >imports
grep -qx glDrawRangeElements imports || fail 'the imports are not listed'
pure='gl[A-Z].*|mem(cmp|cpy|move|set)|str(n?cmp|r?chr|len|c?spn)|(a?(cos|sin|tan)|ceil|floor|trunc|fabs|hypot)f?'
pure+='|((fr|ld)?exp|fma|fmax|fmin|fmod|log2?|l?l?rint|l?round|nearbyint|pow|sqrt)f?'
if grep -vxE "$pure" imports; then fail 'it imports more than SC, strings and mathematics'; fi

echo '== MISRA. tests/emit/shipping.sh checks the run time that ports have too.'
sed -i '/^[0-9]/d; s/= {$/= {0/' shaders/bytes.h
expect 0 make -s misra MISRA_SOURCES='gl_side.c sc_side.c'
printf 'static void loose(GLenum n)\n{\n    if (n > 0U)\n        return;\n}\n' >loose.c
expect 2 make -s misra MISRA_SOURCES=loose.c
says misra-c2012-15.6
