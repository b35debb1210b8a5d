#!/bin/bash
# A file that exists is never lost, whatever stops the command that writes it.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

SEED=${SEED:-1}
STOPS=${STOPS:-4}

# only_files NAME...: the folder "box" has no others, hidden or not.
only_files() {
    [ "$(LC_ALL=C ls -A box)" = "$(printf '%s\n' "$@")" ] || fail "box has $(ls -A box)"
}

earlier_results() {
    three_puzzles
    mkdir box
    expect 0 holedox bench --output box/run.jsonl three.poj
    cp box/run.jsonl kept
}

test_a_mistyped_program_costs_nothing() {
    earlier_results
    expect 5 holedox bench --overwrite --output box/run.jsonl --solver bfs --external x=./typo \
        three.poj
    cmp box/run.jsonl kept
    expect 5 holedox bench --output box/new.jsonl --solver bfs --external x=./typo three.poj
    only_files run.jsonl
}

test_an_interrupted_overwrite_keeps_both_and_resumes() {
    earlier_results
    stalling_solver
    local command=(holedox bench --json --seed 2 --solver bfs --external x=./stalls three.poj)
    "${command[@]}" --output box/run.jsonl --overwrite >partial 2>notes &
    eventually test -s pids
    expect 2 "${command[@]}" --output box/run.jsonl --overwrite
    has err "another holedox is writing"
    kill $!
    wait $! || true
    has notes "saved in box/run.jsonl.partial"
    cmp box/run.jsonl kept
    grep '"type":"run"' box/run.jsonl.partial >before
    rm stall
    expect 0 "${command[@]}" --output box/run.jsonl --resume
    outcomes x 2,1,0,0,0,0
    grep -Fxf before box/run.jsonl | cmp - before
    only_files run.jsonl
}

test_a_stale_partial_file_replaces_nothing() {
    earlier_results
    head -n -9 kept >box/run.jsonl.partial
    touch -d '1 hour ago' box/run.jsonl.partial
    expect 0 holedox bench --output box/run.jsonl --resume three.poj
    cmp box/run.jsonl kept
    echo notes >box/run.jsonl.partial
    expect 2 holedox bench --output box/run.jsonl --overwrite three.poj
    equals box/run.jsonl.partial notes
}

