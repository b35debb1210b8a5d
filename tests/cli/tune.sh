#!/usr/bin/env bash
# What tune finds, and what it claims.
# shellcheck source=tests/cli/tune_lib.bash disable=SC2016 # the variables are the programs'
. "$(dirname "$0")/tune_lib.bash"

BOWL='echo work $(((n + 20) * (100 + ($1 - 70) * ($1 - 70) / 4 + ($2 == 1) * 60)))'

test_it_finds_the_best_setting_and_the_parameter_that_matters() {
    instances 60
    program "$BOWL"
    tune 0 --external 'f=./f {x} {y} {idle}' --param x=1..100 --param y=1,2 --param idle=0.001..1.0:log \
        --default x=10 --runs 300 in
    holds '(.best.x - 70 | fabs) <= 4 and .best.y == 2 and .runs <= 300 and .default.idle == 0.0316'
    holds '.test | .puzzles == 20 and .verdict == "faster" and .ratio < 0.1'
    holds '.importance | map({(.name): .share}) | add | .x > 0.9 and .y > 0.03 and .idle == 0'
    [ "$(wc -l <calls)" = "$(jq '.runs + 2 * .test.puzzles' out)" ]
}

test_the_test_instances_meet_only_the_choice_and_the_default() {
    instances 30
    cp -r in copies
    program "$BOWL"
    tune 0 --external 'f=./f {x} 2' --param x=1..1000 --runs 150 in copies
    holds '.test.puzzles == 10'
    tail -n 20 calls | cut -d ' ' -f 1 | sort -u >tested
    head -n -20 calls | cut -d ' ' -f 1 | sort -u >searched
    [ "$(wc -l <tested)" = 10 ]
    [ -z "$(comm -12 tested searched)" ]
}

test_a_test_set_is_taken_out_of_the_search() {
    instances 20
    mkdir held
    cp in/{1..9} held
    program "$BOWL"
    tune 0 --external 'f=./f {x} 2' --param x=10,70 --test held in
    holds '.test.puzzles == 9 and .test.verdict == "faster"'
    [ "$(head -n -18 calls | awk '$1 <= 9' | wc -l)" = 0 ]
    tune 2 --external 'f=./f {x} 2' --param x=10,70 --test in held
    has err 'none is left for the search'
}

test_a_small_space_is_tried_whole_and_nothing_is_run_twice() {
    instances 45
    program "$BOWL"
    tune 0 --external 'f=./f {x} {y}' --param x=10,40,70,100 --param y=1..3 in
    holds '.best == {x: 70, y: 2} and .settings == 12 and .runs < 12 * 30 / 2'
    [ -z "$(sort calls | uniq -d)" ]
}

test_a_setting_that_fails_rarely_pays_for_it() {
    instances 90
    program 'echo work $(($1 == 1 ? 100 : n % 12 ? 50 : 5000))'
    local seed
    for seed in 1 2 3; do
        tune 0 --external 'f=./f {x}' --param x=2,1 --seed "$seed" in
        holds '.best.x == 1'
    done
}

test_no_gain_is_claimed_where_nothing_matters() {
    instances 45
    program 'echo work $((100 + ($1 * 7919 + $2) % 9973 % 100))'
    tune 0 --external 'f=./f {x} {seed}' --param x=1..1000 --runs 100 in
    holds '.test.verdict == "inconclusive" and .test.rounds == 3'
    program 'echo work $n'
    expect 0 holedox tune --problem p.ini --metric work --external 'f=./f {x}' --param x=1..5 in
    has out 'no setting better than the default'
    has out './f 3'
}

test_a_setting_that_is_wrong_or_crashes_cannot_win() {
    instances 45 'answer = ^answer (.*)'
    program 'echo work $((100 - 10 * $1))
        [ $1 != 9 ] || kill -SEGV $$
        echo answer $((n + ($1 >= 7 && n % 3 == 0)))'
    tune 1 --external 'f=./f {x}' --param x=1..9 --default x=1 in
    holds '.best.x == 6 and .test.verdict == "faster"'
    holds '.faults | map([.setting.x, .kind]) == [[7, "dispute"], [8, "dispute"], [9, "crash"]]'
    expect 139 sh -c "$(jq -r '.faults[2].command' out)"
}

test_a_choice_that_fails_in_the_test_cannot_win() {
    instances 20
    mkdir held
    mv in/{11..20} held
    program 'echo work $((100 - 10 * $1)); [ $1 = 1 ] || [ $n != 15 ]'
    tune 1 --external 'f=./f {x}' --param x=1,2 --test held in
    holds '.best.x == 1 and .test.verdict == "inconclusive" and .faults[0].puzzle == "held/15"'
}

