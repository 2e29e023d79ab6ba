"""The results as text for a terminal, and as a Markdown table."""

from collections.abc import Sequence

from measure import DRIVERS, Case
from ratios import Ratio, Row, best

HEADINGS = ("Workload", "Unit", "ecsgen", "Arrays", "flecs", "EnTT", "Against", "Ratio (quartiles)", "Direct")
BASELINE_HEADINGS = ("Baseline", "B.direct")
WIDTHS = (-18, -5, 7, 7, 7, 7, -13, -18, 6, 8, 8)
"""Negative for a column that is aligned left."""


def figure(case: Case | None) -> str:
    if not case:
        return ""
    return f"{case.median:,.0f}" if case.median >= 100 else f"{case.median:.3g}"


def brief(ratio: Ratio | None) -> str:
    return ratio.brief() if ratio else ""


def cells(row: Row) -> list[str]:
    others = [figure(best(row.cases, (driver,))) for driver in DRIVERS[1:]]
    compared = [row.workload.reference.name, str(row.ratio or ""), brief(row.direct)]
    return [row.workload.name, row.workload.unit, figure(row.ours), *others, *compared]


def aligned(texts: Sequence[str]) -> str:
    padded = (text.ljust(-width) if width < 0 else text.rjust(width) for text, width in zip(texts, WIDTHS))
    return "  ".join(padded).rstrip()


def terminal_lines(row: Row, every_idiom: bool) -> list[str]:
    lines = [aligned([*cells(row), brief(row.over_baseline), brief(row.direct_over_baseline)])]
    if every_idiom:
        lines.append("    " + ", ".join(f"{case.name} {figure(case)}" for case in row.cases if case.figures))
    return lines


def markdown(rows: list[Row], method: str) -> str:
    rule = ["---", *("---" if width < 0 else "--:" for width in WIDTHS[: len(HEADINGS)])]
    lines = [[HEADINGS[0], "What", *HEADINGS[1:]], rule]
    lines += [[f"`{row.workload.name}`", row.workload.what, *cells(row)[1:]] for row in rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + f"\n{method}\n"
