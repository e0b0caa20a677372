import discord


async def test_a_status_post_is_edited_only_when_it_would_change(sector, mara, monkeypatch):
    edits, edit = [], discord.PartialMessage.edit

    async def note(message, **changes):
        edits.append(changes["embed"].description)
        return await edit(message, **changes)

    monkeypatch.setattr(discord.PartialMessage, "edit", note)
    await mara.run("orders", task="stay", fighters="Vex")
    assert "**Stay**" in (await mara.run("orders", task="stay", fighters="Nix")).private
    assert len(edits) == 1
    assert "Roses: orders in" in edits[0]
    await mara.press("Done")
    assert len(edits) == 2
    assert "Roses: done" in edits[1]
