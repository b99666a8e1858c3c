#!/usr/bin/env python3
"""Writes NOTICES.txt: the licence of every crate and font that is built into Rhaster."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "wasm32-unknown-unknown"]
MIT_TERMS = "Permission is" + (ROOT / "LICENSE-MIT").read_text().split("Permission is", 1)[1].rstrip()
HEAD = """\
Rhaster is built with the crates below. Where one offers a choice of licences, we take MIT, or else Apache 2.0.
Symphonia is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). We use it unchanged,
and its source is at https://github.com/pdeljanov/Symphonia.

Two fonts are built in. The X11 misc-fixed fonts, by way of embedded-graphics, are in the public domain.
GNU Unifont, by way of unifont-bitmap, is by Roman Czyborra, Paul Hardy and others, and is used under the
SIL Open Font License 1.1.
"""


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments], cwd=ROOT, check=True, capture_output=True, text=True).stdout


def linked_crates() -> set[str]:
    trees = (cargo("tree", "--edges", "normal,no-proc-macro", "--prefix", "none", "--target", t) for t in TARGETS)
    return {" ".join(line.split()[:2]) for tree in trees for line in tree.splitlines()}


def licence_files(folder: Path, expression: str) -> list[Path]:
    named = re.compile(r"licen[cs]e|copying|notice|unlicense|ofl", re.IGNORECASE)
    files = sorted(
        path for path in [*folder.glob("*"), *folder.glob("*/*")] if path.is_file() and named.match(path.name)
    )
    files = [path for path in files if "GPL" not in path.name or " OR " not in expression]
    chosen = [path for path in files if re.search("mit|ofl|notice", path.name, re.IGNORECASE)]
    return chosen if "AND" not in expression and any("mit" in path.name.lower() for path in chosen) else files


def shortened(text: str) -> str:
    """Most crates carry the MIT terms word for word, and every exported page would repeat them all."""
    return re.sub(r"\s+".join(map(re.escape, MIT_TERMS.split())), "[The MIT terms, as at the top.]", text)


def main() -> None:
    linked = linked_crates()
    users: dict[str, list[str]] = defaultdict(list)
    texts: dict[str, str] = {}
    listing = []
    for package in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        if package["source"] is None or f"{package['name']} v{package['version']}" not in linked:
            continue
        expression = package["license"] or "see below"
        files = licence_files(Path(package["manifest_path"]).parent, expression)
        authors = "" if files else "; by " + (", ".join(package["authors"]) or "its contributors")
        listing.append(f"{package['name']} {package['version']}: {expression}{re.sub(r' <.*?>', '', authors)}")
        for path in files:
            text = shortened(path.read_text(errors="replace").strip())
            words = " ".join(text.split())
            texts.setdefault(words, text)
            users[words].append(package["name"])
    parts = [f"--- {', '.join(sorted(set(users[words])))} ---\n\n{text}\n" for words, text in texts.items()]
    parts.append(f"--- GNU Unifont ---\n\n{(ROOT / 'tools/OFL-1.1.txt').read_text()}")
    (ROOT / "NOTICES.txt").write_text(
        "\n".join([HEAD, f"--- The MIT terms ---\n\n{MIT_TERMS}\n", *listing, "", *parts])
    )


if __name__ == "__main__":
    main()
