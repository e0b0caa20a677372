"""Make a random sample of Cosmic Ray's one-line changes to rules/, and count those that tests/rules notices.

    uv run --group mutation python scripts/mutate.py --seed 1 [--count 200] [--under rules/dice]

Cosmic Ray's own runner would start the whole suite for each change. This works on a copy of the tree, and
runs only the tests that reach the changed line. It needs `fork`, so it doesn't run on Windows.
"""

import argparse
import gc
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

import coverage
import pytest
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code

# The slips that a person might make. Others, such as `+` to `<<`, are too easily caught to tell us anything.
SLIPS = re.compile(
    r"core/(NumberReplacer|AddNot|ZeroIterationForLoop|Replace(True|False|And|Or|Break|Continue)With\w+"
    r"|ReplaceUnaryOperator_Delete_(Not|USub)|ReplaceBinaryOperator_(Add_Sub|Sub_Add|Mul_Add|FloorDiv_Mul)"
    r"|ReplaceComparisonOperator_(Eq_NotEq|NotEq_Eq|Lt_LtE|LtE_Lt|Gt_GtE|GtE_Gt|Is_IsNot|IsNot_Is))"
)
PYTEST = ["-q", "-x", "-n0", "-p", "no:cacheprovider"]
# Imported once, before any fork.
LIBRARIES = (
    "alembic.command",
    "discord",
    "hypothesis.strategies",
    "pydantic",
    "simcord",
    "sqlalchemy.ext.asyncio",
)
SECONDS, NEAREST = 180, 3


def sites(folder):
    """Yield the file, operator, occurrence and line of every change that could be made."""
    operators = [
        plugins.get_operator(name)() for name in sorted(plugins.operator_names()) if SLIPS.fullmatch(name)
    ]
    for path in sorted(folder.rglob("*.py")):
        nodes = list(ast_nodes(get_ast(path.read_text())))
        for operator in operators:
            starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
            for occurrence, (line, _) in enumerate(starts):
                yield path, operator, occurrence, line


def measure_coverage():
    command = [sys.executable, "-m", "pytest", *PYTEST, "--cov=rules", "--cov-context=test", "--cov-report="]
    subprocess.run([*command, "tests/rules"], check=True, stdout=subprocess.DEVNULL)
    data = coverage.CoverageData()
    data.read()
    return data


def tests_reaching(data, path, line):
    """Return the tests that reach a line. All of a module's reach its constants."""
    by_line = data.contexts_by_lineno(str(path.resolve()))
    start = max((each for each in by_line if each <= line), default=0)
    contexts = set(by_line.get(start, ()))
    if "" in contexts or "cache" in path.read_text():
        contexts = {each for found in by_line.values() for each in found}
    return {each.rpartition("|")[0] for each in contexts if each}


class Only:
    """A pytest plugin that keeps some tests. Naming each on the command line would collect its file again."""

    def __init__(self, tests):
        self.tests = tests

    def pytest_collection_modifyitems(self, items):
        items[:] = [each for each in items if each.nodeid in self.tests]


def fails(tests, path):
    """Run the tests, starting with the files that are named most like the changed module."""

    def nearness(file):
        return len(set(Path(file.replace("test_", "")).parts) & set(path.parts))

    files = sorted({each.partition("::")[0] for each in tests}, key=lambda file: (-nearness(file), file))
    if not (child := os.fork()):
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        gc.disable()
        signal.alarm(SECONDS)
        batches = filter(None, (files[:NEAREST], files[NEAREST:]))
        os._exit(any(pytest.main([*PYTEST, "--tb=no", *batch], [Only(tests)]) for batch in batches))
    return os.waitpid(child, 0)[1] != 0


def write(path, source):
    """Python takes a file of the same size and second for unchanged, so its bytecode has to go."""
    path.write_text(source)
    Path(cache_from_source(str(path))).unlink(missing_ok=True)


def main(options):
    for name in LIBRARIES:
        import_module(name)
    sample = random.Random(options.seed).sample(list(sites(options.under)), options.count)
    data, caught = measure_coverage(), 0
    unchanged = Path("rules/names.py")
    if fails(tests_reaching(data, unchanged, 1), unchanged):
        sys.exit("The tests fail with nothing changed.")
    for path, operator, occurrence, line in sample:
        source = path.read_text()
        write(path, changed := mutate_code(source, operator, occurrence))
        if fails(tests_reaching(data, path, line), path):
            caught += 1
            print(".", end="", file=sys.stderr, flush=True)
        else:
            print(f"Missed {path}:{line}: {changed.splitlines()[line - 1].strip()}", flush=True)
        write(path, source)
    print(f"{caught} of {len(sample)} caught")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--under", type=Path, default=Path("rules"))
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(
            Path(__file__).parents[1],
            copy,
            ignore=shutil.ignore_patterns(".*", "__pycache__"),
            dirs_exist_ok=True,
        )
        os.chdir(copy)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        sys.dont_write_bytecode = False
        main(parser.parse_args())
