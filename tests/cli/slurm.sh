#!/bin/bash
# submit, on a single-node Slurm of the test's own: on loopback, in the scratch folder.
# shellcheck source=tests/cli/bench_lib.bash
. "$(dirname "$0")/bench_lib.bash"

PATH=$PATH:/usr/sbin
PATIENCE=40
DAEMONS=()

stop_slurm() {
    local status=$?
    [ "$status" = 0 ] || tail -n 20 "$CLUSTER"/*.log ./*.shards/*.log || true
    if [ -e "$CLUSTER/up" ]; then
        timeout 10 scancel --user="$(id -u)"
        (PATIENCE=10 eventually queue_is_empty) || true
    fi
    kill "${DAEMONS[@]}"
    wait
    rm -rf "$CLUSTER"
}

# A port that nothing listens on, below those that the kernel hands out.
free_port() {
    local port
    until port=$((10000 + RANDOM % 10000 * 2 + $1)) &&
        ! grep -qs ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6; do :; done
    echo "$port"
}

write_slurm_conf() {
    cat <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$(free_port 0)
SlurmdPort=$(free_port 1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthType=auth/munge
AuthInfo=socket=$CLUSTER/munge.socket
StateSaveLocation=$CLUSTER/state
SlurmdSpoolDir=$CLUSTER/spool
SlurmctldPidFile=$CLUSTER/slurmctld.pid
SlurmdPidFile=$CLUSTER/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=3
MailProg=/bin/true
SlurmdParameters=config_overrides
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0
ReturnToService=2
KillWait=5
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=spare Nodes=localhost Default=YES State=DOWN
PartitionName=main Nodes=localhost State=UP
END
}

node_is_idle() {
    [ "$(timeout 20 sinfo --noheader --partition=main --format=%t)" = idle ]
}

queue_is_empty() {
    local jobs
    jobs=$(timeout 20 squeue --noheader) && [ -z "$jobs" ]
}

# Slurm's daemons bind to the address of the host's name. Where that is not a loopback address,
# they get a host name of their own, which needs root.
keep_to_loopback() {
    ON_LOOPBACK=()
    [[ $(getent ahostsv4 "$(hostname)") != 127.* ]] || return 0
    # shellcheck disable=SC2016 # the inner shell expands it
    ON_LOOPBACK=(unshare --uts sh -c 'hostname localhost && exec "$@"' -)
    "${ON_LOOPBACK[@]}" true || skip "Slurm cannot be kept to loopback here"
}

start_slurm() {
    # Sockets need a short path, and munged a folder that others may enter.
    CLUSTER=$(mktemp -d /tmp/slurm.XXXXXX)
    chmod 755 "$CLUSTER"
    mkdir "$CLUSTER"/{state,spool}
    (umask 077 && head -c 128 /dev/urandom >"$CLUSTER/munge.key")
    unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"
    export SLURM_CONF=$CLUSTER/slurm.conf
    write_slurm_conf >"$SLURM_CONF"

    trap stop_slurm EXIT
    munged --foreground --socket="$CLUSTER/munge.socket" --key-file="$CLUSTER/munge.key" \
        --pid-file="$CLUSTER/munge.pid" --seed-file="$CLUSTER/munge.seed" \
        >"$CLUSTER/munged.log" 2>&1 &
    DAEMONS+=($!)
    eventually test -S "$CLUSTER/munge.socket"
    "${ON_LOOPBACK[@]}" slurmctld -D >"$CLUSTER/slurmctld.log" 2>&1 &
    DAEMONS+=($!)
    "${ON_LOOPBACK[@]}" slurmd -D -N localhost >"$CLUSTER/slurmd.log" 2>&1 &
    DAEMONS+=($!)
    eventually node_is_idle
    touch "$CLUSTER/up"
}

test_cancel_a_task_and_submit_again() {
    [ "${HOLEDOX_SLURM_TESTS:-}" = 1 ] || skip "HOLEDOX_SLURM_TESTS is not 1"
    needs slurmctld
    needs slurmd
    needs munged
    keep_to_loopback
    start_slurm
    mkdir "50%a b" && cd "50%a b"
    three_puzzles
    some_puzzles 27
    stalling_solver
    # The puzzle that stalls is the second, so it is in the second shard.
    local experiment=(--solver bfs --solver astar-bound --external x=./stalls --timeout 100
        three.poj some.poj)
    local command=(holedox submit --shards 3 --partition main --time 5 --output all.jsonl
        --sbatch=--comment=passed --sbatch=--job-name=mine --array-size 2 --throttle 2 "${experiment[@]}")

    expect 0 "${command[@]}"
    eventually test -s pids
    local array
    array=$(sed -n 's/^Job \([0-9]*\) runs shards 1-2\.$/\1/p' out)
    expect 0 squeue --noheader --jobs="${array}_2" --format='%P %l %k'
    equals out "main 5:00 passed"
    expect 0 scancel "${array}_2"
    eventually queue_is_empty
    all_gone
    has all.jsonl.shards/2-of-3.jsonl '"type":"run"'
    has all.jsonl.shards/merge.log "shard 2/3, in ./all.jsonl.shards/2-of-3.jsonl, is unfinished"
    [ ! -e all.jsonl ]

    rm stall
    expect 0 "${command[@]}"
    has out "runs shards 2."
    # Once more while those jobs are queued: the new ones wait for them.
    expect 0 "${command[@]}"
    eventually queue_is_empty
    lacks all.jsonl.shards/2.log "another holedox"
    expect 0 holedox bench --output local.jsonl "${experiment[@]}"
    same_runs all.jsonl local.jsonl
}

run_tests
