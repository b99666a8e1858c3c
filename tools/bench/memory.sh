#!/usr/bin/env bash
# Plays StarTrooper with sound on a private 1080p screen, and prints its peak resident size.
# The default three minutes fill the history. Any further arguments go to the program.
#
#     tools/bench/memory.sh target/release/rhaster [SECONDS] [run --fullscreen]
set -euo pipefail
program=$1 seconds=${2:-180}
folder=$(mktemp -d)
trap 'jobs -p | tac | xargs -r kill 2>/dev/null; wait; rm -rf "$folder"' EXIT
export HOME=$folder XDG_DATA_HOME=$folder XDG_RUNTIME_DIR=$folder ALSA_CONFIG_PATH=$folder/alsa.conf

Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1920x1080x24 >"$folder/display" 2>/dev/null &
pulseaudio -n --exit-idle-time=-1 --use-pid-file=no -L module-null-sink \
    -L "module-native-protocol-unix socket=$folder/pulse.socket auth-anonymous=1" 2>/dev/null &
echo "pcm.!default { type pulse server \"unix:$folder/pulse.socket\" }" >"$ALSA_CONFIG_PATH"
sleep 2
DISPLAY=:$(<"$folder/display")
export DISPLAY
openbox --sm-disable >/dev/null 2>&1 &
sleep 1

"$program" "${@:3}" &
game=$!
sleep 1
end=$((SECONDS + seconds))
while ((SECONDS < end)); do
    for way in Left Right; do
        xdotool keydown "$way" key --delay 200 space space space space space space keyup "$way"
    done
done
xdotool getactivewindow getwindowgeometry | grep Geometry
awk '/VmHWM|RssAnon|RssFile/ { printf "  %s %.1f MiB\n", $1, $2 / 1024 }' "/proc/$game/status"
