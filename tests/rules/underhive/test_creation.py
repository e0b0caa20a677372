from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.underhive import advancement, creation, gangs, trading
from rules.underhive.catalogue import WEAPONS
from rules.underhive.creation import Finished, OptionTaken
from rules.underhive.profiles import can_use, profile, trained
from rules.underhive.records import Fighter, Territory
from tests.rules.underhive.builders import (
    battle,
    change,
    fighter,
    foe,
    gang,
    now,
    rolling,
    stats,
    told,
)

# A Leader rolls her base, and a Half-Genestealer her Mutation.
DICE = {"leader": (2, 1), "half_genestealer": (1,)}
GANGER_LIST = "knife sword chain club autopistol laspistol stub_gun autogun lasgun shotgun frag krak"


def create(game, role, *faces, name="Vex"):
    with rolling(game, *(faces or DICE.get(role, ()))):
        return creation.create(game, gang(game), game.catalogue.roles[role], gang(game).boss, name)


def allies(game, patron):
    return [each for each in game.all(Fighter) if each.patron == patron.id]


@pytest.mark.parametrize(
    ("role", "line", "credits", "xp", "next_at", "kit"),
    [
        ("leader", (4, 4, 4, 3, 3, 1, 4, 1, 8), 80, 66, 81, "knife"),
        ("ganger", (4, 3, 3, 3, 3, 1, 3, 1, 7), 150, 26, 31, "knife"),
        ("experienced_ganger", (4, 2, 2, 3, 3, 1, 3, 1, 6), 150, 26, 31, "knife"),
        ("heavy", (4, 3, 3, 3, 3, 1, 3, 1, 7), 140, 66, 81, "knife"),
        ("psyker", (4, 2, 2, 3, 3, 1, 4, 1, 7), 100, 26, 31, "knife"),
        ("half_genestealer", (6, 4, 2, 3, 4, 1, 4, 1, 7), 120, 26, 31, "claw claw"),
        ("death_cultist", (4, 4, 3, 3, 3, 1, 4, 1, 8), 100, 66, 81, "sword knife"),
        ("juve", (4, 2, 2, 3, 3, 1, 3, 1, 6), 25, 0, 6, "knife"),
    ],
)
def test_a_class_starts_with_its_profile_credits_experience_and_kit(
    game, role, line, credits, xp, next_at, kit
):
    vex = create(game, role)
    assert (stats(game, vex), vex.credits, vex.xp, vex.kit) == (line, credits, xp, tuple(kit.split()))
    assert advancement.next_threshold(vex) == next_at


@pytest.mark.parametrize(
    ("role", "weapons"),
    [
        ("leader", f"{GANGER_LIST} chainsword plasma_pistol boltgun plasma_gun flamer"),
        ("ganger", GANGER_LIST),
        ("experienced_ganger", GANGER_LIST),
        ("heavy", f"{GANGER_LIST} plasma_gun flamer heavy_stubber"),
        ("enforcer", ""),
        ("psyker", "knife sword chain club autopistol laspistol frag krak"),
        ("half_genestealer", "sword axe club autopistol laspistol stub_gun autogun shotgun lasgun"),
        (
            "death_cultist",
            "sword axe club knife chain power_sword autopistol laspistol stub_gun needle_pistol "
            "autogun shotgun lasgun boltgun frag choke smoke",
        ),
    ],
)
def test_a_class_may_start_with_only_its_listed_weapons(game, role, weapons):
    wares = trading.wares(game, create(game, role))
    assert {ware.item.key for ware in wares if ware.item.kind in WEAPONS} == set(weapons.split())


@pytest.mark.parametrize(
    ("role", "kinds"),
    [
        ("leader", "melee pistol basic special grenade"),
        ("ganger", "melee pistol basic grenade"),
        ("experienced_ganger", "melee pistol basic grenade"),
        ("heavy", "melee pistol basic special grenade heavy"),
        ("enforcer", "melee pistol basic special grenade"),
        ("psyker", "melee pistol grenade"),
        ("half_genestealer", "melee pistol basic"),
        ("death_cultist", "melee pistol basic grenade"),
        ("juve", "melee pistol grenade"),
    ],
)
def test_a_class_can_use_only_its_kinds_of_weapon(game, role, kinds):
    vex = create(game, role)
    samples = [
        game.catalogue.items[key] for key in ("sword", "stub_gun", "lasgun", "flamer", "frag", "lascannon")
    ]
    assert [item.kind for item in samples if can_use(vex, item, game.catalogue)] == kinds.split()


