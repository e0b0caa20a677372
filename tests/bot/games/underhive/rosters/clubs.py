"""Made-up sheets in the layouts that clubs use, with what each should come to.

A sheet is written with bars between its cells. An outcome has a line for the gang, and one for each fighter:
her name, class, XP, profile, and then all that she has apart from her knife.
"""

import io

import openpyxl

from bot.games.underhive.rosters import reading, sheets
from rules.underhive.catalogue import standard
from rules.underhive.profiles import profile
from rules.underhive.records import without


def rows_of(text):
    return [line.strip().split("|") for line in text.strip().splitlines()]


def workbook(change=None, **tabs):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows_of(text):
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    if change:
        change(book)
    book.save(saved)
    return saved.getvalue()


def padded(text):
    """Return a sheet as a spreadsheet saves it, with every row as wide as the widest."""
    rows = rows_of(text)
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def read(sheet):
    data = "\n".join(map("|".join, padded(sheet))).encode() if isinstance(sheet, str) else sheet
    return reading.read(sheets.read(data), standard())


def outcome(roster):
    gang = roster.gang
    lines = [[gang.name, gang.house, gang.credits, *gang.stash, *roster.lands]]
    for each in roster.fighters:
        stats = "".join(map(str, profile(each, standard()).stats))
        hurts = (
            ":".join(str(part) for part in (it.kind, it.side, it.fingers) if part) for it in each.injuries
        )
        lines.append(
            [each.name, each.role, each.xp, stats, *without(each.kit, "knife"), *each.skills, *hurts]
        )
    return [" ".join(map(str, line)).strip() for line in lines]


