#!/bin/sh
# Submits a Slurm job array of shards, and a merge that runs when they have all ended.
# Usage: slurm.sh SHARDS STATE_DIR PATH... [flags for sbatch] [-- flags for queenset]
# Example: slurm.sh 64 work puzzles --time=4:00:00 --cpus-per-task=16 -- --max-memory 10GB -o counts.csv
# STATE_DIR, the puzzles and queenset must be on a file system that the nodes share.
set -eu

# A shard stops this many seconds before its time limit, saves its work and requeues itself. Slurm's own
# --signal may come a minute early, which would leave a short job no time to count.
margin=15

# Runs a command with some of this script's arguments: with KINDS COMMAND... ::: ARGUMENT... [::: WORD...]
# Each ARGUMENT has a kind, and is passed on if that is among KINDS. A flag's value has the kind of its flag.
with() (
    kinds=$1 kind='command'
    shift
    for word; do
        shift
        case $kind:$word in
        command::::) kind=path && continue ;;
        command:*) ;;
        *::::) kind='command' && continue ;;
        path:-- | sbatch:--) kind=shared && continue ;;
        path:-* | sbatch:*) kind=sbatch ;;
        *:-o* | *:--output* | *:--json* | *:--junit* | *:--markdown* | *:--html* | *:--*timings*) kind=report ;;
        *:--require-expected | *:--overwrite) kind=report ;;
        *:-j* | *:--jobs* | *:--simd* | *:--timeout*) kind=counting ;;
        *:--force) kind=force ;;
        *:--state* | *:--shard* | *:--verify) echo "slurm.sh: $word cannot be passed on" >&2 && exit 2 ;;
        *:-*) kind=shared ;;
        esac
        case "command $kinds" in *"$kind"*) set -- "$@" "$word" ;; esac
    done
    "$@"
)

# The jobs run this same script. They get all that they need as arguments, since --export=NONE would
# drop variables.
role=submit
case ${1:-} in --as-shard | --as-merge)
    role=$1
    export PATH="$2"
    shift 2
    ;;
esac
case $#:${1:-} in [012]:* | *: | *:0* | *:*[!0-9]*)
    echo "usage: slurm.sh SHARDS STATE_DIR PATH... [flags for sbatch] [-- flags for queenset]" >&2
    exit 2
    ;;
esac
shards=$1 state=$2
shift 2

case $role in
--as-shard)
    job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
    end=$(SLURM_TIME_FORMAT=%s squeue --noheader --jobs="$job" --format=%e)
    # A job without a time limit may have no end, and `timeout 0` never stops its command.
    case $end in
    '' | *[!0-9]*) seconds=0 ;;
    *) seconds=$((end - $(date +%s) - margin)) && seconds=$((seconds > 0 ? seconds : 1)) ;;
    esac
    # Slurm sets SLURM_CPUS_PER_TASK only if --cpus-per-task was given.
    status=0
    with "path shared counting force" timeout --foreground "$seconds" queenset run --state "$state" \
        --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" ::: "$@" ||
        status=$?
    # Slurm itself requeues a job that is preempted or loses its node.
    [ $status != 124 ] || exec scontrol requeue "$job"
    exit $status
    ;;
--as-merge)
    with "path shared report" queenset merge --state "$state" ::: "$@"
    exit
    ;;
esac

# Find bad flags and bad puzzles now, and not after hours in the queue. --help checks the flags before it.
with "shared counting force" queenset run ::: "$@" ::: --help >/dev/null
with "shared report" queenset merge ::: "$@" ::: --help >/dev/null
with "path shared force" queenset plan ::: "$@" >/dev/null

mkdir -p "$state"
array=$(with sbatch sbatch --parsable --job-name=queenset --array="1-$shards" --requeue --open-mode=append \
    --output="$state/shard-%a.log" ::: "$@" ::: "$0" --as-shard "$PATH" "$shards" "$state" "$@")
# afterany, so that the merge also runs after a failure, and names the missing shards.
merge=$(with sbatch sbatch --parsable --job-name=queenset-merge --dependency="afterany:${array%%;*}" \
    --output="$state/merge.log" ::: "$@" ::: "$0" --as-merge "$PATH" "$shards" "$state" "$@")
echo "shards: job $array; merge: job $merge, which logs to $state/merge.log"
