import re

from rules.play import DAY


async def test_nothing_waits_on_a_stranger(stage, mara):
    assert (await mara.run("todo")).private == "Nothing is waiting on you."


async def test_a_turn_waits_on_its_player_and_the_gm_sees_who_is_late(face_off, stage, gm, mara, theo):
    stage.here = stage.channel
    assert "Nothing is waiting" in (await theo.run("todo")).private
    assert f"waits for {mara.mention}" in (await gm.run("todo")).private
    assert "Your turn with Vesna" in (await mara.run("todo")).private
    await mara.press("1 · Take turn")
    shot = await mara.pick("Shoot", "Nix")
    assert {each.channel_id for each in shot.messages if each.visible_to(None)} == {
        stage.thread("The sump").id
    }


async def test_orders_wait_with_the_phases_deadline_until_they_are_given(ready, gm, mara):
    closes = re.search(r"<t:\d+:f>", (await gm.run("gm advance")).public)[0]
    listed = (await mara.run("todo")).private
    assert "orders for turn 1" in listed
    assert closes in listed
    await mara.press("1 · Orders")
    await mara.press("Suggest")
    assert "orders for turn 1" not in (await mara.run("todo")).private
    late = (await gm.run("todo")).private
    assert "Sump Dogs" in late
    assert "Iron Roses" not in late


async def test_the_list_spans_campaigns_and_each_button_acts_on_its_own(stage, gm, mara, theo, rig):
    threads = {name: stage.new_thread(name, gm) for name in ("First", "Second")}
    for name, stage.here in threads.items():
        await gm.run("campaign create", name=name)
        await theo.run("gang create", name=f"{name} Dogs")
        await theo.run("gang invite", player=mara)
        await stage.wait(DAY)
    listed = (await mara.run("todo")).private
    assert listed.index("First Dogs") < listed.index("Second Dogs")
    await mara.press("1 · Answer")
    joined = await mara.press("Join")
    assert [each.channel_id for each in joined.messages if each.visible_to(None)] == [threads["First"].id]
    assert "First Dogs" not in (await mara.run("todo")).private


async def test_a_question_for_the_gm_waits_on_the_gm_alone(ready, gm, mara):
    await mara.run("downtime", errand="recruit", fighter="Vesna")
    assert "Vesna wants to" in (await gm.run("todo")).private
    assert "Vesna" not in (await mara.run("todo")).private


async def test_a_long_list_is_paged_and_loses_nothing(gm, mara, rig):
    await gm.run("campaign create", name="The Ark", system="hellspace")
    await mara.run("hellspace create", name="Vex", tags="Pilot, Thief, Cook")
    for at in range(1, 10):
        await gm.run("hellspace call", characters="Vex", risk=f"Door {at}")
    await mara.run("todo")
    pages = (await mara.press("All 9 in")).private + (await mara.press("More")).private
    assert re.findall(r"\*\*(\d)\.\*\* Vex faces “Door \1”", pages) == list("123456789")
    assert "Door 9" in (await mara.press("9 · Answer")).private


async def test_a_turn_in_a_small_game_waits_too(stage, gm, mara, rig):
    await gm.run("campaign create", name="Ark", system="arkbound")
    await mara.run("arkbound create", name="Ash")
    await gm.run("arkbound create", name="Thug", npc=True)
    await gm.run("arkbound fight start", foes="Thug")
    assert re.search(r"Your turn with Ash.\n-# By <t:", (await mara.run("todo")).private)
    assert any(label.startswith("Attack") for label in (await mara.press("1 · Act")).labels)


async def test_the_gm_is_told_of_questions_but_reads_them_only_on_a_press(ready, gm, mara):
    await gm.run("gm advance")
    await mara.run("ask", question="Who holds the bridge?")
    listed = (await gm.run("todo")).private
    assert "Answer 1 question from Iron Roses" in listed
    assert "bridge" not in listed
    assert "bridge" in (await gm.press("1 · Read")).private


async def test_a_confrontation_waits_on_its_sides_and_a_disputed_report_on_the_gm(ready, gm, mara, theo):
    for _ in ("Assessment", "Movement", "Action"):
        await gm.run("gm advance", now=True)
    for gang in ("Iron Roses", "Sump Dogs"):
        await gm.run("sector move", who=gang, hex="H6")
    await gm.run("sector clash", hex="H6", attacker="Iron Roses", defender="Sump Dogs")
    assert "Settle **H6**" in (await mara.run("todo")).private
    await mara.press("1 · Settle")
    await mara.press("Report a tabletop game")
    await mara.press("Iron Roses")
    await mara.fill()
    assert "Settle" not in (await mara.run("todo")).private
    await theo.run("todo")
    await theo.press("1 · Answer")
    await theo.press("Dispute")
    await gm.run("todo")
    await gm.press("1 · Answer")
    assert "H6" in (await gm.press("It stands")).public


async def test_joyriders_wait_for_their_bail(ready, gm, mara, rig):
    await gm.run("gm advance")
    rig(Absence=(1, 1), Juves=(2, 2), Bail=(3, 3))
    await gm.run("gm advance", now=True)
    assert "pay 6 credits, Sable and Dray" in (await mara.run("todo")).private
    await mara.press("1 · Pay bail")
    assert "Nothing is waiting" in (await mara.run("todo")).private


async def test_a_horde_of_scum_is_one_short_line_for_the_gm(campaign, gm, mara, rig):
    await mara.run("character create", **{"name": "Vex", "class": "Ganger"})
    await gm.run("gm npc", **{"class": "Underhive Scum", "count": 20})
    rig(Initiative=(1, *[6] * 20))
    await gm.run("battle start")
    assert "and 15 others in" in (await gm.run("todo")).private


async def test_a_horde_in_a_small_game_is_one_short_line_too(gm, mara):
    await gm.run("campaign create", name="Horde", system="warphammer")
    await mara.run("warphammer create", name="Grix")
    await gm.run("warphammer gm monster", kind="Blightling", count=20)
    await gm.run("warphammer fight start", ambush=True)
    assert "Blightling 10 and 10 more." in (await gm.run("todo")).private


async def test_a_line_that_names_a_player_keeps_its_place_in_the_list(gm, mara):
    await gm.run("campaign create", name="Ark", system="arkbound")
    await mara.run("arkbound create", name="Ash")
    await mara.run("whisper", to="GM", words="Psst.")
    await gm.run("test", stat="Guile", call="Ash")
    listed = (await gm.run("todo")).private
    assert listed.index("**1.**") < listed.index(f"**2.** {mara.mention}")