CLUBS = {
    "the rulebook's form": (
        """
        NECROMUNDA GANG ROSTER
        Gang Name:|Rust Kin||House:|House Orlock||Gang Rating:|1,204
        Player:|Sam||Stash:|35 credits

        Name|Type|M|WS|BS|S|T|W|I|A|Ld|Equipment|Skills / Injuries|Cost|Exp||Territory|Income
        Vex|Gang Leader|4|4|5|3|3|1|4|1|8|Chainsword, Boltgun|Iron Will, Old Battle Wound|180|104||Slag|15
        Kor|Heavy|4|3|3|3|3|1|3|1|7|Hvy Stubber, Club, Maul or Bludgeon||190|63||Vents|10
        ||||||||||||||||Water Still|D6x10
        |||||||||||||370|167
        """,
        """
        Rust Kin orlock 35 slag vents water_still
        Vex leader 104 445331418 chainsword boltgun iron_will old_wound
        Kor heavy 63 433331317 heavy_stubber club
        """,
    ),
    "groups and a graveyard": (
        """
        Name|Weapons|XP
        LEADER
        Vex|Sword (power)|70
        Heavies
        Kor|Missile launcher, frag & krak missiles|62
        Juves:
        Pim|2x stub guns|4
        Oda||0

        Graveyard
        Ulf|Lasgun|30
        """,
        """
        0
        Vex leader 70 444331418 power_sword
        Kor heavy 62 433331317 missile_launcher frag_missiles krak_missiles
        Pim juve 4 422331316 stub_gun stub_gun
        Oda juve 0 422331316
        """,
    ),
    "a row for each weapon": (
        """
        Fighter||Profile|||||||||Weapons||||||XP
        Name|Type|M|WS|BS|S|T|W|I|A|Ld|Name|Short|Long|S|D|Ammo
        Vex|Ganger|4|3|4|3|3|1|3|1(2)|7|Boltgun|12|24|4|1|6+|33
        |||||||||||Sword|-|-|User|1|-
        Kor|Juve|4|2|2|3|3|1|3|1|6|Stub gun|8|16|3|1|4+|2
        """,
        """
        0
        Vex ganger 33 434331317 boltgun sword
        Kor juve 2 422331316 stub_gun
        """,
    ),
    "a card for each fighter": (
        """
        Gang:|Rust Kin|Credits:|20

        Name:|Vex|Type:|Leader|XP:|70
        M|WS|BS|S|T|W|I|A|Ld
        4|5|4|3|3|1|4|1|8
        Weapons:|Chainsword|Laspistol
        Skills:|Dodge

        Name:|Kor|Type:|Juve|XP:|3
        M|WS|BS|S|T|W|I|A|Ld
        4|2|2|3|3|1|3|1|6
        Weapons:|Flail
        Injuries:|Left arm wound
        """,
        """
        Rust Kin  20
        Vex leader 70 454331418 chainsword laspistol dodge
        Kor juve 3 422331316 chain arm_wound:left
        """,
    ),
    "lists under each profile": (
        """
        Name|Type|M|WS|BS|S|T|W|I|A|Ld|XP
        Vex|Leader|4|4|4|3|3|1|4|1|8|66
        Weapons:|Plasma pistol, sword
        Skills: Agility: Leap

        Name|Type|M|WS|BS|S|T|W|I|A|Ld|XP
        Kor|Ganger|4|2|3|3|3|1|3|1|7|22
        Equipment|Autogun (20)
        Injuries|Hand Injury (R, 2 fingers)
        """,
        """
        0
        Vex leader 66 444331418 plasma_pistol sword leap
        Kor ganger 22 423331317 autogun hand_injury:right:2
        """,
    ),
    "a column for each fighter": (
        """
        Name|Vex|Kor
        Type|Leader|Ganger
        WS|5|3
        Weapon 1|Boltgun|Shotgun
        Weapon 2|Sword|Bolt shells
        XP|81|24
        """,
        """
        0
        Vex leader 81 454331418 boltgun sword
        Kor ganger 24 433331317 shotgun bolt_shells
        """,
    ),
    "a panel at the side": (
        """
        Name|Class|Weapons||Credits:|85
        Vex|Leader|Lasgun w/ hotshot||House:|Van Saar
        Kor|Juve|Autopistol||Territories:|Slag
        Pim|Juve||||Tunnels
        ||||Stash:|Flamer
        """,
        """
        van_saar 85 flamer slag tunnels
        Vex leader 66 444331418 lasgun hotshot_pack
        Kor juve 0 422331316 autopistol
        Pim juve 0 422331316
        """,
    ),
    "tables underneath": (
        """
        Name|Type|Weapons|Cost
        Vex|Ganger|Chain + Sword|70
        TOTAL|||70

        Territories|Income
        Old Ruins|10
        Settlement|30

        Stash
        Item|Qty
        Lasgun|2
        Frag grenades|1

        Credits remaining|45
        Games played|6
        """,
        """
        45 lasgun lasgun frag old_ruins settlement
        Vex ganger 26 433331317 chain sword
        """,
    ),
    "a form's template": (
        """
        #|Ganger|Rank|WS|BS|Weapon 1|Cost|Weapon 2|Cost|Dead?|Exp
        1|Vex|Leader (120)|4|4|Boltgun - 35|35|None|0|FALSE|60+4
        2|Kor|Ganger (50)|3|3|Lasgun 25cr|25|None|0|TRUE|22
        3|Pim|Green Juve|2|2|Stub gun [10]|10|-|0|FALSE|3/6
        4||Select|0|0|None|0|None|0|FALSE|0
        5|||#N/A|#N/A||0||0|FALSE|
        """,
        """
        0
        Vex leader 64 444331418 boltgun
        Pim juve 3 422331316 stub_gun
        """,
    ),
    "typed in a hurry": (
        """
        the rust kin - goliath
        name|gear|notes
        Vex - leader|pair of swords, grenades (frag, krak)|needs painting
        Heavy: Kor|grenade launcher w/ frag and krak
        Pim (juve)|stubgun + dum dums|died game 3
        Dead Eye Oda (ganger)|las gun. mesh armor|dead shot
        Ulf (juve) (RIP)|knife
        """,
        """
        goliath 0
        Vex leader 66 444331418 sword sword frag krak
        Kor heavy 66 433331317 grenade_launcher frag krak
        Dead Eye Oda ganger 26 433331317 lasgun mesh
        """,
    ),
    "a database's rows": (
        """
        gang_name|fighter_name|fighter_type|xp|item
        Rust Kin|Vex|Ganger|24|Lasgun
        Rust Kin|Vex|Ganger|24|Sword
        Rust Kin|Kor|Juve|0|Stub gun
        """,
        """
        Rust Kin  0
        Vex ganger 24 433331317 lasgun sword
        Kor juve 0 422331316 stub_gun
        """,
    ),
    "advances, not profiles": (
        """
        Gang Name|Player|House|Creds
        Rust Kin|Sam|Delaque|1,020

        Model|Name|Class|Type|WS|T|XP|Injuries
        metal, 1995|Vex|Veteran|Ganger|+1|-1|45|Chest Wound (-1 T) & Blind in one eye (left)
        """,
        """
        Rust Kin delaque 1020
        Vex ganger 45 442321317 chest_wound blinded_eye:left
        """,
    ),
    "hired guns and a price list": (
        """
        Name|Type|WS|BS|Weapons|Stash
        Vex|Ganger|3|3|Hunting rifle (red-dot sight)|Flamer
        Hired Guns
        Kor|Ratskin Scout|3|3|Blunderbuss, Club
        Pim|Wyrd|2|2|Autopistol

        Weapon|Range|Str
        Lasgun|24|3
        """,
        """
        0 flamer
        Vex ganger 26 433331317 red_dot_sight
        Kor scum 0 433331317 club
        Pim psyker 26 422331417 autopistol firebolt jinx
        """,
    ),
    "weapons under each fighter": (
        """
        Rust Kin
        Orlock
        Territory 1|Slag
        Territory 2|Vents
        Name|Type|Stats|XP
        Vex|Ganger|4 4 3 3 3 1 3 1 7|33
        |Weapon|Range|Str|Dam
        |Boltgun|12/24|4|1
        |Massive Sword/Axe|-|+2|1
        Kor|Bounty Hunter|M4 WS3 BS4 S3 T3 W1 I3 A1 Ld7|8
        |Weapon|Range|Str|Dam
        |Frag grenade(s)|8|3|1
        """,
        """
        orlock 0 slag vents
        Vex ganger 33 443331317 boltgun massive_weapon
        Kor scum 8 434331317 frag
        """,
    ),
    "ticks and quantities": (
        """
        Name|Type|Lasgun|Dodge|Item|Qty|Injuries
        Vex|Ganger|x|yes|Sword|2|Lost 2 fingers
        Kor|Juve|0|no|Stub gun|1
        """,
        """
        0
        Vex ganger 26 423331317 sword sword lasgun dodge hand_injury:right:2
        Kor juve 0 422331316 stub_gun
        """,
    ),
    "a footer of labels": (
        """
        Type|Name|Weapons
        Ganger|Vex|Lasgun
        |Kor|Autogun
        Total||45
        Credits:|85
        Territories:|Slag|Vents
        Gang Type:|Cawdor
        """,
        """
        cawdor 85 slag vents
        Vex ganger 26 433331317 lasgun
        Kor ganger 26 433331317 autogun
        """,
    ),
}
