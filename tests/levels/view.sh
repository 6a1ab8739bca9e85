#!/usr/bin/env bash
# The viewer, under Xvfb: its picture, its keys and the values under the pointer.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

expect 3 env -u DISPLAY glstep view "$SOURCE_DIR/examples/saxpy"
says 'It needs an X display'
expect 2 glstep view no-such-case
expect 2 glstep view cockpit --level gl13,gl20,gles2

# By default the server starts afresh whenever its last client leaves, and refuses others meanwhile.
Xvfb -noreset -displayfd 3 -screen 0 1280x800x24 -nolisten tcp 3>display 2>xvfb.log &
server=$!
viewer=
clean_up() { kill "$server" $viewer 2>/dev/null || :; }

# await COMMAND...
await() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.1
    done
    fail "never: $*"$'\n'"$(cat log 2>&1; xdotool getwindowname "${window:-0}" 2>&1)"
}
await test -s display
export DISPLAY
DISPLAY=:$(cat display)

found() { window=$(xdotool search --name 'glstep view .* of ' 2>/dev/null); }
titled() { [[ $(xdotool getwindowname "$window") == *"$1"* ]]; }
untitled() { ! titled "$1"; }
colour_at() { import -window "$window" -crop "1x1+$1+$2" -depth 8 txt:- | grep -o '#[0-9A-F]\{6\}'; }
open() {
    # GLUT unloads the driver as it ends, and what the driver held then looks like a leak.
    ASAN_OPTIONS=detect_leaks=0 glstep view "$@" >log 2>&1 &
    viewer=$!
    await found
    xdotool mousemove --window "$window" 100 350
}
quit() {
    xdotool key q
    wait "$viewer" || fail "the viewer failed: $(cat log)"
}

# Two pipelines, which part at their second pass and in the left texel alone.
pipeline() {
    mkdir "$1"
    cat >"$1/pipeline.yaml" <<EOF
version: 1
outputs: {picture: {image: true}}
textures: {screen: {size: [2, 2], format: rgba8}}
commands:
  - {name: sky, draw: {to: screen, attributes: {color: [0, 0, 1]}}}
  - {name: sun, draw: {to: screen, viewport: [0, 0, 1, 2], attributes: {color: [$2]}}}
  - read: {from: screen, to: picture}
EOF
}
pipeline old '1, 1, 0'
pipeline new '1, 0, 0'
open old new
await titled "3 of 3, output 'picture'"
[ "$(colour_at 100 350) $(colour_at 500 350)" = '#FFFF00 #FF0000' ] || fail 'the sides are wrong'
[ "$(colour_at 900 350)" != '#000000' ] || fail 'the difference does not show'
[ "$(colour_at 1100 350)" = '#000000' ] || fail 'equal values show a difference'
xdotool key Home
await titled "1 of 3, pass 1 'sky'"
xdotool key d
await titled "2 of 3, pass 2 'sun'"
xdotool click 1 key Right
await titled '3 of 3'
quit
output=$(cat log)
says "pass 2 'sun', texture 'screen', texel (0, "
says 'old (gl13)  255  255  0  255'
says 'difference  0  -255  0  0'

# One step of a byte is rounding, and each side says which driver it has.
pipeline near '1, 0.996, 0'
open old near --driver llvmpipe,softpipe
[ "$(colour_at 900 350)" = '#1A294D' ] || fail 'rounding looks like a fault'
xdotool click 1
quit
output=$(cat log)
says 'old (gl13 on llvmpipe)'
says 'near (gl13 on softpipe)'

open fft/noise/1024 --level gl13,glsc2
xdotool key Left
await titled 'checkpoint'
quit

open cockpit
await untitled 'turned by 0 degrees'
quit
