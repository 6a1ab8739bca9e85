#!/usr/bin/env bash
# A baseline lets through the failures that it knows, at the size that it knows, and nothing else.
# shellcheck source=tests/conformance/helpers.sh
. "$(dirname "$0")/helpers.sh"

# pair FOLDER FIRST SECOND: writes a pipeline that gives these two lists of four values. Both are
# right as 1,2,3,4.
pair() {
    mkdir -p "$1"
    cat >"$1/pipeline.yaml" <<END
version: 1
inputs: {a: [$2], b: [$3]}
outputs:
  first: {like: a, golden: [1, 2, 3, 4], tolerance: 1e-6}
  second: {like: b, golden: [1, 2, 3, 4], tolerance: 1e-6}
textures: {t: {size: [1, 1]}}
commands:
  - upload: {from: a, to: t}
  - read: {from: t, to: first}
  - upload: {from: b, to: t}
  - read: {from: t, to: second}
END
}
right=1,2,3,4

# record FILE ARGUMENT...: writes a baseline, and beside it old-FILE, with only the keys that
# glstep wrote before it listed a result's faults.
record() {
    glstep check "${@:2}" --json "$1" >/dev/null 2>&1 || [ $? = 1 ]
    python3 - "$1" <<'END'
import json, sys
report = json.load(open(sys.argv[1]))
for result in report["results"]:
    faults = result.get("faults", [])
    if faults and "error" in faults[0]:
        result["error"] = faults[0]["error"]
        result["reason"] = result["reason"].splitlines()[0]
    for key in "origin", "faults", "judged", "unjudged", "culprit":
        result.pop(key, None)
json.dump(report, open("old-" + sys.argv[1], "w"))
END
}

# Known first and second outputs; the present ones; the status against a new and an old baseline.
while read -r known1 known2 now1 now2 new old words; do
    pair p "$known1" "$known2"
    record known.json p --level gl13
    pair p "$now1" "$now2"
    expect "$old" glstep check p --level gl13 --baseline old-known.json
    expect "$new" glstep check p --level gl13 --baseline known.json
    says "$words"
done <<END
1,2,3,5 1,2,9,4 1,2,3,5 1,2,9,4 0 0 0 worse
1,2,3,5 1,2,9,4 1,2,3,4.5 $right 0 0 as the baseline expects
1,2,3,5 $right 1,2,3,5.5 $right 1 1 the largest error grew from 1 to 1.5
1,2,3,5 $right 1,2,3.9,4 $right 1 0 number 2, was right before
1,2,3,5 $right 1,2,3,.nan $right 1 1 grew from 1 to inf
1,2,3,.nan $right 1,2,7,.nan $right 1 1 values that differ grew from 1 to 2
1,2,3.1,1e20 $right 1,2,9,1e20 $right 1 0 behind the worst grew from 0.1 to 6
1,2,3,900 $right 1,2,3,900 1,2,3,4.1 1 0 'second' differs from its golden, which is new
1,2,3,900 1,2,3,5 1,2,3,900 1,2,3,8 1 0 'second' differs from its golden, and the largest
$right 1,2,3,900 1,2,3,4.1 $right 1 1 'first' differs from its golden, which is new
1,2,3,5 $right 1,2,3 $right 1 1 the case does not run, which is new
END

# A fault's wrong values are those of the rule, for which the float nearest to 0.1 is right.
pair p 0.1,2,3,5 $right
echo 0.1 2 3 4 >p/due.txt
sed -i '/first:/s/golden.*/golden: due.txt}/' p/pipeline.yaml
expect 1 glstep check p --level gl13 --json r.json
python3 -c 'import json; fault = json.load(open("r.json"))["results"][0]["faults"][0]
assert (fault["wrong"], fault["first_wrong"]) == (1, 3), fault'

# An old baseline says what it cannot vouch for.
pair p 1,2,3,5 1,2,9,4
record known.json p --level gl13
expect 0 glstep check p --level gl13 --baseline old-known.json
says "'second' differs from its golden, and the baseline has no figures for it"

