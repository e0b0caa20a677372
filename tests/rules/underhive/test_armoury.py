"""The numbers in the data, against the classic tables."""

import pytest

from rules.underhive.catalogue import standard

ITEMS = standard().items

# Weapon and setting, class, cost, short, long, to hit at each, Strength, damage, save, ammo, sustained.
GUNS = """
stub_gun                pistol   10  8 16  0 -1  3   1  0 4 0
stub_gun/dum-dum        pistol   10  8 16  0 -1  4   1  0 4 0
autopistol              pistol   15  8 16  2  0  3   1  0 4 0
laspistol               pistol   15  8 16  2 -1  3   1  0 2 0
laspistol/hotshot       pistol   15  8 16  2 -1  4   1  0 6 0
bolt_pistol             pistol   20  8 16  2  0  4   1 -1 6 0
hand_flamer             pistol   20  8  8  0  0  4   1 -2 7 0
plasma_pistol           pistol   25  6 18  2 -1  4   1 -1 4 0
plasma_pistol/max       pistol   25  6 18  2 -1  6   1 -3 4 0
needle_pistol           pistol  100  8 16  2  0  3   1 -1 6 0
web_pistol              pistol  120  4  8  0 -1  0   1  0 6 0
autogun                 basic    20 12 24  1  0  3   1  0 4 0
shotgun                 basic    20  4 18  0 -1  4   1  0 4 0
shotgun/scatter         basic    20  4 18  1 -1  3   1  0 4 0
shotgun/man-stopper     basic    20  4 18  0  0  4   1 -2 4 0
shotgun/hot_shot        basic    20  4 18  0 -1  4   1  0 6 0
shotgun/bolt            basic    20  4 24  1  0  4   1 -1 6 0
lasgun                  basic    25 12 24  1  0  3   1 -1 2 0
lasgun/hotshot          basic    25 12 24  1  0  4   1 -1 6 0
boltgun                 basic    35 12 24  1  0  4   1 -1 6 0
flamer                  special  40  8  8  0  0  4   1 -2 4 0
plasma_gun              special  70  6 16  1  0  5   1 -1 4 0
plasma_gun/max          special  70  6 24  1  0  7   1 -2 4 1
meltagun                special  95  6 12  1  0  8  D6 -4 4 0
grenade_launcher/frag   special 130 20 60  0 -1  3   1 -1 7 0
grenade_launcher/krak   special 130 20 60  0 -1  6  D6 -3 7 0
needle_rifle            special 230 16 32  1  0  3   1 -1 6 0
heavy_stubber           heavy   120 20 40  0  0  4   1 -1 4 2
heavy_bolter            heavy   180 20 40  0  0  5  D3 -2 6 2
missile_launcher/frag   heavy   185 20 72  0  0  4   1 -1 7 0
missile_launcher/krak   heavy   185 20 72  0  0  8  D6 -6 7 0
heavy_plasma            heavy   285 20 40  0  0  7  D3 -2 4 0
heavy_plasma/max        heavy   285 20 40  0  0 10  D6 -6 4 0
autocannon              heavy   300 20 72  0  0  8  D6 -3 4 1
lascannon               heavy   400 20 60  0  0  9 2D6 -6 4 0
"""


@pytest.mark.parametrize("row", GUNS.strip().splitlines(), ids=lambda row: row.split()[0])
def test_a_gun_has_its_classic_profile(row):
    name, *expected = row.split()
    key, _, setting = name.partition("/")
    item = ITEMS[key]
    mode = next(each for each in item.modes if each.name == setting.replace("_", " "))
    harm = mode.strength, mode.damage, mode.save_mod
    found = item.kind, item.cost, mode.short, mode.long, *mode.to_hit, *harm, mode.ammo, mode.sustained
    assert list(map(str, found)) == expected


@pytest.mark.parametrize(
    ("key", "cost", "adds", "strength", "save"),
    [
        ("knife", 5, True, 0, 0),
        ("club", 10, True, 0, 0),
        ("axe", 10, True, 0, 0),
        ("sword", 10, True, 0, 0),
        ("chain", 10, True, 1, 0),
        ("massive_weapon", 15, True, 2, 0),
        ("chainsword", 25, False, 4, -1),
        ("power_axe", 35, False, 6, -3),
        ("power_maul", 35, False, 5, -3),
        ("power_sword", 40, False, 5, -3),
        ("power_fist", 85, False, 8, -5),
    ],
)
def test_a_melee_weapon_has_its_classic_profile(key, cost, adds, strength, save):
    mode = ITEMS[key].modes[-1]
    assert (ITEMS[key].cost, mode.wielded, mode.strength, mode.save_mod) == (cost, adds, strength, save)


@pytest.mark.parametrize(
    ("key", "cost", "profile"),
    [
        ("frag", 30, (3, "1", -1, 2)),
        ("krak", 50, (6, "D6", -3, 0)),
        ("melta_bombs", 40, (8, "D6", -4, 0)),
        ("plasma_grenades", 30, (5, "1", -2, 1.5)),
        ("choke", 15, (0, "1", 0, 1.5)),
        ("scare", 20, (0, "1", 0, 2)),
        ("hallucinogen", 40, (0, "1", 0, 1.5)),
        ("smoke", 10, (0, "1", 0, 2)),
        ("photon_flash", 20, (0, "1", 0, 1.5)),
    ],
)
def test_a_grenade_has_its_classic_profile(key, cost, profile):
    mode = ITEMS[key].modes[0]
    assert (ITEMS[key].cost, (mode.strength, mode.damage, mode.save_mod, mode.blast)) == (cost, profile)


@pytest.mark.parametrize(
    ("key", "cost", "rare", "save"),
    [
        ("flak", 10, "2D6", 6),
        ("mesh", 25, "3D6", 5),
        ("carapace", 70, "3D6", 4),
        ("respirator", 10, "", 7),
        ("photo_visor", 10, "", 7),
        ("lobo_chip", 20, "", 7),
        ("infra_goggles", 30, "3D6", 7),
        ("bionic_arm", 80, "3D6", 7),
        ("bionic_eye", 50, "3D6", 7),
        ("bionic_leg", 80, "3D6", 7),
        ("bio_booster", 50, "4D6", 7),
        ("skull_chip", 30, "3D6", 7),
    ],
)
def test_armour_and_gear_have_their_classic_prices_and_saves(key, cost, rare, save):
    assert (ITEMS[key].cost, ITEMS[key].rare, ITEMS[key].save) == (cost, rare, save)


def test_everything_that_the_data_names_is_in_it():
    catalogue = standard()
    roles, skills = catalogue.roles.values(), catalogue.skills.values()
    modes = [mode for item in ITEMS.values() for mode in item.modes]
    modes += [skill.power.mode for skill in skills if skill.power]
    holders = [*roles, *(package for role in roles for package in role.packages)]
    assert {key for each in holders for key in each.kit} <= ITEMS.keys()
    assert {key for role in roles for key in (*role.may_buy, *role.pistols)} <= ITEMS.keys()
    assert {key for row in catalogue.rare_trade for key in row.items} <= ITEMS.keys()
    assert {mode.needs for mode in modes if mode.needs} <= ITEMS.keys()
    assert {mode.inflicts for mode in modes if mode.inflicts} <= catalogue.marks.keys()
    assert {key for role in roles for key in role.categories} <= catalogue.categories.keys()
    lists = [*roles, *catalogue.categories.values()]
    assert {key for each in lists for key in each.skills} <= catalogue.skills.keys()
