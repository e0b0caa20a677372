import pytest

from rules.play import DAY, HOUR


@pytest.fixture
async def party(campaign, gm, mara, theo):
    """Vex is a Leader, with Leadership 8 and Initiative 4. Nix is a Ganger, with 7 and 3."""
    await mara.run("character create", name="Vex", **{"class": "Gang Leader"})
    await mara.run("gang invite", player=theo)
    await theo.press("Join")
    await theo.run("character create", name="Nix", **{"class": "Ganger"})


async def test_a_test_uses_the_sheet_with_injuries_gear_and_a_leader(stage, party, gm, theo, rig):
    rig(Leadership=(4, 4) * 3 + (3, 4), Initiative=(4, 4, 3), Toughness=4)
    assert "Nix **fails** the Leadership test" in (await theo.run("test", stat="Ld")).public
    assert (
        "**passes** the Leadership test, with Vex's"
        in (await theo.run("test", stat="ld", leader=True)).public
    )
    assert "**fails**" in (await theo.run("test", stat="initiative")).public
    await gm.run("gm edit", who="Nix", fact="Add item", value="Skull chip")
    assert "**passes**" in (await theo.run("test", stat="I")).public
    assert "**passes** the Toughness test at +1" in (await theo.run("test", stat="T", modifier=1)).public
    await gm.run("scene", name="The sump")
    stage.here = stage.thread("The sump")
    assert "with Vex's help" in (await theo.run("test", stat="Ld")).public
    await gm.run("gm edit", who="Nix", fact="Add injury", value="Shell Shock")
    assert "**fails**" in (await theo.run("test", stat="Ld", leader=False)).public
    assert "There is no characteristic" in (await theo.run("test", stat="Luck")).private


async def test_opposed_and_secret_tests(party, gm, mara, theo, rig):
    rig(Initiative=(3, 1, 2, 1), Strength=(1, 5))
    assert "Nix **beats** Vex" in (await mara.run("test", stat="I", against="Nix")).public
    assert "evenly matched" in (await mara.run("test", stat="I", against="Nix")).public
    secret = await theo.run("test", stat="S", secret=True)
    assert ("secret Strength" in secret.private, secret.public) == (True, "")
    assert "**fails**" in (await gm.run("test", stat="S", fighter="Vex", secret=True)).private
    assert "Strength" not in (await mara.run("log")).private


async def test_a_call_is_one_post_and_rolls_for_whoever_misses_it(stage, party, gm, mara, theo, rig):
    rig(Initiative=(4, 4, 1))
    called = await gm.run("test", stat="I", call="all", reason="the floor gives way", hours=12)
    assert len(called.messages) == 1
    assert mara.mention in called.public
    assert "the floor gives way" in (await theo.run("todo")).private
    assert "Vex **passes** the Initiative test: the floor" in (await mara.press("Roll", on=called)).public
    assert "isn't waiting for you" in (await mara.press("Roll", on=called)).private
    assert "Nix **fails**" in (await stage.wait(12 * HOUR)).public
    await gm.run("test", stat="I", call="Vex, Nix", default="fail")
    await theo.run("test", stat="Initiative")
    late = (await stage.wait(2 * DAY)).public
    assert "Vex **fails**" in late
    assert "Nix" not in late


async def test_a_secret_call_and_its_result_wait_in_todo(stage, party, gm, mara, theo):
    assert not (await gm.run("test", stat="I", call="Nix", secret=True)).public
    assert "Initiative" not in (await mara.run("todo")).private
    await theo.run("todo")
    await theo.press("1")
    rolled = await theo.press("Roll")
    assert ("secret Initiative test" in rolled.private, rolled.public) == (True, "")
    await theo.run("test", stat="S", secret=True)
    assert "2 secret rolls" in (await gm.run("todo")).private
    assert "the secret Initiative test" in (await gm.press("1 · Read")).private


async def test_an_opposed_test_names_nothing_on_a_hidden_sheet(gm, mara):
    await gm.run("campaign create", name="Road", system="freeform")
    await mara.run("freeform create", name="Kira", numbers="STR 3")
    await gm.run("freeform create", name="Ogre", numbers="Venom 7", npc=True)
    seen = await mara.run("test", stat="STR", against="Ogre")
    assert ("Ogre" in seen.public, "Venom" in seen.text) == (True, False)


@pytest.mark.parametrize(
    ("system", "command", "options", "stat", "faces", "said"),
    [
        ("arkbound", "arkbound", {"guile": 3}, "guile", {"Guile (7+)": (3, 4)}, "**passes** the Guile"),
        ("herohammer", "hero", {"stats": "DEX 15"}, "dex", {"Skill": (4, 4, 5)}, "**fails** the DEX"),
        ("warphammer", "warphammer", {}, "grim", {"GRIM save": 20}, "**fails** the GRIM"),
        ("hellspace", "hellspace", {"tags": "Pilot"}, "pilot", {"Challenge": (1, 5, 2)}, "a **Mess** in"),
    ],
)
async def test_each_game_rolls_its_own_test(gm, mara, rig, system, command, options, stat, faces, said):
    await gm.run("campaign create", name="Other", system=system)
    await mara.run(f"{command} create", name="Ash", **options)
    rig(**faces)
    assert said in (await mara.run("test", stat=stat)).public
    assert mara.mention in (await gm.run("test", stat=stat, call="all")).public

    assert not (await gm.run(f"{command} create", name="Lurker", unseen=True, **options)).public
    assert "Lurker" not in await mara.suggestions("whisper", "to")
    assert "Lurker enters the story" in (await gm.pick("Bring on", "Lurker")).public
    opposed = await mara.run("test", stat=stat, against="Lurker")
    assert ("Lurker" in opposed.public, "Lurker" in opposed.private) == (True, False)
    assert "has a question" in (await mara.run("ask", question="Is it armed?")).public


async def test_options_that_do_not_go_together_are_refused(campaign, gm):
    assert "Say who opposes" in (await gm.run("test", stat="Initiative", against_stat="Strength")).private
    assert "are for a called test" in (await gm.run("test", stat="Initiative", hours=2)).private
    assert "A new scene needs a name" in (await gm.run("scene", hours=2)).private
