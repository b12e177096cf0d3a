#!/usr/bin/env bash
# Runs a campaign as a Slurm array, in a folder that every node sees.
#
#     sbatch slurm.sh              and when it is over:  raydiff report raydiff-out
#     sbatch --array=5 slurm.sh    resumes only shard 5
#
# Slurm ends a job with SIGTERM. raydiff then saves its state, and a requeued job resumes.
#SBATCH --array=1-16
#SBATCH --cpus-per-task=4
#SBATCH --time=08:15:00
#SBATCH --requeue
#SBATCH --open-mode=append
shards=16 # the end of --array above
exec raydiff fuzz -t ./my-engine --seed 7 --time 8h --resume \
  --shard "$SLURM_ARRAY_TASK_ID/$shards" --jobs "$SLURM_CPUS_PER_TASK"
