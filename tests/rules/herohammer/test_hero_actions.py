import pytest

from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.herohammer import action_points, hero_actions, sessions
from rules.herohammer.checks import Cast, Casting, SkillRoll
from rules.herohammer.effects import Effect
from rules.herohammer.hero_actions import LatestAction, PointsSpent
from rules.herohammer.heroes import Entry
from rules.party import sheets
from tests.rules.herohammer.fights import MISS, NATURAL_18, attack, fight, lucky, make, offers, up, wait
from tests.support.games import fresh, load, told


def dodge(game, actor, defender):
    [latest] = game.under(LatestAction, actor.id)
    chance = next(each for each in latest.chances if each.use == "dcv")
    hero_actions.spend(game, latest, chance, fresh(game, defender), chance.needed)


@pytest.mark.parametrize(("second", "in_time"), [(MISS, True), ((4, 4, 3, 2, 2), False)])
def test_a_hit_can_be_turned_after_others_have_acted_until_its_victim_changes(game, second, in_time):
    ulla, first, other = make(game, "Ulla", player=1), make(game, "A", "DEX 14"), make(game, "B", "DEX 12")
    load(game, 3, 3)
    sessions.open_session(game)
    fight(game, [ulla], [first, other])
    attack(game, first, ulla, 4, 4, 3, 5, 5)
    attack(game, other, ulla, *second)
    if in_time:
        dodge(game, first, ulla)
        assert (fresh(game, ulla).stun, action_points.points(game, ulla.id), up(game)) == (
            20,
            5,
            (12, "Ulla"),
        )
    else:
        with pytest.raises(Refusal, match="moved on"):
            dodge(game, first, ulla)


def test_no_points_are_offered_against_an_eighteen(game):
    ulla = make(game, "Ulla", "OCV 8", player=1)
    load(game, 6, 6)
    sessions.open_session(game)
    attack(game, ulla, make(game, "Foe"), *NATURAL_18)
    assert not told(game, hero_actions.PointsOffered)


def test_points_turn_the_hit_that_ended_a_fight_and_the_fight_goes_on(game):
    ulla, foe = lucky(game, "Ulla", 5, "STUN 5"), make(game, "Foe", "DEX 12")
    begun = fight(game, [ulla], [foe])
    attack(game, foe, ulla, 4, 4, 3, 6, 6, *MISS)
    assert fresh(game, begun).over
    dodge(game, foe, ulla)
    [spent] = (each for each in game.events if isinstance(each.event, PointsSpent))
    assert (spent.scene, spent.event.in_order) == (begun.scene, True)
    assert (fresh(game, ulla).stun, up(game), len(game.all(Deadline))) == (5, (12, "Ulla"), 1)


def test_a_hit_that_is_turned_late_leaves_what_others_have_done_since(game):
    ulla, first, other = lucky(game, "Ulla", 5), make(game, "A", "DEX 14"), make(game, "B", "DEX 12")
    fight(game, [ulla], [first, other])
    attack(game, first, ulla, 4, 4, 3, 5, 5)
    attack(game, other, ulla, *MISS)
    [latest] = game.under(LatestAction, first.id)
    assert [each.chance.use for each in hero_actions.open_offers(game, latest)] == ["dcv"]
    dodge(game, first, ulla)
    assert (told(game, PointsSpent)[0].in_order, fresh(game, first).end, fresh(game, other).end) == (
        False,
        19,
        19,
    )


def test_an_offer_closes_when_someone_in_the_roll_changes(game):
    ulla = lucky(game, "Ulla", 5)
    load(game, 4, 4, 4)
    hero_actions.perform(game, SkillRoll(ulla.id, "DEX"))
    sheets.change(game, ulla, stun_lost=1)
    assert hero_actions.open_offers(game, *game.all(LatestAction)) == []


def test_no_action_is_kept_while_nobody_has_points(game):
    load(game, 4, 4, 4)
    hero_actions.perform(game, SkillRoll(lucky(game, "Ulla", 0).id, "DEX"))
    assert not game.all(LatestAction)


@pytest.mark.parametrize(
    ("roller", "helper", "offered"),
    [
        ({}, {}, True),
        ({}, {"out": True}, False),
        ({}, {"retired": True}, False),
        ({"player": None}, {}, False),
    ],
)
def test_outside_a_fight_the_able_may_help_any_players_character(game, roller, helper, offered):
    ulla = sheets.change(game, make(game, "Ulla", player=2), **roller)
    sheets.change(game, lucky(game, "Kurt", 2), **helper)
    load(game, 4, 4, 4)
    hero_actions.perform(game, SkillRoll(ulla.id, "DEX"))
    assert offers(game) == ([("roll", 1, True)] if offered else [])


def test_nobody_acts_on_someone_in_another_fight(game):
    foe = make(game, "Foe")
    fight(game, [make(game, "Kurt")], [foe])
    with pytest.raises(Refusal, match="Join it first"):
        attack(game, make(game, "Ulla"), foe)


def test_spending_puts_back_what_the_turns_after_the_action_did_so_that_nothing_happens_twice(game):
    ulla, foe = lucky(game, "Ulla", 5), sheets.change(game, make(game, "Foe", "DEX 12"), stun_lost=12)
    kurt = sheets.change(game, make(game, "Kurt", "DEX 14"), stun_lost=12)
    fight(game, [ulla, kurt], [foe])
    wait(game)
    wait(game)
    attack(game, ulla, foe, 5, 5, 5)
    [latest] = game.all(LatestAction)
    hero_actions.spend(game, latest, latest.chances[0], ulla, 1)
    assert (fresh(game, kurt).stun, up(game)) == (8 + 4, (6, "Kurt"))


def test_a_power_takes_the_phase_and_no_points_add_to_it(game):
    ulla = lucky(game, "Ulla", 5, "DEX 12")
    fight(game, [ulla], [make(game, "Foe")])
    hero_actions.perform(game, Casting(ulla.id, Entry("power", "Roar", 5, Effect(), active=20)))
    assert (told(game, Cast), offers(game), up(game)) == ([Cast(ulla.id, 20, 2)], [], (12, "Foe"))


def test_points_turn_a_haymaker_as_it_lands_and_cost_nobody_a_phase(game):
    ulla, foe = lucky(game, "Ulla", 5), make(game, "Foe", "DEX 12, SPD 12")
    fight(game, [ulla], [foe])
    attack(game, foe, ulla, manoeuvre="Haymaker")
    load(game, 4, 4, 3, *[1] * 6)
    wait(game)
    assert (fresh(game, ulla).stun, up(game)) == (20 - (6 - 2), (2, "Foe"))
    dodge(game, foe, ulla)
    assert (fresh(game, ulla).stun, fresh(game, foe).haymaker, up(game)) == (20, None, (2, "Foe"))
