#!/usr/bin/env bash
# Runs the Windows build under Wine: `windows.sh RHASTER RHASTER.EXE`, where the first is a build for Linux.
set -euo pipefail
linux=$(realpath "$1")
windows=$(realpath "$2")
cd "$(dirname "$0")/../.."
source tools/setup.sh
need_packages wine wine64 gcc-mingw-w64-x86-64 xvfb openbox xdotool x11-utils imagemagick osslsigncode openssl bsdutils

source=$PWD
scratch=$(mktemp -d)
started=()
export WINEPREFIX=$scratch/prefix WINEDEBUG=-all LANG=C.UTF-8 WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
clean_up() {
    wineserver -k 2>/dev/null || true
    kill "${started[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch"
cp "$windows" rhaster.exe

# `expect WHAT COMMAND...` waits up to half a minute for the command to succeed.
expect() {
    local what=$1
    shift
    for _ in $(seq 300); do
        if "$@" >/dev/null 2>&1; then
            echo "ok: $what"
            return
        fi
        sleep 0.1
    done
    echo "FAILED: $what" >&2
    tail -n 20 log >&2
    exit 1
}

Xvfb -displayfd 1 -nolisten tcp -screen 0 1600x900x24 >display 2>/dev/null &
started+=($!)
touch log
expect "a display" test -s display
DISPLAY=:$(cat display)
export DISPLAY
openbox --sm-disable >/dev/null 2>&1 &
started+=($!)
wine wineboot -i >/dev/null 2>&1
# Rust asks for random numbers from a library that Wine 8 lacks.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -f "$library" ] || x86_64-w64-mingw32-gcc -shared -x c - -ladvapi32 -o "$library" <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END

for game in $(bundled_names "$source"); do
    wine rhaster.exe test "$game" | tail -n 1
done

# Exports, each way, end as the game does on Linux. One of them is signed.
ends_as_on_linux() {
    rm -f theirs.*
    "$@" --headless --input round.input --dump theirs.json --screenshot theirs.png && cmp {ours,theirs}.json && cmp {ours,theirs}.png
}
cp "$source/games/hopper/tests/round.input" .
"$linux" run hopper --headless --input round.input --dump ours.json --screenshot ours.png
"$linux" export hopper -o hopper.exe --runtime rhaster.exe
expect "a game from Linux plays on Windows" ends_as_on_linux wine hopper.exe
openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Trial -keyout key.pem -out certificate.pem 2>/dev/null
osslsigncode sign -certs certificate.pem -key key.pem -in hopper.exe -out signed.exe >/dev/null
expect "it can be signed" osslsigncode verify -CAfile certificate.pem -in signed.exe
expect "and then still plays" ends_as_on_linux wine signed.exe
cp "$linux" rhaster-linux
wine rhaster.exe export hopper -o for-linux --runtime linux
chmod +x for-linux
expect "a game from Windows plays on Linux" ends_as_on_linux ./for-linux
wine rhaster.exe export hopper -o own
expect "a game from Windows plays on Windows" ends_as_on_linux wine own.exe
x86_64-w64-mingw32-objdump -p hopper.exe >headers
expect "it opens no console" grep 'Subsystem.*Windows GUI' headers
in_a_terminal() { script -qec "$*" /dev/null >log || true; }
in_a_terminal wine cmd /c hopper.exe --help
expect "its flags print in a terminal" grep -e --licences log

mkdir -p my/game/scripts
cat >my/game/game.toml <<'END'
title = "Trial é"
background = "#0000ff"
icon = "coin.png"
pointer = false
scene.play.entities = [{ behaviours = ["main"] }]
END
echo 'fn init() { nothing(); }' >my/game/scripts/main.rhai
in_a_terminal wine rhaster.exe check my/game
expect "a message has one kind of slash" grep -F 'my\game\scripts\main.rhai:1:' log
expect "and no colour codes" test "$(grep -c '\[[0-9]*m' log)" = 0

write_script() {
    cat >my/game/scripts/main.rhai <<END
fn draw() { fill_rect(0, 0, 320, 180, "$1"); }
fn update(dt) {
    if last_key() != () { print("down " + last_key()); save(last_key(), 1); }
    if released("mouse_left") { print("up mouse_left"); }
}
END
}
# `shows WIDTH HEIGHT COLOUR` looks at the window's size, and at its middle.
shows() {
    [ "$(import -window "$window" -format '%w %h %[hex:p{w/2,h/2}]' -depth 8 info:)" = "$*" ]
}
is_gone() { ! kill -0 "$1"; }
# `ends_by KEY` also wants a clean exit.
ends_by() {
    local status=0
    xdotool key "$1"
    expect "$1 ends it" is_gone "$game"
    wait "$game" || status=$?
    expect "its exit code, $status, is 0" test "$status" = 0
}
find_window() { window=$(xdotool search --onlyvisible --name '^Trial'); }
write_script "#00ff00"
wine rhaster.exe run my/game --mute --save-dir saves >log 2>&1 &
game=$!
expect "a window" find_window
expect "as large as on Linux" shows 1280 720 00FF00
expect "with its title" test "$(xdotool getwindowname "$window")" = "Trial é"
has_icon() { LANG=C xprop -id "$window" _NET_WM_ICON | grep 'Icon (32 x 32)'; }
expect "and its icon" has_icon
write_script "#ff0000"
expect "a reload" shows 1280 720 FF0000

xdotool windowactivate --sync "$window" key Alt_L
expect "Alt" grep 'down left_alt' log
xdotool mousemove --window "$window" 100 100 sleep 0.2 mousedown 1 sleep 0.2 mousemove 5 450 sleep 0.2 mouseup 1
expect "a button that is let go outside" grep 'up mouse_left' log
xdotool key F11
expect "fullscreen" shows 1600 900 FF0000
expect "with no frame" grep 'Absolute upper-left Y: *0$' <(xwininfo -id "$window")
xdotool windowminimize --sync "$window" sleep 0.5
expect "it can be minimised" grep IsUnMapped <(xwininfo -id "$window")
xdotool windowactivate --sync "$window"
expect "and fills the screen again" shows 1600 900 FF0000
xdotool key F11
expect "and back" shows 1280 720 FF0000

echo '1 tap z' >z.input
wine rhaster.exe run my/game --headless --steps 3 --save-dir saves --input z.input >/dev/null
xdotool key x
expect "a save" grep '"x"' saves/*.json
ends_by alt+F4
expect "one save file, with each run's names" test "$(find saves -type f | wc -l) $(grep -c '"[xz]"' saves/*)" = "1 2"

"$linux" export my/game -o trial.exe --runtime rhaster.exe 2>/dev/null
# Threads and the window manager race as it starts, so one start proves little.
for _ in $(seq 10); do
    wine trial.exe --mute --fullscreen --save-dir saves >log 2>&1 &
    game=$!
    expect "an exported game's window" find_window
    sleep 0.5
    expect "starts in fullscreen" shows 1600 900 FF0000
    ends_by Escape
done
