#!/usr/bin/env bash
# Benchmarks of the problems command and judge, and what all problems of files share.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

ONCE=(--rounds 1 --json "${NO_RETRIES[@]}")
SUM="awk '{ print \$1 + \$2 }'"

sums() {
    mkdir -p tests/small tests/big/deep
    echo 1 2 >tests/small/1.in && echo 3 >tests/small/1.ans
    echo 2 2 >tests/small/2.in && printf '\357\273\277 4\r\n\r\n' >tests/small/2.out
    echo 500 7 >tests/big/deep/3.in && echo 507 >tests/big/deep/3.ans
}

test_commands_run_as_they_are_and_nothing_is_checked() {
    expect 0 holedox bench --problem command --rounds 2 "${NO_RETRIES[@]}" --external 'a=echo x >>log'
    has out 'Nothing was checked'
    [ "$(wc -l <log)" = 2 ]
    expect 1 holedox bench --problem command "${ONCE[@]}" --output r --external 'a=exit 3' \
        --external 'b=kill -SEGV $$'
    jq -s 'map(select(.type == "run")) | sort_by(.solver)' r >runs
    yields 'map([.outcome, .exit_status, .signal])' '[["crash",3,null],["crash",null,11]]' runs
}

test_a_file_comes_by_name_or_on_standard_input_whatever_its_name() {
    mkdir files
    local name
    # shellcheck disable=SC2016 # it must stay text
    for name in 'a b' "it's" '"q"' '$(touch hacked)' '`touch hacked`' -rf $'new\nline' $'\xff' '{seed}' '*'; do
        echo right >"files/$name"
    done
    # shellcheck disable=SC2016 # for the solver's shell
    expect 0 holedox bench --problem command "${ONCE[@]}" --output r --external 'in=grep -q right' \
        --external 'bare=grep -q right {instance}' --external 'quoted=grep -q right "{instance}"' \
        --external "nested=sh -c 'grep -q right {instance}'" \
        --external 'inner=test "$(cat {instance})" = right' files
    yields '[.puzzles, .solvers[].solved]' '[10,10,10,10,10,10]'
    expect 0 holedox report --html page.html r
    [ -z "$(find . -name hacked)" ]
}

test_runs_do_not_meet_each_others_files() {
    sums
    # shellcheck disable=SC2016 # for the solver's shell
    expect 0 holedox bench --problem command --rounds 2 --jobs 2 --json \
        --external 'a=test -d tests && mkdir made "$TMPDIR/made"' tests
    outcomes a 6,0,0,0,0,0
    [ ! -e made ]
}

test_a_run_that_changes_its_instance_stops_the_benchmark() {
    sums
    expect 2 holedox bench --problem command --external 'a=echo >>{instance}' tests
    has err 'has changed'
}

test_a_run_that_changes_the_answer_is_not_confirmed() {
    sums
    # shellcheck disable=SC2016 # for the solver's shell
    expect 2 holedox bench --problem judge --external 'a=f={instance}; echo 9 | tee "${f%.in}.ans"' tests/small/1.in
    has err '1.ans has changed'
}

test_tests_as_users_save_and_name_them() {
    printf '\357\273\2772 3\r\n' >1.IN
    echo 5 >1.ANS
    expect 0 holedox bench --problem judge "${ONCE[@]}" --external "a=$SUM" . 1.IN
    yields '[.puzzles, .answers.confirmed]' '[1,1]'
}

test_a_repeated_run_gets_a_scratch_folder_of_its_own() {
    expect 1 holedox bench --problem command "${ONCE[@]}" --external 'a=ls -A {scratch}; rmdir {scratch} && echo gone; false'
    expect 1 sh -c "$(jq -r .faults[0].command out)"
    equals out gone
}

test_parameters_and_seeds_are_filled_in() {
    expect 0 holedox bench --problem command "${ONCE[@]}" --param n=1..2 --param w=x,y \
        --external "a=echo {n}{w}{other} >>log; test {seed} = \$HOLEDOX_SEED"
    yields '[.solvers[].name]' '["a-1-x","a-1-y","a-2-x","a-2-y"]'
    [ "$(sort log | tr '\n' ' ')" = '1x{other} 1y{other} 2x{other} 2y{other} ' ]
    expect 2 holedox bench --problem command --param n=1,2 --external a=true
    expect 2 holedox bench --problem command --param n=0.5..1 --external 'a=echo {n}'
}

