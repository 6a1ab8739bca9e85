# shellcheck shell=bash
# What the scripts of all releases do. They source tests/support/script.sh first.

compile=(cc -std=c11 -Wall -Wextra -Werror)

holds() { /usr/bin/python3 "$SOURCE_DIR/tests/promises/holds.py" "$@"; }

take_release() {
    cp -r "$SOURCE_DIR/tests/promises/$1"/* .
    chmod -R u+w .
}

# Each command of commands.txt still has its flags.
has_commands() {
    local words flag
    while read -r -a words; do
        expect 0 glstep "${words[0]}" --help
        for flag in "${words[@]:1}"; do
            grep -qE -e "^ +(-., )?${flag}[ ,]" <<<"${output:?}" || fail "${words[0]} has lost $flag"
        done
    done <commands.txt
}

# declares OLD NEW: the header NEW has all of OLD's names, and its functions have their old types.
declares() {
    expect 0 holds names "$1" "$2"
    cc -w -fpreprocessed -E -P "$1" | grep -v '^#' | tr '\n' ' ' | tr ';' '\n' |
        sed -n 's/.*[{}]//; s/[a-z] *(.*)$/&;/p' | cat <(echo "#include \"$2\"") - >declared.c
    [ "$(wc -l <declared.c)" -gt 1 ] || fail "no function was found in $1"
    expect 0 "${compile[@]}" -fsyntax-only declared.c
}

# refuses_later FILE COMMAND...: a later release's FILE is refused for its version, not its new keys.
refuses_later() {
    local file=$1
    shift
    cp "$file" earlier
    sed -i -E 's/^version: 1$/version: 2\nnovelty: true/; s/"version": 1,/"version": 2,/; s/"results"/"novelty"/' "$file"
    expect 2 "$@"
    says 'version 2, and this glstep reads'
    mv earlier "$file"
}
