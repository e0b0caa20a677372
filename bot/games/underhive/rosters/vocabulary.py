"""What the classic rulebook and the clubs call things, by the catalogue's keys."""

import re

from bot.games.underhive.rosters.cells import squash, words_in
from rules.names import fold


def by_word(called: dict[str, str]) -> dict[str, str]:
    return {word: key for key, listed in called.items() for word in words_in(listed)}


OTHER_NAMES = by_word(
    {
        "knife": "dagger, fighting knife, combat knife, free knife",
        "club": "cudgel",
        "massive_weapon": "massive axe, massive sword, massive club, massive hammer, two-handed weapon,"
        " two-handed axe, two-handed sword, two-handed hammer, double-handed weapon, great weapon",
        "power_maul": "shock maul",
        "power_fist": "power glove",
        "stub_gun": "stub revolver",
        "laspistol": "laser pistol",
        "lasgun": "las rifle, laser rifle",
        "meltagun": "melta",
        "heavy_stubber": "heavy stub gun",
        "heavy_plasma": "plasma cannon",
        "lascannon": "laser cannon",
        "frag": "frag bomb, fragmentation grenade",
        "krak": "krak bomb, crack grenade",
        "melta_bombs": "melta grenade",
        "choke": "choke grenade, choke gas, choke bomb",
        "scare": "scare grenade, scare gas, scare bomb",
        "hallucinogen": "hallucinogen gas, hallucinogen gas grenade, hallucinogenic grenade",
        "smoke": "smoke bomb",
        "photon_flash": "photon flare, flash flare, flash grenade, photon grenade, photon flash grenade",
        "flak": "flak jacket, flak vest",
        "dum_dums": "dum-dum round, dum-dum ammo",
        "man_stoppers": "man-stopper round, man-stopper ammo",
        "hot_shot_shells": "hot shot round",
        "hotshot_pack": "hotshot laser power pack, hotshot power pack, hotshot las pack, hotshot laser pack",
        "krak_missiles": "super krak missile, super krak",
        "red_dot_sight": "red-dot laser sight, red-dot, laser sight",
        "telescopic_sight": "telescopic, scope",
        "infra_red_sight": "IR sight",
        "infra_goggles": "infra-red goggles, IR goggles",
        "photo_visor": "photo goggles",
        "filter_plugs": "filtration plugs",
        "medi_pack": "medi-kit, med-kit, med-pack",
        "grapnel": "grapnel launcher, grappling hook",
        "weapon_reload": "reload",
        "one_in_a_million": "one in a million weapon",
        "infiltration": "infiltrate, infiltrator",
        "berserk_charge": "berserker charge, berserker",
        "hip_shooting": "hip shooter, hip shot",
        "armourer": "armorer",
        "deafened": "partially deafened, partial deafness, deaf",
        "bitter_enemy": "bitter enmity, enmity, hatred",
        "blinded_eye": "blind in one eye, blinded in eye, blind in eye, blinded, eye injury, lost eye",
        "shell_shock": "shell shocked",
        "old_wound": "OBW, old war wound",
        "hand_injury": "hand wound, lost finger",
        "arm_wound": "arm injury",
        "leg_wound": "leg injury",
        "chest_wound": "chest injury",
        "head_wound": "head injury",
        "horrible_scars": "horribly scarred",
        "old_ruins": "ruins",
        "slag": "slag heap",
        "mine_workings": "mine",
        "friendly_doc": "doc, friendly doctor",
        "archeotech_hoard": "archeotech, archaeotech hoard, archeotech horde",
        "chem_pit": "chemical pit",
        "psyker": "wyrd",
        "juve": "juvie, juvenile",
        "scum": "hive scum, scummer",
    }
)

# The rulebook's price list gives each of these weapons several names, so their commas split no list.
LISTED_TOGETHER = {
    "Massive axe": re.compile(
        r"massive (?:axe, ?sword,? or club|(?:axe|sword|club)(?: ?/ ?(?:axe|sword|club)){1,2})\b",
        re.IGNORECASE,
    ),
    "Club/Maul/Bludgeon": re.compile(r"clubs?, ?mauls?(?:,? or |, ?| (?:&|and) )bludgeons?", re.IGNORECASE),
}

# Ammunition that needs no entry of its own, by the weapon that it comes with.
INCLUDED = {"shotgun": words_in("solid, slug, solid slug, solid shot, scatter, scatter shot")}
# Ammunition that no mode of its weapon is named after.
AMMUNITION = {"lasgun": {"hotshot": "hotshot_pack"}, "laspistol": {"hotshot": "hotshot_pack"}}

# A word in the name of an unknown class, and the class that is nearest to it.
NEAREST_CLASS = by_word(
    {
        "scum": "scout, hunter, hired, mercenary, slave",
        "leader": "chief, priest, captain, sergeant, queen",
        "heavy": "deacon, gunner",
        "juve": "prospect, novice, recruit, youth",
        "psyker": "shaman, telepath, pyro, pyromaniac, telekinetic, beastmaster",
    }
)

PRESENT = words_in("active, alive, ok, okay, fit, fine, ready, healthy, available, well, good, full recovery")
_GONE = re.compile(
    r"\W*(?:dead|deceased|died|killed|slain|executed|k\.?i\.?a|r\.?i\.?p|sold|dismissed|retired|sacked)"
    r"(?:\W*| ?[(\[].*| - .*"
    r"|[:,]? (?:in|into|by|to|on|at|after|vs|game|battle|turn|week|g\d+|\d+[-/.]\d+)\b.*)"
    r"|[†☠💀].?"
)
_GRAVEYARDS = words_in("graveyard, fallen, the fallen, the dead, dead fighters, dead gangers, in memoriam")


def means_gone(text: str) -> bool:
    """Return whether text such as "KIA" or "Dead (game 3)" says that a fighter has left the gang."""
    return bool(_GONE.fullmatch(fold(text[:100]))) or squash(text[:100]) in _GRAVEYARDS
