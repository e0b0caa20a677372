"""House rules on each side of a limit, and what an entry does when its file says nothing."""

import tomllib

import pytest

from rules.errors import Refusal
from rules.underhive.catalogue import standard
from rules.underhive.houserules.amending import amended

ROW = '[[serious_injuries]]\nroll = "{}"\nresult = "{}"\n'


def amend(text):
    return amended(standard(), tomllib.loads(text))


def entry(section, *lines):
    return "\n".join([f"[{section}.novelty]", 'name = "Novelty"', *lines])


def weapon(mode, kind="pistol"):
    return entry("items", f'kind = "{kind}"', f"modes = [{{ {mode} }}]")


def event(*lines):
    return entry("events", *lines)


def land(*lines):
    return entry("lands", "to = 13", *lines)


def creature(*lines):
    return entry("roles", "profile = [4, 2, 0, 2, 1, 1, 1, 1, 4]", *lines)


@pytest.mark.parametrize(
    ("section", "text", "stated"),
    [
        ("items", entry("items"), {"kind": "gear", "save": 7, "hands": 1}),
        ("skills", entry("skills"), {}),
        ("injuries", entry("injuries"), {"from_count": 1}),
        ("lands", land(), {"to": 13, "income": "0"}),
        ("events", event("weight = 0"), {"from_turn": 1, "turns": 1, "falls_on": "everyone"}),
    ],
)
def test_an_entry_does_nothing_that_its_file_does_not_say(section, text, stated):
    made = vars(getattr(amend(text), section)["novelty"]).copy()
    assert not any(made.pop("bonus", ()))
    assert not getattr(made.pop("effects", None), "given", None)
    assert {name: value for name, value in made.items() if value} == {
        "key": "novelty",
        "name": "Novelty",
    } | stated


def test_a_mode_and_a_creature_have_only_what_their_file_says():
    [mode] = amend(weapon("long = 12")).items["novelty"].modes
    assert {name: it for name, it in vars(mode).items() if it} == {
        "long": 12,
        "to_hit": (0, 0),
        "damage": "1",
    }
    role = amend(creature()).roles["novelty"]
    assert not any(value for value in vars(role).values() if isinstance(value, int))


