import base64
import io
import json
import random
import subprocess
import sys

import pytest
from PIL import Image

from bot.games.underhive.battles.drafts import backdrops, importing
from bot.games.underhive.battles.drafts.tools import TOOLS
from rules.errors import Refusal
from rules.underhive.battle.field.layout import Field, box
from rules.underhive.battle.field.paths import largest_connected_area
from rules.underhive.battle.field.squares import parse
from rules.underhive.battle.field.terrain import Terrain
from tests.support.map_files import GRID, picture, two_rooms

MEASURE = """
import re, resource, sys
from bot.games.underhive.battles.drafts import importing

def megabytes(name):
    with open("/proc/self/status") as status:
        return int(re.search(name + r":\\s*(\\d+)", status.read())[1]) // 1024

before, cap = megabytes("VmRSS"), (megabytes("VmData") + 100) * 2**20
resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
importing.read("big.dd2vtt", sys.stdin.buffer.read())
print(megabytes("VmHWM") - before)
"""


def doors(field):
    return {edge: kind for edge, kind in field.barriers.items() if kind != "wall"}


def test_a_vtt_map_is_fought_in_its_rooms_and_not_in_the_larger_blank_round_them():
    field, image = importing.read("rooms.dd2vtt", two_rooms())
    assert set(largest_connected_area(Terrain(field))) == set(box(parse("F5"), parse("K12")))
    assert doors(field) == {(parse("H8"), parse("H9")): "shut"}
    assert max(y for _, y in field.start_squares[0]) < 8 <= min(y for _, y in field.start_squares[1])
    assert backdrops.is_kept(image)


def test_a_door_narrower_than_a_square_is_kept():
    narrow = [{"bounds": [{"x": 9.05, "y": 10}, {"x": 9.45, "y": 10}], "closed": False}]
    field, _ = importing.read("rooms.uvtt", two_rooms(portals=narrow))
    assert doors(field) == {(parse("G8"), parse("G9")): "open"}


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        "\ufeff" + GRID.replace("\n", "\r\n"),
        f"```\n{GRID}```\n\n",
        GRID.replace("...", "…").replace("X", "x"),
        GRID.replace(".", " "),
        *("\n".join(between.join(row) for row in GRID.split()) for between in " \t,;"),
        "\n".join(",".join(row).replace(".", "") for row in GRID.split()),
    ],
)
def test_a_grid_reads_the_same_however_it_was_saved(text):
    field, image = importing.read("grid.txt", text.encode())
    assert (field.rows[2], field.rows[5], field.depth, image) == ("#......o.#", "#....X...#", 8, "")
    assert set(doors(field)) == {(parse(a), parse(b)) for a, b in (("F3", "G3"), ("D5", "D6"), ("H5", "H6"))}
    assert field.start_squares[1] == [parse("I7")]


def test_a_spreadsheets_empty_row_is_a_row_of_ground():
    rows = ["\t".join("o....o"), *["\t" * 5] * 4, "\t".join("X....X")]
    assert importing.read("a.tsv", "\n".join(rows).encode())[0].rows[1:] == (*["......"] * 4, "X....X")


def test_a_photo_is_turned_upright_and_takes_its_size_from_its_name():
    exif = Image.Exif()
    exif[0x0112] = 6
    field, image = importing.read("Table_10x20.JPG", picture((400, 200), "JPEG", exif=exif))
    kept = Image.open(io.BytesIO(base64.b64decode(image)))
    red, _, blue = kept.getpixel((390, 400))
    assert (field.width, field.depth, kept.size, red > blue) == (10, 20, (400, 800), True)


def test_a_picture_of_noise_is_still_kept_small():
    saved = io.BytesIO()
    Image.frombytes("L", (800, 800), random.Random(1).randbytes(800 * 800)).save(saved, "JPEG")
    assert len(base64.b64decode(importing.read("a.jpg", saved.getvalue(), "20 by 20")[1])) <= 120 * 1024


def sized(x, y):
    return two_rooms(resolution={"map_size": {"x": x, "y": y}})


REFUSED = {
    "cut short": ("a.dd2vtt", two_rooms()[:-40]),
    "damaged or cut short": ("a.dd2vtt", b"[" * 50_000),
    "see resolution": ("a.json", b"{}"),
    "line_of_sight.x": ("a.uvtt", two_rooms(line_of_sight=[[{"x": float("nan"), "y": 0}]])),
    "60 by 16 squares": ("a.uvtt", sized(60, 16)),
    "20,000 points": ("a.uvtt", two_rooms(lights=[[]] * 40_000)),
    "too many walls": ("a.uvtt", two_rooms(line_of_sight=[[{"x": 0, "y": 0}, {"x": 99, "y": 99}] * 900])),
    "picture in that Universal VTT file is damaged": ("a.uvtt", two_rooms(image="abcde")),
    "can't be read as a picture": ("a 8x8.png", picture((80, 80))[:60]),
    "needs its size": ("1920x1080.png", picture((80, 80))),
    "it would be 20 down": ("a 10x10.png", picture((80, 160))),
    "Row 2 has 9 squares": ("a.txt", GRID.replace("#NN..#", "#N..#").encode()),
    "Row 3 has '?'": ("a.txt", GRID.replace("o", "?").encode()),
    "door on F6": ("a.txt", GRID.replace("X", "D").encode()),
    "no room to fight": ("a.txt", GRID.replace("D", "#").encode()),
    "Side 2 would start": ("a.txt", (GRID.replace("S", ".") + "#S########\n").encode()),
    "up to 32 KB": ("a.txt", b"." * 40_000),
    ".pdf file": ("a.pdf", b"%PDF"),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_damaged_huge_or_unplayable_map_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal) as refusal:
        importing.read(*REFUSED[cause])
    assert cause in str(refusal.value)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_largest_map_is_read_under_a_cap_of_100_mb():
    saved = io.BytesIO()
    Image.new("RGBA", (3460, 3460)).save(saved, "PNG", compress_level=1)
    padded = saved.getvalue().ljust(7 * 2**20, b"\0")
    document = json.loads(sized(52, 52)) | {"image": base64.b64encode(padded).decode()}
    data = json.dumps(document).encode()
    run = subprocess.run([sys.executable, "-c", MEASURE], input=data, capture_output=True, check=True)
    assert int(run.stdout) < 100


def test_squares_are_read_as_people_type_them():
    blank = Field(("." * 20,) * 6)
    assert TOOLS["o"].apply(blank, "a1 c1–d1; f1 to g1\nS 1").rows[0] == "o.oo.oo...........o."
    assert len(TOOLS["wall"].apply(blank, "B2-C3 e2 n").barriers) == 9
    with pytest.raises(Refusal, match="which side"):
        TOOLS["shut"].apply(blank, "B2")
