#!/usr/bin/env bash
# Makes a release's downloads: `pack.sh RUNTIMES OUTPUT`. RUNTIMES has rhaster-linux, rhaster.exe, rhaster-macos and
# rhaster.wasm. Each download has all four, with its own system's as the program, so that it can export for the others.
set -euo pipefail
runtimes=$(realpath "$1")
mkdir -p "$2"
output=$(realpath "$2")
source=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for system in linux-x86_64 windows-x86_64 macos-arm64; do
    rm -rf rhaster
    mkdir rhaster
    install -m 755 "$runtimes"/rhaster{-linux,.exe,-macos,.wasm} rhaster
    cp -r "$source"/{README.md,LICENSE-*,NOTICES.txt,docs} rhaster
    if [[ $system == windows-* ]]; then
        python3 -m zipfile -c "$output/rhaster-$system.zip" rhaster
    else
        mv "rhaster/rhaster-${system%-*}" rhaster/rhaster
        tar -czf "$output/rhaster-$system.tar.gz" rhaster
    fi
done
