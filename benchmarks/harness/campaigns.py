"""Campaigns of a given size, generated from the run's seed."""

from dataclasses import dataclass, replace
from itertools import count
from uuid import uuid4

from pydantic_core import to_json
from sqlalchemy import text, update

from benchmarks.harness.table import Table
from bot.features.campaigns.actions import CampaignRenamed
from bot.features.rolls.actions import DiceRolled
from bot.store import seals
from bot.store.compacting import journal_columns
from bot.store.context import Caller
from bot.store.models import campaigns
from bot.store.store import Draft
from rules.audience import Member
from rules.dice import KeyedDice, roll
from rules.party import sheets
from rules.play import RecordedEvent
from rules.state import Record
from rules.underhive import gangs, territory
from rules.underhive.battle.simulation.gangs import FOLLOWERS, LEADER
from rules.underhive.records import Gang
from rules.underhive.sector.maps import layouts, setup
from tests.loopback import GUILD

SYLLABLES = ("ba", "dre", "gru", "hask", "jo", "ka", "lug", "mor", "nix", "ra", "ski", "tal", "vex", "zed")
NPCS = {
    "herohammer": ("hero create", {"npc": True}),
    "warphammer": ("warphammer gm npc", {"hp": 6}),
    "hellspace": ("hellspace create", {"npc": True, "tags": "Pilot"}),
    "arkbound": ("arkbound create", {"npc": True}),
    "freeform": ("freeform create", {"npc": True, "numbers": "STR 3, HP 9/9"}),
}
ROLLS = ("2d6+1", "d20", "4d6kh3", "d66", "3d6")
_ENTER = text(
    "INSERT INTO journal SELECT * FROM jsonb_populate_recordset(NULL::journal, CAST(:rows AS text)::jsonb)"
)


@dataclass(frozen=True)
class Size:
    gangs: int
    fighters: int
    entries: int


USUAL, LARGE, CROWDED = Size(8, 10, 5_000), Size(80, 10, 50_000), Size(8, 40, 5_000)


async def generate(lab, system, size, guild=GUILD):
    """Return a new campaign's table. "sector" is Necromunda on a map. A small game has as many sheets."""
    table = Table(lab, size.gangs, guild)
    names, mapped = _names(lab.chance), system == "sector"
    system = "underhive" if mapped else system
    with table.untimed():
        await table.gm.run("campaign create", name=f"Table {table.home['id']}", system=system)
        table.campaign = (await lab.store.campaigns_in(int(guild)))[-1].id
        if system == "underhive":
            await table.gm.run("gm settings", pace="stepped", turns=0)
            await change(table, lambda ctx: _found_gangs(ctx, table, size, names, lab.chance))
        else:
            command, options = NPCS[system]
            await lab.discord.until(
                lambda: any(each["name"] == command.split()[0] for each in lab.discord.every_command)
            )
            await table.gm.run(command, name=next(names), **options)
            await change(table, lambda ctx: _copy_sheet(ctx, size, names))
        if mapped:
            await change(table, lambda ctx: _lay_map(ctx, size, lab.options.seed))
        table.opening = await table.look()
        await _write_history(table, size)
        await rewind(table)
    return table


async def change(table, how):
    """Change a campaign behind the bot's back, as a second process could."""

    async def work(ctx, history):
        how(ctx)
        ctx.make_irreversible()
        ctx.bar_undo()
        ctx.mark_unchanged(*ctx.changed_scenes)
        ctx.emit(CampaignRenamed(), words=ctx.campaign.name)
        return Draft([])

    caller = Caller(str(uuid4()), int(table.gm.user["id"]), campaign=table.campaign)
    await table.lab.store.write(caller, work)


async def rewind(table):
    """Put everything but the journal back as it was generated, and have the bot load it."""

    def restore(ctx):
        ctx.campaign = replace(ctx.campaign, name=table.opening.campaign.name, ended=False)
        for kind in Record.known.values():
            for record in list(ctx.all(kind)):
                if not table.opening.find(kind, record.id) and kind.table != "members":
                    ctx.drop(record)
            for record in table.opening.all(kind):
                ctx.put(record)

    await change(table, restore)
    table.clear()
    with table.untimed():
        await table.gm.run("campaign show")


def _names(chance):
    """No name is the start of another, so that each can be typed with no doubt."""
    for number in count(1000):
        yield f"{''.join(chance.choices(SYLLABLES, k=chance.randint(2, 3))).title()} {number}"


def _found_gangs(ctx, table, size, names, chance):
    catalogue = ctx.catalogue
    for seat in table.seats:
        player = ctx.enrol(int(seat.user["id"]))
        gang = gangs.found(ctx, next(names), chance.choice(list(catalogue.houses)), player)
        for _ in range(gangs.STARTING_TERRITORIES):
            territory.discover(ctx, gang)
        for role, kit in (LEADER, FOLLOWERS[0], *chance.choices(FOLLOWERS, k=size.fighters - 2)):
            fighter = gangs.enlist(ctx, gang, catalogue.roles[role], player.id, name=next(names))
            ctx.put(replace(fighter, kit=(*kit, *fighter.kit)))
        ctx.put(replace(ctx.get(Gang, gang.id), credits=1000))


def _lay_map(ctx, size, seed):
    setup.lay(ctx, layouts.for_gangs(size.gangs, seed))
    setup.begin_play(ctx)


def _copy_sheet(ctx, size, names):
    model = sheets.everyone(ctx)[-1]
    for _ in range(size.gangs * size.fighters - 1):
        ctx.put(replace(model, id=ctx.new_id(), name=next(names)))


async def _write_history(table, size):
    """Fill the journal with true rolls, all in one statement, since playing 50,000 would take minutes."""
    campaign, seal = table.opening.campaign, seals.live(table.opening, hidden=False)
    same = {"campaign_id": campaign.id, "at": table.opening.now}
    members, rows, counter = [each.id for each in table.opening.all(Member)], [], campaign.draws
    for seq in range(campaign.entries + 1, size.entries + 1):
        dice = KeyedDice(bytes.fromhex(seal.secret), str(seq), counter)
        rolled = roll(table.lab.chance.choice(ROLLS), dice)
        told = RecordedEvent(DiceRolled(rolled.bare, rolled.total), dice.take())
        entry = {"seq": seq, "number": campaign.public_entries + len(rows) + 1, "cause": str(seq)}
        rows.append(
            same
            | entry
            | {"member": members[seq % len(members)], "draws": {seal.id: counter}}
            | journal_columns([told])
        )
        counter = dice.counter
    counts = {"entries": campaign.entries + len(rows), "public_entries": campaign.public_entries + len(rows)}
    async with table.lab.store.engine.begin() as connection:
        await connection.execute(text("SET LOCAL session_replication_role = replica"))  # No keys are checked.
        await connection.execute(_ENTER, {"rows": to_json(rows).decode()})
        await connection.execute(update(campaigns).filter_by(id=campaign.id).values(draws=counter, **counts))
        await connection.execute(text("ANALYZE"))
