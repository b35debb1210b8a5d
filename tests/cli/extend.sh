#!/bin/bash
# bench --extend adds solvers to saved results, and runs a control.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

# old_results BENCH_OPTION...
old_results() {
    some_puzzles 12
    expect 0 holedox bench --seed 4 --rounds 2 --timeout 20 --output old.jsonl "$@" some.poj
    cp old.jsonl kept
}

# controls FILE FILTER TEXT: of the last session.
controls() {
    grep '"type":"session"' "$1" | tail -n 1 >session
    yields ".controls | $2" "$3" session
}

test_it_equals_one_benchmark_of_all_the_solvers() {
    old_results --solver bfs --solver astar-bound
    mv some.poj gone.poj
    expect 0 holedox bench --json --extend old.jsonl --output new.jsonl --solver auto
    yields '[.solvers[].name]' '["bfs","astar-bound","auto"]'
    mv out printed
    expect 0 holedox report --json new.jsonl
    cmp out printed
    cmp old.jsonl kept
    grep '"type":"run"' old.jsonl | jq -c '[.puzzle, .solver, .round, .wall_ns]' >before
    jq -c 'select(.type == "run" and .solver < 2) | [.puzzle, .solver, .round, .wall_ns]' new.jsonl |
        cmp - before
    controls new.jsonl 'map([.solver, .puzzles, .ci_low <= .ratio, .ratio <= .ci_high])' '[[0,12,true,true]]'

    expect 0 holedox bench --extend new.jsonl --output newer.jsonl --external 'x=holedox solve' \
        --control astar-bound
    yields 'select(.format) | [.limit_seconds, .solvers[].extension]' '[20,0,0,1,2]' newer.jsonl
    controls newer.jsonl 'map(.solver)' '[0,1]'
    expect 0 holedox bench --seed 4 --rounds 2 --output whole.jsonl --solver bfs \
        --solver astar-bound --solver auto --external 'x=holedox solve' gone.poj
    same_runs newer.jsonl whole.jsonl
}

test_the_control_sees_a_machine_that_has_changed() {
    old_results --solver bfs
    jq -c 'if .type == "run" then .wall_ns += 10000000000 else . end' old.jsonl >slow.jsonl
    expect 0 holedox bench --extend slow.jsonl --output new.jsonl --solver auto
    controls new.jsonl 'map([.puzzles, .ci_high < 0.5, .comparable])' '[[10,true,false]]'
    expect 0 holedox bench --extend old.jsonl --output none.jsonl --solver auto --control none
    controls none.jsonl 'map([.puzzles, .ratio, .comparable])' '[[0,null,false]]'
}

test_changed_code_is_no_control() {
    echo 'holedox solve' >script
    # shellcheck disable=SC2086 # CC may have words
    ${CC:-cc} -shared -fPIC -I"$SOURCE_DIR/src" -o detour.so "$SOURCE_DIR/examples/detour.c"
    old_results --external 'x=sh script' --plugin ./detour.so --solver d=astar:heuristic=detour
    local command=(holedox bench --extend old.jsonl --output new.jsonl --overwrite --solver auto)
    expect 0 "${command[@]}"
    has err "as a control: sh script"
    echo ': >ran' >>script
    expect 0 "${command[@]}"
    controls new.jsonl 'map([.solver, .puzzles])' '[[1,12]]'
    expect 2 "${command[@]}" --control x
    has err "script) has changed"
    rm detour.so
    expect 0 "${command[@]}"
    has err "there is no control"
    [ ! -e ran ]
}

test_an_added_solver_is_checked() {
    old_results --solver bfs
    expect 1 holedox bench --json --extend old.jsonl --external 'x=echo 99'
    outcomes x 0,0,0,0,0,12
}

test_extended_shards_merge() {
    some_puzzles 7
    local i
    for i in 1 2; do
        expect 0 holedox bench --solver bfs --shard $i/2 --output $i.jsonl some.poj
        expect 0 holedox bench --extend $i.jsonl --solver auto --output more$i.jsonl
    done
    expect 0 holedox merge --output all.jsonl more1.jsonl more2.jsonl
    expect 0 holedox bench --solver bfs --solver auto --output whole.jsonl some.poj
    same_runs all.jsonl whole.jsonl
    controls all.jsonl 'map(.puzzles >= 3)' '[true]'
}

test_released_results_can_be_extended() {
    expect 0 holedox bench --json --extend "$SOURCE_DIR/tests/data/released/results.jsonl" \
        --output new.jsonl --solver added=auto
    yields '.solvers[-1] | [.name, .solved > 0, .wrong]' '["added",true,0]'
}

test_mistakes_are_refused() {
    old_results --solver bfs
    head -n -2 old.jsonl >cut.jsonl
    ln -s old.jsonl link.jsonl
    local options message
    while IFS='|' read -r options message; do
        # shellcheck disable=SC2086 # the options are words
        expect 2 holedox bench --output new.jsonl $options </dev/null
        has err "$message"
    done <<'END'
--extend old.jsonl|needs a solver to add
--extend old.jsonl --solver bfs|two solvers are named 'bfs'
--extend old.jsonl --solver auto some.poj|runs the stored instances
--extend old.jsonl --solver auto --timeout 3|the time limit is 20 s, not 3 s
--extend old.jsonl --solver auto --control bsf|bfs
--extend old.jsonl --solver auto --shard 1/2|takes no --shard
--extend old.jsonl --solver auto --overwrite --output link.jsonl|needs another file
--extend cut.jsonl --solver auto|is unfinished
--extend some.poj --solver auto|not a results file
--extend - --solver auto|not a pipe
--control bfs some.poj|is for --extend
END
    cmp old.jsonl kept
    [ ! -e new.jsonl ]
    expect 0 holedox bench --extend old.jsonl --solver auto --timeout 20
}

run_tests
