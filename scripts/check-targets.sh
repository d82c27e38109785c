#!/usr/bin/env bash
# Lints the code as Windows and 64-bit ARM compile it. That takes their standard libraries, but no
# linker.
set -euo pipefail
cd "$(dirname "$0")/.."

targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)

if command -v micromamba >/dev/null; then
    # conda-forge packages the official builds. A standard library must be of its compiler's exact
    # version, and this is one for which it has both.
    version=1.96.0
    toolchain="$PWD/target/rust-$version"
    if [ ! -x "$toolchain/bin/cargo" ]; then
        packages=(rust "rust-std-$(rustc --print host-tuple)" "${targets[@]/#/rust-std-}")
        micromamba create --quiet --yes --no-deps --prefix "$toolchain" \
            --override-channels --channel conda-forge "${packages[@]/%/=$version}"
    fi
    export PATH="$toolchain/bin:$PATH"
else
    rustup target add "${targets[@]}"
fi

cargo clippy --locked --all-targets --target-dir target/other-targets "${targets[@]/#/--target=}" \
    -- -D warnings
