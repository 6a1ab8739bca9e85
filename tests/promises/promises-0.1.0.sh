#!/usr/bin/env bash
# Files, programs and scripts from release 0.1.0 still work, and mean the same. See README.md.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
# shellcheck source=tests/promises/helpers.sh
. "$SOURCE_DIR/tests/promises/helpers.sh"

take_release 0.1.0

# gives PIPELINE OPTION...: each golden beside the pipeline is met, as NumPy sees it.
gives() {
    rm -rf out
    expect 0 glstep run "$@" -o out
    /usr/bin/python3 - "$1" <<'END'
import sys
import numpy, yaml

for name, entry in yaml.safe_load(open(f"{sys.argv[1]}/pipeline.yaml"))["outputs"].items():
    due, got = numpy.load(f"{sys.argv[1]}/{entry['golden']}"), numpy.load(f"out/{name}.npy")
    assert (got.dtype, got.shape) == (entry.get("type", due.dtype), due.shape), name
    numpy.testing.assert_allclose(got, due, 1e-5, 1e-5, err_msg=name)
END
}

# Pipelines give the values that they gave. One that is written again has lost nothing.
gives scene --checkpoints
[ -s out/start.npy ] || fail 'the checkpoint is lost'
gives captured
expect 0 glstep migrate captured --to gl20 -o captured-again
gives captured-again
gives migrated
says 'at glsc2'
expect 0 glstep compile migrated -o migrated-again
expect 0 holds values {migrated,migrated-again}/pipeline.yaml

# A binary is whole and matches its shaders. Another driver's is refused, and compiled anew.
for binary in migrated/*.bin; do
    verdict=$(glstep compile --verify "$binary" migrated/fixed.vert "${binary%.bin}.frag" 2>&1 || true)
    expect 0 grep -E 'the driver loads it|the binary is foreign' <<<"$verdict"
done
MESA_GLES_VERSION_OVERRIDE=2.0 gives migrated
[[ $(glstep info --level gles2) != *Mesa* ]] || says 'compiled anew: the binary is foreign'
expect 2 glstep compile --verify migrated/halve_r.bin migrated/{fixed.vert,halve_g.frag}
says 'the binary is stale'

# The case file gives the same results, and the baseline excuses its known failure and no other.
check=(glstep check cases --level 'gl13,gles2' --step glsl)
expect 1 "${check[@]}"
expect 0 "${check[@]}" --baseline reports/check.json --json check.json
expect 0 holds results {reports/,}check.json
expect 0 glstep check cases --all --list
says own/large
sed -i 's/absolute: 0.5/absolute: 0.2/' cases/cases.yaml
expect 1 "${check[@]}" --baseline reports/check.json --json worse.json
expect 1 holds results reports/check.json worse.json
says "'own/near', 'gl13'"

# The profile's limits hold: 32 samplers, highp, and no general loop.
gives migrated --profile profile.yaml
shader() { printf 'precision highp float;\nuniform %s;\nvoid main() { %s }\n' "$@" >limits.frag; }
profiled=(glstep lint --level gles2 --profile profile.yaml limits.frag)
shader 'sampler2D t[32]' 'gl_FragColor = texture2D(t[31], vec2(0.0));'
expect 0 "${profiled[@]}"
shader 'sampler2D t[33]' 'gl_FragColor = texture2D(t[32], vec2(0.0));'
expect 1 "${profiled[@]}"
says 'llvmpipe (LLVM 15.0.6, 256 bits)'
shader 'float x' 'for (float i = 0.0; i < x; i++) gl_FragColor = vec4(i);'
expect 1 "${profiled[@]}"

# Commands, flags, JSON keys and exit statuses
has_commands
expect 0 glstep bench --size 64 --level gl13 --runs 1 --json bench-fft.json
expect 0 glstep bench cases/decay --level gl20 --runs 1 --json bench-steps.json
expect 1 glstep lint --level gles2 --sarif lint.sarif cases/decay/halve.fp
for report in reports/*; do expect 0 holds keys "$report" "${report#reports/}"; done
expect 1 holds keys reports/bench-fft.json bench-steps.json
expect 2 glstep run missing -o out
expect 3 env __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent glstep run scene -o out

refuses_later scene/pipeline.yaml glstep run scene -o out
refuses_later cases/cases.yaml glstep check cases/cases.yaml
refuses_later profile.yaml "${profiled[@]}"
refuses_later reports/check.json "${check[@]}" --baseline reports/check.json
printf '\2' | dd of=migrated/halve_r.bin bs=1 seek=8 conv=notrunc status=none
expect 2 glstep compile --verify migrated/halve_r.bin
says 'version 2, and this glstep reads'

# A program that is compiled with the old fft.h runs with today's libraries, under their old names.
expect 0 "${compile[@]}" -Iinclude -c fft_program.c
# The SC library has a runner compile its shaders. Until it is installed, it looks beside the program.
ln -s "$BUILD_DIR/.source" "$BUILD_DIR/glstep-runner-gles2" .
for level in gl13 gl20 gles2 glsc2; do
    expect 0 cc "$(sanitizer_flag)" fft_program.o -o fft "$BUILD_DIR/.libs/libglstep-$level.so.0" -lm
    LD_LIBRARY_PATH=$BUILD_DIR/.libs expect 0 ./fft "$level"
done
# It also compiles with today's header, which declares the old functions with the old types.
sed -n '/^GLSTEP_API .*[^;]$/N; /^GLSTEP_API /p' include/glstep/fft.h | cat fft_program.c - >both.c
expect 0 "${compile[@]}" -I"$SOURCE_DIR/include" -fsyntax-only both.c

# emitted LEVEL PIPELINE DESKTOP LIBRARY: the old headers declare today's emitted code, and a
# program that is compiled with them runs with it.
emitted() {
    local old=emitted/$1 port=port-$1
    expect 0 glstep emit "$2" --level "$1" -o "$port"
    expect 0 "${compile[@]}" -I"$old" -DDESKTOP="$3" -c emitted/program.c
    expect 0 "${compile[@]}" -I"$port" -DDESKTOP="$3" -fsyntax-only emitted/program.c
    grep -hE '^[a-z].*\);$' "$old/decay.h" emitted/context.h |
        cat <(printf '#include "%s"\n' decay.h context.h) - >declarations.c
    expect 0 "${compile[@]}" -I"$port" -fsyntax-only declarations.c
    expect 0 env MAKEFLAGS= make -s -C "$port" CFLAGS=-O0 LDFLAGS=
    rm "$port/selftest.o"
    expect 0 cc program.o "$port"/*.o -o program "$4" -lEGL -lm
    expect 0 ./program
}
emitted gl13 cases/decay true -lGL
# The stored binaries load only on the driver and processor that made them.
emitted glsc2 migrated-again false -lGLESv2
