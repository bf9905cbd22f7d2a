#!/usr/bin/env bash
# Type-check the last release's README example and property tests against the present crate.
# tests/released_api.rs names the rest of that release's interface.
set -euo pipefail
cd "$(dirname "$0")/.."

release=19dd2c6
if ! git cat-file -e "$release^{commit}"; then
    echo "error: the release $release is not in this clone; run: git fetch --unshallow" >&2
    exit 2
fi

target=${CARGO_TARGET_DIR:-target}
user=$target/released-user
rm -rf "$user"
mkdir -p "$user/src"
git archive "$release" tests/properties | tar -xm -C "$user"
# shellcheck disable=SC2016 # The backticks are Markdown's.
git show "$release:README.md" | sed -n '/^```rust$/,/^```$/{/^```/!p;}' >"$user/src/main.rs"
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

# As in the crate, so that its checked dependencies serve here too.
[profile.dev]
opt-level = 1
debug = "line-tables-only"
lto = "off"

[profile.dev.package."*"]
opt-level = 0
TOML
cargo check --manifest-path "$user/Cargo.toml" --target-dir "$target" --bins --test properties
