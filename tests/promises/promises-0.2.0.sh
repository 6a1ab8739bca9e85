#!/usr/bin/env bash
# What release 0.2.0 added still works, and means the same. See README.md.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
# shellcheck source=tests/promises/helpers.sh
. "$SOURCE_DIR/tests/promises/helpers.sh"
unset DISPLAY CFLAGS LDFLAGS MAKEFLAGS

take_release 0.2.0
has_commands
declares headers/fft.h "$SOURCE_DIR/include/glstep/fft.h"

# A capture's options end the port's run, and a baseline of programs excuses its known failure.
cc lamp/{desktop,draw}.c -o desktop -lglut -lGL
expect 0 glstep verify captured --json verify.json -- ./desktop 0.5
expect 0 glstep check cases --baseline reports/programs.json --json programs.json
says '1 pass, 1 fail'

# A new capture follows the old names, ranges and lengths.
mkdir again
cp captured/parameters.yaml again
expect 0 glstep capture -o again --frames 1 --repeatable --with-frames -- ./desktop 0.5
never_says Warning
expect 0 glstep run captured/parametric -o out
for folder in captured again; do
    sed -n '/^parameters:/,/^$/p' $folder/parametric/pipeline.yaml | tee $folder.yaml
done
expect 0 holds values {captured,again}.yaml
expect 0 holds values {again,captured}.yaml

# The old capture makes a bridge, on which the old code runs with other values.
expect 0 glstep bridge captured -o bridge
declares {headers,bridge/include}/bridge.h
grep '^#ifndef' headers/bridge_limits.h >settable.h
expect 0 holds names settable.h bridge/bridge_limits.h
expect 0 make -s -C bridge libbridge.a CFLAGS=-O0
read -ra layer < <(PKG_CONFIG_PATH=$BUILD_DIR pkg-config --cflags --libs glstep-sc2)
expect 0 "${compile[@]}" "$(sanitizer_flag)" -Ibridge -Ibridge/include lamp/{target,draw}.c bridge/context.c \
    bridge/libbridge.a "${layer[@]}" -lEGL -lm -o target
expect 0 ./target

# A pipeline with parameters gives a port with the old functions.
expect 0 glstep migrate dial --to glsc2 -o dial-sc
says 'while 0 <= gain * turns <= 16'
expect 0 glstep emit dial-sc -o port
declares {headers,port}/dial.h
expect 0 "${compile[@]}" -Iport -Iport/desktop dial/program.c port/{dial,context}.c -lGLESv2 -lEGL -lm -o program
expect 0 ./program

expect 0 glstep brook brook/tour.br -o tour
expect 0 make -s -C tour CFLAGS=-O0
expect 0 tour/tour
expect 0 glstep brook brook/sums.br -o sums
expect 0 make -s -C sums CFLAGS=-O0
expect 0 cc -Isums -Isums/desktop brook/plain.c sums/libsums.a -lGLESv2 -lEGL -lm -o plain
expect 0 ./plain

cp -r dial wrong
sed -i 's/\* gain/* gain * 2.0/' wrong/scale.frag
expect 1 glstep diff dial wrong --json diff.json
cp port/manifest.json .
for report in reports/*; do expect 0 holds keys "$report" "${report#reports/}"; done

refuses_later captured/capture.yaml glstep verify captured -- ./desktop 0.5
refuses_later captured/usage.yaml glstep bridge captured -o later
refuses_later again/parameters.yaml glstep capture -o again --frames 1 -- ./desktop 0.5

# The check of headers can fail.
sed 's/bool dial_stage(int/bool dial_stage(float/' port/dial.h >retyped.h
sed 's/DIAL_LOOP_LIMIT/DIAL_CUT/' port/dial.h >renamed.h
for header in retyped.h renamed.h; do
    if (declares headers/dial.h $header) 2>/dev/null; then fail "$header passes for dial.h"; fi
done
