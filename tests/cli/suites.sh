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

test_shipped_suites_make_their_puzzles_anywhere() {
    needs jq
    local file name
    for file in "$SOURCE_DIR"/suites/*.ini; do
        name=$(basename "$file" .ini)
        expect 0 holedox bench --suite "$name" --solver bfs --expansions 1 --rounds 1 --json
        [ "$(jq .puzzles out)" -ge 50 ]
    done
}

run_tests