@pytest.mark.parametrize(
    ("role", "categories"),
    [
        ("leader", "agility combat ferocity shooting stealth technology"),
        ("ganger", "agility combat stealth"),
        ("experienced_ganger", "agility combat stealth"),
        ("heavy", "agility muscle shooting technology"),
        ("enforcer", "combat ferocity muscle shooting stealth"),
        ("psyker", "agility combat stealth pyromancy telepathy telekinesis minor"),
        ("half_genestealer", "stealth agility ferocity combat mutation"),
        ("death_cultist", "stealth agility ferocity combat"),
    ],
)
def test_an_esher_class_learns_from_its_listed_categories(game, role, categories):
    assert set(advancement.categories(game, create(game, role))) == set(categories.split())


@pytest.mark.parametrize(
    ("house", "row"),
    [
        ("cawdor", "C F, A C F, F M Sh T, A C F M Sh T"),
        ("esher", "A C, A C St, A M Sh T, A C F Sh St T"),
        ("delaque", "Sh St, A Sh St, M Sh St T, A C F Sh St T"),
        ("goliath", "F M, C F M, C M Sh T, C F M Sh St T"),
        ("orlock", "F Sh, C F Sh, C M Sh T, A C F Sh St T"),
        ("van_saar", "Sh T, C Sh T, C M Sh T, A C F Sh St T"),
    ],
)
def test_a_house_teaches_each_rank_its_own_categories(game, house, row):
    ranks = [
        fighter(game, role=role, of=gang(game, house=house)) for role in ("juve", "ganger", "heavy", "leader")
    ]
    taught = [sorted(advancement.categories(game, each)) for each in ranks]
    assert ", ".join(" ".join(key[: 1 + (key[0] == "s")].title() for key in keys) for keys in taught) == row


def test_a_leader_brings_two_juves_with_knives_and_a_base(game):
    vex = create(game, "leader", 3, 3)
    assert [(each.role, each.kit, each.player) for each in allies(game, vex)] == [
        ("juve", ("knife",), vex.player)
    ] * 2
    assert [each.kind for each in game.all(Territory)] == ["settlement"]


def test_a_heavys_workshop_is_not_a_territory(game):
    create(game, "heavy")
    assert not game.all(Territory)


def test_a_gang_has_room_for_one_leader(game):
    create(game, "leader")
    with pytest.raises(Refusal, match="another Gang Leader"):
        create(game, "leader", name="Mara")


def test_a_hired_gang_takes_no_characters(game):
    gang(game, hired=True)
    with pytest.raises(Refusal, match="/gang hire"):
        create(game, "ganger")


def test_a_name_that_differs_only_by_a_phones_apostrophe_is_taken(game):
    create(game, "ganger", name="Kal'ra")
    with pytest.raises(Refusal, match="taken"):
        create(game, "ganger", name="kal’ra")


@pytest.mark.parametrize("role", ["ganger", "experienced_ganger"])
def test_a_ganger_may_pay_35_credits_for_one_juve(game, role):
    vex = create(game, role)
    creation.take_ally(game, vex, "juve")
    assert (now(game, vex).credits, [each.role for each in allies(game, vex)]) == (115, ["juve"])
    with pytest.raises(Refusal, match="can't take that ally"):
        creation.take_ally(game, now(game, vex), "juve")


def test_an_enforcer_is_issued_her_kit_and_skills_and_no_credits(game):
    vex = create(game, "enforcer")
    assert trained(vex, game.catalogue) == (4, 3, 3, 3, 3, 1, 3, 1, 7)
    assert (vex.credits, vex.xp, vex.skills) == (0, 26, ("specialist", "nerves_of_steel"))
    assert {"knife", "bolt_pistol", "choke", "carapace", "photo_visor", "infra_goggles", "respirator"} < set(
        vex.kit
    )
    assert can_use(vex, game.catalogue.items["heavy_stubber"], game.catalogue)


