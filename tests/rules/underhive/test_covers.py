from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive import covers
from rules.underhive.battle.setup import starting
from tests.rules.underhive.battle.maps import loaded, rolls
from tests.rules.underhive.builders import (
    combatant,
    fighter,
    foe,
    now,
    told,
)


def test_entering_a_fight_gives_no_cover_away(game):
    """An Enforcer has Initiative 2 and a Death Cultist infiltrates. A Ganger has 3, and doesn't."""
    spies = [fighter(game, role, role, cover="ganger") for role in ("enforcer", "death_cultist")]
    with loaded(game, Initiative=(1, 2, 3)):
        starting.start(game, [*spies, foe(game)])
    assert [roll.why for roll in rolls(game, "Initiative")] == ["+3"] * 3
    assert not any(combatant(game, each).hidden for each in spies)


@pytest.mark.parametrize(
    ("facts", "readers", "cover_audience"),
    [
        ({}, None, None),
        ({"hidden": True}, None, None),
        ({"hidden": True, "player": None}, (), None),
        ({"cover": "ganger", "player": 7}, (7,), (7,)),
        ({"cover": "ganger", "player": None}, (), ()),
    ],
)
def test_a_cover_is_known_to_her_player_and_a_hidden_npc_to_the_gm(game, facts, readers, cover_audience):
    vex = fighter(game, **facts)
    assert (covers.readers(vex), covers.cover_audience(vex)) == (readers, cover_audience)


@pytest.mark.parametrize(
    ("role", "concealed", "shown"),
    [
        ("enforcer", "carapace plasma_pistol boltgun meltagun", "club flak autogun"),
        ("death_cultist", "power_sword boltgun smoke", "lasgun respirator chainsword"),
    ],
)
def test_a_cover_conceals_what_a_ganger_could_not_have(game, role, concealed, shown):
    spy, keys = fighter(game, role=role, cover="ganger"), f"{concealed} {shown}".split()
    assert [key for key in keys if covers.conceals(spy, key, game.catalogue)] == concealed.split()
    assert not any(covers.conceals(replace(spy, cover=""), key, game.catalogue) for key in keys)


def test_under_cover_she_has_a_gangers_purse_and_xp_and_no_advances(game):
    """Of her 100 credits she has spent 35 on a boltgun and 25 on a lasgun. A Ganger has 150, and 26 XP."""
    facts = {"credits": 40, "xp": 70, "advances": ("ws",), "bought": ("boltgun", "lasgun"), "notes": "Spy"}
    spy = fighter(game, role="death_cultist", cover="ganger", kit=["boltgun", "lasgun"], **facts)
    plain = fighter(game, credits=125, xp=30, bought=("lasgun",))
    assert covers.under_cover(spy, game.catalogue) == replace(plain, id=spy.id, kit=("knife", "lasgun"))
    assert covers.public_face(replace(spy, xp=0), game.catalogue).xp == 0


def test_a_hidden_npc_looks_ordinary_with_her_weapons_and_armour(game):
    facts = {"player": None, "hidden": True}
    npc = fighter(game, kit=["lasgun", "flak", "respirator"], skills=["dodge"], xp=90, bs=5, **facts)
    assert covers.public_face(npc, game.catalogue) == fighter(
        game, id=npc.id, kit=["lasgun", "flak"], **facts
    )
    assert covers.under_cover(npc, game.catalogue) == npc


def test_a_cover_is_blown_once(game):
    spy = fighter(game, role="enforcer", cover="ganger", hidden=True)
    covers.reveal(game, spy)
    assert now(game, spy) == replace(spy, cover="", hidden=False)
    assert told(game, covers.Unmasked) == [covers.Unmasked(spy.id, "enforcer", "ganger")]
    with pytest.raises(Refusal, match="nothing to reveal"):
        covers.reveal(game, now(game, spy))


def test_any_players_character_keeps_to_herself_what_could_give_a_cover_away(game):
    fighters = (
        fighter(game, character=True, player=7),
        fighter(game),
        fighter(game, character=True, player=None),
    )
    assert [covers.confidants(each) for each in fighters] == [(7,), None, None]
