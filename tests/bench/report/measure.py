"""Runs cases in interleaved rounds, so that a change in the machine's speed touches all alike."""

import os
import statistics
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

DRIVERS = ("ecsgen", "arrays", "flecs", "entt")
DIRECT, BASELINE, BASELINE_DIRECT = "direct", "baseline", "baseline_direct"
"""ecsgen's driver with --direct, and both its forms as built with another version of ecsgen."""

HOPELESS = 2.5
"""After two rounds, a peer's idiom that is this many times slower than its best is not run again."""

Reading = tuple[float, str]
"""A figure, and a checksum of the work done ("" for none)."""


class Failure(Exception):
    pass


@dataclass
class Case:
    workload: str
    driver: str
    idiom: str
    read: Callable[[], Reading]
    figures: list[float] = field(default_factory=list)
    checksums: set[str] = field(default_factory=set)
    failure: str = ""

    @property
    def name(self) -> str:
        return f"{self.driver}:{self.idiom}"

    @property
    def median(self) -> float:
        return statistics.median(self.figures)


def output_of(*command: str | Path) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if done.returncode != 0:
        raise Failure(f"status {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def read_driver(*command: str | Path) -> Reading:
    figure, checksum = output_of(*command).split()
    return float(figure), checksum


def driver_cases(folder: Path, baseline: Path | None, passes: int | None) -> list[Case]:
    """Every case of the drivers that were built."""
    programs = {driver: folder / f"bench_{driver}" for driver in DRIVERS} | {DIRECT: folder / "bench_ecsgen"}
    if baseline:
        programs |= {BASELINE: baseline, BASELINE_DIRECT: baseline}
    cases = []
    for driver, program in programs.items():
        form = ["--direct"] if driver in (DIRECT, BASELINE_DIRECT) else []
        for line in output_of(program, "list").splitlines() if program.exists() else []:
            workload, idiom = line.split()
            read = partial(read_driver, program, *form, workload, idiom, *([str(passes)] if passes else []))
            cases.append(Case(workload, driver, idiom, read))
    return cases


def is_hopeless(case: Case, cases: list[Case], named: set[str]) -> bool:
    if case.driver == "ecsgen" or case.name in named or len(case.figures) < 2:
        return False
    rivals = [other for other in cases if other.driver == case.driver and other.figures]
    return any(case.median > HOPELESS * other.median for other in rivals)


@contextmanager
def on_one_core(turn: int) -> Iterator[None]:
    """Cores differ in speed, by their design or by their neighbours' load. Processes started here share one."""
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {cores[turn % len(cores)]})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def add_figure(case: Case) -> None:
    try:
        figure, checksum = case.read()
    except Failure as failure:
        case.failure = str(failure)
        return
    case.figures.append(figure)
    case.checksums.add(checksum)


def measure(cases: list[Case], runs: int, named: set[str], threaded: bool) -> None:
    """Adds `runs` figures to each case of one workload. Those that are `named` as its reference are never dropped."""
    for run in range(runs):
        first = run % len(cases)
        with nullcontext() if threaded else on_one_core(run):
            for case in cases[first:] + cases[:first]:
                if not case.failure and not is_hopeless(case, cases, named):
                    add_figure(case)


def problems(cases: list[Case]) -> list[str]:
    """What is wrong with the cases of one workload: failures, and checksums that differ."""
    found = [f"{case.workload} {case.name} failed, {case.failure}" for case in cases if case.failure]
    if len({checksum for case in cases for checksum in case.checksums}) > 1:
        sums = ", ".join(f"{case.name} {' '.join(sorted(case.checksums))}" for case in cases)
        found.append(f"{cases[0].workload}: the checksums differ: {sums}")
    return found
