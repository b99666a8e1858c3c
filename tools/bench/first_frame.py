"""Times a program from its start to its first pixel on a private X server, ten times, and prints the fastest.

python3 tools/bench/first_frame.py target/release/rhaster
"""

import mmap
import os
import subprocess
import sys
import tempfile
import time


def is_lit(screen: mmap.mmap) -> bool:
    """Xvfb's file is a header and then rows of BGRX, so this looks at a pixel 100 in from the top left."""
    header, row, colours = (int.from_bytes(screen[at : at + 4], "big") for at in (0, 48, 76))
    pixel = header + 12 * colours + 100 * row + 400
    return any(screen[pixel : pixel + 3])


def milliseconds_to_first_pixel(command: list[str], screen: mmap.mmap) -> float:
    while is_lit(screen):
        time.sleep(0.01)
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as program:
        while not is_lit(screen):
            if program.poll() is not None:
                sys.exit("the program ended before it showed anything")
            time.sleep(0.0005)
        elapsed = time.perf_counter() - started
        program.kill()
    return 1000 * elapsed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        flags = f"-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 640x480x24 -fbdir {folder}"
        with subprocess.Popen(["Xvfb", *flags.split()], stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                os.environ.update(DISPLAY=f":{server.stdout.readline().strip()}", XDG_DATA_HOME=folder)
                with open(f"{folder}/Xvfb_screen0", "rb") as file:
                    screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                print(f"{min(milliseconds_to_first_pixel(sys.argv[1:], screen) for _ in range(10)):.0f} ms")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
