import pytest

from rules.underhive.battle.field import generation
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.terrain import Terrain

FIELDS = {key: each.field for key, each in generation.ready_made().items()} | {
    n: generation.generate(n) for n in range(6)
}


def test_a_seed_always_makes_the_same_field_and_another_seed_another():
    assert generation.generate.__wrapped__(7) == generation.generate.__wrapped__(7) != generation.generate(8)


@pytest.mark.parametrize("key", FIELDS)
@pytest.mark.parametrize("water", [None, "river", "pond", "lake"])
def test_a_field_is_fair_and_can_be_crossed(key, water):
    made = generation.flood(FIELDS[key], water) if water else FIELDS[key]
    assert made.rows == tuple(row[::-1] for row in reversed(made.rows))
    assert {(0, 0), (made.width - 1, made.depth - 1)} <= set(largest_connected_area(Terrain(made)))
