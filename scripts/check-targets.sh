#!/usr/bin/env bash
# Type-check the crate with its minimum Rust: for Linux on Arm, Windows and macOS, and here with fewer features.
# Build the bare library for WebAssembly.
#
# The toolchain comes from conda-forge if micromamba is there, and otherwise from rustup.
set -euo pipefail
cd "$(dirname "$0")/.."

minimum=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
host=$(rustc -vV | sed -n 's/^host: //p')
systems=(aarch64-unknown-linux-gnu x86_64-pc-windows-msvc x86_64-apple-darwin)
wasm=wasm32-unknown-unknown
triples=("$host" "${systems[@]}" "$wasm")
mkdir -p "${CARGO_TARGET_DIR:-target}"
folder=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/rust-$minimum

if command -v micromamba >/dev/null; then
    packages=("rust=$minimum")
    for triple in "${triples[@]}"; do
        [[ -d $folder/toolchain/lib/rustlib/$triple ]] || is_incomplete=1
        packages+=("rust-std-$triple=$minimum")
    done
    # Its dependencies are a whole C toolchain, and the system's will do.
    [[ -z ${is_incomplete:-} ]] ||
        micromamba create --yes --quiet --no-deps --prefix "$folder/toolchain" --channel conda-forge "${packages[@]}"
    PATH=$folder/toolchain/bin:$PATH
elif rustup toolchain install "$minimum" --profile minimal --no-self-update; then
    export RUSTUP_TOOLCHAIN=$minimum
    rustup target add "${triples[@]}"
else
    echo "SKIPPED: Rust $minimum, which neither micromamba nor rustup can install here"
fi
rustc --version

export CARGO_TARGET_DIR=$folder/target CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0 RUSTFLAGS="-D warnings"

# on TRIPLE COMMAND [ARGUMENT...]
on() {
    local triple=$1
    shift
    if [[ ! -d $(rustc --print target-libdir --target "$triple") ]]; then
        echo "SKIPPED: $triple, whose standard library is missing"
        return
    fi
    echo "$triple: cargo $*"
    # Nothing is linked, so a setting stands in for zstd's build script, which wants a C compiler for the target.
    cargo "$@" --quiet --locked --target "$triple" --config "target.$triple.zstd.rustc-link-lib=[]"
}

for triple in "${systems[@]}"; do
    on "$triple" check
done
on "$host" check --no-default-features --features jobs
CARGO_PROFILE_DEV_OPT_LEVEL=0 on "$wasm" build --no-default-features

for triple in "$host" "$wasm"; do
    crates=$(cargo tree --locked --no-default-features --target "$triple" --edges no-dev --prefix none)
    if grep -E '^(clap[a-z_]*|cc) ' <<<"$crates"; then
        echo "error: without default features, $triple must need neither clap nor a C compiler" >&2
        exit 1
    fi
done
