name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add wasm32-unknown-unknown && cargo build-web --locked
      - uses: actions/upload-artifact@v6
        with:
          name: runtime-web
          path: target/wasm32-unknown-unknown/web/rhaster.wasm

  program:
    strategy:
      matrix:
        include:
          # A program needs a C library as new as the one that it was built with.
          - { os: ubuntu-latest, container: "rust:1-bookworm", built: rhaster, runtime: rhaster-linux }
          - { os: windows-latest, container: "", built: rhaster.exe, runtime: rhaster.exe }
          - { os: macos-latest, container: "", built: rhaster, runtime: rhaster-macos }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - if: runner.os == 'Linux'
        run: source tools/setup.sh && need_rust
      - if: runner.os != 'Linux'
        run: rustup update stable
      - run: cargo build --release --locked && cp target/release/${{ matrix.built }} ${{ matrix.runtime }}
      - name: Play every game's tests and recorded runs
        run: for game in games/*; do ./${{ matrix.runtime }} test "$game"; done
      - name: Export a game with no warning, and play it
        run: |
          ./${{ matrix.runtime }} export hopper -o target/exported 2>target/warnings
          test ! -s target/warnings
          target/exported --headless --steps 60 --dump target/dump.json
          test -s target/dump.json
      - if: runner.os == 'macOS'
        run: codesign --force --sign - target/exported && codesign --verify --strict target/exported && target/exported --licences
      - uses: actions/upload-artifact@v6
        with:
          name: runtime-${{ runner.os }}
          path: ${{ matrix.runtime }}

  publish:
    needs: [web, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          pattern: runtime-*
          path: target/runtimes
          merge-multiple: true
      - run: tools/shipping/pack.sh target/runtimes target/downloads
      - run: tools/vscode/build.sh && cp target/rhaster.vsix target/downloads
      - run: gh release create "$GITHUB_REF_NAME" target/downloads/* --draft
        env:
          GH_TOKEN: ${{ github.token }}
