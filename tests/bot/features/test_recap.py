import re

from bot.features.recap.gathering import Line, best
from bot.features.recap.news import Weight


def linked(stage, text):
    """Return the messages that a recap links to."""
    by_place = {(each.channel_id, each.id): each for each in stage.messages()}
    found = re.findall(rf"\(<https://discord.com/channels/{stage.guild.id}/(\d+)/(\d+)>\)", text)
    return [by_place[int(channel), int(message)] for channel, message in found]


async def test_a_recap_starts_after_my_last_act_and_links_to_each_post(campaign, stage, gm, mara, theo):
    await theo.run("roll", dice="d6", reason="before")
    await mara.run("roll", dice="d6", reason="mine")
    after = await theo.run("roll", dice="d6", reason="after")
    recap = (await mara.run("recap")).private
    assert re.findall("before|mine|after", recap) == ["after"]
    assert [each.id for each in linked(stage, recap)] == [after.messages[0].id]
    assert "before" in (await mara.press("Further back")).private


async def test_a_recap_links_into_a_battles_thread_and_offers_what_waits(face_off, stage, mara, theo, rig):
    rig(Hit=1)
    await mara.press("Take turn")
    await mara.pick("Shoot", "Nix")
    recap = await theo.run("recap")
    assert "• Vesna attacks Nix" in recap.private
    assert "Next:" not in recap.private
    assert "Vesna" in linked(stage, recap.private)[-1].content
    assert "To do (1)" in recap.labels


async def test_a_recap_keeps_a_rivals_secrets(ready, gm, mara, theo):
    await mara.run("roll", dice="d6")
    await theo.run("roll", dice="d6", reason="a plot", secret=True)
    await theo.run("character buy", item="Sword", fighter="Nix")
    assert "No news" in (await mara.run("recap")).private
    assert "a plot (secret)" in (await gm.run("recap")).private


async def test_a_long_absence_fits_one_message_with_my_news_and_the_milestones(ready, gm, mara, theo):
    await gm.run("gm xp", fighter="Vesna", amount=1)
    await gm.run("gm advance")
    for at in range(25):
        await theo.run("roll", dice="d6", reason=f"number {at} " + "**long** " * 40)
    recap = await mara.run("recap")
    assert len(recap.messages) == 1
    for wanted in ("Vesna", "Turn 1: Assessment", "number 24", "more things"):
        assert wanted in recap.private


async def test_harm_to_my_fighter_outlasts_later_chatter(face_off, mara, theo, rig):
    rig(Hit=5, Wound=6, Injury=3)
    await mara.run("shoot", target="Nix")
    for _ in range(12):
        await mara.run("roll", dice="d6")
    assert "Vesna puts Nix Down" in (await theo.run("recap")).private


async def test_what_was_undone_is_no_news(ready, gm, mara):
    await gm.run("gm xp", fighter="Vesna", amount=7)
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "Vesna" not in (await mara.run("recap")).private


def rows(recap):
    return [re.sub(r" [\[(]entry.*", "", each).removeprefix("• ") for each in recap.private.split("\n")[1:]]


async def test_my_fighters_death_leads_with_the_result_and_my_xp(ready, stage, gm, mara, theo, rig):
    await gm.run("gm settings", injuries="classic")
    await gm.run("roll", dice="d6", reason="before it")
    rig(Initiative=(6, 1, 2), Hit=5, Wound=6, Injury=6)
    await gm.run("battle start", fighters="Vesna, Nix, Orla", name="The sump")
    stage.here = stage.thread("The sump")
    await mara.run("shoot", target="Nix")
    rig(**{"Serious injury": (1, 1), "Survived": (3, 3, 3)})
    await gm.run("battle end", winner="Iron Roses")
    await theo.run("reminders")
    await theo.press("Leave me be")
    found = rows(await theo.run("recap"))
    mine = found[: found.index("**Other news**")]
    wanted = ["Vesna takes Nix Out.", "Iron Roses wins the battle against Sump Dogs.", "Nix is dead."]
    assert [each for each in mine if each in wanted] == wanted
    assert "Orla +3" in mine[-1]


