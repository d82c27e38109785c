#!/usr/bin/env bash
# Times oddsmith beside numba, NumPy and icepool in one run, and checks that all agree.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release --locked --quiet
python3 -m venv target/compare-venv
target/compare-venv/bin/pip install --quiet -r scripts/compare/requirements.txt
target/compare-venv/bin/python scripts/compare/compare.py "${CARGO_TARGET_DIR:-target}/release/oddsmith"
