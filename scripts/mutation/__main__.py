"""Make a random sample of Cosmic Ray's one-line changes to rules/, and count those that tests/rules notices.

    uv run --group mutation python -m scripts.mutation --seed 1 [--count 200] [--under rules/dice]

The tests are imported once, and each change is made in a fork. A line that runs on import gets a fresh
import. A change is caught only if tests fail with it and the same tests pass without it. Each has a budget of
test time, so the figure is a lower bound. It needs `fork`, so it doesn't run on Windows.
"""

import argparse
import gc
import os
import random
import sys
from collections import defaultdict
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import FunctionType

from hypothesis import Phase, settings

from scripts.mutation.mutants import Mutant, sites
from scripts.mutation.reach import Reach, file_of, remembered, text_of
from scripts.mutation.running import (
    fork_each,
    forked,
    limit_time,
    measure,
    tracing,
    until_failure,
    with_tests,
)

# Imported once, before any fork.
LIBRARIES = "hypothesis.strategies pydantic.type_adapter pytest_asyncio xdist"
# Each file of tests has to be imported afresh for a line that runs on import.
MOST_FILES = 10


def report(mutant, verdict):
    sys.stderr.write(f"{verdict} {mutant}\n")
    return verdict


def measure_files(tests, jobs):
    kind = type(cache(print))
    caches = [
        each for each in gc.get_objects() if type(each) is kind and each.__module__.startswith("rules.")
    ]
    caches = [each for each in caches if each.__wrapped__.__code__.co_argcount]
    files = defaultdict(list)
    for name, test in tests.items():
        files[file_of(name)].append(test)

    def measure_file(path):
        found, text = measure(files[path], caches), cache(text_of)
        return {test: (seconds, {text(*each) for each in lines}) for test, (seconds, lines) in found.items()}

    return remembered(files, "reach", measure_file, jobs)


def try_swapping(sample, options):
    """Judge the changes that can be swapped in. Return their verdicts, and the tests for the others."""
    imports = tracing()
    take = imports.__enter__()

    def work(tests):
        imported = take()
        imports.__exit__(None, None, None)
        functions = defaultdict(list)
        for each in gc.get_objects():
            if type(each) is FunctionType:
                functions[each.__code__.co_filename].append(each)
        reach = Reach(measure_files(tests, options.jobs))

        def run(names, mutant=None):
            if mutant:
                mutant.swap_into(functions)
            return until_failure([tests[name] for name in names if name in tests], reach.seconds)

        def judge(mutant):
            near = reach.of_line(mutant)
            if (mutant.path, mutant.traced_line) in imported or not mutant.can_be_swapped():
                groups = reach.naming(mutant), near or reach.of_names(mutant)
                names = (
                    name for each in groups for name in reach.likeliest(mutant, each, options.budget / 2)
                )
                return {name: reach.seconds[name] for name in names}
            if not near:
                return report(mutant, "Unreached")
            failed = forked(run, reach.likeliest(mutant, near, options.budget), mutant)
            return report(mutant, "Caught" if failed and forked(run, failed) == [] else "Missed")

        return fork_each(judge, sample, options.jobs)

    return with_tests(["tests/rules"], work)


def try_importing(mutant, seconds):
    """Make a change to a line that runs on import, and return the tests up to the first that fails."""

    def work(tests):
        return until_failure([tests[name] for name in seconds if name in tests], seconds)

    mutant.await_import()
    files = list(dict.fromkeys(map(file_of, seconds)))
    for batch in filter(None, (files[:2], files[2:MOST_FILES])):
        limit_time(60)
        # A change that stops the tests from being imported fails the first of them.
        if (failed := with_tests(batch, work)) != []:
            return failed or [next(name for name in seconds if file_of(name) in batch)]
    return []


def confirm(failures, seconds, jobs):
    """Return whether each list of tests passes with nothing changed."""

    def work(tests):
        return fork_each(lambda names: not until_failure([tests[n] for n in names], seconds), failures, jobs)

    return with_tests(sorted({file_of(name) for each in failures for name in each}), work)


def main(options):
    sys.dont_write_bytecode = False
    gc.disable()
    settings.register_profile(
        "mutation", database=None, deadline=None, phases=[Phase.explicit, Phase.generate]
    )
    settings.load_profile("mutation")
    for name in LIBRARIES.split():
        import_module(name)
    paths = sorted(str(path) for path in Path("rules").rglob("*.py") if str(path).startswith(options.under))
    found = remembered(paths, "sites", sites, options.jobs)
    every = [Mutant(path, *site) for path in paths for site in found[path]]
    random.Random(options.seed).shuffle(every)
    sample = list(islice(filter(Mutant.is_python, every), options.count))
    if (verdicts := forked(try_swapping, sample, options)) is None:
        sys.exit("The tests can't be collected with nothing changed.")
    left = [
        (mutant, tests) for mutant, tests in zip(sample, verdicts, strict=True) if isinstance(tests, dict)
    ]
    failures = [each or [] for each in fork_each(lambda pair: try_importing(*pair), left, options.jobs)]
    seconds = {name: time for _, tests in left for name, time in tests.items()}
    sound = forked(confirm, failures, seconds, options.jobs) if any(failures) else failures
    for (mutant, _), failed, passes_unchanged in zip(left, failures, sound, strict=True):
        verdicts.append(report(mutant, "Caught" if failed and passes_unchanged else "Missed"))
    each = sum(os.times()[:4]) / len(sample)
    print(
        f"{verdicts.count('Caught')} of {len(sample)} caught, from {len(every):,}, {each:.1f} s of CPU each"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--under", default="rules", help="change only files whose path starts so")
    parser.add_argument("--budget", type=float, default=4, help="seconds of traced tests for each change")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    main(parser.parse_args())