test_the_least_quality_limits_the_trade() {
    instances 45 'answer = ^length (.*)' 'goal = minimize' 'promise = legal'
    program 'echo work $((100 - 9 * $1)); echo length $((100 + 2 * $1))'
    tune 0 --external 'f=./f {x}' --param x=0..10 --default x=0 --least-quality 0.9 in
    holds '.best.x == 5 and .test.verdict == "faster" and .test.choice.quality > 0.9'
    tune 0 --external 'f=./f {x}' --param x=0..10 --default x=0 in
    holds '.best.x == 10'
}

test_the_value_of_solutions_is_maximised() {
    instances 45 'answer = ^value (.*)' 'goal = maximize' 'promise = legal'
    program 'echo value $((n * (100 - ($1 - 8) * ($1 - 8))))'
    tune 0 --metric cost --external 'f=./f {x}' --param x=1..9 --default x=7 in
    holds '.best.x == 8 and .test.verdict == "faster" and (.test.ratio - 0.99 | fabs) < 1e-9'
    holds '.test.choice.mean > .test.default.mean'
}

test_a_run_that_cannot_win_is_cut() {
    instances 12
    expect 0 holedox tune --problem command --external 'nap=sleep {t}' --param t=0,100,200 --timeout 300 --json in
    holds '.best.t == 0 and .cut >= 2'
}

test_a_lone_command_is_tested_on_new_seeds() {
    instances 0
    program 'echo work $((100 * $1 + $2 % 10))'
    tune 0 --external 'f=./f {x} {seed}' --param x=3,2,1
    holds '.best.x == 1 and .test.verdict == "faster" and .test.rounds == 20'
    [ -z "$(sort calls | uniq -d)" ]
}

test_a_seed_gives_one_result_with_any_jobs() {
    holedox gen --family rooms --rows 16 --cols 16 --length 8 --count 60 >p.jsonl
    local flags=(--solver 'astar:heuristic={zero,distance},weight={1.0..3.0}' --default weight=1 --metric nodes --runs 200 --json)
    expect 0 holedox tune "${flags[@]}" p.jsonl
    holds '.best.heuristic == "distance" and .test.verdict == "faster" and .importance[0].name == "heuristic"'
    mv out first
    expect 0 holedox tune "${flags[@]}" --jobs 2 p.jsonl
    cmp out first
    expect 0 holedox solve --solver "$(jq -r .spec first)" p.jsonl
}

test_a_problem_may_read_nodes_and_counters() {
    instances 18 'metric.nodes = ^nodes (.*)' 'metric.generated = ^made (.*)'
    program 'echo nodes $1; echo made $((${1%.*} * -1))'
    tune 0 --external 'f=./f {x}' --param x=-1.25,-2.5,-1.5 --metric nodes in
    holds '.best.x == -2.5 and .test.verdict == "faster"'
    tune 0 --external 'f=./f {x}' --param x=-3.5,-1.5 --metric generated in
    holds '.best.x == -1.5'
}

test_a_default_that_gives_no_figure_is_not_beaten() {
    instances 18
    program '[ $1 = 8 ] || echo work $1'
    tune 0 --external 'f=./f {x}' --param x=8,9,10 in
    holds '.best.x == 9 and .test.verdict == "inconclusive"'
}

test_mistakes_are_named() {
    instances 12
    program 'echo nothing'
    holedox gen --count 5 >p.jsonl
    local flags message
    while IFS='|' read -r flags message; do
        read -ra flags <<<"$flags"
        expect 2 holedox tune "${flags[@]}" p.jsonl
        has err "$message"
    done <<'END'
--solver astar|nothing to tune
--solver astar:weight={0.5..2}|weight takes a number from 1
--solver beam:width={1.0..9.0}|width takes a whole number
--solver astar:weight={1,2|do not come in pairs
--solver astar:weight={1,2} --default weight=3|not among the values
--solver astar:weight={1,2} --default wait=1|the parameters are weight
--solver astar:weight={1,2} --metric speed|also takes cost
--external f=./f --param x=1,2|has no {x}
--external f=./f{x} --param x=1,2 --metric nodes|does not report
END
    tune 2 --external 'f=./f {x}' --param x=1..9 --output t.jsonl in
    has err "none gave the metric 'work'"
    [ ! -e t.jsonl ]
    tune 5 --external 'f=./missing {x}' --param x=1,2 in
}

run_tests
