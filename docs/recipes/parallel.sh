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
# A shard that finds a bug exits 1, and has done its job. Any other failure means that the report
# may be of an earlier build, so then it is no pass.
failed=0
for shard in $(seq "$shards"); do
  printf '%q ' raydiff fuzz --shard "$shard/$shards" --jobs 1 --resume --out "$out" "$@"
  echo '|| [ $? = 1 ]'
done | parallel >/dev/null || failed=3
raydiff report "$out"
exit "$failed"
