import pytest

from rules.errors import Refusal
from rules.underhive.sector.assessment import conditions
from tests.rules.underhive.builders import gang, now, rolling, told
from tests.rules.underhive.sector.builders import card, refused, running, until


def test_conditions_are_rolled_and_lifted(game, cats, dogs):
    with rolling(game, 1, 6):
        conditions.declare(game, None, None)
        conditions.declare(game, None, cats.id)
    conditions.declare(game, "caravan", dogs.id)
    conditions.declare(game, "power_cut", None, lifted=True)
    found = [
        (it.name, it.income_percent, it.offers)
        for each in (cats, dogs)
        for it in conditions.upon(game, each.id)
    ]
    assert found == [("Vermin", -25, 0), ("Guild caravan", 0, 2)]
    with pytest.raises(Refusal, match="not in force"):
        conditions.declare(game, "power_cut", None, lifted=True)


def test_an_ash_wastes_gang_ignores_only_the_treacherous_conditions(game):
    for key in conditions.KINDS:
        conditions.declare(game, key, None)
    hardy = next(key for key, house in game.catalogue.houses.items() if house.hardy)
    felt = conditions.upon(game, gang(game, "Nomads", hardy).id)
    found = [(it.name, it.maglev, it.pins, it.price_percent) for it in felt]
    assert found == [("Power cut", "stopped", 0, 0), ("Boom", "", 0, 0), ("Guild caravan", "", 0, 0)]


def test_a_quake_pins_on_one_to_three(game, vex, grub):
    conditions.declare(game, "quake", None)
    with rolling(game, 3, 4):
        conditions.expose(game, [vex, grub])
    assert [now(game, each).body.marks for each in (vex, grub)] == [("pinned",), ()]


def test_what_each_condition_does_to_travel_and_trade():
    found = {
        key: (it.maglev == "stopped", it.income_percent, it.offers)
        for key, it in conditions.KINDS.items()
        if not (it.mark or it.pins)
    }
    assert found == {
        "power_cut": (True, 0, 0),
        "vermin": (False, -25, 0),
        "boom": (False, 25, 0),
        "caravan": (False, 0, 2),
    }


def test_a_condition_that_is_laid_twice_holds_once_and_is_lifted_by_name(game, cats):
    for whom in (None, cats.id, cats.id):
        conditions.declare(game, "vermin", whom)
    assert (len(game.all(conditions.Condition)), conditions.upon(game, cats.id)) == (
        2,
        [conditions.KINDS["vermin"]],
    )
    refused("Name the condition", conditions.declare, game, None, None, lifted=True)
    conditions.declare(game, "vermin", None, lifted=True)
    assert told(game, conditions.ConditionSet)[-2:] == [
        conditions.ConditionSet("vermin", cats.id),
        conditions.ConditionSet("vermin", None, lifted=True),
    ]


def test_conditions_end_with_the_turn(game, cats):
    conditions.declare(game, "slime", None)
    until(game, "assessment")
    assert conditions.upon(game, cats.id) == []


@pytest.mark.parametrize("maglev", ["stopped", "express"])
def test_an_event_is_a_condition_for_the_gang_that_it_falls_on(game, cats, dogs, maglev):
    running(game, card(game, maglev=maglev), gang=cats.id)
    running(game, card(game, "gift", gift=5))
    assert [(it.name, it.maglev) for it in conditions.upon(game, cats.id)] == [("Rush", maglev)]
    assert conditions.upon(game, dogs.id) == []


def test_the_table_is_told_whom_a_quake_pinned_and_nothing_without_one(game, cats, vex, grub):
    conditions.declare(game, "slime", None)
    conditions.expose(game, [vex, grub])
    conditions.declare(game, "quake", cats.id)
    with rolling(game, 1):
        conditions.expose(game, [now(game, vex), now(game, grub)])
    assert told(game, conditions.Shaken) == [conditions.Shaken((vex.id,))]
    assert [now(game, each).body.marks for each in (vex, grub)] == [("slime", "pinned"), ("slime",)]
