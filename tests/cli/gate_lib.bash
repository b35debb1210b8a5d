# shellcheck shell=bash
# What the tests of the gate and the history share. Verdicts on time are asked for only where no
# load on the machine could turn them.
# shellcheck source=tests/cli/lib.bash
. "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

# padded NAME FLAG...
padded() {
    ${CC:-cc} -O2 -shared -fPIC -I"$SOURCE_DIR/src" "${@:2}" "$SOURCE_DIR/tests/perf/padded.c" -o "$1"
}

small_puzzles() {
    holedox gen --count 6 --rows 8 --cols 8 --length 4 --filter solvable >p.poj 2>/dev/null
}

# open_puzzles COUNT: boards of 3, 4, 5... up to 12 rows, and round again.
open_puzzles() {
    local i rows
    for ((i = 0; i < $1; i++)); do
        rows=$((3 + i % 10))
        echo "$rows 5 2 $rows 4 $rows 5 0"
    done >p.poj
    echo 0 0 0 >>p.poj
}

# habits COUNT: the program of that name, and so many puzzles for it.
habits() {
    ${CC:-cc} -O2 "$SOURCE_DIR/tests/faulty/habits.c" -o habits
    open_puzzles "$1"
}

# holds CONDITION: of the JSON in "out".
holds() {
    jq -e "$1" out >/dev/null || fail "$1 is not true of $(cat out)"
}

# expect_any 'STATUS...' COMMAND...
expect_any() {
    local status=0
    timeout 120 "${@:2}" >out 2>err || status=$?
    [[ " $1 " == *" $status "* ]] || fail "${*:2} gave $status, not one of $1: $(cat err out)"
}

new_repository() {
    needs git
    export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=test GIT_COMMITTER_NAME=test
    export GIT_AUTHOR_EMAIL=test@example.org GIT_COMMITTER_EMAIL=test@example.org
    git init -q -b main "$1"
}

commit() {
    git add -A
    git commit -q --allow-empty -m "$1"
}

# A project in the present folder. Its program, ./sol, counts the nodes that n.h defines, and
# answers as that says. ../nodes.ini describes the problem.
counting_project() {
    printf '[problem]\nversion = 1\nanswer = ^answer (.*)\nmetric.nodes = ^nodes ([0-9]+)\n' >../nodes.ini
    printf '#include <stdio.h>\n#include "n.h"\n%s\n' \
        'int main(void) { printf("answer %d\nnodes %d\n", ANSWER, NODES); }' >sol.c
    printf 'sol: sol.c\n\t%s -g sol.c -o sol\n' "${CC:-cc}" >Makefile
    set_nodes 100
}

# set_nodes NODES [ANSWER]
set_nodes() {
    printf '#define NODES %s\n#define ANSWER %s\n' "$1" "${2:-7}" >n.h
}

needs_valgrind() {
    needs valgrind
    [[ ${CFLAGS:-} != *-fsanitize* ]] || skip "Valgrind cannot run a sanitized build"
    valgrind -q --tool=none holedox --version >/dev/null 2>&1 || skip "Valgrind cannot read this build"
}

# shellcheck disable=SC2034 # the tests use it
by_valgrind=(holedox gate --json --seconds 100 --metric instructions --valgrind)
