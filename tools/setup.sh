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

# Prints the name of each bundled game and example, from the checkout that is given.
bundled_names() {
    local game
    for game in "$1"/games/*/game.toml "$1"/games/examples/*.rhai; do basename "${game%/game.toml}" .rhai; done
}

need_rust() {
    if ! command -v cargo >/dev/null; then
        echo "Rhaster needs Rust 1.95 or later: see https://rustup.rs" >&2
        exit 1
    fi
    need_packages gcc libc6-dev libasound2 libx11-6 libxcursor1
}

# Installs what the VS Code extension and the debugger's tests need, unless that is as the lock file says.
need_node_modules() {
    command -v npm >/dev/null || need_packages npm
    local stamp=tools/vscode/node_modules/.installed.json
    cmp -s tools/vscode/package-lock.json "$stamp" && return
    (cd tools/vscode && npm ci --silent)
    cp tools/vscode/package-lock.json "$stamp"
}

# Installs packages of conda-forge's in a folder: `need_conda FOLDER PACKAGES...`.
need_conda() {
    local folder=$1 verb=create
    shift
    [ -d "$folder/conda-meta" ] && verb=install
    micromamba "$verb" -y -q -p "$folder" -c conda-forge "$@" >/dev/null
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
        need_conda "$toolchain" rust=1.96.0 "rust-std-$target"
    fi
    PATH="$toolchain/bin:$PATH" cargo "$@"
}

# Runs a command of cargo's for Windows, linking with MinGW: `cargo_for_windows COMMAND ARGUMENTS...`.
# conda-forge has no standard library for it, so where rustup cannot fetch one it is built from source.
cargo_for_windows() {
    local target=x86_64-pc-windows-gnu toolchain="$CACHE/rust-1.96"
    need_packages gcc-mingw-w64-x86-64
    if rustup target add "$target" 2>/dev/null; then
        cargo "$@" --target "$target"
        return
    fi
    local libraries="$toolchain/lib/rustlib" object
    [ -d "$libraries/src" ] || need_conda "$toolchain" rust=1.96.0 rust-src=1.96.0
    mkdir -p "$libraries/$target/lib"
    for object in rsbegin rsend; do
        [ -f "$libraries/$target/lib/$object.o" ] || RUSTC_BOOTSTRAP=1 "$toolchain/bin/rustc" --target "$target" \
            --emit=obj -o "$libraries/$target/lib/$object.o" "$libraries/src/rust/library/rtstartup/$object.rs"
    done
    PATH="$toolchain/bin:$PATH" RUSTC_BOOTSTRAP=1 CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc \
        cargo "$@" --target "$target" -Zbuild-std
}
