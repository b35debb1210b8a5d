#!/bin/bash
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"

# A room, and a closet of one cell at the bottom right.
write_map() {
    printf '%s\n' 'type octile' 'height 4' 'width 6' map '......' '......' '....@T' '....@.' >a.map
    printf '%s\n' 'version 1' '0 maps/a.map 6 4 0 3 5 0 6.2' '0 maps/a.map 6 4 5 3 0 0 0' \
        '0 maps/a.map 6 4 3 1 1 1 2' >a.scen
}

test_output_is_pinned() {
    write_map
    {
        holedox gen --seed 7 --count 20
        holedox gen --seed 7 --count 20 --format grid --filter unsettled
        holedox gen --seed 7 --count 20 --family rooms --format jsonl
        holedox gen --seed 7 --count 20 --map a.map --length 2-18
        holedox gen --seed 7 --scen a.scen --length 17
        holedox gen --seed 7 --count 3 --rows 6 --cols 6 --length 36
    } | cksum >sum
    equals sum '1629015642 28467'
}

test_the_format_follows_the_request() {
    expect 0 holedox gen --count 3
    equals err ''
    [ "$(tail -n 1 out)" = '0 0 0' ]
    holedox solve out | cut -d: -f1 | xargs >cases
    equals cases 'Case 1 Case 2 Case 3'

    expect 0 holedox gen --count 300 --rule follow
    has out @
    holedox gen --count 300 --format grid | cmp - out
    [ "$(holedox solve out | grep -c '^Case #')" = 300 ]

    local request
    for request in --answers '--exit random' '--rule follow --length 10' \
        '--rule follow --exit corner'; do
        # shellcheck disable=SC2086 # the request is words
        expect 0 holedox gen $request
        has out '"format":"holedox-puzzle"'
    done
}

test_every_format_holds_the_same_puzzles() {
    local rule
    for rule in strict follow; do
        holedox gen --rule $rule --count 50 | holedox solve --bare --moves >judge
        holedox gen --rule $rule --count 50 --format jsonl | holedox solve --bare --moves >ours
        cmp judge ours
    done
    holedox gen --format grid --exit corner --rows 3 --cols 3 --length 8 --count 8 >full.grid
    [ "$(grep -c '^@' full.grid)" = 8 ]
}

test_either_rule_goes_with_either_judges_format() {
    local rule format
    for rule in strict follow; do
        for format in poj grid; do
            expect 0 holedox gen --rule $rule --format $format --rows 3 --cols 3 --length 4-8 \
                --count 30 --filter unsolvable
            holedox solve --rule $rule --bare out | sort -u >answers
            equals answers -1
            case $rule/$format in
            strict/poj | follow/grid) lacks err note ;;
            *) has err "read these puzzles with --rule $rule" ;;
            esac
        done
    done
}

# refused MESSAGE FLAG...
refused() {
    expect 2 holedox gen "${@:2}"
    has err "$1"
    equals out ''
}

test_a_format_never_changes_the_request() {
    write_map
    refused 'the poj format has no place for answers' --format poj --answers
    refused 'has its exit in the top left corner' --format poj --rule follow --exit random
    refused 'holds snakes of up to 9 cells' --format grid --length 2-10
    refused 'has its exit in the top left corner' --format poj --map a.map
}

test_impossible_requests_get_a_reason() {
    refused 'a snake of length 10 cannot fit a board of 9 cells' --rows 3 --cols 3 --length 10
    refused 'and a free exit cannot fit' --format grid --rows 3 --cols 3 --length 9
    refused 'no room was found for the snake' --family maze --rows 9 --cols 9 --length 70 \
        --budget 100000
    refused 'too small for the corridor' --family chamber --length 300 --budget 100000
    refused 'both solvable and unsolvable' --filter solvable --filter unsolvable
    refused ' solvable; change the request' --family scatter:stones=0 --length 2 \
        --filter unsolvable --budget 100000
    refused 'relative-to needs hard-for' --relative-to bfs
}

test_mistakes_list_the_right_names() {
    refused 'the families are: scatter, maze, rooms, chamber, coil' --family cave
    refused 'the parameters of rooms are: side, doors' --family rooms:size=3
    refused 'stones takes a number from 0 to 1' --family scatter:stones=20
    refused 'at most three decimals' --family scatter:stones=0.0001
    refused 'the filters are: solvable, unsolvable, unsettled' --filter easy
    refused 'astar-distance' --hard-for astar-distanse
    refused 'astar-distance' --filter astar-distanse=1-5
    refused 'lower number first' --rows 9-3
    refused '--length takes a whole number from 1 to 1024' --length 8-
    refused '--cols takes a whole number from 1 to 4096' --cols 4097
    refused '--seed takes' --seed 18446744073709551616
    refused '--count takes' --count 0
}

