#!/bin/bash
# --shard, merge, and the script that submit makes. slurm.sh tries it on a real Slurm.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

# make_shards COUNT
make_shards() {
    local i
    for i in $(seq "$1"); do
        expect 0 holedox bench --shard "$i/$1" --output "$i.jsonl" some.poj
    done
}

test_merged_shards_equal_one_run() {
    some_puzzles 10
    make_shards 3
    expect 0 holedox merge --output merged.jsonl 3.jsonl 1.jsonl 2.jsonl
    equals err ""
    expect 0 holedox bench --output whole.jsonl some.poj
    same_runs merged.jsonl whole.jsonl
    expect 2 holedox merge --output merged.jsonl [123].jsonl
    expect 0 holedox merge --output merged.jsonl --overwrite [123].jsonl
    expect 2 holedox merge --output 1.jsonl --overwrite [123].jsonl
}

test_more_shards_than_puzzles() {
    some_puzzles 2
    make_shards 3
    expect 0 holedox merge --output merged.jsonl [123].jsonl
    yields 'select(.format).puzzles' 2 merged.jsonl
}

test_merge_names_every_bad_shard() {
    some_puzzles 10
    make_shards 6
    expect 0 holedox bench --seed 5 --shard 6/6 --output other.jsonl some.poj
    head -n -3 2.jsonl >cut.jsonl
    cp 1.jsonl copy.jsonl
    expect 2 holedox merge --output merged.jsonl other.jsonl 1.jsonl copy.jsonl cut.jsonl 5.jsonl
    has err "other.jsonl is from another experiment"
    has err "shard 1/6 is doubled: it is in 1.jsonl and in copy.jsonl"
    has err "shard 2/6, in cut.jsonl, is unfinished"
    has err "shards 3-4,6 of 6 are missing"
    [ ! -e merged.jsonl ]
}

test_merge_warns_of_other_hardware() {
    some_puzzles 4
    make_shards 2
    sed -i 's/"cpu":"[^"]*"/"cpu":"Abacus"/' 2.jsonl
    expect 0 holedox merge --output merged.jsonl [12].jsonl
    has err "the hardware differs"
    has err Abacus
}

# Stand-ins that run each job at once, but for the tasks listed in the file "lost".
pretend_slurm() {
    mkdir bin
    printf '#!/bin/sh\n' >bin/squeue
    cat >bin/sbatch <<'END'
#!/bin/bash
echo "$*" >>submitted
cat >job
[[ $* =~ --array=([0-9]+)-?([0-9]*) ]] || BASH_REMATCH=("" 0)
for task in $(seq "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]:-${BASH_REMATCH[1]}}"); do
    grep -qsx "$task" lost || SLURM_ARRAY_TASK_ID=$task sh job >>log 2>&1
done
echo "41;cluster"
END
    chmod +x bin/*
    PATH=$PWD/bin:$PATH
}

test_submitting_again_redoes_only_what_is_unfinished() {
    some_puzzles 6
    pretend_slurm
    # shellcheck disable=SC2016 # it must stay text
    local odd='-it'\''s $(:>ran) 5%'
    local solvers=(--solver "$odd=bfs" --solver $'END\nEND\n=auto' some.poj)
    local command=(holedox submit --shards=3 "${solvers[@]}" --partition big --output "$odd"
        --time 5 --sbatch --mem=1G)
    echo 2 >lost
    expect 0 "${command[@]}"
    has submitted "--partition big --time 5 --mem=1G --array=1-3 "
    has submitted "--dependency=afterany:41"
    has log "shard 2/3 is missing"

    rm lost submitted
    expect 0 "${command[@]}" --print
    [ ! -e submitted ]
    sh out
    has submitted "--array=2 "
    expect 0 holedox bench --output whole.jsonl "${solvers[@]}"
    same_runs "./$odd" whole.jsonl
    [ ! -e ran ]

    expect 0 "${command[@]}"
    has err "nothing is left to do"
    expect 2 "${command[@]}" --seed 8
    has err "another experiment"
}

test_many_shards_make_several_arrays() {
    some_puzzles 6
    pretend_slurm
    expect 0 holedox submit --shards 5 --array-size 2 --throttle 1 --output all.jsonl some.poj
    grep -o -e '--array=[^ ]*' -e '--dependency=.*' submitted | xargs >options
    equals options "--array=1-2%1 --array=1-2%1 --dependency=afterany:41 --array=1%1 \
--dependency=afterany:41:41 --dependency=afterany:41:41:41"
    expect 0 holedox bench --output whole.jsonl some.poj
    same_runs all.jsonl whole.jsonl
    expect 0 holedox submit --shards 2001 --output more.jsonl --print some.poj
    grep ^tasks= out | xargs >options
    equals options "tasks=1-1000 tasks=1-1000 tasks=1"
}

test_a_job_name_of_ones_own_still_waits() {
    some_puzzles 2
    pretend_slurm
    printf '#!/bin/sh\ncase $* in *--name=*) ;; *--all*) echo 7 && echo 41 ;; esac\n' >bin/squeue
    echo 1 >lost
    local command=(holedox submit --sbatch=--job-name=x --output all.jsonl some.poj)
    expect 0 "${command[@]}" --sbatch=-dafterok:3
    grep -o -e '--dependency=.*' submitted | xargs >options
    equals options "--dependency=afterok:3 --dependency=afterok:3,afterany:41"
    rm submitted
    expect 0 "${command[@]}"
    grep -q -e '--job-name=x --array=1 .* --dependency=afterany:41$' submitted
}

test_submit_finds_mistakes_before_queueing() {
    some_puzzles 1
    pretend_slurm
    expect 2 holedox submit some.poj
    expect 2 holedox submit --output run.jsonl absent.poj
    expect 2 holedox submit --output run.jsonl --solver bsf some.poj
    expect 2 holedox submit --output run.jsonl -
    local option
    for option in --array=1-100%10 -a1-3 --arr=1 --wrap=true '--dependency=after:1?after:2'; do
        expect 2 holedox submit --output run.jsonl --sbatch="$option" some.poj
    done
    expect 2 holedox submit --output some.poj some.poj
    expect 0 holedox bench --output whole.jsonl some.poj
    head -n -3 whole.jsonl >cut.jsonl
    expect 2 holedox submit --output cut.jsonl some.poj
    has err "unfinished benchmark"
    [ ! -e submitted ]
    expect 5 env PATH=/nonexistent "$BUILD_DIR/holedox" submit --output run.jsonl some.poj
    has err "slurm-client"
}

run_tests
