"""The results as an SVG chart: how many times faster ecsgen is than each peer's best idiom."""

import math
from html import escape

from goals import BEST
from judge import Row, best

PEERS = (("flecs", "flecs", "#2a78b5"), ("entt", "EnTT", "#e08a1e"))
WIDTH, LEFT, RIGHT, TOP, ROW, BAR = 760, 150, 50, 64, 26, 10
OCTAVES = range(-3, 6)


def x_of(ratio: float) -> float:
    octave = min(max(math.log2(ratio), OCTAVES[0]), OCTAVES[-1])
    return LEFT + (WIDTH - LEFT - RIGHT) * (octave - OCTAVES[0]) / (len(OCTAVES) - 1)


def text(x: float, y: float, content: str, anchor: str = "start", size: int = 12) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">{escape(content)}</text>'


def box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'


def bar(y: float, ratio: float, colour: str) -> list[str]:
    start, end = sorted((x_of(1), x_of(ratio)))
    label = f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:#.2g}×"
    beside = text(end + 4, y + 9, label, size=10) if ratio >= 1 else text(start - 4, y + 9, label, "end", 10)
    return [box(start, y, end - start, BAR, colour), beside]


def frame(height: int) -> list[str]:
    title = text(12, 22, "How many times faster ecsgen is than each peer's best idiom", size=14)
    parts = [box(0, 0, WIDTH, height, "#ffffff"), title]
    for index, (_, name, colour) in enumerate(PEERS):
        left = WIDTH - 150 + 70 * index
        parts += [box(left, 13, BAR, BAR, colour), text(left + 14, 22, name)]
    for octave in OCTAVES:
        x = x_of(2.0**octave)
        parts.append(box(x - 0.5, TOP - 8, 1, height - TOP, "#555555" if octave == 0 else "#e2e2e2"))
        parts.append(text(x, TOP - 14, f"{2**octave}×" if octave >= 0 else f"1/{2**-octave}", "middle", 11))
    return parts


def chart(rows: list[Row]) -> str:
    shown = [row for row in rows if row.ours and row.workload.unit == "ns" and best(row.cases, BEST)]
    height = TOP + ROW * len(shown) + 8
    parts = frame(height)
    for index, row in enumerate(shown):
        y = TOP + ROW * index
        parts.append(text(12, y + 14, row.workload.name))
        for place, (driver, _, colour) in enumerate(PEERS):
            peer = best(row.cases, (driver,))
            if peer and row.ours:
                parts += bar(y + (BAR + 1) * place, peer.least / row.ours.least, colour)
    size = f'viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" stroke="none">', *parts, "</svg>\n"])
