"""Which servers are offered a small game's commands."""

import discord
import pytest
from sqlalchemy import delete

from bot.delivery import command_sync
from bot.store import models
from tests.support.exports import exported

SMALL = {"hero", "warphammer", "hellspace", "arkbound"}


def offered(stage, guild):
    return SMALL & {name for name, _ in stage.env.backend.commands.get(guild, {})}


@pytest.fixture
def outage(monkeypatch):
    """While this list has an error in it, Discord gives that for a server's commands."""
    errors, put = [], command_sync.CommandSync._put

    async def failing(self, commands, guild):
        if guild and errors:
            raise errors[0]
        await put(self, commands, guild)

    monkeypatch.setattr(command_sync.CommandSync, "_put", failing)
    return errors


async def test_a_game_is_offered_only_where_it_is_played(stage, gm, mara):
    assert "no command like" in (await mara.run("help", command="hero attack")).private
    await gm.run("campaign create", name="Old World", system="herohammer")
    assert (offered(stage, None), offered(stage, stage.guild.id)) == (set(), {"hero"})
    assert "`/hero attack" in (await mara.run("help", command="hero attack")).private
    assert await mara.suggestions("help", "command", "arkbound create") != ["arkbound create"]


async def test_help_offers_no_command_that_only_looks_like_what_was_typed(mara):
    assert "/battle start" not in (await mara.run("help", command="test")).private
    assert "`/shoot" in (await mara.run("help", command="shooot")).private
    assert "`/gm undo" in (await mara.run("help", command="undo")).private


async def test_an_import_brings_its_games_commands(stage, gm, engine):
    await gm.run("campaign create", name="The Ark", system="arkbound")
    file = await exported(gm)
    async with engine.begin() as connection:
        await connection.execute(delete(models.campaigns))
        await connection.execute(delete(models.memos))
    stage.env.backend.commands.pop(stage.guild.id)
    await gm.run("campaign import", file=("ark.json", file))
    assert offered(stage, stage.guild.id) == {"arkbound"}


async def test_a_failure_is_reported_and_a_check_tries_again(stage, gm, outage):
    outage.append(discord.RateLimited(3600))
    made = await gm.run("campaign create", name="The Void", system="hellspace")
    assert "limits how often" in made.private
    assert "limits how often" in (await gm.run("campaign check")).private
    outage.clear()
    assert "limits how often" not in (await gm.run("campaign check")).private
    assert offered(stage, stage.guild.id) == {"hellspace"}


async def test_after_an_upgrade_or_a_restore_a_game_is_global_until_its_servers_have_it(
    stage, gm, engine, outage
):
    await gm.run("campaign create", name="The Warp", system="warphammer")
    await gm.run("campaign end")
    await gm.press("End the campaign")
    async with engine.begin() as connection:
        await connection.execute(delete(models.memos))
    stage.env.backend.commands.pop(stage.guild.id)
    outage.append(discord.RateLimited(0.01))
    await stage.bot.server_commands.send_all()
    assert (offered(stage, None), offered(stage, stage.guild.id)) == ({"warphammer"}, set())
    outage.clear()
    await stage.bot.server_commands._finishing
    assert (offered(stage, None), offered(stage, stage.guild.id)) == (set(), {"warphammer"})
