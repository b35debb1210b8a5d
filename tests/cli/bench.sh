#!/bin/bash
# The driver: solvers, order, cross-checks and external programs.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

test_files_get_the_classic_solvers() {
    three_puzzles
    expect 0 holedox bench --json --rounds 2 --output run.jsonl three.poj
    yields '[.puzzles, .solvers[].name]' \
        '[3,"bfs","astar-manhattan","astar-distance","astar-bound"]'
    outcomes astar-bound 2,1,0,0,0,0
    equals err ""
    jq -s 'map(select(.type == "run"))' run.jsonl >runs
    yields 'length' 24 runs
    yields 'map([.puzzle, .answer]) | unique' '[[0,1],[1,4],[2,-1]]' runs
    yields 'all(.wall_ns > 0 and .peak_rss > 0)' true runs
}

test_only_a_terminal_gets_a_progress_bar() {
    needs script
    three_puzzles
    expect 0 holedox bench three.poj
    lacks out $'\e'
    equals err ""
    TERM=xterm expect 0 script -qec 'holedox bench three.poj' /dev/null
    has out "round 1/3"
}

test_flags_override_the_suite() {
    three_puzzles
    printf '%s\n' '[suite]' 'solver = one=bfs' 'solver = two=auto' 'rounds = 2' 'seed = 9' \
        'timeout = 3' '[puzzles given]' 'file = three.poj' >my.ini
    expect 0 holedox bench --suite my.ini --output suite.jsonl
    local settings='select(.format) | [.rounds, .seed, .limit_seconds, .puzzles, .solvers[].name]'
    yields "$settings" '[2,"9",3,3,"one","two"]' suite.jsonl
    some_puzzles 5
    expect 0 holedox bench --suite my.ini --rounds 1 --seed 0 --timeout 4 --output flags.jsonl \
        --solver astar:heuristic=zero --solver =x=astar:bound=on some.poj
    yields "$settings" '[1,"0",4,5,"astar:heuristic=zero","=x"]' flags.jsonl
}

test_the_order_follows_the_seed() {
    some_puzzles 4
    local run
    for run in 1:a 1:b 2:c; do
        expect 0 holedox bench --seed "${run%:*}" --output "${run#*:}.jsonl" some.poj
        jq -c 'select(.type == "run") | [.puzzle, .solver]' "${run#*:}.jsonl" >"${run#*:}"
    done
    cmp a b
    ! cmp -s a c || fail "another seed gave the same order"
}

test_jobs_give_the_same_runs() {
    some_puzzles 100
    expect 0 holedox bench --output one.jsonl some.poj
    expect 0 holedox bench --jobs 2 --output two.jsonl some.poj
    same_runs one.jsonl two.jsonl
}

test_jobs_are_pinned() {
    three_puzzles
    local pinned=("${NO_RETRIES[@]}" --rounds 1 --external 'x=nproc >>cpus; holedox solve')
    expect 0 holedox bench --jobs 2 "${pinned[@]}" three.poj
    expect 0 holedox bench "${pinned[@]}" three.poj
    equals cpus $'1\n1\n1\n1\n1\n1'
}

test_the_limit_on_expansions() {
    three_puzzles
    expect 0 holedox bench --json --solver bfs --expansions 2 three.poj
    outcomes bfs 1,0,2,0,0,0
    expect 0 holedox bench --solver bfs --expansions 1 three.poj
    has out "the limit of 1 expansion count"
}

test_a_dash_is_no_results_file() {
    three_puzzles
    expect 2 holedox bench --output - three.poj
    has err "results need a file"
    expect 0 holedox bench --rounds 1 --solver auto --output run three.poj
    expect 2 holedox merge --output - run
    [ ! -e ./- ]
}

test_a_wrong_majority_loses() {
    three_puzzles
    local short='holedox solve --bare | sed s/4/2/'
    expect 1 holedox bench --json --rounds 1 --external "a=$short" --external "b=$short" \
        --solver auto three.poj
    outcomes a 1,1,0,0,0,1
    outcomes b 1,1,0,0,0,1
    outcomes auto 2,1,0,0,0,0
    has err "a on three.poj#2: answered 2, but the reference's answer is 4"
}

test_the_printed_command_reproduces_a_fault() {
    three_puzzles
    expect 1 holedox bench --details --rounds 1 --solver bfs \
        --external $'it\'s=holedox solve --bare |\n sed \'s/4/6/\' # 100% \xff' three.poj
    has out "it's on puzzle three.poj#2: answered 6, but bfs has a solution of 4 moves"
    sed -n 's/.*to reproduce: //p' out >again
    expect 0 sh again
    equals out 6
}

test_a_large_puzzle_is_reproduced_from_a_file() {
    holedox gen --count 1 --rows 200 --cols 200 --rule strict --format poj >large.poj
    TMPDIR=$PWD expect 1 holedox bench --json --external 'x=wc -c' large.poj
    yields ".faults[0].command | startswith(\"cat $PWD/\")" true
    cmp holedox-fault-* large.poj
}

