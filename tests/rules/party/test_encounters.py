"""Starting, joining, leaving and ending a fight, as docs/parties.md has them."""

from dataclasses import asdict

import pytest
from pydantic import ValidationError

from rules import deadlines
from rules.errors import Refusal
from rules.party import encounters, sheets, turns
from rules.party.encounters import BySides, Encounter, EncounterBegan, EncounterEnded, SheetsMoved
from rules.play import HOUR
from rules.tagged import Tagged, adapter
from tests.rules.party.cast import fight, person, up
from tests.support.games import fresh, told


def join(game, newcomer, ally):
    with turns.involving(game, ally):
        turns.join(game, fresh(game, newcomer), ally)


def test_a_fight_opens_a_scene_of_its_own(game, kira, bix, ogre):
    begun = fight(game, [kira, bix], [ogre])
    assert told(game, EncounterBegan) == [EncounterBegan(((kira.id, bix.id), (ogre.id,)))]
    assert (game.new_scenes, game.events[-1].scene) == ([begun.scene], begun.scene)
    assert encounters.running(game) == [begun] == [encounters.encounter_of(game, ogre.id)]
    assert (begun.foes_of(kira.id), begun.foes_of(ogre.id)) == ([ogre.id], [kira.id, bix.id])


def test_each_side_needs_someone_who_can_act(game, kira, ogre):
    fallen = person(game, "Fallen", down=True)
    with pytest.raises(Refusal, match="someone on each side"):
        fight(game, [kira], [fallen])
    fight(game, [fallen, kira], [ogre])
    assert up(game) == ["Kira"]


def test_nobody_is_on_both_sides_or_in_two_fights(game, kira, bix, ogre):
    with pytest.raises(Refusal, match="Kira can't be on both sides"):
        fight(game, [bix, kira], [ogre, kira])
    fight(game, [kira], [ogre])
    with pytest.raises(Refusal, match="Ogre is in a fight"):
        fight(game, [bix], [ogre])


def test_nobody_reaches_into_a_fight_from_outside_it(game, kira, bix, ogre):
    fight(game, [kira], [ogre])
    encounters.require_same_encounter(fresh(game, kira), fresh(game, ogre))
    encounters.require_same_encounter(fresh(game, kira), bix)
    with pytest.raises(Refusal, match="Join it first"):
        encounters.require_same_encounter(bix, fresh(game, ogre))


def test_a_newcomer_joins_her_allys_side_and_acts_with_it(game, kira, bix, ogre):
    begun = fight(game, [kira], [ogre])
    join(game, bix, kira)
    assert told(game, SheetsMoved) == [SheetsMoved((bix.id,), "joined")]
    assert (fresh(game, bix).encounter, up(game)) == (begun.id, ["Kira", "Bix"])


def test_someone_who_left_is_no_foe_and_may_come_back_on_the_other_side(game, kira, bix, ogre):
    imp = person(game, "Imp")
    begun = fight(game, [kira, bix, imp], [ogre])
    for each in (bix, imp):
        turns.leave(game, each)
    assert told(game, SheetsMoved)[0] == SheetsMoved((bix.id,), "left")
    assert (fresh(game, bix).encounter, fresh(game, begun).foes_of(ogre.id)) == (None, [kira.id])
    assert up(game) == ["Kira"]
    join(game, bix, ogre)
    assert fresh(game, begun).members == [kira.id, ogre.id, bix.id]


def test_only_someone_in_a_fight_can_leave_it(game, kira):
    with pytest.raises(Refusal, match="not in a fight"):
        turns.leave(game, kira)


def test_a_fight_ends_when_one_side_has_nobody_able_to_act(game, kira, ogre):
    fallen = person(game, "Fallen", down=True)
    begun = fight(game, [kira, fallen], [ogre])
    with turns.involving(game, ogre):
        sheets.change(game, ogre, down=True)
    assert (game.events[-1].event, game.events[-1].scene) == (EncounterEnded((kira.id,)), begun.scene)
    assert [fresh(game, each).encounter for each in (kira, fallen, ogre)] == [None] * 3
    assert (encounters.running(game), list(game.all(deadlines.Deadline))) == ([], [])


def test_a_stored_fight_waits_from_one_hour_to_thirty_days(monkeypatch):
    monkeypatch.setitem(Tagged.known, "BySides", BySides)
    read = adapter(Encounter).validate_python
    for wait in (HOUR, 720 * HOUR):
        assert read(asdict(Encounter(1, (), BySides(), wait))).wait == wait
    for wait in (HOUR - 1, 720 * HOUR + 1):
        with pytest.raises(ValidationError):
            read(asdict(Encounter(1, (), BySides(), wait)))
