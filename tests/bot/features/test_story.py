import pytest

from tests.support.manual import sent_file


async def join(seat, name, option="Ganger"):
    await seat.press("Join")
    await seat.pick("Your class", option)
    return await seat.fill(name=name)


@pytest.fixture
async def party(gm, mara, theo, rig):
    await gm.run("quickstart story", name="Sump City")
    await join(mara, "Vex", "Gang Leader")
    await join(theo, "Nix")


@pytest.mark.parametrize(
    ("system", "option"),
    [
        ("underhive", "Ganger"),
        ("herohammer", ""),
        ("warphammer", ""),
        ("hellspace", "any"),
        ("arkbound", ""),
        ("freeform", ""),
    ],
)
async def test_the_first_post_with_a_roll_takes_the_gm_one_step_and_a_player_four(
    stage, gm, mara, rig, system, option
):
    await gm.run("quickstart story", system=system)
    panel = await mara.press("Join")
    if option:
        await mara.pick("Your", panel.options("Your")[0] if option == "any" else option)
    assert "/say" in (await mara.fill(name="Vex")).private
    seen = await mara.run("say", words="I jump: [[2d6]]")
    assert "I jump" in seen.public
    takers = [step.partition(":")[0] for step, _ in stage.steps]
    assert takers == ["Gwen", *["Mara"] * (4 if option else 3)]


async def test_everyone_shares_one_gang_however_and_whenever_they_come(party, stage, gm):
    late = stage.seat("Ines")
    assert "Gang Leader" not in (await late.press("Join")).options("Your class")
    assert "Join" in (await late.run("help")).labels
    await late.run("character create", **{"name": "Moll", "class": "Heavy"})
    roster = (await gm.run("gang show", gang="Rust Jackals")).private
    assert all(name in roster for name in ("Vex", "Nix", "Moll"))


async def test_a_boss_who_leaves_hands_over_her_character_and_the_gang(party, mara, theo):
    await mara.press("Leave")
    seen = await mara.pick("Leave, and hand over", "The player of Nix")
    assert f"{mara.mention} leaves the story, and {theo.mention} takes over" in seen.public
    assert "Mine" in (await theo.run("say", words="Mine", character="Vex")).public
    assert "not your fighter" in (await mara.run("say", words="Mine", character="Vex")).private
    assert "invited" in (await theo.run("gang invite", player=mara)).public


async def test_the_last_to_leave_hands_over_to_the_gm_and_the_next_to_join_is_boss(party, gm, mara, theo):
    for seat in (mara, theo):
        await seat.press("Leave")
        await seat.pick("Leave, and hand over", "The GM")
    assert "Hm" in (await gm.run("say", words="Hm", character="Nix")).public
    await join(mara, "Moll")
    assert "invited" in (await mara.run("gang invite", player=theo)).public


async def test_only_an_empty_gang_can_go_and_its_name_is_then_free(campaign, gm, mara):
    await mara.run("gang create", name="Roses")
    await mara.run("character create", **{"name": "Vex", "class": "Ganger"})
    assert "still has Vex" in (await mara.run("gang disband")).private
    await mara.run("gang dismiss", fighter="Vex")
    await mara.press("Dismiss")
    assert "**Roses** is disbanded" in (await mara.run("gang disband")).public
    assert "Roses" not in (await gm.run("gang list")).private
    assert "Vex leaves Roses" in (await gm.run("log")).private
    assert "founds **Roses**" in (await mara.run("gang create", name="Roses")).public


async def test_a_death_gets_an_epitaph_and_the_offer_of_a_new_character(party, gm, mara, theo):
    seen = await gm.run("gm edit", who="Nix", fact="Status", value="dead")
    assert seen.messages[-1].content.startswith("**Nix**'s story ends here")
    assert "player or the GM" in (await mara.press("Write the epitaph")).private
    await theo.press("Write the epitaph")
    assert "She went first" in (await theo.fill(words="She went first.")).public
    await theo.press("New character")
    await theo.pick("Your class", "Heavy")
    assert "**Moll** joins Rust Jackals" in (await theo.fill(name="Moll")).public


async def test_joining_under_cover_tells_neither_the_thread_nor_the_chronicle(stage, gm, mara, rig):
    await gm.run("quickstart story")
    assert "Enforcer" not in (await join(mara, "Vex", "Enforcer")).public
    assert "Enforcer" not in (await gm.run("gm edit", who="Vex", fact="Status", value="dead")).public
    assert b"Enforcer" not in sent_file(stage, await mara.run("chronicle"))[1]
