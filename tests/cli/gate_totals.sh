#!/bin/bash
# The plain totals of the gate, which veto a pass.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

test_rare_stalls_are_no_pass() {
    habits 6
    expect_any '3 6' holedox gate --json --threshold 50 --seconds 6 --timings t.csv \
        './habits work=50000 stall-every=20 tally=1' \
        './habits work=50000 stall-every=5 tally=2 stall=150000000' p.poj
    holds '.whole_runs.cpu.ratio > 1.5'
    awk -F, '{ old += $2; new += $3 } END { exit new < 1.5 * old }' t.csv
}

test_a_slower_start_of_holedox_is_a_regression() {
    slow
    small_puzzles
    printf '#!/bin/sh\n%s\nexec holedox "$@"\n' '' >old-holedox
    printf '#!/bin/sh\n%s\nexec holedox "$@"\n' 'sleep 0.05' >new-holedox
    chmod +x ./*-holedox
    expect 3 holedox gate --json --seconds 100 ./old-holedox ./new-holedox p.poj
    holds '.new.kind == "holedox" and .old.taken_off == .new.taken_off'
}

# The set takes so little that a block goes round it many times.
test_repeats_do_not_thin_out_a_slower_start() {
    habits 1
    expect 3 holedox gate --json --seconds 100 --threshold 50 './habits start=3000000' \
        './habits start=15000000' p.poj
    holds '.whole_runs.cpu.ratio > 1.5'
}

test_a_cost_that_grows_within_a_process_is_found() {
    habits 100
    expect 3 holedox gate --json --seconds 100 --threshold 20 './habits work=150000' \
        './habits work=150000 tired-after=90 tired=5000000' p.poj
    holds '.whole_runs.cpu.ratio > 1.2'
}

test_whole_runs_are_shown_and_most_of_a_run_is_never_taken_off() {
    slow
    habits 6
    expect 3 holedox gate --seconds 100 './habits start=30000000' './habits start=90000000' p.poj
    has out 'Whole runs'
    has out 'Nothing was taken off'
}

test_what_is_taken_off_is_named() {
    habits 6
    expect 3 holedox gate --seconds 100 './habits work=8000000' './habits work=24000000' p.poj
    has out 'of start-up for each process'
}

run_tests
