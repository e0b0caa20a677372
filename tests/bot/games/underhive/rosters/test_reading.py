import csv
import io
import random
import zipfile
from dataclasses import replace

import openpyxl
import pytest

from bot.games.underhive.rosters import cells, reading, sheets
from rules.errors import Refusal
from rules.underhive.advancement import advances_due
from rules.underhive.catalogue import standard
from rules.underhive.profiles import profile
from rules.underhive.records import Injury, without
from tests.support.manual import examples

[SAMPLE] = examples("rosters.md", "csv")
ROWS = list(csv.reader(io.StringIO(SAMPLE)))


def read(data, sheet=None):
    return reading.read(sheets.read(data.encode() if isinstance(data, str) else data, sheet), standard())


def one(headings, row):
    [fighter] = read(f"Name;Class;{headings}\nVex;{row}").fighters
    return fighter


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(**tabs):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(saved)
    return saved.getvalue()


def test_the_manuals_sheet_reads_as_it_is_written():
    roster = read(SAMPLE)
    gang, (ash, severine, twitch, mouse) = roster.gang, roster.fighters
    assert (gang.name, gang.house, gang.credits, gang.stash) == ("Ash Widows", "esher", 85, ("frag",))
    assert (roster.lands, roster.notes) == (("slag", "settlement", "old_ruins", "old_ruins"), ())
    assert (ash.role, ash.xp, ash.kit) == ("leader", 104, ("chainsword", "bolt_pistol", "knife", "mesh"))
    assert (ash.advances, ash.skills) == (("ws", "skill"), ("iron_will",))
    assert (severine.name, profile(severine, standard()).stats.toughness) == ("Big Séverine", 2)
    assert (twitch.kit, twitch.injuries) == (
        ("laspistol", "laspistol", "knife"),
        (Injury("arm_wound", "left"),),
    )
    assert profile(mouse, standard()).stats == (4, 2, 2, 3, 3, 1, 3, 1, 6)
    assert {(advances_due(each, standard()), str(each.rulings)) for each in roster.fighters} == {(0, "{}")}


def _restyled(change):
    return [ROWS[0], *([row[0], *map(change, row[1:])] for row in ROWS[1:])]


