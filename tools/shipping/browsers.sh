#!/usr/bin/env bash
# Gives `browsers.py` its browsers, a screen and a speaker: `browsers.sh RHASTER`.
set -euo pipefail
rhaster=$(realpath "$1")
cd "$(dirname "$0")/../.."
source tools/setup.sh
need_packages firefox-esr webkit2gtk-driver gstreamer1.0-plugins-good xvfb xauth openbox pulseaudio imagemagick python3
PATH=$PATH:$CACHE/geckodriver/bin
command -v geckodriver >/dev/null || need_conda "$CACHE/geckodriver" geckodriver

scratch=$(mktemp -d)
export HOME=$scratch XDG_RUNTIME_DIR=$scratch PULSE_SERVER=unix:$scratch/speaker
pulseaudio -n --exit-idle-time=-1 -L module-null-sink -L "module-native-protocol-unix socket=$scratch/speaker" 2>/dev/null &
speaker=$!
trap 'kill "$speaker"; wait; rm -rf "$scratch"' EXIT
# The window manager ends with the display.
xvfb-run -a -s '-screen 0 1280x960x24' sh -c 'openbox --sm-disable >/dev/null 2>&1 & exec "$@"' - \
    python3 tools/shipping/browsers.py "$rhaster"
