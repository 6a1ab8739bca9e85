#!/usr/bin/env bash
# A port makes the draws and transfers that its level makes, in the same GL state. Each example is
# tried at one level, most often at glsc2, or with EVERY_LEVEL=1 at all.
# shellcheck source=tests/emit/common.sh
. "$(dirname "$0")/common.sh"

cc -shared -fPIC -D_GNU_SOURCE -O1 "$here/spy.c" -o spy.so -lEGL
spied() { SPY_LOG=$PWD/port.log LD_PRELOAD=$PWD/spy.so "$@"; }

# The self-test's first run must be the level's run, and its second have as many draws.
logs_agree() {
    local lines
    lines=$(wc -l <level.log)
    grep -q '^draw' level.log && grep -q '^read' level.log && cmp -s level.log <(head -n "$lines" port.log) &&
        [ "$(grep -c '^draw' port.log)" = $((2 * $(grep -c '^draw' level.log))) ]
}

first_difference() {
    local line
    line=$(cmp level.log port.log 2>&1 | sed 's/.* //')
    echo "call $line"
    diff <(sed -n "${line}p" level.log | tr ' ' '\n') <(sed -n "${line}p" port.log | tr ' ' '\n') || true
}

# With no goldens, emit has the level run the very pipeline that it writes.
compare() {
    rm -rf source
    cp -r "$(dirname "$1")" source
    /usr/bin/python3 "$here/without_goldens.py" "source/$(basename "$1")"
    port port "source/$(basename "$1")" --level "$2" \
        --runner "$2=SPY_LOG=$PWD/level.log LD_PRELOAD=$PWD/spy.so glstep-runner-$2"
    expect 0 build port
    expect 0 spied port/selftest
    logs_agree || fail "$1 at $2:"$'\n'"$(first_difference)"
}

turns=(glsc2 gl13 glsc2 gles2 glsc2 gl20) turn=0
for example in "$SOURCE_DIR"/examples/*/pipeline.yaml; do
    levels=("${turns[turn++ % 6]}")
    [ -z "${EVERY_LEVEL:-}" ] || levels=(gl13 gl20 gles2 glsc2)
    for level in "${levels[@]}"; do
        # One that is written in GLSL has no gl13.
        if [ "$level" = gl13 ] && grep -qE '\.frag|\.br|void main' "$example"; then level=gl20; fi
        compare "$example" "$level"
    done
done
compare "$SOURCE_DIR/tests/levels/pipelines/legacy/pipeline.yaml" gl13
compare "$SOURCE_DIR/tests/levels/pipelines/mixed/pipeline.yaml" gl20
compare "$SOURCE_DIR/tests/levels/pipelines/embedded/pipeline.yaml" gles2

# The comparison can fail.
sed -i '/glDisable(switches/d' port/runtime/state.c
expect 0 build port CFLAGS=
expect 0 spied port/selftest
if logs_agree; then fail 'dithering goes unnoticed'; fi