@pytest.mark.parametrize(
    "data",
    [
        as_csv([["Our gang; season 2"], [], ["Updated", "in May"], *ROWS]),
        as_csv([row for each in ROWS for row in (each, [], [""] * 19)]),
        as_csv([*ROWS[:3], ROWS[0], *ROWS[3:]]),
        "sep=;\n" + as_csv(ROWS, delimiter=";"),
        as_csv(ROWS, delimiter="\t", lineterminator="\r"),
        as_csv(ROWS, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        as_csv([[cell.upper() for cell in ROWS[0]], *_restyled(str.lower)[1:]]),
        as_csv([[f" {cell}\xa0" for cell in row] for row in ROWS]),
        as_csv([["", *reversed(row), ""] for row in ROWS]),
        as_csv(_restyled(lambda cell: f"{cell}.0" if cell.isdigit() else cell or "-")),
        SAMPLE.replace(",85,", ",8.5E+01,"),
        as_xlsx(Notes=[["Nothing here"]], Gang=[["Ash Widows"], [], *ROWS]),
    ],
    ids=[
        "titles",
        "gaps",
        "repeated",
        "semicolons",
        "tabs",
        "bom",
        "case",
        "spaces",
        "order",
        "numbers",
        "exponent",
        "excel",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(data):
    roster = read(data)
    assert replace(roster, notes=()) == read(SAMPLE)
    assert all(each.startswith(("Not read: A1", "These sheets")) for each in roster.notes)


@pytest.mark.parametrize(
    ("cell", "kit"),
    [
        ("Sword x2", ("sword", "sword")),
        ("2× Swords", ("sword", "sword")),
        ("las-pistol & FRAG GRENADE", ("laspistol", "frag")),
        ("Shotgun (bolt shells, hot shot shells)", ("shotgun", "bolt_shells", "hot_shot_shells")),
        ("Bolter / flail", ("boltgun", "chain")),
    ],
)
def test_kit_is_read_as_players_write_it(cell, kit):
    assert without(one("Weapons", f"Ganger;{cell}").kit, "knife") == kit


def test_one_column_can_hold_skills_and_injuries():
    vex = one("Skills & injuries", "Ganger;Dodge, Hand Injury (left, 2 fingers)")
    assert (vex.skills, vex.injuries) == (("dodge",), (Injury("hand_injury", "left", 2),))


def test_a_row_of_only_kit_goes_on_from_the_one_above():
    assert one("Weapon 1", "Ganger;Lasgun\n;;Sword").kit == ("lasgun", "sword", "knife")


def test_gains_that_experience_does_not_explain_become_rulings():
    vex = one("WS;BS;XP", "Ganger;4;5;31")
    assert (vex.advances, vex.rulings) == (("ws",), {"bs": 2})


def test_advances_can_be_left_to_take():
    assert advances_due(one("XP;Advances due", "Ganger;61;3"), standard()) == 3


def test_a_class_keeps_its_own_skills():
    assert one("Skills", "Enforcer;Dodge").skills == ("dodge", "specialist", "nerves_of_steel")


def test_whatever_is_left_out_is_noted():
    roster = read(
        "Name,Class,Status,Height,XP\nVex,Ganger,,Tall,30\nOld Tom,Ganger,Dead,,\nTotal,,,,30\nPainted in May"
    )
    assert [each.name for each in roster.fighters] == ["Vex"]
    assert set(roster.notes) == {
        "These columns are left out: Height.",
        'Row 3, "Old Tom", is left out: Status says "Dead".',
        'Not read: A4 "Total", E4 "30", A5 "Painted in May".',
    }


def _bomb():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**23)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "No row has both a Name heading and a Class heading"),
        ("Name,Class", "no fighters under the headings"),
        (SAMPLE.encode("cp1252"), "neither a workbook nor UTF-8"),
        (b"\xd0\xcf\x11\xe0", "old .xls workbook"),
        (b"PK\x03\x04 and no more", "can't be read as an Excel workbook"),
        (_bomb(), "holds too much"),
        (SAMPLE.replace(",104,", ",lots,"), 'Row 3, XP: "lots" has to be a whole number'),
        (SAMPLE.replace(",85,", ",1.000,"), 'Row 2, Credits: "1.000" has to be a whole number'),
        (SAMPLE.replace("Mouse", '"Mouse'), "Row 6 opens a quote"),
        ("Name,Class,Weapons\nVex,Ganger,Lasgun,Sword", "Row 2 has more cells than there are headings"),
        ("Name,Class,Weapons\nVex,Juve,999 swords", "more than the 25"),
        ("Name,Class,XP,Exp\nVex,Ganger,21,30", "The columns XP and Exp mean the same"),
        ("Name,Class,Gang\nVex,Juve,A\nGrub,Juve,B", "A sheet holds one gang"),
        ("Name,Class\n" + "".join(f"J{n},Juve\n" for n in range(201)), "up to 200 fighters"),
        (as_xlsx(A=ROWS, B=ROWS), "Which sheet: A or B?"),
        (
            as_xlsx(A=[["Name", "Class", "XP"], ["Vex", "Juve", "=1+2"]]),
            "Row 2, XP: this formula has no result",
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_sheet_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Refusal) as refusal:
        read(data)
    assert cause in str(refusal.value)


def test_a_sheet_can_be_chosen_by_name():
    assert read(as_xlsx(A=ROWS[:3], B=ROWS), " b").fighters == read(SAMPLE).fighters


@pytest.mark.parametrize("sheet", [None, "Notes", "Gang"])
def test_a_workbook_with_no_roster_where_it_is_looked_for_lists_its_sheets(sheet):
    with pytest.raises(Refusal, match="The workbook has Sheet, Notes and Prices"):
        read(as_xlsx(Notes=[["Nothing here"]], Prices=[["Lasgun", "25"]]), sheet)


@pytest.mark.parametrize(
    ("rows", "mark"),
    [
        ("Vex,Juve\nVEX,Juve", "Row 3 repeats a name, so the fighter is called VEX 2."),
        (",Juve,Stub gun", "Row 2 has no name, so the fighter is called Juve."),
        ("Vex,,Heavy stubber", "With no class, and so taken for the nearest: Vex (Heavy)."),
        ("Vex,Juve\n\n,,Sword", "Given to the fighter above: C4 (Vex)."),
        ("Vex,Juve,,21", "Vex has 21 XP, and so is a Ganger by now."),
        ("Vex,Juve,,,0", "Vex: Toughness can't be 0, so it is 3."),
    ],
)
def test_whatever_is_assumed_is_marked(rows, mark):
    assert read(f"Name,Class,Weapons,XP,T\n{rows}").notes == (mark,)


def test_a_fighter_can_be_called_nil():
    assert [each.name for each in read("Name,Class,Skills\nNil,Juve,nil\n-,-,-").fighters] == ["Nil"]


def test_no_text_can_start_a_formula_and_all_of_it_comes_back():
    pick = random.Random(1)
    for _ in range(2000):
        text = "".join(pick.choices("=+-@';,\t\" a", k=6))
        guarded = cells.guard(text)
        assert cells.unguard(guarded) == text
        for separator in ",;\t":
            assert not any(part.lstrip('" ').startswith(tuple("=+-@")) for part in guarded.split(separator))


def test_a_mangled_sheet_is_refused_or_else_read():
    pick, taken = random.Random(1), 0
    junk = [
        "",
        '"',
        "\0",
        "\n",
        ",",
        ";",
        "-",
        "(",
        "9" * 5000,
        "²",
        "0",
        "10",
        " x0",
        "Gang",
        "Name",
        "\u202e",
        "Dead",
    ]
    for _ in range(400):
        rows = [list(row) for row in ROWS]
        for _ in range(pick.randint(1, 3)):
            row, at = pick.choice(rows), pick.randrange(19)
            row[at] = pick.choice(["", row[at]]) + pick.choice([*junk, pick.choice(pick.choice(ROWS))])
        try:
            roster = read(pick.choice([as_csv(rows), "\n".join(map(",".join, rows))]))
        except Refusal:
            continue
        taken += 1
        assert all(each.name and profile(each, standard()) for each in roster.fighters)
    assert 0 < taken < 400


def test_a_damaged_workbook_is_refused_or_else_read():
    pick, book, outcomes = random.Random(1), zipfile.ZipFile(io.BytesIO(as_xlsx(Gang=ROWS))), set()
    for _ in range(25):
        saved, victim = io.BytesIO(), pick.choice(book.namelist())
        with zipfile.ZipFile(saved, "w") as damaged:
            for name in book.namelist():
                part = book.read(name)
                at = pick.randrange(len(part))
                damaged.writestr(name, part[:at] + b"9" * 9 + part[at + 1 :] if name == victim else part)
        try:
            outcomes.add(len(read(saved.getvalue()).fighters))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {4, "refused"}


@pytest.mark.parametrize(
    "top",
    [
        "Gang Name:;Ash Widows\nHouse:;Goliath\nStash:;85\nTerritories;Slag, Vents",
        "Our roster\nGang: Ash Widows;;House: Goliath\nCredits;;85;Territories: Slag, Vents",
    ],
)
def test_what_a_sheet_says_of_the_gang_above_its_headings_is_read(top):
    roster = read(f"{top}\n\nName;Type\nVex;Ganger")
    assert (roster.gang.name, roster.gang.house, roster.gang.credits) == ("Ash Widows", "goliath", 85)
    assert roster.lands == ("slag", "vents")


def test_a_label_above_the_headings_gives_way_to_a_column_and_may_be_left_blank():
    marked = ('Not read: A1 "Gang: our list", A2 "Credits: 10".',)
    assert read(f"Gang: our list\nCredits: 10\n{SAMPLE}") == replace(read(SAMPLE), notes=marked)
    assert read("House:,,Credits:\nName,Type\nVex,Ganger").gang == read("Name,Type\nVex,Ganger").gang
    with pytest.raises(Refusal, match='Row 1, Credits: "lots"'):
        read("Credits: lots\nName,Type\nVex,Ganger")
