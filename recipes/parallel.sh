#!/bin/sh
# Counts a set in shards with GNU parallel, then merges them.
# Usage: parallel.sh SHARDS STATE_DIR PUZZLES [flags for merge]
# To spread the shards over hosts that share this folder, set PARALLEL='--sshloginfile hosts --workdir .'
set -eu
shards=${1:?how many shards} state=${2:?the state folder} puzzles=${3:?the puzzles}
shift 3

# merge names any shard that failed; running this script again goes on from the saved work.
seq "$shards" | parallel --quote queenset run "$puzzles" --state "$state" --shard "{}/$shards" --jobs 1 ||
    echo "some shards did not finish" >&2
exec queenset merge "$puzzles" --state "$state" "$@"
