"""The demo's mapped battle: a round across a sewage river, with one visit from each player."""

from bot.demo.simulator import SimulatedUser
from bot.demo.story import Cast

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


async def play(cast: Cast) -> None:
    """Play the chapter in its own campaign, in a thread, with a hired gang each."""
    server = cast.server
    server.here = server.new_thread("River war", cast.gm)
    with cast.summarised("A battle on a map, across a river. Each player gives a round in one visit."):
        await cast.gm.run("campaign create", name="River war")
        for player, (gang, (house, fighters)) in zip((cast.mara, cast.theo), GANGS.items(), strict=True):
            await hire_gang(player, gang, house, fighters)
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
    await cast.theo.run("plan", orders="shoot, else advance")
    with cast.summarised("The GM calls it a day, and injuries and XP are rolled in one step."):
        await cast.gm.run("battle end")
    server.here = server.channel
