#!/bin/bash
# What was written for the first release, or by it, keeps working. tests/data/released holds its
# header, and files that the releases made; none of them may ever change.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"
OLD=$SOURCE_DIR/tests/data/released

# Against the old header it tests the binary interface, and against today's the source's.
compile_with() {
    # shellcheck disable=SC2086 # lists of words
    ${CC:-cc} ${CFLAGS:-} -Wall -Wextra -Werror -I"$1" "${@:2}"
}

test_its_plugin_loads() {
    for headers in "$OLD" "$SOURCE_DIR/src"; do
        compile_with "$headers" -shared -fPIC -o old.so "$OLD/plugin.c"
        expect 0 holedox bench --json --rounds 1 --plugin old.so --solver delegate \
            --solver astar:heuristic=rows "$OLD/puzzles.jsonl"
        yields '[.answers.confirmed, .solvers[].promise]' '[12,"exact","exact"]'
    done
}

test_its_program_prints_the_same() {
    [ -e "$BUILD_DIR/.libs/libholedox.so.0" ] || skip "the shared library was not built"
    for headers in "$OLD" "$SOURCE_DIR/src"; do
        compile_with "$headers" -o program "$OLD/program.c" -L"$BUILD_DIR/.libs" -lholedox
        LD_LIBRARY_PATH=$BUILD_DIR/.libs ./program <"$OLD/puzzles.jsonl" | cmp - "$OLD/program.txt"
    done
}

test_its_seeds_draw_the_same() {
    holedox gen --count 12 --seed 3 --rows 6-9 --cols 6-9 --filter unsettled --answers |
        cmp - "$OLD/puzzles.jsonl"
    holedox gen --hard-for astar-distance --budget 200000 --rows 5-8 --cols 5-8 --seed 3 |
        cmp - "$OLD/hard.poj"
}

test_its_results_give_the_same_counts() {
    local counts='[.puzzles, (.solvers[] | [.name, .solved, .unsolvable, .expanded, .par2])]'
    expect 0 holedox report --json "$OLD/results.jsonl"
    yields "$counts" "$(jq -c "$counts" "$OLD/summary.json")"
    yields .answers.confirmed 12
    yields '.solvers[2].metrics.expanded' null
    holedox report --format csv "$OLD/results.jsonl" | cut -d, -f1-21 | cmp - "$OLD/runs.csv"
}

test_the_second_releases_files_open() {
    expect 0 holedox verify --require-proof "$OLD/certificates.jsonl" "$OLD/puzzles.jsonl"
    [ "$(grep -c ^ok out)" = 12 ]
    expect 0 holedox report --json "$OLD/extended.jsonl"
    yields '[.answers.confirmed, (.extensions | length), .solvers[].promise]' '[12,1,"exact",2,"exact"]'
}

test_its_results_resume_and_compare() {
    head -n -30 "$OLD/results.jsonl" >resumed.jsonl
    cp "$OLD/suite.ini" .
    expect 0 holedox bench --suite suite.ini --resume --output resumed.jsonl
    expect 0 holedox compare "$OLD/results.jsonl" resumed.jsonl
    lacks out "Not matched"
}

run_tests
