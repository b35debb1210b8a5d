#!/bin/bash
# check on problems other than the snake.
# shellcheck source=tests/cli/check_lib.bash
. "$(dirname "$0")/check_lib.bash"

JUDGE=(holedox check --problem judge)
GENERATOR=(--generator './gen {seed} {size}')
SLOW=(--external slow=./sum --reference slow)

# script NAME LINE...
script() {
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

# The problem is to count and add some numbers. "bad" adds one to the sum of five or more.
# shellcheck disable=SC2016 # for the scripts' shell
sums() {
    script gen 'seq "$1" $(($1 + $2 - 1))'
    local start='n=0 s=0; while read -r x; do n=$((n + 1)) s=$((s + x)); done'
    script sum "$start" 'eval "$1"' 'printf "%s\n" $n $s'
    script bad 'exec ./sum "[ \$n -lt 5 ] || s=\$((s + 1))"'
}

some_tests() {
    sums
    mkdir -p data/sample data/secret/g1
    seq 9 >data/sample/long.in
    seq 2 >data/secret/g1/short.in
    seq 6 >data/secret/g1/middle.in
    local test
    for test in data/*/*.in data/*/*/*.in; do
        ./sum <"$test" >"${test%.in}.ans"
    done
}

test_a_folder_of_tests_shows_the_smallest_failure_first() {
    some_tests
    expect 1 "${JUDGE[@]}" --external bad=./bad --external good=./sum --tap report.tap \
        --junit report.xml --csv table.csv data
    [ "$(head -n 1 out)" = 'FAIL bad: wrong answer on data/secret/g1/middle.in (12 bytes):' ]
    has out "printed '22' on line 2, where the answer has '21'"
    has out 'fails 2 of 3 tests'
    has out 'ok   good: right on 3 instances'
    lacks out puzzle
    [ "$(grep -c '^not ok' report.tap) $(grep -c '^ok' report.tap)" = '2 4' ]
    has report.xml 'tests="6" failures="2"'
    has table.csv 'bad,wrong answer,wrong answer,ok'
    [ ! -e failures ]
    replay
}

test_a_generator_finds_the_smallest_failing_size() {
    slow
    sums
    expect 1 "${JUDGE[@]}" "${GENERATOR[@]}" --size 4-60 --count 50 --shrink-seconds 100 \
        --external bad=./bad "${SLOW[@]}"
    has out ', size 5 ('
    has out 'on line 2, where the answer has'
    local seed
    seed=$(sed -n 's/^FAIL.*seed \([0-9]*\),.*/\1/p' out)
    ./gen "$seed" 5 | cmp - failures/bad-wrong-answer-*.in
    ./gen "$seed" 5 | ./sum | cmp - failures/*.ans
    replay
    expect 0 "${JUDGE[@]}" --external mended=./sum failures
}

test_a_failure_at_a_large_size_is_followed_down() {
    sums
    # The first seeds all give the same instance, so that it first fails at size 8.
    # shellcheck disable=SC2016 # for the script's shell
    script gen '[ "$1" -ge 6 ] || set -- 1 1' 'seq "$2"'
    expect 1 "${JUDGE[@]}" "${GENERATOR[@]}" --count 16 --shrink-seconds 100 --external bad=./bad \
        "${SLOW[@]}"
    seq 5 | cmp - failures/*.in
}

test_the_failing_seed_is_tried_at_smaller_sizes() {
    slow
    sums
    # shellcheck disable=SC2016 # for the script's shell
    script gen '[ "$1" != 7 ] || exec seq "$2"' 'echo "$1"'
    expect 1 "${JUDGE[@]}" "${GENERATOR[@]}" --count 16 --shrink-seconds 100 --external bad=./bad \
        "${SLOW[@]}"
    has out 'seed 7, size 5'
}

test_agreement_is_not_called_right() {
    sums
    expect 0 "${JUDGE[@]}" "${GENERATOR[@]}" --count 16 --external a=./sum "${SLOW[@]}" --csv table
    has out 'a: not refuted on 16 instances by the reference'
    has out 'sizes that were tested are 1-100'
    has table 'a,not refuted'
    lacks out right
    expect 0 "${JUDGE[@]}" "${GENERATOR[@]}" --count 3 --external a=./sum --external b=./sum
    has out 'by the other solvers'
    expect 0 "${JUDGE[@]}" "${GENERATOR[@]}" --count 3 --external bad=./bad
    has out 'nothing to check it against'
    expect 0 holedox check --problem command "${GENERATOR[@]}" --count 3 --external a=./sum
    has out 'no answers to check'
}

test_a_conflict_is_a_dispute_and_never_a_vote() {
    sums
    expect 1 "${JUDGE[@]}" "${GENERATOR[@]}" --size 5 --shrink-seconds 0 --external bad=./bad \
        --external a=./sum --external b=./sum --tests kept
    [ "$(grep -c '^FAIL [a-z]*: dispute$' out)" = 3 ]
    has out "first differ where bad has '16' on line 2 and a has '15' on line 2"
    lacks out 'wrong answer'
    has out 'Wrote 0 tests'
    [ "$(find failures -type f | wc -l)" = 1 ]
    replay
}

test_a_tool_that_fails_is_no_verdict() {
    some_tests
    local mine=(--size 1-9 --count 20 --timeout 0.2 --clock cpu --external mine=./sum) reference
    expect 5 "${JUDGE[@]}" --generator 'echo 1; exit 3' "${mine[@]}" --tap -
    has err 'the generator (echo 1; exit 3) exited with status 3'
    has out 'Bail out!'
    expect 2 "${JUDGE[@]}" --generator true "${mine[@]}"
    has err 'printed nothing'
    # shellcheck disable=SC2016 # for the solver's shell
    for reference in 'kill -SEGV $$' 'while :; do :; done' ./missing; do
        expect 5 "${JUDGE[@]}" "${GENERATOR[@]}" "${mine[@]}" --external "r=$reference" --reference r
        lacks out FAIL
    done
    printf '%s\n' '[problem]' 'version = 1' 'base = judge' 'checker = exit 7' >broken.ini
    expect 5 holedox check --problem broken.ini --external mine=./sum data
    has err 'the checker exited with status 7'
    lacks out FAIL
    printf '%s\n' '[problem]' 'version = 1' 'base = judge' 'tool-timeout = 0.1' >hasty.ini
    expect 5 holedox check --problem hasty.ini --generator 'sleep 100' "${mine[@]}"
    has err 'ran out of time'
}

test_a_reference_that_contradicts_itself_convicts_nobody() {
    sums
    mkdir state
    script fickle 'mkdir state/ran 2>/dev/null && echo 0' 'exec ./sum'
    expect 5 "${JUDGE[@]}" "${GENERATOR[@]}" --count 3 --external mine=./sum \
        --external r=./fickle --reference r
    has err 'the reference r gave another answer'
    lacks out FAIL
    ls failures >saved
    has saved unjudged
    lacks saved .ans
}

test_a_slow_reference_bounds_the_sizes() {
    sums
    # shellcheck disable=SC2016 # for the solver's shell
    expect 0 "${JUDGE[@]}" "${GENERATOR[@]}" --count 16 --timeout 0.2 --clock cpu --size 1-4 \
        --external mine=./sum --external 'r=./sum "while [ \$n = 4 ]; do :; done"' --reference r
    has out 'only smaller instances follow'
    has out 'sizes that were tested are 1-3'
}

test_the_judges_answer_outranks_the_reference() {
    some_tests
    expect 1 "${JUDGE[@]}" --external good=./sum --external bad=./bad --reference bad data
    has out 'ok   good: right'
    has out 'FAIL bad: wrong answer'
    rm data/*/*.ans data/*/*/*.ans
    expect 1 "${JUDGE[@]}" --external bad=./bad "${SLOW[@]}" data
    replay
    has out 'FAIL bad: wrong answer'
}

test_a_checker_gets_the_references_output_as_the_answer() {
    sums
    printf '%s\n' '[problem]' 'version = 1' 'base = judge' \
        'checker = sort {answer} >{scratch}/a && sort {output} | cmp -s - {scratch}/a' >any.ini
    local check=(holedox check --problem any.ini "${GENERATOR[@]}" --count 16 --shrink-seconds 0)
    expect 0 "${check[@]}" --external 'mine=./sum | tac' "${SLOW[@]}"
    expect 1 "${check[@]}" --external bad=./bad "${SLOW[@]}"
    replay
    expect 2 "${check[@]}" --external bad=./bad
    has err --reference
}

test_a_model_refutes_even_the_reference() {
    local sat=(holedox check --problem sat --generator 'echo p cnf {size} 1; echo 1 0' --count 4
        --shrink-seconds 0)
    local never='never=echo s UNSATISFIABLE'
    expect 1 "${sat[@]}" --external 'model=printf "s SATISFIABLE\nv 1 0\n"' --external "$never" \
        --reference never
    has out 'FAIL never: wrong answer'
    has out 'ok   model: right'
    ls failures/never-wrong-answer-*.cnf
    replay
    expect 1 "${sat[@]}" --external 'bare=echo s SATISFIABLE' --external "$never" --reference bare
    has out 'never answered UNSAT, but the reference bare says SAT'
    has out 'ok   bare: trusted'
    replay
    expect 2 holedox check --problem sat --generator 'echo p cnf 1 2; echo 1 0' --external "$never"
    has err 'failures/damaged-'
}

test_a_few_tests_catch_every_failing_solver() {
    sums
    # shellcheck disable=SC2016 # for the solver's shell
    local solvers=(--external bad=./bad --external twin=./bad
        --external 'crash=./sum "[ \$n != 2 ] || exit 3"')
    expect 1 "${JUDGE[@]}" "${GENERATOR[@]}" --size 1-6 --count 30 --shrink-seconds 0 --tests kept \
        "${solvers[@]}" "${SLOW[@]}"
    has out 'Wrote 2 tests'
    lacks out right
    expect 1 "${JUDGE[@]}" "${solvers[@]}" --external good=./sum kept
    [ "$(grep -c '^FAIL.*it fails 1 of 2 tests' out)" = 3 ]
    has out 'good: right on 2 instances'
}

test_a_crash_keeps_its_status_and_flakiness_is_told() {
    slow
    sums
    # shellcheck disable=SC2016 # for the script's shell
    script gen '[ "$1" != 1 ] || set -- 1 9' 'seq "$2"'
    # shellcheck disable=SC2016 # for the solver's shell
    expect 1 "${JUDGE[@]}" "${GENERATOR[@]}" --size 9 --count 1 --shrink-seconds 0.3 \
        --external "mine=echo >>$PWD/runs; [ \$((\$(wc -l <$PWD/runs) % 2)) = 0 ]"
    has out 'The failure is flaky'
    replay
    # shellcheck disable=SC2016 # for the script's shell
    script gen '[ "$1" != 1 ] || set -- 1 9' '[ "$2" = 9 ] || set -- 1 $(($1 % 9 + 1))' 'seq "$2"'
    # shellcheck disable=SC2016 # for the solver's shell
    expect 1 "${JUDGE[@]}" "${GENERATOR[@]}" --size 1 --shrink-seconds 100 --output other \
        --external 'mine=./sum "[ \$n -lt 7 ] || exit 3; exit 4"'
    has out 'status 3'
    seq 7 | cmp - other/*.in
}

test_the_example_of_a_tour() {
    cp -r "$SOURCE_DIR/examples/tour" .
    local check=(holedox check --problem tour/tour.ini --generator 'tour/generate {seed} {size}'
        --size 7 --shrink-seconds 0 --external nearest=tour/nearest --external exact=tour/exact)
    expect 1 "${check[@]}" --count 50
    has out 'exact has a checked solution of'
    replay
    expect 0 "${check[@]}" --count 2 --promise nearest=legal
    has out 'nearest: keeps its promise on 2 instances'
    has out 'no optimum is proved'
}

test_bad_usage() {
    some_tests
    local words message
    while IFS='|' read -r words message; do
        # shellcheck disable=SC2086 # they are several
        expect 2 holedox check $words
        has err "$message"
    done <<'END'
--problem judge data|--external
--problem judge --external a=./sum|--generator
--problem judge --external a=./sum --exact data|--exact is for the snake
--problem judge --external a=./sum --reference b data|'b'
--problem judge --external a=./sum --count 3 data|need --generator
--problem command --external a=./sum --reference a data|no answers
--generator true|need a --problem
END
}

run_tests
