import pytest


async def create(seat, role, name="Vex"):
    return await seat.run("character create", **{"name": name, "class": role})


@pytest.mark.parametrize(
    ("role", "credits", "xp"),
    [
        ("Gang Leader", 80, 66),
        ("ganger", 150, 26),
        ("Experienced Ganger", 150, 26),
        ("Heavy", 140, 66),
        ("Enforcer", 0, 26),
        ("Psyker", 100, 26),
        ("half-genestealer", 120, 26),
        ("death_cultist", 100, 66),
    ],
)
async def test_one_command_makes_a_playable_character_of_each_class(campaign, mara, role, credits, xp):
    seen = await create(mara, role)
    assert "**Vex** joins" in seen.public
    assert f"**Credits** {credits} · **XP** {xp}" in seen.private
    assert "is ready" in (await mara.press("Finish")).public
    assert f"**XP** {xp}" in (await mara.run("character show")).private


async def test_an_unknown_class_is_refused_with_a_guess_and_founds_no_gang(campaign, mara):
    assert "Did you mean Psyker" in (await create(mara, "Psycher")).private
    assert "no gangs" in (await mara.run("gang list")).private


async def test_a_new_character_gets_her_money_back_and_a_finished_one_half(campaign, mara):
    await create(mara, "Ganger")
    assert "**Credits** 125" in (await mara.pick("Buy a weapon", "Lasgun")).private
    await mara.press("Gear and returns")
    assert "150 credits" in (await mara.pick("Return", "Lasgun")).private
    await mara.run("character buy", item="autogun")
    await mara.press("Set up")
    await mara.press("Finish")
    assert "140 credits" in (await mara.run("character sell", item="autogun")).private


async def test_a_double_tap_in_the_shop_buys_once(campaign, stage, mara):
    panel = await create(mara, "Ganger")
    await mara.pick("Buy a weapon", "Lasgun")
    assert "out of date" in (await mara.pick("Buy a weapon", "Lasgun", on=panel)).private
    assert "**Credits** 125" in (await mara.run("character show")).private


async def test_an_enforcer_picks_a_pistol_and_one_package(campaign, mara):
    await create(mara, "Enforcer")
    await mara.pick("Choose a pistol", "Plasma")
    await mara.pick("Choose a package", "Shotgun")
    kit = (await mara.pick("Choose a package", "Flamer")).private
    assert "Plasma pistol" in kit
    assert "Flamer" in kit
    assert "Shotgun" not in kit


async def test_a_psyker_picks_her_powers(campaign, mara):
    seen = await create(mara, "Psyker")
    wanted = seen.options("Choose a power")[-1]
    await mara.pick("Choose a power", wanted)
    assert wanted in await mara.suggestions("power", "power")


async def test_a_half_genestealer_pays_for_brood_allies(campaign, mara):
    await create(mara, "Half-Genestealer")
    seen = await mara.pick("Take an ally", "Genestealer")
    assert "**Credits** 20" in seen.private
    assert "Take an ally" not in seen.labels


async def test_a_ganger_who_spends_everything_on_xp_has_nine_advances(campaign, mara):
    await create(mara, "Ganger")
    await mara.press("Credits for XP")
    assert "whole number" in (await mara.fill(credits="lots")).private
    await mara.press("Credits for XP")
    seen = await mara.fill(credits="150")
    assert "9 advances" in seen.public
    assert "**XP** 176" in seen.private


async def test_a_skill_is_chosen_by_buttons_and_the_default_stands_after_two_days(
    rivals, stage, rig, gm, mara
):
    await gm.run("gm xp", fighter="Vex", amount=15)
    rig(Advance=(1, 2, 1, 2), Stealth=1)
    assert (await mara.run("advance")).labels == ["Agility", "Combat", "Stealth"]
    learnt = await mara.press("Stealth")
    assert "learns **Ambush**" in learnt.public
    await mara.press("Next advance")
    assert "the bot picks **Agility**" in (await stage.wait(2 * 24 * 3600)).public
    assert "no advance" in (await mara.run("advance")).private
    assert "That button is for an earlier advance" in (await mara.press("Next advance", on=learnt)).private


async def test_a_rival_sees_the_model_but_not_the_purse_and_can_change_nothing(rivals, theo):
    sheet = await theo.run("character show", fighter="Vex")
    assert "Lasgun" in sheet.private
    assert "Credits" not in sheet.private
    assert "not your fighter" in (await theo.run("character sell", item="Lasgun", fighter="Vex")).private
    assert "buys: Lasgun" not in (await theo.run("log")).private


async def test_a_name_from_a_phone_is_the_same_name_and_close_ones_ask_which(make, mara):
    await make(mara, "Kal'ra")
    assert "Kal'ra" in (await mara.run("character show", fighter="kal’ra")).private
    assert "is taken" in (await create(mara, "Juve", "KAL’RA")).private
    await make(mara, "Kaldo")
    assert "Which fighter do you mean" in (await mara.run("character show", fighter="kal")).private


async def test_markup_in_a_name_shows_as_typed(campaign, mara):
    seen = await create(mara, "Juve", "@everyone **||`x")
    assert r"\@everyone \*\*\|\|\`x" in seen.public
    assert not any(each.mention_everyone for each in seen.messages)


async def test_the_same_name_in_two_campaigns_is_two_fighters(campaign, stage, gm, mara):
    first = await create(mara, "Ganger")
    stage.here = stage.guild.create_text_channel("other")
    await gm.run("campaign create", name="Second")
    await create(mara, "Heavy")
    await mara.pick("Buy a weapon", "Lasgun", on=first)
    assert "**Credits** 140" in (await mara.run("character show", fighter="Vex")).private
    stage.here = stage.channel
    assert "**Credits** 125" in (await mara.run("character show", fighter="Vex")).private
