#!/usr/bin/env bash
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"

write_samples() {
    printf '2 3 2\n1 3\n2 3\n0\n\n1 3 2\n1 3\n1 2\n0\n\n0 0 0\n' >two.poj
    printf '2 3\n@41\n.32\n' >tail.grid
}

test_answers_look_like_the_judges() {
    write_samples
    expect 0 holedox solve two.poj tail.grid
    equals out $'Case 1: 2\nCase 2: -1\nCase #1: 2'
    expect 0 holedox solve --bare --moves <two.poj
    equals out $'2 LL\n-1'
    expect 0 holedox solve --rule strict - <tail.grid
    equals out 'Case #1: -1'
    equals err ''
}

test_earlier_answers_come_before_an_error() {
    printf '1 2 1\n1 2\n0\n2 2 2\n1 2\n2 1\n0\n' >bad.poj
    expect 2 holedox solve bad.poj
    equals out 'Case 1: 1'
    has err 'bad.poj:6: segment 2'
    expect 2 holedox solve missing.poj
    has err 'cannot open missing.poj'
    mkdir empty
    expect 2 holedox solve empty
    has err 'empty has no .poj, .grid or .jsonl file'
}

test_text_after_the_end_is_not_lost_silently() {
    write_samples
    cat two.poj two.poj >twice.poj
    expect 0 holedox solve --bare twice.poj
    equals out $'2\n-1'
    has err 'twice.poj:12: warning'
}

test_each_answer_is_sent_before_the_next_case_arrives() {
    local answer
    coproc timeout 60 holedox solve
    printf '1 2 1\n1 2\n0\n' >&"${COPROC[1]}"
    read -r -t 30 answer <&"${COPROC[0]}"
    [ "$answer" = 'Case 1: 1' ]
    printf '0 0 0\n' >&"${COPROC[1]}"
    wait
}

test_limits_give_a_question_mark_and_bounds() {
    holedox gen --family scatter:stones=0 --rows 60 --cols 60 --length 40 --count 1 >long.poj
    local limit
    for limit in '--expansions 10' '--memory 1' '--timeout 0.01'; do
        # shellcheck disable=SC2086 # an option and its value
        expect 4 holedox solve --solver bfs $limit long.poj
        equals out 'Case 1: ?'
        has err 'limit reached; lower bound'
    done
}

test_a_stored_answer_is_checked() {
    echo '{"format":"holedox-puzzle","version":1,"rule":"strict","exit":[1,1],"snake":[[1,2]],' \
        '"board":[".."],"expected":3}' >wrong.jsonl
    expect 1 holedox solve wrong.jsonl
    has err 'wrong.jsonl:1: case 1: the answer is 1, but the file expects 3'
}

test_an_empty_file_gets_a_warning() {
    expect 0 holedox solve
    equals out ''
    has err 'there is no puzzle here'
}

test_a_crashing_plugin_is_a_fault_and_loses_no_answer() {
    write_samples
    cat >fragile.c <<'END'
#include <holedox.h>
#include <stdlib.h>
static bool solve(hdx_run *run, const hdx_puzzle *puzzle)
{
    if (hdx_puzzle_rows(puzzle) == 1)
        abort();
    return hdx_run_set_moves(run, "LL", 2);
}
static const hdx_solver_plugin fragile = {"fragile", "", solve};
HDX_PLUGIN(.solver = &fragile);
END
    ${CC:-cc} -shared -fPIC -I "$SOURCE_DIR/src" fragile.c -o fragile.so
    expect 1 holedox solve --plugin fragile.so --solver fragile two.poj
    equals out 'Case 1: 2'
    has err 'two.poj:6: case 2: the solver failed'
}

test_a_heuristic_that_promises_nothing_gets_a_warning() {
    write_samples
    cat >guess.c <<'END'
#include <holedox.h>
static uint32_t estimate(void *data, const hdx_puzzle *puzzle, const hdx_state *state)
{
    return 0;
}
static const hdx_heuristic_plugin guess = {"man", "", .estimate = estimate};
HDX_PLUGIN(.heuristic = &guess);
END
    ${CC:-cc} -shared -fPIC -I "$SOURCE_DIR/src" guess.c -o guess.so
    expect 0 holedox solve --plugin guess.so --solver astar:heuristic=man,ties=fifo two.poj
    has err 'man is not declared admissible'
    expect 0 holedox solve --plugin guess.so --solver astar:heuristic=manhattan two.poj
    equals err ''
}

