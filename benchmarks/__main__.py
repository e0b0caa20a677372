"""Measure Hivepost against each of its targets: `python -m benchmarks --help`."""

import argparse
import asyncio
import os
import secrets
import time
from importlib import import_module
from pathlib import Path

import psutil

from benchmarks import report

PARTS = ("commands", "pictures", "load", "fairness", "peers", "cli", "memory")
PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
FIGURES = Path(__file__).with_name("figures.md")


def read_arguments():
    parser = argparse.ArgumentParser("python -m benchmarks", description="Print each target, met or missed.")
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all of them by default")
    add("--quick", action="store_true", help="take few samples, to see that it all runs")
    add("--short", action="store_true", help="keep the sizes, and take fewer samples")
    add(
        "--only",
        action="append",
        default=[],
        metavar="WORD",
        help="play only scenarios with this in their name",
    )
    add(
        "--seed", type=int, default=secrets.randbelow(10**6), help="make the same campaigns as an earlier run"
    )
    add("--profile", type=lambda name: Path(name).resolve(), metavar="FILE", help="save the bot's cProfile")
    add("--write", action="store_true", help="put the figures in docs/performance.md")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    if given.write and (given.parts or given.only or given.profile):
        parser.error("--write needs a run of everything, with no profiler")
    return given


def main():
    given = read_arguments()
    # The processes that are timed should start from bytecode, as they do once installed.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    options = report.Options(given.seed, given.quick, tuple(given.only), given.profile, given.short)
    began, load, findings = time.monotonic(), psutil.getloadavg()[0], []
    for part in given.parts or PARTS:
        report.progress(part)
        findings.append(asyncio.run(import_module(f"benchmarks.parts.{part}").measure(options)))
        for target in findings[-1].targets:
            report.progress("  " + " · ".join(target.cells))
    conditions = report.conditions(options, time.monotonic() - began, load)
    summary, details = report.summary(findings), report.details(findings)
    scale = "\n".join(f"- {line}" for each in findings for line in each.scale)
    print(*filter(None, [details, scale, summary, conditions]), sep="\n\n")
    if given.write:
        report.publish(PAGE, targets=f"{summary}\n\n{conditions}", scale=scale)
        report.publish(FIGURES, details=details)


if __name__ == "__main__":
    main()
