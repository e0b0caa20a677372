import pytest

from rules.errors import Refusal
from rules.underhive import starter
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.records import Gang
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import (
    change,
    fighter,
    gang,
    member,
    told,
)


@pytest.fixture
def sparring(game):
    game.put(starter.FirstFights(game.new_id()))
    return game


def test_a_ready_gang_is_hired_and_armed_by_the_usual_rules_and_told_in_one_post(game):
    with loaded(game, 2):
        starter.hire_ready_gang(game, member(game), "orlock", None)
    [made] = game.all(Gang)
    fighters, weapons = 120 + 60 + 5 * 50 + 2 * 25, 60 + 130 + 25 + 25 + 30 + 30 + 20 + 15 + 20
    assert (made.name, made.hired, made.credits) == ("Rust Jackals", True, 1000 - fighters - weapons)
    assert [type(each.event) for each in game.events if not each.aside] == [starter.GangMustered]


def test_a_ready_gang_is_of_the_first_house_that_the_fewest_players_have(game):
    first, second, *_ = game.catalogue.houses
    gang(game, house=first), change(game, gang(game, "Scum", second), boss=None)
    assert starter.rarest_house(game) == second


def test_the_first_three_who_are_fit_take_on_one_scum_once(sparring):
    game, cats = sparring, gang(sparring, "W" * 60)
    for name in "ABCDE":
        fighter(game, name, of=cats, bail=5 if name == "A" else 0)
    with loaded(game, 1, Initiative=(6, 5, 4, 1)):
        starter.first_fight(game, cats)
    [fight] = game.all(Battle)
    assert [game.named(id) for id in fight.order] == ["B", "C", "D", "Scum"]
    assert fight.name == f"{'W' * 45}: first fight"
    assert (bool(told(game, events.TurnCame)), told(game, events.AutopilotSet)) == (True, [])
    assert [game.get(Combatant, id).autopilot for id in fight.order] == [False, False, False, True]
    with pytest.raises(Refusal, match="one first fight"):
        starter.first_fight(game, cats)


def test_a_gang_with_nobody_fit_has_no_first_fight(sparring):
    with pytest.raises(Refusal, match="nobody who is fit"):
        starter.first_fight(sparring, gang(sparring))


def test_ready_gangs_run_through_every_pair_of_words_before_any_name_is_numbered(game):
    firsts, seconds = (
        "Rust Ash Sump Neon Wire Slag Soot Chrome Acid Smog",
        "Jackals Saints Vipers Kings Moths Hounds Widows",
    )
    *taken, last = (f"{first} {second}" for first in firsts.split() for second in seconds.split())
    for name in taken:
        gang(game, name)
    with loaded(game, 2):
        starter.hire_ready_gang(game, member(game), "orlock", None)
    assert game.named(told(game, starter.GangMustered)[0].gang) == last
