#!/usr/bin/env bash
# Check the NEON back end on an x86-64 Linux machine: cross-build, then run a conformance
# program on the binary under qemu-user, without and with --counts.
#
# Usage: scripts/conform-aarch64.sh CONFORM [ARGUMENT...]
#   CONFORM is called as: CONFORM BINARY --backend neon [--counts] [ARGUMENT...]
#
# Needs, on Debian or Ubuntu:
#   rustup target add aarch64-unknown-linux-gnu
#   apt-get install gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
set -euo pipefail

fail() { echo "error: $*" >&2; exit 2; }

triple=aarch64-unknown-linux-gnu
[[ $# -ge 1 ]] || fail "usage: $0 CONFORM [ARGUMENT...]"
[[ -x $1 ]] || fail "$1 is not an executable file"
conform=$(realpath "$1")
shift
for tool in aarch64-linux-gnu-gcc qemu-aarch64; do
    command -v "$tool" >/dev/null || fail "$tool is missing: the top of this script names its package"
done
[[ -d $(rustc --print target-libdir --target "$triple") ]] || fail "run: rustup target add $triple"

root=$(realpath "$(dirname "$0")/..")
target=$(realpath -m "${CARGO_TARGET_DIR:-$root/target}")
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    cargo build --release --manifest-path "$root/Cargo.toml" --target "$triple" --target-dir "$target"

emulated=$target/$triple/release/ninefold-qemu
cat >"$emulated" <<'EOF'
#!/bin/sh
exec qemu-aarch64 -L "${QEMU_LD_PREFIX:-/usr/aarch64-linux-gnu}" "$(dirname "$0")/ninefold" "$@"
EOF
chmod +x "$emulated"

"$conform" "$emulated" --backend neon "$@"
"$conform" "$emulated" --backend neon --counts "$@"
