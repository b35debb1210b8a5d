# shellcheck shell=bash
# shellcheck source=tests/cli/lib.bash
. "$(dirname "$0")/lib.bash"
unset COLUMNS LINES NO_COLOR
export TERM=xterm
ESCAPE=$'\033'

write_puzzles() {
    printf '2 5\n@321.\n###..\n1 4\n@#21\n' >in.grid
}

on_terminal() {
    needs python3
    expect "$1" python3 "$SOURCE_DIR/tests/support/on_terminal.py" "${@:2}"
}

test_draws_standard_input() {
    write_puzzles
    expect 0 holedox show <in.grid
    equals out 'stdin#1: 2x5, length 3, follow rule
@ > > H .
# # # . .
H head, ^v<> body, @ exit, # stone

stdin#2: 1x4, length 2, follow rule
@ # > H'
}

test_says_where_a_hidden_exit_is() {
    printf '2 2 2\n1 2\n1 1\n0\n2 2 1\n2 2\n1\n1 1\n' >in.poj
    expect 0 holedox show in.poj
    has out 'the exit (1,1) is under the body'
    has out 'the exit (1,1) is under a stone'
}

test_picks_a_puzzle() {
    write_puzzles
    expect 0 holedox show --case 2 --solution in.grid
    has out 'auto: unsolvable'
    lacks out 'in.grid#1'
    expect 0 holedox show --id 'in.grid#1' --solution in.grid
    has out 'auto: 7 moves'
    has out '# # # * *'
    expect 2 holedox show --case 3 in.grid
    has err 'the input has 2'
    expect 2 holedox show --solver bsf in.grid
    has err bfs
    expect 2 holedox show /dev/null
}

test_says_when_a_path_may_not_be_the_shortest() {
    expect 0 holedox gen --family scatter --count 60 --length 8 --filter unsettled --filter solvable
    mv out p.poj
    expect 0 holedox solve --bare p.poj
    mv out fewest
    expect 0 holedox show --solution --solver greedy:heuristic=manhattan p.poj
    grep '^greedy:' out | paste fewest - >both
    [ "$(awk '$3 > $1' both | wc -l)" -gt 0 ]
    [ -z "$(awk '$3 > $1 && !/may not be the shortest/' both)" ]
    expect 0 holedox show --solution --solver anytime --solver bfs p.poj
    lacks out shortest
    expect 4 holedox show --solution --solver anytime:heuristic=manhattan --expansions 60 p.poj
    grep -qE '^anytime.*: stopped at the limit with [0-9]+ moves.*may not be the shortest' out
}

test_a_pipe_gets_every_frame_and_no_escape_code() {
    write_puzzles
    expect 0 holedox show --case 1 --animate --speed 0.1 in.grid
    [ "$(grep -c '^move ' out)" = 8 ]
    tail -n 4 out | sed 's/: L$//' >last
    equals last 'move 7 of 7
H < < . .
# # # . .
the exit (1,1) is under the head'
    lacks out "$ESCAPE"
}

test_heat_shows_where_each_solver_searched() {
    printf '1 7\n@..1...\n' >in.grid
    expect 0 holedox show --heat --solver bfs --solver astar-distance in.grid
    grep -A1 '^bfs' out | grep -qx ' @  1  1 H1  1 .*'
    grep -A1 '^astar-distance' out | grep -qx ' @  1  1 H1  \.  \.  \.'
    expect 4 holedox show --heat --solver bfs --expansions 1 in.grid
    has out 'stopped at the limit'
}

test_heat_in_a_pipe_counts_each_expansion_once() {
    printf '6 6\n@#....\n.#....\n......\n..4321\n......\n......\n' >in.grid
    expect 0 holedox show --heat --solver bfs in.grid
    sed -n 3,8p out >board
    [ "$(awk '{ print NF }' board | sort -u)" = 6 ]
    has out ", $(($(grep -oE '[0-9]+' board | paste -sd+))) states expanded"
    # Where the counts would not fit, a digit stands for each level.
    COLUMNS=18 expect 0 holedox show --heat --solver bfs in.grid
    [ "$(sed -n 3,8p out | awk '{ print NF, length }' | sort -u)" = '6 17' ]
    has out ' 1 = 1 '
}

test_colour_is_for_terminals_without_no_color() {
    write_puzzles
    on_terminal 0 '' holedox show --heat in.grid
    has out "${ESCAPE}[38;5;"
    NO_COLOR=1 on_terminal 0 '' holedox show --heat in.grid
    lacks out "$ESCAPE"
    TERM=dumb on_terminal 0 '' holedox show --steps in.grid
    lacks out "$ESCAPE"
}

test_keys_step_both_ways() {
    write_puzzles
    on_terminal 0 '  bGgq' holedox show --steps in.grid
    grep -o 'move [0-9]' out | tr -d 'move\n' >frames
    equals frames ' 0 1 2 1 7 0'
    lacks out 'in.grid#2'
    on_terminal 0 '' holedox show --animate --speed 1000 in.grid
    has out 'move 7 of 7'
    has out 'in.grid#2'
}

test_an_interrupt_restores_the_terminal() {
    write_puzzles
    on_terminal 130 $'\003' env --default-signal=INT holedox show --steps in.grid
    has out "${ESCAPE}[?25h"
}

test_a_large_board_fits_the_terminal() {
    printf '300 400 2\n300 400\n300 399\n0\n' >in.poj
    NO_COLOR=1 on_terminal 0 '' holedox show in.poj
    has out 'each sign is 16x16 cells'
    [ "$(wc -L <out)" -le 80 ]
    [ "$(wc -l <out)" -le 24 ]
    grep -q '^@ ' out
    grep -q ' H$' out
    COLUMNS=20 LINES=10 expect 0 holedox show --steps in.poj
    has out 'rows 296-300, columns 391-400; the exit (1,1) is out of view'
}

test_svg_animates_the_solution() {
    needs xmllint
    write_puzzles
    expect 0 holedox show --svg one.svg --heat in.grid
    has err 'only the first puzzle'
    xmllint --noout one.svg
    has one.svg 'values="0;0;-7;-7"'
    grep -qE 'animateMotion.* path="M0 0(h1v1h-1v-1h-3|v1h1v-1h-4)"' one.svg
    expect 0 holedox show --svg - --case 2 in.grid
    xmllint --noout out
    lacks out '<animate'
}

test_illegal_moves_are_reported_and_not_drawn() {
    write_puzzles
    cat >rash.c <<'END'
#include "holedox.h"
static bool solve(hdx_run *run, const hdx_puzzle *puzzle)
{
    return hdx_run_expand(run, (hdx_cell){-5, 9999}) && hdx_run_set_moves(run, "UUUU", 4);
}
HDX_PLUGIN(.solver = &(const hdx_solver_plugin){"rash", "Goes up", solve});
END
    ${CC:-cc} -shared -fPIC -I"$SOURCE_DIR/src" -o rash.so rash.c
    expect 1 holedox show --plugin ./rash.so --solver rash --heat --steps --case 1 in.grid
    has err 'rash is wrong: move 1 (U) leaves the board'
    lacks out 'move 0'
}

test_svg_replaces_no_other_file() {
    write_puzzles
    cp in.grid other.grid
    expect 2 holedox show --svg in.grid in.grid
    expect 2 holedox show --svg other.grid in.grid
    cmp in.grid other.grid
    has in.grid '@321.'
    expect 5 holedox show --svg /dev/full in.grid
}

run_tests
