"""The private panels, for a player who types nothing."""

from bot.ui.text import split
from bot.underhive.battles.plans.views import _listing
from tests.bot.underhive.battles.test_mapped_play import FACING
from tests.rules.underhive.builders import battle, fighter, foe, new_game


async def test_the_panel_says_why_there_is_nobody_to_shoot(start, mara):
    await start(FACING | {"Grub": "A32"})
    assert "Lasgun: no target in sight and in range." in (await mara.press("Take turn")).private


async def test_loot_is_carried_off_from_the_panel(start, mara, theo, rig):
    rig(Loot=1)
    await start(scenario="scavengers", field=None)
    assert "Get away" not in (await mara.press("Take turn")).options("Move")
    await mara.pick("Move", "Use the objective")
    for seat in (theo, mara, theo):
        await seat.run("battle pass")
    await mara.press("Take turn")
    assert "Vex **carries off** the loot" in (await mara.pick("Move", "Get away")).public


async def test_every_fighter_of_a_long_block_can_be_reached(hire, stage, gm, mara, theo, rig):
    await hire(mara, "Roses", **{f"Rose {n}": ("Ganger",) for n in range(1, 7)})
    await hire(theo, "Dogs", Grub=("Ganger",))
    rig(Initiative=(6, 5, 4, 3, 2, 2, 1), **{"Roll-off": (2, 1)})
    await gm.run("battle start", name="The market")
    stage.here = stage.thread("The market")
    await mara.press("Take turn")
    await mara.press("Play Rose 4")
    assert "Rose 6's turn" in (await mara.press("Play Rose 6")).private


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