test_expected_answers_are_compared() {
    printf '%s\n' '3 3 2  3 3  3 2  0' | holedox bench --output run.jsonl - >/dev/null
    jq -cs '{format: "holedox-puzzle", version: 1, board: (.[] | select(.type == "board").rows)} +
        (.[] | select(.type == "puzzle") | {rule, exit, snake})' run.jsonl >puzzle.json
    local expected
    for expected in 2 6 -1; do
        jq -c ".expected = $expected" puzzle.json >puzzle.jsonl
        expect 1 holedox bench --json puzzle.jsonl
        has err "the puzzle's expected answer, $expected, is wrong"
        outcomes bfs 1,0,0,0,0,0
    done
    jq -c ".expected = 4" puzzle.json >puzzle.jsonl
    expect 0 holedox bench puzzle.jsonl
    expect 1 holedox bench --solver bfs --external 'x=echo 2' puzzle.jsonl
    has out "answered 2, but the reference's answer is 4"
}

test_an_answer_that_changes_is_wrong() {
    printf '%s\n' '3 3 2  3 3  3 2  0' >one.poj
    expect 1 holedox bench "${NO_RETRIES[@]}" one.poj \
        --external 'x=if [ -e seen ]; then echo 5; else echo 4; fi; :>seen'
    has out "answered 4 at first, but 5 in round 2"
}

test_programs_get_each_rule_in_its_format() {
    three_puzzles
    printf '%s\n' '2 2' '@1' '32' >one.grid
    expect 0 holedox bench "${NO_RETRIES[@]}" --rounds 1 --batch 9 --process auto \
        --external 'x=tee -a seen | holedox solve' three.poj one.grid
    has out "start-up"
    has seen "@1"
    grep -c '^0 0 0$' seen >closings
    equals closings 1
}

test_puzzles_that_a_format_cannot_hold_are_reported() {
    three_puzzles
    printf '%s\n' '2 2' '1@' '23' >one.grid
    expect 0 holedox bench --json --rounds 1 --rule strict --process auto three.poj one.grid
    has err "1 of 4 puzzles are left out"
    has err "one.grid#1"
    yields .puzzles 3
    yields .left_out 1
    local shard
    for shard in 1 2; do
        expect 0 holedox bench --rounds 1 --rule strict --process auto --shard $shard/2 \
            --output part$shard three.poj one.grid
    done
    expect 0 holedox merge --output whole part1 part2
    expect 0 holedox report whole
    has out "Left out for every solver: 1 of the 4 puzzles given"
    expect 2 holedox bench --rule strict --process auto one.grid
    has err "no puzzle fits"
}

test_a_failed_batch_is_narrowed_down() {
    three_puzzles
    # shellcheck disable=SC2016 # the solver's shell expands it
    expect 1 holedox bench --json --batch 3 \
        --external 'x=cat >in; ! grep -q "^3 3 2" in || kill -SEGV $$; holedox solve in' three.poj
    outcomes x 1,1,0,0,1,0
    yields '[.faults[].puzzle]' '["three.poj#2"]'
}

test_faults_that_need_a_batch() {
    three_puzzles
    expect 1 holedox bench --json --rounds 1 --batch 3 \
        --external 'x=holedox solve --bare | sed 2s/4/8/' three.poj
    has err "alone, without the 1 before it"
    jq -r '.faults[0].command' out >again
    expect 0 sh again
    equals out $'1\n8'
    expect 1 holedox bench --json --rounds 1 --batch 3 \
        --external 'x=holedox solve --bare | sed 3Q9' three.poj
    outcomes x 2,0,0,0,1,0
    has err "exited with status 9, but only in a batch of 3 puzzles"
}

test_unusable_programs_are_not_called_wrong() {
    three_puzzles
    expect 5 holedox bench --output run.jsonl --solver bfs --external x=./absent three.poj
    has err "cannot start 'x'"
    [ ! -e run.jsonl ]
    expect 2 holedox bench --batch 3 --external 'x=holedox solve | sed -n 1p' three.poj
    has err "--batch 1"
}

test_bad_usage() {
    three_puzzles
    local case
    for case in "--solver bsf|astar-bound" "--solver bfs --solver bfs|two solvers are named" \
        "--external ./a.out|LABEL=COMMAND" "--solver x=|[LABEL=]SPEC" "--rounds 0|--rounds" \
        "--shard 0/2|--shard" "--shard 3/2|--shard" "--shard 2|--shard" "--resume|--output" \
        "--batch 5|--external" "--suite nonesuch|quick" "absent.poj|absent.poj"; do
        # shellcheck disable=SC2086 # the options are words
        expect 2 holedox bench ${case%|*} three.poj
        has err "${case#*|}"
    done
}

test_the_published_programs() {
    slow
    needs_corpus
    needs g++
    g++ -w -O1 -include cstdio -include cstring -o poj "$HOLEDOX_CORPUS/baselines/poj_astar.cpp" &
    g++ -w -O1 -std=c++98 -o grid "$HOLEDOX_CORPUS/baselines/grid_bfs.cpp"
    wait $!
    local options=(--json --rounds 1 --timeout 60 --batch 1000 --solver auto)
    expect 1 holedox bench "${options[@]}" --external x=./poj \
        "$HOLEDOX_CORPUS/puzzles/contest/mix.poj"
    yields '[.solvers[].wrong]' '[0,10]'
    expect 0 holedox bench "${options[@]}" --external x=./grid \
        "$HOLEDOX_CORPUS"/puzzles/judges/*.grid
}

run_tests
