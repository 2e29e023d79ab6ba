"""Turns a workload's figures into a ratio and a verdict."""

import statistics
from dataclasses import dataclass

from goals import Pick, Workload
from measure import CONTROL, Case


@dataclass
class Ratio:
    """How many times faster: of the least figures, and the quartiles of the ratios round by round."""

    of_least: float
    low: float
    high: float

    def __str__(self) -> str:
        digits = 2 if self.of_least < 10 else 0
        return f"{self.of_least:.{digits}f} ({self.low:.{digits}f}–{self.high:.{digits}f})"


@dataclass
class Row:
    workload: Workload
    cases: list[Case]
    ours: Case | None
    ratio: Ratio | None = None
    noise: Ratio | None = None
    met: bool | None = None


def best(cases: list[Case], pick: Pick) -> Case | None:
    chosen = [case for case in cases if case.figures and (case.driver in pick or case.name in pick)]
    return min(chosen, key=lambda case: case.least) if chosen else None


def ratio_of(reference: Case, ours: Case) -> Ratio | None:
    if ours.least <= 0:  # a peak of memory need not rise at all
        return None
    rounds = [theirs / mine for theirs, mine in zip(reference.figures, ours.figures)]
    low, _, high = statistics.quantiles(rounds, method="inclusive") if len(rounds) > 1 else rounds * 3
    return Ratio(reference.least / ours.least, low, high)


def judge(workload: Workload, by_workload: dict[str, list[Case]]) -> Row:
    goal, cases = workload.goal, by_workload[workload.name]
    row = Row(workload, cases, best(cases, workload.ours))
    arrays, control = best(cases, ("arrays",)), best(cases, (CONTROL,))
    if arrays and control:
        row.noise = ratio_of(arrays, control)
    if not row.ours:
        return row
    if goal.ceiling is not None:
        row.met = row.ours.least <= goal.ceiling
    rivals = by_workload.get(goal.workload or workload.name, [])
    if reference := best(rivals, goal.reference):
        row.ratio = ratio_of(reference, row.ours)
        if goal.factor is not None:
            # Beating one of two peers says nothing of the other, but losing to one is a miss.
            complete = all(best(rivals, (name,)) for name in goal.reference)
            enough = reference.least + goal.slack >= goal.factor * row.ours.least
            row.met = None if enough and not complete else enough
    return row
