#!/usr/bin/env bash
# Check the signatures and sweeps of every case in benches/baseline.json, or with --save renew them.
#
# Usage: scripts/baseline.sh NINEFOLD [--save]
set -euo pipefail
ninefold=$(realpath "${1:?usage: $0 NINEFOLD [--save]}")
cd "$(dirname "$0")/.."

"$ninefold" bench datasets/bench/{easy,minimal,hard}-v1.txt --no-times "${2:---baseline}" benches/baseline.json \
    --order singles --order human --order human,trial-1 --order expert --order trial --solve
