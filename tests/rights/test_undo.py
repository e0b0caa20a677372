"""Whatever the tables allow is done and then undone, by itself and in a shuffled heap.

Since that makes nearly every kind of record, two lists are checked on the way: the fields that an undo
follows, and what an import may hold.
"""

import json
import random
from dataclasses import replace

from bot.core.requests import Action, Request
from bot.features.exports import import_validation
from bot.store.history import History
from rules.deadlines import Deadline
from tests.rights import forging, pointers
from tests.rights.scene import BASES, open_scene
from tests.rights.table import SCENES, Step

NO_SHEET = "it changes no sheet, so there is nothing to put back"
CANNOT_BE_UNDONE = {
    "BeginCampaign": "there was no campaign before it",
    "BeginReadyCampaign": "there was no campaign before it",
    "BeginStory": "there was no campaign before it",
    **dict.fromkeys(("WriteEpitaph", "Narrate", "KeepMessage", "RollTable", "MarkRollsRead"), NO_SHEET),
    "MoveSceneOn": "who has posted in a scene is not part of the game",
    **dict.fromkeys(("EditSpeech", "RetractSpeech"), "the old words are kept nowhere"),
    "EndCampaign": "it opens the dice's secrets",
    "RenewDice": "it opens the dice's secret",
    "RenameCampaign": "the name is not part of the game: rename it again",
    "LinkPlace": "places are not part of the game",
    "ChooseReach": "how a player is reminded is not the GM's to change",
    "ProposeRules": "it is only a preview",
    "ReadRoster": "it is only a preview",
    **dict.fromkeys(("RollDice", "ArkRoll", "WarpSave", "Say", "PostMap"), NO_SHEET),
    **dict.fromkeys(("Peek", "SeeEverything", "ReadQuestions", "CheckRoster", "ExportSecrets"), NO_SHEET),
    "ReopenOrders": "it only shows a panel",
    "BeginSoloCampaign": "there was no campaign before it",
    "Undo": "an undo is final: do the thing again",
}
UNDO = Step("Undo", "Undo it", {})


def game_of(state):
    """Leave out what undo is not meant to put back: who has ever taken part, and when deadlines fall."""
    records = (each for each in state.everything() if getattr(each, "alarm", each).undoable)
    return {
        (type(each).__name__, each.id): replace(each, at=0) if isinstance(each, Deadline) else each
        for each in records
        if each != each.unmade()
    }


def unfit_to_import(done, before):
    changed = (each for each in done.everything() if each != before.find(type(each), each.id))
    return [(record, fault) for record in changed for fault in import_validation.faults(record, done)]


async def preview(scene, number=None):
    """Return what the GM is shown, and the entry that its button would undo."""
    shown = await scene.tap("gm", *forging.button(scene.campaign, "PreviewUndo", [number]))
    scene.offer(shown)
    if not shown.controls:
        return shown, None
    async with scene.stage.bot.store.direct.connect() as connection:
        key = json.loads(shown.controls[0]["custom_id"])[-1]
        return shown, await History(connection, scene.campaign).seq_of(key)


async def undo_latest(scene, row, before):
    """Say whether the newest entry could be undone."""
    done, stored = await scene.live(), await scene.snapshots.take()
    shown, seq = await preview(scene)
    if done.campaign.entries == before.campaign.entries or seq != done.campaign.entries:
        return False
    public = done.campaign.public_entries > before.campaign.public_entries
    title = f"Entry {done.campaign.public_entries}" if public else "Secret"
    # In a fight's thread, the GM gets to an entry that follows the fight by way of the fight's last.
    heading, first, *_ = shown.private.splitlines()
    assert heading.endswith(("This will be undone:", "has to be undone first:")), row
    assert first.startswith(f"**{title}**"), row
    assert not shown.public, row
    told = await scene.send("gm", UNDO)
    assert "undoes" in told.public, row
    assert not scene.secrets_in(told.public), row
    for undone in (await scene.live(), await scene.stored()):
        assert game_of(undone) == game_of(before), row
        for counter in ("draws", "hidden_draws", "next_id"):
            assert getattr(undone.campaign, counter) >= getattr(done.campaign, counter), row
    kept = await scene.snapshots.take()
    assert kept["journal"] > stored["journal"], row
    assert kept["words"] >= stored["words"], row
    assert kept["seals"] == stored["seals"], row
    return True


async def undo_in_any_order(scene, rows, before, chance):
    """Aim at entries at random. Whichever the bot offers to undo instead must come out cleanly."""
    for row in chance.sample(rows, min(4, len(rows))):
        await scene.send(row.roles[0], row.step)
    done = (await scene.live()).campaign
    numbers = list(range(before.campaign.public_entries + 1, done.public_entries + 1))
    for number in (*chance.sample(numbers, len(numbers)), None):
        while ((await preview(scene, number))[1] or 0) > before.campaign.entries:
            assert (await scene.send("gm", UNDO)).outcome == "served", rows[0]
    assert game_of(await scene.stored()) == game_of(before), rows[0]


async def test_undo_restores_the_state_after_every_action(engine, monkeypatch):
    undone, tried, chance, dice_thrown = set(), set(), random.Random(7), 0
    undeclared = set()
    pointers.make_ids_stand_out(monkeypatch)
    for name in SCENES:
        async with open_scene(engine, monkeypatch) as scene:
            async for rows in scene.play(name):
                before, undoable = await scene.stored(), []
                # A row that several scenes include is undone only in the first.
                for row in (each for each in rows if each.roles and each.where not in tried):
                    result = await scene.send(row.roles[0], row.step)
                    assert result.outcome == "served", row
                    kind = result.request and result.request.stored_tag
                    if isinstance(result.request, Action) and kind not in CANNOT_BE_UNDONE:
                        done = await scene.live()
                        undeclared |= pointers.undeclared(done, before)
                        assert not unfit_to_import(done, before), row
                        dice_thrown += done.campaign.draws - before.campaign.draws
                        if await undo_latest(scene, row, before):
                            undone.add(kind)
                            tried.add(row.where)
                            undoable += [row] * (kind != "AdvancePhase")
                        else:
                            assert game_of(done) == game_of(before), row
                    if not await scene.rewind():
                        scene.offer(result)
                if len(undoable) > 1:
                    await undo_in_any_order(scene, undoable, before, chance)
                    await scene.rewind()
    assert dice_thrown
    assert not undeclared, "These fields hold ids, and need a type from rules.references"
    actions = {name for name, kind in Request.known.items() if issubclass(kind, Action)}
    assert ", ".join(undone ^ (actions - BASES - set(CANNOT_BE_UNDONE))) == ""
