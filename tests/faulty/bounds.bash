# shellcheck shell=bash disable=SC2034 # its users read the table
# A fault for each of the solver's bounds, which makes it claim too much. It needs SOURCE_DIR and
# BUILD_DIR, and holedox on the PATH.

# NAME|SOLVER|PUZZLES|FILE|TEXT|FAULTY TEXT
BOUND_FAULTS='probe|auto|short|search/bitboard_idastar.c|(untried & (untried - 1))|0
frozen body|astar-bound|short|bounds/frozen.c|raise_lower(run, f)|raise_lower(run, f + 2)
release|astar:heuristic=release|short|bounds/arrival.c|time < loop ? loop - time|time < loop ? loop + 2 - time
colours|astar:heuristic=wait|short|bounds/arrival.c|colours[1] >= places / 2|colours[1] > places / 2
path in blocks|astar:heuristic=turn|short|bounds/arrival.c|longest + 1 >= time|longest >= time + 1
cycle in a block|astar:heuristic=turn|short|bounds/arrival.c|cycle(block) < loop|cycle(block) <= loop
residues|auto|long|bounds/residues.c|least = moves;|least = moves + 2;
frontier DP|auto|long|bounds/frontier_dp_query.c|UINT64_MAX >> (63|UINT64_MAX >> 4 >> (63
cycle cover|auto:bound=detour|long|bounds/cycle_cover.c|slack = -(int64_t)|slack = -4 * HDX_COVER_UNIT - (int64_t)
cuts|auto:bound=detour|long|bounds/cuts.c|drop_weightless(cuts);|cover->slack = -1;
beam|auto:bound=detour|long|bounds/longest.c|search_once(self, &search, seed);|return HDX_LAYOUT_NONE;'

# draw_for_faults COUNT: the files "short" and "long", with their true answers.
draw_for_faults() {
    {
        holedox gen --family scatter:stones=0.2-0.4 --rows 5-8 --cols 5-8 --length 6-14 \
            --filter unsettled --filter solvable --count $((4 * $1)) --format jsonl
        holedox gen --family chamber:size=1.1-1.6 --rows 12 --cols 12 --length 8-16 --count "$1" \
            --format jsonl
    } >short 2>/dev/null
    holedox gen --family coil:room=1.1-1.2,stones=0.08-0.14 --rows 32 --cols 32 --length 100-160 \
        --count "$1" >long 2>/dev/null
    holedox solve --bare short >short.answers
    holedox solve --bare long >long.answers
}

# plant_fault SOLVER PUZZLES FILE TEXT FAULTY_TEXT: leaves in "verdicts" what verify says of each
# answer that the fault makes wrong.
plant_fault() {
    local source libraries flags
    source=$(<"$SOURCE_DIR/src/$3")
    [[ $source == *"$4"* ]] || { echo "'$4' is not in $3" >&2 && return 1; }
    printf '%s\n' "${source/"$4"/"$5"}" >planted.c
    read -ra flags <<<"${CFLAGS:--O2}"
    # Those that configure found, which its status file lists as S["NAME_LIBS"]="FLAGS".
    read -ra libraries < <(sed -nE '/CMOCKA/d; s/^S\["[A-Z0-9]*_(LIBS|CFLAGS)"\]="(.*)"$/\2/p' \
        "$BUILD_DIR/config.status" | paste -sd' ')
    "${CC:-cc}" "${flags[@]}" -w -D_GNU_SOURCE -I"$SOURCE_DIR/src" -o faulty planted.c \
        "$BUILD_DIR"/cli/*.o "$BUILD_DIR"/{libharness.a,.libs/libcore.a} "${libraries[@]}" -ldl -pthread
    ./faulty solve --bare --solver "$1" --expansions 2000 --certificate proofs.jsonl "$2" \
        >claims 2>/dev/null || true
    { holedox verify proofs.jsonl "$2" 2>/dev/null || true; } | paste claims "$2.answers" - |
        awk '$1 != "?" && $1 != $2 { print $3 }' >verdicts
}
