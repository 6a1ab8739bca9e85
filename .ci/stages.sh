# shellcheck shell=bash
# Sourced by .ci/run: runs its stages, times them and adds up their tests. Every stage runs, even
# after a failure. One whose last line is "N passed, M failed" counts so, and any other as one test.

# shellcheck source=scripts/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"

logs=$(mktemp -d)
stages=() background=()
passed=0 failed=0 finished=false
trap '$finished || failed=$((failed + 1)); rm -rf "$logs"; print_totals "$passed" "$failed" || exit 1' EXIT

# measure NAME COMMAND...: keeps the command's exit status and its times.
measure() {
    local TIMEFORMAT='%0R %0U %0S' status=0
    { time "${@:2}" </dev/null 2>&1 || status=$?; } 2>"$logs/$1.time"
    echo "$status" >"$logs/$1.status"
}

# stage NAME COMMAND...
stage() {
    stages+=("$1")
    echo "== $1: ${*:2}"
    measure "$@" | tee "$logs/$1.log"
}

# stage_in_background NAME COMMAND...: for work that only computes. At the lowest priority it fills
# the time that the other stages spend waiting, and slows none of them. Its output comes at the end.
stage_in_background() {
    stages+=("$1") background+=("$1")
    echo "== $1: ${*:2}" >"$logs/$1.log"
    measure "$1" nice -n 19 "${@:2}" >>"$logs/$1.log" &
}

finish_stages() {
    local name status good bad wall user system row='%-10s %8s %8s %8s %8s\n'
    wait
    for name in "${background[@]}"; do cat "$logs/$name.log"; done
    echo "== $SECONDS s in all"
    # shellcheck disable=SC2059
    printf "$row" stage seconds 'CPU s' passed failed
    for name in "${stages[@]}"; do
        read -r status <"$logs/$name.status"
        read -r wall user system <"$logs/$name.time"
        good=$((status == 0)) bad=0
        if [[ $(tail -n 1 "$logs/$name.log") =~ ^([0-9]+)\ passed,\ ([0-9]+)\ failed$ ]]; then
            good=${BASH_REMATCH[1]} bad=${BASH_REMATCH[2]}
        fi
        [ "$status" = 0 ] || [ "$bad" != 0 ] || bad=1
        # shellcheck disable=SC2059
        printf "$row" "$name" "$wall" $((user + system)) "$good" "$bad"
        passed=$((passed + good)) failed=$((failed + bad))
    done
    finished=true
}
