# shellcheck shell=bash
# Results for the tests of the page and of plots.
# shellcheck source=tests/cli/report_lib.bash
. "$(dirname "${BASH_SOURCE[0]}")/report_lib.bash"

# Saves sweeps.jsonl: a set of 10, 20 and 30 puzzles that sweeps a family's parameter, a set that
# sweeps the length, and solvers that sweep a weight. bfs hits the limit on some. MORE_PUZZLES may name
# a further file.
save_sweeps() {
    local stones length
    for stones in 1 2 3; do
        holedox gen --family "scatter:stones=0.$stones" --rows 12 --cols 14 --length 6 \
            --count "${stones}0" --seed "$stones" --filter unsettled --format jsonl
    done >p.jsonl 2>/dev/null
    for length in 4 5 8; do
        holedox gen --family rooms --rows 15 --cols 15 --length "$length" --count 8 \
            --seed "$length" --format jsonl
    done >>p.jsonl
    expect 0 holedox bench --rounds 1 --expansions 1500 --output sweeps.jsonl --solver bfs \
        --solver 'astar:weight={1,1.5,3}' --solver greedy --solver anytime p.jsonl ${MORE_PUZZLES:+"$MORE_PUZZLES"}
}

# Saves values.jsonl, of a problem that maximises. The first line of an instance is its best value,
# and the second its weight. The solver "near" falls short by its parameter, and the checker fails
# on the instance "cursed".
save_values() {
    local i
    mkdir -p set/low set/high/far
    for i in 1 2 3 4 5 6; do
        printf -- '-%d.5\n%d\n' "$i" "$i" >"set/low/$i.txt"
        printf '%d00.25\n%d\n' "$i" $((i + 10)) >"set/high/$i.txt"
    done
    printf '3e30\n-2\n' >set/high/far/huge.txt
    printf '7\n20\n<b>cursed</b>\n' >set/high/cursed.txt
    printf '8\n21\n</script>\n' >"set/high/${AWKWARD//\//}"$'\n'.txt
    cat >values.ini <<'END'
[problem]
version = 1
files = *.txt
goal = maximize
answer = ^value (.*)
metric.effort = ^effort (.*)
checker = ! grep -q cursed {instance} || exit 7
features = awk 'NR == 2 { print "weight=" $1 / 4 }' {instance}
END
    cat >near <<'END'
#!/bin/sh
awk -v short="$1" 'NR == 1 { printf "value %.12g\n", $1 - short } NR == 2 { print "effort", $1 * $1 / 8 + short }'
END
    chmod +x near
    expect 5 holedox bench --problem values.ini --rounds 1 --output values.jsonl \
        --external 'best=./near 0' --external 'near=./near {short}' --param short=1,2 \
        --promise near=legal set
}
