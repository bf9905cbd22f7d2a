#!/usr/bin/env bash
# Measure how often the gate is right on this machine: the table in docs/bench.md.
#
#   scripts/check-gate.sh [RUNS]
set -euo pipefail
cd "$(dirname "$0")/.."
runs=${1:-20}
release=${CARGO_TARGET_DIR:-target}/release

cargo build --quiet --release --bin ninefold --example slowed
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; kill $(jobs -p) 2>/dev/null || true' EXIT
cp "$release/ninefold" "$scratch/copy"
cp "$release/examples/slowed" "$scratch/unslowed"

# row TITLE SUBJECT BASELINE
row() {
    local verdicts=() longest=0 seed began
    for seed in $(seq "$runs"); do
        began=$SECONDS
        "$2" bench --baseline-exe "$scratch/$3" --seed "$seed" --save "$scratch/result.json" >/dev/null || true
        longest=$((SECONDS - began > longest ? SECONDS - began : longest))
        verdicts+=("$(grep '"verdict"' "$scratch/result.json" | tail -n 1 | cut -d'"' -f4)")
        rm "$scratch/result.json"
    done
    echo "| $1 | $(printf '%s\n' "${verdicts[@]}" | sort | uniq -c | xargs) | $longest s |"
}

rows() {
    row "$1 | a copy" "$release/ninefold" copy
    row "$1 | 10% slower" "$release/examples/slowed" unslowed
    SLOWED_WORD=naked-single,hidden-single row "$1 | 10% slower in one case" "$release/examples/slowed" unslowed
}

rows quiet
"$release/ninefold" generate --count 1000000000000 --seed 1 --threads 1 >/dev/null &
rows busy
