"""Records, events and buttons are stored by their names and fields, so a release's shapes hold for good."""

import json

import pytest

from bot.features.exports import files
from bot.store.upgrades import STEPS
from rules.state import Record
from rules.value import Value
from tests.fixtures import shapes
from tests.fixtures.make import STORED


@pytest.mark.parametrize("folder", sorted(STORED.glob("*")), ids=lambda folder: folder.name)
def test_all_that_a_released_version_could_store_can_still_be_read(folder):
    old, new = json.loads((folder / "shapes.json").read_text()), shapes.current()
    version = files.unpack((folder / "underhive.log.gz").read_bytes())["version"]
    assert shapes.breaks(shapes.upgraded(old, version, new), new) == []


def test_a_step_for_a_record_is_repeated_wherever_another_value_holds_that_record():
    """A nested record is stored without its tag."""
    records = {kind.stored_tag for kind in shapes.ours(Record)}
    shape = shapes.current()
    for steps in STEPS.values():
        paths = {f"{step.tag}.{step.path}".replace("*", "0") for step in steps}
        for step in (each for each in steps if each.tag in records):
            holders = [path for path, known in shape.items() if step.tag in known and "." in path]
            assert {f"{path}.{step.path}" for path in holders} <= paths


def shape(defaults=(), **hints):
    found = {"Gun": []}
    for path, fact in shapes.facts(
        type("Gun", (Value,), {"__annotations__": hints, **dict(defaults)}), "Gun"
    ):
        found.setdefault(path, []).append(fact)
    return found


def test_a_field_may_be_widened_or_added_with_a_default():
    assert shapes.breaks(shape(shots=int), shape({"jams": False}, shots=int | None, jams=bool)) == []


@pytest.mark.parametrize(
    ("new", "fault"),
    [
        (shape({"rounds": 1}, rounds=int), "Gun.shots is no longer int"),
        (shape({"shots": "1"}, shots=str), "Gun.shots is no longer int"),
        (shape({"shots": 2}, shots=int), "Gun.shots is no longer default 1"),
        (shape({"shots": 1}, jams=bool, shots=int), "Gun.jams is new, and needs a default"),
    ],
)
def test_any_other_change_is_named(new, fault):
    assert fault in shapes.breaks(shape({"shots": 1}, shots=int), new)
