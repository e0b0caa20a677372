"""The same public game is played twice with different secrets, and must look the same to every rival."""

from difflib import unified_diff

from tests.secrecy.prying import Spy, plain, posts
from tests.secrecy.secrets import BATTLE, ORDERS, SECRETS, STORY
from tests.secrecy.twins import play_twice

GANGS = {"mara": ("Roses", "Vex", "Nix"), "theo": ("Dogs", "Grub"), "ines": ("Rats", "Tick")}
ALWAYS = [("log", {}), ("recap", {}), ("todo", {}), ("gm undo", {})]
SHEETS = [
    *((command, {}) for command in ("macro list", "table list", "clock", "handout")),
    ("notes", {"character": "Moth"}),
    ("gang list", {}),
    ("field edit", {}),
    *((command, {"gang": "Roses"}) for command in ("gang show", "roster export", "roster print", "trade")),
    *(("character show", {"fighter": name}) for name in ("Vex", "Nix", "Moth")),
    ("character shop", {"fighter": "Vex"}),
    ("character sell", {"fighter": "Vex", "item": "Respirator"}),
    ("gang sell", {"gang": "Roses", "item": "Sword"}),
]
FIELD = [("battle status", {}), ("field show", {}), ("plan", {}), ("shoot", {"target": "Vex"})]
SECTOR = [("orders", {}), ("orders", {"gang": "Roses"}), ("ask", {"gang": "Roses"}), ("map", {"hex": "E3"})]
SECTOR += [("sector events", {})]
FILES = [("campaign export", {"only_log": True}), ("chronicle", {}), ("privacy show", {})]


async def found_gangs(game):
    await game.gm.run("campaign create", name="Dust Falls")
    await game.gm.run("campaign gm", player=game.ines)
    await game.gm.run("sector create")
    for player, (gang, *fighters) in GANGS.items():
        await getattr(game, player).run("gang create", name=gang, hired=player != "mara")
        await game.gm.run("gm edit", who=gang, fact="Credits", value="500")
        for name in fighters:
            await getattr(game, player).run("gang hire", rank="Ganger", name=name)
            await getattr(game, player).run("character buy", item="Lasgun", fighter=name)
    await game.mara.run("character create", name="Moth", gang="Roses", **{"class": "Ganger"})
    await game.mara.run("character setup", fighter="Moth")
    await game.mara.press("Finish")


async def open_a_turn(game):
    game.stage.here = game.stage.channel
    rolled = await game.gm.run("sector start")
    for _ in GANGS:
        gang = rolled.public.rpartition("station for **")[2]
        player = next(player for player, (name, *_) in GANGS.items() if gang.startswith(name))
        rolled = await getattr(game, player).press({"mara": "C3", "theo": "F6", "ines": "B8"}[player])
    await game.gm.run("gm advance")
    game.stage.here = game.stage.thread("Turn 1")
    await game.ines.run("sector events", deck="on")


async def the_public_game(game):
    found = {}

    async def keep_secrets(moment):
        for secret in SECRETS[moment]:
            await secret(game)
        game.later()
        # A public entry, whose Undo button comes after all those secret ones.
        await game.gm.run("gm xp", fighter="Grub", amount=1)

    async def pry(moment, commands, *, suggestions=True):
        for seat in (game.theo, game.ines):
            spy = Spy(seat)
            await spy.look(commands)
            if suggestions and seat is game.ines:
                await spy.ask_for_suggestions()
            found.update({f"{seat.actor.name}, {moment}: {what}": it for what, it in spy.found.items()})
        found[f"posts, {moment}"] = posts(game.stage)

    await found_gangs(game)
    await keep_secrets(STORY)
    await pry(STORY, ALWAYS + SHEETS, suggestions=False)

    await open_a_turn(game)
    await keep_secrets(ORDERS)
    await pry(ORDERS, ALWAYS + SECTOR, suggestions=False)
    for _ in range(3):
        await game.gm.run("gm advance", now=True)
    await pry("once orders are carried out", ALWAYS + SECTOR)

    await game.gm.run("gm settings", turns=1)
    finale = await game.gm.run("gm advance", now=True)
    assert "The Sump Crier" in finale.public
    assert "wins the season" in finale.public
    game.shown.append((await game.theo.press("Standings")).private)
    await game.gm.press("Next season")
    await pry("in the next season", [("log", {}), ("chronicle", {})], suggestions=False)

    # This comes last, since the end of a battle shows where everyone was.
    await game.gm.run(
        "battle start", fighters="Vex, Nix, Grub", name="Trap", field="foundry", scenario="ambush"
    )
    game.stage.here = game.stage.thread("Trap")
    await keep_secrets(BATTLE)
    await pry(BATTLE, ALWAYS + FIELD + FILES)
    return found | {"shown along the way": plain("\n".join(game.shown)).splitlines()}


async def test_nothing_that_a_rival_can_get_depends_on_a_secret(engine, monkeypatch):
    first, second = await play_twice(engine, monkeypatch, the_public_game)
    leaks = [
        "\n".join(unified_diff(first.get(what, []), second.get(what, []), what, n=0, lineterm=""))
        for what in first | second
        if first.get(what) != second.get(what)
    ]
    assert not leaks, "\n".join(leaks)
