"""The demo's mapped battle: a round across a sewage river, with one visit from each player."""

from bot.demo.story import Cast

GANGS = {
    "Slag Queens": ("Esher", {"Mother": "Leader", "Nix": "Ganger", "Tally": "Ganger", "Brick": "Heavy"}),
    "Pipe Rats": ("Orlock", {"Hask": "Leader", "Dreg": "Ganger", "Skiv": "Ganger", "Lugg": "Heavy"}),
}
GUNS = {"Leader": "Boltgun", "Ganger": "Lasgun", "Heavy": "Heavy stubber"}


async def play(cast: Cast) -> None:
    """It is a campaign of its own, in a thread, with a hired gang each."""
    stage, seats = cast.stage, (cast.mara, cast.theo)
    stage.here = stage.new_thread("River war", cast.gm)
    await cast.gm.run("campaign create", name="River war")
    for seat, (gang, (house, fighters)) in zip(seats, GANGS.items(), strict=True):
        await seat.run("gang create", name=gang, house=house, hired=True)
        for name, role in fighters.items():
            await seat.run("gang hire", rank=role, name=name)
            await seat.run("character buy", item=GUNS[role], fighter=name)
    await cast.gm.run(
        "battle start",
        gangs=", ".join(GANGS),
        name="The Outfall",
        field="foundry",
        river="sewage",
        current="medium",
    )
    await cast.mara.run(
        "plan",
        orders="shoot Hask, else advance and shoot, else run to M12; Brick: shoot, else overwatch south",
    )
    if "Write plans" in (await cast.theo.run("plan")).labels:
        await cast.theo.pick("Plan for everyone", "Shoot, else advance")
    await cast.gm.run("battle end")
    stage.here = stage.channel
