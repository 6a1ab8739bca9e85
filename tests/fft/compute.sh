#!/usr/bin/env bash
# gles31 in the commands: it takes every FFT and no pipeline, and a machine may lack it.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

expect 0 glstep diff fft/noise/4096@gl13 fft/noise/4096@gles31
expect 0 glstep diff fft/padded/509@cpu fft/padded/509
says gles31
expect 2 glstep diff fft/mixed/420@gles2 fft/mixed/420
says 'use the level gles31'
# With no tolerance, the first checkpoint that both have already differs by its rounding.
expect 1 glstep diff fft/noise/4096@gl13 fft/noise/4096@gles31 --tolerance 0 --html diff
says "checkpoint 'length_64'"
expect 1 glstep diff fft/noise/4096@gles31 fft/noise/4096@gl13 --tolerance 0
says "checkpoint 'length_64'"

box=$SOURCE_DIR/examples/box
refuses() {
    expect 2 glstep "$@"
    says 'Use gles2'
}
refuses run "$box" --level gles31 -o out
refuses migrate "$box" --to gles31 -o out
refuses emit fft/noise/8 --level gles31 -o out
refuses emit fft/noise/8@gles31 -o out
refuses bench "$box" --level gles31
refuses diff "$box" "$box@gles31"
refuses lint --level gles31 "$box"
[ ! -e out ] || fail 'a refusal left a folder'
expect 1 glstep check "$box" --level gles31
says 'Use gles2'

mkdir own
seq 8 >own/wrong.txt
cat >own/cases.yaml <<'YAML'
version: 1
cases:
  - {name: own/odd, fft: {length: 3}, inputs: {in: {signal: noise}}}
  - name: own/wrong
    fft: {length: 8, real: true, inverse: true}
    inputs: {in: {signal: noise}}
    goldens: {out: wrong.txt}
YAML
expect 0 glstep check own own/odd --level gles2,gles31
expect 1 glstep check own own/odd --level gles2
says 'use the level gles31'
expect 1 glstep check own own/wrong --level gles31 --html report
says "output 'out'"

# A baseline from before gles31 excuses a case that fails at every level, and no other.
expect 1 glstep check own own/wrong --level gl13,gl20,gles2,glsc2 --json old.json
expect 0 glstep check own own/wrong --level gles2,gles31 --baseline old.json
expect 1 glstep check own own/wrong --level gles2 --json part.json
expect 1 glstep check own own/wrong --level gles2,gles31 --baseline part.json

# A driver that stops at ES 3.0.
seq 6 >six.txt
export MESA_GLES_VERSION_OVERRIDE=3.0 LIBGL_ALWAYS_SOFTWARE=1
expect 0 glstep check 'fft/batch/3x?' fft/mixed/3
says 'unsupported: fft/batch/3x2 and 1 more at gles31'
says 'OpenGL ES 3.1'
expect 3 glstep check fft/mixed/3 --level gles31
expect 0 glstep info --runner gles2=glstep-runner-gles2
says 'gles31 unavailable'
expect 3 glstep info --level gles31
expect 0 glstep bench --size 2 --runs 1
says 'not run'
expect 2 glstep fft six.txt refused.txt
says 'pad it to 8'
says 'gles31 does not run here'
