#!/bin/bash
# The gate by nodes and by instructions.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

needs_valgrind() {
    needs valgrind
    [[ ${CFLAGS:-} != *-fsanitize* ]] || skip "Valgrind cannot run a sanitized build"
    valgrind -q --tool=none holedox --version >/dev/null 2>&1 || skip "Valgrind cannot read this build"
}

by_valgrind=(holedox gate --json --seconds 100 --metric instructions --valgrind)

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

test_instructions_show_one_percent() {
    needs_valgrind
    small_puzzles
    padded old.so -DSTEPS=200000
    padded new.so -DSTEPS=202100
    cp old.so same.so
    expect 0 holedox gate --seconds 100 --metric instructions old.so same.so p.poj
    expect 3 holedox gate --json --seconds 100 --metric instructions old.so new.so p.poj
    holds '.ratio > 1.009 and .ratio < 1.011'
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

test_counts_that_an_exec_or_a_fork_spoils_are_refused() {
    needs_valgrind
    habits
    expect 2 "${by_valgrind[@]}" './habits work=9999' './habits work=49999 exec=1' p.poj
    has err 'NEW calls exec'
    expect 2 "${by_valgrind[@]}" './habits work=9999' './habits work=9999 fork=1' p.poj
    has err 'NEW forks'
}

test_where_both_builds_exec_the_clock_decides() {
    needs_valgrind
    habits
    expect 3 "${by_valgrind[@]}" './habits work=100000 exec=1' './habits work=900000 exec=1' p.poj
    holds '.ratio < 1.01 and .cpu.ratio > 1.5'
}

test_an_idle_run_that_leaves_little_is_not_taken_off() {
    needs_valgrind
    habits 1
    expect 3 "${by_valgrind[@]}" './habits idle=900000 work=1000' './habits idle=900000 work=90000' p.poj
    holds '.old.taken_off == 0 and .ratio == .whole_runs.count.ratio'
}

test_cheap_plugins_on_a_large_board() {
    needs_valgrind
    echo '400 400 2 1 2 1 3 0 0 0 0' >p.poj
    cat >cheap.c <<'END'
#include "holedox.h"
static bool solve(hdx_run *run, const hdx_puzzle *puzzle)
{
    for (volatile long step = 0; step < STEPS; step++)
        continue;
    return puzzle && hdx_run_set_moves(run, "L", 1);
}
static const hdx_solver_plugin cheap = {.name = "cheap", .solve = solve};
HDX_PLUGIN(.solver = &cheap);
END
    ${CC:-cc} -shared -fPIC -I"$SOURCE_DIR/src" -DSTEPS=1000 cheap.c -o old.so
    ${CC:-cc} -shared -fPIC -I"$SOURCE_DIR/src" -DSTEPS=20000 cheap.c -o new.so
    expect 3 "${by_valgrind[@]}" old.so new.so p.poj
}

test_work_that_valgrind_does_not_see_is_no_pass() {
    needs_valgrind
    habits 1
    VALGRIND_OPTS='--leak-check=full -q' expect 3 "${by_valgrind[@]}" \
        './habits work=99999 uncounted-nap=00000' './habits work=99999 uncounted-nap=40000' p.poj
    holds '.ratio < 1.001 and .whole_runs.elapsed.ratio > 1.1'
}

test_an_instruction_that_valgrind_lacks_is_named() {
    needs_valgrind
    habits 1
    expect 5 "${by_valgrind[@]}" ./habits './habits counted-illegal=1' p.poj
    has err -march=native
}

test_a_count_that_cannot_be_repeated_says_so() {
    printf '[problem]\nversion = 1\nmetric.nodes = ^([0-9]+)\n' >p.ini
    expect 6 holedox gate --problem p.ini --metric nodes --seconds 3 'sleep 0.1; echo 100' \
        'sleep 0.1; mkdir once || sleep 90; echo 104'
    has out 'the count changed by +4.00%, but there was no time to repeat it'
    lacks out threshold
}

test_valgrind_takes_over_from_a_partial_hardware_counter() {
    needs_valgrind
    habits 1
    ${CC:-cc} -shared -fPIC "$SOURCE_DIR/tests/faulty/partial_counter.c" -o counter.so -ldl
    expect 3 env LD_PRELOAD="$PWD/counter.so" holedox gate --json --seconds 100 \
        --metric instructions './habits work=100000' './habits work=200000' p.poj
    holds '.counter == "Valgrind"'
    [ -e counter-opened ]
}

run_tests
