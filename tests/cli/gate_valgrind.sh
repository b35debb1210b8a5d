#!/bin/bash
# The gate where a count of instructions would mislead.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

test_counts_that_an_exec_or_a_fork_spoils_are_refused() {
    slow
    needs_valgrind
    habits 6
    expect 2 "${by_valgrind[@]}" './habits work=9999' './habits work=49999 exec=1' p.poj
    has err 'NEW calls exec'
    expect 2 "${by_valgrind[@]}" './habits work=9999' './habits work=9999 fork=1' p.poj
    has err 'NEW forks'
}

test_where_both_builds_exec_the_clock_decides() {
    slow
    needs_valgrind
    habits 6
    expect 3 "${by_valgrind[@]}" './habits work=100000 exec=1' './habits work=900000 exec=1' p.poj
    holds '.ratio < 1.01 and .cpu.ratio > 1.5'
}

test_work_that_valgrind_does_not_see_is_no_pass() {
    slow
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

test_valgrind_takes_over_from_a_partial_hardware_counter() {
    slow
    needs_valgrind
    habits 1
    ${CC:-cc} -D_GNU_SOURCE -shared -fPIC "$SOURCE_DIR/tests/faulty/partial_counter.c" \
        -o counter.so -ldl
    expect 3 env LD_PRELOAD="$PWD/counter.so" holedox gate --json --seconds 100 \
        --metric instructions './habits work=100000' './habits work=200000' p.poj
    holds '.counter == "Valgrind"'
    [ -e counter-opened ]
}

run_tests
