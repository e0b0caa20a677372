"""Campaigns of a given size, generated from the run's seed."""

from dataclasses import dataclass, replace
from itertools import count
from uuid import uuid4

from pydantic_core import to_json
from sqlalchemy import text, update

from benchmarks.harness.table import Table
from bot.store import seals
from bot.store.models import campaigns
from bot.store.saving import EVENT_VERSION
from bot.store.store import Draft
from bot.store.visit import Caller
from bot.table.campaigns.actions import CampaignRenamed
from bot.table.rolls.actions import DiceRolled
from rules.audience import Member
from rules.dice import KeyedDice, roll
from rules.party import sheets
from rules.play import Told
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
    """Give the table of a new campaign. "sector" is Necromunda on a map. A small game has as many sheets."""
    table = Table(lab, size.gangs, guild)
    names, mapped = _names(lab.chance), system == "sector"
    system = "underhive" if mapped else system
    with table.untimed():
        await table.gm.run("campaign create", name=next(names), system=system)
        table.campaign = (await lab.store.campaigns_in(int(guild)))[-1].id
        if system == "underhive":
            await change(table, lambda visit: _found_gangs(visit, table, size, names, lab.chance))
        else:
            command, options = NPCS[system]
            await table.gm.run(command, name=next(names), **options)
            await change(table, lambda visit: _copy_sheet(visit, size, names))
        if mapped:
            await change(table, lambda visit: _lay_map(visit, size, lab.options.seed))
        table.opening = await table.look()
        await _write_history(table, size)
        await rewind(table)
    return table


async def change(table, how):
    """Change a campaign behind the bot's back, as a second process could."""

    async def work(visit, history):
        how(visit)
        visit.undoable, visit.watershed, visit.stirred = False, True, set()
        visit.tell(CampaignRenamed(), words=visit.campaign.name)
        return Draft([])

    caller = Caller(str(uuid4()), int(table.gm.user["id"]), campaign=table.campaign)
    await table.lab.store.write(caller, work)


async def rewind(table):
    """Put everything but the journal back as it was generated, and have the bot load it."""

    def restore(visit):
        visit.campaign = replace(visit.campaign, name=table.opening.campaign.name, ended=False)
        for kind in Record.known.values():
            for record in list(visit.all(kind)):
                if not table.opening.find(kind, record.id) and kind.table != "members":
                    visit.drop(record)
            for record in table.opening.all(kind):
                visit.put(record)

    await change(table, restore)
    table.clear()
    with table.untimed():
        await table.gm.run("campaign show")


def _names(chance):
    """No name is the start of another, so that each can be typed with no doubt."""
    for number in count(1000):
        yield f"{''.join(chance.choices(SYLLABLES, k=chance.randint(2, 3))).title()} {number}"


def _found_gangs(visit, table, size, names, chance):
    catalogue = visit.catalogue
    for seat in table.seats:
        player = visit.enrol(int(seat.user["id"]))
        gang = gangs.found(visit, next(names), chance.choice(list(catalogue.houses)), player)
        for _ in range(gangs.STARTING_TERRITORIES):
            territory.discover(visit, gang)
        for role, kit in (LEADER, FOLLOWERS[0], *chance.choices(FOLLOWERS, k=size.fighters - 2)):
            fighter = gangs.enlist(visit, gang, catalogue.roles[role], player.id, name=next(names))
            visit.put(replace(fighter, kit=(*kit, *fighter.kit)))
        visit.put(replace(visit.get(Gang, gang.id), credits=1000))


def _lay_map(visit, size, seed):
    setup.lay(visit, layouts.for_gangs(size.gangs, seed))
    setup.begin_play(visit)


def _copy_sheet(visit, size, names):
    model = sheets.everyone(visit)[-1]
    for _ in range(size.gangs * size.fighters - 1):
        visit.put(replace(model, id=visit.new_id(), name=next(names)))


async def _write_history(table, size):
    """Fill the journal with true rolls, all in one statement, since playing 50,000 would take minutes."""
    campaign, seal = table.opening.campaign, seals.live(table.opening, hidden=False)
    same = {"campaign_id": campaign.id, "at": table.opening.now, "version": EVENT_VERSION, "insiders": []}
    members, rows, counter = [each.id for each in table.opening.all(Member)], [], campaign.draws
    for seq in range(campaign.entries + 1, size.entries + 1):
        dice = KeyedDice(bytes.fromhex(seal.secret), str(seq), counter)
        rolled = roll(table.lab.chance.choice(ROLLS), dice)
        told = Told(DiceRolled(rolled.bare, rolled.total), dice.take())
        entry = {"seq": seq, "number": campaign.public_entries + len(rows) + 1, "cause": str(seq)}
        rows.append(
            same
            | entry
            | {"member": members[seq % len(members)], "told": [told], "draws": {seal.id: counter}}
        )
        counter = dice.counter
    counts = {"entries": campaign.entries + len(rows), "public_entries": campaign.public_entries + len(rows)}
    async with table.lab.store.engine.begin() as connection:
        await connection.execute(text("SET LOCAL session_replication_role = replica"))  # No keys are checked.
        await connection.execute(_ENTER, {"rows": to_json(rows).decode()})
        await connection.execute(update(campaigns).filter_by(id=campaign.id).values(draws=counter, **counts))
        await connection.execute(text("ANALYZE"))
