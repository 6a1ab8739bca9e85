#!/usr/bin/env bash
# glstep bench reports every figure, and never a time for a wrong result. No time is judged here.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

expect 0 glstep bench --size 256 --size 2 --runs 2 --json fft.json
says 'copy ms'
expect 0 glstep bench --size 256 --level gles2 --runs 1 --json one.json
expect 0 glstep bench --size 5x3 --runs 1 --json rows.json
expect 0 glstep bench --size 2x3 --size 3 --2d --runs 1 --json plane.json
expect 0 glstep bench fft/noise/16 --runs 1 --json steps.json
says 'x before'

/usr/bin/python3 - <<'PYTHON'
import json

results = json.load(open("fft.json"))["results"]
assert [(item["n"], item["level"]) for item in results] == [
    (n, level) for n in [256, 2] for level in ["gl13", "gl20", "gles2", "glsc2", "gles31"]
]
for item in results + json.load(open("one.json"))["results"]:
    assert all(item[key] > 0 for key in ["ms", "transfer_ms", "fftw_ms", "draws", "memory_bytes"]), item
    assert item["copy_ms"] is None if item["level"] == "gles31" else item["copy_ms"] > 0, item
    assert item["error"] < 2e-7

shapes = json.load(open("rows.json"))["results"] + json.load(open("plane.json"))["results"]
assert [(item["level"], item["rows"], item["n"], item["2d"], item["draws"]) for item in shapes] == [
    ("gles31", 5, 3, False, 1), ("gles31", 2, 3, True, 2), ("gles31", 1, 3, False, 1)
]
assert all(item["ms"] > 0 and item["fftw_ms"] > 0 for item in shapes)

steps = {item["step"]: item for item in json.load(open("steps.json"))["results"]}
assert list(steps) == (
    "source retained glsl split normalize triangles builtins pack essl offline".split()
)
assert steps["pack"]["draws"] > steps["glsl"]["draws"] == steps["source"]["draws"]
assert steps["offline"]["level"] == "glsc2"
PYTHON

mkdir wrong
cat >wrong/pipeline.yaml <<'YAML'
version: 1
inputs:
  x: {data: x.txt}
outputs:
  y: {like: x, golden: y.txt}
textures:
  data: {size: [1, 1]}
commands:
  - upload: {from: x, to: data, lanes: 4}
  - read: {from: data, to: y, lanes: 4}
YAML
echo 1 2 3 4 >wrong/x.txt
echo 1 2 3 5 >wrong/y.txt
expect 1 glstep bench wrong --level gl13 --runs 1 --json wrong.json
says "WRONG: at the stage 'source', the output 'y' is off its golden"
! grep -q '"ms"' wrong.json || fail 'a wrong result has a time'
expect 0 glstep bench wrong --level gl20 --runs 1 --input x=wrong/y.txt

expect 3 env __EGL_VENDOR_LIBRARY_FILENAMES=none glstep bench --size 256 --level gl13
says 'not run'
expect 2 glstep bench --size 1000 --level gles2,gles31
says 'pad it to 1024'
expect 3 env LIBGL_ALWAYS_SOFTWARE=1 glstep bench --size 16777215
says '8388608 that are padded'
expect 3 env LIBGL_ALWAYS_SOFTWARE=1 glstep bench --size 65536x1024 --level gles31
says 'at most 16384 rows'
never_says 'not run'
expect 2 glstep bench --size 8x
says '--size'
expect 2 glstep bench --size 64 --2d
says 'needs a size with rows'
expect 2 glstep bench --size 64 fft/noise/64
says '--size goes with the FFT'
