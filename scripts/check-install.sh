#!/usr/bin/env bash
# Install the command from its package file and from a git URL, and classify a list with each, outside the checkout.
# Do the same with the Python package, which pip builds.
# All hold the last commit, so the working tree must be clean.
set -euo pipefail
cd "$(dirname "$0")/.."

root=$PWD
mkdir -p "${CARGO_TARGET_DIR:-target}"
# The installs share their compiled dependencies, and none is timed.
CARGO_TARGET_DIR=$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/install
export CARGO_TARGET_DIR CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT

# install_and_run NAME SOURCE...
install_and_run() {
    local name=$1
    shift
    cargo install --debug --locked --root "$outside/$name" "$@"
    "$outside/$name/bin/ninefold" classify puzzles.txt --records "$name.jsonl" --report "$name.html"
    if [[ $(grep -c '"status":"solved"' "$name.jsonl") != 8233 || ! -s $name.html ]]; then
        echo "error: the command from the $name does not give the expected results" >&2
        exit 1
    fi
}

rm -f "$CARGO_TARGET_DIR"/package/ninefold-*.crate
# Installing it is the verification.
cargo package --locked --no-verify
tar -xmf "$CARGO_TARGET_DIR"/package/ninefold-*.crate -C "$outside"
commit=$(git rev-parse HEAD)
git clone --quiet --bare "$root" "$outside/repository.git"
cp datasets/minimal.txt "$outside/puzzles.txt"

cd "$outside"
install_and_run package --path ninefold-*/
install_and_run repository --git "file://$outside/repository.git" --rev "$commit" ninefold

git clone --quiet repository.git clone
python3 -m venv venv
MATURIN_PEP517_ARGS="--profile dev" venv/bin/pip install --quiet --disable-pip-version-check ./clone/python
venv/bin/python -c 'import ninefold; assert ninefold.classify_file("puzzles.txt").report["status"]["solved"] == 8233'
echo "all installs work"
