#!/usr/bin/env bash
# glstep fft gives NumPy's results and shapes, and refuses what it cannot do.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

/usr/bin/python3 - <<'PYTHON'
import subprocess
import numpy as np

random = np.random.default_rng(1)
FLAGS = {"fft": [], "ifft": ["--inverse"], "rfft": ["--real"], "irfft": ["--real", "--inverse"]}


def check(level, function, data, bound=2e-7):
    np.save("in.npy", data)
    flags = FLAGS[function.rstrip("2")] + ["--2d"] * function.endswith("2")
    subprocess.run(["glstep", "fft", "--level", level, *flags, "in.npy", "out.npy"], check=True)
    actual, expected = np.load("out.npy"), getattr(np.fft, function)(data)
    assert actual.shape == expected.shape, (level, function, actual.shape)
    assert actual.dtype == (np.float32 if function.startswith("irfft") else np.complex64)
    error = np.linalg.norm(actual - expected) / np.linalg.norm(expected)
    assert error < bound, (level, function, error)


def noise(*shape):
    return random.normal(size=shape) + 1j * random.normal(size=shape)


for level in ["gl13", "gl20", "gles2", "glsc2", "gles31"]:
    for suffix, rows in [("", 3), ("2", 8)]:
        check(level, "fft" + suffix, noise(rows, 128))
        check(level, "ifft" + suffix, noise(rows, 128))
        check(level, "rfft" + suffix, noise(rows, 128).real)
        check(level, "irfft" + suffix, noise(rows, 65))
check("gl20", "fft", np.arange(256, dtype=">i2"))
check("gl20", "fft", np.asfortranarray(noise(2, 3, 64)))
check("gl20", "rfft2", noise(3, 16, 32).real)
check("gl20", "irfft", noise(65).real)
check("gles31", "fft", noise(2, 509), 3e-7)
check("gles31", "rfft2", noise(2, 7, 15).real)
check("gles31", "irfft", noise(421))

np.save("odd.npy", np.zeros((4, 1000)))
np.save("complex.npy", noise(8))
np.save("huge.npy", np.full(8, 1e300))
np.save("empty.npy", np.zeros((0, 8)))
PYTHON

printf '1\r\n2\r\n3\r\n4\r\n' >signal.txt
expect 0 glstep fft --real signal.txt spectrum.csv
expect 0 glstep fft --real --inverse spectrum.csv back.txt
[ "$(tr -d '\n' <back.txt)" = 1234 ] || fail "text does not make the round trip: $(cat back.txt)"

printf 'P2 2 2 255 1 2 3 4\n' >grey.pgm
expect 0 glstep fft --2d grey.pgm picture.txt
grep -q '^10' picture.txt || fail "a grey picture's first bin is not its sum"

expect 0 glstep fft odd.npy taken.npy
expect 2 glstep fft odd.npy refused.npy --level gl13
says 'odd.npy: the length is 1000'
says 'cut the data to 512, or pad it to 1024'
says 'use the level gles31'
expect 2 glstep fft --real complex.npy refused.npy
says 'these are complex'
expect 2 glstep fft --real --inverse --level gles2 complex.npy refused.npy
says 'length / 2 + 1'
expect 2 glstep fft --2d complex.npy refused.npy
says 'no rows and columns'
expect 2 glstep fft huge.npy refused.npy
says 'too large for single precision'
expect 2 glstep fft empty.npy refused.npy
[ ! -e refused.npy ] || fail 'a refused transform left a file'

expect 3 env MESA_GLES_VERSION_OVERRIDE=2.0 MESA_EXTENSION_OVERRIDE=-GL_OES_rgb8_rgba8 \
    LIBGL_ALWAYS_SOFTWARE=1 glstep fft --level gles2 signal.txt refused.npy
says 'needs GL_OES_rgb8_rgba8'

# A runner of protocol 1 knows only pipelines, and is sent the recording.
expect 0 glstep fft --real signal.txt old.csv --level gl13 \
    --runner 'gl13=glstep-runner-gl13 | { read -r _; echo glstep-runner protocol 1 gl13; cat; }'
says 'so it ran a recording'
expect 0 cmp spectrum.csv old.csv
