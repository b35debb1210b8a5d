#!/usr/bin/env bash
# Runs from CSV files and ASlib scenarios.
# shellcheck source=tests/cli/import_lib.bash
. "$(dirname "$0")/import_lib.bash"

RUNS='solver,instance,seconds,status
a,p1,1.5,ok
b,p1,2.25,ok
a,p2,1234.5,ok
b,p2,2000,timeout
a,p3,0.125,ok
b,p3,7,crash'
SCORES='[.ranking[] | [.solver, .score]]'

# same FLAG...: standard input has the runs above.
same() {
    cat >other.csv
    imports --timeout 2000 "$@" other.csv
    cp err notes
    reports "[.solvers[] | [.name[:1], .solved, .timeout, .crash, .seconds.total]]" \
        '[["a",3,0,0,1236.125],["b",1,1,1,2.25]]'
}

test_a_crash_costs_the_penalty_and_keeps_the_rank() {
    same <<<"$RUNS"
    reports '[.ranking[1] | .rank != null, .score], .answers.unchecked' $'[true,2667.41666667]\n3'
    expect 0 holedox report r.jsonl
    has out 'never checked'
    lacks out CRASHED
}

test_files_as_spreadsheets_save_them() {
    local german
    german=$(tr ,. ';,' <<<"$RUNS")
    same <<<"$german"
    same <<<"${german/1234/1.234}"
    printf '\xef\xbb\xbfRuns, March;;;\r\n;;;\r\n%s\r\n;;;\r\nTotal;;9;\r\n' "${german//$'\n'/$'\r\n\r\n'}" | same
    has notes 'Line 17'
    tr ',\n' '\t\r' <<<"$RUNS" | iconv -t UTF-16 | same
    sed -E 's/[^,]+/ "&" /g' <<<"$RUNS" | same
    { head -n 3 <<<"$RUNS" && sed 2,3d <<<"$RUNS"; } | same
    same <<<"${RUNS/solver,instance,seconds,status/Algorithm,Problem,Run time (s),Result}"
    same --column solver=who --column instance=what --column seconds=span --column status=end \
        --status 11=crash < <(sed '1s/.*/who,what,span,end/; s/crash/11/' <<<"$RUNS")
}

test_a_column_for_each_solver() {
    printf '%s\n' ',a,b,Best' 'p1,1.5,2.25,1.5' 'p2,1234.5,>2000,1' 'p3,125 ms,crash,1' 'Mean,1,2,3' | same
    printf '%s\n' 'name;size;a (ms);b' 'p1;1;1500;2,25' 'p2;2;1234500;2000' 'p3;3;125;error' | same
    has notes 'Features: size'
}

test_names_and_lists_do_not_mislead() {
    printf '%s\n' instance,n,l,m,depth,NN p,10,1,2,3,4 q,20,1,2,TO,4 >wide.csv
    imports --timeout 9 wide.csv
    grep -qx 'Solvers: l, m, depth, NN' err
    printf '%s\n' solver,instance,time,shape 'a,p,12.345,"1,2"' 'a,q,10.655,"3,4"' >long.csv
    imports long.csv
    reports "$SCORES" '[["a",11.5]]'
}

test_titles_times_and_totals_as_people_write_them() {
    local rows=('p1,1.5,2.25' 'p2,1234.5,TO' 'p3,0.125,crash')
    printf '%s\n' 'Results, March, cluster A' instance,a,b "${rows[@]}" | same
    printf '%s\n' 'Results, March, cluster A' ,a,b "${rows[@]}" | same
    printf '%s\n' 'Time limit,2000,s' name,a,b "${rows[@]}" 'Total time (s),1,2' Min,1,2 'Std dev,1,1' Wins,3,0 | same
    has notes 'Lines 6 to 9'
    printf '%s\n' instance,a,b p1,0m1.5s,0:02.25 p2,0:20:34.5,TO p3,125ms,crash | same
    printf 'instance;a (\xb5s);b\xe4\np1;1500000;2,25\np2;1234500000;TO\np3;125000;crash\n' | same
    has notes 'bä'
    printf '%s\n' instance,a p1,1 Total,1 p2,1 >subtotal.csv
    imports subtotal.csv
    has err "'Total' in line 3"
    printf '%s\n' instance,a p1,1 p2,1:30 >hours.csv
    refuses "'1:30'" hours.csv
}

test_numbers_beside_the_times_are_no_solvers() {
    printf '%s\n' '#,instance,old,ID,old/ID,Speed-up (x),diff,c_time,c_nodes' \
        1,p,4,2,2,2,2,1,50 2,q,6,5,1.2,1.2,1,1,60 >wide.csv
    imports wide.csv
    grep -qx 'Solvers: old, ID, c_time' err
}

