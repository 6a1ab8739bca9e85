#!/usr/bin/env bash
# The last line of scripts/test and of .ci/run counts every test, and no failure is lost on the way.
# shellcheck source=tests/support/script.sh
. "$(dirname "$0")/../support/script.sh"

ends_with() { [ "${output##*$'\n'}" = "$1" ] || fail "the last line is not '$1':"$'\n'"$output"; }

# suite NAME RESULT LOG
suite() {
    echo ":test-result: $2" >"$1.trs"
    printf '%b\n' "$3" >"$1.log"
}
suite unit PASS '100%: Checks: 5, Failures: 0, Errors: 0'
suite script PASS '+ one\n+ two'
suite plain PASS ''
suite wrong FAIL '40%: Checks: 5, Failures: 2, Errors: 1'
suite stopped FAIL '+ one\n+ two\nFAILED: it printed\n+ three'
suite skipped SKIP ''
echo '{"results": [{"status": "pass"}, {"status": "unsupported"}]}' >corpus.json
count=$SOURCE_DIR/scripts/count-tests
expect 0 "$count" 0 {unit,script,plain}.trs
ends_with '8 passed, 0 failed'
expect 1 "$count" 2 unit.trs
ends_with '5 passed, 1 failed'
expect 1 "$count" 0 {wrong,stopped,skipped,missing}.trs corpus.json
ends_with '4 passed, 7 failed'
expect 1 "$count" 0
ends_with '0 passed, 1 failed'

stages() { bash -euo pipefail -c ". \"\$SOURCE_DIR/.ci/stages.sh\"; $1; finish_stages"; }
expect 0 stages 'stage_in_background a echo behind; stage b echo 7 passed, 0 failed'
says $'== a: echo behind\nbehind'
ends_with '8 passed, 0 failed'
expect 1 stages 'stage_in_background a false; stage b true'
ends_with '1 passed, 1 failed'
expect 1 stages 'stage a sh -c "echo 7 passed, 0 failed; exit 1"; stage b echo 2 passed, 3 failed'
ends_with '9 passed, 4 failed'
expect 1 stages 'stage a true; false'
ends_with '0 passed, 1 failed'
