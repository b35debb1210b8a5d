#!/bin/bash
# Every command says what its evidence shows, and no more.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"
# shellcheck source=tests/cli/check_lib.bash
. "$(dirname "$0")/check_lib.bash"

# A snake of 60 that must turn in a room of 9x9: 124 moves, and too many states for a plain search.
long_snake() {
    awk 'BEGIN {
        print 9, 70, 60
        for (col = 61; col > 1; col--) print 1, col
        print 8 * 61
        for (row = 2; row <= 9; row++) for (col = 1; col <= 61; col++) print row, col
    }' >long.poj
}

# The last of these has an answer, 164, that neither a plain search nor the prover reaches.
UNPROVED=(--family scatter:stones=0.25-0.38 --rows 64 --cols 64 --length 256 --filter unsettled
    --seed 102 --count 2255)

unproved_puzzle() {
    holedox gen "${UNPROVED[@]}" --format jsonl 2>/dev/null | tail -n 1 >hard.jsonl
}

one_puzzle() {
    echo '3 3 2  3 3  3 2  0' >one.poj
}

check_long() {
    long_snake
    expect "$1" holedox check --rows 9 --cols 70 --length 60 --reference-expansions 2000 \
        --shrink-seconds 0 "${@:2}" long.poj
}

check_unproved() {
    unproved_puzzle
    expect "$1" holedox check --rows 64 --cols 64 --length 256 --reference-expansions 30000 \
        --shrink-seconds 0 "${@:2}" hard.jsonl
}

# answers N: a program that answers N for either puzzle.
answers() {
    echo "holedox solve --bare | sed -E 's/^(124|164)/$1/'"
}

test_check_refutes_by_moves_where_nothing_else_decides() {
    slow
    for wrong in -1 166; do
        check_unproved 1 --external "x=$(answers "$wrong")"
        has out "FAIL x: wrong answer"
        has out "x answered $wrong, but the reference has a solution of 164 moves"
    done
}

test_a_certificate_confirms_and_refutes_where_no_plain_search_finishes() {
    check_long 0 --external 'x=holedox solve'
    has out "ok   x: right on 1 puzzle"
    for wrong in -1 122 126; do
        check_long 1 --external "x=$(answers "$wrong")"
        has out "The right answer, by certificate, is 124"
    done
    expect 1 holedox bench --json --rounds 1 --solver auto --external 'x=echo 122' long.poj
    outcomes x 0,0,0,0,0,1
    yields '[.answers.confirmed, .answers.disputed]' '[1,0]'
}

test_check_calls_only_confirmed_answers_right() {
    slow
    check_unproved 0 --external 'x=holedox solve' --solver auto
    has out "ok   x: not refuted on 1 puzzle"
    has out "ok   auto: not refuted on 1 puzzle"
    lacks out "right on"
}

test_a_claim_of_less_is_not_wrong_on_autos_word() {
    slow
    unproved_puzzle
    expect 1 holedox bench --json --rounds 1 --solver auto --external 'x=echo 162' hard.jsonl
    outcomes x 1,0,0,0,0,0
    yields '[.answers.disputed, .faults[].kind]' '[1,"dispute","dispute"]'
    has out "answered 162, but auto says 164, and no evidence decides"
}

test_legal_moves_refute_a_stored_answer() {
    long_snake
    holedox solve --bare --moves long.poj >moves
    holedox bench --rounds 1 --solver auto --output run.jsonl long.poj >/dev/null
    jq -cs '{format: "holedox-puzzle", version: 1, expected: -1, board: .[2].rows} +
        (.[3] | {rule, exit, snake})' run.jsonl >false.jsonl
    expect 1 holedox bench --json --rounds 1 --external 'x=cat moves' false.jsonl
    outcomes x 1,0,0,0,0,0
    has out "The stored answer is refuted on 1 puzzle"
    has out "x has a solution of 124 moves"
}

