# shellcheck shell=bash
# Every command has help with an example, a man page that formats cleanly, and completion.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"
# shellcheck source=/dev/null
. "$BUILD_DIR/manual/glstep"

completes() {
    COMP_WORDS=(glstep "$@")
    COMP_CWORD=$#
    _glstep
    output=" ${COMPREPLY[*]} "
}

mapfile -t commands < <(glstep --help | sed -n 's/^  \([a-z]\+\)  .*/\1/p')
[ ${#commands[@]} -ge 18 ] || fail "--help lists only: ${commands[*]}"
for command in "${commands[@]}"; do
    expect 0 glstep "$command" --help
    [[ $output == *$'Example:\n'*"glstep $command"* ]] || fail "no example in: $output"
    mapfile -t options < <(sed -n 's/^  \(-., \|    \)\(--[a-z0-9-]*\).*/\2/p' <<<"$output")

    expect 0 env LC_ALL=C MANWIDTH=200 man --warnings -l "$BUILD_DIR/manual/glstep-$command.1"
    says EXAMPLE
    never_says 'warning:'
    for option in "${options[@]}"; do says "$option"; done

    completes "$command" --
    for option in "${options[@]}"; do says " $option "; done
    completes "${command:0:2}"
    says " $command "
done

# The README and every page of the manual name only links, anchors and options that exist.
pages() { /usr/bin/python3 "$SOURCE_DIR/tests/cli/references.py" "$@"; }
expect 0 pages "$SOURCE_DIR"/{README.md,docs/*.md,docs/course/*.md}
cat >wrong.md <<'END'
# A page
[here](#a-page), [nowhere](#no-heading), [gone](gone.md), `glstep run --level gl13 --fast`
END
expect 1 pages wrong.md
for wrong in '#no-heading' gone.md --fast; do says "$wrong"; done
never_says a-page

completes check --level gl13,gle
[ "$output" = ' gl13,gles2 gl13,gles31 ' ] || fail "levels complete as '$output'"
completes migrate --step = n
[ "$output" = ' normalize ' ] || fail "steps complete as '$output'"
completes run some
[ "$output" = '  ' ] || fail "a file name completes as '$output'"

expect 2 glstep
says Commands:
expect 2 glstep chekc
says "unknown command 'chekc'"
expect 2 glstep info --no-such-option
says --no-such-option

# Options are spelled in full, and stand anywhere before `--`.
echo 'void f(void) {}' | tee plain.c >./-5.c
expect 0 glstep lint plain.c --level=gles2 plain.c
expect 0 env POSIXLY_CORRECT=1 glstep lint plain.c --level gles2 -- -5.c
expect 2 glstep lint plain.c --lev gles2
says "unknown option '--lev'"
expect 2 glstep lint plain.c --level
says '--level needs a value'
expect 2 glstep lint plain.c --level=
says '--level needs a value'
expect 2 glstep check --list=all
says '--list takes no value'
expect 2 glstep check fft --jobs -1
says "not '-1'"
