"""What a cloud does to those in it."""

from dataclasses import replace

import pytest

from rules.underhive.battle.consequences import clouds
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Cloud
from rules.underhive.catalogue import Mode
from rules.underhive.wounds import Result
from tests.rules.underhive.battle.actors import happened, on_map
from tests.rules.underhive.battle.maps import arena, loaded, rolls
from tests.rules.underhive.builders import fighter, foe, now, rolling


def test_smoke_spreads_two_metres_and_a_drifting_cloud_goes_one_of_twelve_ways(game):
    fight = arena(
        game, {fighter(game): "A1", foe(game): "A9"}, clouds=(smoke := Cloud(parse("M9"), "smoke", 0),)
    )
    assert (parse("O9") in clouds.spread(game, smoke), parse("O10") in clouds.spread(game, smoke)) == (
        True,
        False,
    )
    with rolling(game, 6, 12, 2):
        clouds.drift(game, fight)
    assert (now(game, fight).clouds, rolls(game, "Direction")[0].sides) == (
        (replace(smoke, at=parse("M7")),),
        12,
    )


@pytest.mark.parametrize(
    ("mode", "harmful"), [(Mode(), False), (Mode(strength=1), True), (Mode(gas=True), True)]
)
def test_a_cloud_is_harmful_if_it_is_gas_or_has_any_strength(mode, harmful):
    assert clouds.is_harmful(mode) == harmful


def test_plasma_burns_whoever_is_in_it_and_pins_nobody(game):
    vex, _ = on_map(game, {fighter(game): "A1", foe(game): "A9"})
    with loaded(game, Wound=1):
        clouds.breathe(vex, Cloud(vex.at, "plasma_grenades", 0))
    assert happened(game) == [events.Struck(None, vex.id, "plasma_grenades", Result.NO_WOUND)]
