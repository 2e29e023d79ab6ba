"""Builds the benchmark's drivers, runs them interleaved, compares their checksums and prints ratios.

A ratio is the reference's figure over ecsgen's, so above 1 ecsgen is the faster. It is the median of the
rounds' own ratios, in each contender's best idiom. The status is 1 if a case fails or checksums differ.
"""

import argparse
import os
import platform
import subprocess
import sys
from fnmatch import fnmatch
from pathlib import Path

import tables
from measure import BASELINE_DIRECT, DIRECT, DRIVERS, Case, driver_cases, measure, output_of, problems
from ratios import Row, compare
from tool_cases import ROOT, tool_cases
from workloads import GROUPS, ONE_THREAD, SLOW_CASES, Workload


def compilers(c_compiler: str) -> tuple[str, str]:
    """The C compiler, and the C++ one that goes with it."""
    return c_compiler, c_compiler.replace("gcc", "g++").replace("clang", "clang++")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("tests/bench/run", description=__doc__)
    add = parser.add_argument
    add("workloads", nargs="*", help=f"names, patterns such as 'tree_*', or groups: {', '.join(GROUPS)}")
    add("-n", "--runs", type=int, default=5, help="rounds of every case (5)")
    add("-O", dest="level", choices=("0", "2", "3"), default="3", help="the optimisation level (3)")
    add("--compiler", default="gcc", help="gcc (the default), clang, clang-19 and so on")
    add("--peers", metavar="PREFIX", help="where flecs and EnTT are installed; a build folder remembers it")
    add("--baseline", metavar="DIR", type=Path, help="also compare with the ecsgen whose source is there")
    add("--without", action="append", choices=(*DRIVERS[1:], DIRECT), default=[], help="leave out a contender")
    add("--slow", action="store_true", help="also scenes of a million entities, and flecs's slowest idioms")
    add("--passes", type=int, help="timed passes in one run, in place of each workload's own number")
    add("--idioms", action="store_true", help="print the figure of every idiom")
    add("--table", metavar="FILE", type=Path, help="write the results as Markdown")
    add("--build-only", action="store_true")
    add("--built", metavar="DIR", type=Path, help="build nothing, and use the drivers of this build folder")
    options = parser.parse_args()
    for pattern in options.workloads:
        if not choose([pattern], True):
            parser.error(f"no workload or group matches {pattern}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    return options


def choose(patterns: list[str], slow: bool) -> list[Workload]:
    def wanted(group: str, workload: Workload) -> bool:
        if not patterns:
            return slow or group != "slow"
        return any(pattern == group or fnmatch(workload.name, pattern) for pattern in patterns)

    return [workload for group, members in GROUPS.items() for workload in members if wanted(group, workload)]


def build(source: Path, folder: Path, options: argparse.Namespace, **settings: str) -> None:
    settings |= {"CMAKE_BUILD_TYPE": "Release", "ECSGEN_BUILD_TESTS": "OFF", "ECSGEN_BUILD_EXAMPLES": "OFF"}
    settings |= {f"CMAKE_{language}_FLAGS_RELEASE": f"-O{options.level} -DNDEBUG" for language in ("C", "CXX")}
    if options.peers:
        settings["CMAKE_PREFIX_PATH"] = os.path.abspath(options.peers)
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    environment = os.environ | dict(zip(("CC", "CXX"), compilers(options.compiler)))
    configure = ["cmake", "-S", str(source), "-B", str(folder), "-G", "Ninja", *definitions]
    for command in (configure, ["cmake", "--build", str(folder)]):
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            sys.exit(done.stdout + done.stderr)


def method(options: argparse.Namespace) -> str:
    about = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    models = [line.split(":")[1].strip() for line in about if line.startswith("model name")]
    machine = f"{models[0] if models else platform.machine()}, {os.cpu_count()} cores"
    compiler = output_of(options.compiler, "--version").splitlines()[0]
    return f"Medians of {options.runs} interleaved rounds; {compiler}, -O{options.level}; {machine}."


def cases_of(workload: Workload, cases: list[Case], options: argparse.Namespace) -> list[Case]:
    def wanted(case: Case) -> bool:
        if case.driver in (DIRECT, BASELINE_DIRECT) and (not workload.in_play or DIRECT in options.without):
            return False
        return case.driver not in options.without and (options.slow or (case.workload, case.name) not in SLOW_CASES)

    return [case for case in cases if case.workload == workload.name and wanted(case)]


def run_workloads(cases: list[Case], options: argparse.Namespace) -> tuple[list[Row], list[str]]:
    rows: list[Row] = []
    faults: list[str] = []
    by_workload: dict[str, list[Case]] = {}
    for workload in choose(options.workloads, options.slow):
        own = by_workload[workload.name] = cases_of(workload, cases, options)
        if not own:
            continue
        runs = 1 if workload.unit == "bytes" else options.runs
        measure(own, runs, set(workload.reference.pick), threaded=workload.reference == ONE_THREAD)
        faults += problems(own)
        rows.append(compare(workload, by_workload))
        print(*tables.terminal_lines(rows[-1], options.idioms), sep="\n", flush=True)
    return rows, faults


def main() -> int:
    options = parse_options()
    folder: Path = options.built or ROOT / f"build/bench-{options.compiler}-O{options.level}"
    if not options.built:
        build(ROOT, folder, options, ECSGEN_BUILD_BENCHMARK="ON")
    if not options.built and options.baseline:
        build(ROOT / "tests/bench/baseline", folder / "baseline", options, BASELINE=str(options.baseline.resolve()))
    if options.build_only:
        return 0
    cases = driver_cases(folder / "tests/bench", options.baseline and folder / "baseline/bench_baseline", options.passes)
    if not cases:
        sys.exit(f"There is no driver in {folder}/tests/bench.")
    if absent := [driver for driver in DRIVERS if all(case.driver != driver for case in cases)]:
        print(f"Not found, so not compared: {', '.join(absent)}. See --peers.")
    cases += tool_cases(folder, compilers(options.compiler), options.level)

    headings = tables.HEADINGS + (tables.BASELINE_HEADINGS if options.baseline else ())
    print(method(options), tables.aligned(headings), sep="\n")
    rows, faults = run_workloads(cases, options)
    print(*(faults or ["All checksums agree."]), sep="\n")
    if faults:
        return 1
    if options.table:
        options.table.write_text(tables.markdown(rows, method(options)), encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main())
