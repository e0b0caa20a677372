from dataclasses import replace

import pytest

from rules import deaths
from rules.arkbound.characters import Character
from rules.deaths import CharacterDied
from rules.party.sheets import SheetMade
from rules.play import Play
from tests.support.games import told


def after(game, *people):
    """Return a new request, in a campaign that has these people."""
    for each in people:
        game.put(each)
    return Play(game, None, 0, game.dice)


def person(id, player=101, health="unhurt"):
    return Character(id, "Juno", player, 2, 2, 3, 3, health=health)


@pytest.mark.parametrize(
    ("player", "was", "now", "announced"),
    [
        (101, "unhurt", "killed", [CharacterDied(1, 101)]),
        (101, "unhurt", "incapacitated", []),
        (101, "killed", "killed", []),
        (None, "unhurt", "killed", []),
    ],
)
def test_only_a_players_character_who_has_just_died_is_announced(game, player, was, now, announced):
    play = after(game, person(1, player, was))
    play.put(person(1, player, now))
    deaths.announce(play)
    assert told(play, CharacterDied) == announced


def test_a_death_is_found_among_sheets_that_were_made_or_removed(game):
    play = after(game, person(1), person(2))
    play.put(person(3, health="killed"))
    play.drop(person(1))
    play.put(replace(person(2), health="killed"))
    deaths.announce(play)
    assert told(play, CharacterDied) == [CharacterDied(2, 101)]


def test_a_death_is_told_in_the_scene_of_the_last_public_event_and_is_part_of_the_story(game):
    play = after(game, person(1))
    for scene, audience in (("hall", None), ("cellar", None), ("attic", ())):
        with play.within(scene), play.among(audience):
            play.emit(SheetMade(9))
    play.put(person(1, health="killed"))
    deaths.announce(play)
    assert (play.events[-1].scene, play.events[-1].event.in_chronicle) == ("cellar", True)
