"""Each of a table's own things can be undone, moves with an export, and goes with its author."""

import pytest

from bot.features.things import common
from bot.features.whispers import actions as whispers
from tests.support.exports import everything, exported

# By game: the command that makes a character, its options, and a number on the sheet.
GAMES = {
    "underhive": ("character create", {"class": "Ganger"}, "WS"),
    "freeform": ("freeform create", {"numbers": "STR 3"}, "STR"),
    "herohammer": ("hero create", {}, "STR"),
    "warphammer": ("warphammer create", {}, "GRIM"),
    "hellspace": ("hellspace create", {"tags": "Pilot"}, "Pilot"),
    "arkbound": ("arkbound create", {}, "Guile"),
}


async def begin(system, gm, mara):
    create, options, number = GAMES[system]
    await gm.run("quickstart story", system=system)
    await mara.run(create, name="Vex", **options)
    if system == "underhive":
        await gm.run("gm npc", name="Rat", **options)
    else:
        await gm.run(create, name="Rat", npc=True, **options)
    return number


def things(gm, mara, number):
    """Return, by a word that only it holds, how each is made and who sees it with which command."""

    async def handout():
        await gm.run("handout")
        await gm.press("New handout")
        return await gm.fill(title="Parchment", text="Trust nobody")

    return {
        "wallop": (
            lambda: mara.run("macro save", name="wallop", dice=f"d6+{number}"),
            mara,
            "macro list",
        ),
        "Trinkets": (lambda: mara.run("table create", name="Trinkets", rows="a; b"), gm, "table list"),
        "Thimble": (lambda: mara.run("notes", item="Thimble"), mara, "notes"),
        "Drenched": (lambda: gm.run("notes", character="Vex", condition="Drenched"), mara, "notes"),
        "Parchment": (handout, gm, "handout"),
        "Klaxon": (lambda: gm.run("clock", name="Klaxon", size=4), mara, "clock"),
        "Kingpin": (lambda: gm.run("npc save", character="Rat", name="Kingpin"), gm, "npc list"),
        "nightshade": (lambda: gm.run("whisper", to="Vex", words="nightshade"), mara, "todo"),
        "Airlock": (lambda: gm.run("scene", name="Airlock"), mara, "scene"),
    }


async def shows(seat, command, word):
    seen = await seat.run(command)
    return word in seen.private + str([each.components for each in seen.messages])


async def test_each_can_be_undone(gm, mara):
    for word, (make, seat, command) in things(gm, mara, await begin("freeform", gm, mara)).items():
        await make()
        assert await shows(seat, command, word), word
        await gm.run("gm undo")
        await gm.press("Undo")
        assert not await shows(seat, command, word), word


@pytest.mark.parametrize("system", GAMES)
async def test_each_moves_with_an_export_and_is_erased_with_its_author(stage, engine, gm, mara, system):
    number = await begin(system, gm, mara)
    made = things(gm, mara, number)
    for make, _, _ in made.values():
        await make()
    await gm.run("say", character="The tapster", words="Last orders!")
    file = "story.json", await exported(gm)
    await gm.run("campaign delete", confirm="The Story")
    stage.here = stage.guild.create_text_channel("sequel")
    await gm.run("campaign import", file=file)

    for word, (_, seat, command) in made.items():
        assert await shows(seat, command, word), word
    assert f"Vex: {number}" in (await mara.run("roll", dice="wallop")).public
    assert "Kingpin" in (await gm.run("npc add", name="Kingpin", unseen=True)).private
    assert await shows(mara, "log", "The tapster")

    for seat in (mara, gm):
        await seat.run("privacy erase", confirm=True)
    stored = await everything(engine)
    # A scene's name stays, as a character's does.
    assert [word for word in (*made, "tapster", "Last orders") if word in stored] == ["Airlock"]


async def test_each_has_a_limit_which_a_silent_reader_does_not_use_up_for_others(gm, mara, theo, monkeypatch):
    made = things(gm, mara, await begin("arkbound", gm, mara))
    await theo.run("arkbound create", name="Nix")
    monkeypatch.setattr(common, "MOST", 0)
    monkeypatch.setattr(whispers, "MOST_UNREAD", 1)
    for word in ("wallop", "Trinkets", "Parchment", "Klaxon", "Kingpin"):
        assert "You can keep up to 0" in (await made[word][0]()).private, word
    assert "up to 2,000" in (await mara.run("notes", item="x" * 2001)).private
    await gm.run("whisper", to="Vex", words="One")
    assert "which is the most" in (await gm.run("whisper", to="Vex", words="Two")).private
    assert "told in private" in (await gm.run("whisper", to="Nix", words="Two")).private
