#!/usr/bin/env bash
# Lints the code as Windows compiles it. That takes Windows' standard library, but no linker.
set -euo pipefail
cd "$(dirname "$0")/.."

target=x86_64-pc-windows-msvc

if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    if command -v micromamba >/dev/null; then
        # conda-forge packages the official build. It must be of the compiler's exact version.
        version=$(rustc --version | cut -d ' ' -f 2)
        sysroot="$PWD/target/windows-std-$version"
        if [ ! -d "$sysroot/lib/rustlib/$target" ]; then
            micromamba create --quiet --yes --no-deps --prefix "$sysroot" \
                --override-channels --channel conda-forge "rust-std-$target=$version"
        fi
        # Given --target, cargo does not pass these to build scripts and macros, which run here.
        export CARGO_ENCODED_RUSTFLAGS="--sysroot=$sysroot"
    else
        rustup target add $target
    fi
fi

cargo clippy --locked --all-targets --target $target -- -D warnings
