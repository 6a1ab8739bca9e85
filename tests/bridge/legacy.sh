#!/usr/bin/env bash
# One bridge, made from a run of each program of examples/legacy, must give each program's own bytes
# at other sizes, counts and data.
# shellcheck source=tests/bridge/support.sh
. "$(dirname "$0")/support.sh"
examples=$SOURCE_DIR/examples/legacy

declare -A others=(
    [saxpy]='s/SIDE = 32/SIDE = 45/; s/ITERATIONS = 25/ITERATIONS = 8/'
    [reduce]='s/SIDE = 64/SIDE = 256/'
    [life]='s/SIDE = 64/SIDE = 100/; s/GENERATIONS = 12/GENERATIONS = 5/'
    [bitonic]='s/WIDTH = 64, HEIGHT = 16, PASSES = 21/WIDTH = 128, HEIGHT = 5, PASSES = 28/'
    [filter]='s/WIDTH = 64, HEIGHT = 32/WIDTH = 90, HEIGHT = 71/'
    [escape]='s/SIDE = 32/SIDE = 52/; s/MOST_STEPS = 32/MOST_STEPS = 50/'
    [peaks]='s/SIDE = 48, MOST_PEAKS = 60/SIDE = 128, MOST_PEAKS = 200/'
)
mkdir first other
cp "$examples"/{Makefile,common.h} other
for program in "${!others[@]}"; do
    sed "${others[$program]}" "$examples/$program.c" >"other/$program.c"
    cmp -s "$examples/$program.c" "other/$program.c" && fail "$program has no such sizes"
done
make -s -C first -f "$examples/Makefile" CFLAGS= LDFLAGS=
make -s -C other CFLAGS= LDFLAGS=

for program in "${!others[@]}"; do
    expect 0 glstep capture -o "$program.old" -- "first/$program" 1
done
cc -I"$SOURCE_DIR" "$SOURCE_DIR/tests/bridge/programs.c" -o programs -lGLEW -lglut -lGL -lm
expect 0 glstep capture -o programs.old -- ./programs 4 due.bin
expect 2 glstep bridge escape.old -o bridge
says 'loop-limit'
expect 0 glstep bridge ./*.old --level "$level" --loop-limit 64 -o bridge
says 'into RGBA32F and RGBA32F and RGBA32F'
build_bridge bridge

for program in "${!others[@]}"; do
    expect 0 glstep capture -o other-run -- "other/$program" 2 due.bin
    expect 0 glstep verify other-run --tolerance 0 -- bridge/run "other/$program" 2 got.bin
    cmp due.bin got.bin
done

echo '== A float pbuffer and shared locations, on the bridge alone'
expect 0 glstep capture -o other-run -- ./programs 19 due.bin
expect 0 xvfb-run -a bridge/run ./programs 19 got.bin
cmp due.bin got.bin

echo '== A loop that the data take past its limit'
sed 's/MOST_STEPS = 32/MOST_STEPS = 65/' "$examples/escape.c" >other/escape.c
make -s -B -C other CFLAGS= LDFLAGS= escape
expect 1 glstep verify escape.old -- bridge/run other/escape 1
says 'loop needs more trips than its limit'

echo '== Bad input'
expect 2 glstep bridge peaks.old --level gl20 -o none
says 'glsc2 or gles2'
expect 2 glstep bridge "$SOURCE_DIR/examples/saxpy" -o none
says 'usage.yaml is missing'
says 'Capture again'
sed -i 's/^  textures: .*/  textures: -1/' peaks.old/usage.yaml
expect 2 glstep bridge peaks.old -o none
says 'usage.yaml:'
[ ! -e none ] || fail 'a refused bridge left files'
