"""The commands that make up most of play, which have a target of their own."""

from benchmarks.scenarios import scenario
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.records import Fighter, Gang, roster


def rivals(state):
    """Give the gangs of Mara and Theo."""
    return list(state.all(Gang))[:2]


async def start_battle(table, **options):
    gangs = ", ".join(gang.name for gang in rivals(await table.look()))
    await table.gm.run("battle start", gangs=gangs, **options)
    table.enter_thread()


async def next_up(table):
    """Give the seat and the fighter whose turn it is, and a foe. Any question takes its default first."""
    state = await table.look()
    battle = list(state.all(Battle))[-1]
    if battle.over or not battle.up:
        return None
    me = state.get(Combatant, battle.up[0])
    foes = [each for each in state.under(Combatant, battle.id) if each.side != me.side and each.present]
    foe = max(foes, key=lambda each: (each.standing, table.lab.chance.random()))
    fighter = state.get(Fighter, me.id)
    return table.seat_of(state, fighter.player), fighter.name, state.get(Fighter, foe.id).name


async def take_turns(table, turns, command, **options):
    """Have whoever is up attack. One who can't, passes."""
    for _ in range(turns):
        if not (up := await next_up(table)):
            return
        seat, fighter, foe = up
        if not await seat.run(command, target=foe, fighter=fighter, **options):
            await seat.run("battle pass", fighter=fighter)


@scenario()
async def rolls(table):
    for dice in ("2d6", "d20+5", "4d6kh3", "d66", "8d6cs>=5") * 3:
        await table.mara.run("roll", dice=dice)


@scenario()
async def sheets(table):
    state = await table.look()
    for fighter in roster(state, rivals(state)[0].id)[:6]:
        await table.mara.run("character show", fighter=fighter.name)
        await table.mara.run("gang show")


@scenario()
async def orders(table):
    await table.gm.run("gm advance")
    table.enter_thread()
    for seat in table.seats[:6]:
        await seat.run("orders")
        await seat.run("orders", task="stay")


@scenario()
async def attacks(table):
    await start_battle(table)
    await take_turns(table, 8, "shoot", range=6, cover="partial")
    await take_turns(table, 6, "melee")
