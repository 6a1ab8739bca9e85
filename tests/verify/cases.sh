#!/usr/bin/env bash
# Programs as cases of glstep check.
# shellcheck source=tests/verify/common.sh
. "$(dirname "$0")/common.sh"

mkdir -p project/.git project/tests/more
cp program project/legacy
cp program project/port
cd project
cat >tests/cases.yaml <<'END'
version: 1
defaults: {record: ../legacy}
cases:
  - {name: scale/two, command: [../port, =x * 2.0, read], original: captured/two}
  - name: scale/file
    command: [../port, =x * 3.0, read, 'raw:out; touch hacked']
    record: [../legacy, =x + x + x, read]
    original: ../captured/three
    result: out; touch hacked
    tolerance: {relative: 1e-6}
  - name: packed
    command: [../port, 'planes:0123']
    original: captured/two
    decode: float32
END

echo '== Recording the originals'
expect 1 glstep check tests
says 'glstep check --record'
expect 0 glstep check tests --record
says '2 recorded, 1 there already, 0 failed'
expect 0 glstep check tests --list
[ "$output" = $'scale/two\nscale/file\npacked' ] || fail "an original is a case: $output"
expect 0 glstep check tests --json good.json
says '3 pass'
[ ! -e tests/hacked ] || fail 'a shell has read the command'
expect 0 glstep check tests --shard 2/3
says '1 pass'

echo '== A crash or a hang costs one case'
cat >tests/bad.yaml <<'END'
version: 1
defaults: {original: captured/two}
cases:
  - {name: bad/crash, command: [../port, oops]}
  - {name: bad/values, command: [../port, =x * 2.5, read]}
  - {name: bad/again, command: [../port, =x * 2.5, rows]}
  - {name: bad/unbuilt, command: [../unbuilt]}
END
expect 1 glstep check tests --baseline good.json --junit bad.xml --json bad.json --html page
says '3 pass, 3 fail, 1 crash' && says '| no step is called oops' && says '4 worse'
says 'repeat: glstep check tests bad/crash'$'\n'
says '2 cases fail first in'
grep -q '<testsuite name="program" tests="7" failures="3" errors="1"' bad.xml || fail "$(cat bad.xml)"
expect 0 glstep check tests bad/values --baseline bad.json
cat >tests/bad.yaml <<'END'
version: 1
cases: [{name: hang, command: [../port, 'hang:pids'], original: captured/two}]
END
# The limit grows until the program has had the time to start.
for seconds in 1 4 16; do
    expect 1 glstep check tests hang --timeout $seconds
    [ ! -s tests/pids ] || break
done
says TIMEOUT
read -ra pids <tests/pids
for pid in "${pids[@]}"; do
    ! grep -qs 'State:.[^Z]' "/proc/$pid/status" || fail "process $pid is left behind"
done
rm tests/bad.yaml

echo '== Only a file that is named, or is in a named folder, runs commands'
cat >tests/more/cases.yaml <<'END'
version: 1
cases: [{name: touch, command: [touch, ran], original: ../captured/two}]
END
expect 1 glstep check tests more/touch
says 'neither the file nor its folder was named'
sed -i 's/two}/new}/' tests/more/cases.yaml
expect 1 glstep check tests more/touch --record
sed -i 's/new}/two}/' tests/more/cases.yaml
[ ! -e tests/more/ran ] || fail 'the command ran'
expect 0 glstep check tests tests/more --list
[ "$(grep -c touch <<<"$output")" = 1 ] || fail "the case stands twice: $output"
expect 1 glstep check tests tests/more touch
[ -e tests/more/ran ] || fail 'the command did not run'

exercise=$SOURCE_DIR/docs/course/exercises/00-shaders
mkdir -p class/ann
cp -R "$exercise" class/ann/
chmod -R u+w class
cp -R tests/captured/two class/ann/00-shaders/
cat >class/ann/00-shaders/more.yaml <<END
version: 1
cases: [{name: touch, command: [touch, '$PWD/graded'], original: two}]
END
expect 0 bash "$SOURCE_DIR/docs/course/grade" class 00-shaders
[ ! -e graded ] || fail "the grader ran a student's command"

echo '== Bad cases'
refused() {
    printf 'version: 1\ncases: [{name: a, %s}]\n' "$1" >tests/bad.yaml
    expect 2 glstep check tests/bad.yaml
    says "$2"
}
ln -s ../.. tests/out-of-it
refused 'command: ./port 1 2, original: old' 'a list of words'
refused 'command: [./port]' "needs 'original'"
refused 'command: [./port], original: ../../old' 'leads out of the repository'
refused 'command: [./port], original: old, result: new/../out-of-it/file' 'leads out'
refused 'command: [./port], original: old, pipeline: p' pipeline
refused 'command: [./port], original: old, decode: float64' float64
refused 'pipeline: p, original: old' "is for a case with a 'command'"
