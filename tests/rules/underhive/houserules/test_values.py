"""Loose spelling is forgiven, and a value that is wrong is told what it has to be."""

import pytest

from rules.underhive.houserules import values
from tests.rules.underhive.houserules.files import GUN, amend, faults

NINE = "for each of move, ws, bs, strength, toughness, wounds, initiative, attacks, leadership"
DAMAGE = 'a number or dice, such as "D6+1" or "2D6x10", that can only come to 1-20'


def test_case_spaces_quoted_numbers_and_other_names_for_sections_make_no_difference():
    loose = (
        '[Weapons.ZAP]\nName = " Zap "\nKIND = "Pistol"\nmodes = { Long = "12", strength = 3.0, damage = 1 }'
    )
    assert amend(loose).items["zap"] == amend(GUN).items["zap"]


@pytest.mark.parametrize(
    ("field", "value", "takes"),
    [
        ("items.lasgun.cost", "1.5", "a whole number from 0 to 10000"),
        ("items.lasgun.cost", "{ gold = 1 }", "a whole number from 0 to 10000"),
        ("items.lasgun.cost", "2027-01-01", "a whole number from 0 to 10000"),
        ("items.lasgun.natural", '"perhaps"', "true or false"),
        ("items.lasgun.text", "5", "text of up to 200 characters, in quotes"),
        ("items.lasgun.effects", "3", "a table"),
        ("items.lasgun.mends", "3", "one of the injuries"),
        ("items.lasgun.bonus", "{ ws = true }", f"-3 to 3 {NINE}: by name, or as a list of nine"),
        ("roles.juve.maxima", str([3] * 10), f"0 to 10 (move, 20) {NINE}: by name, or as a list of nine"),
        ("roles.juve.rank", '"boss"', "one of: juve, ganger, heavy, leader"),
        ("roles.juve.kit", str(["knife"] * 13), "a list of up to 12, each one of the items"),
        ("lands.slag.on_double", "1", "one of: scars, loses, sickens"),
        ("skills.firebolt.power.mode.blast", "7", "a number from 0 to 6"),
        ("skills.firebolt.power.mode.to_hit", "[1, 1, 1]", "a list of 2, each a whole number from -3 to 3"),
        ("skills.firebolt.power.mode.damage", '"lots"', DAMAGE),
        ("skills.firebolt.power.mode.damage", '""', DAMAGE),
        ("skills.firebolt.power.mode.damage", "true", DAMAGE),
        (
            "houses.esher.categories",
            "1",
            "a table that has, for each of juve, ganger, heavy, leader, "
            "a list of up to 12, each one of the categories",
        ),
    ],
)
def test_a_wrong_value_is_told_once_what_its_field_takes(field, value, takes):
    assert faults(f"{field} = {value}") == [f"{field}: This has to be {takes}."]


def test_a_value_in_a_list_is_counted_from_one():
    assert faults('roles.juve.mastery = [["agility", "dodge"], ["agility"]]') == [
        "roles.juve.mastery[2]: This has to be a pair: one of the categories, then one of the skills."
    ]
    assert faults('roles.juve.allies = [{ role = "juve" }]') == [
        "roles.juve.allies[1].price: This is missing."
    ]


@pytest.mark.parametrize(
    ("typed", "kept"), [("7", "7"), ("7.0", "7"), ('" 2 d 6 X 10 "', "2D6x10"), ('"d20"', "D20"), ('""', "")]
)
def test_an_amount_is_kept_as_the_book_writes_it(typed, kept):
    assert amend(f"items.sword.rare = {typed}").items["sword"].rare == kept


@pytest.mark.parametrize("dice", ["D1", "D21", "0D6", "D6x0"])
def test_dice_have_two_to_twenty_sides(dice):
    assert faults(f'lands.slag.income = "{dice}"') == [
        "lands.slag.income: Roll 1 to 9 dice, of 2 to 20 sides."
    ]


def test_an_empty_text_clears_a_field():
    cleared = amend('skills.firebolt.power = ""\nitems.bionic_eye.mends = ""')
    assert (cleared.skills["firebolt"].power, cleared.items["bionic_eye"].mends) == (None, "")


def test_a_class_may_use_a_kind_of_weapon_or_one_weapon_by_its_name():
    assert amend('roles.juve.uses = ["Melee", "Heavy stubber"]').roles["juve"].uses == (
        "melee",
        "heavy_stubber",
    )


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("skills.firebolt.power.long = 3", "Write mode.long = ..."),
        ("skills.firebolt.heals = true", "Write power.heals = ..."),
        ("items.sword.parries = 1", "Write effects.parries = ..."),
        ("roles.juve.ws = 3", "Write profile.ws = ..."),
        ("houses.esher.ws = 3", "Choose from: name, categories, forages, hardy."),
        ("houses.esher.categories.boss = []", "Choose from: juve, ganger, heavy, leader."),
        ("items.sword.effects.zzz = 1", "The download lists them."),
    ],
)
def test_a_field_in_the_wrong_place_is_shown_where_it_goes(text, advice):
    assert faults(text) == [f"{text.split()[0]}: There is no such field. {advice}"]


def test_up_to_sixteen_choices_are_listed():
    assert values.suggestion("?", "abcdefghijklmnop").endswith("n, o, p.")
    assert values.suggestion("?", "abcdefghijklmnopq") == "The download lists them."


def test_a_fault_quotes_forty_characters_at_most():
    quoted = "z" * 40
    assert faults(f"roles.juve.{'z' * 99} = 1")[0].startswith(f"roles.juve.{quoted}: ")
    assert f'no "{quoted}" among the items' in faults(f'roles.juve.kit = "{"z" * 99}"')[0]


def test_a_mode_may_be_named_with_a_sign_alone():
    assert amend('items.lasgun.modes = { name = "+", long = 8 }').items["lasgun"].modes[0].name == "+"
