"""House rules on each side of a limit, and what an entry does when its file says nothing."""

import pytest

from rules.dice import D66
from rules.errors import Refusal
from rules.underhive.catalogue import standard
from tests.rules.underhive.houserules.files import RAT, amend, creature, entry, event, faults, land, weapon

ROW = '[[serious_injuries]]\nroll = "{}"\nresult = "{}"\n'


def where(text):
    return [each.partition(": ")[0] for each in faults(text)]


def schools(count, group="psychic"):
    """Return a file of new categories, each with six powers of its own."""
    powers = [[f"p{school}_{face}" for face in range(6)] for school in range(count)]
    skills = (f'skills.{key} = {{ name = "{key}", power.on = "self" }}\n' for each in powers for key in each)
    lists = (
        f'categories.s{n} = {{ name = "S{n}", group = "{group}", skills = {it} }}\n'
        for n, it in enumerate(powers)
    )
    return "".join([*skills, *lists])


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


def test_a_name_is_not_another_entrys_key_nor_its_key_anothers_name():
    assert where('items.novelty.name = "Smoke"') == ["items.novelty.name"]
    assert where('items.one.name = "Two"\nitems.two.name = "Three"') == ["items.one.name", "items.two.name"]


def test_a_name_is_checked_after_an_entry_that_keeps_its_own():
    assert where('items.knife.cost = 1\nitems.novelty.name = "A; B"') == ["items.novelty.name"]


def test_only_a_weapon_has_modes():
    assert "Only a weapon has modes" in faults(weapon("long = 8", "gear"))[0]


def test_a_powers_mode_is_held_to_the_rules_of_a_weapons():
    assert where("skills.firebolt.power.mode.blast = 0.1") == ["skills.firebolt.power.mode.blast"]


def test_a_thrown_template_still_needs_its_length():
    assert where(weapon("thrown = true, template = true")) == ["items.novelty.modes[1].template"]


def test_the_six_skills_of_a_category_differ():
    skills = ["catfall", "dodge", "jump_back", "leap", "sprint", "sprint"]
    assert where(f"categories.agility.skills = {skills}") == ["categories.agility.skills"]


def test_a_campaign_has_twenty_five_categories():
    def categories(count):
        skills, new = list(standard().categories["agility"].skills), count - len(standard().categories)
        return "".join(f'categories.c{n} = {{ name = "C{n}", skills = {skills} }}\n' for n in range(new))

    amend(categories(25))
    assert where(categories(26)) == ["categories"]


def test_a_choice_of_pistols_holds_only_pistols():
    assert where('roles.enforcer.pistols = ["laspistol", "lasgun"]') == ["roles.enforcer.pistols"]


def test_a_creature_gives_rise_to_twelve_others_in_all():
    """Three broods, and three Juves from each."""
    brood = RAT + 'splits_into = ["juve", "juve", "juve"]\n'
    amend(brood + creature('splits_into = ["rat", "rat", "rat"]'))
    grandchild = '\n[roles.scum]\nsplits_into = ["novelty"]'
    assert where(brood + creature('splits_into = ["rat", "rat", "rat"]') + grandchild) == [
        "roles.scum.splits_into"
    ]


def test_a_playable_class_has_up_to_four_categories_of_powers():
    def psyker(count):
        return schools(count) + creature(
            "playable = true", 'skills = "p0_0"', f"categories = {[f's{n}' for n in range(count)]}"
        )

    amend(psyker(4))
    assert where(psyker(5)) == ["roles.novelty.categories"]


def test_no_power_is_in_two_categories_of_a_class():
    skills = list(standard().categories["pyromancy"].skills)
    assert where(f"categories.telepathy.skills = {skills}") == ["roles.psyker.categories"]


@pytest.mark.parametrize(
    ("skills", "wrong"),
    [(["dodge", "blur"], [1]), (["firebolt", "dodge", "blur"], [2]), (["blur", "firebolt"], [1, 2])],
)
def test_a_psykers_first_skill_is_a_power_and_her_second_a_minor_one(skills, wrong):
    found = faults(f"roles.psyker.skills = {skills}")
    assert [each.partition(" has")[0] for each in found] == [f"roles.psyker.skills: Skill {n}" for n in wrong]


def test_a_class_offers_three_choices_at_most():
    amend('roles.psyker.allies = { role = "juve", price = 1 }')
    assert where('[roles.psyker]\npistols = "laspistol"\npackages = { name = "Club", kit = "club" }') == [
        "roles.psyker"
    ]


def test_a_house_teaches_a_rank_each_category_once():
    assert where('houses.esher.categories.juve = ["agility", "agility"]') == ["houses.esher.categories.juve"]


def test_twenty_five_territories_fit_on_the_table_besides_green_hivers():
    ends = {each.to for each in standard().lands.values()} - {0}
    free = [roll for roll in D66 if roll not in ends]

    def lands(count):
        return "".join(
            f'lands.l{to} = {{ name = "L{to}", to = {to} }}\n' for to in free[: count - len(ends) + 1]
        )

    amend(lands(25))
    assert where(lands(26)) == ["lands"]


def test_the_table_needs_one_territory_besides_green_hivers():
    def only(*keys):
        return "".join(f"lands.{key}.to = 0\n" for key in standard().lands if key not in keys)

    amend(only("green_hivers", "slag"))
    assert where(only("green_hivers")) == ["lands"]


@pytest.mark.parametrize("line", ['goal = "hold"', 'force = "arbites"', "moves = true"])
def test_a_hazard_holds_no_prize_or_force_and_stays_put(line):
    amend(event('site = "open_ground"', 'hex_becomes = "unowned"', line))
    assert where(event('site = "open_ground"', 'hex_becomes = "hazard"', line)) == [
        "events.novelty.hex_becomes"
    ]


def test_a_force_needs_a_hex_and_green_hivers_cannot_be_uncovered():
    assert where(event('force = "arbites"')) == ["events.novelty.site"]
    assert where(event('site = "open_ground"', 'uncovers = "green_hivers"')) == ["events.novelty.uncovers"]
