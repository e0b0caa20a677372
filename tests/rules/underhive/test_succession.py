"""A dead Leader: the highest Leadership takes over, then the most XP, and the boss may choose another."""

import pytest

from rules.errors import Refusal
from rules.underhive import advancement, injuries, succession
from rules.underhive.battle.rounds import aftermath
from rules.underhive.profiles import can_use
from rules.underhive.records import Body, roster
from tests.rules.underhive.battle.maps import loaded, put
from tests.rules.underhive.builders import (
    answer,
    asked,
    battle,
    change,
    fighter,
    foe,
    gang,
    lapse,
    now,
    options,
    told,
)


def leaders(game):
    return [each.name for each in roster(game, gang(game).id) if each.role == "leader"]


def bury(game):
    boss = fighter(game, "Boss", "leader")
    injuries.die(game, boss)
    succession.replace_if_dead(game, boss.id)


@pytest.mark.parametrize(
    ("facts", "heir"),
    [
        ({"leadership": 8, "xp": 21}, "Nyx"),
        ({"xp": 41}, "Nyx"),
        ({"leadership": 6, "xp": 200}, "Vex"),
        ({"leadership": 9, "status": "captive"}, "Vex"),
        ({"leadership": 9, "status": "lost"}, "Vex"),
        ({"role": "genestealer"}, "Vex"),
    ],
)
def test_the_highest_leadership_takes_over_and_then_the_most_xp(game, facts, heir):
    fighter(game, xp=40), fighter(game, "Nyx", **facts)
    bury(game)
    assert leaders(game) == [heir]


def test_the_boss_may_choose_another_and_the_heir_has_her_old_rank_back(game):
    heavy, juve = fighter(game, role="heavy"), fighter(game, "Nyx", "juve")
    bury(game)
    assert asked(game)[0].owner == gang(game).boss
    answer(game, str(juve.id))
    assert (leaders(game), now(game, heavy).role) == (["Nyx"], "heavy")


def test_she_cannot_choose_one_who_has_died_since(game):
    _, juve = fighter(game), fighter(game, "Nyx", "juve")
    bury(game)
    change(game, juve, status="dead")
    with pytest.raises(Refusal, match="Choose another"):
        answer(game, str(juve.id))


def test_silence_keeps_the_heir(game):
    fighter(game), fighter(game, "Nyx", "juve")
    bury(game)
    lapse(game)
    assert (leaders(game), asked(game)) == (["Vex"], [])


def test_a_heavy_who_leads_keeps_her_gun(game):
    heavy = fighter(game, role="heavy")
    bury(game)
    assert leaders(game) == ["Vex"]
    assert can_use(now(game, heavy), game.catalogue.items["heavy_stubber"], game.catalogue)


def test_a_psyker_who_leads_still_learns_powers(game):
    witch = fighter(game, role="psyker")
    bury(game)
    assert {"shooting", "pyromancy"} <= set(advancement.categories(game, now(game, witch)))


def test_the_heir_outlived_the_battle_and_is_not_paid_for_leading_it(game):
    boss, heavy, vex = fighter(game, "Boss", "leader"), fighter(game, "Nyx", "heavy"), fighter(game)
    fight = battle(game, boss, heavy, vex, foe(game), ratings={})
    for each in (boss, heavy):
        put(game, each, body=Body("out"))
    with loaded(game, 1):
        aftermath.finish(game, now(game, fight), vex.gang)
    assert (leaders(game), now(game, vex).xp, asked(game)) == (["Vex"], vex.xp + 1, [])


def test_a_leader_shifted_to_her_death_is_succeeded(game):
    boss, _ = fighter(game, "Boss", "leader"), fighter(game)
    with loaded(game, Serious_injury=(2, 2), Shift=2):
        injuries.roll(game, injuries.Casualty(boss.id, foe(game).id, story=False))
    assert leaders(game) == ["Boss"]
    answer(game, "dead")
    assert leaders(game) == ["Vex"]


def test_the_boss_is_asked_only_if_there_is_a_choice_and_among_twenty_five_at_most(game):
    vex = fighter(game)
    bury(game)
    assert (told(game, succession.TookOver), asked(game)) == ([succession.TookOver(vex.id, vex.gang)], [])
    change(game, vex, role="ganger")
    for number in range(25):
        fighter(game, f"Juve {number}", "juve")
    bury(game)
    assert len(options(game)) == 25


def test_nobody_is_asked_in_the_gms_gang(game):
    fighter(game), fighter(game, "Nyx", "juve"), change(game, gang(game), boss=None)
    bury(game)
    assert (leaders(game), asked(game)) == (["Vex"], [])


def test_nobody_takes_over_from_a_dead_ganger_or_beside_a_living_leader(game):
    fighter(game)
    succession.replace_if_dead(game, fighter(game, "Nyx", status="dead").id)
    fighter(game, "Queen", "leader")
    bury(game)
    assert leaders(game) == ["Queen"]


def test_a_gang_with_nobody_left_has_no_heir(game):
    bury(game)
    assert (leaders(game), asked(game)) == ([], [])


def test_if_the_heir_dies_too_the_question_is_put_afresh(game):
    vex, _, _ = fighter(game), fighter(game, "Nyx", "juve"), fighter(game, "Pip", "juve")
    bury(game)
    injuries.die(game, now(game, vex))
    succession.replace_if_dead(game, vex.id)
    assert (leaders(game), len(asked(game)), len(options(game))) == (["Nyx"], 1, 2)


def test_the_heir_is_announced_again_when_the_boss_keeps_her(game):
    vex, _ = fighter(game), fighter(game, "Nyx", "juve")
    bury(game)
    answer(game, str(vex.id))
    assert told(game, succession.TookOver) == [succession.TookOver(vex.id, vex.gang)] * 2


def test_the_boss_cannot_unseat_a_leader_whom_the_gm_has_made_since(game):
    vex, nyx, pip = fighter(game), fighter(game, "Nyx", "juve"), fighter(game, "Pip", "juve")
    bury(game)
    change(game, vex, role="ganger"), change(game, pip, role="leader")
    with pytest.raises(Refusal, match="Pip has become Leader since"):
        answer(game, str(nyx.id))
