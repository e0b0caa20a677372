"""A gang that changes hands or ends."""

import pytest

from rules.errors import Refusal
from rules.underhive import party, players
from tests.rules.underhive.builders import fighter, foe, gang, member, now


@pytest.mark.parametrize("character", [False, True])
def test_the_old_boss_stays_only_if_she_has_a_character(game, character):
    vex, nix, heir = fighter(game, character=character), fighter(game, "Nix"), member(game)
    cats = gang(game)
    players.hand_over_gang(game, cats, heir)
    assert [now(game, each).player for each in (vex, nix)] == [cats.boss if character else heir.id, heir.id]
    assert (cats.id in game.get(type(heir), cats.boss).teams) == character


@pytest.mark.parametrize("named", [False, True])
def test_a_boss_who_withdraws_leaves_her_place_to_whoever_stays(game, named):
    vex, cats = fighter(game, character=True), gang(game)
    other = member(game, teams=(cats.id,))
    players.withdraw(game, cats, game.get(type(other), cats.boss), other if named else None)
    assert (now(game, cats).boss, now(game, vex).player) == (other.id, other.id if named else None)


def test_only_an_empty_gang_with_no_captives_is_disbanded(game):
    cats, empty = gang(game), gang(game, "Nobody")
    foe(game, status="captive", captor=cats.id)
    for refused, reason in ((cats, "holds captives"), (gang(game, "Sump Dogs"), "still has Grub")):
        with pytest.raises(Refusal, match=reason):
            party.disband(game, refused)
    party.disband(game, empty)
    assert (now(game, empty).disbanded, now(game, empty).boss) == (True, None)
    with pytest.raises(Refusal, match="already"):
        party.disband(game, now(game, empty))
