import re

from rules.play import DAY
from tests.bot.games.underhive.battles.scenes import board


async def test_a_battle_pings_who_is_next_and_refuses_anyone_else(duel, mara, theo):
    assert [each.ping_user_ids for each in duel.messages if "Next" in each.content] == [[mara.actor.id]]
    assert "isn't your turn" in (await theo.run("shoot", target="Vex")).private
    assert "not your fighter" in (await theo.run("shoot", target="Grub", fighter="Vex")).private


async def test_a_shot_leads_with_the_result_shows_its_dice_and_updates_the_status_post(
    duel, stage, rig, mara
):
    rig(Hit=5, Wound=4, Cover=2, Injury=3, Recovery=1)
    calls = len(stage.env.http_requests)
    seen = await mara.run("shoot", target="Grub", range=6, cover="partial")
    assert len(stage.env.http_requests) == calls + 2
    post = seen.messages[-1]
    assert post.content.startswith("Vex puts Grub **Down** with the lasgun.\nNext: ")
    assert post.embeds[0]["description"].splitlines()[:4] == [
        "✅ Hit **5** (3+: BS 3, short range +1)",
        "✅ Wound **4** (4+)",
        "❌ Cover **2** (5+)",
        "🎲 Injury **3**",
    ]
    assert "Grub · Flesh Wound" in board(stage)


async def test_a_miss_leaves_the_status_post_alone_and_the_call_shows_who_is_up(
    duel, status_edits, rig, mara
):
    rig(Hit=1)
    await mara.run("shoot", target="Grub", range=6)
    assert status_edits == []
    assert "▶ **Grub**" in (await mara.press("Fighters")).private


async def test_a_turn_can_be_played_by_buttons_alone(duel, rig, mara, theo):
    assert "isn't your turn" in (await theo.press("Take turn")).private
    await mara.press("Take turn")
    assert "heavy cover" in (await mara.pick("Move", "Walk to heavy")).public
    rig(Hit=(1, 5), Wound=6, Cover=4)
    assert "misses" in (await mara.pick("Shoot", "Grub")).public
    assert "Cover **4** (4+)" in (await theo.run("shoot", target="Vex")).public


async def test_a_button_from_an_earlier_turn_is_refused_before_and_after_a_restart(duel, stage, mara, theo):
    panel = await mara.press("Take turn")
    await mara.run("battle pass")
    await theo.run("battle pass")
    assert "earlier turn" in (await mara.press("End turn", on=panel)).private
    await stage.restart()
    assert "earlier turn" in (await mara.press("Take turn", on=duel)).private
    assert "Vex's turn" in (await mara.press("Take turn")).private


async def test_a_charge_settles_the_whole_round(duel, rig, mara):
    rig(Attack=5, Defence=3, Wound=(1, 1, 1))
    seen = await mara.run("melee", target="Grub")
    assert "Vex charges Grub" in seen.public
    assert "3 hits" in seen.public


async def test_an_undone_kill_returns_everything_and_a_second_roll_shows_both(
    duel, stage, rig, gm, mara, theo
):
    before = [
        (await seat.run(page)).private for seat in (mara, theo) for page in ("character show", "gang show")
    ]
    rig(Hit=5, Wound=4, Injury=6, Serious_injury=(1, 1), Shift=1)
    await mara.run("shoot", target="Grub")
    assert "takes Grub **Out**" in (await gm.run("gm undo")).private
    assert f"{mara.mention} with Vex" in (await gm.press("Undo it")).public
    assert before == [
        (await seat.run(page)).private for seat in (mara, theo) for page in ("character show", "gang show")
    ]
    log = (await theo.run("log")).private
    assert "**undone**" in log
    assert "undoes entry" in log
    rig(Hit=1)
    seen = await mara.run("shoot", target="Grub")
    assert "Hit **1**" in seen.public
    assert "was undone: Hit **5**" in seen.public


async def test_undo_says_which_later_entry_is_in_the_way(duel, gm, mara, theo):
    number = int((await mara.run("battle pass")).public.rpartition("entry ")[2])
    await theo.run("battle pass")
    preview = (await gm.run("gm undo", entry=number)).private
    assert "has to be undone first" in preview
    assert f"Entry {number + 1}" in preview


