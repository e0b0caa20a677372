"""The slower checks: the state reloads, the log renders, the export imports, and all that is open can end."""

from unittest.mock import patch

from bot.features.exports import import_validation
from bot.features.journal.views import entry_text
from bot.store.context import Caller
from bot.store.store import Store
from rules.audience import Member
from rules.choices import Choice
from rules.deadlines import Deadline
from rules.party.encounters import Encounter
from rules.play import DAY
from rules.scenes import StoryScene, open_scenes
from rules.underhive.battle.state.records import Battle
from rules.underhive.sector.records import Turn
from rules.underhive.sector.season_records import season_of
from tests.random_play.table import controls_of

_MOST_TRIES = 30


async def check_reload(table):
    kept = await table.state()
    loaded = await Store(table.stage.bot.store.engine).look(table.campaign)
    differing = [each for each in kept.everything() if loaded.find(type(each), each.id) != each]
    assert not differing, f"Reloading changes {differing}"
    assert (loaded.campaign, len(loaded)) == (kept.campaign, len(kept))
    import_validation.validate_records(loaded, ())
    _check_nothing_waits_for_ever(loaded)


def _check_nothing_waits_for_ever(state):
    """Each question has a deadline, and so has each battle of a season, or else a question in it."""
    alarms = [each for each in state.all(Deadline) if not each.alarm.reminds]
    timed = {each.subject for each in alarms}
    for choice in state.all(Choice):
        assert choice.id in timed, f"No deadline for {choice}"
    for battle in state.all(Battle):
        going = battle.over or battle.turn is None or battle.scene in {each.scene for each in alarms}
        assert going, f"No deadline for {battle}"


async def check_log(table):
    for actor in (table.gm, table.mara):
        caller = Caller(user=actor.id, channel=(await table.place("home")).id)
        async with table.stage.bot.store.read(caller) as (ctx, history):
            for entry in await history.page(ctx.viewer, skip=0, size=ctx.campaign.entries):
                assert entry_text(ctx, entry)
    await _served(table, table.mara, "home", "chronicle")


async def check_export(table, gm):
    await _served(table, gm, "home", "campaign export")
    kept, store = await table.state(), table.stage.bot.store
    elsewhere = table.stage.guild.create_text_channel("elsewhere")
    await table.stage.env.settle()
    # So that a failure shows the check that the export missed.
    with patch.object(import_validation, "CONTRADICTION_ERRORS", ()):
        await table.run(table.gm, elsewhere, "campaign import", file=table.downloads[-1], name="The copy")
    assert table.outcome == "served", "The export does not import"
    async with store.read(Caller(channel=elsewhere.id)) as (copy, _):
        lasting = (
            each
            for each in kept.everything()
            if each.undoable and not isinstance(each, Deadline | Member | StoryScene)
        )
        differing = [each for each in lasting if copy.find(type(each), each.id) != each]
    assert not differing, f"Importing changes {differing}"
    await table.run(table.gm, elsewhere, "campaign delete", confirm="The copy")


async def end_everything(table, gm, random, group):
    """`group` is the command of a small game, such as `hero`."""
    await _end_battles(table, gm, random)
    for fight in (await table.state()).all(Encounter):
        if not fight.over:
            anyone = (await table.state()).named(fight.members[0])
            await _served(table, gm, fight.scene, f"{group} fight end", character=anyone)
    for scene in open_scenes(await table.state()):
        await _served(table, gm, scene.lane, "scene")
        (close,) = [each for each in controls_of(table.fresh[-1]) if each.get("label") == "Close"]
        await table.use(gm, table.fresh[-1], close)
    state = await table.state()
    assert all(each.over for each in state.all(Encounter)), "A fight can't end"
    assert not open_scenes(state), "A scene can't end"
    if state.all(Turn):
        await _end_season(table, gm, random)


async def _end_battles(table, gm, random):
    for _ in range(_MOST_TRIES):
        battle = next((each for each in (await table.state()).all(Battle) if not each.over), None)
        if battle is None:
            return
        await table.run(gm, await table.place(battle.scene), random.choice(("battle settle", "battle end")))
        if table.outcome == "refused":
            await table.wait(2 * DAY)
    raise AssertionError("A battle can't end")


async def _end_season(table, gm, random):
    home = await table.place("home")
    await table.run(gm, home, "gm settings", turns=1)
    for _ in range(_MOST_TRIES):
        if season_of(await table.state()).over:
            return
        await table.wait(60)
        await table.run(gm, home, "gm advance", now=True)
        if table.outcome == "refused":
            await _end_battles(table, gm, random)
    raise AssertionError("The season can't end")


async def _served(table, actor, lane, command, **options):
    await table.run(actor, await table.place(lane), command, **options)
    assert table.outcome == "served", f"/{command} was refused"