async def test_my_income_is_news(ready, gm, mara, theo):
    for _ in range(4):
        await gm.run("gm advance", now=True)
    recap = (await mara.run("recap")).private
    assert re.search(r"Iron Roses (banks|loses) \d+ credits? after upkeep", recap)
    assert "Sump Dogs banks" not in recap


async def test_a_corrected_shot_is_told_only_as_it_now_stands(face_off, gm, mara, theo, rig):
    rig(Hit=3, Wound=6, Injury=3)
    assert "Down" in (await mara.run("shoot", target="Nix", range=5)).public
    await gm.run("gm correct", range=500)
    assert "Down" not in (await theo.run("recap")).private


async def test_both_of_two_hurts_are_news_and_the_gm_has_to_decide(gm, mara, rig):
    await gm.run("campaign create", name="The Void", system="hellspace")
    await mara.run("hellspace create", name="Vex", tags="Pilot")
    for what in ("burnt hand", "cracked rib"):
        await gm.run("hellspace hurt", character="Vex", what=what)
    assert rows(await mara.run("recap"))[1:] == ["Vex is hurt: burnt hand", "Vex is hurt again: cracked rib"]
    assert "Vex's second hurt" in (await gm.run("todo")).private
    await gm.press("Leaves the story")
    assert rows(await mara.run("recap"))[3] == "Vex leaves the story."


async def test_an_arkbound_death_and_the_end_of_the_fight_are_news(stage, gm, mara, rig):
    await gm.run("campaign create", name="The Ark", system="arkbound")
    await mara.run("arkbound create", name="Vex")
    await gm.run("arkbound create", name="Hale", npc=True, weapon="shotgun")
    await gm.run("arkbound fight start", ambush=True)
    rig(**{"Hit (7+)": (6, 6)}, Damage=6)
    await gm.run("arkbound attack", target="Vex")
    assert rows(await mara.run("recap"))[2:4] == [
        "Hale kills Vex.",
        "The fight is over. Left standing: Hale.",
    ]
    advice = (await mara.run("help")).private
    assert "Vex is dead, and can't act. `/arkbound create`" in advice
    assert "attack" not in advice


async def test_a_warphammer_death_is_news(gm, mara, rig):
    await gm.run("campaign create", name="The Warp", system="warphammer")
    await mara.run("warphammer create", name="Vex", god="Khor")
    await gm.run("warphammer gm drain", character="Vex", ability="WAR", amount=18)
    assert "Vex is dead" in rows(await mara.run("recap"))[1]


async def test_a_recap_quotes_a_post_on_one_line_with_its_results_and_no_spoilers(campaign, gm, mara, rig):
    await gm.run("narrate", words="The *hatch* holds for [[1d1+2]] hours.\n||It is a `trap`: [[1d1]]||")
    recap = (await mara.run("recap")).private
    assert "• Narrator: “The hatch holds for 🎲 3 hours. (spoiler)” [entry" in recap


async def test_a_gang_mates_character_is_not_my_news(gm, mara, theo, rig):
    await gm.run("quickstart story")
    await mara.run("character create", **{"name": "Vex", "class": "Ganger"})
    await theo.run("character create", **{"name": "Zed", "class": "Ganger"})
    await mara.run("test", stat="Initiative")
    assert "Your news" not in (await theo.run("recap")).private


def test_a_run_of_misses_does_not_bury_the_one_hit():
    misses = [Line(f"miss {at}", Weight.MINOR, mine=True) for at in range(9)]
    kept = best([*misses, Line("hit", Weight.FALL, mine=True)], 12)
    assert [each.text for each in kept] == ["miss 6", "miss 7", "miss 8", "hit"]
