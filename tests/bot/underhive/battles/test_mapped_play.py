import io

import pytest
from PIL import Image

from bot.underhive.battles.field.picture import FieldPicture
from rules.play import HOUR

FACING = {"Vex": "A5", "Grub": "A14", "Nix": "Z4", "Brick": "Z30"}


@pytest.fixture
def pictures(monkeypatch):
    """Every picture that is sent."""
    sent, render = [], FieldPicture.render
    monkeypatch.setattr(FieldPicture, "render", lambda picture: sent.append(picture) or render(picture))
    return sent


def posts(seen):
    return [each for each in seen.messages if each.visible_to(None) and not each.content.startswith("## ")]


def tags(picture):
    return {token.tag for token in picture.tokens}


async def test_a_round_takes_one_visit_from_each_player_and_is_one_post_with_one_picture(
    start, mara, theo, rig, pictures
):
    await start(FACING)
    rig(Hit=(2, 2, 2, 2))
    planned = await theo.run("plan", orders="shoot Vex, else advance; Brick: run toward Nix")
    assert not planned.public
    seen = await mara.run("plan", orders="Vex: shoot Grub, else take cover; Nix: shoot Grub, else run to W8")
    [post] = posts(seen)
    for words in (
        "Vex misses Grub",
        "Grub misses Vex",
        "Nix runs from Z4",
        "Brick runs",
        "**Round 2**",
        "with Vex",
    ):
        assert words in post.content
    assert len(post.attachments) == 1
    assert Image.open(io.BytesIO(pictures[-1].render())).width < 800


async def test_a_round_at_ten_a_side_is_one_digest(hire, stage, gm, mara, theo):
    for seat, gang in ((mara, "Roses"), (theo, "Dogs")):
        await hire(seat, gang, **{f"{gang[:-1]} {n}": ("Ganger",) for n in range(10)})
    await gm.run("battle start", name="The market", field="random")
    stage.here = stage.thread("The market")
    for seat in (mara, theo):
        await seat.run("plan")
        seen = await seat.pick("Plan for everyone", "Shoot, else advance")
    [post] = posts(seen)
    assert post.content.count(" runs to ") > 10
    assert "**Round 2**" in post.content
    assert len(post.attachments) == 1


async def test_a_plan_that_no_longer_fits_asks_and_gives_only_its_owner_the_reason(start, mara):
    await start(FACING)
    seen = await mara.run("plan", orders="charge Brick", fighters="Vex")
    assert "Vex's plan no longer fits" in seen.public
    assert "can charge up to 8 m" in seen.private
    assert "Brick" not in posts(seen)[0].content


async def test_plans_are_written_in_a_form_that_opens_with_the_present_ones(start, theo):
    await start(FACING)
    await theo.press("Plan")
    await theo.press("Write plans")
    seen = await theo.fill(
        orders="Grub: walk to B12 and shoot Vex with autogun, else the nearest foe\nBrick: "
    )
    assert (
        "walk to B12 and shoot Vex with the autogun, else walk to B12 and shoot the nearest foe"
        in seen.private
    )
    assert "**Brick** Z30: *no plan*" in seen.private


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ("Vex: hide", "not your fighter"),
        ("dance", "not an order that I know"),
        ("shoot Zed", 'no fighter on this field called "zed"'),
        ("run to B40", "off the field"),
        ("run to B4 and shoot", "Running ends"),
        ("Grub: shoot with lascannon", "no weapon to fire"),
    ],
)
async def test_a_plan_that_could_never_work_is_refused(start, theo, orders, why):
    await start()
    assert why in (await theo.run("plan", orders=orders)).private


async def test_a_turn_is_played_from_the_panel_whose_targets_show_the_odds(start, mara, rig):
    await start(FACING)
    seen = await mara.press("Take turn")
    [select] = [
        it
        for row in seen.messages[-1].components
        for it in row["components"]
        if it.get("placeholder") == "Shoot Lasgun"
    ]
    # 3+ to hit, 4+ to wound, and Down or Out on 2+.
    assert select["options"][0]["description"].startswith("28%, 9 m")
    await mara.press("Go to")
    assert "Vex walks from A5 to **A7**" in (await mara.fill(to="a7")).public
    rig(Hit=2)
    assert "Vex misses Grub" in (await mara.pick("Shoot Lasgun", "Grub")).public


async def test_a_fighter_moves_by_square_or_by_intent(start, mara, theo):
    await start(FACING)
    assert "Vex runs from A5 to **A13**" in (await mara.run("move", to="toward Grub", how="run")).public
    assert "Grub walks from A14" in (await theo.run("move", to="nearest cover")).public


async def test_a_grenade_can_be_thrown_at_a_square(start, mara, theo, rig):
    await start(FACING | {"Brick": "Z8"})
    await mara.run("battle pass")
    await theo.run("battle pass")
    rig(Hit=5, Wound=1)
    seen = await mara.run("shoot", target="Z7", weapon="frag")
    assert "Nix hits Z7" in seen.public
    assert "hits Brick" in seen.public


