"""What the four games share, tried in Arkbound."""

import pytest

from rules.play import HOUR


@pytest.fixture(autouse=True)
async def crew(gm, mara, theo, rig):
    await gm.run("campaign create", name="The Slum Decks", system="arkbound")
    await mara.run("arkbound create", name="Kal'ra")
    await theo.run("arkbound create", name="Bix")
    await gm.run("arkbound create", name="Hale", npc=True)


@pytest.fixture
async def fight(stage, gm):
    began = await gm.run("arkbound fight start", foes="Hale")
    stage.here = stage.thread("against Hale")
    return began


@pytest.mark.parametrize(
    "command", ["hero sheet", "warphammer fight pass", "hellspace challenge", "hero rest"]
)
async def test_a_command_from_another_game_says_which_to_use(stage, gm, mara, command):
    system = {"hero": "herohammer"}.get(name := command.split()[0], name)
    await gm.run("campaign create", name="Next door", system=system, channel=stage.forum)
    assert "This campaign plays Arkbound: use /arkbound" in (await mara.run(command)).private


async def test_a_player_keeps_to_her_own_character(mara):
    assert "Bix is not yours" in (await mara.run("arkbound roll", stat="guile", character="Bix")).private
    assert "Ask the GM to start a fight" in (await mara.run("arkbound attack", target="Bix")).private
    assert "Only a GM" in (await mara.run("arkbound create", name="Stooge", npc=True)).private
    assert "Only a GM" in (await mara.run("arkbound fight start", foes="Hale")).private
    assert await mara.suggestions("arkbound roll", "character") == ["Kal'ra"]
    assert await mara.suggestions("arkbound attack", "weapon") == ["Slug Pistol", "Fists"]


async def test_names_and_notes_are_shown_as_typed(mara, theo):
    assert "is taken" in (await theo.run("arkbound create", name="kal’ra")).private
    await mara.run("arkbound party rename", name="@everyone **x**")
    await mara.run("arkbound party note", text="||owes|| Bix")
    listed = await theo.run("arkbound sheet", character="@everyone")
    assert r"\@everyone \*\*x\*\*" in listed.private
    assert r"\|\|owes\|\| Bix" in listed.private


async def test_the_gm_hands_a_character_over_and_retires_one(gm, mara, theo):
    await gm.run("arkbound party assign", character="Hale", player=mara)
    assert "Kal'ra or Hale" in (await mara.run("arkbound roll", stat="guile")).private
    await mara.run("arkbound party retire", character="Kal")
    listed = (await theo.run("arkbound party list")).private
    assert "Kal'ra" not in listed
    assert f"**Hale** · {mara.mention}" in listed
    assert "Kal'ra** enters the story" in (await theo.run("log")).private


async def test_a_side_acts_in_any_order_and_then_the_other(gm, mara, theo, fight):
    assert "waiting for Kal'ra, Bix" in (await gm.run("arkbound attack", target="Bix")).private
    assert "Still to act: Kal'ra" in (await theo.run("arkbound fight pass")).public
    assert "not Bix's turn" in (await theo.run("arkbound fight pass")).private
    assert f"{gm.mention} with Hale" in (await mara.press("Pass")).public
    assert "**Round 2:**" in (await gm.press("Pass")).public


async def test_a_button_from_an_earlier_turn_is_refused_even_after_a_restart(stage, gm, mara, theo, fight):
    panel = await mara.press("Act")
    for seat in (mara, theo, gm):
        await seat.run("arkbound fight pass")
    await stage.restart()
    assert "earlier turn" in (await mara.press("Act", on=fight)).private
    assert "earlier turn" in (await mara.pick("Attack with", "Hale", on=panel)).private


async def test_a_turn_passes_at_its_deadline_and_an_abandoned_fight_goes_quiet(stage, gm, mara, theo, fight):
    await mara.run("arkbound fight pass")
    assert "turn passes for" not in (await stage.wait(47 * HOUR)).public
    late = await stage.wait(HOUR)
    assert "the turn passes for Bix" in late.public
    assert f"{gm.mention} with Hale" in late.public
    for _ in range(3):
        await stage.wait(48 * HOUR)
    assert "waits until somebody does" in (await stage.wait(48 * HOUR)).public
    assert not (await stage.wait(48 * HOUR)).public
    assert "The turn passes at" in (await theo.run("arkbound fight pass")).public


async def test_the_order_moves_on_when_whoever_is_up_drops_out(gm, mara, theo, fight):
    await mara.run("arkbound fight pass")
    assert "with Hale" in (await gm.run("arkbound set", character="Bix", health="killed")).public
    assert "Left standing: Hale" in (await mara.run("arkbound fight leave")).public


async def test_a_newcomer_must_join_before_attacking(stage, gm, fight):
    ines = stage.seat("Ines")
    await ines.run("arkbound create", name="Late")
    assert "Only the GM" in (await ines.run("arkbound fight join", ally="Hale")).private
    assert "Join it first" in (await ines.run("arkbound attack", target="Hale")).private
    assert f"{ines.mention} with Late" in (await ines.run("arkbound fight join", ally="Bix")).public
    assert "The fight is over" in (await gm.run("arkbound fight end")).public
    assert "No fight" in (await gm.run("arkbound fight end")).private


async def test_undoing_the_last_shot_brings_back_the_victim_and_the_turn(gm, mara, rig, fight):
    rig(**{"Hit (7+)": (6, 6)}, Damage=6)
    assert "The fight is over" in (await mara.run("arkbound attack", target="Hale")).public
    await gm.run("gm undo")
    assert f"{mara.mention} with Kal'ra" in (await gm.press("Undo")).public
    assert "**Hale** unhurt" in (await mara.press("Status")).private


async def test_a_sheet_cannot_be_undone_out_of_a_fight(gm, fight):
    assert "builds on" in (await gm.run("gm undo", entry=4)).private


async def test_a_character_speaks_alone_or_with_an_attack(mara, fight):
    assert "**Kal'ra**\nDrop it." in (await mara.run("say", words="Drop it.")).public
    shot = await mara.run("arkbound attack", target="Hale", say="Too slow.")
    assert shot.public.index("Too slow.") < shot.public.index("with the Slug Pistol")


async def test_a_campaign_in_one_thread_fights_there(stage, gm, mara):
    stage.here = stage.new_thread("One-shot", gm)
    await gm.run("campaign create", name="One-shot", system="arkbound")
    await mara.run("arkbound create", name="Kal'ra")
    await gm.run("arkbound create", name="Hale", npc=True)
    steps = [
        await gm.run("arkbound fight start", foes="Hale"),
        await mara.press("Pass"),
        await stage.wait(48 * HOUR),
    ]
    assert "Round 2" in steps[-1].public
    assert {each.channel_id for step in steps for each in step.messages} == {stage.here.id}
