# shellcheck shell=bash
# Sourced by each test of the command line. A test file defines functions named test_*, and ends
# with run_tests. Each runs in an empty folder of its own, and fails at its first failing command.
# By hand: bash tests/cli/NAME.sh [test_NAME...]

SOURCE_DIR=${SOURCE_DIR:-$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)}
BUILD_DIR=${BUILD_DIR:-$SOURCE_DIR/build}
PATH=$BUILD_DIR:$PATH
CHOSEN_TESTS=("$@")
SKIP_STATUS=77

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit "$SKIP_STATUS"
}

needs() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# For a test that takes many seconds. CI runs these too.
slow() {
    [ "${HOLEDOX_SLOW_TESTS:-}" = 1 ] || skip "it is slow; HOLEDOX_SLOW_TESTS=1 runs it"
}

needs_corpus() {
    [ -n "${HOLEDOX_CORPUS:-}" ] || skip "HOLEDOX_CORPUS is not set"
}

# expect STATUS COMMAND...: runs it, leaving what it printed in the files "out" and "err".
expect() {
    local wanted=$1 status=0
    shift
    timeout 120 "$@" >out 2>err || status=$?
    [ "$status" = "$wanted" ] ||
        fail "$* gave $status, not $wanted: $(head -c 2000 err) $(head -c 2000 out)"
}

# has FILE TEXT, lacks FILE TEXT, equals FILE TEXT
has() {
    grep -qF -- "$2" "$1" || fail "'$2' is not in $1: $(head -c 2000 "$1")"
}

lacks() {
    [ -e "$1" ] || fail "$1 does not exist"
    ! grep -qF -- "$2" "$1" || fail "'$2' is in $1: $(head -c 2000 "$1")"
}

equals() {
    [ "$(cat "$1")" = "$2" ] || fail "$1 is '$(head -c 2000 "$1")', not '$2'"
}

run_tests() {
    local names=("${CHOSEN_TESTS[@]}") name number=0 scratch
    [ ${#names[@]} -gt 0 ] || mapfile -t names < <(compgen -A function test_)
    echo "1..${#names[@]}"
    for name in "${names[@]}"; do
        number=$((number + 1))
        scratch=$(mktemp -d)
        mkdir "$scratch/work"
        (
            set -eE -o pipefail
            trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
            cd "$scratch/work"
            "$name"
        ) >"$scratch/log" 2>&1 </dev/null
        case $? in
        0) echo "ok $number - $name" ;;
        "$SKIP_STATUS") echo "ok $number - $name # SKIP $(tail -n 1 "$scratch/log")" ;;
        *)
            echo "not ok $number - $name"
            sed 's/^/# /' "$scratch/log"
            ;;
        esac
        rm -rf "$scratch"
    done
}
