"""Every skill, power and item does something: each scene is played without it, and then with it."""

import pytest

from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Body
from rules.underhive.battle.turn.fighter_actions import Fire, Invoke
from rules.underhive.catalogue import WEAPONS, standard
from rules.underhive.records import Gang
from rules.underhive.wounds import Result
from tests.rules.underhive.battle import effects as scenes
from tests.rules.underhive.battle.effects import (
    after_battle,
    charged,
    charger,
    faces,
    faller,
    mends,
    mover,
    needs,
    notice,
    pair,
    raid,
    result,
    shooter,
    shot_at,
)
from tests.rules.underhive.battle.maps import arena, do, need, put, run, walk
from tests.rules.underhive.builders import body, fighter, foe, new_game, told

CATALOGUE = standard()
HIT, WOUND, ARMOUR, AMMO = map(needs, ("Hit", "Wound", "Armour", "Ammo"))
WINS = {"Attack": 5, "Wound": 6}


def jammed(game):
    return told(game, events.Jammed)[0].how


def score(game):
    return told(game, events.Fought)[0].scores[0]


def status(game, fighter):
    return fighter.status


def loads(gun, setting, see=WOUND, role="ganger", **more):
    return shooter(see, gun, gun=f"{gun}:{setting}", role=role, Hit=5, Wound=2, **more)


