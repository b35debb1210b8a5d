#!/usr/bin/env bash
# report --portfolio, and the features of puzzles.
# shellcheck source=tests/cli/import_lib.bash
. "$(dirname "$0")/import_lib.bash"

# combines FILTER VALUE
combines() {
    reports ".portfolio | $1" "$2" --portfolio
}

# table HEADER CELLS: imports a row for each i from 0 to 99, whose cells are a list for awk.
table() {
    awk -v OFS=, "BEGIN { print \"instance,$1\"; for (i = 0; i < 100; i++) print \"p\" i, $2 }" >runs.csv
    imports --timeout 100 "${@:3}" runs.csv
}

test_a_schedule_and_what_each_solver_adds() {
    table a,b,copy 'i % 4 ? 50 : 100, i % 4 ? 100 : 3, i % 4 ? 50 : 100'
    combines '[.best, .virtual_best, .selector]' '[87.5,38.25,null]'
    combines '[.contributions[] | [.solver, .only, .marginal, .shapley]]' \
        '[["a",0,0,56.25],["copy",0,0,56.25],["b",25,49.25,49.25]]'
    combines '.schedule | [.steps[][], .score, .gain_shown]' '["b",3,"a",97,40.5,true]'
    expect 0 holedox report r.jsonl
    has out --portfolio
    expect 0 holedox report --portfolio r.jsonl
    has out 'Schedule: b for 3.00 s, then a.'
    has out 'closes 95% of the gap'
    has out 'never checked'
}

test_a_selector_finds_the_rule() {
    table size,density,a,b 'i * 37 % 100, i < 70 ? i / 140 : i / 100, i < 70 ? 60 : 100, i < 70 ? 100 : 60'
    combines '.selector | [.gap_closed, [.rules[] | .solver, .conditions[][], .puzzles]]' \
        '[1,["b","density",">",0.6,30,"a",70]]'
    expect 0 holedox report --portfolio --html r.html r.jsonl
    has r.html '<li>b where density &gt; 0.6 (30 instances)</li>'
    expect 0 holedox report --portfolio r.jsonl
    has out 'A schedule gains nothing over a'
    has out '- otherwise a'
}

test_words_and_missing_values_are_tested_too() {
    table kind,size,a,b,c 'i % 5 == 1 ? "<x>" : "y" i % 3, i % 5 ? 1 : "", i % 5 < 2 ? 100 : 60,
        i % 5 == 1 ? 60 : 100, i % 5 ? 100 : 60'
    combines '.selector | [.gap_closed, ([.rules[].conditions[] | [.test, .value]] | unique)]' \
        '[1,[["is","<x>"],["is missing",null]]]'
    expect 0 holedox report --html r.html r.jsonl
    has r.html 'kind is &lt;x&gt;'
}

test_where_nothing_is_gained_it_says_so() {
    table size,a,b 'i, 1, 2'
    combines '[.schedule.gap_closed, .selector.gap_closed]' '[null,null]'
    expect 0 holedox report --portfolio r.jsonl
    has out 'nothing to gain'
    expect 0 holedox report r.jsonl
    lacks out --portfolio
    expect 2 holedox report --portfolio --format csv r.jsonl
    expect 2 holedox report --portfolio --metric nodes r.jsonl
}

# Each fold has a winner of its own, which the other folds say nothing of.
test_given_folds_are_used_and_are_no_feature() {
    table fold,size,a,b 'i % 2, i % 2, i % 2 ? 60 : 70, i % 2 ? 71 : 60'
    combines '[.folds, .given_folds, .selector.gap_closed < 0]' '[2,true,true]'
    expect 0 holedox report --portfolio r.jsonl
    has out 'A selector gains nothing'
    table fold,a,b 'i % 2, i % 2 ? 60 : 70, i % 2 ? 71 : 60'
    combines .selector null
}

test_a_selector_pays_for_the_steps_that_it_needs() {
    local i runs=() values=() costs=()
    for ((i = 0; i < 40; i++)); do
        runs+=("p$i,1,a,$((i % 2 ? 90 : 60)),ok" "p$i,1,b,$((i % 2 ? 60 : 92)),ok")
        values+=("p$i,1,$((i % 2)),$((i % 2))")
        costs+=("p$i,1,1,2,9")
    done
    describe s 'feature_steps: {base: {provides: []}, dear: {provides: [x]},' \
        '  cheap: {provides: [y], requires: [base]}}'
    arff s/algorithm_runs.arff 'algorithm runtime runstatus' "${runs[@]}"
    arff s/feature_values.arff 'x y' "${values[@]}"
    arff s/feature_costs.arff 'base cheap dear' "${costs[@]}"
    imports s
    combines '.selector | [.rules[0].conditions[0].feature, .gap_closed, .gap_closed_if_free]' '["y",0.8,1]'
    table feature_seconds,size,a,b '41, i % 2, i % 2 ? 60 : 100, i % 2 ? 100 : 60'
    combines '.selector.rules | length' 1
}

# On average b takes 100.5 s, but half of its runs take 1 s.
test_a_schedule_goes_by_each_run_of_a_randomised_solver() {
    awk -v OFS=, 'BEGIN { print "solver,instance,seed,time"
        for (i = 0; i < 20; i++) print "a,p" i ",1,50\nb,p" i ",1,1\nb,p" i ",2,100\nb,q" i ",1,1\na,q" i ",1,2" }' >runs.csv
    imports --timeout 100 runs.csv
    combines '.schedule | [.steps[][], .score]' '["b",1,"a",99,13.5]'
    grep -v ,q runs.csv >no-gap.csv
    imports --timeout 100 no-gap.csv
    expect 0 holedox report --portfolio r.jsonl
    has out 'Schedule: b for 1.00 s, then a.'
}

test_puzzles_have_features() {
    printf '%s\n' '3 4' '@#..' '..3.' '#.21' '1 4' '@#.1' >two.grid
    holedox bench --rounds 1 --solver bfs --solver auto --output r.jsonl two.grid >/dev/null
    holedox report --format csv --solver bfs r.jsonl | rev | cut -d, -f1-5 | rev | sort >features
    equals features '0.167,5,,3,1
0.25,,,1,1
stone_share,exit_distance,body_detour,head_room,room_ratio'
    reports .puzzles 1 --where head_room=2-5
    expect 0 holedox report --by exit_distance r.jsonl
    has out 'by exit_distance'
    expect 0 holedox report --portfolio r.jsonl
}

test_published_scenarios() {
    needs_corpus
    local name scores
    while read -r name scores; do
        imports "$HOLEDOX_CORPUS/aslib/$name"
        combines '[(.best, .virtual_best | . * 10 | round / 10), .given_folds, .schedule.gap_closed > 0,
            .selector.gap_closed > 0]' "[$scores,true,true,true]"
    done <<'END'
CPMP-2015 1592.7,227.6
MIP-2016 894.2,281.5
END
}

run_tests
