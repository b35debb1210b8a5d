#!/bin/bash
# The gate by instructions, and what it takes off.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

test_instructions_show_one_percent() {
    slow
    needs_valgrind
    small_puzzles
    padded old.so -DSTEPS=200000
    padded new.so -DSTEPS=202100
    cp old.so same.so
    expect 0 holedox gate --seconds 100 --metric instructions old.so same.so p.poj
    expect 3 holedox gate --json --seconds 100 --metric instructions old.so new.so p.poj
    holds '.ratio > 1.009 and .ratio < 1.011'
}

test_an_idle_run_that_leaves_little_is_not_taken_off() {
    slow
    needs_valgrind
    habits 1
    expect 3 "${by_valgrind[@]}" './habits idle=900000 work=1000' './habits idle=900000 work=90000' p.poj
    holds '.old.taken_off == 0 and .ratio == .whole_runs.count.ratio'
}

test_cheap_plugins_on_a_large_board() {
    slow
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

run_tests
