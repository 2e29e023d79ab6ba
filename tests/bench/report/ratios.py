"""Turns a workload's figures into ratios."""

import statistics
from dataclasses import dataclass

from measure import BASELINE, BASELINE_DIRECT, DIRECT, Case
from workloads import Pick, Workload


@dataclass
class Ratio:
    """How many times faster: the median and the quartiles of the rounds' own ratios."""

    median: float
    low: float
    high: float

    def brief(self) -> str:
        return f"{self.median:.{2 if self.median < 10 else 0}f}"

    def __str__(self) -> str:
        digits = 2 if self.median < 10 else 0
        return f"{self.brief()} ({self.low:.{digits}f}–{self.high:.{digits}f})"


@dataclass
class Row:
    workload: Workload
    cases: list[Case]
    ours: Case | None
    ratio: Ratio | None
    direct: Ratio | None  # the same reference, against our direct form
    over_baseline: Ratio | None
    direct_over_baseline: Ratio | None


def best(cases: list[Case], pick: Pick) -> Case | None:
    chosen = [case for case in cases if case.figures and (case.driver in pick or case.name in pick)]
    return min(chosen, key=lambda case: case.median) if chosen else None


def ratio_of(reference: Case | None, ours: Case | None) -> Ratio | None:
    if not reference or not ours or min(ours.figures) <= 0:  # a peak of memory need not rise at all
        return None
    rounds = [theirs / mine for theirs, mine in zip(reference.figures, ours.figures)]
    low, median, high = statistics.quantiles(rounds, method="inclusive") if len(rounds) > 1 else rounds * 3
    return Ratio(median, low, high)


def compare(workload: Workload, by_workload: dict[str, list[Case]]) -> Row:
    cases = by_workload[workload.name]

    def ours_as(driver: str) -> Case | None:
        return best(cases, tuple(name.replace("ecsgen", driver) for name in workload.ours))

    reference = best(by_workload.get(workload.reference.workload or workload.name, []), workload.reference.pick)
    ours, direct = ours_as("ecsgen"), ours_as(DIRECT)
    return Row(workload, cases, ours, ratio_of(reference, ours), ratio_of(reference, direct),
               ratio_of(ours_as(BASELINE), ours), ratio_of(ours_as(BASELINE_DIRECT), direct))
