"""Reading and checking an upload, beside only parsing it: `python -m benchmarks.files`."""

import csv
import io
import timeit
import tomllib

import openpyxl
from rich.console import Console
from rich.table import Table

from bot.underhive.houserules import files
from bot.underhive.rosters import reading, sheets
from rules.underhive.catalogue import standard
from rules.underhive.houserules import shapes
from rules.underhive.houserules.amending import amended

GUN = '[items.gun_{0}]\nname = "Gun {0}"\nkind = "basic"\nmodes = [{{ long = 16, strength = 4 }}]\n'


def best(work):
    return min(timeit.repeat(work, number=1, repeat=7))


def house_rules(text):
    ours = best(lambda: amended(standard(), files.read(text.encode())))
    return ours, best(lambda: tomllib.loads(text))


def rosters(fighters):
    rows = [["Name", "Class", "BS", "XP", "Weapons", "Skills", "Injuries"]]
    rows += [
        [f"Fighter {n}", "Ganger", 4, 40 + n, "Lasgun, Sword", "Dodge", "Leg Wound"] for n in range(fighters)
    ]
    text, saved, book = io.StringIO(), io.BytesIO(), openpyxl.Workbook()
    csv.writer(text).writerows(rows)
    for row in rows:
        book.active.append(row)
    book.save(saved)

    def ours(data):
        return best(lambda: reading.read(sheets.read(data), standard()))

    yield (
        f"CSV of {fighters} fighters",
        ours(text.getvalue().encode()),
        best(lambda: list(csv.reader(io.StringIO(text.getvalue())))),
    )
    yield (
        f"Excel of {fighters} fighters",
        ours(saved.getvalue()),
        best(lambda: list(openpyxl.load_workbook(saved).active.values)),
    )


def measure():
    return [
        ("House rules, one weapon", *house_rules(GUN.format(0))),
        ("House rules, 200 weapons", *house_rules("".join(map(GUN.format, range(200))))),
        ("House rules, the whole download", *house_rules(files.write(shapes.whole(standard())))),
        *rosters(12),
        *rosters(200),
    ]


if __name__ == "__main__":
    table = Table("File", "Read and checked, ms", "Only parsed, ms")
    for name, *times in measure():
        table.add_row(name, *(f"{each * 1000:.2f}" for each in times))
    Console().print(table)
