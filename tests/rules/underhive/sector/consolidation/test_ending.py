import pytest

from rules.underhive import advancement
from rules.underhive.sector.consolidation import ending
from rules.underhive.sector.records import current_turn
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import asked, fighter, now, rolling
from tests.rules.underhive.sector.builders import clashes, configure, confront


def test_the_turn_ends_with_its_confrontations_gone_and_the_standings_told(game, cats, dogs, grub):
    confront(game, "E6", cats, dogs)
    closed = ending.end_turn(game, current_turn(game))
    assert (closed.number, closed.standings) == (1, ((dogs.id, 76, 6), (cats.id, 0, 6)))
    assert (len(closed.news.fights), current_turn(game), clashes(game)) == (1, None, [])


@pytest.mark.parametrize(("length", "renewed"), [(0, 1), (2, 1), (1, 0)])
def test_the_dice_get_a_new_secret_after_every_turn_but_a_seasons_last(game, length, renewed):
    configure(game, turns=length)
    calls = []
    game.renew_dice = lambda: calls.append(1)
    ending.end_turn(game, current_turn(game))
    assert len(calls) == renewed


def test_advances_are_rolled_for_players_finished_fighters_who_are_free(game, dogs):
    kinds = {}, {"player": None}, {"unfinished": True}, {"status": "captive", "captor": dogs.id}
    crew = [fighter(game, xp=41, **facts) for facts in kinds]
    with rolling(game, 3, 3, 1, 3, 3, 4):  # Weapon Skill, and then Ballistic Skill
        ending.roll_advances(game)
    assert [now(game, each).advances for each in crew] == [("ws", "bs"), (), (), ()]


@pytest.mark.parametrize(("asking", "waiting", "taken"), [({}, 1, ()), ({"by_default": True}, 0, ("skill",))])
def test_a_choice_in_an_advance_is_left_to_the_player_unless_it_goes_by_default(game, asking, waiting, taken):
    vex = fighter(game, xp=31)
    with loaded(game, 1, Advance=(1, 2)):
        ending.roll_advances(game, **asking)
    assert (len(asked(game)), now(game, vex).advances) == (waiting, taken)


@pytest.mark.parametrize(("kind", "left"), [("stepped", False), ("brisk", True)])
def test_only_a_stepped_turn_rolls_the_advances_that_are_left_as_it_ends(game, kind, left):
    configure(game, pace=kind)
    vex = fighter(game, xp=31)
    ending.end_turn(game, current_turn(game))
    assert advancement.can_roll_advance(game, now(game, vex)) == left
