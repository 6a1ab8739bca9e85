# What the bridge's tests share.
# shellcheck shell=bash source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
unset DISPLAY
export MAKEFLAGS=

# A layer with a sanitizer cannot be loaded into a program that has none.
export level=glsc2
[ "$(sanitizer_flag)" != -fsanitize=address ] || level=gles2

# build_bridge FOLDER [MAKE'S ARGUMENT...]
build_bridge() {
    expect 0 make -s -C "$1" CFLAGS='-Wall -Wextra -Werror' LDFLAGS= "${@:2}"
}
