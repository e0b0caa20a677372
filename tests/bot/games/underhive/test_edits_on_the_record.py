"""What the table, the gang and the log are told of a GM's edits."""

import json

import pytest

from tests.support.exports import exported, forged

SECRET_EDITS = [
    ("Vex", "Add item", "Concealed blade"),
    ("Iron Roses", "Credits", "4321"),
    ("Iron Roses", "Add item", "Meltagun"),
    ("Iron Roses", "Add territory", "Archeotech"),
]


async def test_a_secret_value_goes_only_to_the_gang(rivals, gm, mara, theo):
    for who, fact, value in SECRET_EDITS:
        seen = await gm.run("gm edit", who=who, fact=fact, value=value)
        told = "her player" if who == "Vex" else "the gang"
        assert f"rules on **{who}**. {fact}: told only to {told}" in seen.public
        # Discord would show the command's options above a public reply.
        assert not any(each.visible_to(None) and each.interaction_metadata for each in seen.messages)
        assert value in (await mara.run("log")).private
        assert value not in seen.public + (await theo.run("log")).private
    await gm.run("gm npc", name="Brute", **{"class": "Ganger"})
    assert "Meltagun" in (await gm.run("gm edit", who="Brute", fact="Add item", value="Meltagun")).public


async def test_an_older_entry_keeps_its_secret_value_from_rivals(rivals, stage, gm, mara, theo):
    """Version 0.1.0 put the value in the public event."""
    await gm.run("gm edit", who="Vex", fact="Add item", value="Concealed blade")
    document = json.loads(await exported(gm))
    told = document["journal"][-2]["told"]
    told[0]["event"]["value"] = told.pop()["event"]["value"]
    stage.here = stage.guild.create_text_channel("copy")
    await gm.run("campaign import", file=("old.json", forged(document)), name="Copy")
    assert "Concealed blade" in (await mara.run("log")).private
    assert "Add item: told only" in (await theo.run("log")).private
    assert b"Concealed blade" not in await exported(theo)


@pytest.mark.parametrize("joined", [True, False])
async def test_a_player_keeps_a_character_that_is_moved_to_a_gang_she_is_in(rivals, gm, mara, theo, joined):
    if joined:
        await theo.run("gang invite", player=mara)
        await mara.press("Join")
    await gm.run("gm edit", who="Vex", fact="Gang", value="Sump Dogs")
    sheet = (await gm.run("character show", fighter="Vex")).private
    assert f"Sump Dogs · <@!{(mara if joined else theo).actor.id}>".replace("!", "") in sheet.replace("!", "")


async def test_the_log_keeps_the_names_of_the_time_until_their_player_is_erased(rivals, gm, mara, theo):
    renamed = await gm.run("gm edit", who="Vex", fact="Name", value="Viper")
    assert "renames **Vex** to **Viper**" in renamed.public
    await mara.run("character create", **{"name": "Moth", "class": "Ganger"})
    await gm.run("gm undo")
    await gm.press("Undo it")
    assert "**Moth** joins Iron Roses" in (await theo.run("log")).private
    log = (await exported(theo)).decode()
    assert "**Vex** joins Iron Roses" in log
    assert "renames **Vex** to **Viper**" in log
    await mara.run("privacy erase", confirm=True)
    everything = await exported(gm)
    assert b"Vex" not in everything
    assert b"Moth" not in everything
