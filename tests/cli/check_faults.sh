#!/bin/bash
# check must catch each planted fault, and pass the same program without one.
# shellcheck source=tests/cli/check_lib.bash
. "$(dirname "$0")/check_lib.bash"
build_contest

# These take a second or more each, so only "make benchmark-check" runs them.
SLOW='key_drops_tail|stamp_wraps|small_queue|depth_limit_cells|grid_row_buffer'
SLOW+='|hang_when_shut_in|hash_collision'

test_each_planted_fault_is_caught_and_replays() {
    slow
    local fault rule caught=0
    while read -r fault rule; do
        expect 1 holedox check --rule "$rule" "${SEARCH[@]}" --shrink-seconds 0 \
            --external "$fault=contest $rule $fault"
        has out "FAIL $fault"
        replay
        caught=$((caught + 1))
    done < <(contest | grep -Ev "^($SLOW) ")
    [ "$caught" -ge 18 ]
}

test_a_fault_that_takes_many_cases_is_caught_among_many_solvers() {
    slow
    local number others=()
    for number in $(seq 11); do
        others+=(--external "hasty$number=contest strict enters_tail")
    done
    expect 1 holedox check "${SEARCH[@]}" --shrink-seconds 0 "${others[@]}" \
        --external 'stamp_wraps=contest strict stamp_wraps'
    has out 'FAIL stamp_wraps'
}

test_a_few_tests_kill_every_planted_fault() {
    slow
    local rule fault solvers
    for rule in strict follow; do
        solvers=()
        while read -r fault _; do
            solvers+=(--external "$fault=contest $rule $fault")
        done < <(contest | grep -Ev "^($SLOW) " | grep " $rule$")
        expect 1 holedox check --rule $rule "${SEARCH[@]}" --shrink-seconds 0.2 --tests $rule "${solvers[@]}"
        [ "$(find $rule -name '*.in' | wc -l)" -lt $((${#solvers[@]} / 2)) ]
        expect 1 holedox check "${solvers[@]}" $rule
        [ "$(grep '^FAIL' out | cut -d: -f1 | sort -u | wc -l)" = $((${#solvers[@]} / 2)) ]
        for test in "$rule"/*.in; do
            contest $rule <"$test" | cmp - "${test%.in}.ans"
        done
    done
}

test_the_program_without_a_fault_passes() {
    for rule in strict follow; do
        expect 0 holedox check --rule "$rule" --count 300 --external "right=contest $rule"
        has out "ok   right: right on 300 puzzles"
        has out "Tried 300 distinct puzzles"
    done
    [ ! -e failures ]
}

test_every_built_in_solver_passes_under_both_rules() {
    expect 0 holedox check --count 100 --expansions 500 --reference-expansions 20000
    has out "both rules"
    for solver in bfs astar-manhattan astar-distance astar-bound idastar auto; do
        has out "ok   $solver: right on"
    done
}

test_the_published_programs() {
    slow
    needs_corpus
    needs g++
    g++ -O1 -w -include cstdio -include cstring -o published "$HOLEDOX_CORPUS/baselines/poj_astar.cpp"
    expect 1 holedox check --rule strict "${SEARCH[@]}" --external 'published=./published'
    [ "$(saved_cells)" -le 30 ]
    replay
}

run_tests
