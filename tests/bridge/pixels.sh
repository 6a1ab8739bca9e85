#!/usr/bin/env bash
# Pixels, counts, hits and state on a bridge must be desktop GL's, at sizes and data that were not
# captured. What a bridge lacks of them must be a fault.
# shellcheck source=tests/bridge/support.sh
. "$(dirname "$0")/support.sh"

on_screen() { xvfb-run -a -s '-screen 0 640x480x24 -noreset' "$@"; }

cc -I"$SOURCE_DIR" "$SOURCE_DIR"/tests/bridge/{pixels,state}.c -o pixels -lglut -lGL
expect 0 glstep capture -o old -- ./pixels images,stencils,counts 1 first.txt
expect 0 glstep bridge old --level "$level" -o bridge
build_bridge bridge CPPFLAGS=-DBRIDGE_BUFFERS=2

echo '== Packed pixels, indices, maps, stencils, occlusion queries and selection'
scenes=images,stencils,counts,selection
expect 0 glstep capture -o other -- ./pixels "$scenes" 2 due.txt
expect 0 glstep verify other --tolerance 0 -- bridge/run ./pixels "$scenes" 2 got.txt
grep -q 'boxes: [1-9]' got.txt || fail 'nothing was counted'
grep -q names got.txt || fail 'nothing was hit'
diff due.txt got.txt

echo '== The same on ES, which copies to a texture by a call, and to the window by a draw'
expect 0 glstep bridge old --level gles2 -o on-es
build_bridge on-es CPPFLAGS=-DBRIDGE_KEEPS_FRONT=1
expect 0 glstep verify other --tolerance 0 -- on-es/run ./pixels "$scenes" 2 got.txt

echo '== The front and the back buffer'
expect 0 on_screen sh -c './pixels sides 2 due.txt && bridge/run ./pixels sides 2 got.txt'
diff due.txt got.txt

echo '== Every query: what the bridge answers must be what desktop GL does'
expect 1 on_screen sh -c './pixels state 2 due.txt && bridge/run ./pixels state 2 got.txt'
says 'the bridge has no answer to the query'
limits='0D32|0D39|0D50|8073|8127|851C|862E|86A2|86A3|8872|8B4[9A-D]|8D57'
# GL lets the raster distance be |z|. Mesa 22.3 transposes only the first texture matrix, and pops no
# colour sum.
others='0B09|84E5|8458'
awk -v spared=":glGet:($limits|$others)$|:glIsEnabled:8458$" '
    FILENAME == "due.txt" { due[$1] = $0; next }
    $1 ~ spared || !($1 in due) { next }
    due[$1] == $0 { agreed++; next }
    { print "due " due[$1] "\ngot " $0; wrong++ }
    END { print agreed " answers agree"; exit wrong > 0 || agreed < 2200 }' due.txt got.txt

echo '== Faults'
expect 1 on_screen bridge/run ./pixels lacking 2 got.txt
says 'drawn over the front buffer: set BRIDGE_KEEPS_FRONT'
says 'both the front and the back buffer while they differ'
says 'no way to read pixels of the format 0x1907 and the type 0x8363'
says 'no way to read depths'
says 'no feedback'
says 'no way to draw to a mipmap level'
says 'no more than 8 bits a channel for the format 0x805b'
says 'no way to draw to formats other than'
expect 1 on_screen on-es/run ./pixels lacking 2 got.txt
never_says 'BRIDGE_KEEPS_FRONT'
says 'while they differ'
