#!/bin/bash
# shellcheck source=tests/cli/check_lib.bash
. "$(dirname "$0")/check_lib.bash"

SMALL=(--count 100 --rows 1-5 --cols 1-5)

planted() {
    plugin planted tests/faulty/plugins.c "$@"
}

test_every_registered_heuristic_keeps_its_promise() {
    expect 0 holedox audit --count 600 --states 5000
    has out "Each heuristic is as it declares"
    has out "distance dominates zero, manhattan"
}

# The head has 6 cells, at distances 4 3 2 1 0 and 4. Manhattan is exact in all but the first.
test_the_figures_of_a_small_puzzle() {
    printf '3 3\n@#1\n...\n##.\n' >small.grid
    expect 0 holedox audit --heuristic zero --heuristic manhattan --heuristic distance small.grid
    has out "Puzzles: 1. States: 6. Dead ends: 0."
    awk '$2 == "yes" { print $1, $4, $6 }' out >figures
    equals figures "$(printf 'zero 0%% 5\nmanhattan 90%% 1\ndistance 100%% 0')"
}

test_the_figures_as_json() {
    needs jq
    printf '3 3\n@#1\n...\n##.\n' >small.grid
    expect 0 holedox audit --json --heuristic manhattan --heuristic distance small.grid
    jq -c '[.states, (.heuristics[] | .name, .ok, .share, .must_expand, .dead_ends_seen, .dominates)]' out >figures
    equals figures '[6,"manhattan",true,0.9,1,null,[],"distance",true,1,0,null,["manhattan"]]'
    planted -DHEURISTIC=doubled
    expect 1 holedox audit --json --plugin planted.so --heuristic planted "${SMALL[@]}"
    jq -c '.heuristics[0] | [.ok, .admissible, .overestimate.estimate, .overestimate.distance]' out >figures
    equals figures '[false,false,2,1]'
    jq -c '.heuristics[0].overestimate.state' out | holedox solve --bare >answer
    equals answer 1
}

test_an_overestimate_is_drawn() {
    planted -DHEURISTIC=doubled
    expect 1 holedox audit --plugin planted.so --heuristic planted --heuristic zero "${SMALL[@]}"
    has out "FAIL planted is not admissible: it estimates 2 here, where the true distance is 1."
    [ "$(grep -cE '^ +(@ H|H @|H|@)$' out)" -ge 1 ]
    lacks out "planted dominates"
    expect 1 holedox check "${SEARCH[@]}" --plugin planted.so --shrink-seconds 0
    has out "FAIL astar:heuristic=planted: wrong answer"
}

test_inconsistency_is_a_fault_only_if_denied() {
    planted -DHEURISTIC=patchy
    expect 1 holedox audit --plugin planted.so --heuristic planted "${SMALL[@]}"
    has out "FAIL planted is not consistent"
    lacks out "not admissible"
    planted -DHEURISTIC=patchy -DCONSISTENT=false
    expect 0 holedox audit --plugin planted.so --heuristic planted "${SMALL[@]}"
    has out "planted is not consistent"
}

test_the_engine_is_exact_with_an_inconsistent_heuristic() {
    planted -DHEURISTIC=patchy -DCONSISTENT=false
    expect 0 holedox check --plugin planted.so --count 1000 --rows 1-8 --cols 1-8 --length 1-5 \
        --expansions 1000000 \
        --solver astar:heuristic=planted --solver astar:heuristic=planted,ties=shallow,bound=on
    has out "ok   astar:heuristic=planted: right on 1000 puzzles"
}

test_a_crash_or_hang_is_the_heuristics_fault() {
    planted -DHEURISTIC=crashes
    ASAN_OPTIONS=detect_leaks=0 expect 1 holedox audit --plugin planted.so "${SMALL[@]}"
    has out "FAIL planted crashed here: Segmentation fault"
    has out "distance dominates"
    planted -DHEURISTIC=hangs
    ASAN_OPTIONS=detect_leaks=0 expect 1 holedox audit --plugin planted.so --timeout 1 "${SMALL[@]}"
    has out "FAIL planted took more than 1 s"
}

test_large_puzzles_are_left_out_and_counted() {
    printf '1 2\n@1\n3 3\n@..\n...\n..1\n' >two.grid
    expect 0 holedox audit --states 5 two.grid
    has out "Left out, with more than 5 states: 1."
    expect 2 holedox audit --states 1 two.grid
    has err "--states"
}

test_bad_names_and_versions() {
    expect 2 holedox audit --heuristic manhatan
    has err manhattan
    planted
    expect 2 holedox audit --plugin planted.so
    has err version
}

test_the_example_plugins_work_in_every_command() {
    plugin detour examples/detour.c
    plugin trail examples/trail.c
    local plugins=(--plugin detour.so --plugin trail.so)
    printf '2 3\n@#1\n..2\n' >turn.grid
    printf '3 3\n@#1\n...\n##.\n' >>turn.grid
    for solver in trail astar:heuristic=detour; do
        expect 0 holedox solve "${plugins[@]}" --solver "$solver" --bare turn.grid
        equals out "$(printf -- '-1\n4')"
    done
    expect 0 holedox audit "${plugins[@]}" --heuristic detour --heuristic manhattan "${SMALL[@]}"
    has out "detour dominates manhattan"
    expect 0 holedox check "${plugins[@]}" --count 300 --rows 1-7 --cols 1-7 --expansions 1000000
    has out "ok   trail: right on 300 puzzles"
    has out "ok   astar:heuristic=detour: right on 300 puzzles"
    expect 0 holedox bench "${plugins[@]}" --solver trail --solver astar:heuristic=detour \
        --rounds 1 turn.grid
}

test_the_library_example() {
    # shellcheck disable=SC2086 # the flags are words, and bring any sanitizers
    compile ${CFLAGS:-} -o solve "$SOURCE_DIR/examples/solve.c" -L"$BUILD_DIR/.libs" -lholedox
    printf '1 3\n@.1\n1 3\n@#1\n' >two.grid
    LD_LIBRARY_PATH=$BUILD_DIR/.libs expect 0 ./solve <two.grid
    equals out "$(printf '2 moves: LL\nno way out')"
}

test_braces_list_heuristics() {
    plugin nearby examples/nearby.c
    expect 0 holedox audit --plugin nearby.so --heuristic 'nearby:radius={1,2}' --count 20 --json
    [ "$(jq -c '[.heuristics[].name]' out)" = '["nearby:radius=1","nearby:radius=2"]' ]
    expect 2 holedox audit --plugin nearby.so --heuristic 'nearby:radius={1,2'
}

run_tests
