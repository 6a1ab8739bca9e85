#!/usr/bin/env bash
# glstep check as a CI job and a user with pipelines of their own use it.
# shellcheck source=tests/conformance/helpers.sh
. "$(dirname "$0")/helpers.sh"

stages='builtins essl gl13 gl20 gles2 gles31 glsc2 glsl normalize offline pack retained sequence'
stages+=' split triangles'

expect 0 glstep check fft/round-trip/8 --json r.json --junit r.xml
says '15 pass'
results_are r.json 'r["status"] == "pass" and r["stage"]' "$stages"
python3 - <<'END'
import json
import xml.etree.ElementTree as xml

report = json.load(open("r.json"))
assert report["version"] == 1 and report["summary"]["pass"] == 15
assert all(0 < r["error"]["relative_l2"] <= r["tolerance"]["relative_l2"] for r in report["results"])
assert sum("step_difference" in r for r in report["results"]) == 10
suites = xml.parse("r.xml").getroot()
assert (suites.get("tests"), suites.get("failures"), len(suites)) == ("15", "0", 15)
for level, driver in report["drivers"].items():
    assert driver["renderer"] in suites.find(f".//property[@name='driver.{level}']").get("value")
assert len(report["drivers"]) == 5
END

# Bad usage, and a check of nothing, are errors.
mkdir empty
for words in no-such-case empty '--level gl9' '--level pack' '--step gl13' '--shard 0/2' \
    '--shard 3/2' '--shard 1' '--shard -1/2' '-j 0' '--baseline missing.json' \
    'fft/noise/8 --shard 2/2' '--runner gl13' '--level ,'; do
    read -ra arguments <<<"$words"
    expect 2 glstep check "${arguments[@]}"
done
# A report with nowhere to go is refused before the work. One that fails later costs no other.
expect 2 glstep check fft/noise/8 --level gl13 --json r.json/below
says 'Not a directory'
never_says '1 pass'
expect 2 glstep bench --size 64 --level gl13 --json .
says 'Is a directory'
never_says gl13
expect 2 glstep check fft/noise/8 --level gl13 --json /dev/full --junit kept.xml
[ -s kept.xml ]

# Shards share out the cases, and the number of workers changes no result.
glstep check --list | sort >all.txt
for i in 1 2 3; do glstep check --list --shard $i/3; done | sort | diff - all.txt
for jobs in 1 3; do
    expect 0 glstep check fft/impulse --level gl13 -j$jobs --json j$jobs.json
done
diff <(grep -v seconds j1.json) <(grep -v seconds j3.json)

# A folder of pipelines: one right, one wrong, one broken, one with no golden.
scaling 'my ports/right'
scaling 'my ports/wrong' 0.25
scaling 'my ports/broken'
echo 'MUL' >>'my ports/broken/pipeline.yaml'
scaling 'my ports/bare'
sed -i 's/, golden: .*/}}/' 'my ports/bare/pipeline.yaml'
expect 0 glstep check 'my ports/right'
says '14 pass'
expect 0 glstep migrate 'my ports/right' --to gles2 -o ported
expect 0 glstep check ported --json r.json
results_are r.json 'r["status"] == "pass" and r["stage"]' 'essl gles2 glsc2 offline sequence'
expect 3 glstep check 'my ports/bare'
says 'no output has a golden'
two=(--level 'gl13,gl20')
expect 1 glstep check 'my ports' "${two[@]}" --json base.json
results_are base.json 'r["case"] + ":" + r["status"]' \
    'bare:unsupported broken:fail right:pass wrong:fail'
says 'my ports/broken/pipeline.yaml:'
says "repeat: glstep check 'my ports' wrong --level gl13"
says 'also: wrong at gl20'
says "unjudged: bare: no golden for 'y'"

# A baseline lets known failures through, and tells a regression from a fix.
expect 0 glstep check 'my ports' "${two[@]}" --baseline base.json --junit r.xml
says '0 worse and 0 better'
grep -q '<testsuites .* failures="0"' r.xml
scaling 'my ports/wrong'
expect 0 glstep check 'my ports' "${two[@]}" --baseline base.json
says 'fixed: wrong at gl13: pass, was fail'
scaling 'my ports/right' 3
expect 1 glstep check 'my ports' "${two[@]}" --baseline base.json --json base.json
says 'regression: right at gl20: fail, was pass'
results_are base.json 'r["change"] != "none" and r["case"] + ":" + r["change"]' \
    'right:regression wrong:fix'

# An output with no golden is named in every report, and the pass says that it is partial.
scaling half
sed -i 's/^outputs: {/&spare: {like: x}, /; $a \  - read: {from: x, to: spare}' half/pipeline.yaml
expect 0 glstep check half "${two[@]}" --json r.json --junit r.xml --html page
says "unjudged: half: no golden for 'spare'"
says '2 pass (2 with unjudged outputs)'
results_are r.json 'str(r["judged"] + r["unjudged"])' "['y', 'spare']"
grep -q '<system-out>unjudged: no golden for &#39;spare' r.xml
grep -q '<b>half</b>: no golden for &#39;spare' page/index.html

# Namesakes with other contents have causes of their own.
scaling class/a 3
scaling class/b 4
scaling class/c
sed -i 's/^MUL/ADD/' class/c/scale.fp
expect 1 glstep check class "${two[@]}"
says '2 cases fail first in scale.fp; smallest: a'
says 'also: a at gl20; b at gl13, gl20'
says 'FAIL c at gl13'

# A case file, as Windows saves it, with the user's own input and golden.
mkdir own
printf '1\r\n2\r\n3\r\n4\r\n' >own/in.txt
printf '10+0j\n-2+2j\n-2+0j\n' >own/out.txt
printf '\xef\xbb\xbf# caf\xe9\r\nversion: 1\r\ncases:\r\n  - name: mine\r
    fft: {length: 4, real: true}\r\n    inputs: {in: in.txt}\r\n    goldens: {out: out.txt}\r\n' \
    >own/signals.yaml
expect 0 glstep check own --level gles2
sed -i 's/^10/11/' own/out.txt
expect 1 glstep check own --level gles2

# A port made by hand is held to its level, and to the steps that it claims to have done.
scaling hand
demand() {
    printf 'version: 1\ncases: [{name: port, pipeline: ., demand: %s}]\n' "$1" >hand/cases.yaml
}
demand '{level: gles2}'
expect 1 glstep check hand
says '0 pass, 1 fail'
demand '{level: gl20, done: [glsl]}'
expect 1 glstep check hand
says "'glsl' still has work"
printf '#extension GL_ARB_texture_rectangle : enable\nuniform sampler2DRect x;
void main() { gl_FragColor = 0.5 * texture2DRect(x, gl_TexCoord[0].xy); }\n' >hand/scale.frag
sed -i 's/scale.fp/scale.frag/; s/\[x\], to: y.*/{x: x}, to: y}/' hand/pipeline.yaml
expect 0 glstep check hand
says '1 pass'

# Right values do not excuse a texture that is read while it is written.
scaling loop
sed -i 's/\[x\], to: y/[x], to: x/; s/{from: y/{from: x/' loop/pipeline.yaml
expect 1 glstep check loop --level gl13
says 'loop/pipeline.yaml:8:'
