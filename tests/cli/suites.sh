#!/bin/bash
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"

write_suite() {
    mkdir -p "my suite's/data"
    cd "my suite's" || return
    holedox gen --count 3 >data/three.poj
    printf '%s\n' 'type octile' 'height 2' 'width 5' map '.....' '.....' >data/a.map
    printf '%s\n' 'version 1' '0 a.map 5 2 4 1 0 0 4.4' >data/a.scen
    printf '%s\n' '#!/bin/sh' 'exec holedox solve' >mine
    chmod +x mine
    cat >s.ini <<'END'
[suite]
rounds = 1
solver = reference=bfs
external = mine=./mine

[puzzles from files]
file = data/three.poj

[puzzles on a map]
scen = data/a.scen

[puzzles swept]
length = 3 4
count = 2
END
    cd ..
}

test_paths_are_relative_to_the_suite() {
    needs jq
    write_suite
    expect 0 holedox bench --suite "my suite's/s.ini" --json
    jq -c '[.puzzles, (.solvers[] | .name, .solved + .unsolvable)]' out >facts
    equals facts '[8,"reference",8,"mine",8]'
}

test_flags_override_the_suite() {
    needs jq
    write_suite
    local flags=(--suite "$PWD/my suite's/s.ini" --json --solver astar-distance)
    holedox bench "${flags[@]}" | jq -c '[.solvers[] | .name, .expanded]' >first
    holedox bench "${flags[@]}" --seed 1 | jq -c '[.solvers[] | .name, .expanded]' >same
    holedox bench "${flags[@]}" --seed 2 | jq -c '[.solvers[] | .name, .expanded]' >other
    has first '["astar-distance",'
    lacks first reference
    cmp first same
    lacks other "$(cat first)"
}

test_faults_name_their_place() {
    printf '[suite]\nsolver = bfs\n\n[puzzles]\nfile = none.poj\n' >s.ini
    expect 2 holedox bench --suite s.ini
    has err 's.ini:5: cannot open none.poj'
    printf '2 2 2\n1 1\n2 2\n0\n' >none.poj
    expect 2 holedox bench --suite s.ini
    grep -q '^none.poj:3: ' err
    printf '[suite]\nsolver = bsf\n[puzzles]\n' >s.ini
    expect 2 holedox bench --suite s.ini
    has err 's.ini:2: '
    printf '[suite]\nsolver = bfs\n' >s.ini
    expect 2 holedox bench --suite s.ini
    has err 'has no [puzzles] section'
    expect 2 holedox bench --suite quik
    has err 'the shipped suites are: quick, contest, heuristics, scaling, hard'
}

test_gen_writes_the_puzzles_that_bench_runs() {
    needs jq
    write_suite
    local suite="my suite's/s.ini" flags
    for flags in '--seed 1' '--seed 2' '--rule follow'; do
        # shellcheck disable=SC2086 # a flag and its value
        holedox gen --suite "$suite" $flags >written.jsonl
        # shellcheck disable=SC2086
        holedox bench --suite "$suite" $flags --solver bfs --overwrite --output run.jsonl >/dev/null
        jq -c '[.id, .rule, .snake, .exit]' written.jsonl >written
        jq -c 'select(.type == "puzzle") | [.id, .rule, .snake, .exit]' run.jsonl | diff - written
        [ "$(wc -l <written)" = 8 ]
    done
    expect 2 holedox gen --suite quick --count 3
    has err '--count does not go with --suite'
    expect 2 holedox gen --suite contest --format poj
    equals out ''
    printf '[puzzles]\ncount = 2\n' >two.ini
    holedox gen --suite two.ini --format poj | holedox solve >answers
    has answers 'Case 2: '
}

test_braces_sweep_a_familys_parameters() {
    needs jq
    printf '[puzzles p]\nfamily = rooms:side={3, 4},doors={0,1} maze\nlength = {3,4}\n' >braces.ini
    printf '[puzzles p]\nlength = 3 4\n' >listed.ini
    printf 'family = %s\n' rooms:side={3,4},doors={0,1} maze >>listed.ini
    cmp <(holedox gen --suite listed.ini) <(holedox gen --suite braces.ini | tee swept.jsonl)
    [ "$(wc -l <swept.jsonl)" = 100 ]

    holedox gen --family 'scatter:stones={0.1,0.3}' --count 2 >swept.jsonl
    jq -r .origin.family swept.jsonl | uniq -c | xargs >facts
    equals facts '2 scatter:stones=0.1 2 scatter:stones=0.3'
    holedox gen --family scatter:stones=0.3 --count 2 --format jsonl | cmp - <(tail -n 2 swept.jsonl)
    holedox gen --family 'scatter:stones={0.1,0.3}' --count 2 --format poj | holedox solve >answers
    has answers 'Case 4: '
    expect 2 holedox gen --family 'scatter:stones={0.1,7}'
    equals out ''
    printf '[puzzles p]\nfamily = maze:loops={0.1,0.2\n' >open.ini
    expect 2 holedox gen --suite open.ini
    has err 'open.ini:2: '
}

test_a_suite_is_read_as_it_is_meant() {
    needs jq
    cat >plain.ini <<'END'
[suite]
version = 1
rule = follow
[puzzles a ;b]
family = maze:loops=0.2 coil
exit = corner
filter = unsettled
answers = yes
solve-limit = 5000
count = 2
END
    cat >loose.ini <<'END'
[Suite] ; settings
VERSION = 1
Rule: Follow
Clock = CPU
solver = BFS
Solver = a=AStar:Heuristic=Manhattan, Ties=FIFO
[PUZZLES a ;b]
Family = Maze:Loops=0.2, COIL
Exit = Corner
Filter = Unsettled
Answers = True
solve_limit = 5000
COUNT = 2
END
    sed -i 's/^Family = \(.*\) /Family\xc2\xa0=\xc2\xa0\1\xc2\xa0/' loose.ini
    cmp <(holedox gen --suite plain.ini) <(holedox gen --suite loose.ini)
    expect 0 holedox bench --suite loose.ini --rounds 1 --json
    jq -c '[.puzzles, (.solvers[] | .solved + .unsolvable)]' out >facts
    equals facts '[4,4,4]'
}

test_shipped_suites_make_their_puzzles_anywhere() {
    slow
    needs jq
    local file name
    for file in "$SOURCE_DIR"/suites/*.ini; do
        name=$(basename "$file" .ini)
        expect 0 holedox bench --suite "$name" --solver bfs --expansions 1 --rounds 1 --json
        [ "$(jq .puzzles out)" -ge 50 ]
    done
}

run_tests
