from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive import advancement, injuries, territory
from rules.underhive.catalogue import standard
from rules.underhive.houserules import consistency, records, shapes, values
from rules.underhive.houserules.amending import amended, validate_stored
from tests.rules.underhive.builders import fighter, new_game, now, rolling, stats
from tests.rules.underhive.houserules.files import GUN, RAT, amend, faults, game_with


def test_every_standard_entry_is_within_the_limits(monkeypatch):
    """When this fails, a field of the catalogue needs a limit in its type."""
    file = shapes.whole(standard())
    top = values.Place({section: {key: key for key in file[section]} for section in shapes.SECTIONS})
    for section, kind in shapes.SECTIONS.items():
        for key, entry in file[section].items():
            values.read(kind, entry, top.at(section).at(key), {"key": key})
    monkeypatch.setattr(consistency, "_changed", lambda catalogue, section: list(getattr(catalogue, section)))
    assert top.faults + list(consistency.faults(standard())) == []


def test_a_change_touches_only_the_fields_that_it_names():
    lasgun = amend("[items.lasgun]\ncost = 30").items["lasgun"]
    assert lasgun == replace(standard().items["lasgun"], cost=30)
    assert standard().items["lasgun"].cost == 25


def test_a_second_file_adds_to_the_first():
    assert amend(RAT, amend(GUN)).items["zap"].name == "Zap"


def test_a_new_class_keeps_the_usual_maxima_that_it_does_not_name():
    assert amend(RAT + "maxima.ws = 7").roles["rat"].maxima == (4, 7, 6, 4, 4, 3, 6, 3, 9)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[itmes.a]", "itmes: There is no such section. Did you mean items?"),
        ("[items]\ncost = 3", "items.cost: A field has to be inside an entry"),
        ("[[items]]\ncost = 3", "items: Give each entry a table of its own"),
        ("[items.lasgun]\ncots = 3", "items.lasgun.cots: There is no such field. Did you mean cost?"),
        ("[items.lasgun]\nstrength = 4", "items.lasgun.strength: There is no such field. Write modes = "),
        ("[items.lasgun]\ncost = -1", "items.lasgun.cost: This has to be a whole number from 0 to 10000"),
        ("[items.lasgun]\ncost = true", "items.lasgun.cost: This has to be a whole number"),
        ("[items.lasgun]\ncost = nan", "items.lasgun.cost: This has to be a whole number"),
        ("[items.lasgun]\ncost = 1\nCost = 2", "items.lasgun.Cost: This is given twice"),
        ("[items.lasgun]\nmodes = [{ strength = 4 }]", "items.lasgun.modes[1].long: Give a range"),
        ("[items.lasgun]\nmodes = []", "items.lasgun.modes: A weapon needs at least one mode"),
        ("[items.lasgun]\nremove = true", "items.lasgun.remove: A standard entry can be changed or reset"),
        ("[items.knife]\nhands = 2", "items.knife.kind: Everyone falls back on the knife"),
        ("[items.lasgnu]\ncost = 3", "items.lasgnu.name: This is missing"),
        ('[items.mine]\nname = "LASGUN"', "items.mine.name: Players couldn't tell this from items.lasgun"),
        (f'[items.mine]\nname = "{"x" * 41}"', "items.mine.name: This has to be text of up to 40 characters"),
        (f'[items.{"x" * 25}]\nname = "X"', "A key starts with a letter, and has up to 24"),
        ('[items.pinned]\nname = "X"', "items.pinned: The marks have that key already"),
        ('[skills.strength]\nname = "X"', "skills.strength: That key has a meaning of its own"),
        (
            GUN.replace("3 }", '3, damage = "9D20" }'),
            "items.zap.modes[1].damage: This has to be a number or dice",
        ),
        (GUN.replace("3 }", '3, damage = "0D6" }'), "items.zap.modes[1].damage: Roll 1 to 9 dice"),
        (GUN.replace("3 }", '3, inflicts = "burnin" }'), '"burnin" among the marks. Did you mean burning?'),
        (RAT + 'splits_into = ["rat"]', "roles.rat.splits_into: A creature can give rise to 12"),
        (RAT + 'pistols = ["laspistol"]', "roles.rat.packages: Give both pistols and packages"),
        ('[roles.rat]\nname = "Rat"', "roles.rat.profile.toughness: This has to be at least 1"),
        ("[roles.juve]\nprofile = [1, 2]", "roles.juve.profile: This has to be 0 to 10 (move, 20) for each"),
        ('[roles.ganger]\nrank = "juve"', "roles.ganger.rank: Promotions lead to this class"),
        ('[skills.x]\nname = "X"\npower.heals = true', "skills.x.power.on: This is missing"),
        (
            '[categories.agility]\nskills = ["dodge"]',
            "categories.agility.skills: This has to be a list of 6, each one of the skills",
        ),
        ('[houses.x]\nname = "X"\ncategories.juve = ["agility"]', "houses.x.categories.ganger: List"),
        ("[lands.green_hivers]\nto = 0", "lands: One territory has to have to = 66"),
        ("[lands.settlement]\nrecruits = false", "lands: One territory has to keep recruits = true"),
        ("[lands.slag]\nto = 16", "lands.slag.to: lands.old_ruins ends at 16 too"),
        ("[lands.slag]\nto = 19", "lands.slag.to: Give the last D66 result"),
        ('[[rare_trade]]\nroll = 11\nitems = ["lasgun"]', "items.lasgun.rare: This is on rare_trade at 11"),
        ('[[rare_trade]]\nroll = 11\nitems = ["flak", "mesh"]', "rare_trade, roll 11, items: List one item"),
        ('[[serious_injuries]]\nroll = 17\nresult = "dead"', "serious_injuries[1].roll: Give a result"),
        ('[[serious_injuries]]\nroll = "11-66"\nresult = "multiple"', "Multiple Injuries needs 6 rolls"),
        ('advances = [{ roll = "2-5" }, { roll = 5 }]', "advances[2].roll: An earlier row has 5 too"),
    ],
)
def test_a_fault_names_its_entry_and_field(text, fault):
    with pytest.raises(Refusal) as refusal:
        amend(text)
    assert fault in str(refusal.value)


