#!/usr/bin/env bash
# The flight display goes to SC 2.0 as docs/displays.md says, and its corpus case is what it shows.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY
example=$SOURCE_DIR/examples/flight-display

MAKEFLAGS='' expect 0 make -s -f "$example/Makefile" CFLAGS=-g LDFLAGS=
expect 0 glstep capture -o old --frames 3 --repeatable -- ./flight-display
says 'frame3     uint8 (360, 480, 3)'
cmp -s old/frame1.golden.npy old/frame3.golden.npy && fail 'the display stands still'
[ "$(grep -c 'geometry: text' old/pipeline.yaml)" -le 24 ] || fail 'each glyph is a draw of its own'

expect 0 glstep migrate old --to glsc2 -o sc
says 'smooth lines became triangles'
says 'the line stipple became a discard'
says 'bitmaps became textured triangles'
expect 0 glstep emit sc -o port
passes_self_test port

echo '== Each step alone'
expect 0 glstep check display/flight --step triangles,normalize,pack

echo '== The stored frame is still what the program shows'
cp -r "$example" stored
chmod -R u+w stored
cp old/frame1.golden.npy stored
sed -i 's/frame1\.png/frame1.golden.npy/' stored/pipeline.yaml
expect 0 glstep run stored -o out

echo '== One wrong letter'
expect 1 glstep verify old -- ./flight-display 'ALT HOLO'
says 'wrong pixels'

echo '== In the small font, a tape shows 180 for 160'
sed 's/, tick \* tape->step);/, tick * tape->step == 160 ? 180 : tick * tape->step);/' "$example/display.c" >misread.c
cc -I"$example" misread.c "$example"/{main,font}.c -o misread -lglut -lGL -lm
expect 1 glstep verify old -- ./misread
says 'wrong pixels'

echo '== A roll that is one degree off'
sed 's/\.roll = /&1 + /' "$example/main.c" >rolled.c
cc -I"$example" rolled.c "$example"/{display,font}.c -o rolled -lglut -lGL -lm
expect 1 glstep verify old -- ./rolled
says 'wrong pixels'
