"""A field's bounds hold on every way in: an import, an undo that is imported, and a command."""

import json
from dataclasses import replace

import pytest

from bot.games.underhive.rulings.actions import SettingsChanged
from bot.store.context import Caller
from bot.store.store import Draft
from rules.errors import Refusal
from rules.underhive.records import settings
from tests.keeping.test_vetting import first, refusal
from tests.support.exports import exported


def events(document, tag):
    return (told for entry in document["journal"] for told in entry["told"] if told["event"]["tag"] == tag)


def add_settings(document, **values):
    document["records"] = [each for each in document["records"] if each["kind"] != "Settings"]
    document["records"].append(
        {"kind": "Settings", "state": {"id": document["campaign"]["next_id"]} | values}
    )
    document["campaign"]["next_id"] += 1


def undo_to(document, kind, **old):
    step = {"kind": kind, "id": first(document, kind)["state"]["id"], "old": old}
    document["undo"][-1]["patch"].insert(0, step)


FORGERIES = [
    (lambda it: add_settings(it, turn_days=0), "turn_days (input should be greater than or equal to 1)"),
    (lambda it: first(it, "Combatant")["state"].update(at=[-1, 3]), "at (input should be greater"),
    (lambda it: first(it, "Combatant")["state"].update(at=[51, 98]), "its at"),
    (lambda it: first(it, "Combatant")["state"].update(at=None), "its at"),
    (lambda it: first(it, "Battle")["state"].update(ratings={"1": 10**30}), "ratings"),
    (lambda it: first(it, "Battle")["state"].update(ratings={"9999": 100}), "its ratings"),
    (lambda it: undo_to(it, "Battle", turn_hours=0), "would undo its turn_hours"),
    (lambda it: next(events(it, "Deployed")).update(scene="moon:1"), "its scene"),
    (lambda it: next(events(it, "Deployed"))["rolls"][0].update(sides=0), "rolls.sides"),
    (lambda it: next(events(it, "TurnCame"))["event"].update(fighters=[[1, 9999]]), "its TurnCame"),
]


async def test_a_forged_value_is_refused_by_name(campaign, stage, gm, mara, theo):
    for seat, gang in ((mara, "Roses"), (theo, "Dogs")):
        await seat.run("gang create", name=gang, hired=True)
        await seat.run("gang hire", rank="Ganger")
    await gm.run("battle start", gangs="Roses, Dogs", field="foundry")
    data = await exported(gm)
    await gm.run("campaign rename", name="The old one")
    stage.here = stage.guild.create_text_channel("copy")
    for forge, cause in FORGERIES:
        document = json.loads(data)
        forge(document)
        assert cause in (await refusal(gm, document)).replace("\\", "")


async def test_an_action_cannot_save_what_would_not_load(campaign, stage, gm):
    async def work(ctx, history):
        ctx.put(replace(settings(ctx), id=ctx.new_id(), turn_days=0))
        ctx.emit(SettingsChanged({"turn_days": 0}))
        return Draft([])

    with pytest.raises(Refusal, match="the settings past a limit: turn_days"):
        await stage.bot.store.write(Caller("test", gm.actor.id, stage.guild.id, stage.channel.id), work)
    assert "**Length of a turn** 14 days" in (await gm.run("gm settings")).private
