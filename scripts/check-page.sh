#!/usr/bin/env bash
# Loads reports' pages in Chromium, which must be on the path, and checks their layout.
# With no argument it checks the published page, and one for rules that crowd the tables and plots.
set -euo pipefail
cd "$(dirname "$0")/.."

python3 -m venv target/page-venv
target/page-venv/bin/pip install --quiet -r scripts/page/requirements.txt

if (($# == 0)); then
    cargo run --release --locked --quiet -- report examples/raise-and-side-bet.toml craps \
        --set sides=20 --set commission=5% --set rake=5% --bank 2M --rounds 10k --trials 500 \
        --seed 1 --out target/crowded-page --quiet >/dev/null
    set -- results/index.html target/crowded-page/index.html
fi
target/page-venv/bin/python scripts/page/check_page.py "$@"
