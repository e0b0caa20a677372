import pytest
from annotated_types import Interval

from rules.underhive import catalogue, effects
from rules.underhive.catalogue import Card, Item, Land, Mode, Role, Wound
from rules.underhive.houserules.hints import unwrap
from rules.underhive.houserules.shapes import TABLES, fields_of
from tests.rules.underhive.houserules.files import amend, creature, entry, event, faults, land, weapon


def limit(kind, name):
    return unwrap(fields_of(kind)[name].type)[1]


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
    ("kind", "names", "least", "most"),
    [
        (Mode, "short long", 0, 100),
        (Mode, "strength", 0, 10),
        (Mode, "save_mod", -6, 0),
        (Mode, "ammo", 0, 7),
        (Mode, "sustained", 0, 3),
        (Mode, "blast", 0, 6),
        (Item, "cost", 0, 10_000),
        (Item, "save", 2, 7),
        (Item, "hands", 1, 2),
        (Item, "gun_percent", 0, 500),
        (Wound, "from_count", 1, 6),
        (Role, "xp", 0, 400),
        (Role, "free_advances", 0, 10),
        (Role, "most", 0, 200),
        (Land, "to", 0, 66),
        (Land, "most_dice spoils_on", 0, 6),
        (Card, "from_turn", 1, 100),
        (Card, "turns", 1, 6),
        (Card, "income_percent price_percent", -90, 200),
        (effects.Effects, "dodge ward aura tough_hide", 0, 5),
        (effects.Effects, "to_hit hard_to_hit melee_initiative ammo_bonus", -3, 3),
    ],
)
def test_the_numbers_that_a_stored_house_rule_may_hold(kind, names, least, most):
    """These are promises: a narrower limit would keep a campaign from loading."""
    assert {limit(kind, name) for name in names.split()} == {Interval(ge=least, le=most)}


@pytest.mark.parametrize(
    ("kind", "longest"),
    [
        (Item, {"name": 40, "text": 200, "modes": 6}),
        (Mode, {"name": 20, "resist": 3}),
        (catalogue.Package, {"name": 60, "kit": 12}),
        (Role, {"uses": 30, "may_buy": 100, "followers": 6, "splits_into": 3}),
        (Card, {"headline": 80, "volunteers": 3, "items": 3}),
        (catalogue.AdvanceRow, {"stats": 2}),
    ],
)
def test_the_longest_texts_and_lists_that_it_may_hold(kind, longest):
    assert {name: limit(kind, name).max_length for name in longest} == longest


def test_what_its_dice_may_come_to():
    amounts = [
        (Mode, "damage"),
        (catalogue.DaemonRow, "count"),
        (Item, "rare"),
        (Land, "income"),
        (Role, "hired_xp"),
    ]
    assert [limit(*each) for each in amounts] == [(1, 20), (1, 12), (0, 2000), (0, 2000), (0, 400)]


@pytest.mark.parametrize(
    ("field", "fine", "faulty"),
    [
        ("bonus.ws", 3, 4),
        ("bonus.ws", -3, -4),
        ("profile.move", 20, 21),
        ("maxima.bs", 10, 11),
        ("profile.bs", 0, -1),
    ],
)
def test_a_bonus_is_up_to_three_either_way_and_a_characteristic_up_to_its_highest(field, fine, faulty):
    amend(f"roles.juve.{field} = {fine}")
    assert faults(f"roles.juve.{field} = {faulty}")[0].startswith(f"roles.juve.{field.split('.')[0]}: ")


def test_a_house_a_power_and_a_package_do_nothing_that_their_file_does_not_say():
    made = catalogue.House("key", "Name", {}), catalogue.Power("self"), catalogue.Package("Name", ())
    assert not any(value is True for each in made for value in vars(each).values())


def test_a_card_has_a_weight_of_two_unless_it_says_otherwise():
    assert Card("key", "Name").weight == 2


def test_each_table_has_a_row_for_every_result_of_its_dice():
    rolls = {name: (kind.rolls[0], kind.rolls[-1], len(kind.rolls)) for name, kind in TABLES.items()}
    d66 = 11, 66, 36
    assert rolls == {
        "rare_trade": d66,
        "serious_injuries": d66,
        "advances": (2, 12, 11),
        "daemons": (1, 6, 6),
        "absence": (1, 12, 12),
    }


def test_a_table_is_rolled_on_with_one_die_unless_it_takes_more():
    rows = catalogue.standard().daemons
    assert (catalogue.chart(rows).count, catalogue.chart(rows, count=2).count) == (1, 2)


def test_blasts_and_templates_are_areas_and_only_strength_wounds():
    modes = Mode(blast=1), Mode(template=True), Mode(strength=1), Mode(wielded=True)
    assert [(each.area, each.can_wound) for each in modes] == [(True, False)] * 2 + [(False, True)] * 2


def test_a_class_has_the_usual_maxima_unless_it_says_otherwise():
    assert Role("key", "Name").maxima == (4, 6, 6, 4, 4, 3, 6, 3, 9)
