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

# A case that asks for steps must not pass without them.
cp -r own steps
for key in 'must_migrate: true' 'steps: [pack]'; do
    sed "s/length: 3},/& $key,/" own/cases.yaml >steps/cases.yaml
    expect 2 glstep check steps own/odd
    says 'takes no steps'
done

# A size past the limits is refused before its input is read, and so before its reference.
mkdir large && seq 8 >large/short.txt
cat >large/cases.yaml <<'YAML'
version: 1
cases: [{name: large/prime, fft: {length: 16777213}, inputs: {in: short.txt}}]
YAML
expect 3 env LIBGL_ALWAYS_SOFTWARE=1 glstep check large
says '8388608 that are padded'

seq 6 >six.txt
expect 0 glstep fft six.txt spectrum.txt
[ -z "$output" ] || fail "a transform that worked said: $output"

# A baseline from before gles31 excuses a case that fails at every level, and no other.
expect 1 glstep check own own/wrong --level gl13,gl20,gles2,glsc2 --json old.json
expect 0 glstep check own own/wrong --level gles2,gles31 --baseline old.json
expect 1 glstep check own own/wrong --level gles2 --json part.json
expect 1 glstep check own own/wrong --level gles2,gles31 --baseline part.json
# Nor does it excuse a larger error than it knows.
sed -E 's/("relative_l2": *)[0-9.e+-]+/\11e-3/' old.json >slight.json
expect 1 glstep check own own/wrong --level gles31 --baseline slight.json
says regression
# A board has no desktop levels to fail at.
board=(env MESA_EXTENSION_OVERRIDE=-GL_ARB_texture_float glstep check own own/wrong)
expect 1 "${board[@]}" --json board.json
/usr/bin/python3 - <<'PYTHON'
import json

report = json.load(open("board.json"))
status = {result["stage"]: result["status"] for result in report["results"]}
assert status["gl13"] == status["gl20"] == "unsupported" and status["gles31"] == "fail", status
report["results"] = [result for result in report["results"] if result["stage"] != "gles31"]
json.dump(report, open("board.json", "w"))
PYTHON
expect 0 "${board[@]}" --baseline board.json

# A driver that stops at ES 3.0.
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