async def test_a_character_dies_in_a_story_only_when_the_gm_confirms_it(duel, rig, gm, mara, theo):
    rig(Hit=5, Wound=4, Injury=6, Serious_injury=(1, 1), Shift=1)
    await mara.run("shoot", target="Grub")
    assert "Only a GM" in (await mara.press("Dies")).private
    await gm.press("Dies")
    assert "**Rating** 0" in (await theo.run("gang show")).private


async def test_ending_a_battle_twice_pays_once(duel, rig, gm, mara):
    rig(Survived=(3, 3))
    await gm.run("battle end")
    assert "is over" in (await gm.run("battle end")).private
    assert "**XP** 29" in (await mara.run("character show")).private


async def test_a_story_battle_reminds_once_and_then_tells_the_gm_but_plays_nobodys_turn(
    duel, stage, gm, mara
):
    assert mara.mention in (await stage.wait(2 * DAY)).public
    assert f"{gm.mention} Still no word from Vex" in (await stage.wait(30 * DAY)).public
    assert not (await stage.wait(30 * DAY)).public


async def test_a_declined_battle_is_called_off(rivals, stage, mara, theo):
    await mara.run("battle start")
    assert "called off" in (await theo.press("Decline")).public
    assert not stage.channel.threads


async def test_a_blast_on_twenty_fits_and_names_them_all(make, stage, rig, gm, mara):
    await make(mara, "Vex", "Ganger", "Frag")
    await gm.run("gm npc", count=20, name="Scavvy of the deep sump", **{"class": "Underhive Scum"})
    rig(Initiative=(6, *[1] * 20), Hit=6)
    await gm.run("battle start")
    stage.here = stage.channel.threads[-1]
    others = ", ".join(f"Scavvy of the deep sump {number}" for number in range(2, 21))
    seen = await mara.run("shoot", target="Scavvy of the deep sump", area=others)
    assert all(len(each.content) <= 2000 for each in seen.messages)
    told = seen.public.partition("Vex hits 20 fighters with the frag grenades.")[2]
    assert all(re.search(rf"{name}\b", told) for name in others.split(", "))
    assert told.count("still Down") <= 1


async def test_a_title_fits_with_the_longest_gang_names(make, stage, gm, mara, theo):
    for seat, letter in ((mara, "A"), (theo, "B")):
        await seat.run("gang create", name=letter * 60)
        await make(seat, letter)
    await gm.run("battle start")
    assert len(stage.channel.threads[-1].name) == 100


async def test_perils_ask_who_was_near_and_apply_to_them(make, stage, rig, gm, mara, theo):
    await make(mara, "Vex", "Psyker")
    await make(theo, "Grub")
    await make(theo, "Skiv")
    rig(Initiative=(6, 2, 1), Power=(6, 6), Perils=6, Vortex=(1, 6))
    await gm.run("battle start")
    stage.here = stage.channel.threads[-1]
    assert "Perils of the Warp" in (await mara.run("power", target="Grub")).public
    await mara.press("Name them")
    assert "Grub is **lost in the warp**" in (await mara.fill(ticked_inside=["Grub"], ticked_edge=[])).public
    await gm.run("battle end")
    await gm.run("gm edit", who="Grub", fact="Status", value="active")
    assert "lost" not in (await theo.run("character show", fighter="Grub")).private


async def test_outside_a_battle_a_shot_changes_a_sheet_only_when_the_gm_applies_it(
    rivals, rig, gm, mara, theo
):
    rig(Hit=5, Wound=4, Injury=1)
    assert "Flesh Wound" in (await mara.run("shoot", target="Grub")).public
    assert "Flesh Wound" not in (await theo.run("character show")).private
    assert "Only a GM" in (await mara.press("Apply")).private
    await gm.press("Apply")
    assert " 4  2  2  3  3  1  3  1  7" in (await theo.run("character show")).private
    await theo.run("character rest")
    assert "Flesh Wound" not in (await theo.run("character show")).private
