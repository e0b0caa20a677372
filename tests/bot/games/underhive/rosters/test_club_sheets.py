import json
import random
import zipfile
from io import BytesIO

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from pydantic_core import to_json

from bot.games.underhive.rosters import cells, reading
from bot.games.underhive.rosters.grid import Workbook
from rules.errors import Refusal
from rules.underhive.catalogue import standard
from tests.bot.games.underhive.rosters.clubs import CLUBS, outcome, padded, read, workbook

VEX = "Name|Type\nVex|Ganger"


def marks(roster):
    return "\n".join([*roster.notes, roster.gang.notes, *(each.notes for each in roster.fighters)])


@pytest.mark.parametrize("club", CLUBS)
def test_a_sheet_comes_in_as_it_is_kept(club):
    sheet, expected = CLUBS[club]
    assert outcome(read(sheet)) == [line.strip() for line in expected.strip().splitlines()]


@pytest.mark.parametrize("club", CLUBS)
def test_no_cell_is_lost_without_a_mark(club):
    """A strange word in any cell is refused, or turns up, or is in a column or row that is marked."""
    rows, pick = padded(CLUBS[club][0]), random.Random(club)
    places = [(y, x) for y, row in enumerate(rows) for x in range(len(row))]
    for y, x in pick.sample(places, min(30, len(places))):
        changed = [list(row) for row in rows]
        changed[y][x] = pick.choice(["Zqx", f"{rows[y][x]} Zqx", f"{rows[y][x]}, Zqx"])
        try:
            roster = reading.read(Workbook(changed), standard())
        except Refusal:
            continue
        columns = (note.partition(": ")[2][:-1] for note in roster.notes if "columns" in note)
        named = {heading for listed in columns for heading in listed.split(", ")}
        is_under_one = named & {row[x] for row in changed[:y]}
        is_on_one = "is left out" in marks(roster) and any(
            note.startswith(f"Row {row + 1}, ") for note in roster.notes for row in (y, y - 1)
        )
        is_addressed = f'{chr(65 + x)}{y + 1} "' in marks(roster) or "more cells in rows" in marks(roster)
        assert b"Zqx" in to_json(roster) or is_under_one or is_on_one or is_addressed, (y, x, changed[y][x])


@pytest.mark.parametrize(
    ("cell", "has", "mark"),
    [
        ("Club/Maul/Bludgeon", "club", "one Club"),
        ("Chain or Flail", "chain", "one Chain"),
        ("Massive Axe, Sword or Club", "massive_weapon", "Massive weapon"),
        ("Sword/Sword", "sword sword", ""),
        ("Chain/Sword", "chain sword", ""),
        ("Chain sword", "chainsword", ""),
        ("Missile Launcher (Frag)", "missile_launcher frag_missiles", "Frag missiles"),
        ("Missile launcher, Frag grenades", "missile_launcher frag", ""),
        ("Missile launcher, Frag & Krak grenades", "missile_launcher frag krak", ""),
        ("Shotgun (manstopper, hot shot)", "shotgun man_stoppers hot_shot_shells", "Hot shot shells"),
        ("Shotgun w/ solid & scatter", "shotgun", "part of its weapon"),
        ("Stub gun + dum-dums", "stub_gun dum_dums", ""),
        ("Bolt & plasma pistols", "bolt_pistol plasma_pistol", ""),
        ("Lasgun (25)", "lasgun", "prices"),
        ("Lasgun (25) + Sword (10)", "lasgun sword", "prices"),
        ("Sword (2)", "sword sword", "a count of 2"),
        ("Sword (x2)", "sword sword", ""),
        ("Smoke Bomb, Choke Grenades, Red Dot Laser Sight", "smoke choke red_dot_sight", "Red-dot sight"),
        ("Partially Deafened, Bitter Enmity (Goliaths)", "deafened bitter_enemy", "Goliaths"),
        ("Rapid Fire (lasgun)", "rapid_fire", "lasgun (Rapid Fire)"),
        ("Lasgun (master-crafted)", "lasgun", "master-crafted (Lasgun)"),
        ("Lasgun (sold)", "", "Lasgun (sold)"),
        ("Heavy stuber", "", "Did you mean Heavy stubber?"),
        ("Hunting rifle", "", "Hunting rifle"),
    ],
)
def test_a_list_is_read_as_it_was_meant(cell, has, mark):
    roster = read(f"Name|Type|Weapons\nVex|Heavy|{cell}")
    assert outcome(roster)[1] == f"Vex heavy 66 433331317 {has}".strip()
    assert mark in marks(roster)


@pytest.mark.parametrize(
    "status", ["Deceased", "KIA", "Dead (game 3)", "Sold", "Sold to the Guild", "R.I.P."]
)
def test_the_dead_and_the_sold_are_left_out(status):
    roster = read(f"Name|Class|Status\nVex|Ganger|Alive\nKor|Juve|{status}")
    assert [each.name for each in roster.fighters] == ["Vex"]
    assert roster.notes == (f'Row 3, "Kor", is left out: Status says "{status}".',)


@pytest.mark.parametrize("status", ["Captured", "In recovery", "Not dead", "Dead drunk"])
def test_any_other_status_is_marked(status):
    roster = read(f"Name|Class|Status\nVex|Ganger|{status}")
    assert f'Vex comes in fit to fight, though Status says "{status}"' in roster.notes[0]


