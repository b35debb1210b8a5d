#!/bin/bash
# The history of a range of commits.
# shellcheck source=tests/cli/gate_lib.bash
. "$(dirname "$0")/gate_lib.bash"

# Leaves the present folder in a project with one commit, and sets `history`.
start_project() {
    new_repository project
    history=(holedox history --problem "$PWD/nodes.ini" --metric nodes --build
        "git log -1 --format=%s >>'$PWD/builds' && make")
    cd project
    counting_project
    printf 'out\nerr\n' >.gitignore
    commit first
    git tag first
}

# step SUBJECT NODES [ANSWER]
step() {
    set_nodes "${@:2}"
    commit "$1"
}

changes_are() {
    holds "(.changes | map([.subject, .kind])) == $1"
}

test_each_change_is_named_with_its_commit() {
    start_project
    step slow 104
    echo words >README && commit docs
    step unbuilt oops
    step again 104
    step 'fast <b>' 52
    step wrong 52 8
    echo more >README && commit 'more docs'
    step right 52
    expect 1 "${history[@]}" --json --html ../h.html --plots ../plots first.. sol
    changes_are '[["slow", "slower"], ["fast <b>", "faster"], ["wrong", "broken"], ["right", "mended"]]'
    holds '.commits | map(.status) ==
        ["ok", "ok", "skipped", "unbuilt", "skipped", "ok", "fault", "fault", "ok"]'
    holds '.commits | map(.ratio) == [1, 1.04, 1.04, null, 1.04, 0.52, null, null, 0.52]'
    holds ".commits[0].commit == \"$(git rev-parse first)\" and .changes[1].ratio == 0.5"
    has err '[9/9]'
    has ../h.html 'fast &lt;b&gt;'
    has ../h.html '<svg'
    has ../plots/history.dat "5 -48 # $(git rev-parse HEAD~3)"
    expect 3 "${history[@]}" first..HEAD~3 sol
    has out "as it does not build: $(git rev-parse --short=10 HEAD~5)"
    has out '+4.00%'
    expect 0 "${history[@]}" HEAD~4..HEAD~3 sol
}

test_only_first_parents_are_visited() {
    start_project
    git checkout -qb side
    step aside 300
    step 'aside, better' 200
    git checkout -q main
    git merge -q --no-ff -m merge side
    expect 3 "${history[@]}" --json first..main sol
    changes_are '[["merge", "slower"]]'
}

test_small_steps_that_add_up_are_found() {
    start_project
    local nodes
    for nodes in 101 102 103 104 105 106 107 108; do step "$nodes" "$nodes"; done
    expect 3 "${history[@]}" --json --threshold 3 first.. sol
    holds '.changes == [] and (.gradual | map(.kind)) == ["slower"] and .commits[-1].ratio == 1.08'
}

test_a_later_run_measures_only_the_new_commits() {
    start_project
    local nodes
    for nodes in 200 300 400; do step "$nodes" "$nodes"; done
    expect 3 "${history[@]}" --output ../h.jsonl first.. sol
    step 100 100
    rm ../builds
    expect 3 "${history[@]}" --json --output ../h.jsonl first.. sol
    equals ../builds $'100\n400'
    holds '.reused == 4 and (.commits | map(.ratio)) == [1, 2, 3, 4, 1]'
    expect 0 "${history[@]}" --json --output ../h.jsonl HEAD~1.. sol
    holds '.reused == 2 and (.commits | map(.ratio)) == [1, 0.25]'
    expect 2 "${history[@]}" --threshold 9 --output ../h.jsonl first.. sol
    has err '"threshold"'
    expect 2 "${history[@]}" --output sol.c first.. sol
    expect 2 "${history[@]}" --html ../h.jsonl first.. sol
}

test_an_interrupt_loses_nothing() {
    start_project
    step 200 200
    step 300 300
    history[-1]+=" && { ! grep -q 300 n.h || ! mkdir '$PWD/../reached' || sleep 90; }"
    mkdir ../tmp
    TMPDIR=$PWD/../tmp "${history[@]}" --output ../h.jsonl first.. sol >out 2>err &
    while [ ! -e ../reached ] && kill -0 $!; do sleep 0.05; done
    kill $!
    wait $! || [ $? = 143 ]
    has out 'interrupted with 1 commit to go'
    rmdir ../tmp
    expect 3 "${history[@]}" --json --output ../h.jsonl first.. sol
    holds '.reused == 2 and (.commits | map(.ratio)) == [1, 2, 3]'
}

test_a_file_that_a_script_reads_is_part_of_its_build() {
    start_project
    echo ". ./settings; [ ! -e extra ] || n=300; echo answer 1; echo nodes \$n" >run
    echo n=100 >settings && commit script
    echo n=200 >settings && commit setting
    touch extra && commit file
    expect 3 "${history[@]}" --json HEAD~2.. 'sh run'
    changes_are '[["setting", "slower"], ["file", "slower"]]'
}

test_steps_in_time() {
    slow
    new_repository project
    local nap
    for nap in 0.002 0.05 0.002; do
        echo "exec sleep $nap" >project/run
        (cd project && commit "$nap")
    done
    expect 3 env -C project holedox history --json --problem command --threshold 50 HEAD~2.. 'sh run'
    changes_are '[["0.05", "slower"], ["0.002", "faster"]]'
    holds '.changes[0].ci_low > 1 and .changes[1].ci_high < 1'
}

test_bad_usage() {
    start_project
    step second 200
    expect 2 "${history[@]}" first sol
    expect 2 "${history[@]}" first...HEAD sol
    expect 2 "${history[@]}" nothing.. sol
    expect 2 "${history[@]}" HEAD..first sol
    has err 'does not descend'
    expect 2 "${history[@]}" first.. true
    expect 2 "${history[@]}" --build mkae --output ../h.jsonl first.. sol
    has err 'no commit of the range can be built'
    [ ! -e ../h.jsonl ]
}

test_a_program_that_may_not_be_run_is_another_build() {
    start_project
    printf '#!/bin/sh\necho answer 1; echo nodes 1\n' >run
    chmod +x run && commit script
    chmod -x run && commit mode
    expect 1 "${history[@]}" --json HEAD~1.. './run now'
    changes_are '[["mode", "broken"]]'
}

test_a_file_that_was_missing_can_mend_a_binary() {
    start_project
    sed -i 's/{ printf/{ if (!fopen("data", "r")) return 1; printf/' sol.c
    commit 'needs data'
    touch data && commit data
    expect 1 "${history[@]}" --json first.. sol
    changes_are '[["needs data", "broken"], ["data", "mended"]]'
}

test_a_step_that_met_a_limit_is_measured_again_under_a_higher_one() {
    start_project
    echo 'echo answer 1; echo nodes 1' >run && commit quick
    echo "[ -e '$PWD/../awake' ] || sleep 90" >>run && commit stuck
    expect 3 "${history[@]}" --timeout 0.5 --output ../h.jsonl HEAD~1.. 'sh run'
    touch ../awake
    expect 3 "${history[@]}" --timeout 0.5 --output ../h.jsonl HEAD~1.. 'sh run'
    expect 0 "${history[@]}" --timeout 9 --output ../h.jsonl HEAD~1.. 'sh run'
}

run_tests
