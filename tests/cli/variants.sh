#!/bin/bash
# Inexact solvers, and plug-ins with options.
# shellcheck source=tests/cli/check_lib.bash
. "$(dirname "$0")/check_lib.bash"

blocked_puzzles() {
    holedox gen --count "$1" --rows 9 --cols 9 --length 10-14 --filter unsettled >some.poj 2>/dev/null
}

# runs FILTER: what jq makes of the list of runs in run.jsonl.
runs() {
    jq -sc "map(select(.type == \"run\")) | $1" run.jsonl >facts
}

test_the_bounds_hold_and_check_catches_a_broken_one() {
    slow
    needs jq
    expect 0 "$SOURCE_DIR/tests/perf/variants" "$BUILD_DIR" 1000
    lacks out MISSED
}

test_a_beam_says_unsolvable_only_if_it_dropped_nothing() {
    printf '3 5\n@#...\n##.1.\n##...\n' >walled.grid
    expect 4 holedox solve --solver beam:width=1,heuristic=manhattan --bare walled.grid
    equals out '?'
    has err 'that its beam kept'
    for solver in beam:width=9 greedy: focal: anytime: astar:weight=2; do
        expect 0 holedox solve --solver $solver,heuristic=manhattan --bare walled.grid
        equals out -1
    done
}

test_anytime_keeps_its_best_solution_at_a_limit() {
    needs jq
    blocked_puzzles 200
    expect 0 holedox bench --rounds 1 --solver anytime --expansions 60 --output run.jsonl some.poj
    runs 'map(select(.improvements)) | [
        any(.improvements | length > 1), any(.lower < .upper), all(.lower > 0),
        all(.improvements[-1][1] == .upper),
        all(.improvements | map(.[1]) == (map(.[1]) | unique | reverse))]'
    equals facts '[true,true,true,true,true]'
}

test_an_inadmissible_heuristic_proves_nothing_in_any_order() {
    needs jq
    plugin modest tests/plugins/modest.c
    blocked_puzzles 60
    expect 0 holedox bench --rounds 1 --plugin modest.so --output run.jsonl some.poj \
        --solver '{astar:weight=2,greedy:,focal:,beam:,anytime:},heuristic=twice'
    runs 'map(select(.upper) | .lower // 0) | [length > 100, max]'
    equals facts '[true,0]'
}

test_ties_and_reopenings_leave_the_earlier_layers_alone() {
    needs jq
    plugin planted tests/faulty/plugins.c -DHEURISTIC=patchy -DCONSISTENT=false
    holedox gen --count 200 --length 2-5 >some.poj
    expect 0 holedox bench --rounds 1 --plugin planted.so --output run.jsonl some.poj \
        --solver 'astar:heuristic=planted,ties={deep,shallow,fifo}'
    runs 'group_by(.puzzle) | [any(map(.reopened) | unique | length > 1),
        all(map(.expanded_before_last_layer) | unique | length == 1 and .[0] >= 0)]'
    equals facts '[true,true]'
}

test_weights_and_widths_have_ranges() {
    expect 2 holedox solve --solver astar:weight=0.5
    has err 'weight takes a number from 1'
    expect 2 holedox solve --solver astar:weight=nan
    expect 2 holedox solve --solver beam:width=0
    expect 2 holedox solve --solver greedy:weight=2
    has err 'the options of greedy are: heuristic, ties, reopen, forget'
}

test_a_plugin_has_typed_options() {
    plugin wrapper tests/plugins/wrapper.c
    expect 0 holedox list --plugin wrapper.so
    has out 'mood=willing: Whether it gives up after two puzzles (willing | tiring)'
    expect 2 holedox solve --plugin wrapper.so --solver wrapper:mood=glum
    has err "unknown value 'glum' for mood"
    expect 2 holedox solve --plugin wrapper.so --solver wrapper:weight=101
    expect 2 holedox solve --plugin wrapper.so --solver wrapper:ties=deep
    has err 'the options of wrapper are: weight, claim, mood'
    plugin spoilt tests/plugins/wrapper.c '-DPRESET="heavy"'
    expect 2 holedox list --plugin spoilt.so
    has err "spoilt.so: weight takes a number from 1 to 100, not 'heavy'"
}

test_a_heuristics_option_gives_way_to_the_solvers() {
    needs jq
    plugin wrapper tests/plugins/wrapper.c
    printf '1 3\n@.1\n' >line.grid
    expect 0 holedox bench --rounds 1 --plugin wrapper.so --output run.jsonl line.grid \
        --solver astar:constant.weight=7,heuristic=constant,weight=2 \
        --solver greedy:heuristic=constant,weight=9 --solver greedy:heuristic=constant
    runs 'sort_by(.solver) | map(.initial_estimate)'
    equals facts '[7,9,1]'
}

test_a_plugin_keeps_state_and_reports_improvements() {
    needs jq
    plugin wrapper tests/plugins/wrapper.c
    printf '1 3\n@.1\n%.0s' 1 2 3 >lines.grid
    expect 4 holedox solve --plugin wrapper.so --solver wrapper:mood=tiring --bare lines.grid
    equals out "$(printf '2\n2\n?')"
    expect 0 holedox bench --rounds 1 --plugin wrapper.so --solver wrapper --output run.jsonl lines.grid
    runs 'map(.improvements[][1]) | unique'
    equals facts '[2]'
}

test_a_plugin_keeps_a_name_that_a_solver_took_later() {
    plugin greedy tests/plugins/wrapper.c '-DNAME="greedy"'
    expect 0 holedox solve --plugin greedy.so --solver greedy:mood=tiring /dev/null
    plugin bfs tests/plugins/wrapper.c '-DNAME="bfs"'
    expect 2 holedox list --plugin bfs.so
    has err "there is already a solver named 'bfs'"
    plugin focal tests/plugins/wrapper.c '-DNAME="focal"' '-DPRESET="50"'
    blocked_puzzles 100
    expect 1 holedox bench --rounds 1 --plugin focal.so --solver focal some.poj
    has out 'answered'
    lacks out 'by its promise'
}

test_the_examples_build_on_the_library() {
    needs jq
    plugin deepening examples/deepening.c
    plugin nearby examples/nearby.c
    local plugins=(--plugin deepening.so --plugin nearby.so)
    expect 0 holedox check "${plugins[@]}" --count 200 --rows 1-6 --cols 1-6 --length 1-8 \
        --solver 'deepening:growth={1,2}' --solver deepening:heuristic=nearby,radius=99 \
        --solver astar:heuristic=nearby,forget=on
    has out 'deepening:growth=1: right on 200 puzzles'
    has out 'deepening:growth=2: keeps its promise on 200 puzzles'
    expect 0 holedox audit "${plugins[@]}" --count 100 --json --heuristic nearby:radius=0 \
        --heuristic nearby:radius=99 --heuristic distance --heuristic turn
    jq -c '[.heuristics[0, 1] | .equals]' out >facts
    equals facts '[["distance"],["turn"]]'
}

run_tests
