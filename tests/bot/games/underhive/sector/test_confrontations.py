import pytest

from bot.games.underhive.sector.confrontations import forms
from rules.errors import Refusal
from rules.play import HOUR
from rules.underhive.sector.action import tabletop
from tests.bot.games.underhive.sector.table import advance, choices, report
from tests.rules.underhive.builders import fighter, foe
from tests.rules.underhive.sector.builders import clash, mapped, until


async def test_a_battle_thread_settles_a_confrontation(raid, stage, gm, mara, theo, ines):
    assert "**Rats** Moll and Tick" in (await mara.run("confront")).private
    assert ines.mention in (await mara.press("Offer a freeform")).public
    assert "That is for Rats to say" in (await theo.press("Accept")).private
    assert "Accept a freeform battle" in (await ines.press("Other ways")).labels
    await ines.press("Accept")
    stage.here = stage.thread("B7: Roses v Rats")
    ended = (await gm.run("battle end", winner="Rats")).public
    assert "**Rats wins** the fight for B7" in ended
    assert "Roses falls back to" in ended


async def test_the_autopilot_settles_one_at_the_gms_word(raid, gm):
    await gm.run("confront")
    assert "the fight for" in (await gm.press("GM: start the autopilot")).public.lower()
    assert "Offer" not in " ".join((await gm.run("confront")).labels)


async def test_players_at_a_table_are_told_who_may_be_too_sick_to_fight(raid, gm, mara):
    await gm.run("gm edit", who="Moll", fact="Add injury", value="Spore Sickness")
    assert "Moll has Spore Sickness. Misses each battle" in (await mara.run("confront")).private


async def test_a_tabletop_game_is_reported_confirmed_and_leads_to_a_ransom(raid, rig, gm, mara, ines):
    await gm.run("gm settings", injuries="classic")
    filed = await report(
        mara,
        fallen=["Moll", "Tick"],
        wounds="Vex: Moll x2\nnix:tick\nMoll: ",
        survival="moll: 62\nTick:45\nVex: 6",
    )
    assert "**Wounds** Vex on Moll ×2, Nix on Tick" in filed.public
    assert "another player's" in (await mara.press("Confirm")).private
    settled = (await ines.press("Confirm")).public
    assert "Survived **6** (wounds +10" in (await ines.press("Dice")).private
    assert "**Roses wins** the fight for B7" in settled
    await mara.run("deal ransom", captive="Moll", credits=40)
    assert "Rats pays Roses 40 credits" in (await ines.press("Accept")).public
    assert "**Credits** 940" in (await mara.run("trade")).private


@pytest.mark.parametrize(
    ("boxes", "why"),
    [
        ({"wounds": "Vex: Grub"}, 'no fighter in this confrontation called "Grub"'),
        ({"out": "Moll", "dice": "Moll: 70"}, "70 is not a D66 roll"),
        ({"dice": "Moll: 34"}, "not ticked as Out"),
        ({"dice": "Moll: six"}, "only numbers"),
        ({"wounds": "Vex Moll"}, "a fighter and a colon"),
        ({"wounds": "Vex: Nix"}, "on one side"),
        ({"dice": "Vex: 7"}, "can't show 7"),
        ({"out": "Moll", "missed": "Moll"}, "not taking part"),
    ],
)
def test_a_bad_report_says_what_is_wrong(boxes, why):
    game = mapped()
    fighters = [fighter(game, "Vex", at="E6"), fighter(game, "Nix", at="E6"), foe(game, "Moll")]
    until(game, "action")
    out, missed = (forms.named(fighters, (), boxes.get(name, "")) for name in ("out", "missed"))
    wounds, dice = boxes.get("wounds", ""), boxes.get("dice", "")
    with pytest.raises(Refusal, match=why):
        tabletop.report(game, clash(game), None, forms.read(fighters, None, out, missed, wounds, dice))


async def test_a_refused_report_gives_back_what_was_typed_and_silence_confirms_a_good_one(raid, stage, mara):
    assert (
        "not a D66" in (await report(mara, fallen=["Moll"], wounds="Vex: Moll", survival="Moll: 70")).private
    )
    await mara.press("Back to the form")
    _, rats, wounds, dice, _ = (each["component"] for each in mara.result.modal["components"])
    assert [each["label"] for each in rats["options"] if each.get("default")] == ["Moll"]
    assert (wounds["value"], dice["value"]) == ("Vex: Moll", "Moll: 70")
    await mara.fill(fallen=["Moll"], survival="Moll: 45")
    assert "**Roses wins**" in (await stage.wait(72 * HOUR)).public


async def test_the_gm_can_rule_on_it_and_a_captive_can_be_sold_a_turn_later(raid, rig, gm, mara):
    await gm.run("gm settings", injuries="classic")
    await gm.run("confront")
    await gm.press("GM: rule")
    await gm.press("Roses won")
    assert "**Roses wins**" in (await gm.fill(fallen=["Moll"], survival="Moll: 61")).public
    await advance(gm, 5)
    assert choices(await mara.run("trade"), "Sell a captive") == ["Moll"]
    await mara.pick("Sell a captive", "Moll")
    rig(Price=3)
    assert "**sells Moll** for 15 credits" in (await mara.press("To the Guilders")).public


async def test_a_guest_crosses_land_in_peace(sector, gm, mara, ines):
    await ines.run("gang welcome", guest="Roses")
    await mara.run("orders", hex="B7")
    assert "Confrontation" not in await advance(gm)


async def test_players_at_a_table_are_told_of_rumors_and_conditions(sector, rig, gm, mara, theo):
    await gm.run("sector condition", condition="bad_light")
    await gm.run("sector condition", condition="slime", gang="Rats")
    await mara.run("orders", task="assault", hex="B7")
    await theo.run("orders", task="stay")
    rig(Absence=12)
    await advance(gm, 2)
    panel = (await mara.run("confront")).private
    assert "Bad light, for Roses: -1 to hit" in panel
    assert "Rats has heard Rumors: +1 on ammo rolls." in panel
    assert "Slime" not in panel


async def test_a_slip_after_a_restart_hands_the_text_back(raid, stage, mara):
    await mara.run("confront")
    await mara.press("Report a tabletop")
    await mara.press("Roses won")
    await stage.restart()
    refused = (await mara.fill(wounds="Vex: Nobody")).private
    assert "```\nVex: Nobody" in refused
    assert "from the list" not in refused


async def test_wounds_are_picked_from_lists_with_no_name_typed(raid, mara):
    await mara.run("confront")
    await mara.press("Report a tabletop")
    for gang, dealer, *victims in [
        ("Roses", "Vex", "Moll", "Tick"),
        ("Roses", "Vex", "Moll"),
        ("Rats", "Tick", "Vex", "Nix"),
    ]:
        await mara.pick(f"A wound by {gang}", dealer)
        await mara.pick(f"Whom {dealer}", *victims)
    assert "Vex wounded Moll x2, Tick\n💥 Tick wounded Vex\n" in (await mara.press("Take back")).private
    await mara.press("Roses won")
    filed = await mara.fill(wounds=mara.result.modal["components"][2]["component"]["value"])
    assert "**Wounds** Vex on Moll ×2, Vex on Tick, Tick on Vex\n" in filed.public


async def test_a_hex_with_two_confrontations_is_named_once_in_the_gms_warning(raid, gm):
    await gm.run("sector move", who="Dogs", hex="B7")
    await gm.run("sector clash", hex="B7", attacker="Dogs", defender="Rats")
    assert (await gm.run("confront")).private.count("against Rats") == 2
    assert "Yet to be settled: B7." in (await gm.run("gm advance")).private
