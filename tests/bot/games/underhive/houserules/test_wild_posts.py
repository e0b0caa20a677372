"""Whatever house rules are accepted, every post and panel stays within Discord's limits."""

import os
import random
from contextlib import suppress

import pytest

from bot.games.underhive.houserules import files
from bot.ui.text import size
from rules.underhive.houserules import shapes
from tests.support.wild_rules import novelties, wild_rules


def require_fit(message):
    controls = [control for row in message.components for control in row["components"]]
    assert size(message.content) <= 2000
    assert len({control["custom_id"] for control in controls}) == len(controls)
    for options in (control["options"] for control in controls if "options" in control):
        assert len({option["value"] for option in options}) == len(options) <= 25


async def tap_about(seat, seen, pick, taps):
    """Press or pick anything, on the latest messages that have anything to press."""
    for _ in range(taps if seen.labels else 0):
        label = pick.choice(seen.labels)
        try:
            options = seen.options(label)
        except KeyError:
            after = await seat.press(label, seen)
        else:
            after = await seat.pick(label, pick.choice(options), on=seen)
        seen = after if after.labels else seen


@pytest.mark.parametrize("seed", range(int(os.environ.get("WILD_SEEDS", 1))))
async def test_wild_rules_can_be_played_from_discord(seed, campaign, stage, gm, mara):
    pick = random.Random(seed)
    catalogue = wild_rules(pick)
    new = {
        part: [getattr(catalogue, part)[key] for key in novelties(catalogue, part)]
        for part in shapes.SECTIONS
    }
    await gm.run("houserules upload", file=("wild.toml", files.write(shapes.departures(catalogue)).encode()))
    assert "changes the house rules" in (await gm.press("Apply")).public
    kit, skills = (", ".join(each.key for each in new[part]) for part in ("items", "skills"))
    for gang in ("Red", "Blue"):
        rows = (f'{gang} {at},{role.key},"{kit}","{skills}"' for at, role in enumerate(new["roles"][:2]))
        sheet = "\n".join(["Name,Class,Gear,Skills", f'{gang} Heavy,Heavy,"{kit}",', *rows])
        await gm.run("roster import", file=(f"{gang}.csv", sheet.encode()), player=mara)
        await gm.press("Import")
    await mara.run("character show", fighter="Red 0")
    await mara.run("roster print", gang="Red")
    await tap_about(mara, await mara.run("character shop", fighter="Red 1"), pick, 3)
    for entry in (pick.choice(entries) for entries in new.values() if entries):
        await mara.run("rules", topic=entry.name)
    await mara.run("gang create", name="Green")
    for role in (role for role in new["roles"] if role.playable):
        await tap_about(
            mara,
            await mara.run("character create", **{"name": role.key, "class": role.key, "gang": "Green"}),
            pick,
            3,
        )
    await gm.run(
        "battle start", gangs="Red, Blue", name="Wild", **({"field": "foundry"} if seed % 2 == 0 else {})
    )
    stage.here = stage.thread("Wild")
    for _ in range(3):
        # Some rules keep a whole side out of the battle, which is then over at once.
        with suppress(LookupError):
            await tap_about(mara, await mara.press("Take turn"), pick, 4)
    for _, seen in stage.steps:
        for message in seen.messages:
            require_fit(message)
