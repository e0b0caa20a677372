"""What the random player types and attaches: mostly plausible, and now and then awkward."""

from tests.support import map_files

_FIRST = ("Vex", "Grub", "Juno", "Hale", "Iron", "Sump", "Kal'ra", "Zoë", "Old", "Red")
_SECOND = ("", "", " Rats", " Saint", " Nine", "-7", " the Younger", " of the Long and Winding Stair")
_AWKWARD = (
    "@everyone",
    "**bold** _and_ `code` ||hidden||",
    "<@1> <#2> https://example.com",
    "🐀" * 30,
    "*_" * 900,
    "A long speech. " * 260,
    "a, b,, c",
    "Vex · 46%",
    "0",
    "-1",
    "99999999999999999999",
    "²",
    "[[d0]] [[",
    "?",
)
_PROSE = (
    "Hold the door.",
    "*She listens* [[2d6+1]]",
    "# Dawn\nThe lamps come on.\n\n> Who goes there?",
    "It is a long way down. " * 70,
)
_DICE = ("2d6+1", "d66", "4d6kh3", "8d6cs>=5", "d20+STR", "d3", "3d6!", "100d100")
_PLANS = (
    "shoot, else advance",
    "charge, else advance and shoot",
    "shoot the nearest foe, else take cover",
    "overwatch",
    "hide, else run",
)
_SQUARES = ("F7", "C4", "B2-D5", "H8 H9", "run F7", "cover", "M12")
_NUMBERS = ("STR 3, Stealth 5, HP 12/12", "HP -3", "Gold +10", "HP 0", "Initiative 14")
_GEAR = ("Chainsword (d8, melee)", "Flak Vest (armour 1)", "Bolter (d10)")
_TAGS = ("Vehicle Thief (2), Clean Freak (2)", "Spot a Lie (+1)", "Pilot (2)")
_COUNTS = ("1", "5", "24", "100")

# By a command and its option, or else by the name of an option or a form's box.
_PLAUSIBLE = {
    "dice": _DICE,
    "damage": ("d6", "2d6", "4d6 energy", "d12, super-heavy, ignore armour", "3d6 killing"),
    "effect": ("1d6+1 killing, STR Min 12", "3 rPD", "2d6 killing", "4d6 energy"),
    "stats": ("STR 15, DEX 14, SPD 3", "CON 12", "BODY 8, INT 13"),
    "rows": ("1-3 Rats; 4-5 Scum; 6 Nothing", "3x Rats\n[[d6]] Scum"),
    "orders": _PLANS,
    "shared": _PLANS,
    "plans": _PLANS,
    "to": _SQUARES,
    "where": _SQUARES,
    "square": _SQUARES,
    "hexes": ("C4", "C4, F2"),
    "stops": ("C3 F2 I2", "B2 E5"),
    "grid": (map_files.GRID,),
    "size": ("16x16", "24x30"),
    "zone": ("Europe/London", "Asia/Tokyo"),
    "numbers": _NUMBERS,
    "add": _NUMBERS,
    "set": _NUMBERS,
    "gear": _GEAR,
    "warphammer equip item": _GEAR,
    "tags": _TAGS,
    "hellspace add text": _TAGS,
    "hours": _COUNTS,
    "credits": _COUNTS,
    "value": _COUNTS,
    "words": _PROSE,
    "text": _PROSE + _NUMBERS[:1],
    "say": _PROSE[:2],
    "question": _PROSE,
}
_PICTURE = ("picture.png", map_files.picture((160, 160)))
_FILES = {
    "portrait": [_PICTURE],
    "field import": [
        _PICTURE,
        ("rooms.dd2vtt", map_files.two_rooms()),
        ("grid.txt", map_files.GRID.encode()),
    ],
    "roster import": [
        ("gang.csv", b"Name,Class,Weapons\nAsh,Leader,Boltgun\nBex,Ganger,Lasgun\nCog,Juve,\n")
    ],
}


def text(random, name, command=""):
    if random.random() < 0.06:
        return random.choice(_AWKWARD)
    if examples := _PLAUSIBLE.get(f"{command} {name}") or _PLAUSIBLE.get(name):
        return random.choice(examples)
    return random.choice(_FIRST) + random.choice(_SECOND)


def number(random, low, high):
    """Return a small number within an option's bounds, or now and then a bound itself."""
    low, high = -(2**53) + 1 if low is None else low, 2**53 - 1 if high is None else high
    if random.random() < 0.1:
        return random.choice((low, high))
    return min(max(random.choice((-1, 0, 1, 1, 2, 2, 3, 4, 6, 12)), low), high)


def file(random, command, downloads):
    """Return a file that suits a command, or one that the bot has given out."""
    suitable = _FILES.get(command) or [each for each in downloads if each[0].endswith((".toml", ".json"))]
    return random.choice(suitable if suitable and random.random() < 0.8 else [*downloads, _PICTURE])
