# shellcheck shell=bash
# Builds the program that stands for originals and ports alike. See program.c for its words.
# shellcheck source=tests/support/script.sh
. "$(dirname "${BASH_SOURCE[0]}")/../support/script.sh"

${CC:-cc} -g -o program "$SOURCE_DIR/tests/verify/program.c" -lEGL -lGL

# original WORD...: captures the program as `old`.
original() {
    rm -rf old
    expect 0 glstep capture -o old -- ./program "$@"
}

# right WORD... and wrong WORD... verify a port, with the options in $with.
verdict() {
    # shellcheck disable=SC2086
    expect "$1" glstep verify old ${with:-} -- ./program "${@:2}"
}
right() { verdict 0 "$@" && says PASS; }
wrong() { verdict 1 "$@" && never_says PASS; }