test_results_keep_bounds_and_the_shortest_solution() {
    long_snake
    expect 0 holedox bench --json --rounds 2 --expansions 50 --solver astar-distance --solver auto \
        --output run.jsonl long.poj
    yields '[.answers.confirmed, .answers.not_refuted]' '[1,0]'
    jq -s 'map(select(.type == "run")) | sort_by(.solver)' run.jsonl >runs
    yields 'map([.outcome, .lower > 60, .upper])' \
        '[["timeout",true,null],["solved",true,124],["solved",true,124]]' runs
    yields 'map(.best_moves // empty | length) | unique' '[124]' runs
    expect 0 holedox merge --output merged.jsonl run.jsonl
    has merged.jsonl best_moves
    sed -i 's/"best_moves":"R/"best_moves":"L/' merged.jsonl
    expect 2 holedox report merged.jsonl
    has err "is damaged"
}

test_an_interrupted_file_is_validated() {
    three_puzzles
    expect 1 holedox bench --rounds 1 --solver bfs --external 'x=holedox solve | sed s/4$/6/' \
        --output whole.jsonl three.poj
    # As if it had stopped before any fault was written, and before bfs came to the first puzzle.
    jq -c 'select(.type != "fault" and .type != "end" and [.puzzle, .solver] != [0, 0]) |
        del(.best_moves, .proven, .proven_by, .effort)' whole.jsonl >cut.jsonl
    expect 1 holedox report cut.jsonl
    has out "x is WRONG on 1 puzzle"
    has out "never checked: three.poj#1"
    expect 1 holedox compare cut.jsonl cut.jsonl
}

test_an_inadmissible_heuristic_proves_no_bound() {
    plugin modest tests/plugins/modest.c
    one_puzzle
    for solver in astar idastar; do
        expect 4 holedox solve --plugin modest.so --solver $solver:heuristic=twice --expansions 2 one.poj
        has err "no lower bound"
    done
    some_puzzles 200
    expect 0 holedox bench --rounds 1 --plugin modest.so --solver astar:heuristic=twice \
        --solver bfs --output run.jsonl some.poj
    jq -s 'map(select(.type == "run" and .solver == 0))' run.jsonl >runs
    yields 'map(.lower // 0) | max' 0 runs
}

test_a_plugin_gives_its_own_reason() {
    plugin modest tests/plugins/modest.c
    one_puzzle
    MODEST=quit expect 4 holedox solve --plugin modest.so --solver modest one.poj
    has err 'the "table" is full'
    MODEST=silent expect 4 holedox solve --plugin modest.so --solver modest one.poj
    has err "without a reason"
    MODEST=quit expect 0 holedox bench --plugin modest.so --solver modest --output run.jsonl one.poj
    expect 0 holedox report run.jsonl
    has out 'the "table" is full'
    MODEST=boast expect 1 holedox bench --plugin modest.so --solver modest --solver bfs one.poj
    has out "reported a lower bound of 6, but bfs has a solution of 4"
}

test_a_solver_is_held_to_its_promise() {
    plugin modest tests/plugins/modest.c
    one_puzzle
    MODEST=UULDLU expect 0 holedox bench --plugin modest.so --solver modest one.poj
    MODEST=UULDDLUU expect 1 holedox bench --plugin modest.so --solver modest one.poj
    has out "by its promise and bounds makes the shortest"
    expect 1 holedox bench --external 'x=echo 6' one.poj
    expect 0 holedox bench --external 'x=echo 6' --promise x=1.5 one.poj
    expect 1 holedox bench --external 'x=echo 2' --promise x=legal one.poj
    expect 0 holedox bench --json --external 'x=echo -1' --promise x=legal one.poj
    outcomes x 0,0,1,0,0,0
    printf '%s\n' '[suite]' 'external = x=echo 6' 'promise = 1.5' >my.ini
    expect 0 holedox bench --suite my.ini one.poj
    expect 2 holedox bench --external 'x=echo 6' --promise y=2 one.poj
    expect 2 holedox bench --external 'x=echo 6' --promise x=0.5 one.poj
}

test_a_longer_extension_loads_unless_it_is_used() {
    plugin unused tests/plugins/modest.c -DLATER=0
    expect 0 holedox list --plugin unused.so
    plugin used tests/plugins/modest.c -DLATER=1
    expect 2 holedox list --plugin used.so
    has err "newer holedox"
}

test_gen_says_which_answers_are_unconfirmed() {
    slow
    expect 0 holedox gen --count 5 --answers
    equals err ""
    expect 0 holedox gen "${UNPROVED[@]}" --answers
    has err "not refuted"
}

run_tests
