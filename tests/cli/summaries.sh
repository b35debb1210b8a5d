# shellcheck shell=bash
# The summary, the exports and compare under problems other than the snake.
# shellcheck source=tests/cli/report_lib.bash
. "$(dirname "$0")/report_lib.bash"

# Instances hold the numbers from -9 to 10. The checker fails on 3 once the file "broken" exists.
write_problem() {
    local n
    mkdir set
    for n in $(seq -9 10); do echo "$n" >"set/n$n.txt"; done
    cat >p.ini <<'EOF'
[problem]
version = 1
files = *.txt
goal = maximize
answer = ^value (.*)
checker = if [ -e "$BROKEN" ] && grep -qx 3 {instance}; then exit 7; fi
metric.gain = ^gain (.*)
features = awk '{ print "x=" $1 / 7 }' {instance}
EOF
    export BROKEN=$PWD/broken
    cat >solver.awk <<'EOF'
{ print "value", $1 - k - 0.5; print "gain", -($1 + 10) / 1000 / k }
EOF
}

# save STATUS FILE K: the solvers are a, with that parameter, and b, with 2.
save() {
    expect "$1" holedox bench --problem ./p.ini --rounds 1 --output "$2" --promise a=legal \
        --promise b=legal --external "a=awk -v k=$3 -f solver.awk" \
        --external 'b=awk -v k=2 -f solver.awk' set
}

test_no_view_speaks_of_the_snake() {
    local format
    write_problem
    save 0 r.jsonl 1
    mv out all
    for format in text markdown latex paper-latex paper-markdown; do
        holedox report --format "$format" r.jsonl >>all
    done
    holedox compare r.jsonl r.jsonl >>all
    has all '20 instances'
    ! grep -iwE 'puzzles?|nodes?|moves?|length|start-up|nan|inf' all || fail "those words are there"
}

test_negative_metrics_and_features_work() {
    write_problem
    save 0 r.jsonl 1
    expect 0 holedox report --metric gain r.jsonl
    has out 'scores -0.00525 against -0.0105'
    expect 0 holedox report --json --metric gain --by x r.jsonl
    holds '[.ranking[] | [.solver, .rank, .first_share]] == [["a", 1, 1], ["b", 2, 0]]'
    holds '[.by_x[] | [.name, .puzzles]] == [["-1.3..0", 10], ["0.14..1.5", 10]]'
    local row
    for row in -1.3..0:10 0.14..1.5:10 -1--0.5:4 ..-1:3 1..:4; do
        expect 0 holedox report --json --where "x=${row%:*}" r.jsonl
        holds ".puzzles == ${row#*:}"
    done
    expect 0 holedox report --format csv r.jsonl
    [ "$(grep '^a,.*/n-9' out | cut -d, -f11,22,23)" = -10.5,-10.5, ]
}

test_a_failed_checker_comes_first_and_passes_nothing() {
    write_problem
    save 0 old.jsonl 1
    touch broken
    save 5 new.jsonl 3
    sed -n 3p out | grep -q '^The CHECKER FAILED on 1 instance'
    lacks out 'The answers'
    expect 5 holedox report --json new.jsonl
    holds '.answers.checker_failed == 1 and .solvers[0].checker_failed == 1'
    expect 5 holedox report --format csv new.jsonl
    [ "$(grep -c ',checker_failed,' out)" = 2 ]
    expect 5 holedox compare old.jsonl new.jsonl
    has out 'UNDECIDED'
    has out 'a now has a worse answer on 19 instances'
}

test_a_few_files_are_judged_by_their_runs() {
    local round name
    echo solver,instance,round,seconds >runs.csv
    for round in 1 2 3; do
        for name in 1 2 3; do
            printf '%s\n' "a,$name,$round,$name.$round" "b,$name,$round,$((3 * name)).$round"
        done
    done >>runs.csv
    expect 0 holedox import --timeout 20 --output r.jsonl runs.csv
    expect 0 holedox report --json r.jsonl
    holds '.unit == "run" and .comparisons[0].verdict == "slower" and .ranking[1].rank == 2'
    expect 0 holedox report r.jsonl
    has out 'a ranks first on these 3 instances.'
}

test_hyperfine_gets_the_rounds_of_a_single_input() {
    expect 0 holedox bench --problem command --rounds 7 --external a=true --output r.jsonl
    expect 0 holedox report --format hyperfine r.jsonl
    holds '.results[0] | (.times | length) == 7 and .stddev >= 0'
}

test_a_small_group_has_no_places() {
    open_board small 3 2 3 >p.jsonl
    expect 0 holedox bench --expansions 1 --output r.jsonl --solver bfs --solver astar p.jsonl
    expect 0 holedox report --by family r.jsonl
    has out 'too few to rank'
    lacks out '(1'
}

test_a_label_mentions_nobody() {
    expect 0 holedox bench --problem command --rounds 1 --external @all=true --output r.jsonl
    expect 0 holedox report --format markdown r.jsonl
    has out '@&#8203;all'
    lacks out @all
}

run_tests
