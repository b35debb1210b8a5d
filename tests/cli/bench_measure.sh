#!/bin/bash
# A run is charged only with what its solver did, and no plug-in takes the harness down.
# shellcheck disable=SC2016 # the solvers' shells expand their commands
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

BUILT=$(mktemp -d)
trap 'rm -rf "$BUILT"' EXIT
PATH=$BUILT:$PATH
PLUGIN=$BUILT/demanding.so
# shellcheck disable=SC2086 # CC may have arguments
{
    ${CC:-cc} -shared -fPIC -pthread -I"$SOURCE_DIR/src" -o "$PLUGIN" \
        "$SOURCE_DIR/tests/plugins/demanding.c"
    ${CC:-cc} -o "$BUILT/hungry" "$SOURCE_DIR/tests/faulty/hungry.c"
}

SOLVED=1,0,0,0,0,0
TIMEOUT=0,0,1,0,0,0
MEMOUT=0,0,0,1,0,0
ONCE=(holedox bench --json --rounds 1 --warmup 0 --overwrite --output run.jsonl)
DEMANDING=(--plugin "$PLUGIN" --solver x=demanding)

# copies COUNT: of a puzzle whose answer is 4.
copies() {
    for _ in $(seq "$1"); do echo '3 3 2  3 3  3 2  0'; done >p.poj
}

# ends OUTCOMES OPTION...: of the solver x, on that puzzle.
ends() {
    copies 1
    expect 0 "${ONCE[@]}" "${@:2}" p.poj
    outcomes x "$1"
}

runs_yield() {
    yields "select(.type == \"run\") | $1" "$2" run.jsonl
}

