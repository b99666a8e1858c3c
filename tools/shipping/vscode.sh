#!/usr/bin/env bash
# Builds the extension, and tries it in code-server under Chromium: `vscode.sh RHASTER PICTURES`.
set -euo pipefail
RHASTER=$(realpath "$1")
mkdir -p "$2"
PICTURES=$(realpath "$2")
cd "$(dirname "$0")/../.."
source tools/setup.sh
need_packages chromium xvfb xauth fonts-dejavu-core
CODE_SERVER=$(command -v code-server || echo "$CACHE/code-server/bin/code-server")
[ -x "$CODE_SERVER" ] || need_conda "$CACHE/code-server" code-server
tools/vscode/build.sh >/dev/null

export RHASTER PICTURES CODE_SERVER
xvfb-run -a node tools/vscode/test/in-editor.mjs
