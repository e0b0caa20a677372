"""A battle ends in a few posts, and each player settles up in one panel."""

import io

import pytest
from PIL import Image

from rules.play import DAY
from tests.bot.games.underhive.battles.scenes import FACING, posts

ROSES, DOGS = ("Vex", "Nix", "Ash"), ("Grub", "Brick", "Skiv")


@pytest.fixture
async def ended(hire, stage, gm, mara, theo, rig):
    """Each Rose takes a Dog Out, with a Leg Wound that she may shift, and earns advances."""
    await hire(mara, "Roses", **dict.fromkeys(ROSES, ("Ganger", "Stub gun")))
    await hire(theo, "Dogs", **dict.fromkeys(DOGS, ("Ganger",)))
    await gm.run("gm xp", fighter=", ".join(ROSES), amount=10)
    rig(Initiative=(6, 5, 4, 3, 2, 1))
    await gm.run("battle start", name="The pit")
    stage.here = stage.thread("The pit")
    rig(Hit=(5,) * 3, Wound=(6,) * 3, Injury=(6,) * 3, Nerve=(1,) * 12)
    rig(Serious_injury=(2, 3) * 3, Shift=(1,) * 3, Survived=(1,) * 6)
    for rose, dog in zip(ROSES, DOGS, strict=True):
        seen = await mara.run("shoot", fighter=rose, target=dog, range=2)
    return seen


async def test_the_result_is_one_post_that_pings_once_and_settles_in_one_tap(ended, mara, theo):
    _, result = posts(ended)
    assert result.content.startswith("### Roses wins\n")
    assert result.content.count(mara.mention) == 1
    assert "Best fighter: **Vex**, with 5 XP for wounds and objectives" in ended.public
    assert "Skiv: **Leg Wound** (Ash may shift)" in ended.public
    assert "XP: Vex +6, Nix +6, Ash +6" in ended.public
    assert "Serious injury **2, 3**" in (await theo.press("Dice")).private

    assert "nothing left" in (await theo.press("Settle up")).private
    assert "3 fighters have advances to roll" in (await mara.run("todo")).private
    await mara.press("4 · Settle up")
    assert "Grub: **Chest Wound" in (await mara.pick("Grub", "Chest Wound")).public
    settled = await mara.press("Settle all")
    assert len(posts(settled)) == 1
    assert settled.public.count("**Leg Wound") == 2
    assert "nothing left" in settled.private
    assert "due" not in (await mara.run("gang show")).private


async def test_an_advance_that_waits_on_a_rivals_shift_is_not_called_settled(ended, gm, mara, theo):
    await gm.run("gm xp", fighter="Grub", amount=10)
    assert "Advances for Grub must wait" in (await theo.press("Settle up", on=ended)).private
    await mara.press("Settle up", on=ended)
    await mara.pick("Grub", "Leg Wound")
    assert "**1 advance** to roll: Grub." in (await theo.press("Settle up", on=ended)).private


async def test_shifts_that_nobody_answers_get_one_reminder_and_lapse_in_one_post(ended, stage):
    assert len(posts(await stage.wait(DAY * 7 // 4))) == 1
    lapsed = await stage.wait(DAY)
    assert len(posts(lapsed)) == 1
    assert lapsed.public.count("**Leg Wound") == 3


async def test_a_melee_adds_up_both_scores_with_the_bonus_for_a_fumble(duel, rig, mara):
    rig(Attack=1, Defence=2, Wound=(1,) * 4)
    seen = await mara.run("melee", target="Grub", range=4)
    # Both have WS 3, and a charge is worth 1.
    assert "❌ Vex **5**: dice 1 + WS and bonuses 4" in seen.public
    assert "✅ Grub **6**: dice 2 + WS and bonuses 3 + 1 for Vex's fumbles" in seen.public


async def test_a_mapped_battles_result_plays_the_whole_battle(start, rig, gm, mara, theo):
    await start(FACING)
    rig(Hit=(2, 2))
    await mara.run("shoot", target="Grub", fighter="Vex")
    await theo.run("shoot", target="Vex", fighter="Grub")
    # From another channel, so that the post goes through the outbox.
    gm.stage.here = gm.stage.channel
    [result] = posts(await gm.run("battle end"))
    assert "replay.webp" in result.embeds[0]["image"]["url"]
    film = Image.open(io.BytesIO(gm.stage.env.backend.cdn.get(result.attachments[0]["url"])))
    assert film.n_frames >= 3


async def test_nine_a_side_ends_in_at_most_three_posts(hire, stage, gm, mara, theo):
    for seat, gang in ((mara, "Roses"), (theo, "Dogs")):
        await hire(seat, gang, **{f"{gang[:-1]} {n}": ("Ganger", "Autogun") for n in range(9)})
    await gm.run("battle start", name="The pit")
    stage.here = stage.thread("The pit")
    seen = await gm.run("battle settle")
    assert "may shift" in seen.public
    assert len(posts(seen)) <= 3
    assert sum(bool(each.ping_user_ids) for each in posts(seen)) == 1
