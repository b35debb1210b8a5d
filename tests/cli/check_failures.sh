#!/bin/bash
# A failure stays what it was: it is not forgotten, traded for another, or blamed on the wrong party.
# shellcheck source=tests/cli/check_lib.bash
. "$(dirname "$0")/check_lib.bash"
build_contest

# habit SCRIPT: makes "mine", a sound program that first runs the script. That finds the input in
# the file "input", and the number of the process, from 1, in $run.
habit() {
    # shellcheck disable=SC2016 # for the solver's shell
    printf '%s\n' '#!/bin/sh' 'cat >input' 'echo >>runs' 'run=$(wc -l <runs)' "$1" \
        'exec contest strict <input' >mine
    chmod +x mine
    rm -f runs
}

# Its answer is 8.
one_puzzle() {
    echo '5 5 2  5 5  5 4  0' >one.poj
}

test_a_crash_is_no_rebuild_whatever_it_says() {
    slow
    one_puzzle
    local ending run
    for ending in 'kill -ABRT $$' 'exit 1' 'exit 127'; do
        for run in 2 3; do
            habit "[ \$run != $run ] || { echo 'key not found' >&2; $ending; }"
            expect 1 holedox bench --clock cpu --rounds 4 --external mine=./mine one.poj
            has out 'key not found'
        done
        # The first two processes get the easy puzzles.
        for run in 1 2 3; do
            [ "$ending $run" != 'exit 127 1' ] || continue
            habit "[ \$run != $run ] || { echo 'key not found' >&2; $ending; }"
            expect 1 holedox check --shrink-seconds 0 --batch 2 --external mine=./mine one.poj \
                --clock cpu
            has out 'FAIL mine: crash'
            has out 'in 0 of'
            [ "$ending" = 'exit 1' ] || break
        done
    done
}

test_a_file_that_the_program_writes_is_no_rebuild() {
    one_puzzle
    # shellcheck disable=SC2016 # for the solver's shell
    habit 'echo >>"$1"; [ $run != 2 ] || exit 1'
    touch log
    expect 1 holedox bench --clock cpu --rounds 4 --external 'mine=./mine log' one.poj
}

test_a_crash_shrinks_only_to_the_same_signal_or_status() {
    echo '9 3 2  9 3  9 2  0' >tall.poj
    local large small words
    while IFS='|' read -r large small words; do
        habit "read rows _ <input; [ \$rows -lt 7 ] || $large; [ \$rows -lt 4 ] || $small"
        expect 1 holedox check --shrink-seconds 100 --batch 1 --external mine=./mine tall.poj
        has out "$words"
        has out '    7x'
    done <<'END'
kill -SEGV $$|kill -ABRT $$|Segmentation fault
exit 3|exit 4|status 3
END
}

