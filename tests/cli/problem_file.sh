#!/usr/bin/env bash
# Problem files: patterns, goals, checkers and features.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

BENCH=(holedox bench --problem p.ini --rounds 1 --json)
COST='answer = ^cost (.*)'

problem() {
    printf '%s\n' '[problem]' 'version = 1' "$@" >p.ini
    echo 7 >one.txt
}

test_the_example_of_tours() {
    local tour=$SOURCE_DIR/examples/tour seed
    mkdir maps
    for seed in 1 2 3 4; do
        "$tour/generate" "$seed" $((4 + seed)) >"maps/$seed.tsp"
    done
    expect 1 holedox bench --problem "$tour/tour.ini" --rounds 1 --json --output r \
        --external "exact=$tour/exact" --external "near=$tour/nearest" --promise near=legal \
        --external "liar=$tour/nearest | sed 's/^length .*/length 1/'" maps
    yields '[.solvers[].wrong]' '[0,0,4]'
    yields '[.solvers[0].quality, .solvers[1].quality < 1]' '[1,true]'
    has out 'the length of the tour is'
    expect 0 holedox report --json --solver exact --metric nodes --where cities=5-6 r
    yields '[.puzzles, .solvers[0].expanded > 10]' '[2,true]'
}

test_a_problems_own_nodes_need_not_be_counts() {
    problem 'metric.nodes = ^nodes (.*)'
    expect 0 "${BENCH[@]}" --output r --external 'a=echo nodes 0.4' --external 'b=echo nodes 0.2' \
        --external 'c=echo nodes -3.5' --external 'd=echo nodes 7' one.txt
    expect 0 holedox report --json --metric nodes r
    yields '[.ranking[].score], [.solvers[].expanded]' $'[-3.5,0.2,0.4,7]\n[null,null,null,7]'
    expect 3 holedox gate --problem p.ini --metric nodes 'echo nodes 0.2' 'echo nodes 0.4' one.txt
}

test_costs_may_be_large_negative_real_and_maximised() {
    local case goal better worse
    for case in 'minimize -7.5 -7.25' 'minimize 9000000000000001 9000000000000002' 'maximize 1e30 1e29' 'maximize -1 -2'; do
        read -r goal better worse <<<"$case"
        problem "$COST" "goal = $goal" 'checker = true'
        rm -f r
        expect 1 "${BENCH[@]}" --output r --external "a=echo cost 0; echo cost $better" \
            --external "b=echo cost $worse" --external "c=echo cost $worse" --promise c=legal one.txt
        yields '[.solvers[].wrong]' '[0,1,0]'
        yields "select(.type == \"run\" and .solver == 0) | .answer == $better" true r
    done
}

test_the_checker_gets_the_whole_cost() {
    problem 'answer = ^cost ([0-9.]+)' 'goal = maximize' 'checker = test {cost} = 2500' 'bound = ^bound (.*)'
    expect 1 "${BENCH[@]}" --external 'a=echo cost 2.5e+03' --external 'b=echo cost 2500; echo bound 9' one.txt
    yields '[.solvers[].wrong]' '[0,1]'
    has out 'a bound of 9'
}

test_without_a_checker_a_better_cost_is_a_dispute() {
    problem "$COST" 'goal = minimize'
    expect 1 "${BENCH[@]}" --external 'a=echo cost 1' --external 'b=echo cost 2' one.txt
    yields '[.answers.disputed, .solvers[].wrong]' '[1,0,0]'
}

test_a_factor_is_held_against_the_best_solution() {
    problem "$COST" 'goal = minimize' 'checker = true' 'promise = 1.5'
    expect 1 "${BENCH[@]}" --external 'a=echo cost 10' --external 'b=echo cost 15' --external 'c=echo cost 16' one.txt
    yields '[.solvers[].wrong]' '[0,0,1]'
}

