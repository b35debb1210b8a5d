#!/bin/bash
# shellcheck source=tests/cli/check_lib.bash
. "$(dirname "$0")/check_lib.bash"
build_contest

# fails FAULT [OPTION...], under the strict rule and with time to shrink it fully
fails() {
    expect 1 holedox check --external "mine=contest strict $1" --shrink-seconds 100 "${@:2}"
}

# finds FAULT [OPTION...], on puzzles that check makes
finds() {
    fails "$1" "${SEARCH[@]}" "${@:2}"
}

test_a_wrong_answer_is_shrunk_shown_and_saved() {
    printf '1 9 4  1 1 1 2 1 3 1 4  2  1 9 1 7\n' >wide.poj
    fails misses_zero - <wide.poj
    has out "1x2, length 2, strict rule"
    has out "wrong answer on puzzle 1 ("
    has out "mine answers -1."
    has out "The right answer, by bfs, is 0."
    equals failures/mine-wrong-answer-*.poj "$(printf '1 2 2\n1 1\n1 2\n0\n\n0 0 0')"
    replay
}

test_the_right_moves_are_shown() {
    finds enters_tail --rows 1-4 --cols 1-4
    [ "$(saved_cells)" -le 16 ]
    has out "The right answer, by bfs, is -1: there is no way out."
    finds head_only_key --rows 1-4 --cols 1-4 --output other
    has out "is $(holedox solve --solver bfs --bare --moves other/* | sed 's/ /: /')"
}

test_a_seed_always_gives_the_same_file() {
    finds goal_before_body --seed 5 --output a/b
    finds goal_before_body --seed 5 --output c --batch 3
    diff -r a/b c
    finds goal_before_body --seed 5 --output c
    diff -r a/b c
}

