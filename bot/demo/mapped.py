"""The demo's mapped battle: a round across a sewage river, with one visit from each player."""

from bot.demo.simulator import SimulatedUser
from bot.demo.story import Demo

GANGS = {
    "Slag Queens": ("Esher", {"Mother": "Leader", "Nix": "Ganger", "Tally": "Ganger", "Brick": "Heavy"}),
    "Pipe Rats": ("Orlock", {"Hask": "Leader", "Dreg": "Ganger", "Skiv": "Ganger", "Lugg": "Heavy"}),
}
GUNS = {"Leader": "Boltgun", "Ganger": "Lasgun", "Heavy": "Heavy stubber"}


async def hire_gang(player: SimulatedUser, gang: str, house: str, ranks: dict[str, str]) -> None:
    await player.run("gang create", name=gang, house=house, hired=True)
    for name, rank in ranks.items():
        await player.run("gang hire", rank=rank, name=name)
        await player.run("character buy", item=GUNS[rank], fighter=name)


async def play(demo: Demo) -> None:
    """Play the chapter in its own campaign, in a thread, with a hired gang each."""
    server = demo.server
    server.here = server.new_thread("River war", demo.gm)
    with demo.summarised("A battle on a map, across a river. Each player gives a round in one visit."):
        await demo.gm.run("campaign create", name="River war")
        for player, (gang, (house, fighters)) in zip((demo.mara, demo.theo), GANGS.items(), strict=True):
            await hire_gang(player, gang, house, fighters)
        await demo.gm.run(
            "battle start",
            gangs=", ".join(GANGS),
            name="The Outfall",
            field="foundry",
            river="sewage",
            current="medium",
        )
    await demo.mara.run(
        "plan",
        orders="shoot Hask, else advance and shoot, else run to M12; Brick: shoot, else overwatch south",
    )
    await demo.theo.run("plan", orders="shoot, else advance")
    with demo.summarised("The GM calls it a day, and injuries and XP are rolled in one step."):
        await demo.gm.run("battle end")
    server.here = server.channel
