"""Every skill, item and power that a player has to choose to use can be reached by a command."""

import pytest

from rules.underhive.catalogue import standard

POWERS = [skill for skill in standard().skills.values() if skill.power]


@pytest.fixture
def teach(gangs, gm):
    async def teach(*skills):
        for skill in skills:
            await gm.run("gm edit", who="Vex", fact="Add skill", value=skill)

    return teach


@pytest.mark.parametrize("skill", ["Jump Back", "Leap"])
async def test_she_leaves_a_combat_by_moving(teach, start, rig, mara, theo, skill):
    await teach(skill)
    await start(field=None, fighters="Vex, Grub")
    await mara.run("battle pass")
    rig(Attack=3, Defence=4)
    await theo.run("melee", target="Vex")
    rig(Jump_Back=1)
    assert "Vex breaks away" in (await mara.run("move", cover="partial")).public


async def test_ambush_hides_her_on_overwatch(teach, start, mara):
    await teach("Ambush")
    await start({"Vex": "B4", "Grub": "A14"})
    await mara.run("battle overwatch", hide=True)
    assert "B4 · hidden · overwatch" in (await mara.run("battle status")).private


@pytest.mark.parametrize(
    ("skill", "command", "options", "seen"),
    [("Dive", "battle hide", {}, "hid"), ("Hip Shooting", "shoot", {"target": "Grub"}, "moving -1")],
)
async def test_her_turn_goes_on_after_a_run(teach, start, mara, skill, command, options, seen):
    await teach(skill)
    await start(field=None)
    await mara.run("move", how="run", cover="partial")
    assert seen in (await mara.run(command, **options)).public


async def test_a_medi_pack_gets_a_friend_up(gangs, start, rig, gm, mara):
    await gm.run("gm edit", who="Vex", fact="Add item", value="Medi-pack")
    await start(field=None)
    await gm.run("gm edit", who="Nix", fact="Health", value="down")
    rig(Recovery=4)
    assert "Nix gets up" in (await mara.run("battle use", patient="Nix")).public


async def test_special_ammunition_is_fired_by_name(gangs, start, rig, gm, mara):
    await gm.run("gm edit", who="Vex", fact="Add item", value="Hotshot pack")
    await start(field=None)
    rig(Hit=4, Wound=1)
    seen = await mara.run("shoot", target="Grub", weapon="Lasgun (hotshot)")
    assert "Wound **1** (3+)" in seen.public


async def test_every_power_is_used_by_name(teach, rig, mara):
    await teach(*(skill.name for skill in POWERS))
    for skill in POWERS:
        target = {"self": {}, "ally": {"target": "Nix"}, "foe": {"target": "Grub"}}[skill.power.on]
        rig(Power=(5, 6))
        seen = await mara.run("power", power=skill.name, fighter="Vex", **target)
        assert f"fails to use **{skill.name}**" in seen.public
