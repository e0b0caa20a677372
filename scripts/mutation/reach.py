"""Which tests reach which lines, kept between runs.

Lines are known by their text, so an edit elsewhere in a file does no harm. What is out of date can only
leave out a test, and so lose a catch.
"""

import linecache
import re
import shelve
import sys
from collections import defaultdict
from hashlib import sha256
from pathlib import Path

from scripts.mutation.running import fork_each


def remembered(paths, kind, work, jobs):
    """Return `work(path)` for each path, done again only for files that have changed."""
    Path(".mutation").mkdir(exist_ok=True)
    keys = {path: f"{path} {sha256(Path(path).read_bytes()).hexdigest()}" for path in paths}
    with shelve.open(f".mutation/{kind}") as shelf:
        stale = [path for path in paths if keys[path] not in shelf]
        for path, result in zip(stale, fork_each(work, stale, jobs), strict=True):
            if result is not None:
                shelf[keys[path]] = result
        return {path: shelf[key] for path, key in keys.items() if key in shelf}


def file_of(test):
    return test.partition("::")[0]


def text_of(path, number):
    return sys.intern(f"{path} {linecache.getline(path, number).strip()}")


class Reach:
    def __init__(self, measured):
        self.seconds, self.tests = {}, defaultdict(list)
        for file in measured.values():
            for test, (seconds, lines) in file.items():
                self.seconds[test] = seconds
                for line in lines:
                    self.tests[line].append(test)

    def of_line(self, mutant):
        return set(self.tests.get(text_of(mutant.path, mutant.traced_line), ()))

    def of_names(self, mutant):
        """Return the tests that reach a use of what the line defines, or anything in its module."""
        use = re.compile(rf"\b({'|'.join(mutant.names()) or Path(mutant.path).stem})\b")
        lines = (line for line in self.tests if line.startswith(mutant.path) or use.search(line))
        return {test for line in lines for test in self.tests[line]}

    def naming(self, mutant):
        """Return the tests of files that name the module and what the line defines. They may run no rule."""
        words = {Path(mutant.path).stem, *mutant.names()[:1]}
        files = set(map(file_of, self.seconds))
        naming = {file for file in files if words <= set(re.findall(r"\w+", Path(file).read_text()))}
        return {test for test in self.seconds if file_of(test) in naming}

    def likeliest(self, mutant, tests, budget):
        """Order tests so that quick ones, near ones and one from each file come early, and keep what fits."""
        parts, seen, costs = Path(mutant.path).parts, defaultdict(int), {}
        for test in sorted(tests, key=lambda test: (self.seconds[test], test)):
            file, function = file_of(test), test.partition("[")[0]
            nearness = len(set(Path(file.replace("test_", "")).parts) & set(parts))
            seen[function] += 1
            costs[test] = (self.seconds[test] + 0.005) * seen[function] ** 0.5 / 2**nearness
        chosen = []
        for test in sorted(costs, key=costs.get):
            if self.seconds[test] <= budget:
                budget -= self.seconds[test]
                chosen.append(test)
        return chosen
