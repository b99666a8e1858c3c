#!/usr/bin/env bash
# Builds the VS Code extension, as target/rhaster.vsix.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/setup.sh
need_node_modules
mkdir -p target
cd tools/vscode

rm -rf dist
npx esbuild src/extension.ts --bundle --minify --platform=node --external:vscode --outfile=dist/extension.js --log-level=warning
cp ../../docs/game.schema.json ../../LICENSE-* dist
# The libraries that were bundled.
npm ls --omit=dev --all --parseable | tail -n +2 | while read -r library; do
    printf '\n===== %s =====\n\n' "${library##*node_modules/}"
    cat "$library"/[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*
done >dist/NOTICES.txt
npx --yes @vscode/vsce@3.6.2 package --no-dependencies --allow-missing-repository --skip-license --out ../../target/rhaster.vsix
