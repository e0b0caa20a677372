"""Plans, standing orders, the clock and autopilot, through Discord."""

import io

import pytest
from PIL import Image

from bot.demo.simulator import text_of
from bot.games.underhive.battles.plans.panel import _listing
from bot.ui.text import split
from rules.play import HOUR
from tests.bot.games.underhive.battles.scenes import FACING, posts
from tests.rules.underhive.builders import battle, fighter, foe, new_game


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
        assert words in text_of(post)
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
    assert " runs to " not in text_of(post)
    assert "**Roses**__ · " in text_of(post)
    assert (await theo.press("Dice")).private.count(" runs from ") > 5
    assert "**Round 2**" in text_of(post)
    assert len(post.attachments) == 1


async def test_a_plan_that_no_longer_fits_asks_and_gives_only_its_owner_the_reason(start, mara):
    await start(FACING)
    seen = await mara.run("plan", orders="charge Brick", fighters="Vex")
    assert not seen.public
    assert "Vex's plan no longer fits" in seen.private
    assert "can charge up to 8 m" in seen.private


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
    assert theo.mention in text_of(post)
    assert theo.actor.id not in post.ping_user_ids


async def test_standing_orders_are_kept_and_shown_in_private(gangs, mara):
    assert "Bottle out at: **autopilot's discretion**" in (await mara.run("battle standing")).private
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
    assert "wins" in posts(seen)[-1].content
    assert "Injury" in (await theo.run("log")).text


async def test_a_battle_with_its_plans_survives_a_restart(start, stage, mara, theo, rig):
    await start(FACING, scenario="scavengers", river="sewage", current="strong")
    await theo.run("plan", orders="Grub: run to the objective")
    await stage.restart()
    assert "Grub runs" in (await mara.run("battle pass")).public


async def test_a_plan_gives_the_range_in_freeform_and_not_on_a_map(start, stage, gm, mara, rig):
    await start(field=None)
    rig(Hit=3)
    assert "(4+: BS 3)" in (await mara.run("plan", orders="Vex: shoot Grub at 20 m")).public
    await gm.run("battle end")
    stage.here = stage.channel
    await start()
    assert "The map settles" in (await mara.run("plan", orders="Vex: shoot Grub at 20 m")).private


def test_a_long_list_of_plans_is_split_between_names():
    game = new_game()
    fighters = [fighter(game, f"{n:_<60}") for n in range(40)]
    battle(game, *fighters, foe(game))
    assert all(
        piece.count("**") % 2 == 0 and piece.endswith("*no plan*")
        for piece in split("\n".join(_listing(game, fighters)), 2000)
    )
