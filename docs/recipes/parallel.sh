#!/usr/bin/env bash
# Runs a campaign as shards under GNU parallel, then merges them.
#
#     parallel.sh 4 raydiff-out -t ./my-engine --seed 7 --cases 1000000
#
# Run it again after an interruption, and each shard goes on where it was.
set -euo pipefail
shards=$1 out=$2
shift 2

# parallel gets whole commands as its input, so it rewrites no {} or ::: in the engine's command.
# A shard that finds a bug exits 1. The report gives the verdict, and notices a missing shard.
for shard in $(seq "$shards"); do
  printf '%q ' raydiff fuzz --shard "$shard/$shards" --jobs 1 --resume --out "$out" "$@"
  echo
done | parallel >/dev/null || true
raydiff report "$out"
