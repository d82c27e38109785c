#!/usr/bin/env bash
# Checks the folders that `report` wrote: the page and the signs, on a screen and on paper.
# Chromium and Firefox must be on the path. With no argument it checks the published results, and a
# report on rules that crowd the tables, the plots and the sign.
set -euo pipefail
cd "$(dirname "$0")/.."

python3 -m venv target/page-venv
target/page-venv/bin/pip install --quiet -r scripts/page/requirements.txt

if (($# == 0)); then
    rm -rf target/crowded-page
    cargo run --release --locked --quiet -- report examples/raise-and-side-bet.toml craps \
        --set sides=20 --set commission=5% --set rake=5% --bank 2M --rounds 10k --trials 500 \
        --seed 1 --out target/crowded-page --quiet >/dev/null
    set -- results target/crowded-page
fi
for folder in "$@"; do
    target/page-venv/bin/python -B scripts/page/check_page.py "$folder"/*.html
    target/page-venv/bin/python -B scripts/page/check_print.py "$folder"/*.html
done