test_the_listing_of_stones_survives_shrinking_and_saving() {
    finds stones_toggle
    has out "a stone listed more than once"
    [ "$(saved_cells)" -le 4 ]
    printf '\xef\xbb\xbf' | cat - failures/* | sed 's/$/\r/' >windows.poj
    replay
    fails stones_toggle --shrink-seconds 0 windows.poj
}

test_leftover_state_keeps_two_cases() {
    printf '%s\n' '3 3 2  3 3 3 2  0' '2 20 2  1 2 1 3  2  1 20 2 5' '2 2 2  1 2 2 2  0' \
        '2 20 2  2 20 2 19  0' '2 2 2  2 1 2 2  0' >five.poj
    fails stale_stones five.poj
    has out "Case 2 of 2 in one process, where it fails"
    has out "state that is left over"
    replay
    expect 0 holedox check --batch 1 --external 'mine=contest strict stale_stones' failures
}

test_a_crash_stays_a_crash() {
    finds crash_many_stones --shrink-seconds 0.3
    has out "FAIL mine: crash"
    has out "Segmentation fault"
    replay
    has out "FAIL mine: crash"
}

test_a_hang_is_traced_to_its_case() {
    printf '%s\n' '2 2 2  1 2  2 2  0' '1 6 5  1 6 1 5 1 4 1 3 1 2  0' '2 2 2  2 1  2 2  0' >three.poj
    fails hang_when_shut_in --timeout 0.3 --shrink-seconds 0 three.poj
    has out "timeout on puzzle 2"
    has out "1x6, length 5"
}

test_a_slow_batch_is_no_timeout() {
    slow
    printf '2 2 2  1 2  2 2  0\n%.0s' 1 2 3 >three.poj
    cat >slow <<'END'
#!/bin/sh
answers=$(contest strict)
echo "$answers" | while read -r _; do sleep 0.2; done
echo "$answers"
END
    expect 0 holedox check --timeout 0.55 --external 'slow=sh slow' three.poj
    has out "right on 3 puzzles"
    has out "Tried 1 distinct puzzle "
}

test_illegal_moves_of_a_plugin() {
    plugin barges tests/faulty/plugins.c -DSOLVER=barges
    expect 1 holedox check "${SEARCH[@]}" --plugin barges.so --rule follow --seed 2
    has out "FAIL planted: illegal moves"
    has out "but move 1 ("
    [ "$(saved_cells)" -le 4 ]
    ls failures/planted-illegal-moves-*.grid
    replay
}

test_a_single_case_program_is_recognised() {
    expect 0 holedox check --rule follow --count 40 --external 'cf=contest follow single_case'
    has out "reads a single case"
    has out "length 3-9"
    # shellcheck disable=SC2016 # for the solver's shell
    local picky='picky=a=$(contest strict); [ $(echo "$a" | wc -l) = 1 ] && echo "$a"'
    expect 2 holedox check --count 5 --external "$picky"
    has err "--batch 1"
    expect 0 holedox check --count 5 --batch 1 --external "$picky"
}

test_a_command_that_cannot_start_is_no_wrong_answer() {
    touch unrunnable
    for command in ./missing ./unrunnable; do
        expect 5 holedox check --external "mine=$command"
        has err "cannot start mine"
        lacks out FAIL
    done
}

test_a_program_for_the_other_judge_is_not_called_wrong() {
    local grid_only='mine=cat >input; grep -q @ input && contest follow <input'
    expect 2 holedox check --external "$grid_only"
    has err "--rule follow"
    printf '2 2 2  1 2  2 2  0\n' >one.poj
    printf '1 2\n@1\n' >one.grid
    expect 0 holedox check --external "$grid_only" .
    has out "right on 1 puzzle; not given 1"
    expect 1 holedox check "${SEARCH[@]}" --shrink-seconds 0 --external 'mine=echo 7'
    has out "under --rule follow the grid format"
}

# 1x2 and 2x1 have 2 snakes each. 2x2 has 8 of each length, with 4, 2 and 1 sets of stones.
test_exhaustive_counts_every_puzzle() {
    expect 0 holedox check --exhaustive --stone-on-exit --rows 1-2 --cols 1-2 \
        --external 'mine=contest strict'
    has out "Tried 60 distinct puzzles"
    has out "That is every puzzle"
    # Each of 2 exits: 2 heads with or without a stone beside them, and 2 snakes; both rules.
    expect 0 holedox check --exhaustive --rows 1 --cols 2 --solver auto --expansions 100
    has out "Tried 24 distinct puzzles"
    fails enters_tail --exhaustive
    has out "It stopped before the last"
    expect 2 holedox check --exhaustive --rows 6 --cols 6
    has err "25 cells"
}

test_relations_judge_where_no_reference_finishes() {
    expect 0 holedox check --count 12 --rows 3-7 --cols 3-7 --reference-expansions 1 \
        --external 'mine=contest strict'
    has out "by bounds and relations"
    finds wrong_stride --rows 3-7 --cols 3-7 --length 3-8 --seed 5 --reference-expansions 1 \
        --shrink-seconds 0
    has out "No reference finished"
    replay
}

test_a_broken_relation_does_not_blame_a_right_answer() {
    printf '4 5 3  4 4 4 5 3 5  5  1 2 2 4 3 2 3 3 3 4\n' >right.poj
    expect 0 holedox check --external 'mine=contest strict wrong_stride' right.poj
    fails wrong_stride --reference-expansions 1 --shrink-seconds 0 right.poj
    has out "wrong answer on puzzle 1 or on a form of it"
    has out "mine answered 6; without the stone nearest the head it answers 10"
}

test_a_folder_is_a_regression_suite_with_reports() {
    finds misses_zero
    finds enters_tail
    echo 'no puzzle' >failures/notes.txt
    local label='<a&b># TODO'
    expect 1 holedox check --external "$label=contest strict enters_tail" --solver auto \
        --tap - --junit report.xml failures
    [ "$(find failures -type f | wc -l)" = 3 ]
    [ "$(head -n 2 out)" = "$(printf 'TAP version 13\n1..4')" ]
    [ "$(grep -c '^not ok' out) $(grep -c '^ok' out)" = "1 3" ]
    if grep -E '^(not )?ok.*#' out; then fail "a label became a directive"; fi
    has report.xml 'tests="4" failures="1"'
    expect 0 holedox check --external 'mended=contest strict' --junit report.xml failures
    needs xmllint
    expect 1 holedox check --external "$label=contest strict enters_tail" --junit report.xml failures
    [ "$(xmllint --xpath 'string(//failure/../@classname)' report.xml)" = "$label" ]
}

test_a_program_gets_only_its_judges_sizes() {
    printf '21 2 2  1 2  2 2  0\n' >tall.poj
    expect 2 holedox check --external 'mine=holedox solve' tall.poj
    has err "--rows"
    expect 0 holedox check --external 'mine=holedox solve' --rows 21 tall.poj
}

test_bad_usage_and_input_lose_nothing() {
    printf '2 2 2  1 2  2 2  0\n' >one.poj
    expect 2 holedox check --tap one.poj
    has one.poj '2 2 2'
    expect 2 holedox check --output one.poj/sub
    expect 2 holedox check --solver bsf
    has err bfs
    expect 2 holedox check --rows 2 --cols 2 --length 5
    expect 2 holedox check missing.poj
    : >empty.poj
    expect 2 holedox check empty.poj
    printf '2 2 2\n1 2\n9 9\n0\n' >bad.poj
    expect 2 holedox check bad.poj
    has err "bad.poj:3:"
    holedox gen --count 1 --format jsonl 2>/dev/null | sed 's/"rule"/"expected":999,&/' >stored.jsonl
    expect 2 holedox check stored.jsonl
    has err "stored.jsonl:1: the stored answer is 999"
}

test_a_stone_on_the_exit_is_given_only_on_request() {
    slow
    expect 0 holedox check --count 1500 --external 'mine=contest strict ignores_exit_stone'
    finds ignores_exit_stone --stone-on-exit
    replay
}

test_several_solvers_get_a_table() {
    printf '2 2 2  1 2  2 2  0\n' >moves.poj
    printf '2 2 2  1 1  1 2  0\n' >'=stays,put.poj'
    expect 1 holedox check --external 'gone=./missing' --external 'zero=contest strict misses_zero' \
        --solver bfs --csv table.csv moves.poj '=stays,put.poj'
    equals table.csv "$(printf '%s\n' "solver,moves.poj,\"'=stays,put.poj\"" \
        'gone,cannot start,cannot start' 'zero,ok,wrong answer' 'bfs,ok,ok')"
    grep -qE '^zero +ok +wrong answer$' out
    expect 5 holedox check --count 20 --external 'gone=./missing' --solver bfs
    has out "ok   bfs: right on"
    has err "cannot start gone"
}

test_exact_holds_output_to_the_judges_format() {
    slow
    local edit
    for edit in 's/Case \([0-9]*\):/case #0 =/' 's/.*: //' 's/Case 2/Case 1/' 's/$/ /' G; do
        expect 0 holedox check --count 8 --external "mine=contest strict | sed '$edit'"
        expect 1 holedox check --exact --count 8 --external "mine=contest strict | sed '$edit'"
        has out "where the judge wants 'Case "
        replay
    done
    expect 0 holedox check --exact --count 8 --external "mine=contest strict | sed 's/\$/\r/'"
    expect 0 holedox check --exact --count 8 --rule follow --external 'many=holedox solve' \
        --external 'one=contest follow single_case | sed "s/.* //"'
    expect 1 holedox check --exact --count 8 --rule follow --external 'many=holedox solve --bare'
}

test_tests_catch_a_hang_and_a_plugin() {
    slow
    printf '%s\n' '2 2 2  1 2  2 2  0' '1 6 5  1 6 1 5 1 4 1 3 1 2  0' >two.poj
    plugin barges tests/faulty/plugins.c -DSOLVER=barges
    local solvers=(--timeout 0.3 --external 'mine=contest strict hang_when_shut_in'
        --plugin barges.so --solver planted)
    expect 1 holedox check "${solvers[@]}" --shrink-seconds 0 --tests kept two.poj
    has out "Wrote 1 test to kept"
    expect 1 holedox check "${solvers[@]}" --external 'right=contest strict' --exact --csv - kept
    equals out "$(printf '%s\n' "solver,$(echo kept/*.in)" mine,timeout 'planted,illegal moves' right,ok)"
    expect 0 holedox check --count 5 --tests none --external 'right=contest strict'
    has out "Wrote 0 tests"
}

test_a_single_case_program_gets_bare_answers() {
    expect 1 holedox check "${SEARCH[@]}" --rule follow --batch 1 --tests kept \
        --external 'mine=contest follow tail_blocks'
    holedox solve --bare kept/*.in | cmp - kept/*.ans
}

test_puzzles_are_made_hard_for_a_program() {
    slow
    # It hangs on a snake that is shut in.
    expect 0 holedox gen --hard-for 'contest strict hang_when_shut_in' --rows 3 --cols 3 \
        --length 6-8 --budget 1000000000
    has err "fails or reaches a limit"
    [ "$(holedox solve --bare out)" = -1 ]
    expect 5 holedox gen --hard-for ./missing
    expect 2 holedox gen --hard-for bsf
    expect 2 holedox gen --hard-for 'echo 7'
}

run_tests
