"""What can be worked out from a battle's events, and what must not be."""

from bot.games.underhive.battles.field.art.parts import Attack, Fume
from bot.games.underhive.battles.field.tracking import Tracker
from rules.underhive.battle.field.liquids import Soaking
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import standard
from rules.underhive.wounds import Result

VEX, GRUB = 1, 2


def follow(*story, hidden=False):
    """Return the tracker, and where Grub's side knew Vex to be at each moment. She ends on (9, 9)."""
    combatants = [Combatant(VEX, 5, 3, at=(9, 9), hidden=hidden), Combatant(GRUB, 5, 4, at=(1, 1))]
    tracker = Tracker(standard(), Battle(5, "The sump", (3, 4)), combatants, {GRUB}, story)
    known = [tracker.where(VEX)]
    for event in story:
        tracker.follow(event)
        known.append(tracker.where(VEX))
    return tracker, known


def test_where_she_hides_now_is_not_taken_for_where_she_began():
    assert follow(events.RoundBegan(1), events.Hid(VEX), hidden=True)[1] == [None, None, None]


def test_she_is_known_until_she_hides_and_again_once_she_is_found():
    story = events.Went(VEX, "walk", (5, 5), (6, 6)), events.Hid(VEX), events.Revealed(VEX, GRUB, (9, 9))
    assert follow(*story)[1] == [(5, 5), (6, 6), None, (9, 9)]


def test_a_shot_from_hiding_has_no_line_of_fire():
    tracker, _ = follow(events.Struck(VEX, GRUB, "lasgun", Result.DOWN), hidden=True)
    assert [(each.start, each.end) for each in tracker.activity.attacks] == [(None, (1, 1))]


def test_a_grenade_has_one_line_to_where_it_lands():
    tracker, _ = follow(events.BlastLanded(VEX, "frag", (2, 1)), events.Struck(VEX, GRUB, "frag", Result.OUT))
    assert tracker.activity.attacks == [
        Attack(0, (9, 9), (2, 1), "shot", None),
        Attack(0, None, (1, 1), "shot", Result.OUT),
    ]
    assert [(each.at, each.kind) for each in tracker.activity.blasts] == [((2, 1), "fire")]


def test_smoke_hangs_and_drifts_until_it_clears():
    thrown, drifted = events.BlastLanded(VEX, "smoke", (4, 4)), events.CloudChanged("smoke", (5, 4), "drifts")
    radius = standard().items["smoke"].modes[0].blast
    assert follow(thrown, drifted)[0].clouds == [Fume((5, 4), radius, "smoke")]
    assert not follow(thrown, events.CloudChanged("smoke", (4, 4), "clears"))[0].clouds


def test_a_swimmer_who_is_knocked_unconscious_is_out():
    tracker, _ = follow(events.Soaked(VEX, "chemical", Soaking("unconscious")))
    assert tracker.bodies[VEX].health == "out"
