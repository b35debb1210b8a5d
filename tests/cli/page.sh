# shellcheck shell=bash
# The page as a file, and the plots. browser.sh uses the page.
# shellcheck source=tests/cli/page_lib.bash
. "$(dirname "$0")/page_lib.bash"

# rows FILE COLUMN...: those columns of a plot's data, on one line.
rows() {
    grep -v '^#' "$1" | sed 's/ #.*//' | cut -d' ' -f "$2" | xargs >columns
}

page_data() {
    needs jq
    sed -n '/id="data">/,/<\/script>/p' "$1" | sed 's/.*id="data">//; s/<\/script>.*//' >data
}

test_the_page_has_its_parts_in_order() {
    needs gnuplot
    save_results
    expect 0 holedox report --html r.html r.jsonl
    grep -oE '<(table|figure|h2) id="[^"]*' r.html | cut -d'"' -f2 |
        grep -vE '^(about|by)-|-(par2|nodes|coverage|feature)-' | xargs >parts
    equals parts "ranking ranks explore cactus profile speedup growth-length-1 growth-size-1 \
family portfolio contributions summary solvers comparisons families hardest provenance"
    has r.html '>boards 7 × 7<'
    has r.html '>length 2<'
    has r.html '<pre>holedox bench --rounds 2'
    grep -m1 '<header><h3>' r.html | grep -q 'size-2-3[0-3]'
    ! sed '/<script/,$d' r.html | grep Thinned || fail "nothing is thinned"
    [ -z "$(grep -oE " id=['\"][^'\"]*" r.html | sort | uniq -d)" ]
}

test_a_swept_value_is_an_axis_with_counts() {
    needs gnuplot
    needs jq
    save_sweeps
    expect 0 holedox report --plots plots sweeps.jsonl
    rows plots/sweep-parameter-1.dat 1,8
    equals columns '0.1 10 0.2 20 0.3 30'
    has plots/sweep-parameter-1.svg '10 to 30 puzzles a point'
    rows plots/growth-length-nodes-1.dat 1,8
    equals columns '4 8 5 8 8 8'

    expect 0 holedox report --json --where stones=0.2 sweeps.jsonl
    grep '^0.2 ' plots/sweep-parameter-coverage-1.dat >row
    jq -e --argjson share "$(cut -d' ' -f2 row)" \
        '.solvers[0] | (.solved + .unsolvable) / 20 - $share | fabs < 1e-6' out
    expect 0 holedox report --json sweeps.jsonl
    rows plots/sweep-option-quality-1.dat 1,2
    jq -e --argjson rows "[$(tr ' ' , <columns)]" '[$rows[0, 2, 4]] == [1, 1.5, 3] and
        ([[$rows[1, 3, 5]], [.solvers[1, 2, 3].quality]] | transpose | all(.[0] - .[1] | fabs < 1e-6))' out
}

test_a_curve_mixes_nothing() {
    cat >two.ini <<'END'
[suite]
version = 1
rounds = 1
solver = auto
[puzzles drawn]
family = scatter
size = 12
length = 2-4
count = 60
[puzzles chosen]
family = scatter
size = 12
length = 4 8
filter = unsettled
count = 5
END
    needs gnuplot
    expect 0 holedox bench --suite two.ini --output r.jsonl
    expect 0 holedox report --plots plots r.jsonl
    rows "$(grep -l 'scatter in chosen' plots/growth-length-?.gp | sed 's/gp$/dat/')" 1,3
    equals columns '4 5 8 5'
    rows "$(grep -l 'scatter in drawn' plots/growth-length-?.gp | sed 's/gp$/dat/')" 3
    [ $(($(tr ' ' + <columns))) = 60 ]

    # Boards of any size, from a file that does not say how they were drawn.
    holedox gen --count 60 >any.poj
    expect 0 holedox bench --rounds 1 --solver auto --output any.jsonl any.poj
    expect 0 holedox report --plots any any.jsonl
    [ ! -e any/growth-length-1.dat ]

    holedox gen --count 3 --rows 9 --cols 9 --length 3 >short.poj
    holedox gen --count 4 --rows 9 --cols 9 --length 6 >long.poj
    expect 0 holedox bench --rounds 1 --solver auto --output files.jsonl short.poj long.poj
    expect 0 holedox report --plots files files.jsonl
    rows files/growth-length-1.dat 1,3
    equals columns '3 3 6 4'
}

test_quality_has_its_plots_only_with_an_inexact_solver() {
    slow
    needs gnuplot
    needs jq
    save_sweeps
    expect 0 holedox report --json --plots plots sweeps.jsonl
    sed -n '/Pareto front, from/,$p' plots/pareto.dat | sed -n 's/^[0-9].* # //p' | sort >front
    jq -r '.solvers[] | select(.pareto).name' out | sort | cmp - front
    # In the end, a solver holds what it ended with.
    sed -n '/# greedy$/,/^$/p' plots/anytime.dat | grep '^[0-9]' | tail -n 1 >row
    jq -e --argjson last "$(cut -d' ' -f2 row)" '.solvers[4].quality - $last | fabs < 1e-5' out
    save_results
    expect 0 holedox report --plots exact r.jsonl
    [ -e exact/growth-length-nodes-1.svg ]
    [ -z "$(find exact -name 'pareto*' -o -name 'anytime*' -o -name '*quality*')" ]
}

test_one_plot_can_be_asked_for_and_says_what_was_selected() {
    needs gnuplot
    save_results
    expect 0 holedox report --plots plots --plot cactus --plot 'scatter-t*' --where family=sweep r.jsonl
    (cd plots && echo *.svg) >names
    equals names 'cactus.svg scatter-time-2.svg'
    has plots/cactus.svg 'Only family=sweep'
    expect 2 holedox report --plots none --plot cactus --plot pareto r.jsonl
    has err "no plot 'pareto'; the first of each kind is: cactus, profile,"
    [ ! -e none ]
    expect 2 holedox report --plot cactus r.jsonl
}

test_plots_show_a_problem_s_parameters_metrics_and_features() {
    needs gnuplot
    save_values
    expect 0 holedox report --plots plots --where weight=0-1.5 values.jsonl
    # The weights are 1 to 6, and an effort is a weight's square over 8, plus the parameter.
    rows plots/sweep-option-metric1-1.dat 1,2
    equals columns '1 2.5625 2 3.5625'
    rows "$(grep -l "xlabel .weight" plots/growth-feature-metric1-?.gp | sed 's/gp$/dat/')" 1,2
    equals columns '0.25 0.125 0.5 0.5 0.75 1.125 1 2 1.25 3.125 1.5 4.5'
    has plots/scatter-metric1-2.svg 'effort: near-1'
    has plots/pareto.svg 'Quality on 6 instances'
    ! grep -il puzzle plots/* || fail "instances are called puzzles"
}

test_plots_take_a_size() {
    needs gnuplot
    save_results
    expect 0 holedox report --plots plots --plot-size 4x3in r.jsonl
    [ "$(cat plots/*.svg | grep -o 'viewBox="[^"]*"' | sort -u)" = 'viewBox="0 0 384 288"' ]
    expect 0 holedox report --plots plots --plot-size 240x160 r.jsonl
    has err 'pixels high'
    expect 2 holedox report --plots plots --plot-size 4x3 r.jsonl
    has err 'counts pixels'
}

test_a_failing_gnuplot_costs_no_earlier_plot() {
    needs gnuplot
    save_results
    expect 0 holedox report --plots plots r.jsonl
    cp -r plots before
    mkdir broken
    # It draws two plots, and stops in the third as if all were well.
    cat >broken/gnuplot <<END
#!/bin/sh
echo >>calls
[ "\$(wc -l <calls)" -lt 3 ] && exec $(command -v gnuplot) "\$@"
echo '<svg'
END
    chmod +x broken/gnuplot
    PATH=$PWD/broken:$PATH expect 5 holedox report --plots plots --plot-size 500 r.jsonl
    has err 'no whole svg image'
    diff -r before plots
}

test_the_commands_run_a_program_and_a_plug_in_alone() {
    open_board small 5 2 5 >p.jsonl
    open_board small 5 3 4 >>p.jsonl
    expect 0 "${CC:-cc}" -shared -fPIC -I"$SOURCE_DIR/src" -o "my plugin.so" \
        "$SOURCE_DIR/tests/data/released/plugin.c"
    expect 0 holedox bench --rounds 1 --output "it's.jsonl" --plugin "./my plugin.so" \
        --solver delegate \
        --external "a b=holedox solve --solver 'bfs'" --promise 'a b=1.5' p.jsonl
    expect 0 holedox report --html r.html "it's.jsonl"
    page_data r.html
    expect 0 sh -c "$(jq -r '.solvers[0].command + " --id small-3-4 " + .results' data)"
    has out ': 5 '
    expect 0 sh -c "$(jq -r '.solvers[1].command + " --json --id small-3-4 " + .results' data)"
    jq -e '.puzzles == 1 and [.solvers[] | .name, .solved] == ["a b", 1]' out
    expect 0 sh -c "$(sed -n '/To repeat it/{n;s/<[^>]*>//g;s/&#39;/'"'"'/g;p}' r.html) --json"
    jq -e '[.solvers[] | .name, .solved] == ["delegate", 2, "a b", 2]' out
}

test_a_large_page_says_what_it_thinned() {
    slow
    local padding
    printf -v padding '%04000d' 0
    needs jq
    holedox gen --count 3000 --rows 5 --cols 5 --length 3 --format jsonl |
        jq -c --arg padding "$padding" '.id = $padding + .id' >p.jsonl
    expect 0 holedox bench --rounds 1 --output r.jsonl --solver bfs --solver auto p.jsonl
    expect 0 holedox report --html r.html --plots plots r.jsonl
    [ "$(wc -c <r.html)" -lt 10000000 ]
    page_data r.html
    has r.html "Thinned to $(jq '.ids | unique | length' data) of 3000 puzzles"
    has plots/scatter-time-2.gp "thinned to $(grep -c '^[0-9]' plots/scatter-time-2.dat) of 3000 points"
}

run_tests