# Each row is a scene, and what it gives without the thing and with it.
SKILLS = {
    "catfall": (faller(WOUND), "2+", "4+"),
    "dodge": (shot_at(needs("Dodge")), None, "6+"),
    "jump_back": (scenes.breaks_off, False, "C1"),
    "leap": (mover(walk, "F12", Leap=3), "F5", "F8"),
    "quick_draw": (scenes.draws, 9, 12),
    "sprint": (mover(run, "F20"), "F9", "F13"),
    "combat_master": (scenes.outnumbered, 3, 4),
    "disarm": (
        charger(lambda game: len(told(game, events.Disarmed)), foe_has={"kit": ["club"]}, Disarm=4),
        0,
        1,
    ),
    "feint": (charger(faces("Attack"), "sword"), 2, 3),
    "parry": (charged(faces("Attack parried"), Attack=5), 0, 1),
    "counter_attack": (charger(faces("Attack"), "sword", foe_has={"kit": ["sword"]}), 2, 3),
    "step_aside": (charged(result, Attack=2, Step_Aside=4, Wound=6), Result.DOWN, Result.MISS),
    "berserk_charge": (charger(faces("Attack")), 1, 2),
    "impetuous": (scenes.follows_up, False, True),
    "iron_will": (scenes.bottles, True, False),
    "killer_reputation": (charger(faces("Leadership")), 0, 2),
    "nerves_of_steel": (shot_at(faces("Pinning"), role="leader", Pinning=6), 1, 2),
    "true_grit": (shot_at(result, Injury=2), Result.DOWN, Result.FLESH_WOUND),
    "body_slam": (charger(score), 4, 5),
    "bulging_biceps": (shooter(HIT, "heavy_stubber", role="heavy", first=walk), False, "5+"),
    "crushing_blow": (charger(WOUND), "4+", "3+"),
    "head_butt": (charger(WOUND, foe_has={"toughness": 5}, Attack=4), "6+", "4+"),
    "hurl_opponent": (scenes.hurls, "F2", "F5"),
    "iron_jaw": (charged(WOUND), "4+", "5+"),
    "crack_shot": (shooter(result, "autogun", Hit=5, Wound=5, Injury=1), Result.FLESH_WOUND, Result.DOWN),
    "fast_shot": (shooter(faces("Hit"), "autogun", attacks=3), 1, 3),
    "gunfighter": (shooter(faces("Hit"), "stub_gun", "stub_gun"), 1, 2),
    "hip_shooting": (shooter(HIT, "autogun", first=run), False, "4+"),
    "marksman": (shooter(HIT, "autogun", square="F28"), False, "4+"),
    "rapid_fire": (shooter(faces("Hit"), "autogun"), 1, 2),
    "ambush": (scenes.ambushes, False, True),
    "dive": (scenes.dives, False, True),
    "escape_artist": (after_battle(status, Serious_injury=(6, 1)), "captive", "active"),
    "evade": (shot_at(HIT), "3+", "5+"),
    "infiltration": (scenes.deployed, (False, False), (True, True)),
    "sneak_up": (notice("F4", hider=True), True, False),
    "armourer": (shooter(AMMO, "autogun", Hit=6), "4+", "3+"),
    "fixer": (scenes.works, 10, 60),
    "inventor": (
        after_battle(lambda game, it: len(game.get(Gang, it.gang).stash), of_casualty=False, Inventor=6),
        0,
        1,
    ),
    "medic": (after_battle(status, of_casualty=False, Serious_injury=(1, 1)), "dead", "active"),
    "specialist": (shooter(HIT, "plasma_gun"), False, "3+"),
    "weaponsmith": (shooter(jammed, "autogun", Hit=6, Weaponsmith=4), "jammed", "held"),
    "perfect_agility": (shot_at(needs("Dodge"), role="death_cultist"), "6+", "5+"),
}
MUTATIONS = {
    "chitin_plates": (shot_at(ARMOUR), None, "6+"),
    "rending_talons": (charger(ARMOUR, foe_has={"kit": ["carapace"]}, **WINS), "4+", "6+"),
    "third_arm": (charger(faces("Attack")), 1, 2),
    "hypnotic_gaze": (charged(faces("Leadership")), 0, 2),
    "adrenal_sacs": (mover(walk, "F12"), "F5", "F6"),
    "knitting_flesh": (scenes.gets_up, "down", "up"),
    "brood_telepathy": (scenes.brood, False, True),
    "shadow_in_the_warp": (scenes.shadows, 2, 3),
}
GAS = (shot_at(faces("Toughness"), "choke", Toughness=6), 1, 2)
VISOR = (scenes.through_smoke, False, "4+")
GEAR = {
    "flak": (shot_at(ARMOUR, "frag"), None, "6+"),
    "mesh": (shot_at(ARMOUR), None, "5+"),
    "carapace": (shot_at(ARMOUR), None, "4+"),
    "sealed_armour": (shot_at(faces("Toughness"), "choke"), 1, 0),
    "dum_dums": (loads("stub_gun", 1), False, "3+"),
    "man_stoppers": (loads("shotgun", 2, HIT), False, "4+"),
    "hot_shot_shells": (loads("shotgun", 3, needs("Catches fire")), False, "4+"),
    "bolt_shells": (loads("shotgun", 4, HIT, square="F24"), False, "4+"),
    "hotshot_pack": (loads("lasgun", 1), False, "3+"),
    "frag_missiles": (loads("missile_launcher", 0, role="heavy"), False, "3+"),
    "krak_missiles": (loads("missile_launcher", 1, result, role="heavy"), False, Result.DOWN),
    "respirator": GAS,
    "filter_plugs": GAS,
    "photo_visor": VISOR,
    "photo_contacts": VISOR,
    "lobo_chip": (
        mends("head_wound", lambda it: (it.has.head_wound, it.stats.initiative)),
        (True, 3),
        (False, 1),
    ),
    "infra_goggles": (notice("F7"), False, True),
    "bionic_arm": (charger(WOUND), "4+", "3+"),
    "bionic_eye": (mends("blinded_eye", lambda it: it.stats.bs), 2, 3),
    "bionic_leg": (mends("leg_wound", lambda it: (it.stats.move, it.stats.attacks)), (3, 1), (4, 2)),
    "bio_booster": (shot_at(result, Injury=3), Result.DOWN, Result.FLESH_WOUND),
    "skull_chip": (faller(faces("Footing")), 1, 2),
    "weapon_reload": (shooter(AMMO, "autogun", Hit=6), "4+", "3+"),
    "red_dot_sight": (shooter(HIT, "stub_gun"), "4+", "3+"),
    "mono_sight": (shooter(HIT, "autogun"), "3+", "2+"),
    "telescopic_sight": (shooter(HIT, "autogun", square="F20"), "4+", "3+"),
    "infra_red_sight": (shooter(HIT, "autogun", signs={"F5": "o"}), "3+", "2+"),
    "clip_harness": (faller(lambda game: told(game, events.Fell)[0].into), "ground", "harness"),
    "grav_chute": (faller(WOUND), "2+", None),
    "grapnel": (mover(walk, "F2", {"F2:H4": "1"}), "F1", "F2"),
    "bio_scanner": (notice("F10"), False, True),
    "blindsnake_pouch": (scenes.watched, Result.DOWN, Result.MISS),
    "medi_pack": (scenes.treats, "down", "up"),
    "auto_repairer": (shooter(jammed, "autogun", Hit=6, **{"Auto-repairer": 4}), "jammed", "held"),
    "one_in_a_million": (shooter(jammed, "boltgun", Hit=6), "jammed", "held"),
    "concealed_blade": (after_battle(status, Serious_injury=(6, 1)), "captive", "active"),
    "silencer": (raid(lambda vex, grub: Fire(vex.id, grub.id)), "heard", "quiet"),
    "screamers": (raid(lambda vex, grub: walk(vex, "A2"), defender=True), "quiet", "screamers"),
    "stummers": (raid(lambda vex, grub: walk(vex, "A2"), screamers=True), "screamers", "quiet"),
    "ratskin_map": (scenes.deployed, (False, False), (True, True)),
}
TRAITS = SKILLS | MUTATIONS | GEAR


