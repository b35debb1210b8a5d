#!/bin/bash
# Saved results survive whatever stops a benchmark, and --resume does only the rest.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

STALLING=(holedox bench --json --seed 2 --rounds 2 --solver bfs --external x=./stalls three.poj)

# stop_and_resume SIGNAL STATUS
stop_and_resume() {
    three_puzzles
    stalling_solver
    set -m
    "${STALLING[@]}" --output run.jsonl >partial 2>notes &
    local harness=$! status=0
    eventually test -s pids
    expect 2 "${STALLING[@]}" --output run.jsonl --resume
    kill "-$1" -- "-$harness"
    wait "$harness" || status=$?
    [ "$status" = "$2" ]
    eventually all_gone
    grep '"type":"run"' run.jsonl >before

    rm stall
    expect 0 "${STALLING[@]}" --output run.jsonl --resume
    outcomes x 2,1,0,0,0,0
    grep -Fxf before run.jsonl | cmp - before
    expect 0 "${STALLING[@]}" --output whole.jsonl
    same_runs run.jsonl whole.jsonl
}

test_ctrl_c_prints_the_summary_so_far() {
    stop_and_resume INT 130
    yields '[.finished, .solvers[1].crash, .solvers[0].solved + .solvers[0].unsolvable > 0]' \
        '[false,0,true]' partial
    has notes "--resume"
}

test_kill_9() {
    stop_and_resume KILL 137
}

test_a_full_disk() {
    some_puzzles 20
    expect 0 holedox bench --output whole.jsonl some.poj
    (
        ulimit -f 20
        expect 5 holedox bench --output run.jsonl some.poj
    )
    has err "run.jsonl"
    has run.jsonl '"type":"run"'
    expect 0 holedox bench --output run.jsonl --resume some.poj
    same_runs run.jsonl whole.jsonl
}

test_resuming_from_any_cut() {
    some_puzzles 5
    expect 0 holedox bench --output whole.jsonl some.poj
    local size cut
    size=$(wc -c <whole.jsonl)
    for cut in 0 100 1500 $((size / 2)) $((size - 5)) "$size"; do
        head -c "$cut" whole.jsonl >run.jsonl
        expect 0 holedox bench --output run.jsonl --resume some.poj
        same_runs run.jsonl whole.jsonl
    done
    cmp run.jsonl whole.jsonl
}

test_resuming_checks_runs_that_were_not_yet_checked() {
    printf '%s\n' '3 3 2  3 3  3 2  0' >one.poj
    local command=(holedox bench --json --rounds 1 --solver bfs --external 'x=echo 6' one.poj)
    expect 1 "${command[@]}" --output whole.jsonl
    grep -v '"type":"\(fault\|end\)"' whole.jsonl >run.jsonl
    expect 1 "${command[@]}" --output run.jsonl --resume
    outcomes x 0,0,0,0,0,1
}

test_results_are_never_lost_silently() {
    three_puzzles
    some_puzzles 3
    expect 0 holedox bench --output run.jsonl three.poj
    cp run.jsonl kept
    expect 2 holedox bench --output run.jsonl three.poj
    local other
    for other in "--seed 2 three.poj" "--timeout 1 three.poj" "--solver bfs three.poj" \
        "--rounds 1 three.poj" "--shard 1/2 three.poj" some.poj; do
        # shellcheck disable=SC2086 # the options are words
        expect 2 holedox bench --output run.jsonl --resume $other
        has err "cannot resume"
    done
    expect 2 holedox bench --output run.jsonl --overwrite absent.poj
    cmp run.jsonl kept
    expect 2 holedox bench --output three.poj --overwrite three.poj
    expect 0 holedox bench --output run.jsonl --overwrite --rounds 1 three.poj
    yields 'select(.format).rounds' 1 run.jsonl
}

test_the_output_is_tried_before_any_work() {
    three_puzzles
    ! holedox bench --output absent/run.jsonl --external 'x=:>ran' three.poj 2>err || fail "it ran"
    has err "absent/run.jsonl"
    [ ! -e ran ]
}

run_tests