test_a_column_that_contradicts_the_status_is_named() {
    printf '%s\n' solver,instance,time,status,correct,timed_out a,p,1,ok,yes,0 b,p,2,ok,no,0 \
        c,p,9,timeout,no,1 >runs.csv
    imports --timeout 9 runs.csv
    has err "'correct' speaks against 1 of"
    lacks err "'timed_out'"
}

test_nodes_need_not_be_counts() {
    printf '%s\n' solver,instance,time,Nodes a,p,1,0.25 b,p,2,-1.5 >runs.csv
    imports runs.csv
    reports "$SCORES" '[["b",-1.5],["a",0.25]]' --metric nodes
}

test_a_missing_run_is_no_timeout() {
    printf '%s\n' instance,a,b p1,1,2 p2,,4 p3,5,NA p4,3,TO >wide.csv
    imports --timeout 10 wide.csv
    has err '2 runs are missing'
    reports '[.solvers[] | [.solved, .timeout, .not_run]]' '[[3,0,1],[2,1,1]]'
    reports "$SCORES" '[["a",2],["b",11]]'
}

test_what_is_unclear_is_named() {
    echo "$RUNS" >runs.csv
    refuses 'runs.csv:5: this run did not finish' runs.csv
    has err --timeout
    refuses 'cannot open none.csv' none.csv
    local message text
    while IFS='|' read -r message text; do
        printf %b "$text" >bad.csv
        refuses "$message" --timeout 9 bad.csv
    done <<'END'
bad.csv:4: this row repeats line 2|solver,instance,time\na,p,1\nb,p,1\na,p,2
bad.csv:3: this row repeats line 2|instance,a\np,1\np,2
both 'time' and 'runtime'|solver,instance,time,runtime\na,p,1,2
known as the seconds column|solver,instance,span\na,p,1
known as the solver column|who,instance,seconds\na,p,1
two columns are named 'a'|instance,a,a\np,1,2
'odd' in the column 'status'|solver,instance,time,status\na,p,1,odd
'0' in the column 'exit_code'|solver,instance,time,exit_code\na,p,1,0
bad.csv:3: '-' in the column 'b'|instance,a,b\np,1,2\nq,1,-
'-1' in the column 'time'|solver,instance,time\na,p,-1
the comma of '1,234'|solver,instance,time\na,p,"1,234"
bad.csv:2: this row has 4 cells|solver,instance,time\na,p,1,5
bad.csv:2: this run finished|solver,instance,time,status\na,p,,ok
bad.csv:3: a quote is never closed|solver,instance,time\na,p,1\na,"q,1\n
the column 'timeout' has '0'|solver,instance,time,timeout\na,p,1,0
can only lower it|solver,instance,time,cutoff\na,p,1,5
no header|p,1,2\nq,3,4
not text|PK\003\004\0
END
}

test_a_limit_makes_timeouts() {
    printf '%s\n' instance,a,b p1,1,60 p2,60,2 >wide.csv
    imports wide.csv
    has err '--timeout 60'
    imports --timeout 60 wide.csv
    reports "$SCORES" '[["a",60.5],["b",61]]'
    printf '%s\n' solver,instance,time,solved,time_limit a,p,60,yes,60 a,q,61,1,60 a,r,3,false,60 >long.csv
    imports long.csv
    reports '.solvers[0] | [.solved, .timeout]' '[1,2]'
}

test_only_what_is_known_beforehand_is_a_feature() {
    printf '%s\n' 'solver,domain,problem,time,density,kind,optimal cost,steps,found,host,fold' \
        a,x,p,1,0.5,round,7,10,3,h1,0 b,x,p,9,0.50,round,7,20,,h2,0 \
        a,y,p,2,0.25,flat,8,30,4,h1,1 b,y,p,3,0.25,flat,8,40,4,h1,1 >runs.csv
    imports --timeout 9 runs.csv
    grep -qx 'Features: density, kind' err
    grep -qx 'Metrics: optimal_cost, steps, found' err
    grep -qx 'Columns left out: host' err
    has r.jsonl '"id":"y/p"'
    reports "$SCORES" '[["a",30],["b",40]]' --metric steps --where kind=flat
    refuses "'steps' differs" --timeout 9 --column feature=steps runs.csv
}

test_repeated_runs_are_averaged() {
    printf '%s\n' solver,instance,seed,time,status a,p,1,1,crash a,p,2,2,ok a,p,3,10,timeout \
        a,p,4,6,ok b,p,1,13,ok >runs.csv
    imports --timeout 20 runs.csv
    reports "$SCORES" '[["b",13],["a",22]]'
}