@pytest.mark.parametrize("key", TRAITS)
def test_a_skill_or_a_piece_of_gear_makes_a_difference(key):
    scene, *expected = TRAITS[key]
    field = "skills" if key in CATALOGUE.skills else "kit"

    def having(*keys):
        return lambda **facts: facts | {field: [*facts.get(field, ()), *keys]}

    assert [scene(new_game(), having()), scene(new_game(), having(key))] == expected


def struck(game, witch, target):
    return need(game, "Wound"), need(game, "Cover"), need(game, "Armour")


def marks(game, witch, target):
    return body(game, target).marks


def figures(*names):
    return lambda game, witch, target: tuple(getattr(Actor(game, target.id).stats, name) for name in names)


def when_shot(label):
    def see(game, witch, target):
        do(game, Fire(Actor(game, target.id).battle.up[0], target.id), 5)
        return need(game, label)

    return see


def caught(game, witch, target):
    return need(game, "Wound"), len(told(game, events.Struck))


# The target is behind heavy cover, in carapace armour, with a friend 2 m to one side.
POWERS = {
    "firebolt": (struck, ("3+", "4+", "5+")),
    "dragon_breath": (lambda *it: (struck(*it), need(it[0], "Catches fire")), (("4+", None, "5+"), "4+")),
    "fireball": (struck, ("4+", None, "4+")),
    "kindle": (marks, ("burning",)),
    "cinder_cloak": (when_shot("Ward"), "5+"),
    "slag_lance": (lambda game, *_: (need(game, "Wound"), faces("Damage")(game)), (None, 1)),
    "dread": (marks, ("broken",)),
    "fog_the_mind": (marks, ("stupid",)),
    "waking_nightmare": (marks, ("hallucinating",)),
    "mind_spike": (struck, ("4+", None, None)),
    "steady_heart": (marks, ("fearless",)),
    "red_mist": (marks, ("stupid", "frenzied")),
    "hurl_debris": (struck, ("3+", "4+", "4+")),
    "crush": (struck, ("2+", None, "5+")),
    "hold_fast": (marks, ("held",)),
    "force_dome": (when_shot("Armour"), "5+"),
    "shard_storm": (caught, ("5+", 2)),
    "iron_fists": (figures("ws", "strength"), (3, 5)),
    "jinx": (lambda game, *_: jammed(game), "jammed"),
    "mend": (lambda game, witch, target: body(game, target).flesh_wounds, 0),
    "foresight": (lambda game, witch, target: Actor(game, target.id).has.to_hit, 1),
    "blur": (when_shot("Hit"), "4+"),
    "shove": (marks, ("pinned",)),
    "quicken": (figures("move", "initiative"), (6, 5)),
}


