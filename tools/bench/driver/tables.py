"""Writes results as Markdown tables."""

from catalogue import Contender
from rounds import Result

# Times closer than this ratio differ only by noise.
LEVEL = 1.1


def format_milliseconds(milliseconds: float) -> str:
    if milliseconds < 1:
        return f"{milliseconds:.3f}"
    if milliseconds < 10:
        return f"{milliseconds:.2f}"
    if milliseconds < 100:
        return f"{milliseconds:.1f}"
    return f"{milliseconds:.0f}"


def describe_ratio(rhaster: float, peer: float) -> str:
    ratio = max(rhaster, peer) / min(rhaster, peer)
    if ratio < LEVEL:
        return "level"
    figure = f"{ratio:.1f}" if ratio < 10 else f"{ratio:.0f}"
    direction = "faster" if rhaster < peer else "slower"
    return f"{figure}× {direction}"


def describe_terms(peer: Contender) -> str:
    notes = []
    if peer.other_terms:
        notes.append(f"Not ranked: {peer.other_terms}.")
    if peer.checksum_exemption:
        notes.append(f"Checksum not compared: {peer.checksum_exemption}.")
    return " ".join(notes)


def comparison_cells(result: Result, peer: Contender) -> list[str]:
    return [
        f"`{result.scene.name}`",
        format_milliseconds(result.rhaster),
        peer.label,
        format_milliseconds(result.peers[peer]),
        describe_ratio(result.rhaster, result.peers[peer]),
    ]


def format_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def fastest_first(result: Result) -> list[Contender]:
    return sorted(result.peers, key=lambda peer: result.peers[peer])


def best_peer_table(results: list[Result]) -> str:
    lines = [
        "| Scene | Rhaster, ms | Best peer | Peer, ms | Rhaster is |",
        "|---|--:|---|--:|---|",
    ]
    for result in results:
        best = next(peer for peer in fastest_first(result) if not peer.other_terms)
        lines.append(format_row(comparison_cells(result, best)))
    return "\n".join(lines)


def every_peer_table(results: list[Result]) -> str:
    lines = [
        "| Scene | Rhaster, ms | Peer | Peer, ms | Rhaster is | Note |",
        "|---|--:|---|--:|---|---|",
    ]
    for result in results:
        for peer in fastest_first(result):
            lines.append(format_row([*comparison_cells(result, peer), describe_terms(peer)]))
    return "\n".join(lines)
