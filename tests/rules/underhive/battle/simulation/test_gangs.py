"""The gangs that simulations make."""

import random

from rules.underhive.battle.simulation import gangs
from tests.rules.underhive.builders import gang


def test_a_usual_gang_is_a_leader_and_her_followers_with_one_player(game):
    made = gangs.usual(game, "Red", 3)
    assert [(each.name, each.role) for each in made] == [
        ("Red 1", "leader"),
        ("Red 2", "ganger"),
        ("Red 3", "ganger"),
    ]
    assert {each.player for each in made} == {gang(game, "Red").boss} != {None}


def test_a_mixed_gang_has_six_more_items_each_few_scars_and_powers_only_for_psykers(game):
    made = gangs.mixed(game, "Red", 12, random.Random(1))
    roles, skills = game.catalogue.roles, game.catalogue.skills
    assert {len(each.kit) - len(roles[each.role].kit) for each in made} == {6}
    assert {
        len({*each.skills} - {*roles[each.role].skills}) for each in made if not roles[each.role].skills
    } == {4}
    assert {each.role for each in made if any(skills[key].power for key in each.skills)} <= {"psyker"}
    assert 0 < sum(len(each.injuries) for each in made) < len(made)
