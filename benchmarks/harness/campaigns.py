"""Campaigns of a given size, generated from the run's seed."""

from dataclasses import dataclass, replace
from itertools import count
from uuid import uuid4

from sqlalchemy import text

from benchmarks.harness.table import Table
from bot.store.store import Draft
from bot.store.visit import Caller
from bot.table.campaigns.actions import CampaignRenamed
from rules.party import sheets
from rules.state import Record
from rules.underhive import gangs, territory
from rules.underhive.battle.simulation.gangs import FOLLOWERS, LEADER
from rules.underhive.records import Gang
from rules.underhive.sector import layouts, setup
from tests.loopback import GUILD

SYLLABLES = ("ba", "dre", "gru", "hask", "jo", "ka", "lug", "mor", "nix", "ra", "ski", "tal", "vex", "zed")
COMMAND_OF = {"herohammer": "hero"}

# Later entries are copies of the first few, since playing 50,000 would take minutes.
_PAD = text("""WITH played AS (
        SELECT *, row_number() OVER () - 1 AS place, count(*) OVER () AS kinds
        FROM journal WHERE campaign_id = :id AND seq > :after
    ), copies AS (
        INSERT INTO journal (campaign_id, seq, number, cause, member, at, version, told, draws, insiders)
        SELECT :id, entries + n, public_entries + n, 'copy:' || n, member, at, version, told, '{}', insiders
        FROM campaigns, generate_series(1, :size - entries) n JOIN played ON place = n % kinds WHERE id = :id
    ) UPDATE campaigns SET entries = :size, public_entries = public_entries + :size - entries
    WHERE id = :id AND entries < :size""")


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
            await table.gm.run(f"{COMMAND_OF.get(system, system)} create", name=next(names), npc=True)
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
        del visit.told[:-1]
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
    state = table.opening
    for dice in ("2d6+1", "d20", "4d6kh3"):
        await table.mara.run("roll", dice=dice, reason="for the record")
    if state.all(Gang):
        for fighter, target in zip(table.fighters(table.mara)[:5], table.fighters(table.theo), strict=False):
            await table.mara.run("shoot", target=target, fighter=fighter, range=6)
    async with table.lab.store.engine.begin() as connection:
        await connection.execute(
            _PAD, {"id": table.campaign, "after": state.campaign.entries, "size": size.entries}
        )
        await connection.execute(text("ANALYZE"))
