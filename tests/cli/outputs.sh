#!/bin/bash
# No flag that writes replaces a file of another kind, or an input. The flags come from --help, so
# a new one fails here until it is listed below.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

# COMMAND FLAG | the kind of file that it writes | the other arguments
WRITERS='
solve --certificate|certificates|three.poj
bench --output|results|--overwrite --rounds 1 --solver bfs three.poj
merge --output|results|--overwrite shard-1.jsonl shard-2.jsonl
submit --output||--print --solver bfs three.poj
report --html|html|run.jsonl
gate --timings|timings|--seconds 1 holedox holedox three.poj
gate --output|results|--overwrite --metric nodes holedox holedox three.poj
history --output|history|--seconds 1 --build true HEAD~1..HEAD ./sol three.poj
history --html|html|--seconds 1 --build true HEAD~1..HEAD ./sol three.poj
import --output|results|--overwrite runs.csv
tune --output|tuning|--overwrite --runs 20 --metric nodes --solver astar:ties={deep,shallow} some.poj
tune --html|html|--runs 20 --metric nodes --solver astar:ties={deep,shallow} some.poj
check --csv|checks|--solver bfs three.poj
check --tap|tap|--solver bfs three.poj
check --junit|junit|--solver bfs three.poj
show --svg|svg|--case 1 three.poj
'
FOLDER_WRITERS='
report --plots||run.jsonl
history --plots||--seconds 1 --build true HEAD~1..HEAD ./sol three.poj
check --output||--solver bfs three.poj
check --tests||--solver bfs three.poj
'
READERS='--config --extend --map --plugin --problem --scen --suite --test'

flags_with_paths() {
    local command
    sed -n 's/^COMMAND(\([a-z_]*\).*/\1/p' "$SOURCE_DIR/cli/commands.def" | while read -r command; do
        holedox "$command" --help |
            sed -nE "s/^ +(-., )?(--[a-z-]+)\[?=[A-Z|]*(FILE|DIR|FOLDER|PATH|RESULTS).*/$command \2/p"
    done
}

test_every_flag_with_a_path_is_listed() {
    local command flag
    flags_with_paths >flags
    has flags 'solve --certificate'
    while read -r command flag; do
        [[ " $READERS " == *" $flag "* || $WRITERS$FOLDER_WRITERS == *$'\n'"$command $flag|"* ]] ||
            fail "$command $flag is listed neither as reading nor as writing"
    done <flags
}

inputs() {
    three_puzzles
    some_puzzles 30
    printf '%s\n' solver,instance,seconds a,x,1 b,x,2 >runs.csv
    expect 0 holedox bench --rounds 1 --solver bfs --output run.jsonl three.poj
    expect 0 holedox bench --rounds 1 --solver bfs --shard 1/2 --output shard-1.jsonl three.poj
    expect 0 holedox bench --rounds 1 --solver bfs --shard 2/2 --output shard-2.jsonl three.poj
}

two_commits() {
    needs git
    printf '%s\n' '#!/bin/sh' 'exec holedox solve' >sol
    chmod +x sol
    git init -q
    git add sol
    for _ in 1 2; do
        git -c user.name=test -c user.email=test@example.invalid commit -q --allow-empty -m step
    done
}

# each LIST FUNCTION: calls it with the kind, and then a command that lacks only the flag's value.
each() {
    local head kind rest
    while IFS='|' read -r -u 3 head kind rest; do
        # shellcheck disable=SC2086 # they are lists of words
        [ -z "$head" ] || "$2" "$kind" holedox ${head% *} $rest "${head#* }"
    done 3<<<"$1"
}

# The second time, it replaces its own file. Only the file matters here, and not the verdict.
write_twice() {
    [ -n "$1" ] || return 0
    local status
    for _ in 1 2; do
        status=0
        timeout 120 "${@:2}" "kinds/$1" >out 2>err || status=$?
        [[ $status != [25] ]] || fail "${*:2} gave $status: $(cat err)"
    done
    [ -s "kinds/$1" ] || [ "$1" = timings ] || fail "${*:2} wrote nothing"
}

spare_others() {
    local file
    for file in kinds/*; do
        [ "$file" != "kinds/${1:-results}" ] || continue
        expect 2 "${@:2}" "$file"
        has err "$file"
    done
}

test_no_flag_replaces_another_kind() {
    slow
    inputs
    two_commits
    mkdir kinds
    each "$WRITERS" write_twice
    echo 'block,old_cpu,new_cpu' >kinds/timings
    cp three.poj kinds/puzzles.poj
    holedox gen --count 1 >kinds/puzzles.jsonl
    holedox solve three.poj >kinds/three.ans
    printf '%s\n' '#include <stdio.h>' '// "holedox-results"' >kinds/main.c
    printf '%s\n' solver,instance,seconds,status a,b,1,ok | tee kinds/runs >kinds/runs.csv
    echo '{"question": 1, "answer": 2}' >kinds/notes.json
    echo '<project/>' >kinds/pom.xml
    echo '%PDF-1.5' | tee kinds/misnamed.html >kinds/misnamed.svg
    ln -s main.c kinds/link.html
    cp -a kinds kept
    each "$WRITERS" spare_others
    each "$FOLDER_WRITERS" spare_all
    diff -r kinds kept
}

spare_all() {
    expect 2 "${@:2}" kinds/main.c
}

test_no_flag_replaces_an_input_of_its_own_kind() {
    inputs
    ln run.jsonl linked.jsonl
    cp run.jsonl kept
    expect 2 holedox bench --output linked.jsonl run.jsonl
    expect 2 holedox bench --overwrite --extend run.jsonl --solver auto --output linked.jsonl
    expect 2 holedox merge --overwrite --output linked.jsonl run.jsonl
    has err 'is an input'
    expect 2 holedox gate --overwrite --output linked.jsonl holedox holedox run.jsonl
    cmp run.jsonl kept
    cp three.poj three.svg
    expect 2 holedox show --svg three.svg three.svg
    expect 2 sh -c 'holedox show --svg three.svg <three.svg'
    cmp three.poj three.svg
}

test_a_benchmark_may_start_again_on_its_own_puzzles() {
    inputs
    holedox solve --bare run.jsonl >before
    expect 0 holedox bench --rounds 1 --solver again=auto --overwrite --output run.jsonl run.jsonl
    has run.jsonl '"again"'
    holedox solve --bare run.jsonl | cmp - before
}

test_plots_replace_no_other_file_in_their_folder() {
    needs gnuplot
    inputs
    expect 0 holedox report --plots figures run.jsonl
    local images=(figures/*.svg)
    cp run.jsonl "${images[0]}"
    expect 2 holedox report --plots figures run.jsonl
    cmp run.jsonl "${images[0]}"
}

run_tests
