#!/usr/bin/env bash
# Runs a campaign as shards under GNU parallel, then merges them.
#
#     parallel.sh 4 raydiff-out -t ./my-engine --seed 7 --cases 1000000
#
# Run it again after an interruption, and each shard continues where it stopped.
set -euo pipefail
shards=$1 out=$2
shift 2

# parallel reads whole commands, so it does not replace {} or ::: in the engine's command.
# A shard that finds a bug exits 1, which is a normal result. After any other failure the report
# may describe an earlier build, so this script exits 3.
failed=0
for shard in $(seq "$shards"); do
  printf '%q ' raydiff fuzz --shard "$shard/$shards" --jobs 1 --resume --out "$out" "$@"
  echo '|| [ $? = 1 ]'
done | parallel >/dev/null || failed=3
raydiff report "$out"
exit "$failed"
