#!/usr/bin/env bash
# The file and the page of tune.
# shellcheck source=tests/cli/tune_lib.bash disable=SC2016 # the variables are the programs'
. "$(dirname "$0")/tune_lib.bash"

FLAGS=(--external 'f=./f {x} {y} {seed}' --param x=1..100 --param 'y=1,2' --runs 120 --output t.jsonl in)

set_up() {
    instances 30
    program 'echo work $((100 + ($1 - 70) * ($1 - 70) + 50 * $2 + ($3 + $1) % 20))'
}

test_resuming_makes_only_the_missing_runs_and_ends_the_same() {
    set_up
    tune 0 "${FLAGS[@]}"
    mv out whole
    cp t.jsonl whole.jsonl
    local lines all
    all=$(wc -l <calls)
    for lines in 2 50 150; do
        { head -n "$lines" whole.jsonl && printf '{"type":"ru'; } >t.jsonl
        : >calls
        tune 0 "${FLAGS[@]}" --resume
        cmp out whole
        [ "$(wc -l <calls)" = $((all + 2 - lines)) ]
    done
    cp t.jsonl before
    tune 0 "${FLAGS[@]}" --resume
    cmp t.jsonl before
    cmp out whole
}

test_a_file_with_reordered_members_is_resumed() {
    set_up
    tune 0 "${FLAGS[@]}" --runs 20
    mv out whole
    sed -Ei '1s/^\{("format":"[^"]*"),(.*)\}$/{\2, \1}/' t.jsonl
    has t.jsonl ', "format":'
    tune 0 "${FLAGS[@]}" --runs 20 --resume
    cmp out whole
}

test_an_interrupt_keeps_the_runs() {
    instances 30
    program 'echo work $1; [ "$(wc -l <'"$PWD"'/calls)" != 40 ] || { kill -TERM "$(cat '"$PWD"'/pid)"; sleep 60; }'
    expect 143 bash -c 'echo $$ >pid; exec "$@"' - holedox tune --problem p.ini --metric work "${FLAGS[@]}"
    has err 'the best so far'
    [ "$(grep -c '"type":"run"' t.jsonl)" = 39 ]
    tune 0 "${FLAGS[@]}" --resume
}

test_a_budget_of_time_ends_the_search_and_is_replayed() {
    set_up
    tune 0 "${FLAGS[@]}" --runs 1000000 --seconds 0.3
    holds '.runs < 1000000'
    mv out first
    : >calls
    tune 0 "${FLAGS[@]}" --runs 1000000 --seconds 0.3 --resume
    cmp out first
    [ ! -s calls ]
}

test_another_tuning_is_not_resumed() {
    set_up
    tune 0 "${FLAGS[@]}" --runs 20
    cp t.jsonl before
    tune 2 "${FLAGS[@]}" --runs 20
    has err 'add --overwrite'
    tune 2 "${FLAGS[@]}" --runs 30 --resume
    has err '"runs" is 20 here, not 30'
    tune 2 "${FLAGS[@]}" --runs 20 --default x=3 --resume
    echo '# changed' >>f
    tune 2 "${FLAGS[@]}" --runs 20 --resume
    has err --mix-builds
    cmp t.jsonl before
    tune 0 "${FLAGS[@]}" --runs 30 --overwrite
    has t.jsonl '"runs":30'
}

test_no_other_file_is_replaced() {
    set_up
    expect 0 holedox bench --problem p.ini --external f=true --rounds 1 --output r.jsonl in
    local file
    for file in r.jsonl p.ini in/1; do
        cp "$file" before
        tune 2 "${FLAGS[@]}" --output "$file" --overwrite
        tune 2 "${FLAGS[@]}" --output "$file" --resume
        tune 2 "${FLAGS[@]}" --html "$file"
        cmp "$file" before
    done
    tune 0 "${FLAGS[@]}" --runs 10
    expect 2 holedox report t.jsonl
    has err 'the file of a tuning'
}

test_the_page_has_a_plot_for_each_parameter_and_keeps_text_as_text() {
    needs gnuplot
    instances 30
    program 'echo work $1; [ $1 != 4 ]'
    tune 1 --external "f=./f {x} '{word}' {rate}" --param x=1..6 --param 'word=<b>,`touch hit`,%s' \
        --param rate=0.01..1.0:log --runs 80 --html t.html in
    [ "$(grep -o '<figure id="parameter-' t.html | wc -l)" = 3 ]
    has t.html 'at fault'
    lacks t.html '<b>'
    [ ! -e hit ]
}

run_tests