def test_an_enforcer_holds_one_pistol_and_exactly_one_package_however_often_she_changes(game):
    vex, found = create(game, "enforcer"), set()
    creation.issue(game, vex, pistol="plasma_pistol")
    for package in range(len(game.catalogue.roles["enforcer"].packages)):
        creation.issue(game, now(game, vex), package=package)
        if creation.issued(now(game, vex), game.catalogue)[0] == "bolt_pistol":
            creation.issue(game, now(game, vex), pistol="plasma_pistol")
        found.add(" ".join(now(game, vex).kit[6:]))
    alone = [
        "heavy_stubber",
        "plasma_gun",
        "flamer",
        "boltgun",
        "shotgun",
        "power_maul",
        "suppression_shield",
    ]
    lines = [*alone, "grenade_launcher frag krak", "melta_bombs photon_flash"]
    assert found == {f"plasma_pistol {line}" for line in lines} | {"power_maul suppression_shield"}


@pytest.mark.parametrize("wish", [{"pistol": "needle_pistol"}, {"package": 10}, {"package": -1}])
def test_an_enforcer_gets_nothing_that_is_not_on_her_list(game, wish):
    with pytest.raises(Refusal, match="isn't on offer"):
        creation.issue(game, create(game, "enforcer"), **wish)


def test_a_psyker_chooses_one_power_and_one_minor_power(game):
    vex = create(game, "psyker")
    for power in ("dread", "blur", "crush"):
        creation.choose_power(game, now(game, vex), power)
    assert now(game, vex).skills == ("crush", "blur")


def test_a_psyker_has_three_schools_of_six_powers_and_six_minor_ones_to_choose_from(game):
    psyker = game.catalogue.roles["psyker"]
    major, minor = (creation.powers_on_offer(psyker, game.catalogue, group) for group in ("psychic", "minor"))
    assert (len(major), len(minor)) == (18, 6)
    assert all(game.catalogue.skills[key].power for key in major + minor)


@pytest.mark.parametrize(("role", "power"), [("ganger", "dread"), ("psyker", "dodge")])
def test_only_a_psyker_chooses_and_only_among_powers(game, role, power):
    with pytest.raises(Refusal, match="isn't on offer"):
        creation.choose_power(game, create(game, role), power)


def test_each_face_gives_a_half_genestealer_a_different_mutation(game):
    rolled = {create(game, "half_genestealer", face, name=f"Hybrid {face}").skills for face in range(1, 7)}
    assert len(rolled) == 6
    assert all(len(skills) == 1 for skills in rolled)


@pytest.mark.parametrize(
    "taken",
    [[("half_genestealer", 1), ("half_genestealer", 2)], [("genestealer",)], [("primarch", 1)]],
)
def test_100_credits_bring_two_of_the_brood_or_one_great_ally(game, taken):
    vex = create(game, "half_genestealer")
    for role, *mutation in taken:
        with rolling(game, *mutation):
            creation.take_ally(game, now(game, vex), role)
    assert (now(game, vex).credits, len(allies(game, vex))) == (20, len(taken))
    assert not creation.allies_on_offer(game, now(game, vex))


@pytest.mark.parametrize("count", [5, 6])
def test_all_six_mutations_bring_brood_telepathy_and_the_shadow_in_the_warp(game, count):
    vex = fighter(game, role="half_genestealer", skills=game.catalogue.categories["mutation"].skills[:count])
    effects = profile(vex, game.catalogue).effects
    assert effects.brood_telepathy == effects.shadow_in_the_warp == (count == 6)


def test_a_death_cultist_starts_as_an_infiltrator(game):
    assert create(game, "death_cultist").skills == ("infiltration",)


@pytest.mark.parametrize(
    ("role", "credits", "xp", "advances"),
    [("ganger", 150, 176, 9), ("leader", 80, 146, 4), ("ganger", 4, 30, 0), ("experienced_ganger", 5, 31, 5)],
)
def test_credits_buy_experience_one_for_one(game, role, credits, xp, advances):
    vex = create(game, role)
    creation.buy_xp(game, vex, credits)
    assert (now(game, vex).xp, now(game, vex).credits) == (xp, vex.credits - credits)
    assert advancement.advances_due(now(game, vex), game.catalogue) == advances


@pytest.mark.parametrize(("credits", "why"), [(151, "has 150"), (0, "at least 1"), (-5, "at least 1")])
def test_only_credits_in_hand_buy_experience(game, credits, why):
    with pytest.raises(Refusal, match=why):
        creation.buy_xp(game, create(game, "ganger"), credits)


def test_finishing_keeps_her_credits_and_closes_the_starting_options(game):
    vex = create(game, "ganger")
    creation.finish(game, vex)
    assert now(game, vex).credits == 150
    with pytest.raises(Refusal, match="closed"):
        creation.buy_xp(game, now(game, vex), 10)