test_long_answers_are_told_apart() {
    problem "$COST"
    expect 1 "${BENCH[@]}" --external 'a=echo cost 100000000000000000001' --external 'b=echo cost 100000000000000000002' one.txt
    yields .answers.disputed 1
    expect 0 "${BENCH[@]}" --external 'a=echo cost yes' --external 'b=printf "cost yes \r\n"' one.txt
    expect 0 "${BENCH[@]}" --external 'a=echo cost 2' --external 'b=echo cost 2.0' one.txt
}

test_a_solution_that_came_before_the_limit_counts() {
    problem "$COST" 'goal = minimize' 'checker = true' 'bound = ^bound (.*)'
    expect 0 "${BENCH[@]}" --clock cpu --timeout 0.2 --output r \
        --external 'a=echo cost 20; echo bound 5; printf "cost 1"; while :; do :; done' one.txt
    yields 'select(.type == "run") | [.outcome, .answer, .lower, .upper]' '["timeout",null,5,20]' r
}

test_a_checker_that_fails_gives_no_verdict() {
    local checker
    for checker in 'exit 3' 'kill -SEGV $$' 'sleep 100'; do
        problem "checker = $checker" 'tool-timeout = 0.3'
        expect 5 "${BENCH[@]}" --external a=cat one.txt
        yields '[.answers.confirmed, .solvers[0].wrong, .solvers[0].crash]' '[0,0,0]'
        has out 'CHECKER FAILED'
    done
}

test_checkers_of_testlib_and_kattis() {
    echo 14 >one.ans
    problem 'checker = cmp -s {output} {answer} || exit 2' 'checker-rejects = 1 2'
    expect 1 "${BENCH[@]}" --external a=cat --external 'b=echo 14' one.txt
    yields '[.solvers[].wrong]' '[1,0]'
    problem 'checker = touch {scratch}/judgemessage.txt && cmp -s - {answer} && exit 42; exit 43' \
        'checker-accepts = 42' 'checker-rejects = 43'
    expect 1 "${BENCH[@]}" --external a=cat --external 'b=echo 14' one.txt
    yields '[.solvers[].wrong]' '[1,0]'
}

test_a_tolerance_for_reals() {
    problem 'base = judge' 'tolerance = 1e-3'
    echo 0.5 1000 >one.ans
    expect 1 "${BENCH[@]}" --external 'a=echo 0.5009 1000' --external 'b=echo 0.502 1000' --external 'c=echo 0.5 1001' one.txt
    yields '[.solvers[].wrong]' '[0,1,1]'
}

test_a_changed_checker_is_not_resumed() {
    printf '#!/bin/sh\n' >check
    chmod +x check
    problem 'checker = ./check'
    expect 0 "${BENCH[@]}" --external a=cat --output r one.txt
    echo 'exit 1' >>check
    expect 2 "${BENCH[@]}" --external a=cat --output r --resume one.txt
    has err checker
    expect 2 holedox bench --extend r --external b=cat
    has err checker
}

refused() {
    problem "${@:2}"
    expect 2 "${BENCH[@]}" --external a=cat one.txt
    has err "$1"
}

test_mistakes_are_named() {
    refused "p.ini:3: the pattern '^cost (' is not valid" 'answer = ^cost ('
    refused 'needs a group' 'metric.x = ^cost'
    refused 'write [0-9]' 'answer = (\d+)'
    refused "p.ini:3: unknown key 'anser'" 'anser = (.)'
    refused "p.ini:4: 'answer' is given twice" "$COST" "$COST"
    refused "need an 'answer'" 'goal = minimize'
    refused 'measures' 'metric.time = (.)'
    refused 'exit-codes takes' 'exit-codes = 0 x'
    refused gone 'checker = ./gone {output}'
    printf '#!/bin/sh\r\n' >saved && chmod +x saved
    refused CRLF 'checker = ./saved'
    refused gone.js 'checker = sh gone.js {output}'
    refused 'not on PATH' 'checker = no-such-checker {output}'
    refused 'one.txt: the command for features failed' 'features = exit 1'
    refused 'is not NAME=NUMBER' 'features = echo size=large'
    printf '[problem]\nversion = 2\n' >p.ini
    expect 2 "${BENCH[@]}" --external a=cat one.txt
    has err 'needs a later holedox'
}

run_tests
