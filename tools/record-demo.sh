#!/usr/bin/env bash
# Records the README's GIF and the inspector's picture from a real window and a real editor, on a private X server.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/setup.sh
need_rust
need_packages xvfb openbox xdotool xterm xfonts-base neovim ffmpeg
[ $# -gt 0 ] || cargo build --release --locked
rhaster=$(realpath "${1:-target/release/rhaster}")
pictures=$PWD/docs/pictures

scratch=$(mktemp -d)
trap 'kill $(jobs -p | tac) 2>/dev/null; wait; rm -rf "$scratch"' EXIT
"$rhaster" new "$scratch/hopper" --from hopper >/dev/null
cp scripts/platformer.rhai "$scratch/hopper/scripts"
cd "$scratch"

# The first try is an input file, so that the jump always falls just as short.
cat >jump.input <<'END'
scene play
steps 250
0 eval 0 "find(`beetle`).destroy(); let e = find(`hopper`); e.x = 490; e.home.x = 490;"
70 down right
132 down space
165 up space
200 up right
END
cat >openbox.xml <<'END'
<openbox_config xmlns="http://openbox.org/3.4/rc"><theme><keepBorder>no</keepBorder></theme><applications>
<application class="*"><decor>no</decor><position force="yes"><x>0</x><y>0</y></position></application>
<application class="XTerm"><position force="yes"><x>0</x><y>360</y></position></application>
</applications></openbox_config>
END

Xvfb -displayfd 1 -nolisten tcp -screen 0 960x540x24 >display 2>/dev/null &
sleep 2
DISPLAY=:$(cat display)
export DISPLAY
openbox --config-file "$PWD/openbox.xml" 2>/dev/null &
sleep 1
xterm -fn 10x20 -geometry 64x4 -bg '#101420' -fg '#f0f0f0' -e nvim --clean -n -c 'set laststatus=0 noruler number syntax=rust' \
    +5 hopper/scripts/platformer.rhai &
sleep 2
editor=$(xdotool getactivewindow)
xdotool type 'zz$'
"$rhaster" run hopper --mute --scale 2 --input jump.input &
sleep 0.7
game=$(xdotool getactivewindow)
ffmpeg -loglevel error -nostdin -f x11grab -draw_mouse 0 -framerate 20 -video_size 640x444 -i "$DISPLAY" -c:v ffv1 loop.mkv &
recorder=$!

click() { xdotool mousemove "$1" "$2" mousedown 1 sleep 0.1 mouseup 1; }
sleep 3.6
xdotool key F6 sleep 0.5 mousemove 630 352 mousedown 1
for x in $(seq 630 -10 270); do xdotool mousemove "$x" 352 sleep 0.03; done
xdotool mouseup 1
# The camera keeps the hero near the middle.
click 344 250
sleep 1.2
xdotool windowactivate --sync "$editor" type --delay 120 'T=lC380.0;'
xdotool key Escape type --delay 120 $':w\r'
sleep 1.8
xdotool windowactivate --sync "$game" key F6 sleep 2.5 key F10 sleep 1.5
kill -INT "$recorder"
wait "$recorder" || true

ffmpeg -loglevel error -y -i loop.mkv -vf 'split[a][b];[a]palettegen=128[p];[b][p]paletteuse=dither=none' "$pictures/loop.gif"

cat >hops.input <<'END'
scene play
steps 230
20 down right
40 down space
70 up space
100 down space
112 up space
160 down space
190 up space
END
cp "$OLDPWD/scripts/platformer.rhai" hopper/scripts
"$rhaster" run hopper --mute --scale 3 --input hops.input &
sleep 2.9
xdotool key F6 F1 F2 sleep 0.5
click 800 149
click 730 299
xdotool key --delay 300 F4 F4 sleep 1 mousemove 0 0 sleep 0.3
ffmpeg -loglevel error -y -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 "$pictures/inspector.png"
