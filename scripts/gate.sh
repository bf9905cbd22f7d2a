#!/usr/bin/env bash
# Build two git revisions and gate the second against the first. Exits as `ninefold bench` does.
#
#   scripts/gate.sh BASELINE [SUBJECT] [-- BENCH ARGUMENTS]
#
# Without SUBJECT, the working tree is the subject.
set -euo pipefail
root=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)

revisions=()
while [[ $# -gt 0 && $1 != -- ]]; do
    revisions+=("$1")
    shift
done
[[ $# == 0 ]] || shift
if [[ ${#revisions[@]} == 0 || ${#revisions[@]} -gt 2 || ${revisions[0]} == -* ]]; then
    echo "usage: scripts/gate.sh BASELINE [SUBJECT] [-- BENCH ARGUMENTS]" >&2
    exit 2
fi

# A failed build must not look like a regression, whose status is 1.
fail() {
    echo "error: $*" >&2
    exit 2
}

commit_of() { git -C "$root" rev-parse --verify --quiet "$1^{commit}" || fail "$1 is not a revision"; }

# All are built in one place, so that they share the compiled dependencies and their paths are alike.
folder=${CARGO_TARGET_DIR:-$root/target}/gate
mkdir -p "$folder"
folder=$(cd "$folder" && pwd)

# build NAME: builds the tar archive on standard input as $folder/NAME
build() {
    rm -rf "$folder/source" && mkdir "$folder/source" && tar -xm -C "$folder/source" &&
        (cd "$folder/source" && cargo build --quiet --locked --release --bin ninefold --target-dir ../target) &&
        cp "$folder/target/release/ninefold" "$folder/$1"
}

working_tree() (
    cd "$root"
    git ls-files -z --cached --others --exclude-standard |
        while IFS= read -r -d '' file; do [[ ! -e $file ]] || printf '%s\0' "$file"; done | tar -c --null -T -
)

baseline=$(commit_of "${revisions[0]}")
subject=${revisions[1]:+$(commit_of "${revisions[1]}")}
echo "building ${revisions[0]}" >&2
git -C "$root" archive "$baseline" | build baseline || fail "${revisions[0]} does not build"
echo "building ${revisions[1]:-the working tree}" >&2
if [[ -n $subject ]]; then git -C "$root" archive "$subject"; else working_tree; fi |
    build subject || fail "the subject does not build"
exec "$folder/subject" bench --baseline-exe "$folder/baseline" "$@"