test_a_wrong_answer_in_the_file_is_a_fault() {
    printf '%s\n' instance,a,b p,1,wrong q,2,1 >runs.csv
    imports --timeout 9 runs.csv
    expect 1 holedox report --json r.jsonl
    [ "$(jq -c '[.ranking[].rank]' out)" = '[1,null]' ]
}

test_our_own_csv_gives_the_same_summary() {
    local kept='{puzzles, clock, ranking, comparisons, virtual_best,
        solvers: [.solvers[] | {name, solved, unsolvable, timeout, expanded, quality, seconds}]}'
    holedox gen --count 40 --format jsonl >set.jsonl
    holedox bench --rounds 2 --clock cpu --expansions 300 --solver bfs --solver '-a,b=greedy' \
        --solver astar-bound --output own.jsonl set.jsonl >/dev/null
    holedox report --format csv own.jsonl >own.csv
    imports own.csv
    has err 'head_room'
    reports "$kept" "$(holedox report --json own.jsonl | jq -c "$kept")"
    imports --timeout 10 "$SOURCE_DIR/tests/data/released/runs.csv"
    kept='[.solvers[] | [.name, .solved, .unsolvable, .timeout]] | sort'
    [ "$(holedox report --json r.jsonl | jq -c "$kept")" = \
        "$(holedox report --json "$SOURCE_DIR/tests/data/released/results.jsonl" | jq -c "$kept")" ]
}

test_nothing_can_be_run_on_them() {
    same <<<"$RUNS"
    cp r.jsonl before
    local flags
    for flags in 'solve r.jsonl' 'bench r.jsonl' 'bench --problem command --external x=true r.jsonl' \
        'bench --extend r.jsonl --output more.jsonl --external x=true' \
        'bench --problem command --external x=true --resume --output r.jsonl'; do
        # shellcheck disable=SC2086 # a list of words
        expect 2 holedox $flags
        has err 'r.jsonl holds imported runs'
    done
    cmp r.jsonl before
}

test_every_view_works_on_them() {
    same <<<"$RUNS"
    local format
    for format in text csv markdown latex paper-latex hyperfine gbench; do
        expect 0 holedox report --format "$format" r.jsonl
    done
    expect 0 holedox report --html r.html r.jsonl
    has r.html 'never checked'
    expect 0 holedox compare r.jsonl r.jsonl
}

test_a_time_of_zero_is_below_the_resolution() {
    printf '%s\n' instance,a,b p,0,2 q,4,4 >runs.csv
    imports runs.csv
    reports '.comparisons[0].ratio * 1000 | round' 1414
}

test_a_scenario() {
    describe s
    printf '%s\r\n' '% runs' '@RELATION r' "@ATTRIBUTE 'instance_id' STRING" '@Attribute repetition NUMERIC' \
        '@ATTRIBUTE algorithm {a, b}' '@ATTRIBUTE "runtime" NUMERIC' '@ATTRIBUTE steps NUMERIC' \
        '@ATTRIBUTE runstatus{ok}' '' '@DATA' "'p, 1', 1, a, 1, 5, ok" '"p, 1",1,b,1000,5,memout' \
        '% more' q,1,a,?,5,not_applicable q,1,b,4,5,ok q,2,b,8,5,ok >s/algorithm_runs.arff
    arff s/feature_values.arff 'x set' "'p, 1',2,9,u" "'p, 1',1,3,u" q,1,?,v other,1,1,w
    arff s/ground_truth.arff truth q,1,SAT
    imports s
    grep -qx 'Features: x, reported_set' err
    reports "$SCORES" '[["a",100.5],["b",103]]'
    reports .puzzles 1 --where x=3
    imports --timeout 5 s
    reports "$SCORES" '[["a",5.5],["b",8.5]]'
    arff s/cv.arff fold q,1,1 q,1,2
    refuses 's/cv.arff:7: this row repeats line 6' s
    arff s/cv.arff fold q,1
    refuses 's/cv.arff:6: this row has 2 values' s
}

test_a_scenario_of_solution_quality() {
    mkdir s
    refuses description.txt s
    arff s/algorithm_runs.arff 'algorithm profit time runstatus' p,1,a,10,1,ok p,1,b,5,2,ok
    printf '%s\n' 'performance_measures: profit' 'performance_type: solution_quality' >s/description.txt
    refuses 'ranks solvers by time' s
    printf '%s\n' 'performance_measures: [profit, time]' 'maximize: [true, false]' \
        'performance_type: [solution_quality, runtime]' "algorithm_cutoff_time: '?'" >s/description.txt
    imports s
    reports '[.solvers[] | [.quality, .seconds.total]]' '[[1,1],[0.5,2]]'
    echo 'a: [' >>s/description.txt
    refuses 'not YAML' s
}

run_tests
