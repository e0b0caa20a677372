"""Tending, rests, saves and the GM's changes, as docs/warphammer.md has them."""

import pytest

from rules.errors import Refusal
from rules.party import sheets
from rules.warphammer import characters, fighting, gear, recovery
from rules.warphammer.gear import Gear
from tests.rules.warphammer.cast import person
from tests.support.games import fresh, load, told


def test_critical_damage_kills_in_an_hour_unless_it_is_tended(game):
    medic = person(game)
    lucky, left = (sheets.change(game, person(game), fate="critical", hp=0, scores=(4, 10, 10)) for _ in "ab")
    with pytest.raises(Refusal, match="must be tended"):
        recovery.rest(game, [lucky], long=False)
    with pytest.raises(Refusal, match="no untended"):
        recovery.tend(game, None, medic)
    recovery.tend(game, medic, lucky)
    recovery.pass_hour(game)
    assert [fresh(game, each).fate for each in (medic, lucky, left)] == ["", "tended", "dead"]
    recovery.rest(game, [fresh(game, lucky), fresh(game, left)], long=False)
    assert told(game, recovery.Rested) == [recovery.Rested((lucky.id,), long=False)]
    assert (fresh(game, lucky).hp, fresh(game, lucky).scores, fresh(game, lucky).fate) == (2, (4, 10, 10), "")


def test_a_loss_is_an_amount_and_a_die(game):
    grix = person(game)
    load(game, 3)
    recovery.drain(game, grix, "GRIM", 2, die=4)
    recovery.drain(game, fresh(game, grix), "WAR", 9)
    assert [(each.lost, each.left, each.fate) for each in told(game, recovery.Drained)] == [
        (5, 5, ""),
        (9, 1, ""),
    ]
    with pytest.raises(Refusal, match="how much"):
        recovery.drain(game, grix, "WAR", 0)


def test_a_save_is_a_d20_at_or_under_the_score(game):
    grix = person(game)
    for face in (10, 11, 20):
        load(game, face)
        fighting.save(game, grix, "DARK")
    assert [each.passed for each in told(game, fighting.Saved)] == [True, False, False]
    with pytest.raises(Refusal, match="makes no saves"):
        fighting.save(game, sheets.change(game, grix, fate="dead"), "DARK")


@pytest.mark.parametrize(("lasting", "full"), [(True, (1, (4, 10, 15))), (False, (2, (10, 10, 15)))])
def test_a_lasting_change_is_what_rests_go_back_to(game, lasting, full):
    grix = person(game)
    recovery.overrule(game, grix, {"HP": 1, "WAR": 4, "GRIM": 15}, "Khor", None, lasting=lasting)
    grix = fresh(game, grix)
    assert (grix.hp, grix.scores, grix.god, (grix.full_hp, grix.full)) == (1, (4, 10, 15), "Khor", full)
    assert told(game, sheets.SheetAmended)[-1].fact == "is set to HP 1, WAR 4, GRIM 15, serving Khor"
    with pytest.raises(Refusal, match="WAR and GRIM"):
        recovery.overrule(game, grix, {"WAR": 0}, None, None, lasting=lasting)


def test_gear_is_read_and_written_with_its_properties(game):
    text = "Lance (d10, Super-Heavy, Blast), Robe (Armour 1, Ward 2), Hat, Bomb (d6, Heavy)"
    lance, robe, hat, _ = kit = gear.read_all(text)
    assert [lance, robe] == [Gear("Lance", 10, 2, 0, 0, ("blast",)), Gear("Robe", 0, 0, 1, 2)]
    assert ", ".join(map(str, kit)) == text
    grix = person(game, "Hat")
    characters.equip(game, grix, lance)
    characters.drop(game, fresh(game, grix), hat)
    assert fresh(game, grix).gear == (lance,)
    assert [each.die for each in characters.weapons(game, fresh(game, grix))] == [10, 4]
