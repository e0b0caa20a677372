"""`scripts/check_installs.py` asks the package index about other systems. This holds what it found."""

import tomllib
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))


def test_the_readmes_commands_do_not_install_pyav_which_lacks_wheels():
    project = PROJECT["project"]
    listed = (
        project["dependencies"]
        + project["optional-dependencies"]["demo"]
        + PROJECT["dependency-groups"]["dev"]
    )
    waiting, needed = [Requirement(each) for each in listed if not each.startswith("hivepost")], set()
    while waiting:
        wanted = waiting.pop()
        needed.add(wanted.name)
        for each in map(Requirement, requires(wanted.name) or ()):
            if not each.marker or any(
                each.marker.evaluate({"extra": extra}) for extra in wanted.extras or [""]
            ):
                waiting += [each] if each.name not in needed else []
    assert {"simcord", "yarl"} <= needed
    assert "av" not in needed