test_the_largest_puzzle() {
    holedox gen --family scatter:stones=0.01 --rows 4096 --cols 4096 --length 1024 --count 1 \
        --format jsonl >big.jsonl
    expect 0 holedox solve --bare --memory 512 big.jsonl
    grep -qE '^[0-9]+$' out
    expect 4 holedox solve --solver bfs --expansions 1000 --memory 32 big.jsonl
    has err 'expansion limit'
}

test_a_failed_write_is_exit_5() {
    write_samples
    local command
    for command in 'solve two.poj' 'list' '--help' 'solve --help'; do
        expect 5 sh -c "holedox $command >/dev/full"
        has err 'cannot write'
    done
}

test_mistyped_names_get_the_right_ones() {
    expect 2 holedox slove
    has err 'bench, report, tune, import'
    expect 2 holedox solve --solver astar-manhatan
    has err 'bfs, astar-manhattan'
    expect 2 holedox solve --solver astar:heuristic=manhatan
    has err 'zero, manhattan'
    expect 2 holedox solve --solver astar:tie=deep
    has err 'heuristic, ties'
    expect 2 holedox solve --solver astar:ties=depth
    has err 'deep, shallow'
    expect 2 holedox solve --solver bfs:ties=deep
    has err 'takes no options'
    expect 2 holedox solve --timeout soon
    expect 2 holedox solve --no-such-flag
}

test_messages_hold_no_control_characters() {
    expect 2 holedox solve $'\e[2Jgone'
    lacks err $'\e'
    expect 2 holedox solve --rule $'\e[2J'
    lacks err $'\e'
}

test_every_command_has_an_example() {
    local command
    for command in $(holedox --help | sed -n 's/^  \([a-z]\+\) .*/\1/p'); do
        expect 0 holedox "$command" --help
        has out "  holedox $command"
        holedox help "$command" | cmp - out
    done
    expect 0 holedox list
    for name in astar-bound heuristic=turn release chamber loops= quick; do
        has out "$name"
    done
}

check_corpus() {
    local solver=$1 file
    shift
    for file in "$@"; do
        expect 0 holedox solve --bare --solver "$solver" "$file"
        paste out "${file%.*}.answers" | awk '$1 != $2 && $2 != "?" { exit 1 }' ||
            fail "$solver is wrong on $file"
    done
}

