#!/usr/bin/env bash
# Remakes results/ from a fixed seed. With --check, changes nothing and fails if it is stale.
set -euo pipefail
cd "$(dirname "$0")/.."

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT

cargo run --release --locked --quiet -- \
    report hand craps examples/house.toml --seed 1 --out "$fresh" --quiet >/dev/null

{
    cat <<'TEXT'
# Results

What to change and post in the two games as published, and in
[`examples/house.toml`](../examples/house.toml), the recommended house game.
`scripts/results.sh` writes this folder. Open `index.html` for the whole study, or start from
[`summary.csv`](summary.csv); [the tables](../docs/tables.md) are described in the manual.

TEXT
    cat "$fresh/findings.md"
    cat <<'TEXT'

![The hand game's edge if one rule is changed](hand-edge.svg)
![What each starting hand is worth](hand-starting-hands.svg)
![Why the hand game gets its limits](hand-advice.svg)
![Who wins at craps, by place](craps-places.svg)
TEXT
} >"$fresh/README.md"
rm "$fresh/findings.md" "$fresh/.oddsmith.toml"

if [[ ${1:-} != --check ]]; then
    rm -rf results
    mkdir results
    cp "$fresh"/* results
elif ! diff --recursive --brief results "$fresh"; then
    echo "results/ is stale: run scripts/results.sh and commit what changes" >&2
    exit 1
fi
