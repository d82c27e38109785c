#!/usr/bin/env bash
# Installs the last commit from its git URL and the packaged crate, and runs each in an empty folder.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR="$PWD/target/install"

cargo install --quiet --locked --git "file://$PWD" --root "$scratch/from-git"

rm -f "$CARGO_TARGET_DIR"/package/*.crate
cargo package --quiet --locked --no-verify --allow-dirty
tar -xzf "$CARGO_TARGET_DIR"/package/oddsmith-*.crate -C "$scratch"
grep -oP '\]\(\K(?!https:)[^)#]+' README.md | while read -r link; do
    ls "$scratch"/oddsmith-*/"$link" >/dev/null || { echo "the package leaves out $link" >&2 && exit 1; }
done
cargo install --quiet --locked --path "$scratch"/oddsmith-* --root "$scratch/from-crate"

for source in from-git from-crate; do
    mkdir "$scratch/$source/empty"
    (cd "$scratch/$source/empty" && ../bin/oddsmith report --seed 1 --quiet >/dev/null && test -s report/index.html)
    echo "installed $source: report runs"
done
