#!/usr/bin/env bash
# Renew the example results in reports/ with a release build of this checkout.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --quiet
ninefold=${CARGO_TARGET_DIR:-target}/release/ninefold

summary=$("$ninefold" classify datasets/minimal.txt --counts --report=reports/minimal.{json,html,md,csv})
records=$(head -n 20 datasets/minimal.txt | "$ninefold" classify --counts --essential --records -)
printf '%s\n' "$summary" >reports/minimal-summary.txt
printf '%s\n' "$records" >reports/minimal-records.jsonl
