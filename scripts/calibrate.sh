#!/usr/bin/env bash
# The long calibration of the 95% intervals. Its figures are in docs/method.md.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo test --release --locked --lib --test calibration -- --ignored --nocapture --test-threads 1