@pytest.mark.parametrize("key", POWERS)
def test_a_power_works_when_its_test_is_passed(game, key):
    witch, gunner = fighter(game, "Witch", "psyker", skills=[key]), foe(game, "Gunner", kit=["autogun"])
    grub = foe(game, kit=["carapace", "autogun"])
    order = {witch: "F1", gunner: "P1", fighter(game, "Waiting"): "T9", grub: "F6", foe(game, "Skiv"): "H6"}
    arena(game, order, {"F5": "X"})
    put(game, witch, body=Body(flesh_wounds=1, marks=("stupid",)))
    target = grub if CATALOGUE.skills[key].power.on == "foe" else witch
    do(game, Invoke(witch.id, target.id, power=key), 6, Power=(1, 2), Cover=1, Armour=1, Ammo=1, Injury=1)
    see, expected = POWERS[key]
    assert see(game, witch, target) == expected


GUNS = [
    (key, at)
    for key, item in CATALOGUE.items.items()
    if item.kind in WEAPONS and item.kind != "melee"
    for at in range(len(item.modes))
]
CONDITIONS = {
    "web_pistol": "webbed",
    "choke": "choking",
    "scare": "broken",
    "hallucinogen": "hallucinating",
    "photon_flash": "blinded",
}


@pytest.mark.parametrize(("key", "setting"), GUNS)
def test_every_gun_hits_with_its_own_strength_or_leaves_its_own_mark(game, key, setting):
    mode = CATALOGUE.items[key].modes[setting]
    vex, grub = pair(
        game,
        {"role": "heavy", "kit": [key, *filter(None, [mode.needs])]},
        {"toughness": 5},
        "F2" if mode.long == 1 else "F5",
    )
    do(game, Fire(vex.id, grub.id, gun=f"{key}:{setting}"), 6, Shots=(1, 1), Injury=(1, 1))
    if key == "smoke":
        assert Actor(game, vex.id).battle.clouds
    elif not mode.strength:
        assert body(game, grub).marks == (CONDITIONS[mode.needs or key],)
    else:
        to_wound = {3: "6+", 4: "5+", 5: "4+", 6: "3+", 7: "2+", 8: "2+"}.get(mode.strength)
        assert (need(game, "Wound"), body(game, grub).wounds_lost) == (None if mode.toxic else to_wound, 1)


BLADES = {
    "knife": ("4+", "4+"),
    "claw": ("4+", "4+"),
    "club": ("4+", "4+"),
    "axe": ("4+", "4+"),
    "sword": ("4+", "4+"),
    "chain": ("3+", "5+"),
    "massive_weapon": ("2+", "6+"),
    "chainsword": ("3+", "5+"),
    "power_axe": ("2+", None),
    "power_maul": ("2+", None),
    "power_sword": ("2+", None),
    "power_fist": (None, None),
    "suppression_shield": ("4+", "5+"),
}


@pytest.mark.parametrize("key", BLADES)
def test_every_melee_weapon_strikes_as_itself_and_earns_the_die_for_a_second_weapon(game, key):
    charger(WOUND, key, foe_has={"kit": ["carapace"]}, Wound=6)(game, dict)
    assert (need(game, "Wound"), need(game, "Armour")) == BLADES[key]
    assert faces("Attack")(game) == (1 if key in ("massive_weapon", "power_axe") else 2)


def test_nothing_in_the_catalogue_is_left_out():
    covered = {*SKILLS, *MUTATIONS, *GEAR, *POWERS, *BLADES, *(key for key, _ in GUNS)}
    assert {*CATALOGUE.skills, *CATALOGUE.items} - covered == set()


def test_a_shotgun_makes_a_fall_likelier():
    def footing(gun):
        vex, grub = pair(game := new_game(), {"kit": [gun]}, {}, "F4", {"F5": "~"})
        do(game, Fire(vex.id, grub.id), 1, Hit=5)
        return need(game, "Footing")

    assert (footing("autogun"), footing("shotgun")) == ("3 or less", "2 or less")
