"""The catalogue in the shape of a GM's file."""

from rules.underhive.catalogue import standard
from rules.underhive.houserules import shapes
from tests.rules.underhive.houserules.files import GUN, RAT, amend


def test_an_entry_is_written_without_what_is_at_its_default():
    written = shapes.whole(amend(GUN + RAT + "maxima.move = 0\nbonus.ws = 1"))
    assert written["items"]["zap"] == {
        "name": "Zap",
        "kind": "pistol",
        "modes": [{"long": 12, "strength": 3}],
    }
    rat = written["roles"]["rat"]
    assert (rat["bonus"], "bs" in rat["profile"], rat["maxima"]["move"]) == ({"ws": 1}, False, 0)


def test_neighbouring_rolls_with_one_result_are_one_row():
    results = {11: "a", 12: "a", 13: "a", 14: "b", 15: "a", 16: "a"}
    assert shapes.spans(results) == [("11-13", "a"), ("14", "b"), ("15-16", "a")]


def test_departures_restore_the_catalogue_that_they_came_from():
    changed = amend(GUN + '[roles.juve]\nprofile.ws = 3\n[[daemons]]\nroll = "2-4"\nrole = "juve"')
    assert shapes.differing(standard(), changed) == ["roles.juve", "items.zap", "daemons"]
    assert vars(shapes.restored(shapes.departures(changed))) == vars(changed)
    assert (shapes.removed(changed, standard()), shapes.removed(standard(), changed)) == (["items.zap"], [])


def test_a_skill_that_gains_or_loses_its_power_is_restored_so():
    changed = amend('skills.dodge.power.on = "self"\nskills.firebolt.power = ""')
    assert shapes.restored(shapes.departures(changed)).skills == changed.skills
