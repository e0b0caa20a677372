from itertools import islice

import pytest

from rules.errors import Refusal, Unchanged
from rules.underhive import naming
from tests.rules.underhive.builders import (
    fighter,
    foe,
    now,
)


def test_when_the_names_run_out_they_are_numbered_from_two():
    assert list(islice(naming.unused(["Ox", "Ram"], ["OX", "ram 2"]), 3)) == ["Ram", "Ox 2", "Ox 3"]


def test_no_new_fighter_is_named_after_a_dead_one(game):
    fighter(game, "Krell", status="dead")
    assert next(naming.spare_names(game, "goliath")) == "Hask"


def test_she_may_take_any_name_that_no_other_on_a_roster_has(game):
    vex, _, _ = fighter(game), foe(game), fighter(game, "Nix", status="dead")
    for name in ("VEX", "Nix"):
        naming.rename(game, now(game, vex), name)
        assert now(game, vex).name == name
    with pytest.raises(Refusal, match="taken"):
        naming.rename(game, now(game, vex), "grub")
    with pytest.raises(Unchanged):
        naming.rename(game, now(game, vex), "Nix")