test_a_flaky_failure_is_counted_and_replays() {
    slow
    one_puzzle
    # shellcheck disable=SC2016 # for the solver's shell
    habit '[ $((run % 3)) != 0 ] || ! grep -q "^5 5" input || { echo 10; exit; }'
    expect 1 holedox check --shrink-seconds 0.01 --tests kept --external mine=./mine one.poj
    lacks out 'gives it longer'
    has out 'may miss the flaky failure'
    local failures runs
    read -r failures runs < <(sed -n 's/.*in the same way in \([0-9]*\) of \([0-9]*\) .*/\1 \2/p' out)
    [ $((runs - 3 * failures)) -le 3 ] && [ $((runs - 3 * failures)) -ge -3 ] && [ "$failures" -gt 0 ]
    ls kept/*.in
    rm runs
    echo >runs
    replay
}

test_a_steady_failure_is_not_called_flaky() {
    expect 1 holedox check "${SEARCH[@]}" --external 'mine=contest strict enters_tail'
    lacks out flaky
    lacks out --repeat
}

test_a_crash_in_a_batch_is_laid_on_its_case() {
    printf '%s\n' '2 2 2  1 2  2 2  0' '2 2 2  2 1  2 2  0' '5 5 2  5 5  5 4  0' >three.poj
    habit '! grep -q "^5 5" input || kill -SEGV $$'
    expect 1 holedox check --shrink-seconds 0 --external mine=./mine three.poj
    has out 'crash on puzzle 3'
}

test_the_clock_is_the_users_choice() {
    one_puzzle
    habit '! grep -q "^5 5" input || sleep 0.5'
    expect 0 holedox check --clock cpu --timeout 0.3 --external mine=./mine one.poj
    habit '! grep -q "^5 5" input || while :; do :; done'
    expect 1 holedox check --clock cpu --timeout 0.1 --shrink-seconds 0 --external mine=./mine one.poj
    has out 's of CPU time'
    has out 'Replay: holedox check --shrink-seconds 0 --clock cpu'
    expect 2 holedox check --clock sun
}

# A process that is stopped loses its time just as one that waits for a CPU does.
test_lost_time_is_not_the_solvers_timeout() {
    one_puzzle
    # shellcheck disable=SC2016 # for the solver's shell
    habit '! grep -q "^5 5" input || { (sleep 0.8; kill -CONT $$) & kill -STOP $$; }'
    expect 0 holedox check --timeout 0.5 --external mine=./mine one.poj
}

test_subfolders_are_run() {
    mkdir -p data/sample data/secret/g1 data/secret/g2 data/.hidden
    echo '2 2 2  1 2  2 2  0' | tee data/sample/1.in >data/secret/g2/1.in
    echo '2 2 2  1 1  1 2  0' >data/secret/g1/1.in
    echo 'no puzzle' >data/.hidden/1.in
    ln -s .. data/secret/up
    expect 1 holedox check --external 'mine=contest strict misses_zero' --tap - data
    has out '1..3'
    has out 'not ok 2 - mine: data/secret/g1/1.in'
    expect 0 holedox solve --bare --id 'secret/g1/1.in#1' data
    equals out 0
}

test_only_check_adds_subfolders_to_a_folders_own_puzzles() {
    mkdir -p data/build data/old
    echo '2 2 2  1 2  2 2  0' >data/one.poj
    expect 0 holedox solve --certificate proofs data
    echo '2 2 2  1 1  1 2  0' >data/old/1.in
    echo 'all: @PROGRAM@' >data/build/Makefile.in
    echo '{"level": "info"}' >data/build/log.jsonl
    expect 0 holedox verify --require-proof proofs data
    has err 'data/old/1.in:1: warning'
    expect 0 holedox check --solver bfs data
    has out 'right on 2 puzzles'
    has err 'Makefile.in:1: warning'
    echo 1 >data/build/Makefile.ans
    expect 2 holedox check --solver bfs data
}

test_a_length_of_the_wrong_parity_is_wrong() {
    one_puzzle
    local add=(--promise q=2 --external)
    # shellcheck disable=SC2016 # for the solver's shell
    local script='q=contest strict | while read -r a b n; do echo $a $b $((n + MORE)); done'
    MORE=1 expect 1 holedox check "${add[@]}" "$script" --shrink-seconds 0 one.poj
    has out 'has an even number of moves'
    MORE=1 expect 1 holedox bench --rounds 1 "${add[@]}" "$script" one.poj
    has out 'has an even number of moves'
    MORE=2 expect 0 holedox check "${add[@]}" "$script" one.poj
    has out 'not refuted on 1 puzzle where it printed no moves'
    lacks out 'no plain search'
}

test_a_tests_name_starts_with_a_letter_or_digit() {
    echo '2 2 2  1 1  1 2  0' >zero.poj
    local label
    for label in _mine .mine '++' 'émile'; do
        expect 1 holedox check --shrink-seconds 0 --tests "kept/$label" \
            --external "$label=contest strict misses_zero" zero.poj
    done
    [ "$(find kept -type f -regex '.*/[a-z][a-z0-9_-]*\.\(in\|ans\)' | wc -l)" = 8 ]
}

run_tests
