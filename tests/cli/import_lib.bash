# shellcheck shell=bash
# What the tests of imported runs share.
# shellcheck source=tests/cli/lib.bash
. "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

# imports ARGUMENT...: makes r.jsonl.
imports() {
    expect 0 holedox import --overwrite --output r.jsonl "$@"
}

# refuses TEXT ARGUMENT...
refuses() {
    rm -f r.jsonl
    expect 2 holedox import --output r.jsonl "${@:2}"
    has err "$1"
    [ ! -e r.jsonl ]
}

# reports FILTER VALUE [FLAG...]: of r.jsonl, as JSON.
reports() {
    expect 0 holedox report --json "${@:3}" r.jsonl
    jq -c "$1" out >value
    equals value "$2"
}

# arff FILE 'ATTRIBUTE...' ROW...
arff() {
    local name
    {
        echo '@relation runs'
        for name in instance_id repetition $2; do
            echo "@attribute $name string"
        done
        printf '%s\n' @data "${@:3}"
    } >"$1"
}

# describe FOLDER LINE...: starts a scenario with one running time, and a limit of 100 s.
describe() {
    mkdir -p "$1"
    printf '%s\n' 'algorithm_cutoff_time: 100' 'performance_measures: [runtime]' \
        'performance_type: [runtime]' 'maximize: [false]' "${@:2}" >"$1/description.txt"
}
