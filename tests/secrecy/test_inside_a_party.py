"""A story is played with covers, whispers and unseen NPCs, and again without. The party can't tell which."""

from difflib import unified_diff

from tests.secrecy.prying import Spy, posts
from tests.secrecy.twins import play_twice

LOOKS = [
    *(
        (command, {})
        for command in ("log", "recap", "todo", "scene", "gang list", "chronicle", "privacy show")
    ),
    *((command, {"gang": "Roses"}) for command in ("gang show", "roster export", "roster print", "trade")),
    *(("character show", {"fighter": name}) for name in ("Vex", "Moth", "Lurker")),
    ("character shop", {"fighter": "Vex"}),
    ("character sell", {"fighter": "Vex", "item": "Carapace"}),
    ("whisper", {"to": "Lurker", "words": "Hello?"}),
    ("campaign export", {"only_log": True}),
    *((command, {}) for command in ("table list", "handout", "clock", "npc list")),
    ("notes", {"character": "Vex"}),
    # Each is refused, and the refusal could tell.
    ("character buy", {"fighter": "Vex", "item": "Carapace"}),
    ("gang give", {"from": "Vex", "to": "Roses", "credits": 999}),
    ("advance", {"fighter": "Vex"}),
    ("downtime", {"fighter": "Vex", "errand": "work"}),
    ("shoot", {"fighter": "Vex", "target": "Grub"}),
]
IN_BATTLE = [
    *((command, {}) for command in ("log", "recap", "todo", "battle status", "plan")),
    ("campaign export", {"only_log": True}),
    ("plan", {"fighters": "Vex", "orders": "shoot Grub with heavy stubber"}),
    ("shoot", {"fighter": "Vex", "target": "Grub", "weapon": "Heavy stubber"}),
    ("shoot", {"fighter": "Vex", "target": "Grub"}),
]
# A GM who plays still runs the NPCs who are in the story.
AT_NPCS = [("character show", {"fighter": "Grub"}), ("roster export", {"gang": "Strangers"})]


async def covers(game):
    mara = game.mara
    await mara.run("character create", name="Vex", **{"class": game.either("Enforcer", "Ganger")})
    if game.first:
        assert "is issued" in (await mara.pick("Choose a package", "Heavy stubber")).private
    await mara.press("Finish")
    await mara.run("character create", name="Moth", **{"class": game.either("Death Cultist", "Ganger")})
    await mara.run("character buy", item="Lasgun", fighter="Moth")
    if game.first:
        assert "buys" in (await mara.run("character buy", item="Boltgun", fighter="Moth")).private
    await mara.run("character setup", fighter="Moth")
    await mara.press("Finish")
    await game.gm.run("gm xp", fighter="Vex, Moth", amount=6)
    if game.first:
        assert (await mara.run("advance", fighter="Vex")).private
    await mara.run("test", stat="Leadership", fighter="Moth")
    await game.theo.run("test", stat="WS", against="Moth")


async def npcs(game):
    await game.gm.run("gm npc", name="Grub", **{"class": "Ganger"})
    await game.gm.run("gm edit", who="Grub", fact="Toughness", value=game.either("5", "2"))
    if game.first:
        await game.gm.run("gm npc", name="Lurker", unseen=True, **{"class": "Heavy"})
        assert "changes Lurker" in (await game.gm.run("gm edit", who="Lurker", fact="XP", value="99")).private


async def whispers(game):
    if game.first:
        await game.gm.run("whisper", to="Vex", words="They suspect you.")
        await game.mara.run("whisper", to="GM", words="Who does?")
        await game.gm.run("test", stat="Initiative", call="Vex", secret=True)
        await game.mara.run("test", stat="WS", fighter="Moth", secret=True)


async def own_things(game):
    if game.first:
        await game.gm.run("npc save", character="Grub", name="The boss")
        await game.gm.run("clock", name="Doom", size=4, secret=True)
        await game.mara.run("table create", name="Lies", rows="Deny it; Blame Nix", secret=True)
        await game.mara.run("notes", character="Vex")
        await game.mara.press("Notes")
        await game.mara.fill(text="Report to the precinct")


async def a_battle(game):
    """Return what Theo and Ines can get while it waits for Vex, whose plan has failed."""
    # Ines may know an NPC's numbers, which her odds rest on.
    await game.gm.run("gm edit", who="Grub", fact="Toughness", value="3")
    await game.gm.run("battle start", fighters="Vex, Grub", name="Row")
    game.stage.here = game.stage.thread("Row")
    await game.gm.run("battle pass", fighter="Grub")
    orders = game.either("walk to cover and shoot Grub with heavy stubber", "shoot Grub")
    assert "no longer fits" in (await game.mara.run("plan", fighters="Vex", orders=orders)).private
    found = {}
    for seat in (game.theo, game.ines):
        spy = Spy(seat)
        await spy.look(IN_BATTLE)
        found |= {f"{seat.actor.name}, in battle: {what}": it for what, it in spy.found.items()}
    assert "### Vex's turn" in found["Ines, in battle: ShowTurn"]
    return found


async def the_story(game):
    await game.gm.run("campaign create", name="Sump City")
    await game.gm.run("campaign gm", player=game.ines)
    await game.mara.run("gang create", name="Roses")
    for seat, name in ((game.theo, "Nix"), (game.ines, "Tick")):
        await game.mara.run("gang invite", player=seat)
        await seat.press("Join")
        await seat.run("character create", name=name, **{"class": "Ganger"})
    for secret in (covers, npcs, whispers, own_things):
        await secret(game)
    # Its buttons hold ids that come after all those secrets.
    await game.gm.run("scene", name="The sump")
    found = {"posts": posts(game.stage)}
    for seat in (game.theo, game.ines):
        spy = Spy(seat)
        await spy.look(LOOKS + AT_NPCS if seat is game.theo else LOOKS)
        if seat is game.ines:
            await spy.ask_for_suggestions()
        found |= {f"{seat.actor.name}: {what}": it for what, it in spy.found.items()}
    return found | await a_battle(game)


async def test_nothing_that_the_party_can_get_depends_on_a_secret_inside_it(engine, monkeypatch):
    first, second = await play_twice(engine, monkeypatch, the_story)
    leaks = [
        "\n".join(unified_diff(first.get(what, []), second.get(what, []), what, n=0, lineterm=""))
        for what in first | second
        if first.get(what) != second.get(what)
    ]
    assert not leaks, "\n".join(leaks)
