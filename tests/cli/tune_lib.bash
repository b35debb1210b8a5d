# shellcheck shell=bash
# What the tests of tune share: a problem whose one metric is whatever the program prints.
# shellcheck source=tests/cli/lib.bash
. "$(dirname "${BASH_SOURCE[0]}")/lib.bash"

# instances COUNT [LINE...]: files in/1 and so on, each holding its number; the lines join the problem.
instances() {
    local i
    mkdir -p in
    for ((i = 1; i <= $1; i++)); do echo "$i" >"in/$i"; done
    printf '%s\n' '[problem]' 'version = 1' 'metric.work = ^work (.*)' "${@:2}" >p.ini
}

# program BODY: ./f, a script that has its instance's number in $n, and logs each call in "calls".
program() {
    # shellcheck disable=SC2016 # the variables are the script's
    printf '#!/bin/sh\nread n\necho "$n $*" >>%q/calls\n%s\n' "$PWD" "$1" >f
    chmod +x f
}

# tune STATUS ARGUMENT...: by that metric, as JSON.
tune() {
    expect "$1" holedox tune --problem p.ini --metric work --json "${@:2}"
}

holds() {
    [ "$(jq "$1" out)" = true ] || fail "$1 does not hold: $(head -c 3000 out)"
}
