#!/usr/bin/env bash
# The check can fail, and each way of failing has its own status and costs no more than it must.
# shellcheck source=tests/conformance/helpers.sh
. "$(dirname "$0")/helpers.sh"

not_passed='r["status"] != "pass" and r["stage"] + ":" + r["status"]'

# A broken shader at one level fails that level and no other. Four points take one pass, so the
# wrong sign cannot cancel.
for level in gl13 gl20 gles2 glsc2; do
    fault=('gl_FragColor = ' 'gl_FragColor =-')
    [ $level != gl13 ] || fault=('texture[0]' 'texture[1]')
    expect 1 glstep check fft/noise/4 fft/real/64 --level gl13,gl20,gles2,glsc2 -j1 --json r.json \
        --runner "$(faulty $level --replace "${fault[@]}")"
    results_are r.json "$not_passed" "$level:fail"
    says "FAIL fft/noise/4 at $level"
    says 'first wrong:'
done

# The printed command repeats the failure, and only that.
repeat=$(sed -n '/^ *repeat: /{s///p;q}' <<<"$output")
expect 1 bash -c "$repeat"
says '0 pass, 1 fail'

# A step that stays within the tolerance still fails on llvmpipe if it changes a bit.
scaling near 0.5000001
printf 'version: 1\ncases: [{name: strict, pipeline: ., same_bits: true}]\n' >near/cases.yaml
nudged=$(faulty gl20 --replace 0.5000001 0.5000002)
expect 0 glstep check near --level gl20 --runner "$nudged"
if [[ $output == *'gl20   llvmpipe'* ]]; then
    expect 1 glstep check near --step retained --runner "$nudged"
    says 'the bits must stay the same'
fi
printf 'version: 1\ncases: [{name: loose, pipeline: .}]\n' >near/cases.yaml
expect 0 glstep check near --step retained --runner "$nudged" --json r.json
results_are r.json 'r["step_difference"]["differing"]' 8

# A crash, a hang or a flake costs one case.
three=(fft/noise/16 fft/noise/32 fft/noise/64 --level gl13 -j1 --json r.json --junit r.xml)
statuses='r["case"][10:] + ":" + r["status"]'
expect 1 glstep check "${three[@]}" --runner "$(faulty gl13 --once crashed --crash)"
results_are r.json "$statuses" '16:crash 32:pass 64:pass'
grep -q '<error type="crash"' r.xml
expect 1 glstep check "${three[@]}" --timeout 5 --runner "$(faulty gl13 --once hung --hang pids)"
results_are r.json "$statuses" '16:timeout 32:pass 64:pass'
expect 1 glstep check "${three[@]}" \
    --runner "$(faulty gl13 --once flaked --replace 'texture[0]' 'texture[1]')"
results_are r.json "$statuses" '16:flake 32:pass 64:pass'
expect 1 glstep check "${three[@]}" --runner 'gl13=echo nonsense'
results_are r.json 'r["status"]' crash

# Failures with one cause are told once, by the smallest case, whatever their order.
expect 1 glstep check fft/noise/128 fft/inverse/32 fft/dc/4 fft/real/512 --level gl20 \
    --runner "$(faulty gl20 --replace 'w = table.xyxy' 'w = table.yxyx')"
says 'cases fail first in middle4.frag; smallest: fft/inverse/32'
says 'also: fft/noise/128 at gl20; fft/real/512 at gl20'
never_says 'FAIL fft/noise/128'
expect 1 glstep check "${three[@]}" --runner 'gl13=exit 1'
says '3 cases crash in the same way; smallest: fft/noise/16'
says 'also: fft/noise/32 at gl13; fft/noise/64 at gl13'

# A level that the machine lacks is unsupported, with the reason. That is a success only if the
# user named neither the level, nor a step that needs it, nor a runner for it.
no_driver='gl13=__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent glstep-runner-gl13'
lacking=(fft/noise/16 --runner "$no_driver")
expect 3 glstep check "${lacking[@]}" --level gl13,gl20 --json r.json --junit r.xml
says "could not be checked: 'gl13'"
results_are r.json 'r["stage"] + ":" + r["status"]' 'gl13:unsupported gl20:pass'
results_are r.json '"EGL" in r.get("reason", "") and r["stage"]' gl13
grep -q '<error type="unsupported"' r.xml
expect 3 glstep check "${lacking[@]}" --level gl13,gl20 --baseline r.json
expect 3 glstep check "${lacking[@]}" --level gl20 --step glsl
expect 3 glstep check "${lacking[@]}"
expect 0 glstep check "${lacking[@]}" --level gl20
expect 3 glstep check "${lacking[@]}" --level gl13
says 'nothing was checked'
expect 3 glstep bench --size 16 --runs 1 --level gl13,gl20 --runner "$no_driver"
expect 0 glstep bench --size 16 --runs 1 --level gl20 --runner "$no_driver"
# The same for a level that takes none of the cases.
expect 0 glstep migrate near --to gles2 -o ported
expect 3 glstep check ported --level gl13,gles2
expect 0 glstep check ported near --level gl13,gles2

# An interrupt leaves no process and no report.
rm pids r.json
python3 - "$(faulty gl13 --hang pids)" <<'END'
import os, signal, subprocess, sys, time

def wait_for(condition, what):
    deadline = time.time() + 60
    while not condition():
        assert time.time() < deadline, what
        time.sleep(0.05)

def is_running(pid):
    try:
        return open(f"/proc/{pid}/stat").read().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False

signal.signal(signal.SIGINT, signal.default_int_handler)
check = subprocess.Popen("glstep check fft/dc -j2 --json r.json --runner".split() + sys.argv[1:])
wait_for(lambda: os.path.exists("pids") and os.path.getsize("pids"), "the runner did not start")
pids = open("pids").read().split()
check.send_signal(signal.SIGINT)
assert check.wait() != 0
wait_for(lambda: not any(map(is_running, pids)), "a runner is left")
assert not os.path.exists("r.json")
END