# Taking a golden away fixes nothing.
sed -i 's/, golden: [^]]*]//;T;:rest;n;brest' p/pipeline.yaml
sed -i 's/b: \[1,2,9,4\]/b: [1,2,3,4]/' p/pipeline.yaml
for file in old-known.json known.json; do
    expect 1 glstep check p --level gl13 --baseline $file --junit r.xml
    says "pass, was fail: the output 'first' is no longer judged"
    grep -q '<failure type="regression"' r.xml
done

# Wrong values do not hide a step that starts to change them, nor a new hazard.
scaling step 0.5000001
sed -i 's/golden: \[1,/golden: [900,/' step/pipeline.yaml
record known.json step --step retained
expect 1 glstep check step --step retained --baseline known.json \
    --runner "$(faulty gl20 --replace 0.5000001 0.5001001)"
says "'y' is changed by the step, which is new"
record known.json step --level gl13
sed -i 's/\[x\], to: y/[x], to: x/; s/{from: y/{from: x/' step/pipeline.yaml
expect 1 glstep check step --level gl13 --baseline known.json
says "the program 'scale' has a hazard, which is new"

# A case that is gone is a regression, in every report and every shard.
for name in suite/blur/x suite/blur/y suite/sum suite/tone other/sum other/fade; do
    pair $name $right $right
done
record all.json suite other fft/noise/8 --level gl13,gl20
record suite.json suite --level gl13,gl20
gl13=(--level gl13 --baseline)
for words in suite other fft/noise/8 fft/noise/4 suite/sum suite/blur 'suite blur' \
    'suite --shard 2/3'; do
    read -ra arguments <<<"$words"
    expect 0 glstep check "${arguments[@]}" "${gl13[@]}" all.json
done
rm -r suite/blur/y
expect 1 glstep check suite "${gl13[@]}" all.json --json r.json --junit r.xml --html page
says 'regression: blur/y at gl13: vanished, was pass'
says '1 worse'
grep -q '<testsuites .* tests="4" failures="1"' r.xml
grep -q '<b>blur/y</b> at gl13: was pass' page/index.html
python3 -c 'import json; assert json.load(open("r.json"))["vanished"] == [
    {"case": "blur/y", "stage": "gl13", "expected": "pass"}]'
cp -r suite checkout
for file in suite.json old-suite.json; do
    for words in ./suite/ checkout 'suite blur' 'suite --shard 1/2' 'suite --shard 2/2'; do
        read -ra arguments <<<"$words"
        expect 1 glstep check "${arguments[@]}" "${gl13[@]}" $file
        says 'blur/y at gl13: vanished'
    done
    # It was not asked for here.
    for words in 'suite sum' suite/tone fft/noise/8; do
        read -ra arguments <<<"$words"
        expect 0 glstep check "${arguments[@]}" "${gl13[@]}" $file
    done
    expect 0 glstep check suite --level gles2 --baseline $file
done

# A wildcard no longer lists a deleted case. One that is only left out has not vanished.
for ending in '' / /pipeline.yaml; do
    pair loose/kept $right $right
    pair loose/lost $right $right
    record loose.json "loose/kept$ending" "loose/lost$ending" --level gl13
    expect 0 glstep check "loose/kept$ending" "${gl13[@]}" loose.json
    rm -r loose/lost
    expect 1 glstep check "loose/kept$ending" "${gl13[@]}" loose.json
    says 'lost at gl13: vanished'
done

# So is a stage that a case has dropped, unless only --all had brought it.
mkdir listed
cases() {
    printf 'version: 1\ncases: [{name: mine, fft: {length: 4}, inputs: {in: {signal: noise}}, %s}]' \
        "$1" >listed/cases.yaml
}
cases 'steps: [retained]'
record known.json listed --all --level gl13 --step retained,glsl
expect 0 glstep check listed --level gl13 --step retained,glsl --baseline known.json
cases 'steps: []'
expect 1 glstep check listed --level gl13 --step retained,glsl --baseline known.json
says 'mine at retained: vanished'
says '1 worse'

echo '{"version": 1, "results": [{"case": "a", "stage": "gl13", "status": "fail",
    "faults": [{"kind": "golden", "error": {"max_absolute": "big"}}]}]}' >bad.json
expect 2 glstep check suite --baseline bad.json
says "result 1: an error's figures"