def test_every_fault_is_listed_at_once():
    with pytest.raises(Refusal, match=r"(?s)items.lasgun.cost.*items.sword.kind"):
        amend('[items.lasgun]\ncost = "dear"\n[items.sword]\nkind = "spoon"')


def test_an_entry_that_another_names_cannot_be_removed():
    with pytest.raises(Refusal, match=r'roles.rat.kit\[1\]: There is no "zap"'):
        amend("[items.zap]\nremove = true", amend(GUN + RAT + 'kit = ["zap"]'))


def test_reset_and_remove_lead_back_to_the_standard():
    changed = amend(GUN + "[items.lasgun]\ncost = 1")
    assert records.write_down(amend("items.zap.remove = true\nitems.lasgun.reset = true", changed)) == "{}"


@pytest.mark.parametrize(("faces", "status"), [((1, 3), "dead"), ((1, 4), "active"), ((1, 6), "active")])
def test_a_row_takes_over_only_its_own_rolls(faces, status):
    game = game_with('[[serious_injuries]]\nroll = "14-16"\nresult = "recovery"')
    vex = fighter(game)
    with rolling(game, *faces):
        injuries.roll(game, injuries.Casualty(vex.id, None, story=False))
    assert now(game, vex).status == status


def test_a_changed_advance_is_rolled():
    game = game_with('[[advances]]\nroll = 12\nstats = ["wounds", "ws"]')
    vex = fighter(game, xp=31)
    with rolling(game, 6, 6, 1):
        advancement.advance(game, vex)
    assert stats(game, vex).wounds == 2


@pytest.mark.parametrize(("units", "land"), [(1, "chem_pit"), (2, "farm"), (3, "farm"), (4, "old_ruins")])
def test_a_new_territory_takes_the_results_up_to_its_own(units, land):
    game = game_with('[lands.farm]\nname = "Farm"\nto = 13')
    with rolling(game, 1, units):
        assert territory.roll_land(game).key == land


def test_bonuses_stop_at_ten_however_they_pile_up():
    keys = [f"charm_{number}" for number in range(9)]
    game = game_with("".join(f'[items.{key}]\nname = "{key}"\nbonus.attacks = 3\n' for key in keys))
    assert stats(game, fighter(game, kit=keys)).attacks == 10