test_limits_hold() {
    expect 0 holedox bench --problem command --rounds 1 --json --timeout 0.2 --external 'a=sleep 100'
    outcomes a 0,0,1,0,0,0
    expect 0 holedox bench --problem command --rounds 1 --json --timeout 60 --memory 64 \
        --external 'a=head -c 900000000 /dev/zero | tail'
    outcomes a 0,0,0,1,0,0
}

test_the_judges_answer_decides() {
    sums
    expect 1 holedox bench --problem judge "${ONCE[@]}" --output r --external "right=$SUM" \
        --external "product=awk '{ print \$1 * \$2 }'" --external "more=$SUM; echo 0" --external none=true tests
    yields '[.solvers[].wrong]' '[0,2,3,3]'
    has out "printed '3500' on line 1, where the answer has '507'"
    has out "after the end of the answer"
    yields '[.by_family[].name] | sort' '["big/deep","small"]'
    jq -r '.faults[] | select(.reason | contains("3500")) | .command' out >again
    [ "$(sh again)" = 3500 ]
    expect 0 holedox report --json --where family=big --solver right r
    yields '[.puzzles, .answers.confirmed]' '[1,1]'
}

test_agreement_is_no_proof_and_a_majority_wins_nothing() {
    sums
    find tests -type f ! -name '*.in' -delete
    expect 0 holedox bench --problem judge "${ONCE[@]}" --external "a=$SUM" --external "b=echo; $SUM" tests
    yields '.answers | [.confirmed, .not_refuted]' '[0,3]'
    expect 1 holedox bench --problem judge "${ONCE[@]}" --external "a=$SUM" --external "b=$SUM" \
        --external 'c=echo 4' tests
    yields '[.answers.disputed, .solvers[].wrong]' '[2,0,0,0]'
}

test_results_need_no_instance_but_going_on_does() {
    sums
    local bench=(holedox bench --problem judge "${ONCE[@]}" --external "a=$SUM")
    expect 0 "${bench[@]}" --output r tests
    [ "$(head -n 1 r | jq .version)" = 2 ]
    expect 0 "${bench[@]}" --output r --resume tests
    expect 0 "${bench[@]}" r
    yields .puzzles 3
    expect 1 holedox bench --extend r --output more --json --external 'b=echo 3'
    outcomes b 1,0,0,0,0,2
    echo 1 3 >tests/small/1.in
    expect 2 "${bench[@]}" --output r --resume tests
    has err tests/small/1.in
    expect 2 holedox bench --extend r --external 'b=echo 3'
    has err 'has changed'
    rm -r tests
    expect 0 holedox report --json r
    outcomes a 3,0,0,0,0,0
}

test_shards_merge_and_suites_name_a_problem() {
    sums
    printf '%s\n' '[suite]' 'problem = judge' 'rounds = 1' "external = a=$SUM # {n}" 'param = n=1,2' \
        '[instances all]' 'file = .' >tests/suite.ini
    expect 0 holedox bench --suite tests/suite.ini --shard 1/2 --output one
    expect 0 holedox bench --suite tests/suite.ini --shard 2/2 --output two
    expect 0 holedox merge --output all one two
    expect 0 holedox report --json all
    yields '[.problem, .puzzles, .answers.confirmed, .solvers[].name]' '["judge",3,3,"a-1","a-2"]'
    expect 0 holedox compare all all
}

refused() {
    expect 2 holedox bench "${@:2}"
    has err "$1"
}

test_bad_input_is_named() {
    sums
    mkdir empty
    refused 'the folder empty has no' --problem judge --external a=cat empty
    refused 'needs instances' --problem judge --external a=cat
    refused 'no file is named' --problem command --external 'a=cat {instance}'
    refused 'snake, command, judge, sat' --problem juge --external a=cat tests
    refused --external --problem judge tests
    refused --external --problem judge --solver bfs tests
    refused --batch --problem judge --batch 2 --external a=cat tests
    refused 'a plain file' --problem judge --external a=cat -
    echo 3 | iconv -t UTF-16 >tests/small/1.ans
    refused UTF-16 --problem judge --external a=cat tests
    expect 5 holedox bench --problem command --external a=./missing
}

run_tests