@pytest.mark.parametrize(
    ("headings", "row", "strength"),
    [
        ("Weapon|Range|Str|Dam", "Boltgun|12/24|4|1", 3),
        ("Weapon|S", "Boltgun|4", 3),
        ("Weapon|Range|Dam|Save|Ammo", "Boltgun|12/24|1|-1|6+", 3),
        ("BS|S|T|Weapon|S|L|Str|Dam|Save|Ammo", "3|2|3|Boltgun|12|24|4|1|-1|6+", 2),
        ("Weapon|BS|S|T", "Boltgun|3|4|3", 4),
    ],
)
def test_a_weapons_profile_is_not_the_fighters(headings, row, strength):
    roster = read(f"Name|Type|{headings}\nVex|Ganger|{row}")
    assert outcome(roster)[1] == f"Vex ganger 26 433{strength}31317 boltgun"


def test_other_sheets_give_the_gangs_holdings_but_not_a_log_or_a_price_list():
    data = workbook(
        Log="Game|Gang|Credits\n1|Sump Dogs|40\n2|Ash Widows|25",
        Roster=VEX,
        Weapons="Name|Type|Range\nLasgun|Basic|24",
        Dead="Name|Type\nKor|Juve",
        Territories="Slag\nVents",
        Bank="Creds:|85\nStash:|Flamer",
    )
    roster = read(data)
    assert outcome(roster) == ["85 flamer slag vents", "Vex ganger 26 433331317"]
    assert 'These sheets are left out: "Log", "Weapons", "Dead".' in roster.notes


def test_merged_cells_strokes_and_comments_are_accounted_for():
    def change(book):
        book["Gang"].merge_cells("A1:A2")
        book["Gang"].merge_cells("A3:A5")
        book["Gang"]["B4"].font = book["Gang"]["E5"].font = Font(strike=True)
        book["Gang"]["B3"].comment = Comment("Owes a drink", "Sam")

    sheet = "Type|Name|Profile||Weapons\n||WS|BS\nGanger|Vex|4|3|Lasgun\n|Kor\n|Pim|3|4|Sword"
    roster = read(workbook(change, Gang=sheet))
    assert outcome(roster)[1:] == ["Vex ganger 26 443331317 lasgun", "Pim ganger 26 434331317"]
    assert all(each in marks(roster) for each in ('"Kor", is left out', 'E5 "Sword"', "Comments"))


def test_yaktribes_export_is_read():
    vex = {"name": "Vex", "type": "Ganger", "ws": 4, "xp": "33", "skills": ["Dodge"], "status": "Alive"}
    vex["equipment"] = [{"name": "Sword", "qty": "2", "cost": 10}]
    gang = {"gang_name": "Rust Kin", "gang_type": "Orlock", "credits": "20", "stash": [], "campaign": "Ours"}
    gang |= {"territories": [{"name": "Slag"}], "gangers": [vex, vex | {"name": "Kor", "status": "Dead"}]}
    roster = read(json.dumps({"gang": gang}).encode())
    assert outcome(roster) == ["Rust Kin orlock 20 slag", "Vex ganger 33 443331317 sword sword dodge"]
    assert roster.notes[1:] == ("These fields are left out: equipment.cost, campaign.",)


def _zipped(name):
    saved = BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr(name, "")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'<?xml version="1.0"?><roster xmlns="http://www.battlescribe.net/schema"/>', "BattleScribe"),
        (_zipped("Gang.ros"), "BattleScribe"),
        (_zipped("content.xml"), "OpenDocument"),
        (b"%PDF-1.7", "a PDF"),
        (b'{"cats": []}', "not a gang as YakTribe exports it"),
        (b'```json\n{"gangers": []}', "damaged at line 1"),
        (b'{"gang": {', "damaged at line 1"),
        ('Name|Type|M|WS|BS\nVex|Champion|5"|3+|3+', "current edition"),
        ("Name|Type|Ld|Cl|Wil|Int\nVex|Ganger|7|7|8|8", "current edition"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_another_format_or_edition_is_named(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


def test_a_sheet_of_endless_unknown_names_is_refused():
    with pytest.raises(Refusal, match="more than 50 names"):
        read("Name|Type|Gear\nVex|Juve|" + ", ".join(f"thing {n}a" for n in range(60)))


def test_a_mark_holds_no_control_codes():
    roster = read("Name:|Vex|Type:|Juve\nXP\0:|3*")
    assert roster.notes == ("""Read as a plain number: Vex's XP "3*" → 3.""",)


def test_cells_past_those_quoted_are_counted():
    roster = read(VEX + "\n\n" + "\n".join(f"||remark {n}" for n in range(50)))
    assert roster.notes[0].endswith(f"C43 {cells.quoted('remark 39')}, and 10 more cells in rows 44 to 53.")


async def test_what_is_unknown_is_offered_as_a_note_and_stays_the_gangs_secret(campaign, gm, mara, theo):
    sheet = b"Territories:,Slag,**Fungus** Grotto\nName,Type,Weapons\nVex,Ratskin Scout,Hunting rifle"
    preview = (await gm.run("roster import", file=("Kin.csv", sheet), player=mara)).private
    assert 'there is no class "Ratskin Scout". The nearest is Underhive Scum.' in preview
    assert "⚠ Kept as a note: Ratskin Scout; Hunting rifle" in preview
    assert "⚠ The house is taken to be Esher" in preview
    await gm.press("Import")
    assert r"\*\*Fungus\*\* Grotto" in (await mara.run("gang show")).private
    assert "Fungus" not in (await theo.run("gang show", gang="Kin")).private
    assert "Hunting rifle" in (await mara.run("character show", fighter="Vex")).private
    assert "Hunting rifle" not in (await theo.run("character show", fighter="Vex")).private
    assert "Musket" not in (await gm.run("gm edit", who="Vex", fact="Notes", value="Musket")).public
    await gm.run("gm edit", who="Vex", fact="Notes", value="none")
    assert "Hunting rifle" not in (await mara.run("character show", fighter="Vex")).private