test_the_judges_and_contest_puzzles() {
    needs_corpus
    local solver
    for solver in bfs astar-manhattan astar-distance astar-bound auto auto:probe=off; do
        check_corpus "$solver" "$HOLEDOX_CORPUS"/puzzles/{judges,contest}/*.{poj,grid}
    done
}

test_the_ladder() {
    needs_corpus
    check_corpus auto "$HOLEDOX_CORPUS"/puzzles/ladder/*.poj
}

test_auto_agrees_with_the_plain_solvers() {
    slow
    expect 0 "$BUILD_DIR/tests/perf/agreement" 1
    [ "$(grep -c ' 0 disagreements' out)" = 2 ]
}

test_jobs_keep_the_order_of_everything() {
    holedox gen --count 9000 --rows 4-12 --cols 4-12 --length 2-8 >many.poj
    printf '3 3 2\n1 2\n' >cut.poj
    local options=(--solver bfs --expansions 300 --moves many.poj) jobs
    expect 4 holedox solve --certificate alone.jsonl "${options[@]}"
    mv out alone.out && mv err alone.err
    for jobs in 2 7; do
        expect 4 holedox solve --jobs $jobs --certificate together.jsonl "${options[@]}"
        cmp out alone.out
        cmp err alone.err
        cmp together.jsonl alone.jsonl
    done
    expect 2 holedox solve --jobs 2 "${options[@]}" cut.poj
    cmp out alone.out
    expect 5 sh -c 'holedox solve --jobs 2 many.poj >/dev/full'
    expect 2 holedox solve --jobs 0
}

test_jobs_answer_before_the_input_ends() {
    local answer
    coproc timeout 20 holedox solve --jobs 2 --bare
    for _ in 1 2; do
        printf '2 2 2\n1 2\n2 2\n0\n' >&"${COPROC[1]}"
        read -r answer <&"${COPROC[0]}"
        [ "$answer" = 1 ]
    done
    echo '0 0 0' >&"${COPROC[1]}"
    wait
}

test_an_inexact_solver_says_so() {
    echo '2 2 2  1 2  2 2  0' >one.poj
    expect 0 holedox solve --solver astar:weight=1.5 one.poj
    has err "may not be the shortest, but are at most 1.5 times as long"
    expect 0 holedox solve --solver greedy one.poj
    has err "may not be the shortest"
    expect 0 holedox solve --solver anytime one.poj
    equals err ""
}

test_concatenated_files() {
    printf '2 2 2  1 2  2 2  0\n0 0 0\n' >one.poj
    cat one.poj one.poj one.poj >three.poj
    expect 0 holedox solve --bare three.poj
    equals out 1
    has err "--concatenated reads it"
    expect 0 holedox solve --concatenated three.poj
    equals out "$(printf 'Case %d: 1\n' 1 2 3)"
    equals err ""
}

test_a_results_file_or_folder_gives_its_puzzles() {
    mkdir folder
    holedox gen --count 5 >folder/five.poj
    holedox solve --bare folder/five.poj >answers
    expect 0 holedox bench --rounds 1 --solver auto --output run.jsonl folder
    holedox solve --bare run.jsonl | cmp - answers
    holedox solve --bare <run.jsonl | cmp - answers
    for input in run.jsonl folder; do
        expect 0 holedox solve --bare --id 'five.poj#4' "$input"
        equals out "$(sed -n 4p answers)"
        expect 0 holedox check --solver bfs --id 'five.poj#4' "$input"
        has out "right on 1 puzzle"
        expect 2 holedox solve --id 'five.poj#6' "$input"
        has err "--id matches no puzzle; the input has 5"
    done
}

test_a_judges_input_is_held_to_its_answers() {
    printf '2 2 2  1 2  2 2  0\n0 0 0\n' >one.in
    expect 0 holedox solve one.in
    printf '\xef\xbb\xbfCase 1: 1\r\n\r\n' >one.ans
    expect 0 holedox solve one.in
    echo 'Case 1: 3' >one.ans
    expect 1 holedox solve one.in
    printf '1\n1\n' >one.ans
    expect 2 holedox solve one.in
    has err "one.ans:2: there are more answers than cases"
    : >one.ans
    expect 2 holedox solve one.in
}

# The limit is a count of work, which one method that kept the others waiting would use up.
test_no_method_of_auto_starves_another() {
    slow
    holedox gen --family rooms:side=4-10 --rows 48 --cols 48 --length 128 --count 8000 \
        --filter unsettled --seed 102 >rooms.poj 2>/dev/null
    expect 0 holedox solve --expansions 20000 rooms.poj
    mv out wanted
    expect 0 holedox solve --solver auto:budget=16 --memory 2 rooms.poj
    cmp out wanted
}

test_a_processor_gets_only_the_instructions_that_it_has() {
    needs qemu-x86_64
    [ "$(uname -m)" = x86_64 ] || skip "this is not x86-64"
    [[ ${CFLAGS:-} != *-fsanitize* && ${CFLAGS:-} != *-march* ]] || skip "the build is not portable"
    holedox gen --rows 10-20 --cols 10-20 --length 2-8 --count 200 >many.poj
    holedox solve many.poj >wanted
    # The C library's own dispatch takes BMI1 for granted where there is BMI2.
    export GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-BMI2
    for cpu in Haswell Haswell,-{bmi1,bmi2,popcnt,avx,avx2} qemu64; do
        expect 0 qemu-x86_64 -cpu "$cpu" "$BUILD_DIR/holedox" solve many.poj
        cmp out wanted
    done
}

run_tests
