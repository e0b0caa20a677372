"""Records, events and buttons are stored by their names and fields, so a release's shapes hold for good."""

import json

import pytest

from rules.value import Value
from tests.fixtures import shapes
from tests.fixtures.make import STORED


@pytest.mark.parametrize("folder", sorted(STORED.glob("*")), ids=lambda folder: folder.name)
def test_all_that_a_released_version_could_store_can_still_be_read(folder):
    assert shapes.breaks(json.loads((folder / "shapes.json").read_text()), shapes.current()) == []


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
