#!/usr/bin/env bash
# Fuzz the readers of lists with libFuzzer, on stable Rust. Needs a C++ compiler.
#
#   scripts/fuzz.sh SECONDS [FOLDER OF MORE SAMPLES]...
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
target=${CARGO_TARGET_DIR:-$root/target}/fuzz
host=$(rustc --print host-tuple)
coverage=-Cllvm-args=-sanitizer-coverage

cp "$root/Cargo.lock" "$root/tests/fuzz"
# With --target, build scripts are spared the flags.
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module $coverage-level=3 $coverage-inline-8bit-counters $coverage-pc-table" CXXFLAGS=-O2 \
    cargo build --quiet --manifest-path "$root/tests/fuzz/Cargo.toml" --target "$host" --target-dir "$target"

corpus=$target/corpus
mkdir -p "$corpus"
puzzle=$(grep -m1 -oE '^[.0-9]{81}' "$root/datasets/minimal.txt")
printf 'Title\n%s ED=1.2\n:0100:5:+%s:511::\n' "$puzzle" "$puzzle" >"$corpus/lines"
printf '[Puzzle]\n%s\n' "$(fold -w9 <<<"$puzzle" | sed 's/./& /g')" >"$corpus/grid"
printf 'id,puzzle\n"a\n""b",%s\n#2,"%s"\n' "$puzzle" "$puzzle" >"$corpus/table"
printf '{"id":1,"a":{"puzzle":"%s"},"b":[{"role":[0,null]}]}\n' "$puzzle" "$puzzle" >"$corpus/json"
printf '<l><!-- > --><p id="&#233;">%s</p><g><row><![CDATA[1]]></row></g></l>' "$puzzle" >"$corpus/xml"

"$target/$host/debug/lists" -max_total_time="$1" -max_len=4096 -timeout=20 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
    -artifact_prefix="$target/" "$corpus" "${@:2}"
