"""What rivals can learn of plans and hidden fighters, by any way that Discord offers."""

import pytest

FACING = {"Vex": "B4", "Grub": "A14", "Nix": "Z4", "Brick": "Z30"}


def replies(seen):
    """Discord shows everyone the command, with its options, above a public reply to it."""
    return [each for each in seen.messages if each.visible_to(None) and each.interaction_metadata]


@pytest.fixture
async def hidden(start, mara, theo):
    """It is round 2, and Vex is up, in hiding."""
    await start(FACING)
    await mara.run("battle hide")
    for seat in (theo, mara, theo):
        await seat.run("battle pass")


async def test_an_open_deed_is_the_reply_to_its_command(start, mara):
    await start(FACING)
    assert replies(await mara.run("battle pass"))


async def test_a_plan_that_is_played_at_once_does_not_show_its_command(start, mara):
    await start(FACING)
    seen = await mara.run("plan", orders="Vex: wait; Nix: throw frag at Brick")
    assert "Vex holds still" in seen.public
    assert not replies(seen)


@pytest.mark.parametrize("command", ["battle overwatch", "battle pass"])
async def test_a_hidden_fighters_turn_does_not_show_its_command(hidden, mara, command):
    seen = await mara.run(command)
    assert "Vex keeps out of sight" in seen.public
    assert not replies(seen)


async def test_a_gm_who_plays_cannot_look_through_a_hidden_rivals_eyes(hidden, gm, hire):
    await hire(gm, "Third Party")
    assert "is hidden" in (await gm.press("Take turn")).private
    assert "is hidden" in (await gm.run("move", fighter="Vex", to="B4")).private


async def test_a_plan_picked_twice_is_played_once(start, mara, theo):
    await start(FACING)
    await theo.run("plan", orders="wait")
    panel = await mara.run("plan")
    assert "**Round 2**" in (await mara.pick("Plan for everyone", "Overwatch", on=panel)).public
    again = await mara.pick("Plan for everyone", "Overwatch", on=panel)
    assert not again.public
    assert "earlier turn" in again.private


async def test_a_secret_move_does_not_even_date_the_status_post(hidden, stage, mara):
    def edits():
        return [each.edited_timestamp for each in stage.messages() if each.visible_to(None)]

    before = edits()
    assert "Vex walks" in (await mara.run("move", to="C4")).private
    assert edits() == before
