#!/usr/bin/env bash
# The problem sat: how solvers answer, and what counts as evidence.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

SAT=(holedox bench --problem sat --rounds 1 --json)
MODEL='honest=echo s SATISFIABLE; echo v -1; echo v 2 0; exit 10'
NEVER='never=echo s UNSATISFIABLE'

formulas() {
    mkdir cnf
    printf 'c one model\np cnf 2 2\n1 2 0\n-1\n0\n' >cnf/yes.cnf
    printf 'p cnf 1 2\n1 0 -1 0\n' >cnf/no.cnf
}

test_a_checked_model_refutes_unsat() {
    formulas
    expect 1 "${SAT[@]}" --external "$NEVER" --external "$MODEL" cnf/yes.cnf
    outcomes honest 1,0,0,0,0,0
    outcomes never 0,0,0,0,0,1
}

test_sat_without_a_model_is_only_a_claim() {
    formulas
    expect 1 "${SAT[@]}" --external "$NEVER" --external 'a=exit 10' --external 'b=exit 10' cnf/yes.cnf
    yields '[.answers.disputed, .solvers[].wrong]' '[1,0,0,0]'
    expect 0 "${SAT[@]}" --external "$NEVER" --external 'a=exit 20' cnf/no.cnf
    yields '[.answers.confirmed, .answers.not_refuted, .solvers[].unsolvable]' '[0,1,1,1]'
}

test_every_false_model_is_wrong() {
    formulas
    local model
    for model in '1 2 0' '-1 0' 0 '1 -1 2 0' '-1 2 3 0' '-1 two 0'; do
        expect 1 "${SAT[@]}" --external "a=echo s SATISFIABLE; echo v $model" cnf/yes.cnf
        outcomes a 0,0,0,0,0,1
    done
}

test_other_endings() {
    formulas
    expect 1 "${SAT[@]}" --external 'unknown=echo s UNKNOWN' --external 'mute=echo c SATISFIABLE' \
        --external 'both=echo s SATISFIABLE; exit 20' --external 'dies=echo s SATISFIABLE; exit 1' cnf/yes.cnf
    outcomes unknown 0,0,1,0,0,0
    outcomes mute 0,0,0,0,1,0
    outcomes both 0,0,0,0,0,1
    outcomes dies 0,0,0,0,1,0
}

test_a_model_is_held_against_the_formula_that_was_given() {
    formulas
    gzip cnf/no.cnf
    expect 1 "${SAT[@]}" --external 'a=echo p cnf 1 0 >{instance}; echo s SATISFIABLE; echo v 1 0' cnf/no.cnf.gz
    outcomes a 0,0,0,0,0,1
}

test_real_solvers_work_as_they_come() {
    needs minisat
    needs picosat
    needs cadical
    needs xz
    formulas
    gzip -k cnf/yes.cnf
    xz -k cnf/no.cnf
    { printf '\357\273\277' && sed 's/$/\r/' cnf/yes.cnf && printf '%%\n0\n'; } >cnf/saved.CNF
    expect 0 "${SAT[@]}" --output r --external a=minisat --external 'b=minisat {instance}' --external c=picosat \
        --external 'd=picosat {instance}' --external e=cadical --external 'f=cadical {instance}' cnf
    yields '[.solvers[] | [.solved, .unsolvable]] | unique' '[[3,2]]'
    expect 0 holedox report --json --where variables=1 r
    yields .puzzles 2
    expect 0 "${SAT[@]}" --external 'a=minisat {instance} {output}' cnf
    yields '.answers | [.confirmed, .not_refuted]' '[3,2]'
}

damaged() {
    printf %b "$1" >bad.cnf
    expect 2 "${SAT[@]}" --external 'a=touch ran' bad.cnf
    has err "$2"
}

test_a_damaged_formula_is_refused() {
    damaged '' 'bad.cnf:1: a formula starts'
    damaged 'p cnf 2 2\n1 2 0\n' 'bad.cnf:2: the header declares 2 clauses, but there are 1'
    damaged 'p cnf 2 2\n1 2 0\n-1' 'bad.cnf:3: the last clause lacks'
    damaged 'p cnf 2 1\n1 3 0\n' 'bad.cnf:2: the literal 3'
    damaged 'p cnf 2 1\n\n1 x 0\n' "bad.cnf:3: 'x'"
    formulas
    gzip <cnf/yes.cnf | head -c 30 >cut.cnf.gz
    expect 2 "${SAT[@]}" --external a=true cut.cnf.gz
    has err 'cannot unpack cut.cnf.gz'
}

run_tests
