# shellcheck shell=bash
# shellcheck source=tests/cli/page_lib.bash
. "$(dirname "$0")/page_lib.bash"
export LC_ALL=C.UTF-8

test_the_page_works_in_chromium() {
    slow
    local chromium=${CHROMIUM:-chromium}
    needs "$chromium"
    needs gnuplot
    needs python3
    save_results
    make_awkward
    expect 0 holedox report --html r.html awkward.jsonl
    [ ! -e ran ]
    # A family with and without parameters.
    holedox gen --family rooms:side=3 --count 3 --length 5 --format jsonl >more.jsonl
    MORE_PUZZLES=more.jsonl save_sweeps
    expect 0 holedox report --html sweeps.html sweeps.jsonl
    HOME=$PWD expect 0 python3 -B "$SOURCE_DIR/tests/support/browser.py" "$chromium" \
        "${AWKWARD:0:44}"$'\nz' "$AWKWARD"$'\nsize-2-33'
}

test_the_page_works_on_every_problem() {
    slow
    local chromium=${CHROMIUM:-chromium} name
    needs "$chromium"
    needs gnuplot
    needs python3
    save_values
    expect 5 holedox report --html values.html values.jsonl
    mkdir cnf tests
    printf 'p cnf 1 1\n1 0\n' >cnf/yes.cnf
    printf 'p cnf 1 2\n1 0\n-1 0\n' >cnf/no.cnf
    expect 1 holedox bench --problem sat --rounds 1 --output sat.jsonl --external 'never=exit 20' \
        --external 'sound=grep -q -e -1 && exit 20; printf "s SATISFIABLE\nv 1 0\n"' cnf
    echo one | tee tests/a.in >tests/a.ans
    echo two >tests/b.in
    expect 1 holedox bench --problem judge --rounds 1 --output judge.jsonl --external copy=cat \
        --external 'fixed=echo one' tests
    expect 0 holedox bench --problem command --rounds 2 --output command.jsonl \
        --external 'a=echo a' --external 'b=echo b'
    for name in sat:1 judge:1 command:0; do
        expect "${name#*:}" holedox report --html "${name%:*}.html" "${name%:*}.jsonl"
    done
    HOME=$PWD expect 0 python3 -B "$SOURCE_DIR/tests/support/browser_problems.py" "$chromium" \
        "set/high/${AWKWARD//\//}"$'\n'.txt
    [ ! -e ran ]
}

run_tests
