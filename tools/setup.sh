# shellcheck shell=bash
# Set-up that the scripts share. Source it from the root of the checkout.

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/rhaster"
PATH="$PATH:$HOME/.cargo/bin"

# Installs those of the named Debian packages that are missing. Elsewhere it only names them.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "note: on Debian this would install: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        # Newer releases call some libraries NAMEt64.
        [[ $(dpkg-query -W -f '${Status}' "$package" "${package}t64" 2>/dev/null) == *'ok installed'* ]] || missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] && return
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    for package in "${!missing[@]}"; do
        if [ -n "$(apt-cache search --names-only "^${missing[package]}t64$")" ]; then missing[package]+=t64; fi
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_rust() {
    if ! command -v cargo >/dev/null; then
        echo "Rhaster needs Rust 1.95 or later: see https://rustup.rs" >&2
        exit 1
    fi
    need_packages gcc libc6-dev libasound2 libx11-6 libxcursor1
}

# Runs cargo with the standard library of another target: `cargo_for TARGET ARGUMENTS...`.
# It comes from rustup or, where rustup cannot fetch it, from conda-forge.
cargo_for() {
    local target=$1 toolchain="$CACHE/rust-1.96"
    shift
    if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
        if [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target" 2>/dev/null; then
            cargo "$@"
            return
        fi
        if ! command -v micromamba >/dev/null; then
            echo "the $target target is missing: run \`rustup target add $target\`" >&2
            return 1
        fi
        local verb=create
        [ -d "$toolchain/conda-meta" ] && verb=install
        micromamba "$verb" -y -q -p "$toolchain" -c conda-forge rust=1.96.0 "rust-std-$target" >/dev/null
    fi
    PATH="$toolchain/bin:$PATH" cargo "$@"
}
