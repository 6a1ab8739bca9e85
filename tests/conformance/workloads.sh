#!/usr/bin/env bash
# The workloads on users' own data, judged by NumPy, and the cockpit's image tolerance.
# shellcheck source=tests/conformance/helpers.sh
. "$(dirname "$0")/helpers.sh"

examples=$SOURCE_DIR/examples

# Each example agrees with the goldens that lie beside it.
for name in vector-sum matrix-product reduce sort box gaussian laplace sobel median cockpit; do
    folders+=("$examples/$name")
done
expect 0 glstep check "${folders[@]}" --level gl13
says '10 pass'

convert -seed 1 -size 37x23 plasma: -depth 8 PNG24:'my photo.png'
convert 'my photo.png' rgb:photo.raw
for name in box gaussian laplace sobel median; do
    expect 0 glstep run "$examples/$name" --input 'image=my photo.png' -o $name
    convert $name/filtered.png -depth 8 rgb:$name.raw
done

/usr/bin/python3 - "$examples" <<'END'
import subprocess, sys
import numpy as np

def picture(name):
    return np.fromfile(name + ".raw", np.uint8).reshape(23, 37, 3).astype(float)

def windows(radius):
    padded = np.pad(picture("photo"), ((radius,) * 2, (radius,) * 2, (0, 0)), "edge")
    return np.lib.stride_tricks.sliding_window_view(padded, (2 * radius + 1,) * 2, (0, 1))

def convolve(kernel):
    return (windows(len(kernel) // 2) * kernel).sum((3, 4))

slope = np.outer([1, 2, 1], [-1, 0, 1])
for name, due, bound in [
    ("box", windows(1).mean((3, 4)), 1),
    ("gaussian", convolve(np.outer(*[[1, 4, 6, 4, 1]] * 2) / 256), 2),
    ("laplace", abs(convolve(np.array([[0, 1, 0], [1, -4, 1], [0, 1, 0]]))), 1),
    ("sobel", np.hypot(convolve(slope), convolve(slope.T)), 1),
    ("median", np.median(windows(1), (3, 4)), 0),
]:
    assert abs(picture(name) - due.clip(0, 255)).max() <= bound, name

def run(example, **inputs):
    command = ["glstep", "run", f"{sys.argv[1]}/{example}", "-o", "out"]
    for name, array in inputs.items():
        np.save(name, array)
        command += ["--input", f"{name}={name}.npy"]
    subprocess.run(command, check=True)
    return lambda name: np.load(f"out/{name}.npy")

random = np.random.default_rng(1)
for size in (1, 2, 333):
    x, y = random.integers(-999, 999, (2, size)).astype(float)
    assert (run("sort", keys=x)("sorted") == np.sort(x)).all()
    assert (run("vector-sum", a=x, b=y)("sum") == x + y).all()
    outputs = run("reduce", values=x)
    assert (outputs("sum"), outputs("maximum")) == (x.sum(), x.max())
a, b = random.integers(-99, 99, (5, 9)), random.integers(-99, 99, (9, 3))
assert (run("matrix-product", a=a, b=b)("product") == a @ b).all()
END

# The cockpit's own tolerance fails an aircraft that is turned by one degree, or has no depth test.
cp -r "$examples/cockpit" cockpit
chmod -R u+w cockpit
tolerance=$(grep -m 1 'flips:' "$SOURCE_DIR/conformance/corpus/workloads.yaml")
printf 'version: 1\ncases:\n  - name: own\n    pipeline: .\n    reference: cockpit\n%s\n' \
    "$tolerance" >cockpit/cases.yaml
expect 0 glstep check cockpit --level gl13
for fault in 's/heading: 215/heading: 216/' 's/depth: nearest/&\n      depth_test: always/'; do
    sed "$fault" "$examples/cockpit/pipeline.yaml" >cockpit/pipeline.yaml
    expect 1 glstep check cockpit --level gl13
    says 'wrong pixels'
done
