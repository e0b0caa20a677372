import pytest


@pytest.mark.parametrize(
    ("fact", "value", "shown"),
    [
        ("Toughness", "+1", " 4  3  3  3  4  1  3  1  7"),
        ("ws", "5", " 4  5  3  3  3  1  3  1  7"),
        ("Credits", "-25", "**Credits** 100"),
        ("Add item", "Boltgun", "Boltgun"),
        ("Add skill", "Dodge", "**Dodge**"),
        ("Add injury", "Chest Wound", " 4  3  3  3  2  1  3  1  7"),
        ("Flesh Wounds", "1", " 4  2  2  3  3  1  3  1  7"),
        ("Add condition", "Frenzied", "Frenzied"),
        ("Class", "Psyker", "Psyker"),
        ("Captor", "Sump Dogs", "a captive"),
        ("Gang", "Sump Dogs", "Sump Dogs"),
        ("Status", "dead", "**Now** dead"),
        ("XP", "41", "2 advances"),
    ],
)
async def test_the_gm_can_set_any_fact_in_public(rivals, gm, fact, value, shown):
    assert "a fall" in (await gm.run("gm edit", who="Vex", fact=fact, value=value, reason="a fall")).public
    assert shown in (await gm.run("character show", fighter="Vex")).private


@pytest.mark.parametrize(
    ("fact", "value", "why"),
    [
        ("Credits", "-500", "comes to -375"),
        ("Credits", "many", "whole number"),
        ("Name", "grub", "is taken"),
        ("Remove item", "Boltgun", "nothing changed"),
        ("Hat", "tall", "no fact called"),
    ],
)
async def test_a_bad_edit_names_the_cause_and_posts_nothing(rivals, gm, fact, value, why):
    seen = await gm.run("gm edit", who="Vex", fact=fact, value=value)
    assert why in seen.private
    assert not seen.public


async def test_values_are_completed_for_the_fact(rivals, gm):
    assert await gm.suggestions("gm edit", "value", who="Vex", fact="Health") == ["up", "down", "out"]


async def test_an_edit_that_empties_a_side_ends_the_battle(duel, gm):
    assert "Sump Dogs wins" in (await gm.run("gm edit", who="Vex", fact="Health", value="out")).public


async def test_only_a_ganger_with_61_xp_is_promoted(rivals, gm):
    assert "61 XP" in (await gm.run("gm promote", fighter="Vex", to="heavy")).private
    await gm.run("gm xp", fighter="Vex, Grub", amount=35)
    assert "now a Heavy" in (await gm.run("gm promote", fighter="Vex", to="heavy")).public


async def test_a_gm_who_plays_sees_what_a_player_sees_and_peeks_in_public(rivals, make, gm):
    assert "Credits" in (await gm.run("gang show", gang="Iron Roses")).private
    await make(gm, "Nyx")
    assert "Credits" not in (await gm.run("gang show", gang="Iron Roses")).private
    assert "not your fighter" in (await gm.run("character shop", fighter="Vex")).private
    seen = await gm.run("gm peek", gang="Iron Roses")
    assert "looks at the secrets" in seen.public
    assert "Credits" in seen.private


async def test_settings_are_read_by_all_and_changed_by_the_gm(campaign, gm, mara):
    assert "Only a GM" in (await mara.run("gm settings", injuries="classic")).private
    await gm.run("gm settings", injuries="classic")
    assert "**Injuries** classic" in (await mara.run("gm settings")).private


@pytest.mark.parametrize(
    ("edits", "shown"),
    [
        ([("Add item", "Carapace armour"), ("Initiative", "4")], " 4  3  3  3  3  1  4  1  7"),
        ([*[("Add injury", "Chest Wound")] * 4, ("Toughness", "3")], " 4  3  3  3  3  1  3  1  7"),
        ([("Movement", "12")], "12  3  3  3  3  1  3  1  7"),
    ],
)
async def test_a_characteristic_becomes_just_what_the_gm_says(rivals, gm, edits, shown):
    for fact, value in edits:
        await gm.run("gm edit", who="Vex", fact=fact, value=value)
    assert shown in (await gm.run("character show", fighter="Vex")).private


async def test_a_characteristic_that_cannot_be_had_is_refused(rivals, gm):
    seen = await gm.run("gm edit", who="Vex", fact="Toughness", value="0")
    assert ("can't be 0" in seen.private, seen.public) == (True, "")


@pytest.mark.parametrize(("fact", "value"), [("Remove item", "Medi-pack"), ("Credits", "125")])
async def test_a_gm_who_plays_cannot_quietly_test_a_guess_at_a_rivals_secret(rivals, make, gm, fact, value):
    await make(gm, "Nyx")
    assert "rules on **Vex**" in (await gm.run("gm edit", who="Vex", fact=fact, value=value)).public


async def test_several_npcs_at_once_count_against_a_gangs_one_leader(rivals, gm):
    seen = await gm.run("gm npc", **{"class": "Gang Leader"}, gang="Iron Roses", count=2)
    assert "the most is 1" in seen.private
