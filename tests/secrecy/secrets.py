"""The secrets. Each is a few steps that differ between the two games, in ways that no rival may see.

To add one, write a function under `@kept(moment)`. Use `game.either(one, other)` for a value, or
`if game.first` for a step that only one game has. Mara runs the Roses: Vex, Nix, and her character Moth.
What a rival is shown along the way goes in `game.shown`, to be compared too.
A gang's rating is public, so the two games give the Roses kit of the same total worth.
"""

from collections import defaultdict

from tests.support.map_files import GRID

STORY, BATTLE, ORDERS = "in story play", "in an ambush", "while orders are sealed"
SECRETS = defaultdict(list)


def kept(moment):
    return lambda secret: SECRETS[moment].append(secret) or secret


@kept(STORY)
async def gear(game):
    item = game.either("Filter plugs", "Clip harness")
    assert "buys" in (await game.mara.run("character buy", item=item, fighter="Moth")).private


@kept(STORY)
async def credits(game):
    given = await game.mara.run("gang give", **{"from": "Roses"}, to="Moth", credits=game.either(5, 70))
    assert "From Roses to Moth" in given.private


@kept(STORY)
async def edits_by_the_gm(game):
    for who, fact, values in [
        ("Vex", "Add item", ("Concealed blade", "Respirator")),
        ("Roses", "Credits", ("+400", "900")),
        ("Moth", "Credits", ("1", "+33")),
        ("Roses", "Add item", ("Meltagun", "Sword")),
        ("Roses", "Add territory", ("Slag", "Old Ruins")),
    ]:
        assert (
            "rules on"
            in (await game.gm.run("gm edit", who=who, fact=fact, value=game.either(*values))).public
        )


@kept(STORY)
async def who_carries_what(game):
    if game.first:
        given = await game.mara.run("gang give", **{"from": "Vex"}, to="Moth", item="Concealed blade")
        assert "From Vex to Moth" in given.private


@kept(STORY)
async def secret_rolls(game):
    for _ in range(game.either(0, 2)):
        assert "rolls" in (await game.mara.run("roll", dice="3d6", secret=True)).private


@kept(STORY)
async def standing_orders(game):
    if game.first:
        await game.mara.run("battle standing", parry="never")


@kept(STORY)
async def a_guess_by_a_gm_who_plays(game):
    """Only one of the stashes has a Meltagun."""
    await game.ines.run("gm edit", who="Roses", fact="Remove item", value="Meltagun")
    game.shown.append((await game.ines.run("gm undo")).private)


@kept(STORY)
async def a_draft_of_a_field(game):
    if game.first:
        assert "A draft" in (await game.gm.run("field import", file=("trap.txt", GRID.encode()))).private


@kept(BATTLE)
async def hiding_places(game):
    """They come from Mara's hidden dice."""
    assert "starts hidden in" in (await game.mara.run("log")).private


@kept(BATTLE)
async def plans(game):
    """Hidden fighters stay hidden, whichever of these they do."""
    mine = await game.mara.run("plan", orders=game.either("wait", "overwatch"))
    his = await game.theo.run("plan", orders="wait")
    assert "Round 2" in mine.public + his.public
    await game.mara.run("plan", orders=game.either("wait", "Nix: overwatch north; Vex: wait"))


@kept(BATTLE)
async def plans_that_fail_or_wait_for_a_yes(game):
    """Neither is played, so the turn stays where it was."""
    failed = await game.mara.run("plan", orders=game.either("charge Grub", "treat Grub, for 3 rounds"))
    asked = await game.mara.run("plan", orders=game.either("Vex: shoot Nix", "Nix: charge Vex"))
    assert "Attack a friend?" in asked.private
    assert not failed.public + asked.public


@kept(ORDERS)
async def questions(game):
    await game.mara.run("ask", question=game.either("Who holds the bridge?", "Is it safe?"))


@kept(ORDERS)
async def briefings(game):
    await game.gm.run("sector brief", gang="Roses", text=game.either("Run.", "All is quiet."))


@kept(ORDERS)
async def orders_thought_better_of(game):
    for spot in game.either(["D4"], ["D3", "D4", "B3"]):
        assert (
            spot in (await game.mara.run("orders", task="scout", fighters="Vex", hex=spot, note=spot)).private
        )


@kept(ORDERS)
async def scouting(game):
    """What the scout finds comes from the hidden dice."""
    assert "E3" in (await game.mara.run("orders", task="scout", fighters="Vex", hex="E3")).private


@kept(ORDERS)
async def the_next_event(game):
    """Ines is a GM too, but she plays."""
    await game.gm.run("sector events")
    if game.first:
        await game.gm.press("Veto")
    card = game.either("Embargo", "Bounty")
    assert f"Next: {card}" in (await game.gm.run("sector events", next=card)).private


@kept(ORDERS)
async def going_away(game):
    if game.first:
        await game.mara.run("away", orders="hold")
        await game.mara.run("away", back=True)


@kept(STORY)
async def own_things(game):
    if not game.first:
        return
    await game.mara.run("macro save", name="stab", dice="d6+1")
    await game.mara.run("table create", name="Lies", rows="Deny it; Blame Nix", secret=True)
    assert "on Lies" in (await game.mara.run("table roll", name="Lies")).private
    assert "Doom" in (await game.gm.run("clock", name="Doom", size=4, secret=True)).private
    await game.gm.run("handout")
    await game.gm.press("New handout")
    assert "Letter" in (await game.gm.fill(title="Letter", text="Trust nobody")).private
    await game.mara.run("notes", character="Moth")
    await game.mara.press("Notes")
    assert "changed" in (await game.mara.fill(text="Grub is lying")).private