test_modes_and_links_are_kept() {
    earlier_results
    echo '<old/>' >box/real.svg
    chmod 640 box/*
    ln -s box/real.svg one.svg
    ln -s one.svg two.svg
    ln -s box/run.jsonl link.jsonl
    ln -s box/absent.svg dangling.svg
    expect 0 holedox show --id 'three.poj#1' --svg two.svg three.poj
    expect 0 holedox show --id 'three.poj#1' --svg dangling.svg three.poj
    expect 0 holedox bench --overwrite --rounds 1 --output link.jsonl three.poj
    [ "$(find . -type l | wc -l)" = 4 ]
    cmp box/real.svg box/absent.svg
    yields 'select(.format).rounds' 1 box/run.jsonl
    stat -c %a box/real.svg box/run.jsonl >modes
    equals modes $'640\n640'
    ln -s loop.svg loop.svg
    expect 2 holedox show --id 'three.poj#1' --svg loop.svg three.poj
}

test_devices_and_pipes_are_written_in_place() {
    three_puzzles
    local show=(holedox show --id 'three.poj#1' three.poj --svg)
    expect 0 "${show[@]}" plain.svg
    mkfifo pipe
    timeout 60 cat pipe >piped.svg &
    expect 0 "${show[@]}" pipe
    wait $!
    [ -p pipe ]
    cmp piped.svg plain.svg
    "${show[@]}" /dev/stdout | cmp - plain.svg
    { echo first && "${show[@]}" /dev/stdout && echo last; } >log
    cat <(echo first) plain.svg <(echo last) | cmp - log
    expect 0 holedox bench --output /dev/null three.poj
    expect 0 holedox bench --output /dev/fd/3 three.poj 3>through.jsonl
    expect 0 holedox report through.jsonl
}

# stopped HOW AT COMMAND...: runs it until its ATth write, sync or renaming, or with a disk that
# is full after AT bytes of any file. It says whether the command was stopped.
stopped() {
    local stop=(env LD_PRELOAD="$PWD/stopper.so" ASAN_OPTIONS=verify_asan_link_order=0 STOP_AT="$2")
    [ "$1" = kill ] || stop=(prlimit --fsize="$2")
    [ "$1" != kill_in_write ] || stop+=(env LD_PRELOAD="$PWD/stopper.so" STOP_AT=0
        ASAN_OPTIONS=verify_asan_link_order=0)
    local status=0
    { timeout 120 "${stop[@]}" "${@:3}" 2>&1 | cat >log; } 2>/dev/null || status=$?
    case $1:$status in
    *:0) return 1 ;;
    kill*:137 | full:5 | kill_in_write:5) return 0 ;;
    esac
    fail "${*:3} gave $status when stopped ($1, at $2): $(cat log)"
}

# Each file of "old" is as it was, or else it is new and whole: as in "new", or results that end.
check_files() {
    local file
    for file in $(cd old && find . -type f); do
        cmp -s "box/$file" "old/$file" || cmp -s "box/$file" "new/$file" ||
            [ "$(tail -n 1 "box/$file")" = '{"type":"end"}' ] || fail "$file is damaged: $1"
    done
    [[ $1 == kill\ * || -z $(find box -name '.*') ]] || fail "a draft is left: $1"
}

# Resuming keeps each whole line of a run, and ends with the runs of a command that was not stopped.
check_resumes() {
    local saved=box/run.jsonl
    [ ! -e $saved.partial ] || saved+=.partial
    : >before
    [ ! -e $saved ] || cmp -s $saved old/run.jsonl || grep '^{"type":"run".*}$' $saved >before || true
    cmp -s $saved old/run.jsonl && return
    local words=("$@")
    expect 0 "${words[@]/#--overwrite/--resume}"
    [ ! -s before ] || grep -Fxf before box/run.jsonl | cmp - before
    same_runs box/run.jsonl new/run.jsonl
    [ ! -e box/run.jsonl.partial ]
}

# survives COMMAND...: it writes into "box", which starts as a copy of "old".
survives() {
    needs prlimit
    # shellcheck disable=SC2086 # CC may have words
    ${CC:-cc} -D_GNU_SOURCE -shared -fPIC -o stopper.so "$SOURCE_DIR/tests/plugins/stopper.c" -ldl
    RANDOM=$SEED
    cp -r old box
    expect 0 "$@"
    mv box new
    local size how at round stops=0
    size=$(find new -type f -printf '%s\n' | sort -n | tail -n 1)
    for ((round = 1; round <= STOPS; round++)); do
        for how in full kill_in_write kill; do
            at=$(((RANDOM << 15 | RANDOM) % size + 1))
            [ $how != kill ] || at=$((round <= 4 ? round : RANDOM % 40 + 1))
            cp -r old box
            ! stopped $how $at "$@" || stops=$((stops + 1))
            check_files "$how $at"
            [ "$2" != bench ] || check_resumes "$@"
            rm -r box
        done
    done
    [ $stops -gt "$STOPS" ] || fail "it was stopped only $stops times"
    echo $stops >>"${STOPS_LOG:-/dev/null}"
}

old_results() {
    some_puzzles 6
    mkdir old
    expect 0 holedox bench --seed 9 --rounds 1 --output old/run.jsonl some.poj
    cp old/run.jsonl first.jsonl
}

test_stopping_bench() {
    old_results
    survives holedox bench --rounds 2 --overwrite --output box/run.jsonl some.poj
}

test_stopping_a_first_bench() {
    some_puzzles 6
    mkdir old
    survives holedox bench --rounds 2 --overwrite --output box/run.jsonl some.poj
}

test_stopping_an_extension() {
    old_results
    survives holedox bench --extend first.jsonl --solver auto --overwrite --output box/run.jsonl
    cmp first.jsonl old/run.jsonl
}

test_stopping_merge() {
    old_results
    expect 0 holedox bench --shard 1/2 --output 1.jsonl some.poj
    expect 0 holedox bench --shard 2/2 --output 2.jsonl some.poj
    survives holedox merge --overwrite --output box/run.jsonl 1.jsonl 2.jsonl
}

test_stopping_show() {
    three_puzzles
    mkdir old
    echo '<old/>' >old/board.svg
    survives holedox show --id 'three.poj#2' --svg box/board.svg three.poj
}

test_stopping_check() {
    three_puzzles
    mkdir old
    echo 'TAP version 13' >old/report.tap
    survives holedox check --solver bfs --tap box/report.tap three.poj
}

test_a_limit_on_file_size_is_a_failed_write_wherever_it_strikes() {
    needs prlimit
    needs gnuplot
    old_results
    expect 5 prlimit --fsize=600 holedox report --html page.html first.jsonl
    expect 5 prlimit --fsize=600 holedox report --plots figures first.jsonl
    expect 5 prlimit --fsize=600 holedox gen --count 1000
}

test_stopping_the_page() {
    slow
    needs gnuplot
    old_results
    echo '<old/>' >old/page.html
    survives holedox report --html box/page.html first.jsonl
}

test_stopping_the_plots() {
    slow
    needs gnuplot
    old_results
    expect 0 holedox report --plots old first.jsonl
    expect 0 holedox bench --output second.jsonl some.poj
    survives holedox report --plots box second.jsonl
}

run_tests
