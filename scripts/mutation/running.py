"""Run tests in forked processes, and note which lines they reach."""

import gc
import os
import pickle
import resource
import signal
import tempfile
import time
import traceback
from contextlib import contextmanager
from pathlib import Path

import coverage
import pytest
from _pytest.runner import runtestprotocol

PYTEST = [
    *("-n0", "-s", "--tb=no", "--assert=plain", "--confcutdir=tests/rules"),
    *("-p", "no:cacheprovider", "-p", "no:hypothesispytest", "-p", "no:logging"),
]
# tests/conftest.py would import the whole bot, and these are all that the rules need of it.
CAMPAIGNS = "-p", "tests.support.plain_campaigns"
MOST_MEMORY = 4 << 30
# In seconds, while traced. A slower test is never used.
LONGEST_TEST = 8


def _start(function, *arguments):
    result = tempfile.TemporaryFile()  # noqa: SIM115
    if not (child := os.fork()):
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
            result.write(pickle.dumps(function(*arguments)))
            result.flush()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    return child, result


def _read(result):
    with result:
        result.seek(0)
        return pickle.load(result) if result.peek() else None


def forked(function, *arguments):
    """Call a function in a copy of this process, and return its result, or None if it crashes."""
    child, result = _start(function, *arguments)
    os.waitpid(child, 0)
    return _read(result)


def fork_each(function, items, jobs):
    """Map with a fork for each item. A pool forks from a thread, so a child could inherit a held lock."""
    waiting, running, results = list(enumerate(items))[::-1], {}, {}
    while waiting or running:
        if waiting and len(running) < jobs:
            place, item = waiting.pop()
            child, result = _start(function, item)
            running[child] = place, result
        else:
            place, result = running.pop(os.wait()[0])
            results[place] = _read(result)
    return [results[place] for place in sorted(results)]


def with_tests(paths, work):
    """Collect tests, and return `work(tests by id)`. It is None if they can't be imported."""
    results = [None]

    class Plugin:
        def pytest_runtestloop(self, session):
            if not session.testsfailed:
                results.append(work({item.nodeid: item for item in session.items}))
            return True

    fixtures = CAMPAIGNS if any(path == "tests/rules" or "underhive" in path for path in paths) else ()
    pytest.main([*PYTEST, *fixtures, *paths], [Plugin()])
    return results[-1]


def limit_time(seconds):
    """Fail whatever is still running after so much processor time, since a change can make a loop endless."""
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("It never ends."))
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1)


def passes(test, following):
    return not any(report.failed for report in runtestprotocol(test, log=False, nextitem=following))


def until_failure(tests, seconds):
    """Return the ids of the tests up to the first that fails, or none if all pass."""
    for number, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=False), 1):
        limit_time(3 + 5 * seconds[test.nodeid])
        if not passes(test, following):
            limit_time(0)
            return [each.nodeid for each in tests[:number]]
    limit_time(0)
    return []


@contextmanager
def tracing():
    """Yield a function that returns the lines of rules/ run since its last call, by file and number."""
    root = f"{Path.cwd()}/"
    tracer = coverage.Coverage(data_file=None, include=f"{root}rules/*", config_file=False)

    def take():
        # Coverage's public way to this goes through SQLite, and costs more than most tests do.
        found = tracer._collector.data
        lines = {(path.removeprefix(root), line) for path in list(found) for line in found[path]}
        for each in found.values():
            each.clear()
        return lines

    tracer.start()
    try:
        yield take
    finally:
        take()
        tracer._collector.stop()


def measure(tests, caches):
    """Return the time taken and the lines reached by each test that passes."""
    gc.enable()
    found = {}
    with tracing() as take:
        for test, following in zip(tests, [*tests[1:], None], strict=True):
            start = time.process_time()
            limit_time(LONGEST_TEST)
            passed = passes(test, following)
            limit_time(0)
            seconds, lines = time.process_time() - start, take()
            if passed:
                found[test.nodeid] = seconds, lines
            # Emptied caches let the next test reach cached lines too, but slow tests need theirs.
            if seconds < 0.05:
                for each in caches:
                    each.cache_clear()
    return found
