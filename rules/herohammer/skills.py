"""Skills: three points for a roll on a characteristic, and two for each +1."""

from rules.errors import Refusal
from rules.herohammer.characteristics import CharacteristicName
from rules.names import fold
from rules.references import SafeText
from rules.value import Value

MOST_INCREASES = 5

ENGINEERING = "Engineering"
BLACKPOWDER = "PS: Blackpowder Weapons"
GUNSMITHING = "PS: Gunsmithing"
ALCHEMY = "PS: Alchemy"
TOUGHNESS = "Toughness"
PARAMEDICS = "Paramedics"
FAST_DRAW = {"gun": "Fast Draw (Early Firearms)", "crossbow": "Fast Draw (Crossbows)"}

_BY_CHARACTERISTIC = {
    "DEX": (
        *FAST_DRAW.values(),
        "Acrobatics",
        "Climbing",
        "Lockpicking",
        "Riding",
        "Sleight of Hand",
        "Stealth",
    ),
    "CON": (TOUGHNESS,),
    "INT": (
        *(ENGINEERING, BLACKPOWDER, GUNSMITHING, ALCHEMY, PARAMEDICS),
        *("Concealment", "Deduction", "Disguise", "Navigation", "Survival", "Tactics", "Tracking"),
    ),
    "PRE": ("Acting", "Bribery", "Charm", "Interrogation", "Oratory", "Persuasion", "Streetwise", "Trading"),
}
COMMON = {name: basis for basis, names in _BY_CHARACTERISTIC.items() for name in names}
# Other spellings of the skills that a rule looks for.
_OTHER_NAMES = {
    **dict.fromkeys(
        ("fastdrawfirearms", "fastdrawguns", "fastdrawblackpowder", "fastdrawpistols"), FAST_DRAW["gun"]
    ),
    "fastdrawcrossbow": FAST_DRAW["crossbow"],
    **dict.fromkeys(("engineer", "engineeringmechanics", "mechanics"), ENGINEERING),
    **dict.fromkeys(("blackpowder", "blackpowderweapon"), BLACKPOWDER),
    "gunsmith": GUNSMITHING,
    "alchemist": ALCHEMY,
    **dict.fromkeys(("paramedic", "firstaid", "healing"), PARAMEDICS),
}


class Skill(Value):
    name: SafeText
    basis: CharacteristicName
    increases: int = 0

    @property
    def cost(self) -> int:
        return 3 + 2 * self.increases


def spelled(typed: str) -> str:
    """Return the usual spelling of a common skill, since the rules find skills by name."""
    bare = _bare(typed)
    return _OTHER_NAMES.get(bare) or next((name for name in COMMON if _bare(name) == bare), typed)


def require_kind(typed: str) -> None:
    if _bare(typed) == "fastdraw":
        raise Refusal(f"Say which kind: {' or '.join(FAST_DRAW.values())}. Reloading rolls those two.")


def basis_of(name: str) -> str:
    return COMMON.get(name, "DEX" if _bare(name).startswith("fastdraw") else "INT")


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name).removeprefix("ps:").removeprefix("ps ")))
