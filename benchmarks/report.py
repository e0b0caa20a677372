"""What a run was asked for, and what it found, as Markdown."""

import os
import platform
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Options:
    seed: int
    quick: bool = False
    # Play only the scenarios whose names have one of these in them.
    only: tuple[str, ...] = ()
    profile: Path | None = None
    # Inputs of full size, with fewer samples.
    short: bool = False

    def pick(self, *, full, quick, short=None):
        if self.quick:
            return quick
        return short if self.short and short is not None else full


@dataclass(frozen=True)
class Target:
    what: str
    target: str
    figure: str
    # None where there is only something to report.
    met: bool | None

    @property
    def cells(self):
        return self.what, self.target, self.figure, {True: "met", False: "**missed**", None: ""}[self.met]


@dataclass
class Findings:
    targets: list[Target] = field(default_factory=list)
    # Markdown, by heading.
    details: dict[str, str] = field(default_factory=dict)
    # Lines for the estimate of what 100,000 servers need.
    scale: list[str] = field(default_factory=list)


def progress(doing):
    print(f"{time.time() - psutil.Process().create_time():4.0f} s  {doing}", file=sys.stderr)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f}"


def summary(findings):
    targets = (target.cells for each in findings for target in each.targets)
    return table(("What", "Target", "Measured", "Result"), targets)


def details(findings):
    return "\n\n".join(f"## {title}\n\n{text}" for each in findings for title, text in each.details.items())


def conditions(options, seconds, load):
    memory = psutil.virtual_memory().total / 2**30
    machine = f"{os.cpu_count()} {platform.machine()} cores, {memory:.0f} GB, {platform.system()}"
    kind = options.pick(full="A full run", short="A short run", quick="A quick run")
    return (
        f"{kind} with seed {options.seed}, in {seconds / 60:.1f} minutes, on {machine} and Python "
        f"{platform.python_version()}. The load average before it was {load:.1f}."
    )


def publish(page, **sections):
    """Replace what stands between `<!-- name -->` and `<!-- end -->` in a page of the docs."""
    text = page.read_text(encoding="utf-8")
    for name, figures in sections.items():
        before, mark, rest = text.partition(f"<!-- {name} -->")
        text = f"{before}{mark}\n\n{figures}\n\n{rest[rest.index('<!-- end -->') :]}"
    page.write_text(text, encoding="utf-8")