def test_a_first_battle_finishes_a_character(game):
    vex = create(game, "ganger")
    battle(game, vex, foe(game))
    assert not now(game, vex).unfinished


def test_a_rare_weapon_on_her_list_costs_its_base_price(game):
    vex = create(game, "death_cultist")
    trading.buy(game, vex, game.catalogue.items["needle_pistol"])
    assert (now(game, vex).credits, now(game, vex).kit[-1]) == (0, "needle_pistol")


def test_common_gear_is_on_sale_at_creation_and_rare_gear_is_not(game):
    vex = create(game, "ganger")
    trading.buy(game, vex, game.catalogue.items["respirator"])
    assert now(game, vex).credits == 140
    with pytest.raises(Refusal, match="starting list"):
        trading.buy(game, now(game, vex), game.catalogue.items["mesh"])


def test_a_purchase_goes_back_at_full_price_until_she_is_finished(game):
    vex, sword = create(game, "death_cultist"), game.catalogue.items["sword"]
    trading.buy(game, vex, sword)
    trading.sell(game, now(game, vex), sword)
    assert (now(game, vex).credits, sorted(now(game, vex).kit)) == (100, ["knife", "sword"])
    with pytest.raises(Refusal, match="options are still open"):
        trading.sell(game, now(game, vex), sword)


def test_a_new_character_is_her_players_own_and_joins_as_what_she_passes_for(game):
    spy, hybrid = create(game, "death_cultist"), create(game, "half_genestealer", name="Nix")
    assert (spy.character, spy.unfinished, spy.cover) == (True, True, "ganger")
    assert [(each.role, each.skills) for each in told(game, gangs.Joined)] == [
        ("ganger", ()),
        ("half_genestealer", hybrid.skills),
    ]


def test_a_leader_needs_room_for_her_two_juves(game):
    filler = fighter(game, "Filler")
    for _ in range(196):
        game.put(replace(filler, id=game.new_id()))
    last = fighter(game, "Last")
    with pytest.raises(Refusal, match="up to 200"):
        create(game, "leader")
    game.drop(last)
    assert len(allies(game, create(game, "leader"))) == 2


def test_a_creature_is_named_after_its_patron(game):
    vex = create(game, "half_genestealer", name="V" * 60)
    creation.take_ally(game, vex, "genestealer")
    assert [each.name for each in allies(game, vex)] == [f"{'V' * 35}'s Genestealer"]


def test_one_credit_buys_one_xp(game):
    vex = create(game, "ganger")
    creation.buy_xp(game, vex, 1)
    assert (now(game, vex).xp, now(game, vex).credits) == (27, 149)


def test_a_package_that_replaces_the_pistol_takes_none_and_the_first_comes_back_after_it(game):
    vex, packages = create(game, "enforcer"), game.catalogue.roles["enforcer"].packages
    creation.issue(game, vex, package=[each.replaces_pistol for each in packages].index(True))
    with pytest.raises(Refusal, match="place of the pistol"):
        creation.issue(game, now(game, vex), pistol="laspistol")
    creation.issue(game, now(game, vex), package=0)
    assert (now(game, vex).kit, game.events[-1].audience) == (vex.kit, (vex.player,))


def test_an_enforcer_who_has_lost_her_package_counts_as_having_the_first(game):
    packages = game.catalogue.roles["enforcer"].packages
    assert creation.issued(fighter(game, role="enforcer"), game.catalogue) == (None, packages[0])


def test_a_hired_psyker_chooses_until_her_first_battle_but_not_a_power_that_she_has_learnt(game):
    witch = fighter(game, role="psyker", untried=True, skills=["dread"])
    for power in ("blur", "blur", "crush"):
        creation.choose_power(game, now(game, witch), power)
    assert now(game, witch).skills == ("crush", "blur", "dread")
    assert told(game, OptionTaken)[-1].keys == ("crush", "blur")
    with pytest.raises(Refusal, match="learnt that power already"):
        creation.choose_power(game, now(game, witch), "dread")
    with pytest.raises(Refusal, match="is finished"):
        creation.choose_power(game, change(game, witch, untried=False), "crush")


def test_a_finished_spy_is_shown_as_her_cover(game):
    spy = create(game, "enforcer")
    creation.finish(game, spy)
    assert told(game, Finished) == [Finished(spy.id, ("knife",), ())]
