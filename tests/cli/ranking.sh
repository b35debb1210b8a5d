# shellcheck shell=bash
# Ranks here are by nodes, which are the same on every machine.
# shellcheck source=tests/cli/report_lib.bash
. "$(dirname "$0")/report_lib.bash"

save_sweep() {
    cat >s.ini <<'EOF'
[suite]
version = 1
rounds = 1
solver = bfs
solver = astar:weight={3,1,1.5}
[puzzles open]
family = scatter:stones={0.1,0.25}
size = 10
length = 3 5
count = 10
[puzzles tight]
family = chamber:size={1.5,2}
size = 12
length = 6
count = 5
EOF
    expect 0 holedox bench --suite ./s.ini --output r.jsonl
}

test_where_selects_by_every_key() {
    save_sweep
    local row
    for row in set=open:40 length=4-6:30 rows=12:10 cols=1-10:40 rule=strict:50 stones=0.2-0.3:20 \
        size=2:5 chamber.size=1.5:5 length=3,6:30; do
        expect 0 holedox report --json --where "${row%:*}" r.jsonl
        holds ".puzzles == ${row#*:}"
    done
    expect 0 holedox report --json --where family=chamber --where length=6 r.jsonl
    holds '.puzzles == 10'
    expect 0 holedox report --json --where answer=solvable r.jsonl
    holds '.solvers[0].solved == .puzzles and .by_answer[0].name == "solvable"'
}

test_a_bad_selection_says_what_there_is() {
    save_sweep
    expect 2 holedox report --where colour=red r.jsonl
    has err stones
    expect 2 holedox report --where length=99 r.jsonl
    has err 'the values are: 3, 5, 6'
    expect 2 holedox report --where length r.jsonl
    has err KEY=VALUE
    expect 2 holedox report --solver astar r.jsonl
    has err astar:weight=3
    expect 2 holedox report --by width r.jsonl
    expect 2 holedox report --metric speed r.jsonl
    has err 'time, nodes, memory'
}

test_a_selection_applies_to_every_export() {
    save_sweep
    local format
    for format in text json csv markdown latex hyperfine gbench paper-latex paper-markdown; do
        expect 0 holedox report --format "$format" --where set=tight --solver astar:weight=1.5 \
            --solver astar:weight=1 r.jsonl
        has out astar:weight=1.5
        lacks out bfs
        lacks out scatter
    done
    expect 0 holedox report --format csv --where set=tight --solver bfs r.jsonl
    [ "$(tail -n +2 out | cut -d, -f2 | sort -n | xargs)" = "$(seq 41 50 | xargs)" ]
}

test_a_swept_value_is_an_axis() {
    save_sweep
    expect 0 holedox report --json --by stones --metric nodes r.jsonl
    holds '[.by_stones[] | [.name, .puzzles]] == [["0.1", 30], ["0.25", 20]]'
    holds '.ranking[-1] | .solver == "bfs" and .rank == 4'
    holds '([.by_difficulty[].puzzles] | add) == 50 and .solvers[0].quality == 1'
    expect 0 holedox report --json --by weight r.jsonl
    holds '[.by_weight[].name] == ["1", "1.5", "3"]'
    expect 0 holedox report --by weight r.jsonl
    grep -qE '^weight +Solver +Puzzles +Finished +PAR2 +Nodes +Quality' out
}

test_details_has_the_tables() {
    save_results
    [ "$(wc -l <out)" -le 35 ]
    has out 'Next: holedox report --html report.html r.jsonl'
    lacks out 'adjusted p'
    expect 0 holedox report --details r.jsonl
    has out 'adjusted p'
    has out 'PAR2 by family'
    mv out details
    expect 0 holedox report --format text r.jsonl
    cmp out details
}

run_tests
