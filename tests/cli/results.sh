#!/bin/bash
# Reading results files. The fixture is of version 1, and must be read the same for ever.
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"

FIXTURE=$SOURCE_DIR/tests/data/results-v1.jsonl

# same_summary: standard input is summarised just as the fixture is.
same_summary() {
    cat >variant
    expect 1 holedox report --details "$FIXTURE"
    mv out clean
    expect 1 holedox report --details variant
    cmp clean out
}

# refused SED_SCRIPT MESSAGE
refused() {
    sed "$1" "$FIXTURE" >bad
    expect 2 holedox report bad
    has err "$2"
}

test_version_1_is_read() {
    needs jq
    expect 1 holedox report --json "$FIXTURE"
    jq -c '.puzzles, (.solvers[] | [.name, .solved, .unsolvable, .timeout, .wrong, .expanded])' \
        out >figures
    equals figures '6
["bfs",4,1,1,0,39]
["mine",4,2,0,0,15]
["liar",3,2,0,1,null]'
    expect 1 holedox report "$FIXTURE"
    has out "seed 18446744073709551615"
    has out "wrong: liar on puzzle six.poj#2"
    has out "The times of liar include process start-up"
}

test_digests_keep_their_meaning() {
    grep '"type":"\(board\|puzzle\)"' "$FIXTURE" | paste - - |
        sed 's/.*"rows":\(.*\)}\t.*"id"/{"format":"holedox-puzzle","version":1,"board":\1,"id"/' >six
    expect 0 holedox bench --rounds 1 --solver bfs --output again six
    has again "$(grep -o '"digest":"[0-9a-f]*"' "$FIXTURE")"
}

test_files_as_editors_save_them_are_the_same() {
    sed 's/$/\r/' "$FIXTURE" | same_summary
    sed 's/$/  \n/' "$FIXTURE" | same_summary
    head -c -1 "$FIXTURE" | same_summary
    printf '\xef\xbb\xbf\n' | cat - "$FIXTURE" | same_summary
    sed 's/":/": /g; s/}$/, "remark": 1}/' "$FIXTURE" | same_summary
}

test_a_torn_last_line_is_dropped() {
    head -n -1 "$FIXTURE" | head -c -20 >torn
    expect 1 holedox report torn
    has out "unfinished"
    has out "up to 1 to go"
}

test_damage_is_named_with_its_line() {
    refused '1s/"version":1/"version":3/' "bad:1: these results have version 3"
    refused '1d' "bad:1: this is not a results file"
    refused '20s/.\{30\}$//' "bad:20: this line is not JSON"
    refused '20p' "bad:21: round 0 of solver"
    refused '20s/"puzzle":[0-9]/"puzzle":6/' "bad:20: there is no puzzle 6"
    refused '20s/"wall_ns":/&-/' 'bad:20: "wall_ns" must be an integer'
    refused '20s/"outcome":"/&x/' 'bad:20: unknown outcome '\''xsolved'\''; the outcomes are: solved,'
    refused '3d' "bad:3: there is no board 0"
    refused '8q' "bad:9: the file ends before its first run"
    refused '1s/"puzzles":6/"puzzles":4000000000/' "the file ends before its first run"
    tr '\n' '\r' <"$FIXTURE" >returns
    expect 2 holedox report returns
    has err "returns:1: more follows the JSON object; each must end with a line feed"
    cat "$FIXTURE" "$FIXTURE" >twice
    expect 2 holedox report twice
    has err "'holedox merge' joins shards"
}

test_other_files_are_refused() {
    holedox gen --count 1 --format jsonl >puzzles
    expect 2 holedox report puzzles
    has err "puzzles:1: these are puzzles"
    iconv -t UTF-16 "$FIXTURE" >wide
    expect 2 holedox report wide
    has err "UTF-16"
    expect 2 holedox report /dev/zero
    expect 2 holedox report /dev/null
    expect 2 holedox report .
}

run_tests
