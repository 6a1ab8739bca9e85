#!/usr/bin/env bash
# glstep verify judges files that a port writes, and how the port ends.
# shellcheck source=tests/verify/common.sh
. "$(dirname "$0")/common.sh"

twice='=x * 2.0'

echo '== Result files'
original "$twice" read
with='--result out' right "$twice" read raw:out && says 'the file out'
cp out earlier
with='--result out' wrong "$twice" read && says 'did not write out'
cmp out earlier || fail 'the earlier file is lost'
expect 1 glstep verify old --result out -- sh -c ': >>out'
says '0 bytes'
with='--result out' wrong read raw:out @0 "$twice" read && says 'differs from the file out'
with='--result out.txt' right "$twice" read text:out.txt
golden=$(echo old/output1*.npy)
expect 0 glstep verify old --result out.npy -- cp "$golden" out.npy
expect 2 glstep verify old --result "$golden" -- true
[ -f "$golden" ] || fail 'the golden is lost'
[ -z "$(find . -name '*.before-glstep')" ] || fail 'an earlier file is left lying'

echo '== The end of the run'
wrong "$twice" read exit:3 && says 'exited with status 3'
wrong "$twice" read crash && says CRASH && says 'signal 6'
expect 1 glstep verify old -- true
says 'no OpenGL context'
expect 2 glstep verify old -- ./missing
expect 2 glstep verify missing -- ./program
says 'no capture'

echo '== Reports'
with='--json r.json --junit r.xml --html r' wrong '=x * 3.0' read
grep -q '"stage": "program"' r.json || fail 'the JSON has no result'
grep -q 'repeat: glstep verify old -- ./program' r.xml || fail 'the JUnit has no command'
grep -q 'differs from read-back 1' r/index.html || fail 'the page has no failure'

echo '== One file for two outputs'
original read "$twice" read
expect 0 glstep verify old --result both -- sh -c "./program read raw:a '$twice' read raw:b; cat a b >both"
expect 1 glstep verify old --result both -- sh -c 'cat b a >both'
expect 1 glstep verify old --result both -- cp b both
says "nothing stands for 'output1'"

echo '== Pictures'
original bytes '=vec4(x.gbr, 1.0)' read
with='--result out.ppm' right bytes '=vec4(x.gbr, 1.0)' rgb read ppm:out.ppm
with='--result out.ppm' right bytes '=vec4(x.gbr, 1.0)' read rgb read ppm-up:out.ppm
with='--result out.ppm' wrong bytes '=texture2D(t, vec2(uv.x, 1.0 - uv.y)).gbra' rgb read ppm:out.ppm

echo '== A port runs as its original did'
rm -r old
expect 0 glstep capture -o old --frames 3 -- ./program "$twice" frames
right "$twice" frames && says "'output3'"
original "$twice" read exit:3
right "$twice" read exit:3
wrong "$twice" read exit:4
rm old/capture.yaml
right "$twice" read exit:3
