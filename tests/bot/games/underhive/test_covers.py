import pytest

from bot.games.underhive.battles.field.fighters import icon
from rules.play import DAY
from rules.underhive.records import Fighter


@pytest.fixture
async def rivals(campaign, gm, mara, theo):
    await mara.run("character create", name="Vex", **{"class": "Enforcer"})
    await mara.pick("Choose a package", "Heavy stubber")
    await mara.run("character create", name="Nix", **{"class": "Ganger"})
    await theo.run("character create", name="Grub", **{"class": "Ganger"})
    await theo.run("character buy", item="Lasgun")


async def test_odds_and_tokens_are_the_covers_until_it_is_blown(stage, rivals, gm, mara, theo, rig):
    async def odds():
        offered = await theo.actor.autocomplete(stage.here, "shoot", "target", "")
        return dict(each["name"].split(" · ") for each in offered if " · " in each["name"])

    rig(Initiative=(1, 1, 6))
    await gm.run("battle start", fighters="Vex, Nix, Grub", name="Row")
    stage.here = stage.thread("Row")
    assert (await odds())["Vex"] == (await odds())["Nix"]
    [campaign] = await stage.bot.store.campaigns_in(stage.guild.id)
    ctx = await stage.bot.store.look(campaign.id)
    assert [icon(ctx.catalogue, each) for each in ctx.all(Fighter)][:2] == ["blade", "blade"]

    assert "Enforcer" in (await mara.run("character show", fighter="Vex")).private
    assert "no Ganger, but **an Enforcer**" in (await mara.press("Blow the cover")).public
    assert (await odds())["Vex"] != (await odds())["Nix"]
    assert "Carapace" in (await theo.run("character show", fighter="Vex")).private


async def test_an_npc_is_prepared_unseen_and_keeps_its_statistics(rivals, gm, theo):
    await gm.run("gm npc", name="Lurker", unseen=True, **{"class": "Ganger"})
    await gm.run("gm edit", who="Lurker", fact="Add item", value="Shotgun")
    await gm.run("gm edit", who="Lurker", fact="XP", value="77")
    assert "Shotgun" in (await gm.run("character show", fighter="Lurker")).private
    await gm.run("scene")
    await gm.press("Unseen")
    assert "**Lurker** joins Strangers" in (await gm.pick("Bring on", "Lurker")).public
    seen = (await theo.run("character show", fighter="Lurker")).private
    assert ("Shotgun" in seen, "77" in seen, "Ld" in seen) == (True, False, False)
    await gm.run("character show", fighter="Lurker")
    await gm.press("Reveal statistics")
    assert "**XP** 77" in (await theo.run("character show", fighter="Lurker")).private


async def test_a_story_battle_tells_the_gm_of_a_silent_player(stage, rivals, gm, mara, theo, rig):
    async def silence():
        assert "Still waiting" in (await stage.wait(2 * DAY)).public
        return (await stage.wait(DAY)).public

    rig(Initiative=(1, 6))
    await gm.run("battle start", fighters="Nix, Grub", name="Row")
    stage.here = stage.thread("Row")
    assert f"{gm.mention} Still no word from Grub" in await silence()
    assert mara.mention in (await gm.press("Move on")).public
    assert "Still no word from Nix" in await silence()
    assert f"{gm.mention} with Nix" in (await gm.press("Take over")).public


async def test_a_gm_who_plays_takes_a_turn_for_the_cover_and_not_the_truth(stage, rivals, gm, mara, rig):
    await gm.run("character create", name="Tick", **{"class": "Ganger"})
    rig(Initiative=(6, 1))
    started = await gm.run("battle start", fighters="Vex, Grub", name="Row")
    stage.here = stage.thread("Row")
    hers, others = [await seat.press("Take turn", on=started) for seat in (mara, gm)]
    # Carapace armour takes a point of Initiative from a Ganger's 3.
    assert "4  3  3  3  3  1  2  1  7" in hers.private
    assert "4  3  3  3  3  1  3  1  7" in others.private
    assert ["Shoot" in " ".join(each.labels) for each in (hers, others)] == [True, False]


async def test_under_cover_she_does_a_gangers_work(rivals, mara):
    for name in ("Vex", "Nix"):
        assert "no such territory" in (await mara.run("downtime", errand="work", fighter=name)).private


async def test_a_gms_edit_is_posted_alike_with_and_without_a_cover(rivals, gm, mara, theo):
    for fact, value in (("Toughness", "5"), ("Add item", "Heavy stubber"), ("Add item", "Sword")):
        for who in ("Vex", "Nix"):
            posted = (await gm.run("gm edit", who=who, fact=fact, value=value)).public
            assert f"rules on **{who}**. {fact}: told only to her player" in posted
    assert "for **Nix**. Add item: Sword" in (await mara.run("log")).private
    assert "Sword" not in (await theo.run("log")).private
