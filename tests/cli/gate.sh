#!/bin/bash
# The gate: its verdicts on time and on answers, other problems, and its outputs.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

test_a_build_that_only_sleeps_is_a_regression() {
    small_puzzles
    padded old.so
    padded new.so -DNAP_US=5000
    expect 3 holedox gate --json --seconds 100 --timings t.csv old.so new.so p.poj
    holds '.elapsed.ci_low > 1 and .ci_low <= .ratio and .ratio <= .ci_high and (.slowest | length > 0)'
    [ "$(wc -l <t.csv)" = "$(jq '.pairs + 1' out)" ]
}

test_a_much_faster_build_passes() {
    slow
    padded old.so -DPERCENT=300
    padded new.so
    expect 0 holedox gate --seconds 100 old.so new.so
    has out 'A stall that is rarer than 1 run in'
}

test_a_wrong_answer_or_a_crash_comes_first() {
    small_puzzles
    expect 1 holedox gate 'holedox solve' 'holedox solve | sed "s/: .*/: 99/"' p.poj
    has out 'On p.poj#1, NEW answered 99'
    expect 1 holedox gate 'holedox solve' 'exit 7' p.poj
    has out 'NEW exited with status 7'
}

test_a_new_timeout_is_a_regression_and_an_old_one_is_not() {
    slow
    small_puzzles
    expect 3 holedox gate --seconds 100 --timeout 1 --id 'p.poj#1' 'holedox solve' 'sleep 90' p.poj
    has out 'where OLD finishes'
    expect 6 holedox gate --timeout 0.2 --id 'p.poj#1' 'sleep 90' 'holedox solve' p.poj
}

test_out_of_time_is_undecided() {
    small_puzzles
    expect 6 holedox gate --json --seconds 0.5 'sleep 0.05; holedox solve' 'sleep 0.05; holedox solve' p.poj
    holds '.verdict == "undecided"'
}

test_a_program_may_read_only_one_case() {
    slow
    small_puzzles
    local once='holedox solve | sed -n 1p'
    expect 3 holedox gate --json --seconds 100 --id 'p.poj#1' "$once" "sleep 0.2; $once" p.poj
    expect 6 holedox gate --json --seconds 2 --threshold 0.0001 "$once" "$once" p.poj
    holds '.failures == []'
}

test_bad_usage() {
    expect 2 holedox gate one
    expect 2 holedox gate --threshold 0 a b
    expect 2 holedox gate --metric cycles a b
    has err 'time, instructions, nodes'
    expect 2 holedox gate --metric nodes cat cat
    expect 2 holedox gate missing.so missing.so
    expect 2 holedox gate --solver nothing "$BUILD_DIR/holedox" "$BUILD_DIR/holedox"
    expect 5 holedox gate ./missing ./missing
}

test_new_is_checked_where_old_times_out() {
    slow
    habits 6
    local seed
    for seed in 1 2 3; do
        expect 1 holedox gate --seed "$seed" --timeout 1 --id 'p.poj#5' \
            './habits stuck-rows=7' './habits wrong-rows=7' p.poj
        has out 'NEW answered 11'
    done
}

test_an_answer_that_is_wrong_only_in_a_repeat_is_found() {
    habits 6
    expect 1 holedox gate ./habits './habits wrong-case=8' p.poj
    has out 'On p.poj#2, NEW'
}

test_a_crash_is_laid_on_its_own_puzzle() {
    habits 9
    expect 1 holedox gate --json ./habits './habits crash-rows=9' p.poj
    holds '.failures[0] | startswith("On p.poj#7, NEW was killed by signal 6")'
    holds '.new.at_fault and (.old.at_fault | not)'
}

test_builds_that_both_hang_at_times_are_treated_alike() {
    slow
    habits 6
    expect_any '0 6' holedox gate --json --seconds 5 --timeout 0.2 --threshold 50 \
        './habits tally=1 hang-every=9' './habits tally=2 hang-every=9' p.poj
    holds '.failures == [] and .lost == 0'
}

test_any_commands_with_files_or_none() {
    slow
    mkdir data
    echo one >"data/a \$(b).txt"
    echo two >data/c.txt
    expect 3 holedox gate --problem command 'cat {instance}' 'sleep 0.05; cat {instance}' data
    has out '2 instances'
    has out 'no output is checked'
    lacks out puzzle
    expect 0 holedox gate --problem command --seconds 9 --threshold 50 'sleep 0.02' true
    expect 1 holedox gate --problem command true false
    expect 2 holedox gate --problem command --solver bfs true true
}

test_a_judge_checks_outputs() {
    mkdir tests
    echo 1 >tests/a.in
    echo 1 >tests/a.ans
    expect 1 holedox gate --json --problem judge cat 'echo 2' tests
    holds '.new.at_fault and (.old.at_fault | not)'
    rm tests/a.ans
    expect 1 holedox gate --problem judge cat 'echo 2' tests
    has out 'in dispute'
    expect 125 holedox gate --bisect --problem judge cat 'echo 2' tests
}

test_a_failure_of_the_checker_is_no_verdict() {
    printf '[problem]\nversion = 1\nanswer = (.*)\nchecker = exit 9\n' >p.ini
    echo 1 >a.txt
    expect 5 holedox gate --problem p.ini cat cat a.txt
    has err checker
    equals out ''
    expect 128 holedox gate --bisect --problem p.ini cat cat a.txt
}

test_the_runs_are_saved_as_results() {
    slow
    habits 6
    expect 3 holedox gate --output r.jsonl ./habits 'sleep 0.05; ./habits' p.poj
    expect 0 holedox report --json r.jsonl
    holds '.puzzles == 6 and (.solvers | map([.name, .solved])) == [["OLD", 6], ["NEW", 6]]'
    expect 2 holedox gate --output r.jsonl ./habits ./habits p.poj
    expect 1 holedox gate --output r.jsonl --overwrite ./habits './habits wrong-rows=3' p.poj
    expect 1 holedox report --json r.jsonl
    holds '.solvers | map(.wrong) == [0, 1]'
    cp p.poj before
    expect 2 holedox gate --output p.poj --overwrite ./habits ./habits p.poj
    expect 2 holedox gate --timings p.poj ./habits ./habits p.poj
    cmp p.poj before
}

run_tests
