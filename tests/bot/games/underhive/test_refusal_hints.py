"""A refusal points only to what its command or button has."""


async def test_a_command_names_its_own_option(ready, mara):
    assert "with the fighter option" in (await mara.run("character shop")).private
    assert "with the character option" in (await mara.run("portrait")).private
    assert "with the character option.\n```\nHalt" in (await mara.run("say", words="Halt")).private
    assert "pick from the list" in (await mara.run("character show", fighter="zzzz")).private


async def test_a_name_in_free_text_is_not_sent_to_a_list(duel, mara):
    refused = (await mara.run("plan", orders="shoot Zzzz", fighters="Vex")).private
    assert "no fighter on this field" in refused
    assert "list" not in refused


async def test_a_button_offers_the_gangs_to_choose_from(ready, gm, mara):
    await gm.run("gang handover", player=mara, gang="Sump Dogs")
    await gm.run("gm advance")
    asked = await mara.press("Done")
    assert (asked.private, asked.labels) == (
        "Which gang: Iron Roses or Sump Dogs?",
        ["Iron Roses", "Sump Dogs"],
    )
    assert "Sump Dogs" in (await mara.press("Sump Dogs")).text


async def test_a_list_that_is_cut_says_so_and_the_gms_facts_come_before_the_profile(ready, stage, gm):
    offered = await gm.actor.autocomplete(stage.here, "gm edit", "fact", "", who="Nix")
    assert {"Gang", "Class", "XP", "Notes"} <= {each["value"] for each in offered}
    assert offered[-1]["name"].endswith("type to find more")
