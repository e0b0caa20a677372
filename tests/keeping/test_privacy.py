import json
from unittest.mock import Mock

import pytest
from sqlalchemy import text

from bot.features.exports import files
from bot.features.exports.verifying import verify
from bot.features.privacy import stored_data
from rules.play import DAY
from tests.support.exports import attachment, everything, exported, forged

HERS = ("ate a sandwich", "hid the key", "Lives in Leeds", "Lived in York")


@pytest.fixture(autouse=True)
async def played(stage, gm, mara, theo):
    await gm.run("campaign create", name="The Slum Decks", system="arkbound")
    await mara.run("arkbound create", name="Juno")
    await mara.run("arkbound party note", text="Lived in York")
    await mara.run("arkbound party note", text="Lives in Leeds")
    await mara.run("roll", dice="2d6", reason="ate a sandwich")
    await mara.run("roll", dice="d6", reason="hid the key", secret=True)
    await theo.run("roll", dice="d6", reason="poison the well", secret=True)


async def traces(engine, seat):
    stored = await everything(engine)
    return [each for each in (str(seat.actor.id), *HERS) if each in stored]


async def delete(gm, **options):
    return await gm.run("campaign delete", confirm="The Slum Decks", **options)


async def test_a_player_sees_her_own_data_and_nobody_elses(stage, mara):
    stage.here = stage.guild.create_text_channel("elsewhere")
    seen = await mara.run("privacy show")
    assert not seen.public
    data = attachment(stage, seen)[1].decode()
    (part,) = json.loads(data)["campaigns"]
    assert (part["campaign"], part["plays"], len(part["entries"])) == ("The Slum Decks", ["Juno"], 5)
    assert all(each in data for each in (str(mara.actor.id), *HERS[:3]))
    assert "poison" not in data
    assert "stores nothing" in (await stage.seat("Stranger").run("privacy show")).private


async def test_an_entry_of_many_words_is_unpacked_once(stage, gm, mara, monkeypatch):
    document = json.loads(await exported(gm))
    (entry,) = (each for each in document["journal"] if "ate a sandwich" in str(each))
    entry["told"] = [*entry["told"] * 50, entry["told"][0] | {"words": "d6\nnot hers", "audience": []}]
    await delete(gm)
    stage.here = stage.guild.create_text_channel("copy")
    assert "Imported" in (await gm.run("campaign import", file=("a", forged(document)))).private
    monkeypatch.setattr(stored_data, "unpack", unpack := Mock(wraps=stored_data.unpack))
    data = attachment(stage, await mara.run("privacy show"))[1].decode()
    assert (data.count("ate a sandwich"), data.count("not hers")) == (50, 0)
    assert unpack.call_count <= 5


async def test_erasing_asks_first_then_leaves_no_trace_and_a_game_that_goes_on(engine, gm, mara, theo):
    assert "The Slum Decks" in (await mara.run("privacy erase")).private
    assert len(await traces(engine, mara)) == 5
    seen = await mara.run("privacy erase", confirm=True)
    assert "A player has left" in seen.public
    assert await traces(engine, mara) == []
    assert "stores nothing" in (await mara.run("privacy show")).private
    assert "former player" not in (await theo.run("campaign show")).private
    log = (await theo.run("log")).private
    assert "(a former player) rolls" in log
    assert "poison the well" in log
    assert (await gm.run("arkbound party assign", character="Juno", player=theo)).public
    assert verify(files.unpack(await exported(gm))).faults == []


async def test_an_ended_campaign_forgets_her_too(engine, gm, mara):
    await gm.run("campaign end")
    await gm.press("End the campaign")
    assert not (await mara.run("privacy erase", confirm=True)).public
    assert await traces(engine, mara) == []


@pytest.mark.parametrize("database_lost", [False, True])
async def test_a_restore_does_not_bring_her_back(engine, mara, backups, upkeep, restore, database_lost):
    path = await backups.take(engine, "manual")
    await mara.run("privacy erase", confirm=True)
    if database_lost:
        await upkeep.run_once(lambda guild: True)
        async with engine.begin() as connection:
            await connection.execute(text("TRUNCATE campaigns, erasures CASCADE"))
    await restore(path)
    assert "poison the well" in await everything(engine)
    assert await traces(engine, mara) == []
    assert str(mara.actor.id) not in (backups.folder / "erased.json").read_text()


async def test_what_she_plays_after_coming_back_survives_a_restore(engine, mara, backups, restore):
    await mara.run("privacy erase", confirm=True)
    await mara.run("roll", dice="d6", reason="back again")
    await restore(await backups.take(engine, "manual"))
    assert "back again" in (await mara.run("log")).private


async def test_an_older_export_does_not_bring_her_back(stage, engine, gm, mara):
    data = await exported(gm)
    await mara.run("privacy erase", confirm=True)
    stage.here = stage.guild.create_text_channel("copy")
    assert "Imported" in (await gm.run("campaign import", file=("a.json", data), name="Copy")).private
    assert await traces(engine, mara) == []


async def test_a_gm_deletes_a_campaign_by_typing_its_name(engine, gm, mara, backups, restore):
    path = await backups.take(engine, "manual")
    assert "Only a GM" in (await mara.run("campaign delete")).private
    assert "Only a GM" in (await delete(mara)).private
    assert not (await gm.run("campaign delete")).public
    assert "Nothing was deleted" in (await gm.run("campaign delete", confirm="yes")).private
    seen = await delete(gm)
    assert "is deleted" in seen.private
    assert f"{gm.mention} deletes **The Slum Decks**" in seen.public
    assert "Slum" not in await everything(engine)
    await restore(path)
    assert "Slum" not in await everything(engine)
    assert await traces(engine, mara) == []


async def test_a_campaign_that_is_deleted_from_elsewhere_tells_its_own_table(stage, gm):
    stage.here = stage.guild.create_text_channel("elsewhere")
    seen = await delete(gm, name="slum")
    assert [each.channel_id for each in seen.messages if each.visible_to(None)] == [stage.channel.id]


async def test_an_ended_campaign_that_gave_up_its_channel_can_be_deleted(engine, gm):
    await gm.run("campaign end")
    await gm.press("End the campaign")
    await gm.run("campaign create", name="The Slum Decks")
    (ended,) = [name for name in await gm.suggestions("campaign delete", "name") if "ended" in name]
    assert not (await delete(gm, name=ended)).public
    assert await gm.suggestions("campaign delete", "name") == ["The Slum Decks"]
    assert "Juno" not in await everything(engine)


async def test_data_goes_thirty_days_after_the_bot_is_removed(stage, engine, upkeep):
    async def after(days, is_in):
        await stage.wait(days * DAY)
        await upkeep.run_once(is_in)
        assert "Juno" in await everything(engine), "One reading of a clock that has jumped deletes nothing"
        await upkeep.run_once(is_in)
        return "Juno" in await everything(engine)

    def by_discord(guild):
        return stage.bot.get_guild(guild) is not None

    assert await after(0, lambda guild: False)
    assert await after(29, by_discord), "Invited back in time"
    assert await after(40, lambda guild: None), "On another process's shard"
    stage.env.backend.remove_guild(stage.guild.id)
    await stage.env.settle()
    assert await after(1, by_discord)
    assert await after(29, by_discord)
    assert not await after(1, by_discord)
