"""A battle on a map, through Discord."""

from bot.demo.simulator import text_of
from tests.bot.games.underhive.battles.scenes import FACING


def tags(picture):
    return {token.tag for token in picture.tokens}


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


async def test_only_the_gm_builds_and_it_can_be_undone(start, mara, gm):
    await start(FACING)
    assert "Only a GM" in (await mara.run("field build", what="wall", square="A9")).private
    await gm.run("field build", what="wall", square="A9", to="D9")
    assert "can't see Grub" in (await mara.run("shoot", target="Grub")).private
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "Vex" in (await mara.run("shoot", target="Grub")).public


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
    seen = await mara.run("battle pass")
    assert "too sick for the next battle" in seen.public
    assert "Brick swims to the bank, and **climbs out**" in seen.public
    await gm.run("battle end")
    stage.here = stage.channel
    sheet = (await theo.run("character show", fighter="Brick")).text
    assert "Sewage Sickness" in sheet
    assert "stubber" not in sheet
    seen = await gm.run("battle start", name="The next one", field="random")
    roster = next(text_of(each) for each in seen.messages if each.content.startswith("## The next one"))
    assert "Brick is still sick from the sewage" in seen.public
    assert "Grub" in roster
    assert "Brick" not in roster


async def test_the_odds_of_a_river_need_no_campaign(mara):
    assert "1/12" in (await mara.run("odds river", kind="boiling", toughness=3)).text


async def test_a_fighter_who_braces_on_a_map_is_not_said_to_be_in_the_open(start, mara):
    await start(FACING | {"Vex": "B4"})
    assert "Vex braces." in (await mara.run("move", how="brace")).public
