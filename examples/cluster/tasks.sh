# What the scripts here share: they turn their work into tasks, and a scheduler runs those.
# shellcheck shell=bash
#
# In the working folder, a task is a one-line script in tasks/, and its output goes to results/ under
# the same name once it has succeeded. So a script that is run again does only what is left.

set -euo pipefail
shopt -s nullglob

fail() {
    echo "error: $*" >&2
    exit 1
}

# A short name for what comes on standard input.
digest() {
    sha256sum | cut -c 1-16
}

# The path of an example.
example() {
    local examples=${EXAMPLES:-$(dirname "${BASH_SOURCE[0]}")/../../target/release/examples}
    [[ -x $examples/$1 ]] || fail "build it first: cargo build --release --example $1"
    realpath "$examples/$1"
}

# begin PROGRAM SCHEDULER FOLDER: finds the program, and goes to the working folder.
begin() {
    # shellcheck disable=SC2034
    program=$(example "$1")
    [[ $2 == parallel || $2 == slurm ]] || fail "the scheduler is parallel or slurm"
    scheduler=$2 idle_tries=0
    mkdir -p "$3"/{tasks,results,logs}
    cd "$3"
    cat >job <<'JOB'
#!/usr/bin/env bash
name=$(sed -n "${1:-$SLURM_ARRAY_TASK_ID}p" pending)
draft=logs/$name.$HOSTNAME.$$
bash "tasks/$name" >"$draft" 2>>"logs/$name" && mv "$draft" "results/$name" && exit
rm -f "$draft"
exit 1
JOB
}

# task NAME COMMAND…
task() {
    printf '%q ' exec "${@:2}" >"tasks/$1"
}

# Lists the tasks with no result, as many as Slurm takes in one array by default.
list_pending() {
    comm -23 <(ls tasks) <(ls results) | sed -n 1,1000p >pending
    [[ -s pending ]]
}

# Runs the pending tasks once. It gives up after $TRIES runs in a row in which none succeeded.
run_pending() {
    local count before options
    count=$(wc -l <pending) before=$(echo results/*)
    read -ra options <<<"${SCHEDULER_OPTIONS-}"
    case $scheduler in
    parallel) seq "$count" | parallel --workdir . "${options[@]}" bash job {} >&2 || true ;;
    slurm) sbatch --wait --requeue --array="1-$count" --output=logs/slurm-%A "${options[@]}" job >&2 || true ;;
    esac
    [[ $before == "$(echo results/*)" ]] && ((idle_tries += 1)) || idle_tries=0
    ((idle_tries < ${TRIES:-3})) || fail "no task succeeded in $idle_tries tries: see $PWD/logs, and run this again to go on"
}
