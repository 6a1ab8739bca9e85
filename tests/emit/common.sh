# shellcheck shell=bash
# What the tests of emitted C share.
# shellcheck source=tests/support/script.sh
. "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

# shellcheck disable=SC2034 # the scripts use it
here=$SOURCE_DIR/tests/emit
strict=(-std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror)

# build FOLDER [ARGUMENT...]: runs make there. Two objects are the same in every port.
build() {
    [ ! -e shared ] || cp shared/*.o "$1"
    MAKEFLAGS='' make -s -C "$1" CFLAGS="${strict[*]}" LDFLAGS= "${@:2}" || return
    [ -e shared ] || [ ! -e "$1/compare.o" ] || { mkdir shared && cp "$1"/{compare,context}.o shared; }
}

# port FOLDER SUBJECT [OPTION...]
port() {
    rm -rf "$1"
    expect 0 glstep emit "$2" -o "$1" "${@:3}"
}