@pytest.mark.parametrize("forged", ["[]", "{", '{"roles":{"juve":{"splits_into":["juve"]}}}', '{"Items":{}}'])
def test_forged_rules_in_an_export_are_refused(forged):
    game = game_with(GUN + RAT + "[roles.leader]\neffects.leads = false")
    validate_stored(game)
    game.put(records.HouseRules(game.new_id(), forged))
    with pytest.raises(Refusal, match="can't accept"):
        validate_stored(game)


def test_a_refusal_lists_twelve_faults_and_counts_the_rest():
    twelve, fourteen = (faults("".join(f"items.sword.z{n} = 1\n" for n in range(it))) for it in (12, 14))
    assert (len(twelve), fourteen) == (12, [*twelve, "And 2 more."])


def test_a_key_has_up_to_twenty_four_characters():
    assert "x" * 24 in amend(f'items.{"x" * 24}.name = "X"').items


def test_an_entry_is_given_once_whatever_its_section_is_called():
    assert faults("items.sword.cost = 1\nweapons.sword.cost = 2") == ["weapons.sword: This is given twice."]


def test_a_section_holds_three_hundred_entries():
    def marks(count):
        return "".join(f'marks.m{n}.name = "M {n}"\n' for n in range(count - len(standard().marks)))

    assert len(amend(marks(300)).marks) == 300
    assert faults(marks(301)) == [
        "marks: A campaign can have up to 300 of these, the standard ones included."
    ]


def test_an_entry_that_is_as_it_was_does_not_hide_a_change_after_it():
    file = shapes.whole(standard())
    file["items"]["sword"]["cost"] = 11
    assert shapes.differing(standard(), amended(standard(), file)) == ["items.sword"]


def test_a_reset_entry_takes_the_other_changes_of_its_file():
    changed = amend(
        "items.club.cost = 1\nitems.sword = { reset = true, text = 'Sharp.' }", amend("items.sword.cost = 1")
    )
    assert changed.items["sword"] == replace(standard().items["sword"], text="Sharp.")


def test_remove_set_to_false_removes_nothing():
    assert "zap" in amend("items.zap.remove = false", amend(GUN)).items


def test_a_table_that_names_an_entry_keeps_it_from_being_removed():
    haunted = amend(RAT + '[[daemons]]\nroll = 1\nrole = "rat"')
    assert faults("roles.rat.remove = true", haunted)[0].startswith('daemons[1].role: There is no "rat"')


@pytest.mark.parametrize("roll", ["0", "7", "2.5", '"3-2"', '"0-2"', '"5-7"', '"one"', "true"])
def test_a_row_names_results_that_its_dice_can_show(roll):
    assert faults(f'daemons = [{{ roll = {roll}, role = "juve" }}]') == [
        'daemons[1].roll: Give a result that the dice can show, such as 6, or a range, such as "1-6".'
    ]


def test_each_row_is_a_table():
    assert faults("daemons = [1, 2]") == [
        f"daemons[{row}]: Give each row a table of its own, under a line [[daemons]]." for row in (1, 2)
    ]


def test_a_row_past_the_last_result_is_not_ignored():
    rows = "".join(f'[[daemons]]\nroll = {roll}\nrole = "juve"\n' for roll in (1, 2, 3, 4, 5, 6, 6, 6))
    assert faults(rows) == ["daemons[7].roll: An earlier row has 6 too."]


def test_rules_in_an_export_are_held_to_the_size_of_an_upload():
    game = new_game()
    records.adopt(game, "{}".ljust(100_000))
    validate_stored(game)
    records.adopt(game, "{}".ljust(100_001))
    with pytest.raises(Refusal, match="can't accept"):
        validate_stored(game)


def test_a_row_is_held_to_its_fields_like_an_entry():
    assert faults("daemons = [{ roll = 1 }]") == ["daemons[1].role: This is missing."]


@pytest.mark.parametrize("roll", ["3", "3.0", '"3"', '"3 - 3"'])
def test_a_row_may_be_for_one_result(roll):
    daemons = shapes.by_roll(amend(f'daemons = [{{ roll = {roll}, role = "juve" }}]').daemons)
    assert [face for face, row in daemons.items() if row["role"] == "juve"] == [3]
