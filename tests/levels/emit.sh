#!/usr/bin/env bash
# Emitted code builds outside the tree with no warning, keeps to its API, and passes its self-test.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

pipelines=$SOURCE_DIR/tests/levels/pipelines
build() { MAKEFLAGS='' make -s -j2 -C port CFLAGS='-std=c99 -pedantic -Wall -Wextra -Wconversion -Werror' LDFLAGS= "$@"; }

# ships SUBJECT LEVEL [OPTION...]
ships() {
    rm -rf port
    expect 0 glstep emit "$1" --level "$2" -o port "${@:3}"
    expect 0 build check
    says 'The self-test passed'
    nm -u port/*.o >symbols
    python3 "$SOURCE_DIR/tests/levels/api.py" "${GL_XML:-/usr/share/khronos-api/gl.xml}" \
        "$SOURCE_DIR" "$2" symbols port/*.c port/tables.h port/runtime/*
    if grep -E 'alloc|free|fopen' symbols; then fail 'it uses the heap'; fi
}

for level in gl13 gl20 gles2 glsc2; do
    ships "$SOURCE_DIR/examples/saxpy" "$level"
    grep -q 'turn < 100' port/saxpy.c || fail 'the loop is no loop'
    ships fft/noise/1024 "$level"
    never_says 'as glstep ran it'
done

# The last is SC code: it has no recursion, and obeys the strict layer.
gcc -fcallgraph-info -Iport/desktop -c port/*.c
grep -h '^edge' ./*.ci | cut -d'"' -f2,4 --output-delimiter=' ' >calls
expect 0 tsort calls
says _run
if grep -E '^(\S+) \1$' calls; then fail 'a function calls itself'; fi
expect 0 build clean
LD_LIBRARY_PATH=$BUILD_DIR/.libs expect 0 build check LDFLAGS="$(sanitizer_flag)" \
    GL_CFLAGS="-I$SOURCE_DIR/glsc2/layer/include" GL_LIBS="-L$BUILD_DIR/.libs -lglstep-sc2"
says 'The self-test passed'

ships "$pipelines/legacy" gl13
ships "$pipelines/mixed" gl20
ships "$pipelines/embedded" gles2
ships "$pipelines/encodings" glsc2
ships cockpit/turn-110 gles2
says 'wrong pixels'

# Its own earlier output is replaced, and a project's files are not.
expect 0 glstep emit "$SOURCE_DIR/examples/saxpy" -o port
mkdir project
echo 'all:' >project/Makefile
expect 2 glstep emit "$SOURCE_DIR/examples/saxpy" -o project
says 'project/Makefile would be replaced'
[ "$(cat project/*)" = all: ] || fail "the project's folder has changed"

# The self-test can fail.
echo '1 2 3 4 5 6 7 8' >eight.txt
ships "$SOURCE_DIR/examples/saxpy" gl13 --input x=eight.txt --input y=eight.txt
sed -i 's/turn < 100/turn < 99/' port/saxpy.c
expect 0 build
expect 1 port/selftest
says 'FAIL result'
rm port/data/given_x.bin
expect 2 port/selftest
