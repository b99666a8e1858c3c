#!/usr/bin/env bash
# Checks what CI has no time for: the other systems compile, each way of installing gives a program that plays every
# bundled game and example outside the checkout, the extension works in VS Code, the Windows build runs under Wine and
# the page in Firefox and WebKit, and the peers agree. It tests what is committed.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/setup.sh
need_rust
need_packages git pkg-config libasound2-dev

source=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$source/target

# Cargo cannot compile minifb's C and Objective-C for another system, and `check` does not need them.
for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    cargo_for "$target" check --locked --target "$target" --config "env.CC_${target//-/_}='true'" --config "env.AR_${target//-/_}='true'"
done

installs_and_plays() {
    rm -f "$scratch/bin/rhaster"
    cargo install --locked --force --root "$scratch" "$@"
    for game in $(bundled_names "$source"); do
        (cd "$scratch" && bin/rhaster test "$game" | tail -n 1)
    done
}

installs_and_plays --path .

tools/shipping/vscode.sh "$scratch/bin/rhaster" target/vscode-pictures

cargo_for_windows build --locked
tools/shipping/windows.sh "$scratch/bin/rhaster" target/x86_64-pc-windows-gnu/debug/rhaster.exe
cargo_for wasm32-unknown-unknown build-web --locked
RHASTER_WEB_RUNTIME=$source/target/wasm32-unknown-unknown/web/rhaster.wasm tools/shipping/browsers.sh "$scratch/bin/rhaster"

cargo package --locked --no-verify
cd "$scratch"
installs_and_plays --git "file://$source"
tar -xf "$CARGO_TARGET_DIR"/package/rhaster-*.crate
installs_and_plays --path rhaster-*/

"$source/tools/bench/compare.sh" --rounds 1 --program "$scratch/bin/rhaster"
