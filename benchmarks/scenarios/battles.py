"""Battles, freeform and on a map."""

from benchmarks.harness.campaigns import CROWDED, LARGE, USUAL
from benchmarks.scenarios import scenario
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.records import Fighter


async def start_battle(table, **options):
    await table.gm.run("battle start", gangs=f"{table.gang(table.mara)}, {table.gang(table.theo)}", **options)
    table.enter_thread()


async def next_up(table):
    """Return the seat and the fighter whose turn it is, and a foe. With nobody up, the bot will refuse."""
    state = await table.look()
    battle = list(state.all(Battle))[-1]
    me = state.find(Combatant, next(iter(battle.up), None))
    if me is None:
        return table.gm, "nobody", "nobody"
    foes = [each for each in state.under(Combatant, battle.id) if each.side != me.side]
    foe = max(foes, key=lambda each: (each.present, each.standing, table.lab.chance.random()))
    fighter = state.get(Fighter, me.id)
    return table.seat_of(state, fighter.player), fighter.name, state.get(Fighter, foe.id).name


async def take_turns(table, turns, command, *, aimed=True, **options):
    """Have whoever is up use a command. One who can't, passes."""
    for _ in range(turns):
        seat, fighter, foe = await next_up(table)
        if not await seat.run(command, **{"target": foe} if aimed else {}, fighter=fighter, **options):
            await seat.run("battle pass", fighter=fighter)


async def by_buttons(table):
    seat, *_ = await next_up(table)
    await seat.press("Take turn")
    await seat.pick("Move", "Walk")
    await seat.pick("Shoot") or await seat.pick("Charge") or await seat.press("End turn")
    seat, *_ = await next_up(table)
    await seat.press("Take turn")
    await seat.press("End turn")


@scenario()
async def freeform(table):
    gm, mara, theo = table.gm, table.mara, table.theo
    await start_battle(table)
    await take_turns(table, 1, "shoot", range=6)
    await gm.run("gm correct", cover="heavy")
    await gm.run("gm undo")
    await gm.press("Undo it")
    await gm.press("Undo another")
    await take_turns(table, 1, "move", aimed=False, how="run", cover="partial")
    hider, hidden, _ = await next_up(table)
    await hider.run("battle hide", fighter=hidden, cover="heavy")
    for _ in table.fighters(hider):
        if (seeker := (await next_up(table))[0]) is not hider:
            await seeker.run("battle search", target=hidden, range=2)
            break
        await hider.run("battle pass")
    await take_turns(table, 1, "battle overwatch", aimed=False)
    await take_turns(table, 1, "battle pass", aimed=False)
    await take_turns(table, 1, "battle flee", aimed=False)
    await by_buttons(table)
    seat, *_ = await next_up(table)
    await seat.press("Take turn")
    await seat.pick("Charge")
    await mara.run("battle status")
    await mara.press("Details")
    await mara.run("battle standing", parry="never", fighter=table.fighters(mara)[0])
    await mara.run("battle quiet", zone="Europe/London")
    await gm.run("battle clock", hours=24)
    await gm.run("battle join", fighters=table.fighters(table.seats[2])[0])
    await theo.run("battle bottle")
    await gm.run("battle end")


@scenario(sizes=(USUAL, LARGE, CROWDED), weight=1.5, everyday=True)
async def mapped(table):
    gm, mara, theo = table.gm, table.mara, table.theo
    with table.noting("on a map"):
        await start_battle(table, field="random", seed=table.lab.chance.randrange(10**6))
        await mara.run("field show")
        await gm.run("field build", what="ground", square="F10", to="J14")
        await take_turns(table, 2, "move", aimed=False, how="run", to="toward the nearest foe")
        for squares in (("F10", "F14"), ("H10", "H14"), ("J10", "J14")):
            seat, fighter, foe = await next_up(table)
            for name, square in zip((fighter, foe), squares, strict=True):
                await gm.run("field place", fighter=name, square=square)
            await seat.run("shoot", target=foe, fighter=fighter) or await seat.run("battle pass")
        await by_buttons(table)
        await mara.run("battle status")
        await mara.press("Whole field")
        await mara.press("Replay")
        await theo.run("plan")
        await theo.pick("Plan for everyone", "Shoot, else advance")
        await gm.run("battle end")


@scenario(sizes=(USUAL, CROWDED), weight=2.5, everyday=True)
async def planned_rounds(table):
    """Two whole rounds, so that 40 a side is four times the turns. The field sets much of their cost."""
    with table.untimed():
        await start_battle(table, field="random", seed=table.lab.chance.randrange(10**6))
        first, *_ = await next_up(table)
        other = table.theo if first is table.mara else table.mara
        await other.run("plan")
        await other.pick("Plan for everyone", "Shoot, else advance")
    with table.noting("the last, which plays a round"):
        await first.run("plan", orders="shoot, else advance and shoot, else run to cover")
        with table.untimed():
            await (await next_up(table))[0].press("Same again")
        await (await next_up(table))[0].press("Same again")


@scenario(weight=0.4)
async def unattended(table):
    await start_battle(table, field="random")
    await table.mara.press("Plan")
    await table.mara.press("Write plans")
    await table.mara.fill(orders="shoot, else advance")
    seat, *_ = await next_up(table)
    await seat.press("Take turn")
    await seat.press("Go to")
    await seat.fill(to="toward the nearest foe")
    await table.mara.run("battle autopilot")
    await table.gm.run("battle settle")


@scenario(weight=0.4)
async def settling_up(table):
    with table.untimed():
        for fighter in table.fighters(table.mara)[:5]:
            await table.gm.run("gm edit", who=fighter, fact="XP", value="100")
        await start_battle(table)
        await table.gm.run("battle end")
    await table.mara.press("Settle up")
    await table.mara.press("Roll advances")
    await table.mara.pick("")
    await table.mara.press("Settle all")


@scenario(weight=0.4)
async def same_plans(table):
    with table.untimed():
        await start_battle(table)
        for seat in (table.mara, table.theo):
            await seat.run("plan", orders="pass")
    await table.mara.press("Same again")


@scenario(weight=0.6)
async def first_aid(table):
    with table.untimed():
        await start_battle(table)
        seat, medic, _ = await next_up(table)
        patient = next(name for name in table.fighters(seat) if name != medic)
        await table.gm.run("gm edit", who=medic, fact="Add item", value="Medi")
        await table.gm.run("gm edit", who=patient, fact="Health", value="down")
    await seat.run("battle use", fighter=medic, patient=patient)


@scenario()
async def scuffles(table):
    gm, mara, target = table.gm, table.mara, table.fighters(table.theo)[0]
    await mara.run("character create", name="Nyx", **{"class": "Psyker"})
    await mara.pick("Choose a power")
    await mara.run("power", target=target, fighter="Nyx")
    with table.untimed():
        await gm.run("gm edit", who=target, fact="Health", value="down")
    await table.theo.run("character rest", fighter=target)
    await gm.run("gm edit", who=table.fighters(mara)[1], fact="Add item", value="Frag")
    await mara.run("shoot", target=target, fighter=table.fighters(mara)[1], weapon="Frag", range=4)
    await gm.press("Name them")
    await gm.fill()
