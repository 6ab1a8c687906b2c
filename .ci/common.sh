# What the scripts here share. It leaves them at the top of the checkout.
# shellcheck shell=bash disable=SC2034

set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
tools=${TMPDIR:-/tmp}/konane-ci
# A pinned Rust with WebAssembly's standard library, and with the source of `core` for the rest.
cross_rust=$tools/rust
oldest_version=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' Cargo.toml)
oldest_rust=$tools/rust-$oldest_version

# Cargo for a bare-metal target. Building `core` is unstable, which is why that Rust is pinned.
bare_cargo() {
    RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core,alloc cargo "$@"
}

# Runs a Cargo command with Clippy as the package's compiler. That lints it, and spares the second
# pass over its dependencies that `cargo clippy` would make.
with_clippy() {
    RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=--deny=warnings "$@"
}

fail() {
    echo "error: $*" >&2
    exit 1
}