tree_of() {
    echo "$1"
    local children child
    children=$(cat "/proc/$1"/task/*/children 2>/dev/null) || true
    for child in $children; do tree_of "$child"; done
}

# suspended OPTION...: the solver notes its process, and waits for the file "go".
suspended() {
    copies 1
    "${ONCE[@]}" --timeout 1 "$@" p.poj >out &
    eventually test -s pids
    local tree
    mapfile -t tree < <(tree_of $!)
    kill -STOP "${tree[@]}" || true
    sleep 1.5
    touch go
    kill -CONT "${tree[@]}" || true
    wait $!
    outcomes x $SOLVED
    [ "$(wc -l <pids)" -ge 2 ] || fail "the run was not made again"
}

test_a_suspended_program_runs_again() {
    suspended --external 'x=echo $$ >>pids; [ -e go ] || sleep 9; echo 4'
}

test_a_suspended_worker_runs_again() {
    DEMAND="wait" suspended "${DEMANDING[@]}"
}

test_a_sleeper_is_not_disturbed() {
    ends $SOLVED --external 'x=echo $$ >>pids; sleep 2; echo 4'
    runs_yield .disturbed null
    [ "$(wc -l <pids)" = 1 ]
}

first_cpu() {
    sed -n 's/^Cpus_allowed_list:\t\([0-9]*\).*/\1/p' /proc/self/status
}

# Runs the rest of the test on one CPU, beside a busy process.
crowd() {
    needs taskset
    taskset -pc "$(first_cpu)" "$BASHPID"
    hungry cpu 20000 &
    # shellcheck disable=SC2064 # this process, not a later one
    trap "kill $!" EXIT
}

test_a_busy_machine_is_noticed_and_the_cpu_clock_ignores_it() {
    slow
    [ "$(cut -d ' ' -f 3 /proc/self/schedstat)" -gt 0 ] || skip "the kernel counts no queueing"
    crowd
    local solver=(--timeout 0.4 --external 'x=echo $$ >>pids; hungry cpu 300; echo 4')
    ends $TIMEOUT "${solver[@]}"
    runs_yield .disturbed true
    [ "$(wc -l <pids)" = 3 ]
    ends $SOLVED --clock cpu "${solver[@]}"
    runs_yield .disturbed null
}

test_the_cpu_clock_counts_children_and_not_sleep() {
    slow
    local cpu=(--clock cpu --timeout 0.2)
    ends $SOLVED "${cpu[@]}" --external 'x=sleep 0.4; echo 4'
    ends $TIMEOUT "${cpu[@]}" --external 'x=for i in 1 2 3; do hungry cpu 90; done; echo 4'
    ends $TIMEOUT "${cpu[@]}" --external 'x=(hungry cpu 99000 &); sleep 99'
    runs_yield '.cpu_ns >= 2e8' true
    DEMAND=nap ends $SOLVED "${cpu[@]}" "${DEMANDING[@]}"
    DEMAND=child ends $SOLVED "${cpu[@]}" "${DEMANDING[@]}"
    runs_yield '.cpu_ns >= 9e7' true
    DEMAND=endless-child ends $TIMEOUT "${cpu[@]}" "${DEMANDING[@]}"
    runs_yield '.cpu_ns >= 2e8' true
}

test_the_cpu_clock_gives_each_puzzle_of_a_batch_its_limit() {
    copies 4
    expect 0 "${ONCE[@]}" --clock cpu --timeout 0.3 --batch 4 p.poj --external \
        'x=echo $$ >>pids; grep "^3 3 2" | while read -r _; do hungry cpu 150; echo 4; done'
    outcomes x 4,0,0,0,0,0
    [ "$(wc -l <pids)" = 1 ]
}

test_the_cpu_clock_ends_a_solver_that_sleeps_for_ever() {
    slow
    ends $TIMEOUT --clock cpu --timeout 0.01 --external 'x=exec sleep 999'
}

test_an_idle_solver_is_stopped() {
    copies 2
    DEMAND=thread expect 0 "${ONCE[@]}" "${DEMANDING[@]}" p.poj --external \
        'rival=[ ! -e pids ] || until grep -q "^State:.T" /proc/$(tail -n 1 pids)/status; do
             sleep 0.01; done; [ ! -e pids ] || touch looked; echo 4'
    outcomes x 2,0,0,0,0,0
    outcomes rival 2,0,0,0,0,0
    [ -e looked ]
    all_gone
}

test_a_thread_from_loading_gets_only_idle_time() {
    DEMAND=early-thread ends $SOLVED --plugin "$PLUGIN" --external \
        'x=cut -d " " -f 41 /proc/$(cut -d " " -f 4 /proc/$PPID/stat)/task/*/stat >policies; echo 4'
    [ "$(grep -c '^5$' policies)" = 1 ]
}

test_shared_pages_count_once() {
    ends $SOLVED --memory 128 --external 'x=hungry share 40 && echo 4'
    runs_yield '.peak_rss / 1048576 | . >= 40 and . < 128' true
    ends $MEMOUT --memory 128 --external 'x=hungry own 40 && echo 4'
}

test_the_stack_may_use_the_memory_limit() {
    slow
    [ "$(ulimit -Hs)" = unlimited ] || skip "the stack has a hard limit"
    ends $SOLVED --memory 256 --external 'x=hungry stack 100 && echo 4'
    ends $MEMOUT --memory 64 --external 'x=hungry stack 100 && echo 4'
    DEMAND=recurse ends $SOLVED --memory 256 "${DEMANDING[@]}"
    DEMAND=recurse ends $SOLVED --memory 512 --plugin "$PLUGIN" --process x=demanding
}

# in_batches STATUS COUNT DEED OPTION...: the deed precedes each answer, and knows its case, $n.
in_batches() {
    copies "$2"
    expect "$1" "${ONCE[@]}" "${@:4}" p.poj --external \
        "x=echo \$\$ >>pids; for n in \$(seq \$(grep -c '^3 3 2')); do $3; echo 4; done"
}

test_a_hang_that_needs_a_batch() {
    in_batches 1 16 '[ $n != 3 ] || sleep 99' --batch 4 --timeout 0.5
    has err "hung, but only in a batch of 4 puzzles"
    outcomes x 15,0,0,0,1,0
}

test_a_leak_that_needs_a_batch() {
    in_batches 1 4 '[ $n != 4 ] || hungry own 40' --batch 4 --memory 64
    has err "memory, but only in a batch of 4 puzzles"
}

test_a_slow_batch_that_buffers_is_no_fault() {
    slow
    copies 4
    expect 0 "${ONCE[@]}" --batch 4 --timeout 1 p.poj --external \
        'x=grep "^3 3 2" | while read -r _; do sleep 0.3; echo 4; done | tac'
    outcomes x 4,0,0,0,0,0
}

test_many_wrong_answers_need_few_processes() {
    local line
    for line in 6 '4 LLUU' nonsense; do
        rm -f pids
        in_batches 1 1000 "[ \$((n % 2)) = 0 ] || { echo $line; continue; }" --batch 250
        yields '.solvers[0].wrong >= 500' true
        [ "$(wc -l <pids)" -lt 100 ] || fail "$(wc -l <pids) processes answered $line"
    done
}

# A program that takes itself away after its first run.
vanishing_program() {
    copies 3
    printf '%s\n' '#!/bin/sh' '[ -e gone ] || { touch gone; mv solver away; }' 'echo 4' >solver
    chmod +x solver
    rm -f gone
}

test_a_program_that_is_missing_for_a_moment() {
    local command
    for command in ./solver './solver | cat' 'sh solver'; do
        vanishing_program
        (eventually test -e away && sleep 0.3 && mv away solver) &
        expect 0 "${ONCE[@]}" --external "x=$command" p.poj
        outcomes x 3,0,0,0,0,0
        wait $!
    done
}

test_a_program_that_stays_away_is_left_for_resume() {
    slow
    vanishing_program
    local bench=(holedox bench --json --rounds 1 --output run.jsonl --external x=./solver p.poj)
    expect 5 "${bench[@]}"
    has err "'x' can no longer be started"
    lacks run.jsonl crash
    mv away solver
    expect 0 "${bench[@]}" --resume
    outcomes x 3,0,0,0,0,0
}

test_status_127_on_one_puzzle_is_a_crash() {
    three_puzzles
    expect 1 holedox bench --json --rounds 2 --batch 1 three.poj --external \
        'x=cat >in; if [ -e seen ] && grep -q "^3 3 2" in; then ./absent; else :>seen; holedox solve in; fi'
    outcomes x 1,1,0,0,1,0
}

test_jobs_claim_their_cpus_and_avoid_claimed_ones() {
    needs flock
    [ "$(nproc)" -ge 2 ] || skip "there is one CPU"
    local folder
    folder=/sys/devices/system/cpu/cpu$(first_cpu)
    [ -d "$folder" ] || skip "there is no sysfs"
    ends $SOLVED --jobs 2 --external "x=flock -n $folder true || echo 4"

    cat >first_job <<'END'
harness=$(cut -d ' ' -f 4 "/proc/$1/stat")
grep Cpus_allowed_list "/proc/$(cut -d ' ' -f 1 "/proc/$harness/task/$harness/children")/status"
ls -l "/proc/$harness/fd" >locks
END
    expect 0 flock -o "$folder" "${ONCE[@]}" --jobs 2 p.poj \
        --external 'x=sh first_job $PPID >pinned; echo 4'
    grep -q /cpu/cpu locks || skip "other benchmarks have every CPU"
    [ "$(cut -f 2 pinned)" -gt "$(first_cpu)" ]
}

test_a_worker_that_is_ended_keeps_its_bounds() {
    DEMAND=overrun ends $TIMEOUT --timeout 0.5 "${DEMANDING[@]}"
    runs_yield '[.lower, .upper]' '[3,6]'
}

test_an_inexact_solver_as_a_process() {
    some_puzzles 12
    expect 0 "${ONCE[@]}" --solver greedy --process a=greedy --solver beam:width=1 \
        --process b=beam:width=1 some.poj
    jq -s '[.[] | select(.type == "run")] | group_by(.solver) |
        map(sort_by(.puzzle) | map([.answer, .upper // 0])) | .[0] == .[1] and .[2] == .[3]' run.jsonl >same
    equals same true
    yields '[.solvers[].crash]' '[0,0,0,0]'
}

test_a_plugin_that_fails_to_load_is_named() {
    copies 1
    local command deed
    for command in 'solve p.poj' 'bench p.poj' check audit list 'show p.poj' gen; do
        for deed in 'abort|was killed by signal 6 (Aborted): no table' \
            'exit|exited with status 7' 'vanish|exited'; do
            # shellcheck disable=SC2086 # the command is words
            ON_LOAD=${deed%|*} expect 2 holedox $command --plugin "$PLUGIN"
            has err "$PLUGIN: while loading, it ${deed#*|}"
        done
    done
    ON_LOAD=hang HOLEDOX_LOAD_SECONDS=1 expect 2 holedox solve --plugin "$PLUGIN" p.poj
    has err "$PLUGIN: while loading, it took more than 1 s"
    HOLEDOX_LOAD_SECONDS=soon expect 2 holedox list --plugin "$PLUGIN"
    has err HOLEDOX_LOAD_SECONDS
}

test_a_plugin_that_fails_to_unload_is_named() {
    copies 1
    local deed
    for deed in abort exit hang; do
        ON_UNLOAD=$deed HOLEDOX_LOAD_SECONDS=2 expect 1 holedox solve --plugin "$PLUGIN" p.poj
        equals out "Case 1: 4"
        has err "while unloading, the plug-in $PLUGIN"
    done
    ON_UNLOAD=vanish expect 1 holedox bench --plugin "$PLUGIN" --external 'x=echo 5' p.poj
}

run_tests
