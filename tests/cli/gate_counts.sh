#!/bin/bash
# The gate by counts that the builds report.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

test_this_build_passes_against_itself_by_nodes() {
    expect 0 holedox gate --json --seconds 100 --metric nodes --threshold 0 --solver astar-distance \
        "$BUILD_DIR/holedox" "$BUILD_DIR/holedox"
    holds '.verdict == "passed" and .ratio == 1 and .old.total > 0 and .new.kind == "holedox"'
}

test_nodes_are_exact_and_fail_from_the_threshold() {
    small_puzzles
    padded old.so
    padded new.so -DNODES=50
    expect 3 holedox gate --json --metric nodes --threshold 1% old.so new.so p.poj
    holds '.new.total - .old.total == 300 and (.slowest | length == 5 and .[0].new - .[0].old == 50)'
    local percent
    percent=$(jq '100 * (.ratio - 1)' out)
    expect 3 holedox gate --metric nodes --threshold "$percent" old.so new.so p.poj
    expect 0 holedox gate --metric nodes --threshold "$(jq -n "$percent + 0.01")" old.so new.so p.poj
    expect 0 holedox gate --metric nodes --format markdown new.so old.so p.poj
    has out '**Passed'
}

test_nodes_where_old_has_none() {
    printf '[problem]\nversion = 1\nmetric.steps = ^([0-9.]+)\n' >p.ini
    expect 3 holedox gate --problem p.ini --metric steps 'echo 0' 'echo 5'
    has out 'NEW counts 5 steps where OLD counts none'
    expect 3 holedox gate --json --problem p.ini --metric steps 'echo 2.5' 'echo 3'
    holds '.ratio == 1.2'
    expect 2 holedox gate --problem p.ini --metric steps 'echo 1' true
    has err 'NEW reports no steps'
}

test_equal_nodes_do_not_pass_against_the_clock() {
    small_puzzles
    padded old.so
    padded new.so -DNAP_US=2000
    expect 3 holedox gate --json --seconds 100 --metric nodes old.so new.so p.poj
    holds '.ratio == 1 and .whole_runs.elapsed.ratio > 1.1'
    expect 0 holedox gate --seconds 100 --metric nodes --clock-margin 1000000 old.so new.so p.poj
}

test_a_count_that_cannot_be_repeated_says_so() {
    slow
    printf '[problem]\nversion = 1\nmetric.nodes = ^([0-9]+)\n' >p.ini
    expect 6 holedox gate --problem p.ini --metric nodes --seconds 3 --timeout 3 'sleep 0.1; echo 100' \
        'sleep 0.1; mkdir once || sleep 90; echo 104'
    has out 'the count changed by +4.00%, but there was no time to repeat it'
    lacks out threshold
}

# The first run of NEW counts what OLD does, and so does any other with that seed.
test_a_count_does_not_pass_against_its_other_runs() {
    printf '[problem]\nversion = 1\nmetric.nodes = ^([0-9]+)\n' >p.ini
    local gate=(holedox gate --problem p.ini --metric nodes --seconds 100 --clock-margin 1000000)
    local lucky="[ -e '$PWD/seed' ] || echo {seed} >'$PWD/seed'; grep -qx {seed} '$PWD/seed'"
    expect 6 "${gate[@]}" 'echo 100' "$lucky && echo 100 || echo 900"
    has out 'the count varies with the seed'
    expect 0 "${gate[@]}" --threshold 0 'echo {seed}' 'echo {seed}'
}

run_tests
