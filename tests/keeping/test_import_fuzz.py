"""Exports with one value changed and the checksum mended: each is imported or refused, and nothing breaks."""

import json
import os
import random

from bot.demo import story
from bot.features.exports import files
from bot.features.exports.verifying import verify
from rules.errors import Refusal
from tests.support.exports import exported, forged

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "60"))
ODD = [None, True, 0, -1, 1, 2**31, 10**30, 0.5, "", "x" * 5000, "\0", "@everyone", "Sealed", "Lapse", [], {}]


def spots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from spots(value[key])


def mutated(data, chance):
    document = json.loads(data)
    part = document[chance.choice(["records", "records", "journal", "journal", "undo", "campaign", "scenes"])]
    places = list(spots(part or document))
    (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(chance.choice([*ODD, *[other[other_key]] * 4])))
    return forged(document)


async def test_a_mangled_export_is_imported_or_refused(stage):
    cast = await story.set_up(stage)
    await story.skirmish(cast)
    await cast.gm.run("gm advance")
    await cast.gm.run("battle start")
    data, chance, imported = await exported(cast.gm), random.Random(7), 0
    for round in range(ROUNDS):
        file = mutated(data, chance)
        try:
            verify(files.unpack(file))
        except Refusal as refusal:
            assert "export" in str(refusal)  # noqa: PT017 - either outcome is right
        if not round or imported:
            stage.here = stage.guild.create_text_channel(f"copy-{round}")
        seen = await cast.gm.run("campaign import", file=("a.json", file), name=f"Copy {round}")
        assert seen.private
        if imported := "Imported" in seen.private:
            assert "rolls" in (await cast.mara.run("roll", dice="d6")).public
        else:
            assert not seen.public
