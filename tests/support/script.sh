# shellcheck shell=bash
# Sourced by every test script. It puts the built glstep on PATH and moves to a fresh folder.
# To run one script by hand: BUILD_DIR=$PWD/build bash tests/AREA/NAME.sh

set -euo pipefail

SOURCE_DIR=${SOURCE_DIR:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR/build}
export SOURCE_DIR BUILD_DIR PATH="$BUILD_DIR:$PATH" XDG_CACHE_HOME="$BUILD_DIR/test-cache"

scratch=$(mktemp -d "${TMPDIR:-/tmp}/glstep-test-XXXXXX")
# A script that starts something defines its own clean_up to end it.
clean_up() { :; }
trap 'clean_up; chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect STATUS COMMAND...: runs the command, and keeps all that it prints in $output.
expect() {
    local want=$1 got=0
    shift
    echo "+ $*"
    output=$("$@" 2>&1) || got=$?
    [ "$got" = "$want" ] || fail "exit status $got, not $want:"$'\n'"$output"
}

# says TEXT and never_says TEXT look at what the last `expect` printed.
says() { [[ $output == *"$1"* ]] || fail "'$1' is not in:"$'\n'"$output"; }
never_says() { [[ $output != *"$1"* ]] || fail "'$1' is in:"$'\n'"$output"; }

# passes_self_test FOLDER...: each emitted port builds, with none of this build's flags, and is right.
passes_self_test() {
    local port
    for port; do
        MAKEFLAGS='' expect 0 make -s -C "$port" CFLAGS= LDFLAGS= check
        says 'The self-test passed'
    done
}

# Prints the flag for linking a program with the built libraries, which may hold a sanitizer.
sanitizer_flag() {
    local needs
    needs=$(readelf -d "$BUILD_DIR/.libs/libglstep-gles2.so")
    if [[ $needs == *libasan* ]]; then echo -fsanitize=address; else echo -fno-sanitize=all; fi
}
