import pkgutil
import shutil
from importlib import import_module

import benchmarks
from benchmarks import report
from benchmarks.__main__ import PAGE


def test_every_benchmark_still_imports():
    found = [import_module(each.name) for each in pkgutil.walk_packages(benchmarks.__path__, "benchmarks.")]
    assert benchmarks.scenarios.everyday in found


def test_publishing_replaces_the_figures_and_keeps_the_prose(tmp_path):
    page = shutil.copy(PAGE, tmp_path / "page.md")
    for run in ("first", "second"):
        report.publish(page, **{name: f"{run} {name}" for name in ("targets", "scale", "details")})
    text = page.read_text(encoding="utf-8")
    assert "first targets" not in text
    order = ["second targets", "## Method", "second scale", "## Every figure", "second details"]
    assert sorted(order, key=text.index) == order
