#!/usr/bin/env bash
# Measure how often the gate is right on this machine.
#
#   scripts/check-gate.sh [RUNS]
set -euo pipefail
cd "$(dirname "$0")/.."
runs=${1:-20}
release=$(realpath "${CARGO_TARGET_DIR:-target}")/release

cargo build --quiet --release
slowed=$(cargo build --quiet --release --bench slowed --message-format json | grep -o '/[^"]*/deps/slowed-[0-9a-f]*"' | tail -n 1)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"; kill $(jobs -p) 2>/dev/null || true' EXIT
cd "$scratch"
cp "$release/ninefold" .
cp "${slowed%\"}" slowed
cp slowed unslowed
puzzles=50000
./ninefold generate --count $puzzles --seed 1 >list.txt
awk 'NR % 100 == 0' list.txt >some.txt
sed -n 777p list.txt >one.txt
work='solve --threads 1 {}'

# row TITLE ARGUMENTS...
row() {
    local verdicts=() longest=0 seed began
    for seed in $(seq "$runs"); do
        began=$SECONDS
        ./ninefold bench list.txt "${@:2}" --seed "$seed" --report result.json >/dev/null || true
        longest=$((SECONDS - began > longest ? SECONDS - began : longest))
        verdicts+=("$(grep '"verdict"' result.json | tail -n 1 | cut -d'"' -f4)")
        rm result.json
    done
    echo "| $1 | $(printf '%s\n' "${verdicts[@]}" | sort | uniq -c | xargs) | $longest s |"
}

# few TITLE FILE: the puzzles of FILE cost a tenth of the list's time
few() {
    export SLOWED_PUZZLES=$2 SLOWED_MICROSECONDS=0
    SLOWED_MICROSECONDS=$(./ninefold bench list.txt --subject "./unslowed $work" --budget 2 --report - |
        python3 -c "import json, sys
print(1e5 * $puzzles / $(wc -l <"$2") / json.load(sys.stdin)['cases'][0]['timing']['puzzles_per_second']['value'])")
    row "$1" --subject "./slowed $work" --baseline-command "./unslowed $work"
    unset SLOWED_PUZZLES
}

rows() {
    row "$1 | a copy" --subject "./unslowed $work" --baseline-command "./unslowed $work"
    row "$1 | 10% slower on all puzzles" --subject "./slowed $work" --baseline-command "./unslowed $work"
    few "$1 | 10% slower through 1% of them" some.txt
    few "$1 | 10% slower through one" one.txt
    row "$1 | the same build, against a saved result" --baseline saved.json
}

./ninefold bench list.txt --save saved.json >/dev/null
rows quiet
./ninefold generate --count 1000000000000 --seed 1 --threads 1 >/dev/null &
rows busy
