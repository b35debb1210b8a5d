# shellcheck shell=bash
# shellcheck source=tests/cli/report_lib.bash
. "$(dirname "$0")/report_lib.bash"

test_prints_what_bench_printed() {
    save_results
    mv out bench.txt
    expect 0 holedox report r.jsonl
    cmp out bench.txt
    expect 0 holedox report --json --baseline astar-distance - <r.jsonl
    holds '.comparisons[0] | .solver == "bfs" and .baseline == "astar-distance"'
    expect 2 holedox report --baseline astar r.jsonl
    has err astar-distance
    expect 2 holedox report --format cvs r.jsonl
    has err 'csv, markdown, latex, hyperfine, gbench'
    expect 2 holedox report --json --format csv r.jsonl
    expect 2 holedox report p.jsonl
    expect 2 holedox report
}

test_csv_has_a_row_a_run_and_no_time_for_a_timeout() {
    save_results
    expect 0 holedox report --format csv r.jsonl
    [ "$(wc -l <out)" = $((1 + 2 * 12 * 2 - 4)) ]
    [ "$(awk -F, '{ print NF }' out | sort -u)" = "$(head -n 1 out | tr , '\n' | wc -l)" ]
    [ "$(grep -c ',timeout,,0,,,,,,,,,,[0-9]*,,*[0-9][0-9]*,' out)" = 4 ]
    grep -qE '^bfs,1,sweep-2-3,sweep,7,7,2,strict,2,solved,3,0,0\.[0-9]{9},' out
}

test_hyperfine_compares_like_with_like() {
    save_results
    expect 0 holedox report --format hyperfine r.jsonl
    has err 'left out'
    holds '[.results[].command] == ["bfs", "astar-distance"]'
    holds 'all(.results[]; (.times | length) == 8 and .min == (.times | min) and
        ((.times | add / 8) / .mean - 1 | fabs) < 1e-9 and .stddev >= 0 and .user >= 0)'
}

test_gbench_has_every_member_in_every_row() {
    needs jq
    save_results
    jq -c 'if .type == "puzzle" then .id = "same" else . end' r.jsonl >same.jsonl
    expect 0 holedox report --format gbench same.jsonl
    holds '.benchmarks | length == 32 and (map(.name) | unique | length) == 16'
    holds '[.benchmarks[].name | sub("^[^/]*"; "")] | .[:16] == .[16:]'
    holds 'all(.benchmarks[]; .iterations == 1 and .threads == 1 and .time_unit == "ns" and
        .real_time > 0 and .cpu_time >= 0)'
    holds '[.benchmarks[:4][].repetition_index] == [0, 1, 0, 1]'
}

test_a_wrong_answer_comes_first() {
    open_board small 3 2 3 >p.jsonl
    expect 1 holedox bench --rounds 1 --output r.jsonl --solver bfs \
        --external 'bad=cat >/dev/null; echo 99' p.jsonl
    expect 1 holedox report --html r.html --format markdown r.jsonl
    head -n 1 out | grep -q 'FAULT.*bad is WRONG'
    grep -m1 '<p>' r.html | grep -q 'role="alert"><p>bad is WRONG'
    sed -n '/id="faults"/,/id="provenance"/p' r.html >faults
    has faults '<svg'
    has faults '<td>99</td><td>wrong</td>'
    expect 1 holedox report --format csv r.jsonl
    grep -q '^bad,.*,wrong,99,1,,,' out
}

test_everything_timed_out() {
    open_board small 9 2 9 >p.jsonl
    expect 0 holedox bench --expansions 1 --output r.jsonl --solver bfs --solver astar p.jsonl
    expect 0 holedox report --html r.html --plots plots --format hyperfine r.jsonl
    holds '.results == []'
    has err 'nothing to plot'
    lacks r.html '<figure'
    has r.html 'Cactus plot: needs'
    for format in csv markdown latex gbench; do
        expect 0 holedox report --format "$format" r.jsonl
        ! grep -iwE 'nan|inf' out r.html || fail "a figure that does not exist is printed"
    done
    holds '.benchmarks == []'
}

test_plots_can_be_drawn_again_and_edits_are_kept() {
    needs gnuplot
    open_board small 5 2 5 >p.jsonl
    expect 0 holedox bench --rounds 1 --output r.jsonl --solver bfs p.jsonl
    local folder="it's a \`folder\`"
    expect 0 holedox report --plots "$folder" --plot-format pdf r.jsonl
    head -c 4 "$folder/cactus.pdf" | grep -q '%PDF'
    expect 0 holedox report --plots "$folder" --plot-format png r.jsonl
    head -c 4 "$folder/cactus.png" | grep -qa PNG
    expect 0 holedox report --plots "$folder" r.jsonl
    mv "$folder/cactus.svg" first.svg
    (cd "$folder" && timeout 20 gnuplot --default-settings cactus.gp)
    cmp first.svg "$folder/cactus.svg"

    sed -i 's/Puzzles finished/Instances/' "$folder/cactus.gp"
    expect 2 holedox report --plots "$folder" r.jsonl
    has err 'has been edited'
    has "$folder/cactus.gp" Instances
}

test_without_gnuplot_the_rest_works() {
    save_results
    expect 0 env PATH=/nonexistent "$BUILD_DIR/holedox" report --html r.html r.jsonl
    has err gnuplot-nox
    has r.html 'id="solvers"'
    has r.html 'id="provenance"'
    expect 5 env PATH=/nonexistent "$BUILD_DIR/holedox" report --plots plots r.jsonl
    has err gnuplot-nox
    has plots/family.gp family.dat
    has plots/family.dat '# sweep'

    mkdir broken
    printf '#!/bin/sh\necho no such terminal >&2\nexit 1\n' >broken/gnuplot
    chmod +x broken/gnuplot
    cp r.html before.html
    PATH=$PWD/broken:$PATH expect 5 holedox report --html r.html r.jsonl
    has err 'gnuplot failed: no such terminal'
    cmp r.html before.html
}

test_results_are_never_replaced_by_a_page() {
    save_results
    cp r.jsonl copy.jsonl
    expect 2 holedox report --html r.jsonl r.jsonl
    expect 2 holedox report --html copy.jsonl r.jsonl
    cmp r.jsonl copy.jsonl
    has r.jsonl holedox-results
    expect 5 env PATH=/nonexistent "$BUILD_DIR/holedox" report --html /dev/full r.jsonl
    expect 5 sh -c 'holedox report --format gbench r.jsonl >/dev/full'
}

run_tests
