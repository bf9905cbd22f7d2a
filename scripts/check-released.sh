#!/usr/bin/env bash
# Compile the last release's property tests, and run the examples of its README and its guide, against the present crate.
set -euo pipefail
cd "$(dirname "$0")/.."

release=e930450
if ! git cat-file -e "$release^{commit}"; then
    echo "error: the release $release is not in this clone; run: git fetch --unshallow" >&2
    exit 2
fi

target=${CARGO_TARGET_DIR:-target}
user=$target/released-user
rm -rf "$user"
mkdir -p "$user/src"
git archive "$release" tests/properties | tar -xm -C "$user"
git archive "$release" README.md docs/library.md | tar -xm -C "$user"
printf '#![doc = include_str!("../%s")]\n' README.md docs/library.md >"$user/src/lib.rs"
cp Cargo.lock "$user"
cat >"$user/Cargo.toml" <<TOML
[package]
name = "released-user"
edition = "2024"

[workspace]

[dependencies]
ninefold = { path = '$PWD' }
fastrand = "2"
rayon = "1"
serde_json = "1"
tempfile = { version = "3", default-features = false }

# As in the crate, so that its checked dependencies serve here too.
[profile.dev]
opt-level = 1
debug = "line-tables-only"
lto = "off"

[profile.dev.package."*"]
opt-level = 0
TOML
cargo check --manifest-path "$user/Cargo.toml" --target-dir "$target" --test properties
cargo test --manifest-path "$user/Cargo.toml" --target-dir "$target" --doc
