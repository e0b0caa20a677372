import pytest

from tests.rules.underhive.houserules.files import amend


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
