#!/usr/bin/env bash
# Takes each program of examples/legacy through capture, migrate and emit. The port must give the
# bytes that the program itself wrote, for the captured data and for other data.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY

# These programs get no sanitizer, as a user's would not.
make -s -f "$SOURCE_DIR/examples/legacy/Makefile" CFLAGS='-Wall -Wextra -Werror' LDFLAGS=

# same_bytes FILE FOLDER: the outputs in the folder, in order, are the file's bytes.
same_bytes() {
    /usr/bin/python3 -c '
import glob, numpy, sys
found = b"".join(numpy.load(name).tobytes() for name in sorted(glob.glob(sys.argv[2] + "/output*.npy")))
sys.exit(not found or found != open(sys.argv[1], "rb").read())' "$1" "$2" || fail "$2 does not have the bytes of $1"
}

port() {
    local program=$1 inputs=() file
    shift
    expect 0 glstep capture -o "$program-other" -- "./$program" 2 "$program-2.bin"
    expect 0 glstep capture -o "$program-old" -- "./$program" 1 "$program-1.bin"
    says 'what the program itself read back'
    for file; do says "$file"; done
    cmp -s "$program-1.bin" "$program-2.bin" && fail "$program gives the same for both seeds"
    for file in "$program-other"/input*.npy; do
        inputs+=(--input "$(basename "$file" .npy)=$file")
    done

    expect 0 glstep migrate "$program-old/pipeline.yaml" --to glsc2 "${options[@]}" -o "$program-new"
    expect 0 glstep run "$program-new" --level glsc2 -o "$program-run1"
    same_bytes "$program-1.bin" "$program-run1"
    expect 0 glstep run "$program-new" --level glsc2 "${inputs[@]}" -o "$program-run2"
    same_bytes "$program-2.bin" "$program-run2"

    expect 0 glstep emit "$program-new/pipeline.yaml" -o "$program-port"
    cat "$program-port"/data/expected_output*.bin | cmp - "$program-1.bin"
    expect 0 make -C "$program-port" CFLAGS='-std=c11 -Wall -Wextra -Werror' LDFLAGS= check
}

options=()
port saxpy 'GL_RGBA32F_ARB stands in for GL_FLOAT_RGBA32_NV' '25 draws kept, 0 dropped, 1 loop'
port reduce 'output2    float32 (1, 1)'
port life '12 draws kept, 24 dropped, 1 loop'
port bitonic 'GL_R32F stands in for GL_FLOAT_R32_NV' 'rows are sorted'
port filter 'output3    float32 (32, 64, 4)'
options=(--loop-limit 32)
port escape 'input2 is an upload after a read-back'
