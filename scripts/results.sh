#!/usr/bin/env bash
# Remakes results/ from a fixed seed. With --check, changes nothing and fails if it is stale.
set -euo pipefail
cd "$(dirname "$0")/.."

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT

cargo run --release --locked --quiet -- \
    report hand craps examples/house.toml --seed 1 --out "$fresh" --quiet >/dev/null

# Every chair taken all night by the tavern's high roller.
cargo run --release --locked --quiet -- \
    limits examples/house.toml --players 7 --purse 3000 --seed 1 --quiet >"$fresh/high-rollers"

{
    cat <<'TEXT'
# Results

The two games as published, and the recommended house variant in
[`examples/house.toml`](../examples/house.toml). `scripts/results.sh` writes this
folder. Open `index.html` for the whole study, or start from
[`summary.csv`](summary.csv); [the tables](../docs/tables.md) are described in the manual.

TEXT
    cat "$fresh/findings.md"
    printf '\n## The house game at a full table of high rollers\n\n'
    sed '/^$/q' "$fresh/high-rollers"
    grep 'would need' "$fresh/high-rollers"
    cat <<'TEXT'

![What each starting hand is worth](hand-starting-hands.svg)
![Who wins at craps, by place](craps-places.svg)
![Player survival and house ruin in the house variant](house-limits.svg)
TEXT
} >"$fresh/README.md"
rm "$fresh/findings.md" "$fresh/high-rollers" "$fresh/.oddsmith.toml"

if [[ ${1:-} != --check ]]; then
    rm -rf results
    mkdir results
    cp "$fresh"/* results
elif ! diff --recursive --brief results "$fresh"; then
    echo "results/ is stale: run scripts/results.sh and commit what changes" >&2
    exit 1
fi
