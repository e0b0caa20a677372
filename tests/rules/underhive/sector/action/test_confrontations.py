import pytest

from rules.errors import Refusal
from rules.play import HOUR, Play
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.state.records import Battle, Battlefield, Combatant
from rules.underhive.sector import turns
from rules.underhive.sector.action import confrontations, outcomes
from rules.underhive.sector.assessment import away, conditions
from rules.underhive.sector.records import Terms, current_turn
from tests.rules.underhive.builders import change, fighter, foe, now, told
from tests.rules.underhive.sector.builders import at, clash, until, wait, where


def test_an_owner_defends_with_all_whom_free_movement_could_bring(game, cats, dogs, raid):
    foe(game, "Near", at="D5")
    foe(game, "Far", at="H5")
    foe(game, "Jailed", "juve", bail=2)
    fighter(game, "Next door", at="E5")
    assert [each.name for each in confrontations.side(game, raid, dogs.id)] == ["Grub", "Near"]
    assert [each.name for each in confrontations.side(game, raid, cats.id)] == ["Vex"]


def test_a_battle_opens_once_both_sides_offer_it_and_its_end_settles_the_hex(game, cats, dogs, vex, raid):
    confrontations.offer(game, raid, cats.id, Terms())
    assert not game.all(Battle)
    confrontations.offer(game, clash(game), dogs.id, Terms())
    aftermath.finish(game, game.get(Battle, clash(game).battle), dogs.id)
    assert (clash(game).over, clash(game).winner) == (True, dogs.id)
    assert where(game, vex) != "E6"


def test_the_autopilot_fights_only_if_both_sides_ask(game, cats, dogs, raid):
    confrontations.offer(game, raid, cats.id, Terms("autopilot"))
    confrontations.offer(game, clash(game), dogs.id, Terms())
    assert not game.all(Battle)
    confrontations.offer(game, clash(game), dogs.id, Terms("autopilot"))
    assert clash(game).over


def test_gangs_that_are_away_may_leave_their_battles_to_the_autopilot(game, cats, dogs, vex, grub):
    for each in (cats, dogs):
        away.leave(game, each, "hold", autopilot=True, turns=None)
    change(game, vex, at="E6")
    until(game, "consolidation")
    assert len(told(game, outcomes.Decided)) == 1


def test_a_battle_still_going_on_at_the_deadline_is_a_draw(game, vex, raid):
    confrontations.fight(game, raid, Terms())
    until(game, "consolidation")
    assert (clash(game).over, clash(game).winner, now(game, vex).battle) == (True, None, None)


def test_treacherous_conditions_mark_all_but_an_ash_wastes_gang(game, dogs, vex, grub, raid):
    change(game, dogs, house="ash_wastes")
    conditions.declare(game, "bad_light", None)
    confrontations.fight(game, raid, Terms())
    assert ["bad_light" in game.get(Combatant, each.id).body.marks for each in (vex, grub)] == [True, False]


def test_nothing_is_fought_outside_action(game, cats, vex, grub):
    change(game, vex, at="E6")
    until(game, "movement")
    with pytest.raises(Refusal, match="Action phase"):
        confrontations.offer(game, clash(game), cats.id, Terms())


def test_a_hex_brings_its_river_and_the_same_ground_to_each_battle(game, raid):
    change(game, at(game, "E6"), river="sewage")
    fields = []
    for _ in range(2):
        fork = Play(game, game.catalogue, game.now, game.dice)
        confrontations.fight(fork, raid, Terms("mapped", "ambush"))
        battle = fork.get(Battle, clash(fork).battle)
        fields.append(fork.get(Battlefield, battle.battlefield).field)
        assert (battle.river.liquid, battle.scenario) == ("sewage", "ambush")
    assert fields[0] == fields[1]


def test_a_defenders_offer_at_the_last_minute_does_not_stop_the_count(game, cats, dogs, raid):
    wait(game, turns.closes(game, current_turn(game)) - game.now - HOUR)
    confrontations.offer(game, raid, dogs.id, Terms())
    until(game, "assessment")
    assert at(game, "E6").claim.gang == cats.id
