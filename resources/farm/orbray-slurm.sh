#!/usr/bin/env bash
# Renders a scene on a Slurm cluster: a job array traces the parts, and one more job merges them.
#
# usage: orbray-slurm.sh SCENE OUT PARTS [OPTION...]
#
# The options go to `orbray render`. SCENE and OUT must be on a file system that all nodes share.
#   ORBRAY       the command on the nodes (default: orbray)
#   ORBRAY_CPUS  processors for each job (default: 1)
# sbatch reads its own settings, such as SBATCH_PARTITION and SBATCH_TIMELIMIT, from the environment.
# Prints the id of the merge job. To redo failed parts, run the same command with ORBRAY_ARRAY=2,5-8.
set -euo pipefail
orbray=${ORBRAY:-orbray}

# Slurm runs this same script for each job, with the step as its first argument.
case ${SLURM_JOB_ID:+${1-}} in
  --trace-step)
    exec "$orbray" render "${@:5}" --workers "$SLURM_CPUS_PER_TASK" --part "$SLURM_ARRAY_TASK_ID/$4" \
      -o "$3/$SLURM_ARRAY_TASK_ID.part" -- "$2"
    ;;
  --merge-step)
    exec "$orbray" merge --workers "$SLURM_CPUS_PER_TASK" -o "$2" "$3"/*.part
    ;;
esac

if (($# < 3)) || [[ ! $3 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: ${0##*/} SCENE OUT PARTS [OPTION...]" >&2
  exit 2
fi
script=$(realpath -- "$0")
scene=$(realpath -e -- "$1")
out=$(realpath -- "$2")
count=$3
folder=$out.parts
mkdir -p "$folder"
# Slurm reads % in the name of a log as a placeholder.
logs=${folder//%/%%}

submit() {
  # With several clusters, sbatch prints "id;cluster".
  sbatch --parsable --chdir "$folder" --cpus-per-task "${ORBRAY_CPUS:-1}" "$@" | cut -d';' -f1
}
array=$(submit --job-name orbray-trace --array "${ORBRAY_ARRAY:-1-$count}" --output "$logs/%a.log" \
  "$script" --trace-step "$scene" "$folder" "$count" "${@:4}")
# The merge runs after failures too, so that merge.log names the parts that are missing.
submit --job-name orbray-merge --dependency "afterany:$array" --output "$logs/merge.log" \
  "$script" --merge-step "$out" "$folder"
