"""An export is edited, and its checksum mended. What the rules could never make is refused by name."""

import gzip
import json

import pytest

from tests.fixtures.make import STORED
from tests.support.exports import forged

EDITS = {
    "arkbound": [
        ("ArkSheet", {"kit": ["death ray"]}, "its kit"),
        ("ArkSheet", {"name": " "}, "its name"),
        ("ArkSheet", {"encounter": 999}, "its encounter"),
        ("Fray", {"sides": [[999], [998]]}, "no game could give"),
        ("Fray", {"pace": {"tag": "CampaignEnded"}}, "can't read line"),
    ],
    "warphammer": [("WarpSheet", {"scores": [9]}, "its scores"), ("WarpSheet", {"scale": 7}, "its scale")],
    "hellspace": [("HellSheet", {"tags": [{"name": "Lucky", "dice": 10**9}]}, "its tags")],
    "herohammer": [
        ("Hero", {"bought": [["SPD", 13]]}, "its SPD"),
        ("Hero", {"bought": [["LUCK", 9]]}, "its bought"),
        ("Hero", {"skills": [{"name": "Riding", "basis": "LUCK"}]}, "its skills"),
    ],
    "underhive": [
        ("Fighter", {"kit": ["death_ray"]}, "its kit"),
        ("Fighter", {"role": "emperor"}, "its role"),
        ("Fighter", {"injuries": [{"kind": "hangnail"}]}, "its injuries"),
        ("Fighter", {"rulings": {"luck": 1}}, "its rulings"),
        ("Gang", {"house": "Atreides"}, "its house"),
        ("Portrait", {"image": "bm90IGEgcGljdHVyZQ=="}, "its image"),
        ("QuietHours", {"zone": "Hive/Primus"}, "its zone"),
    ],
    "sector": [("Hex", {"land": "goldmine"}, "its land"), ("Foothold", {"base": "Z99"}, "its base")],
}


def stored(game):
    return json.loads(gzip.decompress((max(STORED.iterdir()) / f"{game}.json.gz").read_bytes()))


def first(document, kind):
    return next(each for each in document["records"] if each["kind"] == kind)


async def refusal(gm, document):
    seen = await gm.run("campaign import", file=("edited.json", forged(document)))
    assert not seen.public
    return seen.private


@pytest.mark.parametrize("game", EDITS)
async def test_a_record_that_the_rules_could_not_make_is_refused(gm, game):
    for kind, changes, cause in EDITS[game]:
        document = stored(game)
        first(document, kind)["state"] |= changes
        assert cause in await refusal(gm, document), changes


async def test_another_games_sheet_is_refused(gm):
    document = stored("arkbound")
    document["campaign"]["system"] = "hellspace"
    assert "its kind" in await refusal(gm, document)


async def test_a_sheet_that_an_undo_would_bring_back_is_vetted_too(gm):
    document = stored("warphammer")
    id = first(document, "WarpSheet")["state"]["id"]
    document["undo"][-1]["patch"].append({"kind": "WarpSheet", "id": id, "old": {"scale": 7}})
    assert f"no game could give WarpSheet {id} its scale" in await refusal(gm, document)
