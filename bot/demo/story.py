"""The demo's first chapters: two gangs, a freeform battle, and a turn that one gang sleeps through."""

from bot.demo.stage import Seat, Stage
from rules.play import DAY
from rules.value import Value


class Cast(Value):
    stage: Stage
    gm: Seat
    mara: Seat
    theo: Seat


async def gather(stage: Stage) -> Cast:
    """Mara plays Vex of the Iron Roses, and Theo plays Grub of the Sump Dogs."""
    cast = Cast(stage, stage.seat("GM", moderator=True), stage.seat("Mara"), stage.seat("Theo"))
    await cast.gm.run("campaign create", name="Dust Falls")
    await cast.mara.run("roll", dice="2d6+1", reason="a first roll")
    for seat, gang, house, name, gun in (
        (cast.mara, "Iron Roses", "Esher", "Vex", "Lasgun"),
        (cast.theo, "Sump Dogs", "Goliath", "Grub", "Autogun"),
    ):
        await seat.run("gang create", name=gang, house=house)
        await seat.run("character create", **{"name": name, "class": "Ganger"})
        await seat.pick("Buy a weapon", gun)
        await seat.press("Finish")
    await cast.mara.run("character show")
    return cast


async def skirmish(cast: Cast) -> None:
    """Whoever is pinged shoots, for a few turns."""
    stage = cast.stage
    seen = await cast.gm.run("battle start", name="Ambush at the sump")
    stage.here = stage.thread("Ambush")
    for _ in range(4):
        if "Take turn" not in seen.labels:
            break
        vex_is_up = "with Vex" in seen.public.rpartition("Next:")[2]
        seat, target = (cast.mara, "Grub") if vex_is_up else (cast.theo, "Vex")
        seen = await seat.run("shoot", target=target, range=10, cover="partial")
        if not seen.public:
            seen = await seat.run("melee", target=target)
    if "Take turn" in seen.labels:
        await cast.gm.run("battle end")
    stage.here = stage.channel


async def quiet_turn(cast: Cast) -> None:
    await cast.gm.run("gm advance")
    cast.stage.here = cast.stage.thread("Turn 1")
    await cast.mara.press("Orders")
    await cast.mara.press("Suggest orders")
    await cast.stage.wait(3 * DAY)
    await cast.stage.wait(DAY)
    cast.stage.here = cast.stage.channel
