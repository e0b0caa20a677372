"""Spending Heroic Action Points on a roll that has been made."""

import pytest

from rules.errors import Refusal
from rules.herohammer import action_points, hero_actions, sessions
from rules.herohammer.action_points import ActionPoints
from rules.herohammer.attacks import Attacked
from rules.herohammer.checks import SkillRoll
from rules.herohammer.hero_actions import LatestAction, PointsSpent
from rules.herohammer.presence import PresenceAttack, PresenceAttackMade
from rules.party import sheets
from tests.rules.herohammer.fights import armed, attack, fight, lucky, make, offers, up
from tests.support.games import fresh, load, told


def spend(game, hero, amount, index=0):
    [latest] = game.all(LatestAction)
    hero_actions.spend(game, latest, latest.chances[index], hero, amount)


@pytest.mark.parametrize(
    ("own", "allys", "faces", "offered"),
    [
        (3, 6, (4, 5, 5), [False, True]),
        (2, 6, (4, 5, 5), [True]),
        (6, 5, (4, 5, 5), [False]),
        (12, 12, (3, 4, 4), []),
        (12, 12, (6, 6, 6), []),
    ],
)
def test_points_are_offered_to_those_who_can_afford_to_turn_a_failure(game, own, allys, faces, offered):
    ulla, _ = lucky(game, "Ulla", own), lucky(game, "Kurt", allys)
    load(game, *faces)
    hero_actions.perform(game, SkillRoll(ulla.id, "DEX"))
    assert offers(game) == [("roll", 3, ally) for ally in offered]


def test_an_ally_pays_double_and_spending_adds_up(game):
    ulla, kurt = lucky(game, "Ulla", 5), lucky(game, "Kurt", 5)
    load(game, 4, 5, 5)
    hero_actions.perform(game, SkillRoll(ulla.id, "DEX"))
    spend(game, kurt, 2)
    [latest] = game.all(LatestAction)
    assert [(each.chance.needed, each.ally) for each in hero_actions.open_offers(game, latest)] == [
        (1, False)
    ]
    spend(game, ulla, 1)
    found = [(each.amount, each.cost, each.left, each.in_order) for each in told(game, PointsSpent)]
    assert found == [(2, 4, 1, True), (1, 1, 4, True)]
    assert game.events[-1].event.test.passed


def test_a_miss_that_is_turned_to_a_hit_takes_one_phase_and_a_foe_cannot_help(game):
    ulla, kurt = lucky(game, "Ulla", 2, "DEX 12"), lucky(game, "Kurt", 9)
    fight(game, [ulla], [kurt])
    attack(game, ulla, kurt, 4, 4, 4)
    assert offers(game) == [("roll", 1, False)]
    with pytest.raises(Refusal, match="only on their own"):
        spend(game, fresh(game, kurt), 1)
    load(game, 6, 6)
    spend(game, ulla, 1)
    assert offers(game) == [("dcv", 1, False), ("body", 1, False)]
    assert (fresh(game, kurt).stun, fresh(game, kurt).body, fresh(game, ulla).end) == (10, 8, 19)
    spend(game, ulla, 1, index=2)
    assert (fresh(game, kurt).body, up(game)) == (7, (12, "Kurt"))


@pytest.mark.parametrize(
    ("points", "guard", "faces", "spent"),
    [(3, 3, (3, 3, 3), 3), (9, 2, (3, 3, 3, 1, 1), 0), (2, 9, (3, 3, 3, 1, 1), 0), (12, 12, (1,) * 5, 0)],
)
def test_a_guard_turns_a_hit_if_it_can_but_never_a_three(game, points, guard, faces, spent):
    ulla = lucky(game, "Ulla", points)
    sessions.set_guard(game, ulla, guard)
    attack(game, make(game, "Bandit"), ulla, *faces)
    [event] = told(game, Attacked)
    assert (event.result, event.guarded) == ("miss" if spent else "hit", spent)
    assert action_points.points(game, ulla.id) == points - spent


@pytest.mark.parametrize(("pre", "dice", "faces"), [(12, 0, (6, 6)), (13, 0, (6, 6, 3)), (15, -2, (6,))])
def test_a_presence_attack_is_a_die_for_five_pre_and_one_for_each_point(game, pre, dice, faces):
    ulla = lucky(game, "Ulla", 2, f"PRE {pre}")
    load(game, *faces)
    hero_actions.perform(game, PresenceAttack(ulla.id, (make(game, "Bandit").id,), dice))
    load(game, 4, 5)
    spend(game, ulla, 2)
    assert [each.total for each in told(game, PresenceAttackMade)] == [sum(faces), sum(faces) + 9]


@pytest.mark.parametrize(("kind", "stun"), [("spell", 20 - (3 + 4 + 4 - 2)), ("power", None)])
def test_a_point_adds_two_dice_to_a_spell_and_to_nothing_else(game, kind, stun):
    witch = armed(game, "Witch", "", "1d6 ranged", kind)
    game.put(ActionPoints(game.new_id(), witch.id, 1))
    foe = attack(game, witch, make(game, "Foe"), 3, 3, 3, 3)
    assert [use for use, _, _ in offers(game)] == (["body", "spell"] if stun else ["body"])
    if stun:
        load(game, 4, 4)
        spend(game, witch, 1, index=-1)
        assert fresh(game, foe).stun == stun


def test_a_guard_counts_what_it_has_spent_when_the_attacker_answers_with_points(game):
    ulla, kurt = lucky(game, "Ulla", 9), lucky(game, "Kurt", 9)
    sessions.set_guard(game, kurt, 2)
    attack(game, ulla, kurt, 4, 4, 3)
    assert offers(game) == [("roll", 1, False), ("roll", 1, True)]
    spend(game, ulla, 1)
    load(game, 1, 1)
    spend(game, ulla, 1)
    assert [(each.result, each.guarded) for each in told(game, Attacked)] == [
        ("miss", 1),
        ("miss", 1),
        ("hit", 0),
    ]
    assert action_points.points(game, kurt.id) == 7


def test_a_guard_does_nothing_for_someone_knocked_out(game):
    ulla = sheets.change(game, lucky(game, "Ulla", 9), out=True)
    sessions.set_guard(game, ulla, 9)
    attack(game, make(game, "Bandit"), ulla, 4, 4, 4, 1, 1)
    assert (told(game, Attacked)[0].result, action_points.points(game, ulla.id)) == ("hit", 9)


def test_a_natural_three_passes_with_nothing_to_spare(game):
    load(game, 1, 1, 1)
    assert action_points.PointSpending(game).test(make(game, "Ulla"), 1, "Skill") == action_points.Test(
        3, 0, True
    )


def test_an_ally_pays_two_points_for_one(game):
    ulla, kurt = lucky(game, "Ulla", 0), lucky(game, "Kurt", 5)
    load(game, 4, 4, 4)
    hero_actions.perform(game, SkillRoll(ulla.id, "DEX"))
    spend(game, kurt, 1)
    assert action_points.points(game, kurt.id) == 3


def test_a_hit_that_a_guard_has_turned_misses_by_one_whatever_was_rolled_before_it(game):
    ulla, kurt = make(game, "Ulla"), lucky(game, "Kurt", 9)
    sessions.set_guard(game, kurt, 3)
    spending = action_points.PointSpending(game)
    load(game, 1, 2, 3, 3, 3, 3)
    spending.test(ulla, 11, "Activation")
    assert spending.attack(ulla, kurt, 11) == (action_points.Test(9, -1, passed=False), 3)
    assert [(each.label, each.needed) for each in spending.chances] == [("Activation", 0), ("Attack", 1)]
