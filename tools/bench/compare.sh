#!/usr/bin/env bash
# Times Rhaster beside other libraries and prints the tables. peers/README.md has the method.
#
#     tools/bench/compare.sh [--rounds N] [--program PATH] [--scripts] [SCENE...]
set -euo pipefail
caller=$PWD
cd "$(dirname "$0")/../.."
source tools/setup.sh
driver=$PWD/tools/bench/driver/compare.py
peers=$PWD/tools/bench/peers
venv=$CACHE/bench/python
c_peers=$CACHE/bench/c-peers

build_engine=true
for argument in "$@"; do
    case $argument in
    --program | --program=*) build_engine=false ;;
    -h | --help) exec python3 "$driver" --help ;;
    esac
done

# A wrong argument should not cost a build.
command -v python3 >/dev/null || need_packages python3 >&2
needed=$(cd "$caller" && python3 "$driver" --check-arguments "$@")

if $build_engine; then
    need_rust >&2
    cargo build --release --locked >&2
    set -- --program "$(realpath "${CARGO_TARGET_DIR:-target}/release/rhaster")" "$@"
fi

need_packages lua5.4 luajit >&2
if [ "$needed" = scripts ]; then
    cd "$caller"
    exec python3 "$driver" "$@"
fi

need_packages gcc libc6-dev libasound2 pkg-config libpixman-1-dev libsdl2-dev \
    python3-venv love libgl1-mesa-dri xvfb xauth >&2

if ! cmp -s "$peers/requirements.txt" "$venv/requirements.txt"; then
    echo "installing the Python peers in $venv" >&2
    python3 -m venv --clear "$venv" >&2
    "$venv/bin/pip" install -q --disable-pip-version-check -r "$peers/requirements.txt" >&2
    cp "$peers/requirements.txt" "$venv/requirements.txt"
fi

libraries=$(pkg-config --cflags --libs pixman-1 sdl2)
read -ra library_flags <<<"$libraries"
gcc -O2 -march=native -Wall -Wextra -o "$c_peers" "$peers"/c/*.c "${library_flags[@]}" -lm

# A relative --program starts from the caller's folder.
cd "$caller"
exec "$venv/bin/python" "$driver" --c-peers "$c_peers" "$@"
