"""The results as text for a terminal, and as a Markdown table."""

from collections.abc import Sequence

from judge import Row, best
from measure import CONTROL, DRIVERS, Case

HEADINGS = ("Workload", "Unit", "ecsgen", "Arrays", "flecs", "EnTT", "Ratio (quartiles)", "Goal", "Result")
WIDTHS = (-17, -5, 8, 8, 8, 8, -19, -30, -6)
"""Negative for a column that is aligned left."""


def figure(case: Case | None) -> str:
    if not case:
        return ""
    return f"{case.least:,.0f}" if case.least >= 100 else f"{case.least:.3g}"


def cells(row: Row) -> list[str]:
    others = [figure(best(row.cases, (driver,))) for driver in DRIVERS[1:]]
    verdict = {True: "met", False: "missed", None: ""}[row.met]
    name, unit, goal = row.workload.name, row.workload.unit, row.workload.goal.text
    return [name, unit, figure(row.ours), *others, str(row.ratio or ""), goal, verdict]


def aligned(texts: Sequence[str]) -> str:
    padded = (text.ljust(-width) if width < 0 else text.rjust(width) for text, width in zip(texts, WIDTHS))
    return "  ".join(padded).rstrip()


def terminal_lines(row: Row, every_idiom: bool) -> list[str]:
    lines = [aligned(cells(row))]
    if row.noise:
        lines.append(aligned(["  arrays/arrays", "", "", "", "", "", str(row.noise)]))
    if every_idiom:
        shown = (case for case in row.cases if case.figures and case.driver != CONTROL)
        lines.append("    " + ", ".join(f"{case.name} {figure(case)}" for case in shown))
    return lines


def summary(rows: list[Row]) -> str:
    missed = [row.workload.name for row in rows if row.met is False]
    met = sum(row.met is True for row in rows)
    return f"Goals: {met} met, {len(missed)} missed" + (f" ({', '.join(missed)})." if missed else ".")


def markdown(rows: list[Row], method: str) -> str:
    lines = [[HEADINGS[0], "What", *HEADINGS[1:]], ["---", *("---" if width < 0 else "--:" for width in WIDTHS)]]
    lines += [[f"`{row.workload.name}`", row.workload.what, *cells(row)[1:]] for row in rows]
    notes = [method, summary(rows)]
    if noise := ", ".join(f"`{row.workload.name}` {row.noise}" for row in rows if row.noise):
        notes.append(f"Arrays against themselves, which shows the noise: {noise}.")
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n" + "\n".join(notes) + "\n"