async def test_a_hidden_fighter_is_only_in_her_own_sides_picture(start, mara, theo, pictures):
    await start(FACING | {"Vex": "B4"})
    seen = await mara.run("battle hide")
    assert "Vex **hides**" in seen.public
    assert "B4" not in seen.public
    assert "Ve" not in tags(pictures[-1])
    assert "B4" not in (await theo.run("battle status")).text
    assert "Ve" not in tags(pictures[-1])
    await mara.run("field show")
    assert "Ve" in tags(pictures[-1])
    assert "is hidden" in (await theo.run("shoot", target="Vex")).private


async def test_hiding_and_overwatch_work_with_no_map(start, mara, theo, rig):
    await start(field=None)
    await mara.run("battle hide", cover="partial")
    await theo.run("battle overwatch")
    rig(Hit=2)
    assert "Grub fires from **overwatch**" in (await mara.run("move", how="run")).public
    assert "Brick **notices** Vex" in (await theo.run("battle search", target="Vex", range=2)).public


async def test_the_clock_reminds_once_and_then_plays_cautiously_and_says_so(gangs, start, stage, gm):
    await gm.run("gm advance")
    await start(FACING, hours=8)
    assert "Still waiting" in (await stage.wait(6 * HOUR + 60)).public
    seen = await stage.wait(2 * HOUR)
    assert "**Time ran out** for Vex" in seen.public
    assert "cautiously" in seen.public


async def test_a_player_is_not_pinged_in_her_quiet_hours(start, stage, mara, theo):
    await start(FACING)
    hour = stage.bot.store.now() // HOUR % 24
    assert "UTC" in (await theo.run("battle quiet", zone="utc", start=hour, end=(hour + 8) % 24)).private
    [post] = posts(await mara.run("battle pass"))
    assert theo.mention in post.content
    assert theo.actor.id not in post.ping_user_ids


async def test_standing_orders_are_kept_and_shown_in_private(gangs, mara):
    await mara.run("battle standing", parry="never", bottle="half")
    seen = await mara.run("battle standing", fighter="Vex", overwatch="chargers")
    assert "Overwatch: **chargers**" in seen.private
    assert "**never**" in seen.private
    assert not seen.public


async def test_autopilot_plays_for_whoever_asks_and_the_gm_can_have_it_settle_the_battle(
    start, mara, theo, gm
):
    await start(FACING)
    assert "with Grub" in (await mara.run("battle autopilot")).public
    assert "Only a GM" in (await theo.run("battle settle")).private
    seen = await gm.run("battle settle")
    assert "wins" in posts(seen)[0].content
    assert "Injury" in (await theo.run("log")).text


async def test_only_the_gm_builds_and_it_can_be_undone(start, mara, gm):
    await start(FACING)
    assert "Only a GM" in (await mara.run("field build", what="wall", square="A9")).private
    await gm.run("field build", what="wall", square="A9", to="D9")
    assert "can't see Grub" in (await mara.run("shoot", target="Grub")).private
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "Vex" in (await mara.run("shoot", target="Grub")).public


async def test_a_battle_with_its_plans_survives_a_restart(start, stage, mara, theo, rig):
    await start(FACING, scenario="scavengers", river="sewage", current="strong")
    await theo.run("plan", orders="Grub: run to the objective")
    await stage.restart()
    assert "Grub runs" in (await mara.run("battle pass")).public


async def test_a_heavy_is_shot_off_a_bridge_into_strong_sewage_and_misses_the_next_battle(
    start, stage, gm, mara, theo, rig
):
    rig(Flow=6, Gas_spread=1)
    await start({"Vex": "D9", "Brick": "D16"}, river="sewage", current="strong")
    rig(Hit=5, Wound=1, Footing=5, Thickness=1, Grip=1, Swept=1)
    seen = await mara.run("shoot", target="Brick")
    for words in (
        "falls off the bridge into the water",
        "loses the heavy stubber",
        "is swept 1 m downstream to F16",
    ):
        assert words in seen.public
    await theo.run("battle pass")
    rig(Toughness=5, Sickness=2)
    assert "too sick for the next battle" in (await mara.run("battle pass")).public
    for seat in (mara, theo, mara):
        seen = await seat.run("battle pass")
    assert "Brick swims to the bank, and **climbs out**" in seen.public
    await gm.run("battle end")
    stage.here = stage.channel
    sheet = (await theo.run("character show", fighter="Brick")).text
    assert "Sewage Sickness" in sheet
    assert "stubber" not in sheet
    seen = await gm.run("battle start", name="The next one", field="random")
    roster = next(each.content for each in seen.messages if each.content.startswith("## The next one"))
    assert "Brick is still sick from the sewage" in seen.public
    assert "Grub" in roster
    assert "Brick" not in roster


async def test_the_odds_of_a_river_need_no_campaign(mara):
    assert "1/12" in (await mara.run("odds river", kind="boiling", toughness=3)).text
