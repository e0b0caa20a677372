import json
import tomllib
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive import advancement, injuries, territory
from rules.underhive.catalogue import standard
from rules.underhive.houserules import consistency, records, shapes, values
from rules.underhive.houserules.amending import amended, validate_stored
from rules.underhive.houserules.removal_checks import removals_in_use
from rules.underhive.records import Territory
from rules.underhive.sector.records import Order, Orders
from tests.rules.underhive import builders
from tests.rules.underhive.builders import fighter, foe, gang, new_game, now, rolling, stats

GUN = '[items.zap]\nname = "Zap"\nkind = "pistol"\nmodes = [{ long = 12, strength = 3 }]\n'
RAT = '[roles.rat]\nname = "Rat"\nprofile = [4, 2, 0, 2, 2, 1, 3, 1, 4]\n'


def amend(text, catalogue=None):
    return amended(catalogue or standard(), tomllib.loads(text))


def game_with(text):
    game = new_game()
    records.adopt(game, records.write_down(amend(text)))
    return game


def test_every_standard_entry_is_within_the_limits(monkeypatch):
    """When this fails, a field of the catalogue needs a limit in its type."""
    file = shapes.whole(standard())
    top = values.Place({section: {key: key for key in file[section]} for section in shapes.SECTIONS})
    for section, kind in shapes.SECTIONS.items():
        for key, entry in file[section].items():
            values.record(kind, entry, top.at(section).at(key))
    monkeypatch.setattr(consistency, "_changed", lambda catalogue, section: list(getattr(catalogue, section)))
    assert top.faults + list(consistency.faults(standard())) == []


def test_a_change_touches_only_the_fields_that_it_names():
    lasgun = amend("[items.lasgun]\ncost = 30").items["lasgun"]
    assert lasgun == replace(standard().items["lasgun"], cost=30)
    assert standard().items["lasgun"].cost == 25


def test_only_the_departures_are_stored():
    changed = amend("[roles.leader]\nprofile.ws = 5\neffects.leads = false\ncost = 120")
    assert json.loads(records.write_down(changed)) == {
        "roles": {"leader": {"effects": {"leads": False}, "profile": {"ws": 5}}}
    }


def test_a_second_file_adds_to_the_first():
    assert amend(RAT, amend(GUN)).items["zap"].name == "Zap"


def test_a_new_class_keeps_the_usual_maxima_that_it_does_not_name():
    assert amend(RAT + "maxima.ws = 7").roles["rat"].maxima == (4, 7, 6, 4, 4, 3, 6, 3, 9)


def test_case_spaces_quoted_numbers_and_other_names_for_sections_make_no_difference():
    loose = (
        '[Weapons.ZAP]\nName = " Zap "\nKIND = "Pistol"\nmodes = { Long = "12", strength = 3.0, damage = 1 }'
    )
    assert amend(loose).items["zap"] == amend(GUN).items["zap"]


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
        (f'[items.mine]\nname = "{"x" * 41}"', "items.mine.name: This can have up to 40 characters"),
        (f'[items.{"x" * 25}]\nname = "X"', "A key starts with a letter, and has up to 24"),
        ('[items.pinned]\nname = "X"', "items.pinned: The marks have that key already"),
        ('[skills.strength]\nname = "X"', "skills.strength: That key has a meaning of its own"),
        (GUN.replace("3 }", '3, damage = "9D20" }'), "items.zap.modes[1].damage: 9D20 can come to 180"),
        (GUN.replace("3 }", '3, damage = "0D6" }'), "items.zap.modes[1].damage: Roll 1 to 9 dice"),
        (GUN.replace("3 }", '3, inflicts = "burnin" }'), '"burnin" among the marks. Did you mean burning?'),
        (RAT + 'splits_into = ["rat"]', "roles.rat.splits_into: A creature can give rise to 12"),
        (RAT + 'pistols = ["laspistol"]', "roles.rat.packages: Give both pistols and packages"),
        ('[roles.rat]\nname = "Rat"', "roles.rat.profile.toughness: This has to be at least 1"),
        ("[roles.juve]\nprofile = [1, 2]", "roles.juve.profile: This needs nine numbers"),
        ('[roles.ganger]\nrank = "juve"', "roles.ganger.rank: Promotions lead to this class"),
        ('[skills.x]\nname = "X"\npower.heals = true', "skills.x.power.on: This is missing"),
        (
            '[categories.agility]\nskills = ["dodge"]',
            "categories.agility.skills: This list has to have exactly 6",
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


@pytest.mark.parametrize(
    "hold",
    [
        lambda game: fighter(game, kit=["zap"]),
        lambda game: fighter(game, kit=["zap"], status="dead"),
        lambda game: gang(game, stash=("zap",)),
        lambda game: fighter(game, role="rat"),
        lambda game: game.put(Territory(game.new_id(), gang(game).id, "farm")),
    ],
)
def test_nothing_in_play_can_be_removed(hold):
    game = game_with(GUN + RAT + '[lands.farm]\nname = "Farm"\nto = 13')
    assert removals_in_use(game, standard()) == []
    hold(game)
    [obstacle] = removals_in_use(game, standard())
    assert "is in play" in obstacle


def test_a_word_that_only_looks_like_a_key_is_not_in_play():
    game = game_with(RAT.replace("roles.rat", "roles.scout") + GUN.replace("items.zap", "items.ganger"))
    vex = fighter(game)
    game.put(Orders(game.new_id(), 1, vex.gang, {vex.id: Order("scout", "D4")}, note="scout"))
    assert removals_in_use(game, standard()) == []
    fighter(game, "Nix", role="scout")
    assert ["roles.scout is in play" in each for each in removals_in_use(game, standard())] == [True]


def test_a_skill_earned_by_mastery_cannot_be_taken_away():
    game = new_game()
    fighter(game, role="death_cultist", skills=standard().categories["agility"].skills)
    assert removals_in_use(game, amend("roles.death_cultist.mastery = []")) == [
        "roles.death_cultist.mastery: A fighter would lose Perfect Agility."
    ]


def test_a_gun_in_a_battle_keeps_its_modes():
    game, fewer = new_game(), amend("items.shotgun.modes = [{ long = 18, strength = 4 }]")
    vex = fighter(game, kit=["shotgun"])
    assert removals_in_use(game, fewer) == []
    builders.battle(game, vex, foe(game))
    assert "items.shotgun is in a battle" in removals_in_use(game, fewer)[0]


def test_a_preview_does_not_show_what_gear_is_carried_in_a_battle():
    game = new_game()
    builders.battle(game, fighter(game, kit=["respirator"]), foe(game))
    assert removals_in_use(game, amend('items.respirator.kind = "ammo"')) == []


@pytest.mark.parametrize("forged", ["[]", "{", '{"roles":{"juve":{"splits_into":["juve"]}}}', '{"Items":{}}'])
def test_forged_rules_in_an_export_are_refused(forged):
    game = game_with(GUN + RAT + "[roles.leader]\neffects.leads = false")
    validate_stored(game)
    game.put(records.HouseRules(game.new_id(), forged))
    with pytest.raises(Refusal, match="can't accept"):
        validate_stored(game)


def test_a_campaign_finds_its_catalogue_without_building_it_again():
    game = game_with(GUN)
    assert records.catalogue_of(game) is game.catalogue
    assert records.catalogue_of(new_game()) is standard()
