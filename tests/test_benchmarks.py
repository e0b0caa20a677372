import pkgutil
import shutil
from importlib import import_module

import benchmarks
from benchmarks import report
from benchmarks.__main__ import FIGURES, PAGE


def test_every_benchmark_still_imports():
    found = [import_module(each.name) for each in pkgutil.walk_packages(benchmarks.__path__, "benchmarks.")]
    assert benchmarks.scenarios.everyday in found


def test_publishing_replaces_the_figures_and_keeps_the_prose(tmp_path):
    page = shutil.copy(PAGE, tmp_path / "page.md")
    for run in ("first", "second"):
        report.publish(page, **{name: f"{run} {name}" for name in ("targets", "scale")})
    text = page.read_text(encoding="utf-8")
    assert "first targets" not in text
    order = ["second targets", "## Method", "second scale", "**Shards.**"]
    assert sorted(order, key=text.index) == order


def test_the_table_of_every_figure_is_replaced_whole(tmp_path):
    page = shutil.copy(FIGURES, tmp_path / "figures.md")
    report.publish(page, details="new details")
    assert page.read_text(encoding="utf-8").endswith("<!-- details -->\n\nnew details\n\n<!-- end -->\n")
