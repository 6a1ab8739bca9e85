#!/usr/bin/env bash
# Emitted code builds outside the tree with no warning, keeps to its API, and passes its self-test,
# also in a GL state that its host has made at random.
# shellcheck source=tests/emit/common.sh
. "$(dirname "$0")/common.sh"

pipelines=$SOURCE_DIR/tests/levels/pipelines seed=0

# ships SUBJECT LEVEL [OPTION...]
ships() {
    local desktop=0 library=-lGLESv2
    [[ $2 != gl[12]* ]] || desktop=1 library=-lGL
    port port "$1" --level "$2" "${@:3}"
    name=$(sed -n 's/^OBJECTS = \(.*\)\.o context.*/\1/p' port/Makefile)
    expect 0 build port
    cc -DPORT="$name" -DDESKTOP=$desktop "$here/scramble.c" port/*.o -o port/scrambled \
        "-Wl,--wrap=${name}_init,--wrap=${name}_run" "$library" -lEGL -lm
    expect 0 env SEED=$((++seed)) "$([ "$2" = glsc2 ] && echo SC=1 || echo LATER=1)" port/scrambled
    says 'The self-test passed'
    nm -u "port/$name.o" >symbols
    python3 "$SOURCE_DIR/tests/levels/api.py" "${GL_XML:-/usr/share/khronos-api/gl.xml}" \
        "$SOURCE_DIR" "$2" symbols "port/$name.c" port/tables.h port/runtime/*
    if grep -E 'alloc|free|printf|puts|fopen' symbols; then fail 'it uses the heap or stdio'; fi
}

for level in gl13 gl20 gles2 glsc2; do
    ships fft/noise/1024 "$level"
    never_says 'as glstep ran it'
done

# The last is SC code: it has no recursion, obeys the strict layer, and builds for a board.
gcc -fcallgraph-info -Iport/desktop -c "port/$name.c"
grep -h '^edge' ./*.ci | cut -d'"' -f2,4 --output-delimiter=' ' >calls
expect 0 tsort calls
says _run
if grep -E '^(\S+) \1$' calls; then fail 'a function calls itself'; fi
rm "port/$name.o"
LD_LIBRARY_PATH=$BUILD_DIR/.libs expect 0 build port check LDFLAGS="$(sanitizer_flag)" \
    GL_CFLAGS="-I$SOURCE_DIR/glsc2/layer/include" GL_LIBS="-L$BUILD_DIR/.libs -lglstep-sc2"
says 'The self-test passed'
expect 0 aarch64-linux-gnu-gcc "${strict[@]}" -O2 -I"$SOURCE_DIR/glsc2/layer/include" \
    -idirafter /usr/include -c "port/$name.c" port/context.c

ships "$pipelines/legacy" gl13
ships "$pipelines/mixed" gl20
ships "$pipelines/embedded" gles2
SAMPLER=1 expect 3 port/scrambled
says 'a sampler object: the host has set it'
ships "$pipelines/encodings" glsc2
ships "$SOURCE_DIR/tests/steps/pipelines/state.yaml" glsc2

# A uniform that GLSL gives a first value has that in a draw that does not set it.
ships "$here/pipelines/first-value.yaml" gl20
never_says 'as glstep ran it'

# No name of the pipeline's collides with the interface's or GL's, and its functions keep that name.
for name in input gl; do
    sed "s/^name: heat/name: $name/; s/start/step/" "$here/pipelines/heat.yaml" >named.yaml
    port named named.yaml
    expect 0 cc "${strict[@]}" -fsyntax-only "named/$name.c" named/selftest.c
done

# Its own earlier output is replaced, and a project's files are not.
expect 0 glstep emit "$SOURCE_DIR/examples/saxpy" -o port
mkdir project
echo 'all:' >project/Makefile
expect 2 glstep emit "$SOURCE_DIR/examples/saxpy" -o project
says 'project/Makefile would be replaced'
[ "$(cat project/*)" = all: ] || fail "the project's folder has changed"

# The self-test can fail.
echo '1 2 3 4 5 6 7 8' >eight.txt
ships "$SOURCE_DIR/examples/vector-sum" gl13 --input a=eight.txt --input b=eight.txt
sed -i '/glrt_draw/d' port/vector_sum.c
expect 0 build port CFLAGS=
expect 1 port/selftest
says 'FAIL sum'
rm port/data/given_a.bin
expect 2 port/selftest
