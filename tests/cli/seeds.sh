#!/usr/bin/env bash
# Seeds, and solvers that are declared randomised.
# shellcheck source=tests/cli/tune_lib.bash disable=SC2016 # the variables are the programs'
. "$(dirname "$0")/tune_lib.bash"

# plugin NAME [SED_SCRIPT]: the example, perhaps changed.
plugin() {
    # shellcheck disable=SC2086 # the flags are several words
    sed "${2:-}" "$SOURCE_DIR/examples/wander.c" |
        ${CC:-cc} ${CFLAGS:-} -shared -fPIC -I "$SOURCE_DIR/src" -x c - -o "$1.so"
    holedox gen --count 20 --rows 10 --cols 10 --length 4 --filter solvable --format jsonl >p.jsonl 2>/dev/null
}

runs() {
    jq -c "select(.type == \"run\") | $2" "$1"
}

test_a_plugin_gets_its_seed_in_a_worker_in_a_process_and_from_solve() {
    plugin wander
    expect 0 holedox bench --plugin ./wander.so --solver wander --process p=wander --rounds 2 --output r.jsonl p.jsonl
    [ "$(runs r.jsonl '[.puzzle, .round, .seed, .answer]' | sort -u | wc -l)" = 40 ]
    [ "$(runs r.jsonl '[.puzzle, .answer]' | sort -u | wc -l)" -gt 25 ]
    local puzzle seed answer
    while read -r puzzle seed answer; do
        sed -n "$((puzzle + 1))p" p.jsonl >one.jsonl
        expect 0 holedox solve --plugin ./wander.so --solver wander --seed "$seed" --bare one.jsonl
        equals out "$answer"
    done < <(runs r.jsonl '"\(.puzzle) \(.seed) \(.answer)"' | jq -r . | tail -n 5)
}

test_the_command_of_a_fault_has_its_seed() {
    plugin fragile 's/^    uint32_t length = 0;/& if (luck % 8 == 0) abort();/'
    expect 1 holedox bench --plugin ./fragile.so --solver wander --rounds 3 --output r.jsonl p.jsonl
    local command
    while read -r command; do
        expect 1 sh -c "$command"
    done < <(jq -r 'select(.type == "fault").command' r.jsonl)
}

test_rounds_go_on_after_a_limit_and_are_charged_in_the_mean() {
    plugin wander
    local flags=(--plugin ./wander.so --solver wander --rounds 8 --expansions 25 --timeout 100 --json)
    expect 0 holedox bench "${flags[@]}" --output r.jsonl p.jsonl
    [ "$(runs r.jsonl .round | wc -l)" = 160 ]
    local failed
    failed=$(runs r.jsonl .outcome | grep -c timeout)
    holds ".solvers[0] | .randomised and (.success_rate - 1 + $failed / 160 | fabs) < 1e-9 and .success_rate < .coverage"
    holds "(.solvers[0].par2 - 200 * $failed / 160 | fabs) < 0.5"
    [ "$(head -n 1 r.jsonl | jq .version)" = 2 ]
    expect 0 holedox report r.jsonl
    has out 'Success rate'

    jq '.solvers[0] | [.solved, .success_rate, .quality, .expanded]' <(holedox report --json r.jsonl) >whole
    head -n -60 r.jsonl >cut.jsonl
    expect 0 holedox bench "${flags[@]}" --output cut.jsonl --resume p.jsonl
    holds ".solvers[0] | [.solved, .success_rate, .quality, .expanded] == $(cat whole)"
    holedox bench "${flags[@]}" --shard 1/2 --output 1.jsonl p.jsonl >/dev/null
    holedox bench "${flags[@]}" --shard 2/2 --output 2.jsonl p.jsonl >/dev/null
    expect 0 holedox merge --output merged.jsonl 1.jsonl 2.jsonl
    expect 0 holedox report --json merged.jsonl
    holds ".solvers[0] | [.solved, .success_rate, .quality, .expanded] == $(cat whole)"
}

test_quality_is_the_mean_over_rounds() {
    instances 4 'answer = ^length (.*)' 'goal = minimize' 'promise = legal'
    program 'echo length $(($1 % 2 ? 10 : 20))'
    expect 0 holedox bench --problem p.ini --external 'f=./f {seed}' --rounds 27 --output r.jsonl --json in
    holds "(.solvers[0].quality - $(runs r.jsonl '10 / .answer' | jq -s 'add / length') | fabs) < 1e-9"
}

test_an_answer_that_is_too_good_in_one_round_is_caught() {
    printf '3 3 1\n3 3\n0\n0 0 0\n' >p.poj
    expect 1 holedox bench --external 'f=echo $(({seed} % 4 ? 6 : 2))' --promise f=legal --randomised f \
        --rounds 20 --output r.jsonl p.poj
    expect 0 sh -c "$(jq -r 'select(.type == "fault").command' r.jsonl)"
    equals out 2
}

test_a_flag_or_a_suite_declares_it() {
    holedox gen --count 2 >p.jsonl
    local flags=(--solver 'w=astar:weight={1,2}' --solver bfs --rounds 1 --json --output r.jsonl p.jsonl)
    expect 0 holedox bench "${flags[@]}" --randomised w
    holds '.solvers | map(.randomised) == [true, true, false]'
    expect 2 holedox bench "${flags[@]}" --resume
    has err 'declared randomised'
    expect 2 holedox bench --solver bfs --randomised dfs p.jsonl
    printf '[suite]\nversion = 1\nsolver = bfs\nsolver = beam:width={1..2}\nrandomised = yes\n[puzzles a]\nfile = p.jsonl\n' >s.ini
    expect 0 holedox bench --suite s.ini --json
    holds '.solvers | map(.randomised) == [false, true, true]'
}

test_compare_tells_luck_from_a_loss() {
    plugin wander
    local name spec seed
    while read -r name spec seed; do
        expect 0 holedox bench --plugin ./wander.so --solver "w=$spec" --seed "$seed" --rounds 5 --expansions 25 \
            --output "$name.jsonl" p.jsonl
    done <<<$'old wander 1\nlucky wander 2\nworse wander:greed=0 1'
    expect 0 holedox compare old.jsonl lucky.jsonl
    expect 0 holedox compare lucky.jsonl old.jsonl
    expect 3 holedox compare old.jsonl worse.jsonl
    has out 'of its runs, where it finished'
}

test_the_plot_ends_at_the_success_rate() {
    needs gnuplot
    plugin wander
    expect 0 holedox bench --plugin ./wander.so --solver bfs --solver wander --expansions 25 --output r.jsonl --json p.jsonl
    holedox report --plots plots r.jsonl
    [ -s plots/seeds.svg ]
    holds "(.solvers[1].success_rate - $(awk 'NF == 2 { last = $2 } END { print last }' plots/seeds.dat) | fabs) < 1e-4"
}

run_tests
