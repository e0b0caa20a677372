"""Whatever a turn's panel offers is accepted, and what a command refuses is not offered."""

import random

import pytest


def offers(panel):
    """Return each select's prompt with each of its options."""
    controls = (it for each in panel.messages for row in each.components for it in row.get("components", ()))
    return [(it["placeholder"], option["label"]) for it in controls for option in it.get("options", ())]


@pytest.mark.parametrize("field", [None, "slag_market"])
async def test_whatever_is_picked_from_a_panel_is_played(start, stage, gm, mara, theo, field):
    pick, played = random.Random(13), 0
    await start({"Vex": "A5", "Grub": "A14"} if field else (), field=field, scenario="scavengers")
    await gm.run("gm edit", who="Nix", fact="Add condition", value="Frenzied")
    for _ in range(10):
        if "▶" not in (status := (await gm.run("battle status")).private):
            break
        seat = mara if "▶ **Vex" in status or "▶ **Nix" in status else theo
        panel = await seat.press("Take turn")
        if not (options := [each for each in offers(panel) if "Frag" not in each[0]]):
            await seat.press("End turn", on=panel)
            continue
        prompt, label = pick.choice(options)
        seen = await seat.pick(prompt, label, on=panel)
        assert "'s turn" in seen.private or (seen.public and not seen.private), (prompt, label, seen.private)
        played += 1
    assert played > 4


async def test_a_frenzied_fighter_is_offered_only_the_shots_that_she_may_take(duel, gm, mara):
    await gm.run("gm edit", who="Vex", fact="Add condition", value="Frenzied")
    panel = await mara.press("Take turn")
    assert [prompt for prompt, _ in offers(panel) if "Shoot" in prompt] == [
        "Shoot Lasgun at 8-12 m",
        "Shoot Lasgun at 12-24 m",
    ]
    assert "must charge a foe within 8 m" in panel.private
    assert "must charge a foe within 8 m" in (await mara.run("shoot", target="Grub", range=6)).private


async def test_a_psyker_whom_the_perils_take_out_is_offered_nothing_more(make, stage, rig, gm, mara, theo):
    await make(mara, "Vex", "Psyker")
    await make(theo, "Grub")
    rig(Initiative=(6, 1))
    await gm.run("battle start")
    stage.here = stage.channel.threads[-1]
    await mara.press("Take turn")
    rig(Power=(6, 6), Perils=1)
    assert not offers(await mara.pick("Use Firebolt", "Grub"))
    assert not offers(await mara.press("Take turn"))


async def test_a_hit_on_a_fighter_who_is_down_does_not_put_her_down(start, rig, mara, theo):
    await start(field=None)
    rig(Hit=(5, 5), Wound=(5, 5), Injury=(3, 3), Recovery=3)
    await mara.run("shoot", target="Grub")
    seen = await mara.run("shoot", target="Grub")
    assert "Nix hits Grub, who stays Down, with the autogun" in seen.public
    assert "can only crawl" in (await theo.run("move", fighter="Grub")).private
    assert "walk to cover" in (await theo.run("plan", orders="Grub: crawl to cover")).private
    await theo.run("battle pass")
    rig(Recovery=3)
    assert "Grub crawls into partial cover" in (await mara.run("battle pass")).public


async def test_a_hidden_foe_is_searched_for_from_the_panel(duel, mara, theo):
    await mara.run("battle hide", cover="partial")
    await theo.press("Take turn")
    assert "Grub **notices** Vex" in (await theo.pick("Move", "Search for Vex")).public


async def test_the_gm_corrects_the_range_of_overwatch(duel, rig, gm, mara, theo):
    assert "for foes 6 m off" in (await mara.run("battle overwatch", range=6)).public
    rig(Hit=4, Wound=1)
    assert "Vex hits Grub" in (await theo.run("move", how="run")).public
    seen = await gm.run("gm correct", range=20)
    assert "Vex misses Grub" in seen.public
    assert "kept" in seen.public
    assert "out of range" in (await gm.run("gm correct", range=30)).public
    assert "Vex hits Grub" in (await gm.run("gm correct", range=3)).public


async def test_a_charge_keeps_its_own_dice_when_the_shot_at_it_is_corrected(duel, stage, rig, gm, mara, theo):
    await mara.run("plan", orders="overwatch at 20 m")
    rig(Hit=2, Wound=2, Attack=3, Defence=3)
    first = await theo.run("melee", target="Vex", range=6)
    assert "Vex misses Grub" in first.public
    seen = await gm.run("gm correct", range=20, attacker="Vex")
    assert "dice 3 (3, kept)" in seen.public


async def test_the_gm_corrects_a_power_for_the_shadow_only(duel, rig, gm, mara):
    rig(Hit=1)
    await mara.run("shoot", target="Grub")
    assert "only on a psychic power" in (await gm.run("gm correct", shadow=True)).private
