#!/usr/bin/env bash
# Time ninefold beside the sudoku crate and qqwing: the figures of docs/performance.md.
#
#   scripts/peer-table.sh LIST... [BENCH ARGUMENTS]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}

cargo build --quiet --release --manifest-path "$root/Cargo.toml" --target-dir "$target"
RUSTFLAGS="-C target-cpu=native" \
    cargo build --quiet --release --manifest-path "$root/benches/peer/Cargo.toml" --target-dir "$target/peer"

PATH=$target/release:$target/peer/release:$PATH
peers=(--peer 'yardstick=sudoku-peer unique {}' --peer 'strategies=sudoku-peer strategy {}')
if command -v qqwing >/dev/null; then
    peers+=(--peer 'qqwing=qqwing --solve --stats')
fi
exec ninefold bench "${peers[@]}" "$@"