test_output_cut_short_is_still_a_whole_file() {
    expect 2 holedox gen --rows 2 --cols 2 --length 4 --count 9 --budget 100000
    [ "$(tail -n 1 out)" = '0 0 0' ]
    [ "$(holedox solve out | wc -l)" = 8 ]
}

test_rejections_are_counted_and_answers_stored() {
    needs jq
    expect 0 holedox gen --count 25 --filter solvable,unsettled --answers
    local candidates rejected settled unsolvable
    read -r _ candidates rejected settled unsolvable < <(grep -oE '[0-9]+' err | xargs)
    has err 'kept 25 of'
    has err 'settled by the bounds'
    [ "$candidates" = $((25 + rejected)) ]
    [ "$rejected" = $((settled + unsolvable)) ]
    holedox solve --solver bfs --bare out >answers
    equals answers "$(jq .expected out)"
}

test_the_origin_makes_the_puzzle_again() {
    needs jq
    holedox gen --family coil:room=1-2 --seed 99 --length 20 --filter unsettled --format jsonl |
        tail -n 1 >last
    local flags
    mapfile -t flags < <(jq -r '.origin | .count = .number | del(.version, .number) | to_entries[] |
        "--\(.key)=\([.value] | flatten[])"' last)
    holedox gen "${flags[@]}" --format jsonl | tail -n 1 | jq -c '[.board, .snake]' >again
    equals again "$(jq -c '[.board, .snake]' last)"
}

test_a_scenario_gives_heads_and_exits() {
    needs jq
    write_map
    expect 0 holedox gen --map a.map --scen a.scen --length 5
    has err 'kept 2 of 3 entries, rejected 1: 1 where no snake fits'
    jq -c '[.origin.number, .snake[0], .exit, .board[2]]' out >facts
    equals facts $'[1,[4,1],[1,6],"....##"]\n[3,[2,4],[2,2],"....##"]'

    mkdir elsewhere
    (cd elsewhere && holedox gen --scen ../a.scen --length 5 | jq -c .snake) >found
    equals found "$(jq -c .snake out)"
    expect 0 holedox gen --scen a.scen --count 5
    has err 'gave only 2 of 5 puzzles'
    expect 0 holedox gen --scen a.scen --format grid --length 9
    [ "$(holedox solve out | wc -l)" = 2 ]
}

test_maps_that_do_not_suit() {
    write_map
    sed 's/ 6 4 / 7 4 /' a.scen >wide.scen
    refused 'wide.scen:2: the scenario is for a map of width 7 and height 4' --map a.map \
        --scen wide.scen
    refused 'cannot fit a board of 21 open cells' --map a.map --length 21
    refused 'none of the 3 entries' --scen a.scen --length 21
    refused 'do not go with it' --map a.map --rows 3
    iconv -t UTF-16 a.map >utf16.map
    refused 'utf16.map:1: this is UTF-16' --map utf16.map
    refused 'cannot read .' --map .
    mv a.map $'caf\xe9.map'
    refused 'a.scen:2: the map a.map is not beside the scenario' --scen a.scen
    expect 0 holedox gen --scen a.scen --map $'caf\xe9.map'
    has err 'the scenario names another map'
    has out '"family":"caf?"'
}

test_published_maps() {
    needs_corpus
    local scenario
    for scenario in "$HOLEDOX_CORPUS"/maps/*.scen; do
        expect 0 holedox gen --scen "$scenario" --length 12
        [ "$(wc -l <out)" = "$(grep -c '\.map' "$scenario")" ]
    done
}

test_hard_puzzles_report_their_cost() {
    needs jq
    write_map
    expect 0 holedox gen --hard-for astar-distance --rows 8 --cols 8 --budget 200000
    local reported
    reported=$(grep -oE 'expands [0-9]+' err)
    mv out hard.poj
    holedox bench --solver astar-distance --json hard.poj | jq '.solvers[0].expanded' >measured
    equals measured "${reported#expands }"

    expect 0 holedox gen --hard-for bfs --solve-limit 50
    has err 'bfs expands over 50 states'
    expect 0 holedox gen --hard-for bfs --map a.map --budget 50000
    has out '"board":["......","......","....##","....#."]'
}

test_a_failed_write_is_a_system_failure() {
    expect 5 sh -c 'holedox gen --count 1000000000 >/dev/full'
    [ "$(wc -l <err)" = 1 ]
}

run_tests
