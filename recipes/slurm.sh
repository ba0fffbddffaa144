#!/bin/sh
# Submits a Slurm job array of shards, and a merge that runs when they have all ended.
# Usage: slurm.sh SHARDS STATE_DIR PUZZLES [flags for sbatch, such as --time=4:00:00 --cpus-per-task=16]
# STATE_DIR and PUZZLES must be on a file system that the nodes share, and queenset on their PATH.
set -eu
export QUEENSET_SHARDS="${1:?how many shards}" QUEENSET_STATE="${2:?the state folder}" QUEENSET_PUZZLES="${3:?the puzzles}"
shift 3
mkdir -p "$QUEENSET_STATE"

# Slurm itself requeues a job that is preempted or loses its node. For the time limit, it sends
# USR1 a minute or two early, and the job saves its work and requeues itself.
array=$(sbatch --parsable --job-name=queenset --array="1-$QUEENSET_SHARDS" --requeue --signal=B:USR1@60 \
    --open-mode=append --output="$QUEENSET_STATE/shard-%a.log" "$@" <<'JOB'
#!/bin/sh
queenset run "$QUEENSET_PUZZLES" --state "$QUEENSET_STATE" \
    --shard "$SLURM_ARRAY_TASK_ID/$QUEENSET_SHARDS" --jobs "${SLURM_CPUS_PER_TASK:-1}" &
counter=$!
trap 'kill "$counter"; wait "$counter"; scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"' USR1
wait "$counter"
JOB
)

# afterany, so that the merge also runs after a failure, and names the missing shards.
merge=$(sbatch --parsable --job-name=queenset-merge --dependency="afterany:${array%%;*}" \
    --output="$QUEENSET_STATE/merge.log" "$@" <<'JOB'
#!/bin/sh
exec queenset merge "$QUEENSET_PUZZLES" --state "$QUEENSET_STATE"
JOB
)
echo "shards: job $array; merge: job $merge, which logs to $QUEENSET_STATE/merge.log"