@pytest.mark.parametrize(
    ("make", "fine", "faulty", "field"),
    [
        (weapon, "short = 8, long = 8", "short = 9, long = 8", "short"),
        (weapon, "thrown = true", "strength = 3", "long"),
        (
            weapon,
            "long = 8, strength = 2, explodes = true",
            "long = 8, strength = 1, explodes = true",
            "explodes",
        ),
        (weapon, "long = 8, template = true", "long = 8, template = true, blast = 1", "template"),
        (weapon, "long = 8, blast = 3, lingers = true", "long = 8, blast = 3.5, lingers = true", "lingers"),
        (weapon, "long = 8, blast = 0.5, lingers = true", "long = 8, lingers = true", "lingers"),
        (weapon, "long = 8, blast = 0.5", "long = 8, blast = 0.4", "blast"),
        (weapon, 'long = 8, name = "a" }, { long = 8', "long = 8 }, { long = 9", "modes"),
        (weapon, "long = 8, to_hit = [1, -1]", "long = 8, to_hit = [1]", "to_hit"),
        (weapon, "long = 8, damage = 1", "long = 8, damage = 0", "damage"),
        (weapon, "long = 8, damage = 20", "long = 8, damage = 1.5", "damage"),
        (weapon, 'long = 8, damage = "d2"', 'long = 8, damage = "d1"', "damage"),
        (weapon, 'long = 8, damage = "D20"', 'long = 8, damage = "D20 + 1"', "damage"),
        (weapon, 'long = 8, damage = "3d3x2"', 'long = 8, damage = "2d6x2"', "damage"),
        (lambda mode: weapon(mode, "melee"), "wielded = true", "save_mod = -1", "strength"),
        (lambda mode: weapon(mode, "melee"), "strength = 4", "strength = 4, blast = 1", r"modes\[1\]"),
        (lambda line: entry("skills", line), 'power.on = "self"', 'power.on = "foe"', "long"),
        (
            lambda line: entry("skills", "power.mode = { long = 8, template = true }", line),
            'power.on = "foe"',
            'power.on = "self"',
            "template",
        ),
        (land, 'income = "2D6"\nmost_dice = 2', 'income = "2D6"\nmost_dice = 1', "most_dice"),
        (land, 'income = "D6"\nmost_dice = 1', "income = 10\nmost_dice = 1", "most_dice"),
        (land, 'spoils_on = 2\nspoils_to = "Slag"', "spoils_on = 2", "spoils_to"),
        (creature, 'skills = ["dodge"]', 'skills = ["dodge", "dodge"]', "skills"),
        (creature, f"kit = {['knife'] * 12}", f"kit = {['knife'] * 13}", "kit"),
        (creature, 'kit = "knife"', 'kit = ["knife", ""]', r"kit\[2\]"),
        (event, 'goal = "hold"\nsite = "open_ground"', 'goal = "hold"', "site"),
        (event, 'moves = true\nsite = "open_ground"', "moves = true", "site"),
        (event, 'uncovers = "slag"\nsite = "open_ground"', 'uncovers = "slag"', "site"),
        (event, 'hex_becomes = "hazard"\nsite = "open_ground"', 'hex_becomes = "hazard"', "site"),
        (event, 'goal = "beat"\nfalls_on = "leader"', 'goal = "beat"', "falls_on"),
        (event, 'site = "their_land"\nfalls_on = "leader"', 'site = "their_land"', "falls_on"),
        (event, 'goal = "rout"\nforce = "arbites"\nsite = "open_ground"', 'goal = "rout"', "force"),
        (event, "victims = 1\nbail = 5", "victims = 1", "victims"),
        (event, 'victims = 1\nailment = "spore_sickness"', "bail = 5", "victims"),
        *(
            (lambda line: event('falls_on = "leader"', *line.split(", ")), fine, faulty, field)
            for fine, faulty, field in (
                ('hex_becomes = "theirs", site = "beside_them"', 'hex_becomes = "theirs"', "hex_becomes"),
                ('moves = true, site = "their_land"', 'moves = true, hex_becomes = "hazard"', "hex_becomes"),
                (
                    'uncovers = "slag", site = "beside_them"',
                    'uncovers = "slag", site = "their_land"',
                    "uncovers",
                ),
            )
        ),
    ],
)
def test_each_side_of_a_limit(make, fine, faulty, field):
    amend(make(fine))
    with pytest.raises(Refusal, match=f"{field}: "):
        amend(make(faulty))


@pytest.mark.parametrize(
    ("fine", "faulty"),
    [
        (f'items.lasgun.name = "{"x" * 40}"', 'items.lasgun.name = "Las, gun"'),
        ('items.lasgun.name = "9"', 'items.lasgun.name = "?"'),
        ("items.knife.cost = 1", 'items.knife.kind = "pistol"\nitems.knife.modes = { long = 8 }'),
        ('advances = [{ roll = 2, stats = ["ws", "bs"] }]', 'advances = [{ roll = 2, stats = ["ws"] }]'),
        (
            "advances = [{ roll = 5, any_skill = true }]",
            'advances = [{ roll = 5, any_skill = true, stats = ["ws", "bs"] }]',
        ),
        (
            'absence = [{ roll = "1-12", habit = "rumors" }]',
            'absence = [{ roll = 13, habit = "rumors" }]',
        ),
        ('daemons = [{ roll = "1-6", role = "juve" }]', 'daemons = [{ roll = 7, role = "juve" }]'),
        ('advances = [{ roll = "2-12" }]', "advances = [{ roll = 1 }]"),
        (
            ROW.format("11-56", "multiple") + ROW.format("61-66", "survives"),
            ROW.format("11-61", "multiple") + ROW.format("62-66", "survives"),
        ),
    ],
)
def test_each_side_of_a_limit_on_a_standard_entry(fine, faulty):
    amend(fine)
    with pytest.raises(Refusal):
        amend(faulty)
