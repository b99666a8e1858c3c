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
  web-runtime:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown && cargo build-web --locked
      - uses: actions/upload-artifact@v4
        with:
          name: web-runtime
          path: target/wasm32-unknown-unknown/web/rhaster.wasm

  program:
    needs: web-runtime
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: windows-latest, name: windows-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: web-runtime
          path: rhaster
      - if: runner.os == 'Linux'
        run: source tools/setup.sh && need_rust
      - run: rustup update stable && cargo build --release --locked
      - name: Play every game's tests and recorded runs
        run: for game in games/*; do target/release/rhaster test "$game"; done
      - name: Pack
        run: |
          cp -r target/release/rhaster${{ runner.os == 'Windows' && '.exe' || '' }} README.md LICENSE-* NOTICES.txt docs rhaster
          tar -czf rhaster-${{ matrix.name }}.tar.gz rhaster
      - uses: actions/upload-artifact@v4
        with:
          name: rhaster-${{ matrix.name }}
          path: rhaster-${{ matrix.name }}.tar.gz

  publish:
    needs: program
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: rhaster-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" rhaster-*.tar.gz --repo "$GITHUB_REPOSITORY" --draft
        env:
          GH_TOKEN: ${{ github.token }}
