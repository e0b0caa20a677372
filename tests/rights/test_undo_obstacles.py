"""What stands in the way of an undo, and what a GM who plays can learn from trying."""

import re

import pytest

from rules.deadlines import Deadline
from rules.play import DAY, HOUR


def number(seen):
    return int(re.search(r"entry (\d+)", seen.public)[1])


@pytest.fixture
async def roses(campaign, mara):
    await mara.run("gang create", name="Roses", hired=True)
    await mara.run("gang hire", rank="Ganger", name="Vex")


async def stands_in_the_way(gm, later, earlier):
    """The GM is shown the later entry, and a button for the earlier works only once that is undone."""
    shown = await gm.run("gm undo", entry=number(earlier))
    assert f"has to be undone first:\n**Entry {number(later)}**" in shown.private
    await gm.press("Undo it")
    assert "This will be undone" in (await gm.run("gm undo", entry=number(earlier))).private
    assert f"undoes entry {number(earlier)}" in (await gm.press("Undo it")).public


async def test_a_gang_is_not_unmade_while_it_holds_a_captive(roses, gm):
    made = await gm.run("gang create", name="Slavers", npc=True)
    await stands_in_the_way(gm, await gm.run("gm edit", who="Vex", fact="Captor", value="Slavers"), made)


async def test_a_fighter_is_not_unmade_while_a_challenge_names_her(roses, gm, mara, theo):
    await theo.run("gang create", name="Dogs", hired=True)
    hired = await theo.run("gang hire", rank="Ganger", name="Grub")
    await stands_in_the_way(gm, await mara.run("battle start"), hired)


async def test_a_map_is_not_unmade_while_a_force_stands_on_it(campaign, gm):
    laid = await gm.run("sector create")
    await stands_in_the_way(gm, await gm.run("sector send", force="arbites", hex="C1"), laid)


async def test_a_name_is_not_given_back_once_another_has_it(roses, gm, theo):
    await theo.run("gang create", name="Dogs", hired=True)
    renamed = await gm.run("gm edit", who="Vex", fact="Name", value="Vexa")
    await stands_in_the_way(gm, await theo.run("gang hire", rank="Ganger", name="Vex"), renamed)


async def test_the_last_gm_is_not_unmade(campaign, gm, mara):
    appointed = await gm.run("campaign gm", player=mara)
    await stands_in_the_way(mara, await mara.run("campaign gm", player=gm, remove=True), appointed)


async def test_an_entry_in_another_gang_is_not_in_the_way(roses, gm, mara, theo):
    hired = await mara.run("gang hire", rank="Juve", name="Nix")
    await theo.run("gang create", name="Dogs", hired=True)
    assert "This will be undone" in (await gm.run("gm undo", entry=number(hired))).private


async def test_a_preview_that_play_has_passed_is_refused(roses, gm, mara):
    await gm.run("gm undo")
    hired = await mara.run("gang hire", rank="Juve", name="Nix")
    refused = await gm.press("Undo it")
    assert f"entry {number(hired)} builds on that one" in refused.private
    assert not refused.public


async def test_a_moved_deadline_does_not_outlive_its_phase(roses, stage, gm):
    opened = await gm.run("gm advance")
    await stands_in_the_way(gm, await gm.run("gm extend", hours=24), opened)
    (campaign,) = await stage.bot.store.campaigns_in(stage.guild.id)
    assert not (await stage.bot.store.look(campaign.id)).all(Deadline)


async def test_a_gm_who_plays_learns_nothing_of_a_rivals_orders(roses, gm, mara):
    await gm.run("gang create", name="Rats", hired=True)
    opened = await gm.run("gm advance")
    before = await gm.run("gm undo", entry=number(opened))
    await mara.run("orders", task="work", note="belladonna")
    assert (await gm.run("gm undo", entry=number(opened))).private == before.private
    stopped = await gm.press("Undo it")
    assert "a rival's secret builds on that entry" in stopped.private
    assert not stopped.public
    undone = await gm.press("Undo the secret")
    assert not re.search("belladonna|Vex|Work", stopped.text + undone.text)
    assert "undone already" in (await gm.press("Undo the secret", on=stopped)).private


async def test_a_player_is_called_when_her_secret_is_undone(roses, gm, mara):
    await gm.run("gm advance")
    await mara.run("orders", task="work")
    await gm.run("gm undo")
    undone = await gm.press("Undo it")
    assert f"undoes a secret entry by {mara.mention}" in undone.public
    assert re.search(r"\*\*Secret\*\* .* \*\*undone\*\*", (await mara.run("log")).private)


async def test_in_a_battles_thread_a_gm_who_plays_is_not_offered_a_rivals_plan(roses, stage, gm, mara):
    await gm.run("gang create", name="Rats", hired=True)
    await gm.run("gang hire", rank="Ganger", name="Moll")
    await gm.run("battle start", name="The sump")
    stage.here = stage.thread("The sump")
    before = await gm.run("gm undo")
    assert not (await mara.run("plan", orders="hide")).public
    assert (await gm.run("gm undo")).private == before.private


async def test_in_a_battles_thread_the_latest_ruling_is_offered(roses, stage, gm, theo):
    await theo.run("gang create", name="Dogs", hired=True)
    await theo.run("gang hire", rank="Ganger", name="Grub")
    await gm.run("battle start", name="The sump")
    stage.here = stage.thread("The sump")
    ruled = await gm.run("gm edit", who="Grub", fact="Add item", value="Sword")
    await gm.run("gang create", name="Slavers", npc=True)
    assert f"will be undone:\n**Entry {number(ruled)}**" in (await gm.run("gm undo")).private


async def test_a_choice_that_comes_back_during_a_pause_waits_for_the_clock(roses, stage, gm, mara, theo):
    await mara.run("gang invite", player=theo)
    await theo.press("Join")
    await gm.run("sector clock", set="pause")
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert not (await stage.wait(30 * DAY)).public
    await gm.run("sector clock", set="run")
    assert not (await stage.wait(HOUR)).public
    assert "joins Roses" in (await theo.press("Join")).public
